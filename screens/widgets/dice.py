"""Dice, drawn as large as the room allows: pips for a d6, and a shape of its own for each other die."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from screens.widgets.layout import Lines, centred, flowed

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
    # None for a die that has not been rolled, which shows its number of sides faintly.
    shown: int | None
    captions: Sequence[Text] = ()
    # Picked out, as one of a matching set is: by colour, and by a heavier edge or brackets.
    lit: bool = False
    # The colour of a die that is not lit.
    style: str = "text"


def _pipped(die: DieFace, pips: Sequence[str]) -> Lines:
    top, side, bottom = ("╔═══════╗", "║", "╚═══════╝") if die.lit else ("╭───────╮", "│", "╰───────╯")
    edge, ink = ("selected", "selected") if die.lit else ("card-edge", "card")
    rows = (Text.assemble((side, edge), (f" {row} ", ink), (side, edge)) for row in pips)
    return [Text(top, edge), *rows, Text(bottom, edge)]


def _sizes(die: DieFace) -> list[Lines]:
    number = f"{die.sides if die.shown is None else die.shown:>2}"
    ink = "dim" if die.shown is None else "selected" if die.lit else "bold text"
    edge = "accent bold" if die.lit else die.style
    shape = []
    for row in _SHAPES.get(die.sides, _SHAPES[12]):
        before, slot, after = row.partition("{}")
        shape.append(Text.assemble((before, edge), (number if slot else "", ink), (after, edge)))
    pips = _PIPS.get(die.shown or 0) if die.sides == 6 else None
    label = f"d{die.sides}" if die.shown is None else str(die.shown)
    chip = Text(f"[{label}]", "selected") if die.lit else Text(f" {label} ", "card" if die.shown else "field")
    return [_pipped(die, pips) if pips else shape, shape, [chip]]


def draw_dice(dice: Sequence[DieFace], width: int, height: int, *, pips: bool = True) -> Lines:
    """The largest dice that fit, in rows. Without `pips` a d6 shows its number, like the others."""
    lines: Lines = []
    for pictures in list(zip(*map(_sizes, dice), strict=True))[0 if pips else 1 :]:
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
