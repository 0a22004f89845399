"""Playing alone: Matinee holds the GM's seat, and leads one hero through adventures. Every rule is ours."""

from matinee.commands.moves.solo.answering import answer_as_house
from matinee.commands.moves.solo.going_on import Aftermath, Onward, Venture, Withdraw
from matinee.commands.moves.solo.house import HouseSeated
from matinee.commands.moves.solo.prompts import hint_of, prompt_of
from matinee.commands.moves.solo.starting import ODDS, DealHero, FoundSolo, Sequel
from matinee.commands.moves.solo.trying import Try
from matinee.games.core import adventure_events

MOVES = (Onward, Aftermath, Venture, Withdraw, Try, Sequel, DealHero)
EVENTS = (*adventure_events.EVENTS, HouseSeated)

__all__ = ["EVENTS", "MOVES", "ODDS", "FoundSolo", "answer_as_house", "hint_of", "prompt_of"]
