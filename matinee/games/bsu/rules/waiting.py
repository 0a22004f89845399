"""What a seat may do now: whose Cliches it can play, and who can stage a set piece."""

from matinee.games.bsu.rules.cliches import unspent
from matinee.games.bsu.rules.sides import leaders_of, priority_of
from matinee.games.bsu.state import (
    Character,
    State,
)
from matinee.games.core.view import View


def within_reach(view: View[State], *, hindering: bool) -> list[Character]:
    """Whose Cliches I may play: my own characters', and against their opponents, those opponents' too."""
    action = view.game.open_action
    rollers = action.rollers if action else ()
    my_sides = {each.side for each in rollers if view.me.runs(each.id)}
    reached = (each for each in rollers if view.me.runs(each.id) or (hindering and my_sides - {each.side}))
    return [
        view.game.characters[each.id]
        for each in reached
        if each.personal and not view.game.characters[each.id].dead
    ]


def next_to_play(view: View[State], *, hindering: bool = False) -> Character | None:
    """Whose dice I most likely mean: whoever I act as or has priority, or to hinder, whoever leads."""
    action = view.game.open_action
    reach = {each.id: each for each in within_reach(view, hindering=hindering)}
    if action is None:
        return None
    likely = [each.id for each in (leaders_of(action) if hindering else priority_of(action))]
    order = (*likely, view.me.acting, *reach) if hindering else (view.me.acting, *likely, *reach)
    characters = [reach[id] for id in order if id in reach]
    characters.sort(key=lambda each: hindering and each.id in view.me.characters)
    able = [each for each in characters if unspent(view.game, each, hindering=hindering)]
    return next(iter(able or characters), None)


def set_piece_winners(view: View[State]) -> list[Character]:
    """Those of my characters who may stage one now."""
    state = view.game
    winners = (state.characters[id] for id in state.set_piece_for if view.me.runs(id))
    return [each for each in winners if not each.dead]
