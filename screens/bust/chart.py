"""A challenge's terms and odds: in a line, or as a chart."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.bust.odds import ONE_MORE_ACE, Forecast, Prospect
from matinee.games.bust.rules.difficulty import difficulty
from matinee.games.bust.rules.hand import highest_win
from matinee.games.bust.rules.terms import Bout
from matinee.games.bust.state.hand import OUTCOMES
from matinee.games.bust.text.rolls import summed
from matinee.games.bust.text.table import ranges_told
from matinee.games.core.odds import percent
from matinee.text import counted, listed
from screens.widgets.lines import Lines, beside, fit, joined, wrap
from screens.widgets.odds import draw_odds, draw_odds_columns, odds_line

_LABELS = dict(zip(OUTCOMES, ("Spec", "Dec", "Sig", "Min", "Imp", "Min", "Sig", "Dec", "Spec"), strict=True))
_SHORT_LABELS = {outcome: label.replace("Spec", "Spc") for outcome, label in _LABELS.items()}
_COLUMNS_WIDTH = 44
_TABLE_WIDTH = 31
_LABEL_WIDTH = 8
_LEAST_CHART_ROWS = 3


def draw_terms(hands: Sequence[Bout], width: int) -> Lines:
    """What will be dealt, and what it must stay under."""
    first, terms = hands[0], hands[0].terms
    made_of = summed(first.rating) if len(first.rating) > 1 else difficulty(terms.cards)
    aim = f"{highest_win(terms)} or less wins" if terms.cards > 0 else "success is automatic"
    line = joined(
        f"{first.against}: " if len(hands) > 1 else "",
        (counted(terms.cards, "card"), "bold accent"),
        (f" ({made_of})", "dim"),
        f", {aim}",
        *((f" · {each}", "warn") for each in ranges_told(terms)),
    )
    if later := hands[1:]:
        line.append(f". Then {listed(each.against for each in later)}", "dim")
    return wrap(line, width)


def draw_chances(forecast: Forecast, width: int) -> Lines:
    """One line: success, a bust and, where it fits, what an Ace would do."""
    now, *others = forecast.prospects
    line = odds_line({"success": now.success, "bust": now.bust}, width) or [Text("an impasse", "dim")]
    ace = next(
        (f"  {each.label}: {percent(each.success)}" for each in others if each.label == ONE_MORE_ACE), ""
    )
    return [joined(line[0], (ace, "dim"))] if line[0].cell_len + len(ace) <= width else line


def draw_forecast(forecast: Forecast, width: int, height: int) -> Lines:
    """As much as fits: the nine outcomes with the other choices beside them, down to a single line."""
    later = ", ".join(f"{each.label} ~{percent(each.success)}" for each in forecast.later)
    remark = Text(f"Then, not exact: {later} to win.", "dim italic")
    notes = wrap(remark, width) if later else []
    if len(notes) > max(1, height - _LEAST_CHART_ROWS):
        notes = [fit(remark, width)]
    room = height - len(notes)
    table = _table(forecast.prospects)
    if room < _LEAST_CHART_ROWS:
        chart = draw_chances(forecast, width)
    elif width < _COLUMNS_WIDTH + _TABLE_WIDTH + 1:
        both = room - len(table) >= _LEAST_CHART_ROWS
        under = table if both else draw_chances(forecast, width) if room > _LEAST_CHART_ROWS else []
        chart = [*_columns(forecast, width, room - len(under)), *under]
    elif room >= len(OUTCOMES):
        chart = beside([draw_odds(forecast.chances, width - _TABLE_WIDTH - 2), table], 2)
    else:
        columns = _columns(forecast, _COLUMNS_WIDTH, room)
        chart = beside([columns, table[:room]], width - _COLUMNS_WIDTH - _TABLE_WIDTH)
    return [*chart, *notes]


def _columns(forecast: Forecast, width: int, height: int) -> Lines:
    """Upright bars, with a line to say which side is which if there is room."""
    chart = draw_odds_columns(
        forecast.chances,
        _LABELS if width >= _COLUMNS_WIDTH else _SHORT_LABELS,
        width,
        min(max(height - 3, 1), 4),
    )
    if len(chart) >= height:
        return chart
    whole = chart[0].cell_len
    side = (whole + 1) * 4 // 9 - 1
    sides = ((f"{' success ':─^{side}}", "good"), " " * (whole - 2 * side), (f"{' bust ':─^{side}}", "bad"))
    return [*chart, joined(*sides)]


def _table(prospects: Sequence[Prospect]) -> Lines:
    """A big success or bust is a decisive or spectacular one."""

    def row(label: str, cells: Sequence[str], styles: Sequence[str]) -> Text:
        win, big_win, bust, big_bust = cells
        columns = (f"{win:>5}", f"{f'({big_win})':>7}", f"{bust:>5}", f"{f'({big_bust})':>6}")
        return joined(fit(label, _LABEL_WIDTH), *zip(columns, styles, strict=True))

    return [
        row("", ("win", "big", "bust", "big"), ("good", "dim", "bad", "dim")),
        *(
            row(each.label, [*map(percent, each[1:])], ("" if at else "bold", "dim") * 2)
            for at, each in enumerate(prospects)
        ),
    ]
