"""Whom a move is about when it names nobody."""

from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.table import State
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View


def implied(view: View[State]) -> Character | None:
    """Whom I act as; or else whoever of mine the table awaits, played last, or comes first."""
    state = view.game
    waiting = sorted(state.pending, key=lambda challenge: challenge.step != "proposed")
    played = [state.shown_play.challenge] if state.shown_play else []
    ids = [view.me.acting, *(each.character for each in (*waiting, *played)), *state.characters]
    mine = [state.characters[id] for id in ids if id in state.characters and view.me.runs(id)]
    return next(
        (character for character in mine if not character.out or character.id == view.me.acting),
        mine[0] if mine else None,
    )


def character_for(view: View[State], id: str) -> Character:
    character = view.game.characters.get(id) or implied(view)
    if character is None:
        raise Illegal(no_character(view) or "")
    return character


def no_character(view: View[State]) -> str | None:
    return None if view.mine else "That needs a character. /character makes one, and /random rolls one up."


def in_hand(view: View[State]) -> Character | None:
    """Whose sheet a line changes when it names nobody: the character acted as, or the only one run."""
    mine = [each.id for each in view.mine]
    chosen = view.me.acting if view.me.acting in mine else mine[0] if len(mine) == 1 else None
    return view.game.characters[chosen] if chosen else None
