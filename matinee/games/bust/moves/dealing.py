"""Dealing a play, hand by hand, and booking all that follows from the cards."""

from collections.abc import Iterable

from msgspec.structs import replace

from matinee.games.bust.events import PlayBegun, Resolved, ThreatSet
from matinee.games.bust.moves.conditions import change
from matinee.games.bust.moves.injury import pay, wound_character, wound_threat
from matinee.games.bust.moves.magic import pay_for_spell
from matinee.games.bust.moves.npcs import bring_on, reveal
from matinee.games.bust.moves.queue import dequeue, enqueue, tidy_queue
from matinee.games.bust.moves.rewards import grant_style
from matinee.games.bust.moves.surges import gather_surge
from matinee.games.bust.rules.challenges import settled
from matinee.games.bust.rules.hand import deal, rule_behind
from matinee.games.bust.rules.lists import sample_threats
from matinee.games.bust.rules.rating import Foe, deceives, is_thing, rival_deceives
from matinee.games.bust.rules.solo_scenes import steps_left
from matinee.games.bust.rules.terms import (
    MOST_SPECIAL_RANKS,
    Bout,
    bout,
    foe_of,
    rival_of,
    still_to_face,
    too_wild,
)
from matinee.games.bust.state.challenge import Challenge, TrickOf
from matinee.games.bust.state.characters import OUT, Character, Threat
from matinee.games.bust.state.hand import Hand, level_of
from matinee.games.bust.state.table import Result, State
from matinee.games.bust.text.table import ranges_told
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.turn import Turn
from matinee.text import counted


def staged(turn: Turn[State], challenge: Challenge) -> Challenge:
    """A settled challenge, with each of its threats on the table and in sight."""
    challenge = settled(turn.state, challenge)
    stakes, plan = challenge.stakes, challenge.plan
    if stakes.in_secret:
        return challenge
    if stakes.harm == "ongoing" and not stakes.foes:
        obstacle = Threat("", stakes.what or "Obstacle", stakes.cards or 0, "ongoing")
        foes = tuple(bring_on(turn, replace(obstacle, inanimate=is_thing(stakes, None))))
        return replace(challenge, stakes=replace(stakes, foes=foes, cards=None, what="", named=False))
    ids: dict[str | None, str] = {}
    for id in stakes.foes:
        if sample := sample_threats().get(id):
            ids[id] = bring_on(turn, sample)[0]
        elif (threat := turn.state.threats.get(id)) and threat.hidden:
            reveal(turn, threat)
    stakes = replace(
        stakes,
        foes=tuple(ids.get(id, id) for id in stakes.foes),
        edges=tuple((edge, ids.get(aim, aim)) for edge, aim in stakes.edges),
        drags=tuple((edge, ids.get(aim, aim)) for edge, aim in stakes.drags),
    )
    plan = replace(
        plan,
        aces=tuple((trick, ids.get(aim, aim)) for trick, aim in plan.aces),
        splits=tuple((trick, ids.get(aim, aim)) for trick, aim in plan.splits),
    )
    return replace(challenge, stakes=stakes, plan=plan)


def play_out(turn: Turn[State], challenge: Challenge, recorded: str = "") -> None:
    """Deal every hand of a challenge, or the next one if it pauses. A `recorded` outcome needs no cards."""
    challenge = staged(turn, challenge)
    id, opening, secret = challenge.character, not challenge.faced, challenge.stakes.in_secret
    if opening or not turn.state.play or turn.state.play.challenge.character != id:
        turn.emit(PlayBegun(challenge), GM_ONLY if secret else EVERYONE)
    for foe in still_to_face(turn.state, challenge):
        _play_hand(turn, challenge, bout(turn.state, challenge, foe), recorded)
        challenge = replace(challenge, faced=(*challenge.faced, foe))
        if turn.state.characters[id].out or (challenge.plan.pause and not secret):
            break
    if secret:
        return
    if opening:
        _pay_for_opening(turn, challenge)
    if still_to_face(turn.state, challenge) and not turn.state.characters[id].out:
        enqueue(turn, replace(challenge, step="agreed"))
    else:
        close_play(turn, challenge)
    tidy_queue(turn)


