"""Sitting down at a table on this machine."""

from matinee.table.sitting import Sitting
from matinee.table.store import Table
from screens.game import Action
from screens.table.page import TablePage
from screens.window import Window


async def sit_locally(window: Window, table: Table) -> None:
    """Show the table's page, which closes the table as it is left."""

    async def close() -> None:
        if window.hosting:
            await window.hosting.release(table)
        await table.close()

    async def go_home() -> None:
        from screens.home import HomePage

        await window.show(None)
        await window.show(HomePage())

    try:
        page = TablePage(Sitting(table), window, close)
    except BaseException:
        await table.close()
        raise
    page.actions.append(Action("q", "home screen", run=lambda _: go_home(), in_footer=False))
    await window.show(page)
