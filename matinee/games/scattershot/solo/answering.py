"""Matinee's part in a solo scene: resisting, attacking, telling what happens, and moving the clocks."""

import re

from msgspec.structs import replace

from matinee.games.core.adventure import Adventure, SceneEnd
from matinee.games.core.characters import save_character
from matinee.games.core.pending import answers_for
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import adventure_in, fresh_text, mark_clock, mark_used, narrate, narrate_clock
from matinee.games.core.turn import Turn
from matinee.games.scattershot.events import AdvantageSet, Amended, Rolled
from matinee.games.scattershot.moves.bargains import Accept, Decline
from matinee.games.scattershot.moves.checks import Allow, Attack, Resist
from matinee.games.scattershot.moves.junctures import Describe
from matinee.games.scattershot.moves.residuals import put_residual, worsen
from matinee.games.scattershot.moves.rounds import pass_turn, step_aside
from matinee.games.scattershot.rules.bargains import A_POINT_OR_TWO, near_miss
from matinee.games.scattershot.rules.checks import Use
from matinee.games.scattershot.rules.junctures import juncture_in_hand, junctures_of, telling_blow_of
from matinee.games.scattershot.rules.random_sheets import FIGHT
from matinee.games.scattershot.rules.solo_scenes import (
    HURT,
    MORTAL_HURT,
    STRAIN,
    Trouble,
    blow_unpaid,
    foe_in,
    is_flourish,
    is_pressed,
    resistance,
    side_for,
    stunt_on_offer,
    surprise_of,
    troubles,
)
from matinee.games.scattershot.rules.waiting import on_offer
from matinee.games.scattershot.state import GM_PLACE, TELLING_BLOW, Character, Result, State


def answer(turn: Turn[State], adventure: Adventure) -> SceneEnd | None:
    hero, foe = adventure.hero, foe_in(turn.state)
    if hero not in turn.state.characters:
        return "fallen"
    assert adventure.now and foe
    _answer_offer(turn, hero)
    _resist(turn, hero, foe, adventure.now.kind)
    for event, _ in list(turn.told):
        if isinstance(event, Rolled) and event.result.attempt.involves(foe.id):
            _spend_what_helped(turn, hero, event.result)
    _describe(turn, hero, foe, troubles()[adventure.now.kind])
    for result in turn.state.results:
        if result.clocked or not (result.attempt.involves(foe.id) and result.attempt.involves(hero)):
            continue
        if result is turn.state.results[-1] and _awaits_hero(turn, hero, result):
            return None
        if end := _book(turn, foe, result):
            step_aside(turn, hero)
            return (
                _after_a_lost_fight(turn, hero, result)
                if (end, adventure.now.kind) == ("lost", FIGHT)
                else end
            )
    _fight_on(turn, hero, foe)
    return None


def _answer_offer(turn: Turn[State], hero: str) -> None:
    result = on_offer(turn.view()) if any(each.offered for each in turn.state.results) else None
    if result and result.price <= A_POINT_OR_TWO:
        turn.play(Accept())
        worsen(turn, hero, STRAIN, result.price)
    elif result:
        turn.play(Decline())


def _resist(turn: Turn[State], hero: str, foe: Character, kind: str) -> None:
    attempt, fight = turn.state.engagement, turn.state.fight
    if attempt is None or attempt.target != foe.id:
        return
    if fight and attempt.in_turn and not fight.actions_of(foe.id).left:
        turn.play(Allow())
        return
    script = attempt.flurry.name if attempt.flurry else ""
    turn.play(Resist(resistance(turn.state.characters[hero], foe, kind, attempt.actor.ability, script)))


def _spend_what_helped(turn: Turn[State], hero: str, result: Result) -> None:
    """What a sale has bought lasts for one roll, and a trick surprises once."""
    side, flurry = side_for(result, hero), result.attempt.flurry
    for character in list(turn.state.characters.values()):
        kept = tuple(each for each in character.residuals if not character.npc and each.amount < 0)
        spent = list(character.spent)
        if character.id == hero and side:
            spent += [side.ability] * bool(surprise_of(character.sheet.rated(side.ability)))
            spent += [flurry.name] if flurry else []
        after = replace(character, residuals=kept, spent=tuple(dict.fromkeys(spent)))
        if after != character:
            save_character(turn, after)
    for advantage in turn.state.fight.advantages if turn.state.fight else ():
        if advantage.holder == hero:
            turn.emit(AdvantageSet(replace(advantage, points=0)), EVERYONE)