def close_play(turn: Turn[State], challenge: Challenge) -> None:
    """Use up what lasts for one play."""
    character = turn.state.characters[challenge.character]
    if (pending := turn.state.challenge_of(character.id)) and _answers(challenge, pending):
        dequeue(turn, character.id)
    stakes, faced = challenge.stakes, [foe_of(turn.state, id) for id in challenge.faced]
    rivals = [foe for foe in faced if isinstance(foe, Character)]
    for each in (character, *rivals):
        if each.condition.unseen and not stakes.sneak:
            change(turn, each.id, unseen=False)
    if any(deceives(character, stakes, foe) for foe in faced):
        change(turn, character.id, power_up=None)
    for rival in rivals:
        if rival_deceives(rival, stakes):
            change(turn, rival.id, power_up=None)


def _answers(played: Challenge, pending: Challenge) -> bool:
    """Whether a play is the one that was waiting, and not something else that happened meanwhile."""
    ours, theirs = played.stakes, pending.stakes
    same = (ours.foes, ours.cards) == (theirs.foes, theirs.cards)
    return same or played.revision == pending.revision


def _pay_for_opening(turn: Turn[State], challenge: Challenge) -> None:
    pay_for_spell(turn, challenge.character, challenge.plan)
    grant_style(turn, challenge.character, challenge.stakes.style)
    if challenge.opposition and (rival := rival_of(turn.state, challenge)):
        grant_style(turn, rival.id, challenge.opposition.flair)


def _play_hand(turn: Turn[State], challenge: Challenge, fight: Bout, recorded: str) -> None:
    character, secret = turn.state.characters[challenge.character], challenge.stakes.in_secret
    why = f"{character.name} v {fight.against}"
    hand, seen, reshuffled = (
        (None, turn.state.seen, False) if recorded else deal(fight.terms, turn.chance, why, turn.state.seen)
    )
    if too_wild(fight.terms):
        turn.warnings.append(
            f"The book primes {MOST_SPECIAL_RANKS} ranks at most, Aces and explosions together."
        )
    outcome = turn.verdict(why, hand.outcome if hand else recorded)
    level = level_of(outcome)
    effects = [] if secret else _book(turn, challenge, fight, hand, level)
    kings = challenge.opposition.kings if challenge.opposition and isinstance(fight.foe, Character) else ()
    tricks = (
        *(trick for _, trick in fight.aces),
        *(f"{trick} (split)" for _, trick in fight.splits),
        *(f"their {trick} (a King)" for _, trick in kings),
    )
    winner = character if level < 0 else fight.foe if level else None
    narrator = "" if secret else _narrator(turn, winner)
    result = Result(
        character.name,
        fight.against,
        outcome,
        hand,
        fight.rating,
        fight.points,
        tricks,
        tuple(filter(None, effects)),
        narrator,
        reshuffled,
        challenge.stakes.what if fight.foe else "",
        tuple(ranges_told(hand.terms)) if hand else (),
        rule_behind(hand),
    )
    turn.emit(Resolved(result, () if secret else seen, secret), GM_ONLY if secret else EVERYONE)


def _narrator(turn: Turn[State], winner: Foe) -> str:
    if turn.table.desk.adventure:
        return ""
    if not isinstance(winner, Character):
        return "The Buster"
    player = turn.table.roster.player_of(winner.id)
    return player.name if player else winner.name


