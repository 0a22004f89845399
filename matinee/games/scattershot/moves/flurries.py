"""Flurries: an Involved sequence that costs one action, and is rolled a part at a time."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.kinds import Flag, Many, Name, Option, Pick
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.events import ExchangeEnded
from matinee.games.scattershot.moves.attempts import engage, roll_next_part, take_turn
from matinee.games.scattershot.moves.checks import TARGET, UNRESISTED, open_hostilities
from matinee.games.scattershot.moves.fields import (
    Modifiers,
    characters_of,
)
from matinee.games.scattershot.rules.checks import Use, attempt_of
from matinee.games.scattershot.rules.flurries import riposter, script_of
from matinee.games.scattershot.rules.waiting import engagement_bar
from matinee.games.scattershot.sheet import MOST_PARTS
from matinee.games.scattershot.state import Flurry, Modifier, State

_THROUGH = Arg(Flag(), "roll part after part until it ends", key="through")


def scripts_of(view: View[State]) -> list[Option[tuple[str, str]]]:
    """Each script that I could use, as a character and the script's name."""
    known = [
        (character, script)
        for character in characters_of(view, mine=True)
        for script in character.sheet.scripts
    ]
    names = [script.name for _, script in known]
    return [
        Option(
            (character.id, script.name),
            script.name if names.count(script.name) == 1 else f"{character.name} {script.name}",
            f"{character.name}: {', '.join(script.parts)}",
        )
        for character, script in known
    ]


class StartFlurry(Move, frozen=True):
    """Use one of your martial art's scripts as a single action, or straight after a defence that held."""

    word = "flurry"
    example = "/flurry Three Lessons vs Sorrel Sabre"
    draws = True
    script: Annotated[
        tuple[str, str], Arg(Pick("script", lambda context: scripts_of(context.view.of(State))))
    ]
    target: Annotated[Use, TARGET]
    modifiers: Annotated[tuple[Modifier, ...], Arg(Modifiers(), "for every part", key="with")] = ()
    parts: Annotated[
        tuple[str, ...], Arg(Many(Name("PART"), MOST_PARTS, repeats=True), "to vary the script", key="parts")
    ] = ()
    unresisted: Annotated[bool, UNRESISTED] = False
    through: Annotated[bool, _THROUGH] = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if scripts_of(view):
            return engagement_bar(view)
        return "A flurry needs a martial art that includes it. /script adds one to a sheet."

    def decide(self, turn: Turn[State]) -> None:
        character, name = self.script
        script = script_of(turn.state.characters[character], name)
        if len(self.parts) > len(script.parts):
            raise Illegal(f"{name} has {len(script.parts)} parts. They can be varied, but not added to.")
        exchange = turn.state.exchange
        riposte = bool(
            exchange
            and riposter(turn.state) == character
            and self.target.character == exchange.actor.character
        )
        use = Use(character, script.art, modifiers=self.modifiers)
        attempt = attempt_of(turn.state, use, self.target, turn.new_id())
        parts = (*self.parts, *script.parts[len(self.parts) :])
        attempt = replace(
            attempt, flurry=Flurry(name, parts, riposte=riposte, through=self.through), in_turn=True
        )
        if not riposte:
            open_hostilities(turn, character, attempt.target)
            attempt = take_turn(turn, attempt)
        engage(turn, attempt, self.target, unresisted=self.unresisted)


def _no_flurry(view: View[State]) -> str | None:
    return engagement_bar(view) if view.game.flurry else "No flurry is under way. /flurry starts one."


class Continue(Move, frozen=True):
    """Roll the next part of your flurry."""

    word = "continue"
    draws = True
    part: Annotated[str, Arg(Name("PART"), "in place of what the script says")] = ""
    modifiers: Annotated[tuple[Modifier, ...], Arg(Modifiers(), "from this part on", key="with")] = ()
    through: Annotated[bool, _THROUGH] = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        flurry = view.game.flurry
        if flurry and not view.me.runs(flurry.actor.character):
            return f"The flurry is {flurry.actor.name}'s."
        return _no_flurry(view)

    def decide(self, turn: Turn[State]) -> None:
        roll_next_part(turn, self.part, self.modifiers)
        while self.through and turn.state.flurry:
            roll_next_part(turn)


class Interrupt(Move, frozen=True):
    """Break off a flurry. What can interrupt one is for the table to say."""

    word = "interrupt"
    example = "/interrupt The ferry lurches."
    cause: Annotated[str, Arg(Name("CAUSE", 200), "what breaks it")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return _no_flurry(view)

    def decide(self, turn: Turn[State]) -> None:
        assert turn.state.flurry is not None
        note = f"{turn.me.name} interrupts {turn.state.flurry.actor.name}'s flurry"
        turn.emit(ExchangeEnded(note=f"{note}: {self.cause}" if self.cause else f"{note}."), EVERYONE)


MOVES = (StartFlurry, Continue, Interrupt)
