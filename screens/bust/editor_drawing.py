"""How the character screen looks: the sheet itself, with the row in hand opened up."""

from rich.text import Text

from matinee.games.bust.rules.creation import Spending
from matinee.text import counted
from screens.bust.editor_rows import SECTIONS, RatedRow, Row, Rows
from screens.bust.sheet import draw_tricks
from screens.widgets.fields import ChoiceField, Field, TextField
from screens.widgets.lines import Lines, fit, flowed, joined, spread, wrap

_LABEL_WIDTH = 14
_BAR_WIDTH = 21
_TEXT_ROWS = 4
# Below this width a row shows its tricks only while it is in hand.
_ROOMY = 64


def draw_rows(rows: Rows, focus: Field, width: int, *, in_full: bool) -> tuple[Lines, int, int]:
    """All of the sheet, with the first and last of the lines that must stay in sight."""
    lines: Lines = []
    first = last = 0
    spendings = rows.spendings
    starts: dict[Row, Text] = {
        rows.of(section)[0]: _heading(spendings[section], width) for section in SECTIONS
    }
    starts[rows.foot[0]] = Text("─" * width, "border")
    for number, row in enumerate(rows.all):
        top, lit = len(lines), focus in row.cells
        lines += [starts[row]] if row in starts else []
        if not isinstance(row, RatedRow):
            drawn = _labelled(row.field, lit, width - 2, in_full)
        elif lit:
            drawn = _opened(row, focus, width - 2)
        elif row.blank and (spending := spendings[row.section]).spent >= spending.budget:
            drawn = []
        else:
            drawn = [_closed(row, width - 2)]
        for at, line in enumerate(drawn):
            marker = ("› " if lit and not at else "  ", "title")
            lines.append(fit(joined(marker, line), width, f"@row:{number}"))
        if lit:
            first, last = top, len(lines) - 1
    return lines, first, last


def draw_totals(rows: Rows, buttons: Text, width: int) -> Lines:
    titles = ("Tag", "Character" if width >= 48 else "Char", "Flaws")
    parts = [
        joined((f"{title} ", "dim"), (f"{spent}/{budget}{'!' * (spent > budget)}", _tone(spent, budget)))
        for title, (_, spent, budget) in zip(titles, rows.spendings.values(), strict=True)
    ]
    aces = joined(("Aces ", "dim"), (str(rows.sheet.aces), "bold"))
    totals = Text("  ").join([*parts, aces])
    if totals.cell_len + buttons.cell_len < width:
        return [spread(totals, buttons, width)]
    return [Text("  ").join(parts), spread(aces, buttons, width)]


def draw_help(row: Row, field: Field, width: int, height: int) -> Lines:
    """What the field is for, and then as many suggestions as there is room for."""
    help = Text(_chosen(field)[1] if isinstance(field, ChoiceField) else field.help, "dim italic")
    offered = field.suggestions() if isinstance(field, TextField) else []
    if isinstance(row, RatedRow) and field is row.tricks and row.trait.needs_star:
        aces = counted(row.trait.aces, "Ace")
        help = Text(f"To play its {aces}, name a trick and star it: Lunge*, Parry", "warn")
    lines = wrap(help, width)[: height - bool(offered)]
    if offered:
        first, *rest = offered[: 6 * height]
        listing = joined(("→ ", "key"), first, *((f" · {each}", "dim") for each in rest))
        lines += wrap(listing, width, 2)
    return lines[:height]


def _tone(spent: int, budget: int) -> str:
    return "bold bad" if spent > budget else "bold good" if spent == budget else "bold"


