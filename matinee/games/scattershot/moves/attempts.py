"""From a declared attempt to its result."""

from msgspec.structs import replace

from matinee.games.core.events import PendingSet
from matinee.games.core.pending import awaited_name
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.events import Amended, ExchangeEnded, Rolled
from matinee.games.scattershot.moves.rounds import end_exchange, join_fight, spend_action
from matinee.games.scattershot.rules.bargains import price_of
from matinee.games.scattershot.rules.checks import Use, carrying, side_of
from matinee.games.scattershot.rules.junctures import junctures_of
from matinee.games.scattershot.rules.mib import result_of, thrown, with_outcome
from matinee.games.scattershot.rules.rounds import cannot_forfeit, why_no_action
from matinee.games.scattershot.rules.waiting import settle_engagement_first, settle_offer_first
from matinee.games.scattershot.state import Attempt, Modifier, Result, Side, State
from matinee.games.scattershot.text.rolls import attempt_words, juncture_words


def require_descriptions(view: View[State], character: str) -> None:
    owed = next((juncture for _, juncture in view.game.junctures if juncture.character == character), None)
    if owed and not view.me.gm:
        raise Illegal(f"First describe {juncture_words(owed)}: just type it, or /aloud if you have said it.")


def take_turn(turn: Turn[State], attempt: Attempt) -> Attempt:
    """The attempt as an action in Mechanical play, if the actor can take one now."""
    end_exchange(turn)
    for character in attempt.parties:
        join_fight(turn, character)
    if reason := why_no_action(turn.view(), attempt.actor.character):
        raise Illegal(reason)
    return replace(attempt, in_turn=True)


def engage(turn: Turn[State], attempt: Attempt, target: Use | None, *, unresisted: bool = False) -> None:
    """Roll at once if the mover has said how the target resists. Otherwise the target's player is asked."""
    view = turn.view()
    require_descriptions(view, attempt.actor.character)
    settle_offer_first(view, attempt)
    if target is None:
        if unresisted:
            raise Illegal("“unresisted” needs a target. Name one after vs.")
        return resolve(turn, attempt, None)
    chosen = target != Use(target.character)
    waived = unresisted or attempt.standing is not None
    if chosen and waived:
        raise Illegal(f"{attempt.target_name} does not roll here, so give only the name after vs.")
    if (chosen or waived) and not turn.me.runs(target.character):
        chooser = awaited_name(view, target.character)
        raise Illegal(
            f"How {attempt.target_name} resists is for {chooser} to say. Give only the name after vs."
        )
    helpless = attempt.in_turn and cannot_forfeit(view, target.character)
    if waived or (helpless and not chosen):
        return resolve(turn, attempt, None)
    resistor = side_of(turn.state, target, attempt.actor.character)
    if resistor and turn.me.runs(target.character):
        return resolve(turn, attempt, resistor)
    if chosen or not attempt.audience.everyone:
        cure = (
            "Name the ability too." if turn.me.runs(target.character) else "Only the GM can do so in secret."
        )
        raise Illegal(f"What does {attempt.target_name} resist with? {cure}")
    settle_engagement_first(view)
    # Playing alone, the answer comes within the same move, or the prompt says so.
    waiting = turn.table.desk.adventure is None
    note = f"{attempt_words(attempt)}: {attempt.target_name} is engaged." if waiting else ""
    return turn.emit(PendingSet(attempt, note=note, bookkeeping=True), EVERYONE)


def resolve(turn: Turn[State], attempt: Attempt, resistor: Side | None) -> None:
    """Pay for the action and any Forfeit, and roll."""
    if attempt.in_turn:
        if attempt.flurry and attempt.flurry.riposte:
            turn.emit(ExchangeEnded(), EVERYONE)
        else:
            spend_action(turn, attempt.actor.character)
        if resistor:
            spend_action(turn, resistor.character, forfeit=True)
    roll(turn, attempt, resistor)
    while attempt.flurry and attempt.flurry.through and turn.state.flurry:
        roll_next_part(turn)


def roll_next_part(turn: Turn[State], part: str = "", modifiers: tuple[Modifier, ...] = ()) -> None:
    last = turn.state.flurry
    assert last is not None and last.attempt.flurry is not None
    settle_offer_first(turn.view(), last.attempt)
    flurry, at = last.attempt.flurry, last.attempt.flurry.at + 1
    parts = (*flurry.parts[:at], part or flurry.parts[at], *flurry.parts[at + 1 :])
    actor = replace(last.actor, modifiers=modifiers or last.actor.modifiers)
    attempt = replace(last.attempt, id=turn.new_id(), actor=actor, flurry=replace(flurry, parts=parts, at=at))
    roll(turn, attempt, last.resistor)


def roll(turn: Turn[State], attempt: Attempt, resistor: Side | None) -> None:
    state, house = turn.state, turn.state.house
    part = f", part {attempt.flurry.at + 1}" if attempt.flurry else ""
    about = state.characters[attempt.actor.character].name + part
    if attempt.target:
        attempt = replace(attempt, target_name=state.characters[attempt.target].name)
    actor = thrown(carrying(state, attempt.actor, attempt.target), turn.chance, about)
    if resistor:
        why = f"{attempt.target_name} resists{part}"
        resistor = thrown(carrying(state, resistor, actor.character), turn.chance, why)
    result = result_of(replace(attempt, actor=actor), resistor, house)
    outcome = turn.verdict(about, result.outcome)
    if outcome != result.outcome:
        result = replace(with_outcome(result, outcome), settled=True, defender_blow=False)
    announce(turn, replace(result, price=price_of(result, house)))


def announce(turn: Turn[State], result: Result) -> None:
    if turn.me.gm and not result.secret:
        _let_descriptions_lapse(turn)
    rolled = Rolled(replace(result, owed=junctures_of(result)), None if result.secret else "specific")
    turn.emit(rolled, result.attempt.audience)


def _let_descriptions_lapse(turn: Turn[State]) -> None:
    """When the GM rolls again, drop the descriptions still owed by characters with no player.

    They are taken to have been given aloud.
    """
    for result in turn.state.results:
        owed = tuple(each for each in result.owed if turn.table.roster.player_of(each.character))
        if owed != result.owed:
            turn.emit(Amended(replace(result, owed=owed)), EVERYONE)
