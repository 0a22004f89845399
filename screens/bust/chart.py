"""A challenge's terms and odds, drawn under its form."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.bust.forecast import Forecast, Prospect, prospect
from matinee.games.bust.hand import OUTCOMES
from matinee.games.bust.reckoning import Bout
from matinee.games.bust.wording import difficulty, ranges_told, summed
from matinee.games.core.odds import percent
from matinee.text import counted
from screens.widgets.layout import Lines, beside, fit, wrap
from screens.widgets.odds import draw_odds, draw_odds_columns

_LABELS = dict(zip(OUTCOMES, ("Spec", "Dec", "Sig", "Min", "Imp", "Min", "Sig", "Dec", "Spec"), strict=True))
_COLUMNS_WIDTH = 44
_TABLE_WIDTH = 29
_LABEL_WIDTH = 9
_LEAST_CHART_ROWS = 3


def draw_terms(hands: Sequence[Bout], width: int) -> Lines:
    """What will be dealt, and what it must stay under."""
    first, terms = hands[0], hands[0].terms
    made_of = summed(first.rating) if len(first.rating) > 1 else difficulty(terms.cards)
    aim = f"keep them under {terms.bust - terms.points}" if terms.cards > 0 else "success is automatic"
    line = Text.assemble(
        f"{first.against}: " if len(hands) > 1 else "",
        (counted(terms.cards, "card"), "bold accent"),
        (f" ({made_of})", "dim"),
        f", {aim}",
        *((f" · {each}", "warn") for each in ranges_told(terms)),
    )
    return wrap(line, width)


def draw_forecast(forecast: Forecast, width: int, height: int) -> Lines:
    """As much as fits: the nine outcomes with the other choices beside them, down to a single line."""
    later = ", ".join(f"{each.label} ~{percent(each.success)}" for each in forecast.later)
    note = f"Then {later} to succeed. " * bool(later) + forecast.caveat
    notes = wrap(Text(note, "dim italic"), width) if note else []
    if len(notes) > height - _LEAST_CHART_ROWS and later:
        notes = [fit(Text(f"Then, not exact: {later}", "dim italic"), width)]
    room = height - len(notes)
    table = _table(forecast.prospects)
    if room < _LEAST_CHART_ROWS:
        chart = [_one_line(forecast)]
    elif width < _COLUMNS_WIDTH + _TABLE_WIDTH + 2:
        chart = _columns(forecast, width, max(room - len(table), min(room, 4)))
        chart += table[: room - len(chart)] if room - len(chart) > 1 else []
    elif room >= len(OUTCOMES):
        chart = beside([draw_odds(forecast.chances, width - _TABLE_WIDTH - 2), table], 2)
    else:
        columns = _columns(forecast, _COLUMNS_WIDTH, room)
        chart = beside([columns, table[:room]], width - _COLUMNS_WIDTH - _TABLE_WIDTH)
    return [*chart, *notes]


def _columns(forecast: Forecast, width: int, height: int) -> Lines:
    """Upright bars, with a line to say which side is which if there is room."""
    chart = draw_odds_columns(forecast.chances, _LABELS, width, min(max(height - 3, 1), 4))
    if len(chart) >= height:
        return chart
    whole = chart[0].cell_len
    side = (whole + 1) * 4 // 9 - 1
    sides = ((f"{' success ':─^{side}}", "good"), " " * (whole - 2 * side), (f"{' bust ':─^{side}}", "bad"))
    return [*chart, Text.assemble(*sides)]


def _one_line(forecast: Forecast) -> Text:
    now = prospect("", forecast.chances)
    return Text.assemble(
        (f"success {percent(now.success)}", "good"), "  ", (f"bust {percent(now.bust)}", "bad")
    )


def _table(prospects: Sequence[Prospect]) -> Lines:
    """A big success or bust is a decisive or spectacular one."""
    head = Text.assemble(
        " " * _LABEL_WIDTH, ("  win", "good"), ("  big", "dim"), (" bust", "bad"), ("  big", "dim")
    )
    rows = [
        Text.assemble(
            fit(each.label, _LABEL_WIDTH),
            *((f"{percent(chance):>5}", "dim" if at % 2 else "") for at, chance in enumerate(each[1:])),
            style="bold" if each is prospects[0] else "",
        )
        for each in prospects
    ]
    return [head, *rows]
