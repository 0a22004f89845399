"""The lines above and below a table's panes: its header, what it awaits, and private messages."""

from typing import Any

from rich.text import Text

from matinee.games.core.desk import scene_heading
from matinee.games.core.prompts import Prompt
from matinee.games.core.view import View
from matinee.text import listed
from screens.widgets.layout import Lines, fit, flowed, joined, spread, wrap


def header(view: View[Any], company: Text | None, width: int, *, screened: bool) -> Text:
    desk = view.desk
    where = joined(" ", (view.table_name, "title"))
    if width >= 70:
        where.append(f" · {view.rules.listing.title}", "dim")
    if desk.scene_number:
        where.append(f" · {scene_heading(desk.scene_number, desk.scene_title)}")
    marks = [
        Text(" PLAYERS’ VIEW ", "banner") if screened else None,
        Text("real draws", "warn") if view.roster.real_chance else None,
        company or Text("saved", "dim"),
    ]
    return spread(where, joined(Text(" · ").join(filter(None, marks)), " "), width)


def cue_lines(cue: Prompt | None, hint: str, width: int, most_rows: int, *, typing: bool) -> Lines:
    if cue is None:
        return []
    sentence = wrap(Text(f"» {cue.text}", "bold warn" if cue.choices else "dim"), width - 2, 2)[:2]
    choices = [
        [
            Text.assemble(
                (str(index + 1) if index else "enter", "key"), " ", choice.label, style=f"@choice:{index}"
            )
        ]
        for index, choice in enumerate(cue.choices)
    ]
    if choices and not typing:
        # Outside the prompt Enter narrates and digits choose panes, so the choices are a list away.
        labels = listed((choice.label for choice in cue.choices), "or")
        choices = [[Text.assemble(("space", "key"), " ", labels, style="@press:space")]]
    rows = [*sentence[:-1], *flowed([sentence[-1:], *choices], width - 2, 2)]
    teaching = wrap(Text(f"Hint: {hint}", "dim italic"), width - 2) if hint else []
    if len(rows) > most_rows:
        rows[most_rows - 1 :] = [spread(rows[most_rows - 1], Text("… esc, space: more", "dim"), width - 2)]
    return _inset(rows + teaching if len(rows) + len(teaching) <= most_rows else rows, width)


def message_lines(error: str, notice: str, width: int) -> Lines:
    message = Text(f"! {error}", "bold bad") if error else Text(notice, "warn")
    return _inset(wrap(message, width - 2, 2), width) if message else []


def _inset(rows: Lines, width: int) -> Lines:
    return [fit(joined(" ", row), width) for row in rows]