def _named(foe: Character) -> str:
    return re.sub("^(The|An?) ", lambda article: article[0].lower(), foe.name)


def _describe(turn: Turn[State], hero: str, foe: Character, trouble: Trouble) -> None:
    while any(juncture.character != hero for _, juncture in turn.state.junctures):
        owed = juncture_in_hand(view := turn.view())
        if not (owed and answers_for(view, owed[1].character)):
            return
        lines = trouble.turning_points if owed[1].outcome == TELLING_BLOW else trouble.mistakes
        turn.play(Describe(fresh_text(turn, lines, _named(foe))))


def _awaits_hero(turn: Turn[State], hero: str, result: Result) -> bool:
    """Whether they have yet to pay for a Telling Blow, go on with a flurry, or decide on a near miss."""
    if blow_unpaid(result, hero) or turn.state.flurry:
        return True
    return result.loser is not None and result.loser.character == hero and near_miss(turn.view()) is result


def _book(turn: Turn[State], foe: Character, result: Result) -> SceneEnd | None:
    hero, last = adventure_in(turn).hero, result is turn.state.results[-1]
    if blow_unpaid(result, hero):
        worsen(turn, hero, HURT)
    turn.emit(Amended(replace(result, settled=True, clocked=True)), result.attempt.audience)
    # A flurry counts once, by the part that ends it.
    if result.flurry_goes_on and not last:
        return None
    won, flourish = result.succeeded == (result.actor.character == hero), is_flourish(result, hero)
    stunt, before = stunt_on_offer(turn.view()) if flourish else None, adventure_in(turn)
    name = _named(foe)
    if stunt:
        mark_used(turn, stunt.dare)
        narrate(turn, before.told(stunt.won if won else stunt.lost, name))
    if not won:
        end = mark_clock(turn, trouble=1 + is_pressed(result, hero))
    elif telling_blow_of(result):
        return _turn_the_tide(turn, before, progress=1 + flourish)
    else:
        end = mark_clock(turn, progress=1 + flourish)
    described = any(each.character == foe.id for each in junctures_of(result))
    if not (end or stunt or (won and described)):
        assert before.now
        trouble = troubles()[before.now.kind]
        lines, at = (trouble.gains, before.progress) if won else (trouble.setbacks, before.trouble)
        narrate_clock(turn, lines, at, name)
    return end


def _turn_the_tide(turn: Turn[State], adventure: Adventure, progress: int) -> SceneEnd | None:
    """The hero's Telling Blow also clears a trouble, or else a point of Strain."""
    hero = turn.state.characters[adventure.hero]
    if not adventure.trouble and hero.residual(STRAIN) < 0:
        put_residual(turn, hero, STRAIN, hero.residual(STRAIN) + 1)
    return mark_clock(turn, progress=progress, trouble=-bool(adventure.trouble))


def _after_a_lost_fight(turn: Turn[State], hero: str, result: Result) -> SceneEnd:
    if turn.state.characters[hero].residual(HURT) <= MORTAL_HURT:
        return "fallen"
    if not telling_blow_of(result):
        worsen(turn, hero, HURT)
    return "lost"


def _fight_on(turn: Turn[State], hero: str, foe: Character) -> None:
    """A turn with nothing left in it passes. The foe attacks once in its own."""
    while (fight := turn.state.fight) and not turn.state.engagement:
        mine, its = fight.actions_of(hero), fight.actions_of(foe.id)
        if fight.turn != GM_PLACE and (mine.left or hero not in fight.place.characters):
            return
        if fight.turn == GM_PLACE and its.left and not its.taken and mine.left and hero in fight.fighters:
            turn.play(Attack(Use(foe.id), Use(hero)))
        else:
            pass_turn(turn)
