"""From a declared attempt to its result."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.events import Amended, Engaged, Rolled
from matinee.games.scattershot.fight_events import ExchangeEnded
from matinee.games.scattershot.mib import Modifier, Side, judged, odds
from matinee.games.scattershot.result import Attempt, Result
from matinee.games.scattershot.rounds import (
    end_exchange,
    join_fight,
    settle_engagement_first,
    settle_offer_first,
    spend_action,
    why_no_action,
)
from matinee.games.scattershot.sheet import Ability, Rated
from matinee.games.scattershot.state import Member, State, voice_of
from matinee.games.scattershot.uses import Use
from matinee.games.scattershot.wording import attempt_words, juncture_words


def carrying(state: State, side: Side, opponent: str) -> Side:
    """The side under its Residual modifiers, and under any Advantage that this opponent holds."""
    member = state.members[side.character]
    held = state.fight.advantage(opponent, side.character) if state.fight else 0
    advantage = (Modifier("Advantage", -held),) if held else ()
    return replace(side, name=member.name, carried=(*member.residuals, *advantage), faces=())


def side_of(state: State, use: Use, opponent: str = "") -> Side | None:
    """None for a target whose Rating has not been chosen."""
    sheet = state.members[use.character].sheet
    rated = sheet.rated(use.ability)
    rating = use.rating if use.rating is not None else rated.rating if rated else sheet.rating
    if rating is None:
        return None
    default = rated.default if rated else bool(use.ability) and sheet.rating is None
    side = Side(use.character, sheet.name, rated.name if rated else use.ability, rating, use.modifiers)
    return carrying(state, replace(side, default=default), opponent)


def attempt_of(state: State, use: Use, target: Use | None, attempt_id: str = "") -> Attempt:
    victim = state.members[target.character] if target else None
    if victim and victim.id == use.character:
        raise Illegal(f"{victim.name} cannot be on both sides of a contest.")
    actor = side_of(state, use, victim.id if victim else "")
    if actor is None:
        raise Illegal(f"What does {state.members[use.character].name} roll? Name an ability or a Rating.")
    return Attempt(attempt_id, actor, victim.id if victim else "", victim.name if victim else "")


def odds_of(state: State, attempt: Attempt, resistor: Side | None) -> Mapping[str, Fraction]:
    house, against = state.house, resistor.modified if resistor else None
    standing = attempt.standing or 0
    return odds(attempt.actor.modified, house.threshold, against, standing=standing, own_mib=house.own_mib)


def likeliest_first(member: Member) -> list[Rated]:
    """A character's Ratings, starting with their martial arts and ending with their background."""
    arts = {script.art for script in member.sheet.scripts}

    def preference(rated: Rated) -> tuple[bool, bool]:
        return rated.name not in arts, rated.default or (isinstance(rated, Ability) and rated.rank == "free")

    return sorted(member.sheet.ratings, key=preference)


def likeliest_defence(state: State, attempt: Attempt) -> Use | None:
    """What to offer the target first: like against like, what they used last, or what they lead with."""
    member = state.members[attempt.target]
    earlier = (each for each in reversed(state.results) if each.attempt.in_turn == attempt.in_turn)
    used = (each.resistor.ability for each in earlier if each.resistor and each.attempt.target == member.id)
    leading = [rated.name for rated in likeliest_first(member)]
    if member.sheet.rating is not None:
        leading.insert(len(leading) if attempt.in_turn else 0, "")
    like = member.sheet.rated(attempt.actor.ability)
    wanted = [*([like.name] if like else []), *used, *leading]
    return next((Use(member.id, ability) for ability in wanted if ability in leading), None)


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
            raise Illegal("Unresisted by whom? Name the target after vs.")
        return resolve(turn, attempt, None)
    chosen = target != Use(target.character)
    waived = unresisted or attempt.standing is not None
    if chosen and waived:
        raise Illegal(f"{attempt.target_name} does not roll here, so give only the name after vs.")
    if (chosen or waived) and not turn.me.runs(target.character):
        chooser = voice_of(view, target.character)
        raise Illegal(
            f"How {attempt.target_name} resists is for {chooser} to say. Give only the name after vs."
        )
    helpless = attempt.in_turn and why_no_action(view, target.character, forfeit=True)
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
    # Playing alone, the answer comes in the same breath.
    waiting = turn.me.gm or turn.table.desk.adventure is None
    note = f"{attempt_words(attempt)}: {attempt.target_name} is engaged." if waiting else ""
    return turn.emit(Engaged(attempt, note=note), EVERYONE)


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
    about = state.members[attempt.actor.character].name + part
    if attempt.target:
        attempt = replace(attempt, target_name=state.members[attempt.target].name)
    actor = carrying(state, attempt.actor, attempt.target).rolled(turn.chance, about)
    if resistor:
        why = f"{attempt.target_name} resists{part}"
        resistor = carrying(state, resistor, actor.character).rolled(turn.chance, why)
    result = Result(replace(attempt, actor=actor), resistor, house.threshold, "", None)
    margin = actor.mib - result.resisted
    worked_out = judged(actor.mib, result.resisted, house.threshold, own_mib=house.own_mib)
    outcome = turn.verdict(about, worked_out)
    result = replace(result, outcome=outcome, margin=margin, settled=outcome != worked_out)
    # A tie goes to the actor, so the resistor has one more point to make up.
    missed_by = margin + 1 if result.succeeded else max(-margin, -actor.mib if house.own_mib else 0)
    announce(turn, replace(result, price=max(1, missed_by)))


def announce(turn: Turn[State], result: Result) -> None:
    if turn.me.gm and not result.secret:
        _let_descriptions_lapse(turn)
    turn.emit(Rolled(replace(result, owed=result.junctures())), result.attempt.audience)


def _let_descriptions_lapse(turn: Turn[State]) -> None:
    """A GM who rolls on has heard, or given, what was owed for characters that have no seated player."""
    for result in turn.state.results:
        owed = tuple(each for each in result.owed if turn.table.roster.player_of(each.character))
        if owed != result.owed:
            turn.emit(Amended(replace(result, owed=owed)), EVERYONE)
