"""A window at a real table on disk, played by pressing keys and read as text."""

from contextlib import asynccontextmanager

from rich.cells import cell_len

from matinee.commands.moves.people import HOST, Admit
from matinee.commands.moves.solo import FoundSolo
from matinee.games.core.moves import Request
from matinee.session import Session
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from screens.table.page import TablePage
from screens.window import Window


class Player:
    def __init__(self, window, size=(80, 24)):
        self.window, self.size = window, size
        self.presses = 0

    @property
    def chair(self):
        return self.window.page.chair

    @property
    def table(self):
        return self.chair.session.table

    @property
    def state(self):
        return self.table.ledger.state.game

    @property
    def screen(self):
        """The screen as text. Drawing also checks that it fills the window and that every style exists."""
        lines = self.window.draw(*self.size)
        assert [cell_len(line.plain) for line in lines] == [self.size[0]] * self.size[1]
        for line in lines:
            for span in line.spans:
                self.window.theme.get_style(span.style)
        return "\n".join(line.plain for line in lines)

    @property
    def error(self):
        return self.window.top.error

    async def press(self, *keys):
        """Keys by name: "c", "enter", "escape", "tab", "down", " ", "f2". Returns the screen."""
        for key in keys:
            self.presses += 1
            await self.window.press(key)
        return self.screen

    async def write(self, text):
        """Type text a key at a time, with Enter for each newline. These keys are not counted."""
        for letter in text:
            await self.window.press("enter" if letter == "\n" else letter)
        return self.screen

    async def line(self, text):
        """Send a line from the prompt, which must be accepted, and leave the focus as it was."""
        page = self.window.page
        was_typing = page.typing
        await self.window.paste(text)
        await self.window.press("enter")
        assert not self.error, self.error
        page.typing = was_typing
        return self.screen

    async def admit(self, name, character=None, role="player", size=(80, 24)):
        """Seat a guest, with the character whose name starts so, at a window of their own."""
        cast = self.chair.view.cast
        chosen = character and next(each.id for each in cast if each.name.startswith(character))
        await self.table.submit(HOST, Request(Admit(name, name, role, chosen)))
        return await sit(self.table, name, size)


async def sit(table, person=HOST, size=(80, 24)):
    window = Window({"animation": False}, local=person == HOST)
    await window.show(TablePage(Session(table, person), window))
    player = Player(window, size)
    assert player.screen
    return player


@asynccontextmanager
async def playing(game, *, ready=True, solo=False, size=(80, 24), seed=1, name="Test"):
    """`async with playing("bust") as gm: await gm.press("c", "enter")`"""
    table = Table(
        create_table(game, name, ready=ready and not solo, solo=FoundSolo() if solo else None, seed=seed),
        seed,
    )
    try:
        yield await sit(table, size=size)
    finally:
        await table.close()
