"""Turn order, actions and Combat Advantage: the bookkeeping that the moves of Mechanical play share."""

from collections.abc import Iterable, Sequence
from itertools import chain, count

from msgspec.structs import replace

from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.events import DensitySet, Disengaged, MemberSet
from matinee.games.scattershot.fight_events import (
    ActionsSet,
    AdvantageSet,
    ExchangeEnded,
    FightBegan,
    OrderSet,
    TurnPassed,
)
from matinee.games.scattershot.mib import LARGEST_MODIFIER
from matinee.games.scattershot.result import Attempt
from matinee.games.scattershot.state import GM_PLACE, INDIVIDUAL, Advantage, Fight, Place, State, voice_of
from matinee.text import LONGEST_NAME, counted, fold, listed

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
    if view.game.members[character].extra or (player and view.roster.role_of(player.id) == "gm"):
        return GM_PLACE
    return player.id if player else character


def arranged(view: View[State], places: Sequence[Place], joining: Iterable[str] = ()) -> tuple[Place, ...]:
    """The places with these characters added, in the order of the seating, starting from the first."""
    held = {place.id: place.characters for place in places}
    for character in joining:
        place = _place_id(view, character)
        held[place] = (*held.get(place, ()), character)
    seats = [*view.game.seating, *view.game.members, GM_PLACE]

    def seat_of(place: str) -> int:
        return seats.index(GM_PLACE) if place == GM_PLACE else min(map(seats.index, held[place]))

    circle = sorted(held, key=seat_of)
    first = circle.index(next(iter(held)))
    return tuple(Place(place, held[place]) for place in circle[first:] + circle[:first])


def order_words(view: View[State], order: Sequence[Place]) -> str:
    return ", then ".join(place_name(view, place) for place in order)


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


def reveal(turn: Turn[State], character: str) -> None:
    member = turn.state.members[character]
    if not member.hidden:
        return
    # A player may have taken the name meanwhile, since refusing it would have given the secret away.
    taken = {fold(each.name) for each in turn.state.members.values() if each is not member}
    names = chain([member.name], (f"{member.name[: LONGEST_NAME - 4]} {number}" for number in count(2)))
    sheet = replace(member.sheet, name=next(name for name in names if fold(name) not in taken))
    turn.revealed = True
    turn.emit(MemberSet(replace(member, sheet=sheet, hidden=False), note=f"{sheet.name} appears."), EVERYONE)


def begin_fight(turn: Turn[State], starter: str, others: Sequence[str] = ()) -> None:
    """With no `others` named, everyone in sight is in it."""
    settle_engagement_first(turn.view())
    for character in (starter, *others):
        reveal(turn, character)
    view = turn.view()
    in_sight = [member.id for member in view.game.members.values() if not member.hidden]
    fighters = list(dict.fromkeys([starter, *(others or in_sight)]))
    if len(fighters) < 2:
        raise Illegal(f"{view.name_of(starter)} has nobody to fight. The GM brings someone in with /extra.")
    order, name = arranged(view, (), fighters), view.name_of(starter)
    note = f"{name} takes battle as certain, and Mechanical play begins: {order_words(view, order)}."
    turn.emit(FightBegan(name, order, note=note), EVERYONE)
    turn.warnings += filter(None, [scope_warning(turn.view())])


def join_fight(turn: Turn[State], character: str, *, announced: bool = True) -> None:
    if turn.state.fight is None or turn.state.is_fighting(character):
        return
    reveal(turn, character)
    view = turn.view()
    note = f"{view.name_of(character)} joins the fight." if announced else ""
    turn.emit(OrderSet(arranged(view, turn.state.fight.order, [character]), note=note), EVERYONE)
    if warning := scope_warning(turn.view()):
        turn.warnings = [*(each for each in turn.warnings if each != scope_warning(view)), warning]


