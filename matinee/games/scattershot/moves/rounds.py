"""Turn order, actions and Combat Advantage: the bookkeeping that the moves of Mechanical play share."""

from collections.abc import Sequence
from itertools import chain, count

from msgspec.structs import replace

from matinee.games.core.characters import reveal_character, unused_names
from matinee.games.core.events import PendingClosed
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.scattershot.events import (
    ActionsSet,
    AdvantageSet,
    DensitySet,
    ExchangeEnded,
    FightBegan,
    OrderSet,
    TurnPassed,
)
from matinee.games.scattershot.rules.mib import LARGEST_MODIFIER
from matinee.games.scattershot.rules.rounds import (
    arranged,
    fight_of,
    place_name,
    scope_warning,
    why_no_action,
)
from matinee.games.scattershot.rules.waiting import settle_engagement_first, settle_offer_first
from matinee.games.scattershot.state import (
    ENGAGEMENT,
    Advantage,
    Place,
    State,
)
from matinee.games.scattershot.text.table import order_words
from matinee.text import LONGEST_NAME, counted


def reveal(turn: Turn[State], character: str) -> None:
    extra = turn.state.characters[character]
    if not extra.hidden:
        return
    # A player may have taken the name meanwhile, since refusing it would have given the secret away.
    taken = (each.name for each in turn.state.characters.values() if each is not extra)
    names = chain([extra.name], (f"{extra.name[: LONGEST_NAME - 4]} {number}" for number in count(2)))
    sheet = replace(extra.sheet, name=next(unused_names(names, taken)))
    reveal_character(turn, replace(extra, sheet=sheet), f"{sheet.name} appears.")


def begin_fight(turn: Turn[State], starter: str, others: Sequence[str] = ()) -> None:
    """With no `others` named, everyone in sight is in it."""
    settle_engagement_first(turn.view())
    for character in (starter, *others):
        reveal(turn, character)
    view = turn.view()
    in_sight = [character.id for character in view.game.characters.values() if not character.hidden]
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
        turn.emit(PendingClosed(ENGAGEMENT), EVERYONE)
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
        TurnPassed(
            fight.round + wrapped, fight.order[at].id, fight.place.characters, note=note, bookkeeping=True
        ),
        EVERYONE,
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
