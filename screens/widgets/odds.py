"""Exact odds, in a line or as a chart."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from rich.cells import cell_len
from rich.text import Text

from matinee.games.core.odds import percent
from screens.widgets.lines import Lines, beside, centred, fit, flowed, joined

_LONGEST_BAR = 40


def tone_of(outcome: str) -> str:
    """The style of an outcome's bar, going by its name."""
    if outcome.endswith(("bust", "failure")):
        return "bad"
    return "dim" if outcome in ("impasse", "double", "tie") else "good"


def odds_line(odds: Mapping[str, Fraction], width: int, tone: Callable[[str], str] = tone_of) -> Lines:
    """Each outcome that can happen, with its chance."""
    chips = (
        joined((percent(chance), f"bold {tone(outcome)}"), f" {outcome}")
        for outcome, chance in odds.items()
        if chance
    )
    return flowed([[chip] for chip in chips], width, 2)


def draw_odds(odds: Mapping[str, Fraction], width: int, tone: Callable[[str], str] = tone_of) -> Lines:
    """One line an outcome, with bars scaled to the likeliest."""
    column = min(max(map(cell_len, odds), default=0), width - 8)
    room, likeliest = min(width - column - 6, _LONGEST_BAR), max(odds.values(), default=0) or 1
    lines = []
    for outcome, chance in odds.items():
        eighths = max(round(chance / likeliest * room * 8), chance > 0)
        bar = "█" * (eighths // 8) + ("", *"▏▎▍▌▋▊▉")[eighths % 8]
        line = joined(fit(outcome, column), f" {percent(chance):>4} ", (bar, tone(outcome)))
        line.stylize_before("" if chance else "dim")
        lines.append(line)
    return lines


def draw_odds_columns(
    odds: Mapping[str, Fraction],
    labels: Mapping[str, str],
    width: int,
    bar_rows: int,
    tone: Callable[[str], str] = tone_of,
) -> Lines:
    """Upright bars over each outcome's chance and short label, in `bar_rows + 2` lines."""
    cells, likeliest = max(4, min(9, (width + 1) // len(odds) - 1)), max(odds.values()) or 1
    columns = []
    for outcome, chance in odds.items():
        eighths = max(round(chance / likeliest * bar_rows * 8), chance > 0)
        levels = (min(max(eighths - row * 8, 0), 8) for row in reversed(range(bar_rows)))
        bars = [Text(" ▁▂▃▄▅▆▇█"[level] * cells, tone(outcome)) for level in levels]
        figure = centred(Text(percent(chance), "" if chance else "dim"), cells)
        columns.append([*bars, figure, centred(Text(labels[outcome][:cells], tone(outcome)), cells)])
    return beside(columns, 1 if (cells + 1) * len(odds) <= width + 1 else 0)