def _heading(spending: Spending, width: int) -> Text:
    title, spent, budget = spending
    verdict = (
        f"{spent - budget} over"
        if spent > budget
        else f"{budget - spent} left"
        if spent < budget
        else "all spent"
    )
    cells = min(budget, _BAR_WIDTH, max(0, width - 30))
    full = min(cells, spent * cells // max(budget, 1))
    tone = _tone(spent, budget)
    gauge = joined(" ", ("■" * full, tone), ("□" * (cells - full), "border"), (f"{verdict:>10}", tone))
    return joined((title, "title"), " ", ("─" * (width - len(title) - 1 - len(gauge)), "border"), gauge)


def _chosen(field: ChoiceField) -> tuple[str, str]:
    value = field.value
    return next((option.label, option.note) for option in field.options if option.value == value)


def _typing(field: TextField, width: int, most_rows: int = 1, ghost: str = "") -> Lines:
    rows = field.editor.draw(width, most_rows, ghost="" if field.value else ghost)
    return [fit(row, width, "field") for row in rows]


def _stepper(field: Field, lit: bool, least: int = 0) -> Text:
    shown = _chosen(field)[0] if isinstance(field, ChoiceField) else str(field.value)
    padding = " " * (least - len(shown))
    return joined((f"‹ {shown} ›", "selected") if lit else f"  {shown}  ", padding)


def _labelled(field: Field, lit: bool, width: int, in_full: bool) -> Lines:
    column = min(_LABEL_WIDTH, width // 3)
    if isinstance(field, TextField):
        resting = wrap(field.value[: width * _TEXT_ROWS], width - column) if in_full else [Text(field.value)]
        body = _typing(field, width - column, _TEXT_ROWS) if lit else resting
    else:
        body = [_stepper(field, lit)[0 if lit else 2 :]]
    label = fit(field.label, column - 1, "title" if lit else "dim")
    return [joined(fit("" if at else label, column), line) for at, line in enumerate(body)]


def _name_width(width: int) -> int:
    return 28 if width >= 90 else 24 if width >= _ROOMY else max(12, width - 19)


def _aces(row: RatedRow) -> Text:
    trait = row.trait
    if trait.needs_star:
        return Text(f"{counted(trait.aces, 'Ace')}!", "bold warn")
    return Text(counted(trait.aces, "Ace"), "accent") if trait.aces else Text("no Ace", "dim")


def _closed(row: RatedRow, width: int) -> Text:
    if row.blank:
        return Text(f"+ add a {row.name.label}", "dim")
    line = joined(fit(row.name.value, _name_width(width)), (f"{row.value.value:>4} ", "bold"))
    if row.section == "flaws":
        return line
    trait = row.trait
    kind = (
        {"very narrow": "v.nar."}.get(trait.breadth, trait.breadth) if trait.power == "none" else trait.power
    )
    if width < _ROOMY:
        return joined(line, fit(kind, 7, "dim"), _aces(row))
    return joined(line, " ", fit(kind, 7, "dim"), fit(_aces(row), 9), draw_tricks(trait.tricks))


def _opened(row: RatedRow, focus: Field, width: int) -> Lines:
    column = width if row.blank or (width < _ROOMY and row.section != "flaws") else _name_width(width)
    ghost = f" add a {row.name.label}, or Enter to go on"
    name = (
        _typing(row.name, column, ghost=ghost) if focus is row.name else [fit(row.name.value, column, "bold")]
    )
    if row.blank:
        return name
    steppers = [[_stepper(cell, cell is focus)] for cell in row.cells[1:] if cell is not row.tricks]
    if row.section == "flaws":
        return flowed([name, *steppers], width)
    trait = row.trait
    cost = [[Text(f"costs {trait.cost}", "dim")]] if trait.cost != trait.value else []
    lines = flowed([name, *steppers, [_aces(row)], *cost], width)
    if focus is row.tricks:
        tricks = _typing(row.tricks, width - 9, _TEXT_ROWS, " such as Lunge*, Parry")
    else:
        tricks = wrap(draw_tricks(trait.tricks), width - 9)[:3]
    label = Text("  tricks ", "title" if focus is row.tricks else "dim")
    return lines + [joined(" " * 9 if at else label, line) for at, line in enumerate(tricks)]
