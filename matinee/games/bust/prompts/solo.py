"""What a solo hero can do about the hand in front of them, with its stakes and its exact chances."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from matinee.games.bust.moves.challenges import Deal
from matinee.games.bust.moves.fields import trick_options
from matinee.games.bust.moves.jokers import PlayJoker
from matinee.games.bust.moves.surges import Vent
from matinee.games.bust.odds import chance_to_succeed, odds
from matinee.games.bust.rules.challenges import settled
from matinee.games.bust.rules.magic import magic_traits
from matinee.games.bust.rules.solo_scenes import JOKER_LEVELS, SPELL_STRENGTH, steps_left
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.characters import POWER_UPS
from matinee.games.bust.state.hand import level_of
from matinee.games.bust.state.table import State
from matinee.games.core.odds import percent
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.text import counted

_SAFE_ENOUGH = Fraction(4, 5)


def solo_prompt(state: State, challenge: Challenge, *, finale: bool) -> Prompt:
    hand, (to_win, to_lose) = bouts(state, challenge)[0], steps_left(state, challenge.character)
    at_foe = len(state.standing) == 1
    if hand.harm == "harmful":
        loss = f"{counted(to_lose, 'wound')} to {'lose' if challenge.stakes.unarmed else 'die'}"
    else:
        loss = f"{counted(to_lose, 'setback')} to {'lose' if at_foe else 'bungle it'}"
    text = f"{hand.against}, {counted(hand.terms.cards, 'card')}: {counted(to_win, 'step')} to win, {loss}."
    plain, helps, joker = (
        _approaches(state, challenge, to_lose),
        _helps(state, challenge),
        _joker(state, challenge),
    )
    # Against the villain there is nothing left to save anything for, so Enter spends it where it is needed.
    if not (finale and at_foe) or chance_to_succeed(odds(hand.terms, state.seen)) >= _SAFE_ENOUGH:
        choices = [*plain, *helps, *joker]
    elif state.standing[0].tricks and to_win <= JOKER_LEVELS:
        choices = [*joker, *helps, *plain]
    else:
        choices = [*helps, *plain, *joker]
    return Prompt(text, (*choices, Choice("traits", Draft.of(Deal(challenge.character)))))


def chances_of(state: State, challenge: Challenge, move: Deal) -> dict[str, Fraction]:
    given = {name: getattr(move, name) for name in ("approach", "aces", "cast", "strength")}
    changes = {name: value for name, value in given.items() if value != getattr(Deal(), name)}
    changed = settled(state, replace(challenge, plan=replace(challenge.plan, **changes)))
    return odds(bouts(state, changed)[0].terms, state.seen)


def _approaches(state: State, challenge: Challenge, to_lose: int) -> Iterator[Choice]:
    """The risk is the chance of a bust so bad that it settles the matter."""
    who = challenge.character
    for move in (Deal(who), Deal(who, approach="zealous"), Deal(who, approach="cautious")):
        chances = chances_of(state, challenge, move)
        risk = sum((each for outcome, each in chances.items() if level_of(outcome) >= to_lose), Fraction())
        label = "deal" if move == Deal(who) else move.approach
        gain = " +1 step" * (move.approach == "zealous")
        yield Choice(f"{label} {percent(chance_to_succeed(chances))}{gain}, risk {percent(risk)}", move)


def _helps(state: State, challenge: Challenge) -> Iterator[Choice]:
    hero, plan = state.characters[challenge.character], challenge.plan

    def chance(move: Deal, supposed: State = state) -> str:
        return percent(chance_to_succeed(chances_of(supposed, challenge, move)))

    if hero.surge_ready and hero.sheet.suit and not hero.condition.power_up:
        power_up = POWER_UPS[hero.sheet.suit]
        vented = state.with_character(replace(hero, condition=replace(hero.condition, power_up=power_up)))
        yield Choice(f"{power_up}, then {chance(Deal(hero.id), vented)}", Vent(hero.id))
    for trick in trick_options(hero):
        trait = hero.sheet.trait(trick.value[0])
        if trait and trait.name in (*plan.traits, *plan.halves) and hero.aces_in(trait):
            move = Deal(hero.id, aces=((trick.value, None),))
            yield Choice(f"Ace: {trick.value[1]} {chance(move)}", move)
            break
    for trait in magic_traits(hero)[:1]:
        if hero.charges_in(trait) >= SPELL_STRENGTH:
            move = Deal(hero.id, cast=trait.name, strength=SPELL_STRENGTH)
            yield Choice(f"spell {chance(move)}", move)


def _joker(state: State, challenge: Challenge) -> Iterator[Choice]:
    if (who := challenge.character) in state.jokers:
        yield Choice(f"Joker: {JOKER_LEVELS} sure steps", PlayJoker(holder=who, skips=who))
