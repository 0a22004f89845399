"""The GM's opposition: Horrors, raiders and locked doors."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.kinds import Context, Flag, Kind, Many
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers.creation import ConceptField, CountersField, TraitsField, filled_in
from matinee.games.leftovers.events import Left, Saved
from matinee.games.leftovers.ladder import LADDER, Die, read_rating, stepped
from matinee.games.leftovers.notation import TARGET, DieKind, DielessName, beings, read_loose
from matinee.games.leftovers.sheet import Sheet, checked
from matinee.games.leftovers.state import Being, State
from matinee.games.leftovers.wording import summary_words

_FIGHTING = "Combative"


class _Dice(Kind[tuple[Die, ...]]):
    placeholder = "DICE"

    def read(self, text: str, context: Context) -> tuple[Die, ...]:
        return tuple(stepped(read_rating(part.name), part.steps) for part in read_loose(text))

    def write(self, value: tuple[Die, ...], context: Context) -> str:
        return " ".join(value)


def _arrival(being: Being) -> Saved:
    concept = f" {being.sheet.concept}" if being.sheet.concept else ""
    return Saved(being, f"{being.name} appears: {summary_words(being)}.{concept}", "threats")


class AddThreat(Move, frozen=True):
    """Put a Horror, a raider or an obstacle on the table: Crawler d10 d8, or Locked door target 9."""

    word = "threat"
    who = Who.GM
    name: Annotated[str, Arg(DielessName())]
    dice: Annotated[tuple[Die, ...], Arg(_Dice(), "its Horrific die, then any Combative die: d10 d8")] = ()
    human: Annotated[str, Arg(DieKind(or_none=True), "its Human die, if any", key="human")] = ""
    horrific: Annotated[str, Arg(DieKind(), "its Horrific die", key="horrific")] = ""
    traits: TraitsField = ()
    target: Annotated[
        int | None, Arg(TARGET, "with one, it is a Target and does not roll back", key="target")
    ] = None
    counters: CountersField = ()
    concept: ConceptField = ""
    hidden: Annotated[bool, Arg(Flag(), "only you see it, until /reveal", key="hidden")] = False

    def decide(self, turn: Turn[State]) -> None:
        dice = self.dice
        if len(dice) > 2 or (dice and self.horrific):
            raise Illegal(
                "Give its Horrific die once, then at most a Combative die. Other dice go after “traits”."
            )
        turn.check_name(self.name)
        fighting: dict[str, Die] = {_FIGHTING: dice[1]} if dice[1:] else {}
        sheet = Sheet(self.name, LADDER[0], concept=self.concept, traits=fighting)
        sheet = filled_in(sheet, self.human, dice[0] if dice else self.horrific, self.traits, self.counters)
        being = Being(turn.new_id(), checked(sheet, creature=True), True, self.hidden, self.target)
        turn.emit(_arrival(being), being.audience)
        if not (dice or self.horrific or self.human or self.target):
            turn.warnings.append(f"{being.name} was given no dice and no Target. /edit can add them.")


class Reveal(Move, frozen=True):
    """Show the players a hidden threat, or all of them."""

    word = "reveal"
    who = Who.GM
    threat: Annotated[str, Arg(beings("hidden threat", lambda view, being: being.hidden))] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if any(being.hidden for being in view.game.threats) else "No threat is hidden."

    def decide(self, turn: Turn[State]) -> None:
        turn.revealed = True
        for being in turn.state.threats:
            if being.hidden and self.threat in ("", being.id):
                turn.check_name(being.name, being.id)
                turn.emit(_arrival(replace(being, hidden=False)), EVERYONE)


class Dismiss(Move, frozen=True):
    """Take threats off the table."""

    word = "dismiss"
    who = Who.GM
    threats: Annotated[tuple[str, ...], Arg(Many(beings("threat", lambda view, being: being.threat)))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.game.threats else "There is no threat on the table."

    def decide(self, turn: Turn[State]) -> None:
        for being in [turn.state.beings[id] for id in self.threats]:
            turn.emit(Left(being.id, being.name), being.audience)


MOVES = (AddThreat, Reveal, Dismiss)
