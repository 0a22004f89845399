"""Dice on a table: the Drama Dice in the middle, and each character's Personal Dice beside their name."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from matinee.games.bsu.rules.damage import resists
from matinee.games.bsu.rules.matching import DOUBLE, allows_set_piece
from matinee.games.bsu.rules.sides import is_tied, leaders_of, priority_of, standing_of
from matinee.games.bsu.state import DRAMA, SIDES, Action, Faces, Match, Roller
from matinee.games.bsu.text.results import CHART, tone_of
from matinee.games.bsu.text.rolls import set_name
from screens.widgets.dice import DieFace, PipSize, draw_d6, tumbling
from screens.widgets.lines import Lines, beside, centred, filled, fit, wrap
from screens.widgets.odds import draw_odds, odds_line

if TYPE_CHECKING:
    from matinee.games.bsu.cli import Throw

_LEADING, _TRAILING = "accent", "voice2"
# For the Drama Dice and then the Personal Dice, largest first.
_SIZES: Sequence[tuple[PipSize, PipSize]] = (
    ("large", "large"),
    ("large", "small"),
    ("small", "small"),
    ("small", "chip"),
    ("chip", "chip"),
)
_LONGEST_SET_NAME = len("Full Set of 6s")
_SHORTEST_WORD = 4
_NARROWEST_LABEL, _WIDEST_LABEL = 10, 24


def stars(count: int) -> Text:
    return Text("★" * count, "accent")


def dice_row(dice: Sequence[DieFace], size: PipSize) -> Lines:
    return beside([draw_d6(die, size) for die in dice], 1)


def width_of(lines: Sequence[Text]) -> int:
    return max((line.cell_len for line in lines), default=0)


def in_the_middle(lines: Sequence[Text], width: int) -> Lines:
    return [centred(line, width) for line in filled(lines, width_of(lines), len(lines))]


def lit_by(faces: Faces, match: Match) -> list[DieFace]:
    return [DieFace(SIDES, face, lit=face == match.face) for face in faces]


def _tint(action: Action, roller: Roller) -> str:
    return _TRAILING if action.opposed and roller not in leaders_of(action) else _LEADING


def dice_of(action: Action, owner: str, progress: float = 1) -> list[DieFace]:
    """A pool, with each die lit that is in someone's best set. Until `progress` is 1, new dice tumble."""
    users = [each for each in action.rollers if owner in (DRAMA, each.id) and progress == 1]
    dice = []
    for at, face in enumerate(action.pool(owner)):
        tints = {_tint(action, each) for each in users if each.match.face == face}
        if (owner, at) in action.changed:
            face = tumbling(face, SIDES, progress, action.changed.index((owner, at)), len(action.changed))
        dice.append(DieFace(SIDES, face, lit=bool(tints), tint=_LEADING if _LEADING in tints else _TRAILING))
    return dice


def _standing(action: Action, roller: Roller) -> Text:
    match = standing_of(action, roller)
    if roller.fate == "chart":
        return Text(CHART[match.outcome].upper(), f"bold {tone_of(match)}")
    if roller.fate:
        tone = {"unharmed": "bold good", "hurt": "bold bad"}.get(roller.fate, "dim")
        return Text(roller.fate.upper(), tone)
    if action.kind == "damage":
        return Text("safe", "good") if resists(match) else Text("in danger", "bad")
    if not action.opposed:
        return Text(CHART[match.outcome], "dim")
    if roller in priority_of(action):
        return Text("priority", "warn")
    return Text("level" if is_tied(action) else "ahead", "dim") if roller in leaders_of(action) else Text()


def _abridged(line: Text, width: int) -> Text:
    """A label in fewer words where it would be cut: a first name, "Trips 5s", "AWESOME"."""
    words = [word for word in line.plain.split() if word.lower() not in ("of", "the", "something")]
    for text in (line.plain, " ".join(words), words[0] if words else ""):
        if _SHORTEST_WORD <= cell_len(text) <= width:
            return Text(text, line.style)
    return line


def _label(action: Action, roller: Roller, progress: float) -> Lines:
    if progress < 1:
        return [Text(roller.name, "bold"), Text(), Text()]
    tone = _tint(action, roller) if roller.match.size >= DOUBLE else "dim"
    return [
        Text(roller.name, "bold"),
        Text(set_name(action, roller), tone),
        _standing(action, roller),
    ]


