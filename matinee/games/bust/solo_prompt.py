"""What a solo hero can do about the hand in front of them, with its stakes and its exact chances."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from matinee.games.bust.moves.challenge_fields import amended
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


def solo_prompt(state: State, challenge: Challenge) -> Prompt:
    hand, (to_win, to_lose) = bouts(state, challenge)[0], steps_left(state, challenge)
    if len(state.standing) > 1:
        loss = f"{counted(to_lose, 'setback')} to bungle it"
    elif hand.harm == "harmful":
        loss = f"{counted(to_lose, 'wound')} to {'lose' if challenge.stakes.unarmed else 'die'}"
    else:
        loss = f"{counted(to_lose, 'setback')} to lose"
    text = f"{hand.against}, {counted(hand.terms.cards, 'card')}: {counted(to_win, 'step')} to win, {loss}."
    return Prompt(text, tuple(_choices(state, challenge, to_lose)))


def chances_of(state: State, challenge: Challenge, move: Deal) -> dict[str, Fraction]:
    return odds(bouts(state, settled(state, amended(challenge, move)))[0].terms, state.seen)


def _choices(state: State, challenge: Challenge, to_lose: int) -> Iterator[Choice]:
    hero, plan = state.characters[challenge.character], challenge.plan
    who = hero.id

    def dealing(label: str, move: Deal, *, with_risk: bool = False) -> Choice:
        chances = chances_of(state, challenge, move)
        risk = sum((each for outcome, each in chances.items() if level_of(outcome) >= to_lose), Fraction())
        return Choice(
            f"{label} {percent(chance_to_succeed(chances))}" + f" risk {percent(risk)}" * with_risk, move
        )

    # Those that are always on offer come first, so that their numbers never change.
    yield dealing("deal", Deal(who), with_risk=True)
    yield dealing("zealous", Deal(who, approach="zealous"), with_risk=True)
    yield dealing("cautious", Deal(who, approach="cautious"), with_risk=True)
    for trick in trick_options(hero):
        trait = hero.sheet.trait(trick.value[0])
        if trait and trait.name in (*plan.traits, *plan.halves) and hero.aces_in(trait):
            yield dealing(f"Ace: {trick.value[1]}", Deal(who, aces=((trick.value, None),)))
            break
    for trait in magic_traits(hero)[:1]:
        if hero.charges_in(trait) >= SPELL_STRENGTH:
            yield dealing("spell", Deal(who, cast=trait.name, strength=SPELL_STRENGTH))
    if hero.surge_ready and hero.sheet.suit and not hero.condition.power_up:
        power_up = POWER_UPS[hero.sheet.suit]
        vented = state.with_character(replace(hero, condition=replace(hero.condition, power_up=power_up)))
        chance = chance_to_succeed(chances_of(vented, challenge, Deal(who)))
        yield Choice(f"{power_up}, then {percent(chance)}", Vent(who))
    if hero.id in state.jokers:
        yield Choice(f"Joker: {JOKER_LEVELS} sure steps", PlayJoker(holder=who, skips=who))
    yield Choice("traits", Draft.of(Deal(who)))
