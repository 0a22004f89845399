"""Flurries: the script that one follows, and the defence that can lead in to one."""

from matinee.games.scattershot.rules.junctures import resistor_blundered
from matinee.games.scattershot.sheet import Script
from matinee.games.scattershot.state import Character, Result, State


def script_of(character: Character, name: str) -> Script:
    return next(each for each in character.sheet.scripts if each.name == name)


def opens_riposte(result: Result) -> bool:
    return result.resistor is not None and not result.succeeded and not resistor_blundered(result)


def riposter(state: State) -> str:
    """Whose Forfeited defence has just held, and could lead in to a flurry of their own."""
    result = state.exchange
    if state.engagement or result is None or not opens_riposte(result):
        return ""
    return result.attempt.target if state.characters[result.attempt.target].sheet.scripts else ""
