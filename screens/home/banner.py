"""The home screen's scenery: a marquee, and as much of a picture house as there is room for."""

from rich.text import Text

from screens.widgets.lines import Lines, centred, joined

_SIGN = (
    "█▄ ▄█ ▄▀▀▄ ▀▀█▀▀ █ █▄  █ █▀▀▀ █▀▀▀",
    "█ ▀ █ █▀▀█   █   █ █ ▀▄█ █▀▀  █▀▀ ",
    "▀   ▀ ▀  ▀   ▀   ▀ ▀   ▀ ▀▀▀▀ ▀▀▀▀",
)
_FOLDS, _VALANCE, _SEAT = "█▓▒▓", ("█", "▀███▀ "), ("╭────╮ ", "│    │ ")
_WIDEST_CURTAIN, _MOST_ROWS_OF_SEATS = 24, 3


def marquee(width: int, *, plain: bool) -> Lines:
    span = min(width, 57) - 1 | 1
    bulbs = Text(" ").join(Text("●", "accent" if at % 2 else "curtain") for at in range(span // 2 + 1))
    rows = [Text(row, "title") for row in (["M A T I N E E"] if plain or span < 39 else _SIGN)]
    rows.append(Text("tabletop games, told together", "dim italic"))
    sides = (("●", "curtain" if at % 2 else "accent") for at in range(len(rows)))
    framed = (joined(side, centred(row, span - 2), side) for side, row in zip(sides, rows, strict=True))
    return [centred(line, width) for line in (bulbs, *framed, bulbs)]


def small_sign(width: int) -> Lines:
    return [centred(Text("• M A T I N E E •", "title"), width)]


def _repeated(pattern: str, width: int, shift: int = 0) -> str:
    return (pattern * (width + 2))[shift : shift + width]


def scenery(size: tuple[int, int], width: int, height: int) -> Lines:
    """Curtains and rows of seats, which keep `size` clear in the middle."""
    spare = height - size[1]
    valance = [Text(_repeated(row, width), "curtain") for row in _VALANCE] if spare >= 12 else []
    seats = [
        Text(_repeated(row, width, 3 * (number % 2)), "border")
        for number in range(min((spare - len(valance)) // 5, _MOST_ROWS_OF_SEATS))
        for row in _SEAT
    ]
    rows, side = height - len(valance) - len(seats), min((width - size[0]) // 2 - 4, _WIDEST_CURTAIN)
    middle = []
    for row in range(rows):
        # Drawn back, so that they narrow to a tie two thirds of the way down.
        reach = round(side * (0.45 + 0.55 * abs(row / rows - 0.7) / 0.7)) if side > 3 and valance else 0
        folds = _repeated(_FOLDS, reach)
        middle.append(joined((folds, "curtain"), " " * (width - 2 * reach), (folds[::-1], "curtain")))
    return [*valance, *middle, *seats]
