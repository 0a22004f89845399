"""Playing cards, drawn as large as the room allows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from matinee.games.core.cards import SUIT_SIGNS, Card, suit_of
from screens.widgets.layout import Lines, centred, flowed, joined


class CardFace(NamedTuple):
    card: Card
    # Short lines under the card. Small cards have room for five cells, and the smallest for four.
    captions: Sequence[Text] = ()
    # Out of play: greyed, with a dashed edge.
    spent: bool = False


def _inks(face: CardFace) -> tuple[str, str]:
    if face.spent:
        return "card-spent", "card-spent"
    return "card-red" if suit_of(face.card) in "HD" else "card", "card-edge"


def _framed(face: CardFace, rows: Sequence[str]) -> Lines:
    ink, edge = _inks(face)
    rule = ("╌" if face.spent else "─") * len(rows[0])
    middle = (joined(("│", edge), (row, ink), ("│", edge)) for row in rows)
    return [Text(f"╭{rule}╮", edge), *middle, Text(f"╰{rule}╯", edge)]


def _sizes(face: CardFace) -> Iterator[Lines]:
    # A card from outside the deck is a rank alone.
    sign = SUIT_SIGNS.get(suit_of(face.card))
    rank, suit = (face.card[:-1], sign) if sign else (face.card, "★")
    yield _framed(face, [f"{rank:<7}", f"{suit:<7}", f"{suit:^7}", f"{suit + ' ':>7}", f"{rank + ' ':>7}"])
    yield _framed(face, [f"{rank:<5}", f"{suit:^5}", f"{rank:>5}"])
    yield _framed(face, [f"{rank:^3}", f"{suit:^3}"])
    yield [Text(f"{rank + suit:>3} ", _inks(face)[0] + " strike" * face.spent)]


def draw_cards(faces: Sequence[CardFace], width: int, height: int) -> Lines:
    """The largest cards that fit, in rows. The smallest are used even if they overflow."""
    lines: Lines = []
    for pictures in zip(*map(_sizes, faces), strict=True):
        if len(pictures[0]) > max(height, 1):
            continue
        blocks = [
            [*picture, *(centred(caption, picture[0].cell_len) for caption in face.captions)]
            for picture, face in zip(pictures, faces, strict=True)
        ]
        lines = flowed(blocks, width)
        if len(lines) <= height:
            break
    return lines
