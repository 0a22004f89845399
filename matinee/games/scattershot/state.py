"""The state of a game of Scattershot. A seat's view is the same, less what is secret from it."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from matinee.games.core.seats import EVERYONE, GM_ONLY, Audience, Viewer
from matinee.games.core.view import View
from matinee.games.scattershot.mib import SUGGESTED_THRESHOLD, Modifier
from matinee.games.scattershot.result import Attempt, Juncture, Result
from matinee.games.scattershot.sheet import Sheet

ACTIONS_A_ROUND = 2
INDIVIDUAL = "Individual"
# The GM's place in the seating and in a Round.
GM_PLACE = "gm"

Density = Literal["general", "specific"]


class Member(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One of the cast: a player's character, or one of the GM's extras."""

    id: str
    sheet: Sheet
    extra: bool = False
    hidden: bool = False
    residuals: tuple[Modifier, ...] = ()

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.hidden else EVERYONE


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """A participant's turn in the Round, with all the characters whom they play."""

    id: str
    characters: tuple[str, ...]


class Actions(Struct, frozen=True, forbid_unknown_fields=True):
    """What a character has used since the end of their last turn."""

    taken: int = 0
    forfeited: int = 0

    @property
    def left(self) -> int:
        return max(0, ACTIONS_A_ROUND - self.taken - self.forfeited)


class Advantage(Struct, frozen=True, forbid_unknown_fields=True):
    holder: str
    over: str
    points: int


class Fight(Struct, frozen=True):
    """Mechanical play."""

    started_by: str
    order: tuple[Place, ...]
    # The id of the place whose turn it is.
    turn: str
    round: int = 1
    scope: str = INDIVIDUAL
    actions: dict[str, Actions] = field(default_factory=dict)
    advantages: tuple[Advantage, ...] = ()
    # The newest action's result, while a flurry can go on from it or a riposte can follow it.
    exchange: str = ""

    @property
    def fighters(self) -> list[str]:
        return [character for place in self.order for character in place.characters]

    @property
    def place(self) -> Place:
        return next(place for place in self.order if place.id == self.turn)

    def actions_of(self, character: str) -> Actions:
        return self.actions.get(character, Actions())

    def advantage(self, holder: str, over: str) -> int:
        return next(
            (each.points for each in self.advantages if (each.holder, each.over) == (holder, over)), 0
        )


class House(Struct, frozen=True, forbid_unknown_fields=True):
    """What the group has settled, where the rules leave it to them or our text of them is silent."""

    threshold: int = SUGGESTED_THRESHOLD
    # In a contest the actor must also make their own roll.
    own_mib: bool = False
    # So many Free skills cost one point. With 0 they cost nothing.
    free_skills: int = 0
    # The points that five places on the UE Chart cost.
    shift_cost: int = 1


class State(Struct, frozen=True):
    members: dict[str, Member] = field(default_factory=dict)
    house: House = House()
    # The table's own UE Chart: each facet's entries, least first.
    chart: dict[str, tuple[str, ...]] = field(default_factory=dict)
    density: Density = "general"
    # Characters and GM_PLACE, each to the right of the one before.
    seating: tuple[str, ...] = ()
    fight: Fight | None = None
    engagement: Attempt | None = None
    # This scene's latest, oldest first.
    results: tuple[Result, ...] = ()

    def seen_by(self, viewer: Viewer) -> "State":
        if viewer.gm:
            return self
        members = {key: member for key, member in self.members.items() if not member.hidden}
        results = tuple(result for result in self.results if result.attempt.audience.includes(viewer))
        return replace(self, members=members, results=results)

    @property
    def exchange(self) -> Result | None:
        wanted = self.fight.exchange if self.fight else ""
        return next((result for result in self.results if result.id == wanted), None)

    @property
    def flurry(self) -> Result | None:
        """The part just fended off, of a flurry that has more to come."""
        return self.exchange if self.exchange and self.exchange.flurry_goes_on else None

    @property
    def junctures(self) -> list[tuple[Result, Juncture]]:
        return [(result, juncture) for result in self.results for juncture in result.owed]

    def is_fighting(self, character: str) -> bool:
        return self.fight is not None and character in self.fight.fighters


def answers_for(view: View[State], character: str) -> bool:
    """Whether the table looks to this seat for a character's choices. The GM may always step in."""
    return character in view.me.characters or (view.me.gm and not view.player_name(character))


def voice_of(view: View[State], character: str) -> str:
    """Who is waited for when a character has a choice to make."""
    return view.player_name(character) or f"the {view.rules.gm_title}"
