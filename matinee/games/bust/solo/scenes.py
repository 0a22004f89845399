"""A solo scene: an obstacle and then a foe, each faced until one side gives way."""

from fractions import Fraction

from msgspec.structs import replace

from matinee.games.bust.events import JokersMoved, Resolved, ThreatSet
from matinee.games.bust.moves.injury import adjust_injury
from matinee.games.bust.moves.queue import enqueue
from matinee.games.bust.rules.solo_scenes import (
    FOE_SETBACKS,
    JOKER_LEVELS,
    OBSTACLE_SETBACKS,
    Telling,
    fitting_plan,
    solo_obstacles,
    solo_troubles,
    things_in,
    troubles_of,
)
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.solo.matching import aptitude, chance_of, harder, nearest_for_anyone, terms_against
from matinee.games.bust.state.challenge import Challenge, Edge, Stakes
from matinee.games.bust.state.characters import Character, Condition, Threat
from matinee.games.bust.state.table import State
from matinee.games.bust.text.table import plan_told
from matinee.games.core.adventure import FINAL_ACT, SceneEnd, SoloScene
from matinee.games.core.characters import remove_character
from matinee.games.core.events import Announced
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import fresh_text, measured, narrate
from matinee.games.core.turn import Turn

# How much of the villain is left to beat after the last trick.
_SECOND_WIND = 3


def set_stage(turn: Turn[State], hero: Character, scene: SoloScene, chance: Fraction) -> Fraction:
    """Both threats are made for the hero unhurt. Returns the chance of the first hand as things are."""
    model = replace(hero, sheet=measured(turn, hero.sheet), condition=Condition())
    first, obstacle, then = troubles_of(scene.kind)
    ease = aptitude(model.sheet, (first, then))
    for name, trouble, inanimate in zip((obstacle, scene.foe), (first, then), things_in(scene), strict=True):
        harmful = trouble == "fight"
        threat = Threat(turn.new_id(), name, 0, "harmful" if harmful else "ongoing", inanimate=inanimate)
        terms = terms_against(turn.state, model, threat, fitting_plan(model.sheet, trouble))
        cards, points = nearest_for_anyone(harder(terms, 0, ease), chance)
        turn.emit(ThreatSet(replace(threat, cards=cards, points=points)), EVERYONE)
    _set_next_play(turn, hero, scene)
    opening = turn.state.challenge_of(hero.id)
    assert opening is not None
    if turn.table.desk.scene_number > 1 and scene.act != FINAL_ACT:
        # A table's first scene has these on the stage, and a finale has too much else to tell.
        turn.emit(Announced(note=f"{obstacle}, {plan_told(turn.state, opening)}.", rule="solo"), EVERYONE)
    return chance_of(bouts(turn.state, opening)[0].terms)


def answer(turn: Turn[State], hero: str, scene: SoloScene) -> SceneEnd | None:
    for other in turn.state.pending:
        if other.character != hero and other.step != "agreed":
            _queue(turn, other)
    pending, kinds = turn.state.challenge_of(hero), {type(event) for event, _ in turn.told}
    if not pending and JokersMoved in kinds and Resolved not in kinds:
        adjust_injury(turn, turn.state.standing[0].id, JOKER_LEVELS, "A stroke of luck. ")
    end = _ending(turn, turn.state.characters[hero], scene)
    if not end and not (pending and pending.waived):
        _set_next_play(turn, turn.state.characters[hero], scene)
    return end


def _ending(turn: Turn[State], hero: Character, scene: SoloScene) -> SceneEnd | None:
    *obstacles, foe = turn.state.threats.values()
    if hero.out:
        return "lost" if hero.health == "helpless" else "fallen"
    for obstacle in obstacles:
        if obstacle.setbacks.get(hero.id, 0) >= OBSTACLE_SETBACKS:
            remove_character(turn, obstacle.id)
    if foe.setbacks.get(hero.id, 0) >= FOE_SETBACKS:
        return "lost"
    if foe.out and scene.act == FINAL_ACT and not foe.tricks:
        narrate(turn, fresh_text(turn, _telling(scene, troubles_of(scene.kind)[2]).tricks))
        note = "One last trick: Queens explode too" + (
            ", and now a fourth wound kills." if foe.harm == "harmful" else "."
        )
        risen = replace(foe, injury=max(0, foe.endurance - _SECOND_WIND), tricks=("One Last Trick",))
        turn.emit(ThreatSet(risen, note=note, rule="solo"), EVERYONE)
        return None
    return "won" if foe.out else None


def _queue(turn: Turn[State], challenge: Challenge) -> None:
    enqueue(turn, replace(challenge, step="agreed", waived=True))


def _set_next_play(turn: Turn[State], hero: Character, scene: SoloScene) -> None:
    state, (first, _, then) = turn.state, troubles_of(scene.kind)
    threat, (*obstacles, foe) = state.standing[0], state.threats.values()
    plan = fitting_plan(hero.sheet, then if threat is foe else first)
    stakes, last = Stakes(foes=(threat.id,), unarmed=not threat.tricks), state.habits.get(hero.id)
    if last and last.stakes.foes == stakes.foes:
        plan = replace(plan, traits=last.plan.traits, halves=last.plan.halves, flaws=last.plan.flaws)
    elif threat is foe:
        # An obstacle that was overcome is still on the table, and one that was given up is not.
        tilt = ((Edge("Upper hand" if obstacles else "Wrong-footed", 1, opening=True), None),)
        stakes = replace(stakes, edges=tilt) if obstacles else replace(stakes, drags=tilt)
        if not foe.injury and any(isinstance(event, Resolved | JokersMoved) for event, _ in turn.told):
            _tell_of_the_obstacle(turn, Challenge(hero.id, stakes, plan), _telling(scene, first))
    _queue(turn, Challenge(hero.id, stakes, plan))


def _telling(scene: SoloScene, trouble: str) -> Telling:
    return solo_obstacles().get(troubles_of(scene.kind)[1]) or solo_troubles()[trouble]


def _tell_of_the_obstacle(turn: Turn[State], coming: Challenge, lines: Telling) -> None:
    ahead = bool(coming.stakes.edges)
    narrate(turn, fresh_text(turn, lines.passed if ahead else lines.bungled))
    how = "Upper hand (-1 card)" if ahead else "Wrong-footed (+1 card)"
    turn.emit(Announced(note=f"{how}, {plan_told(turn.state, coming)}.", rule="solo"), EVERYONE)
