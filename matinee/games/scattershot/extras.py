"""The GM's extras, and the Residual modifiers that anyone may carry."""

from string import ascii_uppercase
from typing import Annotated, Any

from msgspec.structs import replace

from matinee.games.core.kinds import Context, Flag, Joined, Many, Name, Number, Option, Pick
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.events import Dismissed, MemberSet
from matinee.games.scattershot.mib import Modifier
from matinee.games.scattershot.rounds import join_fight, reveal, step_aside
from matinee.games.scattershot.sheet import MEDIAN, Sheet, Stat, checked
from matinee.games.scattershot.state import Member, State
from matinee.games.scattershot.uses import AMOUNT, MOST_MODIFIERS, MY_MEMBER, RATING, nobody_to_run
from matinee.text import fold


class AddExtra(Move, frozen=True):
    """Bring in an extra, with one Rating for everything and any that differ."""

    word = "extra"
    who = Who.GM
    name: Annotated[str, Arg(Name())]
    rating: Annotated[int, Arg(RATING, "for anything not listed: 8 to 14 is human")] = MEDIAN
    ratings: Annotated[
        tuple[tuple[str, int | None], ...],
        Arg(Many(Joined(Name("ABILITY"), "", RATING)), "such as Sabre 14, Notice 8", key="with"),
    ] = ()
    count: Annotated[
        int, Arg(Number(1, len(ascii_uppercase), "The count"), "several alike, lettered", key="count")
    ] = 1
    hidden: Annotated[bool, Arg(Flag(), "only you know of them until /reveal", key="hidden")] = False

    def decide(self, turn: Turn[State]) -> None:
        stats = tuple(Stat(name, rating or 0) for name, rating in self.ratings)
        lettered = [f"{self.name} {letter}" for letter in ascii_uppercase[: self.count]]
        for name in lettered if self.count > 1 else [self.name]:
            add_extra(turn, Sheet(name, rating=self.rating, stats=stats), hidden=self.hidden)


def add_extra(turn: Turn[State], sheet: Sheet, *, hidden: bool = False) -> None:
    member = Member(turn.new_id(), checked(sheet), extra=True, hidden=hidden)
    turn.check_name(member.name)
    note = f"{member.name} {'waits unseen' if hidden else 'appears'}."
    turn.emit(MemberSet(member, note=note), member.audience)
    if not hidden:
        join_fight(turn, member.id, announced=False)


def _hidden(context: Context) -> list[Option]:
    return [Option(each.id, each.name) for each in context.view.game.members.values() if each.hidden]


class Reveal(Move, frozen=True):
    """Show a hidden extra to the table."""

    word = "reveal"
    who = Who.GM
    extra: Annotated[str, Arg(Pick("hidden extra", _hidden))]

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return None if _hidden(Context(view, {})) else "No extra is hidden."

    def decide(self, turn: Turn[State]) -> None:
        reveal(turn, self.extra)
        join_fight(turn, self.extra, announced=False)


class Dismiss(Move, frozen=True):
    """Take extras or characters out of the cast."""

    word = "dismiss"
    characters: Annotated[tuple[str, ...], Arg(Many(MY_MEMBER))]

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return nobody_to_run(view)

    def decide(self, turn: Turn[State]) -> None:
        for member in [turn.state.members[character] for character in self.characters]:
            step_aside(turn, member.id)
            turn.emit(Dismissed(member.id, note=f"{member.name} leaves the story."), member.audience)


def residual_on(member: Member, name: str) -> int:
    return next((each.amount for each in member.residuals if fold(each.name) == fold(name)), 0)


def put_residual(turn: Turn[State], member: Member, name: str, amount: int) -> None:
    """An amount of 0 lifts it."""
    named = {fold(each.name): each for each in (*member.residuals, Modifier(name, amount))}
    residuals = tuple(each for each in named.values() if each.amount)
    if len(residuals) > MOST_MODIFIERS:
        raise Illegal(f"{member.name} carries {MOST_MODIFIERS} Residual modifiers, which is the limit.")
    note = f"{member.name} carries {name} {amount:+}." if amount else f"{member.name} is rid of {name}."
    turn.emit(MemberSet(replace(member, residuals=residuals), note=note), member.audience)


def _carried(context: Context) -> list[Option]:
    member = context.view.game.members.get(context.values.get("character"))
    return [Option(each.name, each.name, f"{each.amount:+}") for each in member.residuals] if member else []


class SetResidual(Move, frozen=True):
    """Put a Residual modifier on all of a character's rolls, such as a wound. 0 lifts it."""

    word = "residual"
    character: Annotated[str, Arg(MY_MEMBER)]
    name: Annotated[str, Arg(Name(suggest=_carried), "such as Winded")]
    amount: Annotated[int, Arg(AMOUNT, "such as -1")]

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return nobody_to_run(view)

    def decide(self, turn: Turn[State]) -> None:
        member = turn.state.members[self.character]
        if self.amount == residual_on(member, self.name):
            raise Illegal(f"{member.name} carries {self.name} at {self.amount} already.")
        put_residual(turn, member, self.name, self.amount)


MOVES = (AddExtra, Reveal, Dismiss, SetResidual)
