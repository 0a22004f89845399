"""Pools, results and odds, for the stage, the roll form and `matinee roll`."""

from collections.abc import Mapping
from fractions import Fraction

from rich.cells import cell_len
from rich.text import Text

from matinee.games.core.odds import percent
from matinee.games.leftovers.odds import chances_to_meet, odds_of, totals_of
from matinee.games.leftovers.rules.ladder import sides
from matinee.games.leftovers.sheet import HORRIFIC, LADDER
from matinee.games.leftovers.state import FAILURE, SUCCESS, TIE, Part, Pool, PoolDie, Roll
from matinee.games.leftovers.text.rolls import short_name, verdict_words
from screens.widgets.dice import DieFace, draw_dice, tumbling
from screens.widgets.lines import Lines, beside, centred, fit, flowed, joined, wrap, wrap_all
from screens.widgets.odds import odds_line

KIND_STYLES = {
    "trait": "accent",
    "nature": "good",
    "bond": "warn",
    "tool": "text",
    "graft": "curtain",
    "loose": "text",
}
_OUTCOME_STYLES = {SUCCESS: "good", FAILURE: "bad", TIE: "warn"}
# The cells that the widest die needs, and the most that a caption may have.
_DIE_CELLS, _CAPTION_CELLS = 8, 12
# A heading, the tallest die and its captions.
_POOL_ROWS = 8
_LADDER_ROWS = 5
_CURVE_ROWS, _TALLEST_CURVE = 3, 6


def style_of(part: Part) -> str:
    return KIND_STYLES["graft" if (part.kind, part.name) == ("nature", HORRIFIC) else part.kind]


def _captions(member: PoolDie, cells: int) -> Lines:
    part = member.part
    name = "" if part.kind == "loose" else short_name(part)
    size = Text(str(member.die), "dim")
    if member.die != member.rated:
        # “d10 +1” would read as a bonus to the total.
        step = Text(f"{member.rated}→{member.die}", "bold warn")
        size = step if step.cell_len <= cells else size
    elif part.kind in ("bond", "tool", "graft") and size.cell_len + len(part.kind) < cells:
        size.append(f" {part.kind.title()}")
    return [centred(Text(name, style_of(part)), cells), size] if name else [size]


