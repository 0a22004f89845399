"""The line at the top of a table: where we are, and who is here."""

from rich.text import Text

from matinee.games.core.desk import scene_heading
from screens.controller import Controller
from screens.hosting.company import company_status
from screens.widgets.drawing import Drawing
from screens.widgets.lines import Lines, joined, spread


class TableHeader(Drawing):
    def __init__(self, table: Controller) -> None:
        super().__init__()
        self._table = table

    def draw(self, width: int, height: int) -> Lines:
        view, desk = self._table.view, self._table.view.desk
        where = joined(" ", (view.table_name, "title"))
        if width >= 70:
            where.append(f" · {view.rules.listing.title}", "dim")
        if desk.scene_number:
            where.append(f" · {scene_heading(desk.scene_number, desk.scene_title)}")
        failing = sorted(self._table.session.table.failing) if view.me.host else []
        marks = [
            *(Text(each, "bold bad") for each in failing),
            Text(" PLAYERS’ VIEW ", "banner") if self._table.session.screened else None,
            Text("real draws", "warn") if view.roster.real_chance else None,
            company_status(self._table, width) or (None if failing else Text("saved", "dim")),
        ]
        return [spread(where, joined(Text(" · ").join(filter(None, marks)), " "), width)]
