"""The hand-made forms and screens that every table has. Each is imported when it is first opened."""

from collections.abc import Callable

from textual.screen import Screen

from matinee.commands.moves.looks import Rules, Search
from matinee.commands.moves.overrule import Overrule
from matinee.commands.moves.pages.reading import ListPages
from matinee.commands.moves.scenes import Prepare
from matinee.commands.moves.talk import Mend
from matinee.games.core.moves import Move
from screens.controller import Controller
from screens.forms.move_form import FormMaker
from screens.hosting.company import COMPANY_FORMS
from screens.panes.pane import S
from screens.panes.panes import Panes
from screens.table.commands import ChooseLook, OpenConsole, OpenHistory


def table_forms(
    new_panes: Callable[[], Panes[S]], show_line: Callable[[int], None]
) -> dict[type[Move], FormMaker]:
    def rules(table: Controller, _: object) -> Screen[None]:
        from screens.console.rules import RulesScreen

        return RulesScreen(table)

    def search(table: Controller, _: object) -> Screen[None]:
        from screens.console.search import StorySearch

        return StorySearch(table, show_line)

    def console(table: Controller, _: object) -> Screen[None]:
        from screens.console.screen import ConsoleScreen

        return ConsoleScreen(table)

    def pages(table: Controller, _: object) -> Screen[None]:
        from screens.pages.screen import PagesScreen

        return PagesScreen(table)

    def history(table: Controller, _: object) -> Screen[None]:
        from screens.console.history import HistoryScreen

        return HistoryScreen(table, new_panes())

    def prepare(table: Controller, _: object) -> Screen[None]:
        from screens.console.prep import SceneForm

        return SceneForm(table)

    def overrule(table: Controller, _: object) -> Screen[None]:
        from screens.console.overrule import OverruleForm

        return OverruleForm(table)

    def mend(table: Controller, _: object) -> Screen[None]:
        from screens.forms.mend import MendForm

        return MendForm(table)

    def look(table: Controller, _: object) -> Screen[None]:
        from screens.dialogs.look import LookForm

        return LookForm(table.app)

    return {
        Rules: rules,
        Search: search,
        OpenConsole: console,
        OpenHistory: history,
        ListPages: pages,
        Prepare: prepare,
        Overrule: overrule,
        Mend: mend,
        ChooseLook: look,
        **COMPANY_FORMS,
    }
