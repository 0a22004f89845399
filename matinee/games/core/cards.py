"""Playing cards. A card is its short code, such as "10H", so that events hold it as it reads."""

import re
from typing import TYPE_CHECKING, Literal

from matinee.games.core.refusals import Malformed
from matinee.text import shortened

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_NAMES = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
FULL_DECK = tuple(rank + suit for suit in SUIT_NAMES for rank in RANKS)

if TYPE_CHECKING:
    Card = str
else:
    # A table's cards are checked as it is read, and a pattern would take a tenth of that time.
    Card = Literal[FULL_DECK]

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_RANK_SPELLINGS = {
    "1": "A",
    "t": "10",
    **dict(zip(_RANK_WORDS, RANKS, strict=True)),
    **{rank.lower(): rank for rank in RANKS},
}
_SUIT_SPELLINGS = {
    spelling: suit
    for (suit, name), hollow in zip(SUIT_NAMES.items(), "♤♡♢♧", strict=True)
    for spelling in (suit.lower(), name.lower(), name.lower()[:-1], SUIT_SIGNS[suit], hollow)
}
_CARD = re.compile(
    r"({})\s*(?:of\s+)?({})\ufe0f?[\s,]*".format(
        *("|".join(sorted(words, key=len, reverse=True)) for words in (_RANK_SPELLINGS, _SUIT_SPELLINGS))
    )
)


def rank_of(card: Card) -> int:
    """Ace 1 to King 13."""
    return RANKS.index(card[:-1]) + 1


def suit_of(card: Card) -> str:
    return card[-1]


def face(card: Card) -> str:
    """A card as it is shown: "10♥"."""
    return card[:-1] + SUIT_SIGNS[card[-1]]


def in_words(text: str) -> str:
    """Text with each card's face spelt out, for a screen reader."""

    def spelt(card: re.Match[str]) -> str:
        rank = card[1] if card[1].isdigit() else _RANK_WORDS[RANKS.index(card[1])].capitalize()
        return f"{rank} of {SUIT_NAMES[_SUIT_SPELLINGS[card[2]]]}"

    card = r"\b(10|[2-9AJQK])([♠♥♦♣])"
    return re.sub(card, spelt, re.sub(rf"({card}(?: \([^()]*\))?) (?={card})", r"\1, ", text))


def read_rank(text: str) -> int:
    rank = _RANK_SPELLINGS.get(text.strip().lower())
    if rank is None:
        raise Malformed(f"“{shortened(text)}” is not a rank. Ranks are A, 2 to 10, J, Q and K.")
    return RANKS.index(rank) + 1


def read_cards(text: str) -> tuple[Card, ...]:
    """Cards as people say them: `10h`, `TH`, `k♠`, `queen of clubs`."""
    text = " ".join(text.lower().split()).strip(" ,")
    cards: list[Card] = []
    position = 0
    while position < len(text):
        found = _CARD.match(text, position)
        if found is None:
            word = shortened(text[position:].split()[0].rstrip(","))
            raise Malformed(f"“{word}” is not a card. Type a rank and a suit, such as 7H, 10D or KS.")
        cards.append(_RANK_SPELLINGS[found[1]] + _SUIT_SPELLINGS[found[2]])
        position = found.end()
    return tuple(cards)
