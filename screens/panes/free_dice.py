"""Free dice on the stage of any game. They are read from the story, so a seat sees only those that it may."""

from itertools import islice

from rich.text import Text

from matinee.commands.free_dice.wording import total_words
from matinee.games.core.dice import FUDGE, Die
from matinee.games.core.story import Shown
from matinee.games.core.view import View
from screens.panes.pane import PaneContent
from screens.widgets.dice import DieFace, draw_dice, tumbling
from screens.widgets.lines import Lines, beside, joined, wrap

_LINES_SEARCHED = 200
_MOST_CAPTIONED, _LEAST_CAPTIONED_ROWS = 12, 3


def newest_free_roll(view: View) -> Shown | None:
    """The newest /dice roll, unless another result or a new scene has come since."""
    recent = islice(view.story.backward(), _LINES_SEARCHED)
    newest = next((shown for shown in recent if shown.line.kind in ("result", "heading")), None)
    return newest if newest and newest.line.throws else None


def free_roll_content(roll: Shown, progress: float, width: int, height: int) -> PaneContent:
    """The lines are as many while the dice land as afterwards, and are not yet placed in the height."""
    throws, landed = roll.line.throws, progress >= 1
    if len(throws) == 1:
        total = joined((total_words(throws[0]), "bold accent"))
        if len(throws[0].dice) > 1 or throws[0].working != f"[{throws[0].total}]":
            total = joined((f"{throws[0].working} = ", "dim"), total)
        below = wrap(
            total if total.cell_len <= 2 * width else Text(total_words(throws[0]), "bold accent"), width
        )
        rows = _dice(throws[0].dice, progress, width, height - len(below))
        lines = [*beside([rows]), *(row if landed else Text() for row in below)]
    else:
        room = height // len(throws)
        blocks = (
            beside(
                [
                    _dice(throw.dice, progress, width - 16, room),
                    [Text(f"= {total_words(throw) if landed else '?'}", "bold accent")],
                ],
                1,
            )
            for throw in throws
        )
        lines = beside([[row for block in blocks for row in block]])
    title = "Secret · " * roll.private + roll.line.text.rpartition(": ")[0]
    return PaneContent(title, lines)


def _dice(dice: tuple[Die, ...], progress: float, width: int, height: int) -> Lines:
    faces = [
        _landed(die) if progress >= 1 else _landing(die, progress, place, len(dice))
        for place, die in enumerate(dice)
    ]
    # Where room is short, brackets alone mark the dice.
    if len(dice) > _MOST_CAPTIONED or height < _LEAST_CAPTIONED_ROWS:
        faces = [face._replace(captions=()) for face in faces]
    return draw_dice(faces, width, height)


def _landed(die: Die) -> DieFace:
    caption = die.left_out or ("success" if die.success else "explodes" if die.exploded else "")
    captions = [Text(caption, "dim" if die.left_out else "accent")] if caption else []
    lit = not die.left_out and (die.success or die.exploded)
    return DieFace(die.sides, die.face, captions, lit, left_out=bool(die.left_out))


def _landing(die: Die, progress: float, place: int, count: int) -> DieFace:
    """With blank captions, so that it lies where it will end."""
    if die.sides == FUDGE:
        face = tumbling(die.face + 2, 3, progress, place, count) - 2
    else:
        face = tumbling(die.face, die.sides, progress, place, count)
    return DieFace(die.sides, face, [Text(" " * len(caption)) for caption in _landed(die).captions])
