"""Dice, drawn as large as the room allows: pips for a d6, and a shape of its own for each other die."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rich.text import Text

from matinee.games.core.dice import FUDGE, fudge_face
from screens.widgets.lines import Lines, centred, flowed, joined

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("    ●", "     ", "●    "),
    3: ("    ●", "  ●  ", "●    "),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_SHAPES = {
    4: ("      ", "  ╱╲  ", " ╱{}╲ ", "╱____╲"),
    6: ("╭────╮", "│ {} │", "│    │", "╰────╯"),
    8: ("  ╱╲  ", " ╱{}╲ ", " ╲  ╱ ", "  ╲╱  "),
    10: ("  ╱╲  ", " ╱  ╲ ", "╱ {} ╲", "╲____╱"),
    12: ("  ____  ", " ╱    ╲ ", "│  {}  │", " ╲____╱ "),
}


class DieFace(NamedTuple):
    sides: int
    # None for a die that has not been rolled, which shows a question mark, or as a chip its size.
    shown: int | None
    captions: Sequence[Text] = ()
    # Picked out, as one of a matching set is: by colour, and by a heavier edge or brackets.
    lit: bool = False
    # The colour of a die that is not lit.
    style: str = "text"
    # The colour of a die that is lit, where two sets must be told apart.
    tint: str = "accent"
    # Dropped or rerolled: dim, with a broken edge or in round brackets.
    left_out: bool = False

    @property
    def label(self) -> str:
        if self.shown is None:
            return "?"
        return fudge_face(self.shown) if self.sides == FUDGE else str(self.shown)


# For a d6: nine cells by five, seven by three, and three by one.
PipSize = Literal["large", "small", "chip"]


def _chip(die: DieFace) -> Text:
    label = f"d{die.sides}" if die.shown is None else die.label
    if die.left_out:
        return Text(f"({label})", "dim strike")
    if die.lit:
        return Text(f"[{label}]", f"selected {die.tint}")
    return Text(f" {label} ", "card" if die.shown or die.sides == FUDGE else "field")


def draw_d6(die: DieFace, size: PipSize) -> Lines:
    """One d6 in pips, with no captions. One that has not been rolled shows a question mark."""
    if size == "chip":
        return [_chip(die)]
    pips = _PIPS.get(die.shown or 0, ("     ", "  ?  ", "     "))
    edge, ink = ("card-edge", "card") if die.shown and not die.left_out else ("card-spent", "card-spent")
    if die.lit:
        edge = ink = f"selected {die.tint}"
    if size == "small":
        left, right = "║║" if die.lit else "::" if die.left_out else "▏▕"
        return [joined((left, edge), (row, ink), (right, edge)) for row in pips]
    top, side, bottom = ("╔═══════╗", "║", "╚═══════╝") if die.lit else ("╭───────╮", "│", "╰───────╯")
    if die.left_out:
        top, side, bottom = "╭ ─ ─ ─ ╮", ":", "╰ ─ ─ ─ ╯"
    rows = (joined((side, edge), (f" {row} ", ink), (side, edge)) for row in pips)
    return [Text(top, edge), *rows, Text(bottom, edge)]


def _shaped(die: DieFace) -> Lines:
    number = f"{die.label:>2}"
    ink = "dim" if die.shown is None else f"selected {die.tint}" if die.lit else "bold text"
    edge = f"{die.tint} bold" if die.lit else die.style
    if die.left_out:
        ink, edge = "dim strike", "dim"
    shape = _SHAPES.get(6 if die.sides == FUDGE else die.sides, _SHAPES[12])
    # A number of three or four digits takes the spaces beside its slot.
    slot_of = {3: "{} ", 4: " {} "}.get(len(number), "{}")
    rows = (row.partition(slot_of) for row in shape)
    return [
        joined((before, edge), (number if slot else "", ink), (after, edge)) for before, slot, after in rows
    ]


def _sizes(die: DieFace, *, pips: bool) -> list[Lines]:
    shape = _shaped(die)
    if pips and die.sides == 6 and die.shown in _PIPS:
        return [draw_d6(die, "large"), draw_d6(die, "small"), [_chip(die)]]
    return [shape, shape, [_chip(die)]]


def draw_dice(dice: Sequence[DieFace], width: int, height: int, *, pips: bool = True) -> Lines:
    """The largest dice that fit, in rows. Without `pips` a d6 shows its number, like the others."""
    lines: Lines = []
    sizes = (_sizes(die, pips=pips) if height > 1 else [[_chip(die)]] for die in dice)
    for pictures in zip(*sizes, strict=True):
        tallest = max(map(len, pictures))
        blocks = []
        for picture, die in zip(pictures, dice, strict=True):
            rows = [*[Text()] * (tallest - len(picture)), *picture, *die.captions]
            cells = max(row.cell_len for row in rows)
            blocks.append([centred(row, min(cells, 12)) for row in rows])
        lines = flowed(blocks, width)
        if len(lines) <= height:
            break
    return lines


LANDING_SECONDS = 0.9


def has_landed(progress: float, place: int, count: int) -> bool:
    """The dice land in turn, and the last just before the end."""
    return progress >= 0.35 + 0.5 * (place + 1) / count


def tumbling(face: int, sides: int, progress: float, place: int, count: int) -> int:
    """The face that a die shows during a throw."""
    return face if has_landed(progress, place, count) else (round(progress * 12) * 7 + place * 5) % sides + 1
