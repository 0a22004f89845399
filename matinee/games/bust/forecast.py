"""The odds of a challenge as it stands, and of the choices still open."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from matinee.games.bust.challenge import Challenge
from matinee.games.bust.hand import ACES_A_PLAY, APPROACHES, level_of
from matinee.games.bust.odds import odds
from matinee.games.bust.reckoning import Bout, bouts, rival_of
from matinee.games.bust.state import State
from matinee.games.bust.telling import plan_told
from matinee.games.bust.wording import ranges_told
from matinee.games.core.odds import percent
from matinee.text import counted

Chances = Mapping[str, Fraction]
DECISIVE = 3
ONE_MORE_ACE = "+1 Ace"


class Prospect(NamedTuple):
    """Chances in brief. "Big" is decisive or spectacular, which is where an approach tells."""

    label: str
    success: Fraction
    big_success: Fraction
    bust: Fraction
    big_bust: Fraction


class Forecast(NamedTuple):
    """Of the next hand, which is exact."""

    chances: Chances
    # As it stands; then with one more Ace, if there is one to play, and by each other approach.
    prospects: Sequence[Prospect]
    # The play's other hands, as if each came first.
    later: Sequence[Prospect]
    caveats: Sequence[str]


def prospect(label: str, chances: Chances) -> Prospect:
    def between(low: int, high: int) -> Fraction:
        return sum(
            (chance for outcome, chance in chances.items() if low <= level_of(outcome) <= high), Fraction()
        )

    return Prospect(label, between(-4, -1), between(-4, -DECISIVE), between(1, 4), between(DECISIVE, 4))


def forecast(state: State, challenge: Challenge, hands: Sequence[Bout]) -> Forecast:
    terms = hands[0].terms
    choices = {"as it is": terms}
    if not challenge.faced:
        if _has_spare_ace(state, challenge):
            choices[ONE_MORE_ACE] = replace(terms, tricks=terms.tricks + 1)
        choices |= {each: replace(terms, approach=each) for each in APPROACHES if each != terms.approach}
    prospects = [prospect(label, odds(each, state.seen)) for label, each in choices.items()]
    later = [prospect(each.against, odds(each.terms, state.seen)) for each in hands[1:]]
    rival = rival_of(state, challenge)
    caveats = [f"{rival.name} has yet to declare."] if rival and challenge.opposition is None else []
    return Forecast(odds(terms, state.seen), prospects, later, caveats)


def _has_spare_ace(state: State, challenge: Challenge) -> bool:
    hero, plan = state.heroes[challenge.character], challenge.plan
    played = [trait for (trait, _), _ in (*plan.aces, *plan.splits)]
    in_use = (trait for trait in hero.sheet.traits if trait.name in (*plan.traits, *plan.halves))
    spare = any(trait.starred and hero.aces_in(trait) > played.count(trait.name) for trait in in_use)
    return spare and len(played) < ACES_A_PLAY and not challenge.stakes.in_secret


def _prospect_told(each: Prospect) -> str:
    success, big_success, bust, big_bust = map(percent, each[1:])
    good, bad = f"{success} ({big_success} decisive or better)", f"{bust} ({big_bust} decisive or worse)"
    return f"{each.label}: success {good}, bust {bad}"


def odds_told(state: State, challenge: Challenge) -> list[str]:
    hands = bouts(state, challenge)
    terms, told = hands[0].terms, forecast(state, challenge, hands)
    setting = ", ".join([counted(terms.cards, "card"), plan_told(state, challenge), *ranges_told(terms)])
    return [
        f"{state.heroes[challenge.character].name} v {hands[0].against}: {setting}.",
        *(f"{outcome:<19} {percent(chance):>4}  {chance}" for outcome, chance in told.chances.items()),
        *map(_prospect_told, (*told.prospects, *told.later)),
        *(["Later hands are not exact: wounds and dealt cards change them."] if told.later else []),
        *told.caveats,
    ]
