"""Clearing the set between scenes, the credits, and the sequel."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu.events import (
    CreditsRolled,
    DiceCleared,
    SceneryLeft,
    SequelBegun,
)
from matinee.games.bsu.rules.creation import sheet_for_sequel
from matinee.games.bsu.state import Character, State
from matinee.games.bsu.text.sheets import credit_lines
from matinee.games.core.characters import remove_character, save_character
from matinee.games.core.kinds import Name
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn


def strike_set(turn: Turn[State]) -> None:
    """Between scenes the dice, places and tasks go, and so do extras who are dead or have no stars."""
    state = turn.state
    if (state.open_action or state.open_secret) and not turn.table.desk.adventure:
        turn.warnings.append(
            "The last scene's roll was never resolved, and is called off. /undo brings it back."
        )
    turn.emit(DiceCleared(), EVERYONE)
    gone = [each for each in state.npcs if each.dead or not each.stars]
    staying = state.characters.keys() - {each.id for each in gone}
    struck = [
        each.id
        for each in state.scenery.values()
        if each.kind != "vehicle" or (each.crew and staying.isdisjoint(each.crew))
    ]
    if struck:
        turn.emit(SceneryLeft(tuple(struck)), EVERYONE)
    for npc in gone:
        remove_character(turn, npc.id)
    for character in turn.state.characters.values():
        if character.out and not character.dead:
            save_character(
                turn, replace(character, out=False), f"{character.name} is back in action.", "damage"
            )


class RollCredits(Move, frozen=True):
    """End the movie, and bill everyone who has a star."""

    word = "credits"
    who = Who.GM

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(CreditsRolled(credit_lines(turn.state.characters.values())), EVERYONE)


def bring_into_sequel(turn: Turn[State], character: Character) -> None:
    sheet = sheet_for_sequel(turn.state, character)
    rested = replace(character, sheet=sheet, karma=0, temporary=(), out=False)
    if sheet != character.sheet:
        note = f"{character.name} is back, with a fourth star and room for a Cliche."
        save_character(turn, rested, note, "sequel")
    elif rested != character:
        save_character(turn, rested)


class BeginSequel(Move, frozen=True):
    """Start the next movie. Karma and temporary Cliches clear, and three-star survivors rise to four."""

    word = "sequel"
    example = "/sequel The Return Ticket"
    who = Who.GM
    title: Annotated[str, Arg(Name("TITLE"))] = ""

    def decide(self, turn: Turn[State]) -> None:
        state = turn.state
        turn.emit(SequelBegun(state.movie + 1, self.title), EVERYONE)
        if state.scenery:
            turn.emit(SceneryLeft(tuple(state.scenery)), EVERYONE)
        for character in (each for each in state.characters.values() if not each.dead):
            bring_into_sequel(turn, character)
        turn.open_scene("")


MOVES = (RollCredits, BeginSequel)
