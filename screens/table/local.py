"""Sitting down at a table on this machine."""

from typing import Any

from matinee.games.core.adventure import Adventure, SoloScene
from matinee.games.core.refusals import Refusal
from matinee.session import Session
from matinee.storage.store import Table
from screens.game import Action
from screens.preferences import rebound
from screens.table.chair import Chair
from screens.table.page import TablePage
from screens.widgets.dialog import Confirm, Reader
from screens.widgets.layout import joined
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

    async def leave(chair: Chair[Any]) -> None:
        if table.presence.here - {chair.session.person}:
            window.open(Confirm("Leaving closes the table for your friends too. Leave?", go_home))
        else:
            await go_home()

    try:
        page = TablePage(Session(table), window, close)
    except BaseException:
        await table.close()
        raise
    page.actions.append(Action("q", "home screen", run=leave, in_footer=False))
    try:
        page.actions = rebound(page.actions, table.about.game)
    except Refusal as refusal:
        page.error = f"{refusal} The usual keys hold for now."
    await window.show(page)
    view = page.chair.view
    if (adventure := view.desk.adventure) and adventure.now and not view.last_move:
        window.open(_tale_opening(adventure, adventure.now))


def _tale_opening(adventure: Adventure, scene: SoloScene) -> Reader:
    """At 80x24 the story pane is too short to hold the hero, the goal and the opening at once."""
    paragraphs = (
        joined("You are ", (adventure.hero_name, "bold"), "."),
        adventure.told(adventure.goal.text),
        joined((f"{scene.title}. ", "title"), scene.text),
    )
    return Reader(adventure.goal.title, [line for each in paragraphs for line in ("", each)][1:], 70)
