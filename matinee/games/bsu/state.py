"""The movie as it stands: its cast, its scenery and the dice on the table."""

from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from matinee.games.bsu.sheet import Sheet
from matinee.games.core.game_state import BaseCharacter, CastState
from matinee.games.core.seats import EVERYONE, GM_ONLY, Audience
from matinee.games.core.story import Tone
from matinee.text import fold

SIDES = 6
Faces = tuple[int, ...]
# The names of sets, by their size.
Outcome = Literal["failure", "double", "trips", "quads", "full set"]
OUTCOMES: tuple[Outcome, ...] = ("failure", "double", "trips", "quads", "full set")
DAMAGE_OUTCOMES = ("unharmed", "hurt")
# What a Cliche does to dice.
Way = Literal["personal", "drama", "up", "down", "hinder"]
Stunt = Literal["action", "fight", "shootout", "chase", "escape", "fall", "montage", "damage"]
STUNTS: tuple[Stunt, ...] = ("fight", "shootout", "chase", "escape", "fall", "montage")
SceneryKind = Literal["vehicle", "place", "task"]
# "chart" reads the chart; "stalemate" is a tie that changes nothing; the last two end a damage roll.
Fate = Literal["", "chart", "beaten", "stalemate", "unharmed", "hurt"]
# Stands for the Drama Dice wherever a character's id stands for their Personal Dice.
DRAMA = "drama"


class Character(BaseCharacter[Sheet], frozen=True):
    """One of the cast. An NPC is called an extra, from a nameless goon up to the main villain."""

    karma: int = 0
    temporary: tuple[str, ...] = ()
    out: bool = False
    dead: bool = False

    @property
    def stars(self) -> int:
        return self.sheet.stars

    @property
    def able(self) -> bool:
        return not (self.out or self.dead)

    def has_cliche(self, name: str) -> bool:
        return fold(name) in map(fold, (self.sheet.role, *self.sheet.cliches, *self.temporary))


class Match(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """A set of dice alike. The larger set is the better, and then the higher face."""

    size: int
    # A set that was stated or overruled has none of a die's faces.
    face: int

    @property
    def outcome(self) -> Outcome:
        return OUTCOMES[self.size - 1]

    def __str__(self) -> str:
        name = self.outcome.title()
        if not 1 <= self.face <= SIDES:
            return name
        return f"{name} {self.face}s" if self.outcome == "double" else f"{name} of {self.face}s"


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    """The outcome of some dice, with the wording that it was given at the time."""

    text: str
    tone: Tone


class Scenery(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    kind: SceneryKind
    cliches: tuple[str, ...]
    # Who is aboard a vehicle. With nobody named, anyone may use it.
    crew: tuple[str, ...] = ()


class Roller(Struct, frozen=True, forbid_unknown_fields=True):
    """A character in an action. In an unopposed one, everyone is on side 0."""

    id: str
    name: str
    side: int
    personal: Faces
    match: Match
    fate: Fate = ""


class Spent(Struct, frozen=True, forbid_unknown_fields=True):
    # The id of whoever has used it up: a character, or a vehicle for all of its crew.
    holder: str
    source: str
    cliche: str
    hindering: bool


class ToolInUse(Struct, frozen=True, forbid_unknown_fields=True):
    # The id of the character who has it. A vehicle is its own holder.
    holder: str
    name: str


class Action(Struct, frozen=True, forbid_unknown_fields=True):
    """An action or a damage roll. It stays on the table, settled, until the next."""

    # New with each change of the dice, so that a move can say which dice it was chosen on.
    revision: str
    kind: Stunt
    drama: Faces
    rollers: tuple[Roller, ...]
    # What it is for, or where the damage comes from.
    about: str = ""
    secret: bool = False
    spent: tuple[Spent, ...] = ()
    # Who has shed Karma in it.
    relieved: tuple[str, ...] = ()
    # The dice that changed last, each as its pool and its place in that pool.
    changed: tuple[tuple[str, int], ...] = ()
    # Whose Cliche changed them.
    narrator: str = ""
    settled: bool = False
    # What being hurt by this damage roll brings.
    leaves: str = ""
    knocks_out: bool = False
    # Those named as it was rolled, and those that their Cliches have brought in since.
    tools: tuple[ToolInUse, ...] = ()

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.secret else EVERYONE

    @property
    def sides(self) -> list[list[Roller]]:
        numbers = sorted({roller.side for roller in self.rollers})
        return [[roller for roller in self.rollers if roller.side == side] for side in numbers]

    @property
    def opposed(self) -> bool:
        return any(roller.side for roller in self.rollers)

    def roller(self, character: str | None) -> Roller | None:
        return next((roller for roller in self.rollers if roller.id == character), None)

    def pool(self, owner: str) -> Faces:
        roller = self.roller(owner)
        return roller.personal if roller else self.drama

    def renamed(self, character: Character) -> "Action":
        rollers = (
            replace(each, name=character.name) if each.id == character.id else each for each in self.rollers
        )
        return replace(self, rollers=tuple(rollers))


class House(Struct, frozen=True, forbid_unknown_fields=True):
    fourth_star: bool = True
    relief_cap: bool = False


class SetPiece(Struct, frozen=True, forbid_unknown_fields=True):
    character: str
    name: str
    text: str


class State(CastState[Character], frozen=True):
    scenery: dict[str, Scenery] = field(default_factory=dict)
    action: Action | None = None
    # The Director's own roll, which leaves the table's dice as they are. It is never passed to a view under
    # this name.
    secret_action: Action | None = None
    # The scene's last settled action, whose Drama Dice carry over.
    previous: Action | None = None
    set_piece_for: tuple[str, ...] = ()
    # The one just staged, until the next dice are rolled.
    set_piece: SetPiece | None = None
    movie: int = 1
    house: House = House()
    # Playing alone, the Cliches that were still resting as the scene began.
    resting: tuple[Spent, ...] = ()

    @property
    def open_action(self) -> Action | None:
        return self.action if self.action and not self.action.settled else None

    @property
    def open_secret(self) -> Action | None:
        return self.secret_action if self.secret_action and not self.secret_action.settled else None

    @property
    def carried(self) -> Faces:
        return self.previous.drama if self.previous else ()

    def with_character(self, character: Character) -> Self:
        """With a character as they now are, and under their present name in any action on the table."""
        action, secret = (each and each.renamed(character) for each in (self.action, self.secret_action))
        return replace(super().with_character(character), action=action, secret_action=secret)

    def without_character(self, character: str) -> Self:
        set_piece_for = tuple(id for id in self.set_piece_for if id != character)
        return replace(super().without_character(character), set_piece_for=set_piece_for)

    def with_action(self, action: Action) -> "State":
        if action.secret:
            return replace(self, secret_action=action)
        return replace(self, action=action, secret_action=self.open_secret, set_piece=None)
