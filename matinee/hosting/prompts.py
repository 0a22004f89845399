"""Prompts that belong to no game: a pause, and choosing a character."""

from matinee.commands.moves.people import (
    Take,
)
from matinee.files.commands import Paste
from matinee.games.core.game import game_of
from matinee.games.core.moves import why_not
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.view import View


def people_prompt(view: View) -> Prompt | None:
    """The prompt for a pause, or for a newcomer with no character. Either replaces the game's own."""
    if view.roster.paused:
        return Prompt("Paused. Nobody need say who asked, or why. /resume when all are ready.")
    if view.me.role != "player" or view.me.host or view.mine:
        return None
    maker = game_of(view).character_move
    choices = [] if why_not(Take, view) else [Choice("choose one", Draft(Take))]
    if maker and maker.word and not why_not(maker, view):
        choices.append(Choice("make your own", Draft(maker)))
        choices.append(Choice("paste a sheet", Draft(Paste)))
    noun = view.rules.character_noun
    wanted = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    return Prompt(f"Welcome, {view.me.name}! You need {wanted}.", tuple(choices)) if choices else None
