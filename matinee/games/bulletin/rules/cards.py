"""The Event cards: which die gives each, what it asks in each Act, and who is left holding one."""

from collections.abc import Mapping

from matinee.games.bulletin.rules.cast_limits import is_dead
from matinee.games.bulletin.state import Card, CardName, State

CARD_FOR_DIE: dict[int, CardName] = {
    1: "CAST",
    2: "SWITCH",
    3: "BACKSTORY",
    4: "MEANWHILE",
    5: "MISC",
    6: "CAST",
}
_CARD_TEXTS: dict[CardName, tuple[str, str, str]] = {
    "CAST": ("Add anyone to the cast", "Add or remove a Neu or Vil", "Eliminate someone"),
    "SWITCH": ("Vil to Neu, or Neu to Pro", "Move anyone one column", "A Neu turns Pro or Vil"),
    "BACKSTORY": ("A Pro's flashback", "A Neu's flashback", "A Vil's monologue"),
    "MEANWHILE": ("Cut to anyone", "Cut to a Pro or Neu", "Cut to a Pro"),
    "MISC": ("The weather changes", "The objective changes", "Desperate act or disaster"),
    "HOOK": ("End the Chapter",) * 3,
}


def card_text(name: CardName, act: int) -> str:
    return _CARD_TEXTS[name][act - 1]


MISC_NEWS = {1: "The weather changes", 2: "The objective changes", 3: "Things turn desperate"}


def place_of(name: CardName, cards: Mapping[int, Card]) -> int:
    return next(place for place, card in cards.items() if card.name == name)


def dead_cards(state: State) -> list[CardName]:
    names = dict.fromkeys(card.name for card in state.hand(state.up).values())
    return [name for name in names if is_dead(state, name)]


def stranded_cards(state: State) -> dict[int, Card]:
    """The cards of absent authors, once nothing else keeps the Chapter from ending."""
    away = {author.id for author in state.authors if author.away}
    if not away:
        return {}
    unplayed = {place: card for place, card in enumerate(state.cards) if not card.played}
    blocking = {place: card for place, card in unplayed.items() if card.name != "HOOK"} or unplayed
    return blocking if all(card.holder in away for card in blocking.values()) else {}