def step_aside(turn: Turn[State], character: str, note: str = "") -> None:
    """Take a character out of any engagement and any fight."""
    if turn.state.engagement and turn.state.engagement.involves(character):
        turn.emit(Disengaged(), EVERYONE)
    fight, exchange = turn.state.fight, turn.state.exchange
    if fight is None or character not in fight.fighters:
        return
    if len(fight.fighters) <= 2:
        turn.emit(DensitySet("specific", note=f"{note} Mechanical play ends.".strip()), EVERYONE)
        return
    if exchange and exchange.attempt.involves(character):
        turn.emit(ExchangeEnded(), EVERYONE)
    if fight.place.characters == (character,):
        pass_turn(turn)
    places = (Place(each.id, tuple(c for c in each.characters if c != character)) for each in fight.order)
    turn.emit(OrderSet(tuple(place for place in places if place.characters), note=note), EVERYONE)


def pass_turn(turn: Turn[State]) -> None:
    fight = fight_of(turn.state)
    wrapped, at = divmod(fight.order.index(fight.place) + 1, len(fight.order))
    note = f"Round {fight.round + wrapped}: play passes to {place_name(turn.view(), fight.order[at])}."
    turn.emit(
        TurnPassed(fight.round + wrapped, fight.order[at].id, fight.place.characters, note=note), EVERYONE
    )


def engagement_bar(view: View[State]) -> str | None:
    attempt = view.game.engagement
    if attempt is None:
        return None
    return (
        f"{attempt.target_name} is engaged, and {voice_of(view, attempt.target)} must first /resist or "
        "/allow it. The actor can /cancel."
    )


def settle_engagement_first(view: View[State]) -> None:
    if reason := engagement_bar(view):
        raise Illegal(reason)


def settle_offer_first(view: View[State], attempt: Attempt) -> None:
    """What an earlier roll came to must be known before anyone in it goes on."""
    for result in view.game.results:
        shared = any(result.attempt.involves(each) for each in attempt.parties)
        if result.offered and shared and attempt.audience.everyone and not result.secret:
            raise Illegal(
                f"{result.offered.name} has offered to buy the last roll. First the {view.rules.gm_title} "
                "must /accept or /decline, or the buyer let it /stand."
            )


def end_exchange(turn: Turn[State]) -> None:
    """Going on to something else ends a flurry of one's own. Another's must be played out or interrupted."""
    settle_engagement_first(turn.view())
    flurry = turn.state.flurry
    if flurry and not turn.me.runs(flurry.actor.character):
        raise Illegal(f"{flurry.actor.name}'s flurry is not over. It must end, or be broken with /interrupt.")
    if exchange := turn.state.exchange:
        settle_offer_first(turn.view(), exchange.attempt)
        turn.emit(
            ExchangeEnded(note=f"{flurry.actor.name} breaks off the flurry." if flurry else ""), EVERYONE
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


def spend_action(turn: Turn[State], character: str, *, forfeit: bool = False, note: str = "") -> None:
    if reason := why_no_action(turn.view(), character, forfeit=forfeit):
        raise Illegal(reason)
    used = fight_of(turn.state).actions_of(character)
    used = replace(used, forfeited=used.forfeited + 1) if forfeit else replace(used, taken=used.taken + 1)
    turn.emit(ActionsSet(character, used, note=note), EVERYONE)


def shift_advantage(turn: Turn[State], holder: str, over: str, change: int) -> None:
    """Create, support or erode one character's Combat Advantage over another."""
    fight, view = fight_of(turn.state), turn.view()
    name, other = view.name_of(holder), view.name_of(over)
    if holder == over:
        raise Illegal(f"Advantage is held over someone else, and not over {name}.")
    for character in (holder, over):
        if character not in fight.fighters:
            raise Illegal(f"{view.name_of(character)} is not in the fight. /join brings them in.")
    held = fight.advantage(holder, over)
    points = held + change
    if points < 0:
        raise Illegal(f"{name} holds {counted(held, 'point')} of Advantage over {other}: too few to erode.")
    if points > LARGEST_MODIFIER:
        raise Illegal(f"Advantage goes no higher than {LARGEST_MODIFIER}.")
    note = f"{name} holds {f'Advantage {points}' if points else 'no Advantage'} over {other}."
    turn.emit(AdvantageSet(Advantage(holder, over, points), note=note), EVERYONE)
