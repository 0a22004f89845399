"""Playing cards, drawn as large as the room allows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from matinee.games.core.cards import SUIT_SIGNS, Card, suit_of
from screens.widgets.lines import Frozen, Lines, centred, flowed, frozen, joined, thawed

# In a card's place: one that lies face down, and the room for one that is yet to come.
BACK, GAP = "back", "gap"


class CardFace(NamedTuple):
    card: Card
    # Short lines under the card. Small cards have room for five cells, and the smallest for four.
    captions: Sequence[Text] = ()
    # Out of play: greyed, with a dashed edge.
    spent: bool = False


def _inks(face: CardFace) -> tuple[str, str]:
    if face.spent:
        return "card-spent", "card-spent"
    return "card-red" if face.card == BACK or suit_of(face.card) in "HD" else "card", "card-edge"


def _framed(face: CardFace, rows: Sequence[str]) -> Lines:
    ink, edge = _inks(face)
    rule = ("╌" if face.spent else "─") * len(rows[0])
    middle = (joined(("│", edge), (row, ink), ("│", edge)) for row in rows)
    return [Text(f"╭{rule}╮", edge), *middle, Text(f"╰{rule}╯", edge)]


@lru_cache(maxsize=512)
def _pictures(card: Card, spent: bool) -> list[Lines]:
    """Largest first."""
    if card == GAP:
        return [[Text(" " * len(line)) for line in picture] for picture in _pictures(BACK, spent)]
    face = CardFace(card, spent=spent)
    if card == BACK:
        backs = [_framed(face, ["░" * cells] * rows) for cells, rows in ((7, 5), (5, 3), (3, 2))]
        return [*backs, [Text("░░░░", _inks(face)[0])]]
    # A card from outside the deck is a rank alone.
    sign = SUIT_SIGNS.get(suit_of(card))
    rank, suit = (card[:-1], sign) if sign else (card, "★")
    return [
        _framed(face, [f"{rank:<7}", f"{suit:<7}", f"{suit:^7}", f"{suit + ' ':>7}", f"{rank + ' ':>7}"]),
        _framed(face, [f"{rank:<5}", f"{suit:^5}", f"{rank:>5}"]),
        _framed(face, [f"{rank:^3}", f"{suit:^3}"]),
        [Text(f"{rank + suit:>3} ", _inks(face)[0] + " strike" * spent)],
    ]


@lru_cache(maxsize=32)
def _laid_out(hand: tuple[tuple[Card, bool, tuple[Frozen, ...]], ...], size: int, width: int) -> Lines:
    """Cached, because every seat draws the same hand, and often more than once to see what fits."""
    blocks = []
    for card, spent, captions in hand:
        picture = _pictures(card, spent)[size]
        blocks.append([*picture, *(centred(thawed(caption), picture[0].cell_len) for caption in captions)])
    return flowed(blocks, width)


def draw_cards(faces: Sequence[CardFace], width: int, height: int) -> Lines:
    """The largest cards that fit, in rows. The smallest are used even if they overflow."""
    hand = tuple((face.card, face.spent, tuple(map(frozen, face.captions))) for face in faces)
    lines: Lines = []
    for size, picture in enumerate(_pictures(*hand[0][:2]) if hand else ()):
        rows_of_cards = -(-len(hand) // max(1, (width + 1) // (len(picture[0]) + 1)))
        may_fit = rows_of_cards * len(picture) <= height or len(picture) == 1
        if may_fit and len(lines := _laid_out(hand, size, width)) <= height:
            break
    return [line.copy() for line in lines]
