"""What a solo scene offers: a few sound plays, each with its exact chance and its price."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from matinee.games.bsu import odds
from matinee.games.bsu.moves.cliches import Hinder
from matinee.games.bsu.moves.results import StageSetPiece
from matinee.games.bsu.moves.solo import PlayOut, RollOn, Stand
from matinee.games.bsu.rules.cliches import Use, obvious_dice, unspent, uses_of
from matinee.games.bsu.rules.damage import resist_odds
from matinee.games.bsu.rules.karma import on_last_chance
from matinee.games.bsu.rules.matching import QUADS, TRIPS, best_match
from matinee.games.bsu.rules.results import fated
from matinee.games.bsu.rules.solo_scenes import damage_is_due, fresh_cliches, progress_of, trouble_of
from matinee.games.bsu.solo.chances import nudges
from matinee.games.bsu.solo.opposition import next_chance
from matinee.games.bsu.state import Action, Character, Faces, State
from matinee.games.bsu.text.rolls import spelt
from matinee.games.core.adventure import CLOCK_SIZE, Adventure
from matinee.games.core.odds import percent
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.text import counted, fold

_MOST_NUDGES = 2
# At longer odds than these, standing comes first unless it would lose the scene.
_WORTH_A_CLICHE = Fraction(3, 10)


class _Play(NamedTuple):
    chance: Fraction
    choice: Choice


def solo_prompt(state: State, adventure: Adventure) -> Prompt:
    hero, action = state.characters[adventure.hero], state.open_action
    if action and action.kind == "damage":
        return _damage_prompt(state, action, hero)
    if action:
        return _action_prompt(state, adventure, action, hero)
    if damage_is_due(state.action, hero.id):
        resisting = Choice(f"resist the damage {percent(resist_odds(hero.stars))}", RollOn())
        return Prompt("That is going to hurt.", (resisting,))
    chance, fresh = next_chance(state, hero), fresh_cliches(state, hero)
    odds_shown = f" {percent(chance)}{' with one Cliche' * bool(fresh)}" if chance is not None else ""
    roll = Choice(f"roll{odds_shown}", RollOn())
    if hero.id in state.set_piece_for:
        return Prompt("A set piece is yours!", (roll, Choice("blow something up", Draft(StageSetPiece))))
    return Prompt(f"Action! {_left(state, hero)}", (roll,))


def _left(state: State, hero: Character) -> str:
    return f"{counted(len(fresh_cliches(state, hero)), 'Cliche')} left."


def _damage_prompt(state: State, action: Action, hero: Character) -> Prompt:
    if odds.prospect(action, hero.id).success:
        return Prompt("A match.", (Choice("stand: unhurt", Stand()),))
    stand = Choice("stand: death" if on_last_chance(hero) else f"stand: Karma {hero.karma + 1}", Stand())
    reroll = [_best_reroll(action, hero).choice] if fresh_cliches(state, hero) else []
    return Prompt(f"No match! {_left(state, hero)}", (*reroll, stand) if hero.karma else (stand, *reroll))


def _action_prompt(state: State, adventure: Adventure, action: Action, hero: Character) -> Prompt:
    settled, in_hand = fated(action, "neither"), len(fresh_cliches(state, hero))
    progress, trouble = progress_of(settled, hero.id), trouble_of(settled, hero.id)
    last_chance = adventure.trouble + trouble >= CLOCK_SIZE
    to_win, to_quads = (_nudges_to(action, hero, size, in_hand) for size in (TRIPS, QUADS))
    wants_two = adventure.progress < CLOCK_SIZE - 1 and progress < 2
    big = []
    if wants_two and to_quads and to_quads != to_win:
        price = counted(len(to_quads), "Cliche")
        big.append(Choice(f"go big 100%: +2 for {price}", PlayOut(to_quads, seen=action.revision)))
    extras = [*big, *_weakness(state, action, hero)]
    if progress:
        stand = Choice(f"stand: +{progress} progress", Stand())
        return Prompt(f"Winning. {_left(state, hero)}", (stand, *extras))

    hurts = damage_is_due(settled, hero.id)
    stakes = "lose the scene" if last_chance else f"+{trouble} trouble"
    if last_chance and on_last_chance(hero):
        stakes += f", {percent(1 - resist_odds(hero.stars))} death"
    elif hurts or last_chance:
        stakes += ", damage"
    plays = [_best_reroll(action, hero)] if in_hand and len(to_win) != 1 else []
    if len(to_win) == 1:
        plays.append(_Play(Fraction(1), _nudging(action, to_win, two=wants_two and to_win == to_quads)))
    # Of two that are equally likely, the one that is free comes first.
    plays = sorted([*_hindrance(state, action, hero), *plays], key=lambda each: -each.chance)
    sound = [each.choice for each in plays if each.chance > _WORTH_A_CLICHE]
    long_shots = [each.choice for each in plays if 0 < each.chance <= _WORTH_A_CLICHE]
    dear = [_nudging(action, to_win, two=wants_two and to_win == to_quads)] if len(to_win) > 1 else []
    stand = Choice(f"stand: {stakes}", Stand())
    choices = (*sound, *dear, *long_shots, stand) if last_chance else (*sound, stand, *dear, *long_shots)
    now = odds.prospect(action, hero.id)
    behind = "A tie will not do." if now.tie else "Losing!" if now.defeat else "Short of Trips."
    return Prompt(f"{behind} {_left(state, hero)}", (*choices, *extras))


def _nudges_to(action: Action, hero: Character, size: int, in_hand: int) -> tuple[Use, ...]:
    """The fewest nudges that win with a set of this size; none if it cannot be done."""
    ours, theirs = action.pool(hero.id), [each.personal for each in action.rollers if each.side]
    reached: dict[Faces, tuple[Use, ...]] = {action.drama: ()}
    for _ in range(min(in_hand, _MOST_NUDGES) if hero.stars else 0):
        reached = {
            after: (*uses, Use(hero.id, "up" if step > 0 else "down", (at,)))
            for drama, uses in reached.items()
            for at, step, after in nudges(drama)
        }
        winning = [
            (match, uses)
            for drama, uses in reached.items()
            if (match := best_match(drama + ours)).size >= size
            and all(match > best_match(drama + hand) for hand in theirs)
        ]
        if winning:
            return max(winning)[1]
    return ()


def _nudging(action: Action, uses: tuple[Use, ...], *, two: bool) -> Choice:
    (face,) = uses[0].faces(action)
    label = f"nudge {face} to {face + uses[0].step}" if len(uses) == 1 else "nudge twice"
    price = f" for {len(uses)} Cliches" * (len(uses) > 1)
    return Choice(f"{label}, 100%{': +2' * two}{price}", PlayOut(uses, seen=action.revision))


def _likeliest(action: Action, hero: Character, uses: Iterator[Use]) -> tuple[Fraction, Use]:
    return max(((odds.prospect(action, hero.id, use).success, use) for use in uses), key=lambda each: each[0])


def _best_reroll(action: Action, hero: Character) -> _Play:
    chance, best = _likeliest(action, hero, uses_of(action, hero, ["personal"]))
    label = f"reroll {spelt(best.faces(action))}, {percent(chance)}"
    return _Play(chance, Choice(label, PlayOut((best,), seen=action.revision)))


def _hindrance(state: State, action: Action, hero: Character) -> Iterator[_Play]:
    rival = max((each for each in action.rollers if each.side), key=lambda each: each.match, default=None)
    foe = state.characters.get(rival.id) if rival else None
    if foe and any(each.personal for each in unspent(state, foe, hindering=True)):
        chance, use = _likeliest(action, hero, uses_of(action, foe, ["hinder"]))
        yield _Play(chance, Choice(f"hinder {percent(chance)}, free", PlayOut((use,), seen=action.revision)))


def _weakness(state: State, action: Action, hero: Character) -> Iterator[Choice]:
    roller, unused = action.roller(hero.id), unspent(state, hero, hindering=True)
    weaknesses = [each for each in fresh_cliches(state, hero) if each.personal and each in unused]
    if roller and hero.karma and weaknesses:
        use = Use(hero.id, "hinder", obvious_dice(roller, hindering=True))
        label = f"shed Karma, {percent(odds.prospect(action, hero.id, use).success)} to win"
        yield Choice(label, Hinder(fold(weaknesses[0].name), character=hero.id))
