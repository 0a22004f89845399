"""The movie as it stands: its cast, its scenery and the dice on the table."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.bsu.matching import FEWEST_DRAMA_DICE, MOST_DRAMA_DICE, Faces, Match, best_match
from matinee.games.bsu.sheet import LEAD_STARS, MOST_STARS, Sheet
from matinee.games.core.seats import EVERYONE, GM_ONLY, Audience
from matinee.text import fold

Stunt = Literal["action", "fight", "shootout", "chase", "escape", "fall", "montage", "damage"]
STUNTS: tuple[Stunt, ...] = ("fight", "shootout", "chase", "escape", "fall", "montage")
SceneryKind = Literal["vehicle", "place", "task"]
# "chart" reads the chart; "stalemate" is a tie that changes nothing; the last two end a damage roll.
Fate = Literal["", "chart", "beaten", "stalemate", "unharmed", "hurt"]
# Stands for the Drama Dice wherever a character's id stands for their Personal Dice.
DRAMA = "drama"


class Member(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the cast. An extra is anyone whom only the Director runs, up to the main villain."""

    id: str
    sheet: Sheet
    extra: bool = False
    hidden: bool = False
    karma: int = 0
    temporary: tuple[str, ...] = ()
    out: bool = False
    dead: bool = False

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def stars(self) -> int:
        return self.sheet.stars

    @property
    def fatal_karma(self) -> int:
        return max(1, self.stars)

    @property
    def on_last_chance(self) -> bool:
        return self.karma + 1 >= self.fatal_karma

    @property
    def able(self) -> bool:
        return not (self.out or self.dead)

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.hidden else EVERYONE

    def has_cliche(self, name: str) -> bool:
        return fold(name) in map(fold, (self.sheet.role, *self.sheet.cliches, *self.temporary))

    def with_karma(self, karma: int) -> "Member":
        return replace(self, karma=karma, dead=karma >= self.fatal_karma)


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

    def showing(self, owner: str, faces: Faces) -> "Action":
        """With new faces on one pool, and everyone's best set found again."""
        drama = faces if owner == DRAMA else self.drama
        rollers = tuple(
            replace(roller, personal=personal, match=best_match(drama + personal))
            for roller in self.rollers
            for personal in [faces if roller.id == owner else roller.personal]
        )
        return replace(self, drama=drama, rollers=rollers)

    def renamed(self, member: Member) -> "Action":
        rollers = (replace(each, name=member.name) if each.id == member.id else each for each in self.rollers)
        return replace(self, rollers=tuple(rollers))

    def standing(self, roller: Roller) -> Match:
        """The set that counts for a character: in an opposed action, the best on their side."""
        if not self.opposed:
            return roller.match
        return max(each.match for each in self.rollers if each.side == roller.side)

    @property
    def leaders(self) -> list[Roller]:
        best = max(roller.match for roller in self.rollers)
        return [roller for roller in self.rollers if self.standing(roller) == best]

    @property
    def tied(self) -> bool:
        return len({roller.side for roller in self.leaders}) > 1

    @property
    def needs_tie_break(self) -> bool:
        return self.tied and self.standing(self.leaders[0]).succeeds

    @property
    def priority(self) -> list[Roller]:
        """Whoever is doing worst. It is nobody when all are level."""
        worst = min(map(self.standing, self.rollers))
        losing = [roller for roller in self.rollers if self.standing(roller) == worst]
        return [] if len(losing) == len(self.rollers) or self.kind == "damage" else losing


class House(Struct, frozen=True, forbid_unknown_fields=True):
    fourth_star: bool = True
    relief_cap: bool = False


class SetPiece(Struct, frozen=True, forbid_unknown_fields=True):
    character: str
    name: str
    text: str


class State(Struct, frozen=True):
    cast: dict[str, Member] = {}
    scenery: dict[str, Scenery] = {}
    action: Action | None = None
    # The Director's own roll, which leaves the table's dice as they are. No view holds it here.
    secret_action: Action | None = None
    # The scene's last settled action, whose Drama Dice carry over.
    previous: Action | None = None
    set_piece_for: tuple[str, ...] = ()
    # The one just staged, until the next dice are rolled.
    set_piece: SetPiece | None = None
    movie: int = 1
    house: House = House()

    @property
    def open_action(self) -> Action | None:
        return self.action if self.action and not self.action.settled else None

    @property
    def open_secret(self) -> Action | None:
        return self.secret_action if self.secret_action and not self.secret_action.settled else None

    @property
    def carried(self) -> Faces:
        return self.previous.drama if self.previous else ()

    @property
    def most_stars(self) -> int:
        return MOST_STARS if self.movie > 1 and self.house.fourth_star else LEAD_STARS

    def with_member(self, member: Member) -> "State":
        """With a character as they now are, and under their present name in any action on the table."""
        action, secret = (each and each.renamed(member) for each in (self.action, self.secret_action))
        return replace(self, cast=self.cast | {member.id: member}, action=action, secret_action=secret)

    def with_action(self, action: Action) -> "State":
        if action.secret:
            return replace(self, secret_action=action)
        return replace(self, action=action, secret_action=self.open_secret, set_piece=None)

    def for_director(self) -> "State":
        secret = self.secret_action
        in_front = secret and not (secret.settled and self.open_action)
        return (
            replace(self, action=secret, secret_action=None, set_piece=None) if in_front else self._public()
        )

    def for_players(self) -> "State":
        return replace(self._public(), cast={id: each for id, each in self.cast.items() if not each.hidden})

    def _public(self) -> "State":
        return replace(self, secret_action=None)


def new_drama_dice(carried: Faces) -> int:
    """How many Drama Dice the next action rolls."""
    return min(1, MOST_DRAMA_DICE - len(carried)) if carried else FEWEST_DRAMA_DICE
