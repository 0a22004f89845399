"""The data files from which solo adventures are made.

A text may hold {hero}, {villain} and {prize}, and {name} where it says so. {Villain} has a capital.
"""

from functools import cache

from msgspec import Struct, field

from matinee.games.core.adventure import Goal, SoloScene
from matinee.games.core.refusals import Illegal
from matinee.games.core.rulebook import shipped
from matinee.games.listing import GAMES

Texts = tuple[str, ...]


class _Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Plot(_Data, frozen=True):
    """A goal, and the sentences that carry it from start to end."""

    title: str
    text: str
    villain: str
    prize: str
    # What happens when the villain's clock fills, in a few words.
    threat: str = ""
    # What the hero gains by each lead, in order. Each must follow from any scene.
    leads: Texts = ()
    # Told when the clock is half full, and when it is full.
    omens: Texts = ()
    # How the finale closes.
    won: str = ""
    lost: str = ""

    @property
    def goal(self) -> Goal:
        return Goal(self.title, self.text, self.villain, self.prize)


class Trouble(_Data, frozen=True):
    """What stands in the way in a scene that the player wrote."""

    kind: str
    foe: str


class StoryTables(_Data, frozen=True):
    """A game's `data/story.toml`."""

    goal: tuple[Plot, ...]
    scene: tuple[SoloScene, ...]
    twists: Texts
    # For /spark, beside those that every game has.
    themes: Texts = ()
    # The plot of a goal that the player typed, the villains who may oppose it, and troubles by their word.
    own_goal: Plot | None = None
    villains: Texts = ()
    troubles: dict[str, Trouble] = field(default_factory=dict)
    # How a scene closes that has no words of its own for it.
    won: Texts = ()
    lost: Texts = ()
    # What makes any scene harder, or easier.
    complications: Texts = ()
    breaks: Texts = ()
    # The thread {name} breaks in before the hero can set out.
    interruptions: Texts = ()
    # The hero lies low for a while.
    rests: Texts = ()
    # How an epilogue closes: no scene lost; the finale won, but not all; the finale lost; the hero fallen.
    triumphs: Texts = ()
    victories: Texts = ()
    defeats: Texts = ()
    falls: Texts = ()
    # How the epilogue of a fallen hero leaves the villain.
    unopposed: Texts = ()


class Thread(_Data, frozen=True):
    """A loose end. Its scene's title is its own, and it closes however that scene goes."""

    opens: str
    scene: SoloScene
    # While it is open: how it weighs on the finale, and how the epilogue leaves it.
    finale: str
    epilogue: str


class Person(_Data, frozen=True):
    """Someone who asks a favour. Winning its scene makes a friend, and losing it an enemy."""

    name: str
    meets: str
    wants: str
    scene: SoloScene
    # A loss elsewhere makes an enemy of them.
    turns: str
    # Their part in the finale.
    helps: str
    hinders: str


class Sidelines(_Data, frozen=True):
    """A game's `data/sidelines.toml`: what comes back by name."""

    thread: tuple[Thread, ...]
    person: tuple[Person, ...]
    # The rest are about any {name}: the player's own pages, and those whose own words have been used.
    favour: tuple[SoloScene, ...]
    feud: tuple[SoloScene, ...]
    helps: Texts
    hinders: Texts
    nags: Texts
    turns: Texts
    # For the epilogue.
    friends: Texts
    enemies: Texts
    loose_ends: Texts


class Sparks(_Data, frozen=True):
    actions: Texts
    themes: Texts


def check_has_solo(game: str) -> None:
    if not GAMES[game].solo:
        raise Illegal(f"{GAMES[game].title} has no solo play, and no prompts to draw.")


@cache
def story_tables(game: str) -> StoryTables:
    check_has_solo(game)
    return shipped(game, "story.toml", StoryTables)


@cache
def sidelines(game: str) -> Sidelines:
    return shipped(game, "sidelines.toml", Sidelines)


@cache
def sparks() -> Sparks:
    return shipped("core", "sparks.toml", Sparks)


def plot_of(game: str, goal: Goal) -> Plot:
    tables = story_tables(game)
    plot = next((each for each in tables.goal if each.text == goal.text), tables.own_goal)
    assert plot is not None, "every game that has adventures has an own_goal"
    return plot
