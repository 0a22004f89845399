"""A move is defined once. Its typed command, completion, form, palette entry and help follow from that."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, get_type_hints

import msgspec
from msgspec import NODEFAULT, Struct
from msgspec.structs import asdict, replace

from matinee.games.core.chance import Supply
from matinee.games.core.kinds import Context, Flag, Kind, Many
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.state import TableState
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import clean_all

M = TypeVar("M", bound="Move")
Groups = tuple[tuple[str, tuple[str, ...]], ...]

EntryKind = Literal["move", "talk", "admin"]

_LONGEST_USAGE = 100


class Who(Enum):
    ANYONE = auto()
    PLAYERS = auto()  # the GM too, but no spectator
    GM = auto()
    GM_OR_HOST = auto()
    GM_OR_ALONE = auto()  # the GM, or the player of a solo game


class Arg(NamedTuple):
    """Marks a field, inside `Annotated`, as one that can be typed.

    With a `key` the value follows that word, anywhere in the line. With `bare`, one of the kind's fixed
    `Words` stands alone, anywhere in the line. Otherwise it comes first, in the order of the fields.

    A key that `yields` is ordinary text in the middle of a name. Mark any key that is added to a released
    command, so that the names that hold that word still read whole.
    """

    kind: Kind[Any]
    help: str = ""
    key: str = ""
    bare: bool = False
    yields: bool = False


def secretly_flag(help: str) -> Arg:
    return Arg(Flag(), help, key="secretly")


class Param(NamedTuple):
    name: str
    kind: Kind[Any]
    help: str
    key: str
    bare: bool
    yields: bool
    default: object

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT

    @property
    def positional(self) -> bool:
        return not self.key and not self.bare

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").strip().capitalize()

    @property
    def usage(self) -> str:
        text = f"{self.key} {self.kind.placeholder}".strip()
        return text if self.required else f"[{text}]"


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """Something that a seat does. The first line of a subclass's docstring is its help.

    Its name and fields are part of the file format, since an entry keeps them for overruling. The state is
    `Any` in these methods alone, so that a subclass can name its own game's.
    """

    # The typed command. A move with none is made only by forms and other moves.
    word: ClassVar[str] = ""
    # A line that works at a ready-made table, for the help. One with no fields needs none.
    # In a move that several games share, {hero} stands for the first of the ready-made cast.
    example: ClassVar[str] = ""
    # For the help of a long command: the names of its fields, under headings.
    groups: ClassVar[Groups] = ()
    # Other words for it. An alias is ignored where another command has that word.
    aliases: ClassVar[tuple[str, ...]] = ()
    who: ClassVar[Who] = Who.PLAYERS
    # Only a "move" can change the game, and only a "move" can be undone.
    entry: ClassVar[EntryKind] = "move"
    # Whether real cards or dice may follow the command, after an equals sign.
    draws: ClassVar[bool] = False
    # Whether its line must stay out of the prompt's history, which the next person at the keyboard can read.
    secret: ClassVar[bool] = False
    private_or_talk: ClassVar[bool] = False

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        """Why the seat cannot make this move now, whatever its fields; None if it can."""
        return None

    @classmethod
    def takes_any_ending(cls, view: View[Any]) -> bool:
        """Whether a last word such as "secretly" is ordinary text here.

        It is in talk, and in a move that is private anyway.
        """
        return cls.secret or cls.private_or_talk

    @classmethod
    def read_start(cls, words: str, view: View[Any]) -> tuple[dict[str, object], str]:
        """For a first field that has its own rule for where it ends: that field, and the words left."""
        return {}, words

    def as_look(self, view: View[Any]) -> "Look | None":
        """For a command that sometimes only reads: what to answer with, in place of a move."""
        return None

    def decide(self, turn: Turn[Any]) -> None:
        """Emit the move's events, or raise a Refusal. The typed fields have been checked by their kinds."""
        raise NotImplementedError

    def play_in(self, turn: Turn) -> None:
        vetted(self, turn.view()).decide(turn)


class Look(Move, frozen=True):
    """A command that changes nothing, and answers only the seat that asked."""

    who = Who.ANYONE
    private_or_talk = True

    def answer(self, view: View[Any]) -> Sequence[str]:
        raise NotImplementedError


@cache
def params_of(move: type[Move]) -> tuple[Param, ...]:
    hints = get_type_hints(move, include_extras=True)
    return tuple(
        Param(field.name, *arg, field.default)
        for field in msgspec.structs.fields(move)
        for arg in getattr(hints[field.name], "__metadata__", ())
        if isinstance(arg, Arg)
    )


def given_fields(move: Move) -> dict[str, object]:
    """The fields that are not at their defaults."""
    values = ((field, getattr(move, field.name)) for field in msgspec.structs.fields(move))
    return {field.name: value for field, value in values if value != field.default}


def saved_name(move: type[Move]) -> str:
    return move.word or move.__name__


def help_of(move: type[Move]) -> str:
    return (move.__doc__ or "").strip().partition("\n")[0]


def usage_of(move: type[Move]) -> str:
    parts = [param.usage for param in sorted(params_of(move), key=lambda param: not param.positional)]
    return " ".join([f"/{move.word}", *parts, *(["[= DRAWN]"] if move.draws else [])])


def short_usage_of(move: type[Move]) -> str:
    """The usage, cut to what fits in a message."""
    usage = usage_of(move)
    cut = usage.rfind("] [", 0, _LONGEST_USAGE)
    return (
        usage if len(usage) <= _LONGEST_USAGE or cut < 0 else f"{usage[: cut + 1]} … (see /help {move.word})"
    )


def seat_bar(move: type[Move], view: View) -> str | None:
    """Why this person's role never allows the move, or None if it does."""
    me, gm = view.me, view.rules.gm_title
    if (move.who is Who.GM and not me.gm) or (move.who is Who.GM_OR_ALONE and not view.desk.kept_by(me)):
        return f"Only the {gm} can do that." if gm else "That is for a GM, and this game has none."
    if move.who is Who.GM_OR_HOST and not (me.gm or me.host):
        return f"Only the {gm} or the host can do that." if gm else "Only the host can do that."
    if move.who is Who.PLAYERS and me.role == "spectator":
        return "A spectator can talk, but cannot do that."
    return None


def why_not(move: type[Move], view: View) -> str | None:
    return seat_bar(move, view) or move.barred(view)


def vetted(move: M, view: View) -> M:
    """The move with its text cleaned, if this seat may make it now with these values."""
    if reason := why_not(type(move), view):
        raise Illegal(reason)
    try:
        move = msgspec.convert(clean_all(msgspec.to_builtins(move)), type(move))
    except msgspec.ValidationError as error:
        raise Malformed(f"A value in that move is out of range: {error}.") from None
    values = asdict(move)
    for param in params_of(type(move)):
        if param.required and isinstance(param.kind, Many) and not values[param.name]:
            raise Malformed(f"Name at least one {param.kind.item.placeholder.lower()}.")
        if values[param.name] != param.default:
            values[param.name] = param.kind.check(values[param.name], Context(view, values))
    return replace(move, **values)


class Request(NamedTuple):
    """A move as it is sent to a table, with the sender's character and any real cards or dice."""

    move: Move
    acting: str | None = None
    supply: Supply = Supply()
    # The newest entry that the sender can have seen. With 0, they have seen them all.
    seen: int = 0
    # For the answer to a question: the table as it was when the question was put.
    asked_at: TableState | None = None