def pool_dice(pool: Pool, width: int, height: int, progress: float = 1) -> Lines:
    """The dice in one row where they fit. They land one by one as `progress` runs to 1."""
    members = [member for member in pool.members if member.die]
    cells = max(5, min(_CAPTION_CELLS, (width + 1) // len(members) - 1))
    faces = []
    for at, (member, die) in enumerate(zip(members, pool.dice, strict=True)):
        shown = pool.faces[at] if pool.faces else None
        shown = shown and tumbling(shown, sides(die), progress, at, len(members))
        faces.append(DieFace(sides(die), shown, _captions(member, cells), style=style_of(member.part)))
    return draw_dice(faces, width, height, pips=cells > _DIE_CELLS)


def draw_ladder(width: int, height: int) -> Lines:
    """Each size of die on its best face, or nothing if their shapes do not fit."""
    cells = min(_CAPTION_CELLS, (width + 1) // len(LADDER) - 1)
    faces = [
        DieFace(sides(die), sides(die), [centred(Text(die, "dim"), cells)], style=style)
        for die, style in zip(LADDER, ("text", "warn", "good", "accent", "curtain"), strict=True)
    ]
    lines = draw_dice(faces, width, _LADDER_ROWS, pips=False)
    return lines if len(lines) == _LADDER_ROWS <= height else []


def _side(pool: Pool, width: int, height: int, progress: float) -> Lines:
    total = f"  {pool.total}" if pool.faces and progress == 1 else ""
    name = Text(pool.name, "bold")
    heading = joined(fit(name, min(name.cell_len, width - len(total))), (total, "title"))
    return [heading, *pool_dice(pool, width, height - 1, progress)]


def _both_sides(pool: Pool, rival: Pool, width: int, height: int, progress: float) -> Lines:
    """Side by side where every die can have its shape, and otherwise one above the other."""
    count = len(pool.dice) + len(rival.dice)
    cells = min(_CAPTION_CELLS + 1, (width - 1) // count)
    if cells < _DIE_CELLS or (cells < _CAPTION_CELLS - 1 and height >= _POOL_ROWS * 2):
        return [line for each in (pool, rival) for line in _side(each, width, height // 2, progress)]
    left = _side(pool, cells * len(pool.dice) - 1, height, progress)
    right = _side(rival, width - 3 - max(line.cell_len for line in left), height, progress)
    rows = max(len(left), len(right))
    return beside([left, [Text("│", "border")] * rows, right], 1)


def _sum(pool: Pool, worked: bool) -> Text:
    working = " + ".join(map(str, pool.faces)) + " = " if worked and len(pool.faces) > 1 else ""
    return joined((working, "dim"), (str(pool.total), "bold"))


def _verdict(roll: Roll, width: int) -> list[Text]:
    pool, style = roll.pool, _OUTCOME_STYLES[roll.outcome]
    against = roll.rival.total if roll.rival else roll.target or 0
    for worked in (True, False):
        theirs = (
            _sum(roll.rival, worked) if roll.rival else joined(("Target ", "dim"), (str(against), "bold"))
        )
        sum_line = joined(_sum(pool, worked), (" against ", "dim"), theirs)
        if sum_line.cell_len <= width:
            break
    margin = f"by {abs(pool.total - against)}" if pool.total != against else "exactly"
    word = verdict_words(roll)
    if roll.outcome == TIE:
        word, margin = TIE, "and nothing changes"
    margin = "by the GM's ruling" if roll.overruled else margin
    chance = odds_of(roll).get(roll.outcome)
    likelihood = f" ({percent(chance)} likely)" if chance and not roll.overruled else ""
    return [sum_line, joined((word.upper(), f"bold {style}"), f" {margin}", (likelihood, "dim"))]


def draw_curve(roll: Roll, width: int, rows: int = _CURVE_ROWS) -> Lines:
    """How likely each total is, with those that meet the Target picked out. Empty if there is no room."""
    totals = totals_of(roll.pool)
    cells, likeliest = min(3, width // len(totals)), max(totals.values())
    if not cells or rows < 1:
        return []
    bars, scale = [Text() for _ in range(rows)], Text()
    for total, chance in totals.items():
        eighths = max(1, round(chance / likeliest * rows * 8))
        style = "dim" if roll.target is None else "good" if total >= roll.target else "bad"
        for row, bar in enumerate(reversed(bars)):
            level = " ▁▂▃▄▅▆▇█"[min(max(eighths - row * 8, 0), 8)]
            bar.append(level * cells, "accent" if total == roll.pool.total else style)
    lowest = min(totals)
    marks = {lowest: "dim", max(totals): "dim", roll.target or 0: "bold", roll.pool.total: "title"}
    for total in sorted(marks.keys() & totals.keys()):
        gap = min((total - lowest) * cells, width - len(str(total))) - scale.cell_len
        if gap > 0 or total == lowest:
            scale.append(" " * gap).append(str(total), marks[total])
    return [*bars, scale]


def draw_chances(roll: Roll, width: int) -> Lines:
    """The odds in a line; or with no Target yet, some to choose from."""
    if odds := odds_of(roll):
        return odds_line(odds, width)
    to_meet = chances_to_meet(roll.pool)
    aims = (Fraction(9, 10), Fraction(3, 4), Fraction(1, 2), Fraction(1, 4), Fraction(1, 10))
    targets = dict.fromkeys(
        min((abs(chance - aim), total) for total, chance in to_meet.items())[1] for aim in aims
    )
    samples = (joined((str(total), "bold"), (f":{percent(to_meet[total])}", "dim")) for total in targets)
    return wrap(joined(("Target  ", "dim"), Text("  ").join(samples)), width)


def draw_chips(chances: Mapping[str, Fraction], width: int) -> Lines:
    """Several separate chances, in columns."""
    cells = min(max(map(cell_len, chances)), width - 5)
    chips = [
        [joined((f"{percent(chance):>4} ", "bold"), fit(name, cells))] for name, chance in chances.items()
    ]
    return flowed(chips, width, 1)


def draw_stage(
    roll: Roll, width: int, height: int, progress: float = 1, *, centre: bool = True, chart: bool = True
) -> Lines:
    """A roll that has fallen with its verdict, or one that has not with its odds."""
    below = wrap_all(_verdict(roll, width), width) if roll.outcome else draw_chances(roll, width)
    pools = [pool for pool in (roll.pool, roll.rival) if pool]
    asides = [
        f"{pool.name}: {each.part.name} is unrated" for pool in pools for each in pool.members if not each.die
    ]
    below += wrap_all([Text(text, "dim italic") for text in asides], width)
    room = max(height - len(below), 3)
    if roll.rival:
        dice = _both_sides(roll.pool, roll.rival, width, room, progress)
    else:
        dice = pool_dice(roll.pool, width, room, progress)
    blocks = [dice, [Text()] * (len(dice) < room), *(([line] for line in below) if roll.outcome else [below])]
    stakes = [[line] for line in wrap(Text(roll.purpose, "dim italic"), width) if line]
    if sum(map(len, blocks)) + len(stakes) <= height:
        blocks += stakes
    # The verdict matters more than the dice, so it goes first where both cannot fit.
    if len(dice) > room:
        blocks = [*blocks[1:], dice]
    # The curve has a gap above it and a scale below.
    curve_rows = min(height - sum(map(len, blocks)) - 2, _TALLEST_CURVE if centre else _CURVE_ROWS)
    if (
        chart
        and not roll.rival
        and curve_rows >= _CURVE_ROWS
        and (curve := draw_curve(roll, width, curve_rows))
    ):
        blocks += [[Text()], curve]
    lines: Lines = []
    for block in blocks:
        indent = " " * ((width - max((line.cell_len for line in block), default=0)) // 2 if centre else 0)
        lines += [joined(indent, line) if block is dice or progress == 1 else Text() for line in block]
    return [Text()] * ((height - len(lines)) // 2 if centre else 0) + lines


def draw_roll(result: Roll, width: int) -> list[Text]:
    lines = draw_stage(result, width, 40, centre=False)
    for line in lines:
        line.rstrip()
    return lines