def _book(turn: Turn[State], challenge: Challenge, fight: Bout, hand: Hand | None, level: int) -> list[str]:
    id, foe = challenge.character, fight.foe
    _spend(turn, id, fight.spent)
    if isinstance(foe, Character) and challenge.opposition:
        _spend(turn, foe.id, challenge.opposition.kings)
    if isinstance(foe, Threat) and not challenge.stakes.sneak:
        highest = (
            {id: max(foe.faced.get(id, 0), fight.terms.cards)}
            if fight.harm != "once" or foe.harm == "once"
            else {}
        )
        edges, drags = (tuple(edge for edge in had if not edge.opening) for had in (foe.edges, foe.drags))
        turn.emit(ThreatSet(replace(foe, faced=foe.faced | highest, edges=edges, drags=drags)), EVERYONE)
    effects = [_sneaked(turn, challenge, level)] if challenge.stakes.sneak else []
    if level < 0:
        effects += _won(turn, challenge, fight, -level)
    elif level:
        effects.append(_lost(turn, challenge, fight, level))
    elif not challenge.stakes.sneak:
        effects.append("Neither side gains.")
    return [*effects, gather_surge(turn, id, challenge.plan, hand) if hand else ""]


def _spend(turn: Turn[State], id: str, tricks: Iterable[TrickOf]) -> None:
    for name, _ in tricks:
        character = turn.state.characters[id]
        if (trait := character.sheet.trait(name)) and character.aces_in(trait):
            spent = character.condition.aces_spent
            change(turn, id, aces_spent=spent | {trait.name: spent.get(trait.name, 0) + 1})


def _sneaked(turn: Turn[State], challenge: Challenge, level: int) -> str:
    character = turn.state.characters[challenge.character]
    unseen = level < 0 and (character.condition.unseen or not challenge.faced)
    change(turn, character.id, unseen=unseen)
    return "The next play has surprise." if unseen else "No surprise is gained."


def _won(turn: Turn[State], challenge: Challenge, fight: Bout, degree: int) -> list[str]:
    character, foe, unarmed = turn.state.characters[challenge.character], fight.foe, challenge.stakes.unarmed
    if challenge.plan.defensive:
        return [f"{character.name} gets clear."]
    levels = degree + (character.furious and fight.harm == "harmful")
    if (
        isinstance(foe, Threat)
        and not challenge.stakes.sneak
        and (fight.harm != "once" or foe.harm == "once")
    ):
        levels = foe.endurance if fight.harm == "once" else levels
        return [wound_threat(turn, turn.state.threats[foe.id], levels, unarmed=unarmed, by=character.id)]
    if isinstance(foe, Character) and fight.harm == "harmful":
        wound = wound_character(turn, foe.id, levels, unarmed=unarmed)
        return [
            wound,
            pay(turn, character.id, fight.terms.cards) if turn.state.characters[foe.id].out else "",
        ]
    return [pay(turn, character.id, fight.terms.cards)]


def _lost(turn: Turn[State], challenge: Challenge, fight: Bout, degree: int) -> str:
    id, foe = challenge.character, fight.foe
    mishap = (
        {3: "The spell may go astray.", 4: "The spell may backfire."}.get(degree, "")
        if challenge.plan.cast
        else ""
    )
    if fight.harm == "harmful":
        levels = degree + (isinstance(foe, Character) and foe.furious)
        return f"{wound_character(turn, id, levels, unarmed=challenge.stakes.unarmed)} {mishap}".strip()
    if fight.harm == "ongoing" and isinstance(foe, Threat):
        return f"{_set_back(turn, turn.state.threats[foe.id], id, degree)} {mishap}".strip()
    return mishap


def _set_back(turn: Turn[State], threat: Threat, id: str, degree: int) -> str:
    setbacks = min(threat.setbacks.get(id, 0) + degree, OUT)
    threat = replace(threat, setbacks=threat.setbacks | {id: setbacks})
    turn.emit(ThreatSet(threat), EVERYONE)
    if turn.table.desk.adventure and steps_left(turn.state, id)[1] <= 0:
        return "That is too many setbacks."
    if threat.has_beaten(id):
        return f"{threat.name} wins, and {turn.state.characters[id].name} is beaten."
    return f"{threat.name} is {counted(degree, 'card')} harder now."