def _chip_rows(action: Action, pictures: Sequence[Lines], labels: Sequence[Lines], width: int) -> Lines:
    """A line for each character. Names and sets are abridged before anything is cut."""
    dice_width = max(map(width_of, pictures))
    name_width = max(cell_len(each.name) for each in action.rollers)
    roomy = name_width + dice_width + _LONGEST_SET_NAME + len("priority") + 3 <= width
    name_width = min(name_width, width // (3 if roomy else 5))
    lines = []
    for picture, (name, match, standing) in zip(pictures, labels, strict=True):
        match = match if roomy else Text(match.plain.replace(" of ", " "), match.style)
        row = [fit(_abridged(name, name_width), name_width), *filled(picture, dice_width, 1), match]
        start = Text(" ").join([*row, Text()])
        lines.append(fit(start + _abridged(standing, width - start.cell_len), width))
    return lines


def _seats(
    action: Action, rollers: Sequence[Roller], size: PipSize, width: int, progress: float
) -> list[Lines]:
    """Rows of characters, as many to a row as fit."""
    pictures = [dice_row(dice_of(action, each.id, progress), size) for each in rollers]
    labels = [_label(action, each, progress) for each in rollers]
    dice_width = max(map(width_of, pictures), default=0)
    if size == "chip":
        return [_chip_rows(action, pictures, labels, width)] if rollers else []
    across = max(1, min(len(rollers), (width + 1) // (dice_width + _NARROWEST_LABEL + 1)))
    label_width = min(_WIDEST_LABEL, max(_NARROWEST_LABEL - 1, (width + 1) // across - dice_width - 2))
    above = [Text()] * (size == "large")
    if len(rollers) == 1 and (margin := (width - dice_width) // 2 - 1) >= _LONGEST_SET_NAME:
        # Alone, the dice line up under the Drama Dice, with the name at one side and the result at the other.
        name, *result = labels[0]
        rows = wrap(name, margin)[:2]
        left = [
            *above,
            *[Text()] * (2 - len(rows)),
            *(Text(" " * (margin - row.cell_len)) + row for row in rows),
        ]
        right = [*above, *(row for line in result for row in wrap(line, margin))][: len(above) + 3]
        return [beside([left, pictures[0], right], 1)]
    seats = [
        beside(
            [
                filled(picture, dice_width, max(1, len(picture))),
                filled(
                    [*above, *(_abridged(line, label_width) for line in label)], label_width, len(above) + 3
                ),
            ],
            1,
        )
        for picture, label in zip(pictures, labels, strict=True)
    ]
    lines_of_seats = (beside(seats[at : at + across], 1) for at in range(0, len(seats), across))
    return [in_the_middle(row, width) if width_of(row) <= width else row for row in lines_of_seats]


def drama_row(dice: Sequence[DieFace], size: PipSize, width: int) -> Lines:
    row = dice_row(dice, size)
    margin = (width - width_of(row)) // 2 - 1
    if margin < len("Drama"):
        return in_the_middle(row, width) if margin >= -1 else row
    words = ["Drama", "Dice"] if len(row) > 1 else ["Drama"]
    above = [Text()] * ((len(row) - 1) // 2)
    label = [*above, *(Text(word.rjust(margin), "dim") for word in words)]
    promising = allows_set_piece(tuple(die.shown for die in dice if die.shown and die.lit))
    bonus = [*above, *wrap(Text("set piece!", "bold warn"), margin)]
    bonus = bonus if promising and len(bonus) <= len(row) else []
    return beside([label, row, [fit(line, margin) for line in bonus]], 1)


def midway_down(lines: Lines, height: int) -> Lines:
    return [*[Text()] * ((height - len(lines)) // 2), *lines]


def _least_rows(action: Action, size: PipSize, width: int) -> int:
    """So that a crowd is not drawn at every size only to find that it does not fit."""
    dice = dice_row([DieFace(SIDES, 1)] * min(len(each.personal) for each in action.rollers), size)
    across = max(1, (width + 1) // (width_of(dice) + _NARROWEST_LABEL + 1))
    return ceil(len(action.rollers) / across) * (len(dice) + 1) - 1


def draw_action(action: Action, width: int, height: int, progress: float = 1) -> Lines:
    """The largest dice that fit. Opposed sides face each other across the Drama Dice."""
    sides = action.sides
    half = (len(sides) + 1) // 2 if action.opposed else 0
    near, far = ([each for side in part for each in side] for part in (sides[:half], sides[half:]))
    lines: Lines = []
    for drama_size, size in _SIZES:
        if size != "chip" and _least_rows(action, size, width) > height:
            continue
        middle = [drama_row(dice_of(action, DRAMA, progress), drama_size, width)] if action.drama else []
        rows = [
            *_seats(action, near, size, width, progress),
            *middle,
            *_seats(action, far, size, width, progress),
        ]
        lines = [line for row in rows for line in (Text(), *row)][1:]
        if len(lines) > height and size == "chip":
            lines = [line for row in rows for line in row]
        if len(lines) <= height and width_of(lines) <= width:
            break
    return lines


def draw_set_odds(chances: Mapping[str, Fraction], width: int, height: int) -> Lines:
    """The chance of each set: as bars, or in a line where those do not fit."""
    lines = draw_odds(chances, width) if len(chances) <= height else odds_line(chances, width)
    return lines if len(lines) <= height else []


def draw_roll(result: "Throw", width: int) -> Lines:
    pools = {"Drama Dice": result.drama, "Personal Dice": result.personal}
    sizes: tuple[PipSize, ...] = ("large", "small", "chip")
    for size in sizes:
        blocks = [
            [Text(name, "dim"), *dice_row(lit_by(faces, result.match), size)] for name, faces in pools.items()
        ]
        lines = beside(blocks, 3)
        if width_of(lines) <= width:
            break
    match = result.match
    lines += wrap(Text(f"{match}: {CHART[match.outcome]}", f"bold {tone_of(match)}"), width)
    return lines + (
        wrap(Text("The Drama Dice offer a set piece.", "warn"), width) if result.set_piece else []
    )
