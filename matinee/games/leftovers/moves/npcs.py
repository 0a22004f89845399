"""The GM's opposition: Horrors, raiders and locked doors."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.characters import (
    BaseReveal,
    add_character,
    cast_pick,
    hidden_flag,
    hidden_pick,
    remove_character,
    reveal_character,
)
from matinee.games.core.kinds import Context, Kind, Many
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers.moves.characters import (
    LEAVING,
    ConceptField,
    CountersField,
    TraitsField,
    filled_in,
)
from matinee.games.leftovers.moves.fields import TARGET, DieKind, DielessName, read_loose
from matinee.games.leftovers.rules.creation import checked
from matinee.games.leftovers.rules.ladder import read_rating, stepped
from matinee.games.leftovers.sheet import LADDER, Die, Sheet
from matinee.games.leftovers.state import Character, State
from matinee.games.leftovers.text.sheets import summary_words

_FIGHTING = "Combative"


class _Dice(Kind[tuple[Die, ...]]):
    placeholder = "DICE"

    def read(self, text: str, context: Context) -> tuple[Die, ...]:
        return tuple(stepped(read_rating(part.name), part.steps) for part in read_loose(text))

    def write(self, value: tuple[Die, ...], context: Context) -> str:
        return " ".join(value)


def _arrival(threat: Character) -> str:
    concept = f" {threat.sheet.concept}" if threat.sheet.concept else ""
    return f"{threat.name} appears: {summary_words(threat)}.{concept}"


class AddThreat(Move, frozen=True):
    """Put a Horror or a raider on the table with its dice, or an obstacle with its Target."""

    word = "threat"
    example = "/threat Crawler d10 d8"
    groups = (
        ("What it is", ("name", "concept", "hidden")),
        ("Its dice and numbers", ("dice", "human", "horrific", "traits", "target", "counters")),
    )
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
    hidden: Annotated[bool, hidden_flag("only you see it, until /reveal")] = False

    def decide(self, turn: Turn[State]) -> None:
        dice = self.dice
        if len(dice) > 2 or (dice and self.horrific):
            raise Illegal(
                "Give its Horrific die once, then at most a Combative die. Other dice go after “traits”."
            )
        fighting: dict[str, Die] = {_FIGHTING: dice[1]} if dice[1:] else {}
        sheet = Sheet(self.name, LADDER[0], concept=self.concept, traits=fighting)
        sheet = filled_in(sheet, self.human, dice[0] if dice else self.horrific, self.traits, self.counters)
        character = Character(turn.new_id(), checked(sheet, creature=True), True, self.hidden, self.target)
        add_character(turn, character, _arrival(character), "threats")
        if not (dice or self.horrific or self.human or self.target):
            turn.warnings.append(f"{character.name} was given no dice and no Target. /edit can add them.")


class Reveal(BaseReveal, frozen=True):
    """Show the players a hidden threat, or all of them."""

    threat: Annotated[str, Arg(hidden_pick("threat"))] = ""

    def named(self) -> Sequence[str]:
        return [self.threat] if self.threat else []

    def reveal(self, turn: Turn[State], character: str) -> None:
        threat = replace(turn.state.characters[character], hidden=False)
        turn.check_name(threat.name, threat.id)
        reveal_character(turn, threat, _arrival(threat), "threats")


class Dismiss(Move, frozen=True):
    """Take threats off the table."""

    word = "dismiss"
    example = "/dismiss Trolley King"
    who = Who.GM
    threats: Annotated[tuple[str, ...], Arg(Many(cast_pick("threat", lambda view, each: not each.playable)))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.game.npcs else "There is no threat on the table. /threat adds one."

    def decide(self, turn: Turn[State]) -> None:
        for threat in self.threats:
            remove_character(turn, threat, LEAVING)


MOVES = (AddThreat, Reveal, Dismiss)
