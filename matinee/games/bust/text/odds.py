"""The odds of a challenge, and of the choices still open, in words."""

from matinee.games.bust.odds import Prospect, forecast
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.table import State
from matinee.games.bust.text.table import plan_told, ranges_told
from matinee.games.core.odds import percent
from matinee.text import counted


def _prospect_told(each: Prospect) -> str:
    success, big_success, bust, big_bust = map(percent, each[1:])
    good, bad = f"{success} ({big_success} decisive or better)", f"{bust} ({big_bust} decisive or worse)"
    return f"{each.label}: success {good}, bust {bad}"


def odds_told(state: State, challenge: Challenge) -> list[str]:
    hands = bouts(state, challenge)
    terms, told = hands[0].terms, forecast(state, challenge, hands)
    setting = ", ".join([counted(terms.cards, "card"), plan_told(state, challenge), *ranges_told(terms)])
    return [
        f"{state.characters[challenge.character].name} v {hands[0].against}: {setting}.",
        *(f"{outcome:<19} {percent(chance):>4}  {chance}" for outcome, chance in told.chances.items()),
        *map(_prospect_told, (*told.prospects, *told.later)),
        *(["Later hands are not exact: wounds and dealt cards change them."] if told.later else []),
        *told.caveats,
    ]
