"""The Round: the order of turns, Scope, and who can act or Forfeit."""

from collections.abc import Iterable, Sequence

from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View
from matinee.games.scattershot.state import GM_PLACE, INDIVIDUAL, Fight, Place, State
from matinee.text import counted, fold, listed

NO_FIGHT = "That belongs to Mechanical play. /fight or /attack starts it."


def fight_of(state: State) -> Fight:
    if state.fight is None:
        raise Illegal(NO_FIGHT)
    return state.fight


def place_name(view: View[State], place: Place) -> str:
    if place.id == GM_PLACE:
        return view.rules.gm_title
    return listed(view.name_of(character) for character in place.characters)


def _place_id(view: View[State], character: str) -> str:
    """A character with no seated player has a place of their own: someone at a real table plays them."""
    player = view.roster.player_of(character)
    if view.game.characters[character].npc or (player and view.roster.role_of(player.id) == "gm"):
        return GM_PLACE
    return player.id if player else character


def arranged(view: View[State], places: Sequence[Place], joining: Iterable[str] = ()) -> tuple[Place, ...]:
    """The places with these characters added, in the order of the seating, starting from the first."""
    held = {place.id: place.characters for place in places}
    for character in joining:
        place = _place_id(view, character)
        held[place] = (*held.get(place, ()), character)
    seats = [*view.game.seating, *view.game.characters, GM_PLACE]

    def seat_of(place: str) -> int:
        return seats.index(GM_PLACE) if place == GM_PLACE else min(map(seats.index, held[place]))

    circle = sorted(held, key=seat_of)
    first = circle.index(next(iter(held)))
    return tuple(Place(place, held[place]) for place in circle[first:] + circle[:first])


def scope_warning(view: View[State]) -> str:
    fight = view.game.fight
    if fight is None or fold(fight.scope) != fold(INDIVIDUAL):
        return ""
    busiest, others = max(fight.order, key=lambda place: len(place.characters)), len(fight.order) - 1
    if len(busiest.characters) <= others:
        return ""
    who = f"The {view.rules.gm_title}" if busiest.id == GM_PLACE else "One player"
    return (
        f"{who} plays {len(busiest.characters)} characters to {counted(others, 'other participant')}: "
        "consider a larger Scope (/scope)."
    )


def why_no_action(view: View[State], character: str, *, forfeit: bool = False) -> str | None:
    fight, name = fight_of(view.game), view.name_of(character)
    actions = fight.actions_of(character)
    if not forfeit and character not in fight.place.characters:
        return f"It is {place_name(view, fight.place)}'s turn, so {name} can take only free actions."
    if actions.left:
        return None
    if forfeit:
        return f"{name} has no action left to Forfeit, and cannot resist."
    if not actions.taken:
        return f"{name} has Forfeited both actions, and has only free actions until this turn ends."
    how = "taken one action and Forfeited the other" if actions.forfeited else "taken both actions"
    return f"{name} has {how} this Round, and there is no third. /pass ends the turn."


def cannot_forfeit(view: View[State], character: str) -> bool:
    return bool(view.game.fight and why_no_action(view, character, forfeit=True))
