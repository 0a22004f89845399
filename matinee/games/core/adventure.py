"""A solo adventure: its hero, its goal, its clock, the scene in play and the ways on."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from matinee.games.core.events import Event
from matinee.games.core.story import Line, Tone

# "fallen" is a loss that the hero does not walk away from, and it ends the adventure.
SceneEnd = Literal["won", "lost", "fallen"]
# What a scene is played for. To "press" is to go for a lead at once, at worse odds. A "rest" has no scene.
Purpose = Literal["lead", "press", "thread", "favour", "feud", "rest", "finale"]

# The size of a scene's two clocks.
CLOCK_SIZE = 3
FINAL_ACT = 3


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    villain: str
    prize: str


class SoloScene(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A scene and what stands in the way. `kind` is a word of the game's own, or ends in one."""

    title: str
    text: str = ""
    foe: str = ""
    kind: str = ""
    # 1 suits the start of an adventure, 2 its middle, and 3 is a finale.
    act: int = 2
    # How it reads as a choice. A scene of act 1 that has none can only open an adventure.
    way: str = ""
    # The sentence on which it closes.
    won: str = ""
    lost: str = ""

    @property
    def kind_word(self) -> str:
        return self.kind.rpartition(" ")[2]


class WayOn(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    purpose: Purpose
    scene: SoloScene
    # The id of the page of the thread or the person that it concerns.
    about: str = ""
    # The exact chance of the scene's first try, as it is shown.
    odds: str = ""


class Adventure(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # Empty until a player who builds their own hero has made one.
    hero: str
    hero_name: str
    goal: Goal
    # The chance of success, in percent, that the opposition is made to.
    chance: int
    # Only an adventure begun in format 1 has its scenes planned. It has no leads and no clock.
    to_come: tuple[SoloScene, ...] = ()
    # The scene in play. There is none between scenes, nor after the ending.
    now: SoloScene | None = None
    ends: tuple[SceneEnd, ...] = ()
    over: bool = False
    # The two clocks of a scene, in a game that has no rule for ending one.
    clocked: bool = False
    progress: int = 0
    trouble: int = 0
    # Its place in the hero's career.
    number: int = 1
    leads: int = 0
    leads_needed: int = 0
    # The villain's clock, and what happens when it fills.
    clock: int = 0
    clock_size: int = 0
    threat: str = ""
    # The way by which the scene in play was reached. It stays until its aftermath has been told.
    taken: WayOn | None = None
    ways: tuple[WayOn, ...] = ()
    # Points to spend after an ending, in a game that has none of its own. They last into a sequel.
    earned: int = 0
    # A dealt hero's first name, which the story uses once the goal has given it in full.
    called: str = ""

    @property
    def aftermath_due(self) -> bool:
        return self.taken is not None and self.now is None

    @property
    def out_of_time(self) -> bool:
        return 0 < self.clock_size <= self.clock

    def told(self, template: str, name: str = "") -> str:
        """A prompt with this adventure's {hero}, {villain} and {prize}, and the {name} that it concerns."""
        hero = self.called if self.called and self.hero_name.startswith(self.called) else self.hero_name
        return fill_prompt(template, hero, self.goal, name)


def fill_prompt(template: str, hero: str, goal: Goal, name: str = "") -> str:
    # A typed goal need not name its prize.
    prize = goal.prize or f"what {hero} came for"
    names = {"hero": hero, "villain": goal.villain, "prize": prize, "name": name}
    capitals = {key.capitalize(): capitalised(each) for key, each in names.items()}
    return template.format_map(names | capitals)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def as_template(typed: str) -> str:
    """A player's own words, in which braces are only braces."""
    return typed.replace("{", "{{").replace("}", "}}")


class Drawn(Event, frozen=True, tag="drawn"):
    """A goal, a twist, an answer from the oracle or the like."""

    label: str
    text: str
    tone: Tone = ""

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.label}: {self.text}", tone=self.tone)]
