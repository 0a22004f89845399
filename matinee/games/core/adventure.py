"""A solo adventure: its hero, its goal, the scenes to come and how the earlier ones went."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from matinee.games.core.events import Event
from matinee.games.core.story import Line, Tone

# "fallen" is a loss that the hero does not walk away from, and it ends the adventure.
SceneEnd = Literal["won", "lost", "fallen"]

CLOCK_SIZE = 3


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    villain: str
    prize: str


class SoloScene(Struct, frozen=True, forbid_unknown_fields=True):
    """A scene and what stands in the way. `kind` is a word of the game's own."""

    act: int
    title: str
    text: str
    foe: str = ""
    kind: str = ""


class Adventure(Struct, frozen=True, forbid_unknown_fields=True):
    hero: str
    hero_name: str
    goal: Goal
    # The chance of success, in percent, that the opposition is made to.
    chance: int
    to_come: tuple[SoloScene, ...]
    # The scene in play. There is none between scenes, nor after the ending.
    now: SoloScene | None = None
    ends: tuple[SceneEnd, ...] = ()
    over: bool = False
    # The two clocks of a scene, in a game that has no rule for ending one.
    clocked: bool = False
    progress: int = 0
    trouble: int = 0

    def told(self, template: str) -> str:
        """A prompt with this adventure's {hero}, {villain} and {prize}."""
        return fill_prompt(template, self.hero_name, self.goal)


def fill_prompt(template: str, hero: str, goal: Goal) -> str:
    names = {"hero": hero, "villain": goal.villain, "prize": goal.prize}
    capitals = {key.capitalize(): name[:1].upper() + name[1:] for key, name in names.items()}
    return template.format_map(names | capitals)


class Drawn(Event, frozen=True, tag="drawn"):
    """A goal, a twist, an answer from the oracle or the like."""

    label: str
    text: str
    tone: Tone = ""

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.label}: {self.text}", tone=self.tone)]
