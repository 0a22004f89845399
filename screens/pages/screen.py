"""Pages: a list that filters as you type, and the lit page beside it. On the page, letters are keys."""

import asyncio
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from matinee.commands.moves.pages.drawing import DrawLine
from matinee.commands.moves.pages.fields import label_of
from matinee.commands.moves.pages.npcs import Enter
from matinee.commands.moves.pages.showing import ShowPage
from matinee.commands.moves.pages.writing import CloseThread, ErasePage, RenamePage, SavePage
from matinee.games.core.kinds import Option
from matinee.games.core.moves import why_not
from matinee.games.core.pages.markdown import LINK, target_of
from matinee.games.core.pages.page import Page
from matinee.games.core.pages.roll_table import roll_table_of
from matinee.games.core.refusals import Illegal
from screens.console.banner import banner
from screens.controller import Controller
from screens.dialogs.form import Ask
from screens.dialogs.picker import Picker
from screens.fields.editor import Editor
from screens.page import Page as MatineeScreen
from screens.page import TableChanged
from screens.pages.forms import JotForm, PageEditor
from screens.pages.listing import PageList
from screens.pages.reading import PageText
from screens.widgets.drawing import Drawing
from screens.widgets.footer import KeyFooter
from screens.widgets.lines import Lines, flowed, joined, wrap

_PAGE_LAG_SECONDS = 0.03
# Characters. Reading more for a search would hold up a key, and every other seat.
_MOST_READ_AT_ONCE = 1_000_000
# The keys of the open page. They are named above the footer, which has no room for them all.
_PAGE_KEYS = [
    ("j", "jot", "jot"),
    ("e", "edit", "edit"),
    ("s", "show", "show"),
    ("t", "bring_on", "to the table"),
    ("c", "close_thread", "close thread"),
    ("d", "draw", "draw"),
    ("D", "draw_openly", "draw for all"),
    ("l", "links", "links"),
    ("b", "go_back", "back"),
    ("r", "rename", "rename"),
    ("x", "erase", "erase"),
]


class PagesScreen(MatineeScreen):
    CSS_PATH = "pages.tcss"
    AUTO_FOCUS = "Editor"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, action, words, show=False, id=f"pages.{action}") for key, action, words in _PAGE_KEYS),
        Binding("enter", "open", "open", priority=True, id="pages.open"),
        Binding("tab,shift+tab", "turn", "list or page", show=False, id="pages.turn"),
        Binding("slash", "find", "find", id="pages.find"),
        Binding("up", "step(-1)", "up", show=False, id="pages.up"),
        Binding("down", "step(1)", "move", key_display="↑↓", id="pages.down"),
        Binding("ctrl+n", "make", "new", id="pages.make"),
        Binding("pageup", "scroll(-5)", "scroll back", show=False, priority=True, id="pages.page_up"),
        Binding("pagedown", "scroll(5)", "scroll", show=False, priority=True, id="pages.page_down"),
        Binding("escape", "dismiss", "close", id="pages.close"),
    ]

    def __init__(self, table: Controller) -> None:
        super().__init__()
        self.table = table
        self.editor = Editor(placeholder="Type a title, or words in a page", one_line=True)
        self.list, self.text = PageList(), PageText()
        self._banner = Drawing(self._draw_banner, id="banner")
        self._news = Drawing(self._draw_news, fitted=True, id="news")
        self._keys = Drawing(self._draw_keys, fitted=True, id="page-keys")
        self._story_before = table.view.story.end
        # The ids of the pages from which links were followed.
        self._trail: list[str] = []
        self._titles_only = sum(len(page.text) for page in table.view.pages.all) > _MOST_READ_AT_ONCE

    @property
    def page(self) -> Page:
        assert self.list.page is not None, "check_action has seen to it"
        return self.list.page

    @property
    def _reading(self) -> bool:
        return self.focused is self.text

    @property
    def _may_write(self) -> bool:
        """Not in the players' view, where a new page would be private and so vanish."""
        return not self.table.session.screened and not why_not(SavePage, self.table.view)

    def compose(self) -> ComposeResult:
        yield from (self._banner, self.editor)
        yield Container(self.list, self.text, id="pages")
        yield from (self._news, self.message_line, self._keys, KeyFooter())

    def on_mount(self) -> None:
        self._list_pages()
        self.run_worker(self._read_ahead())

    def on_text_area_changed(self) -> None:
        self._filter()
        # The page takes as long to paint as all the rest, so the list does not wait for it.
        self.set_timer(_PAGE_LAG_SECONDS, self._show_page)

    def on_table_changed(self, event: TableChanged) -> None:
        if event.change == "entry":
            self._list_pages(self.list.page_id, self.list.row)
            self._news.redraw()

    def on_descendant_focus(self) -> None:
        self._keys.redraw()

    def on_editor_submitted(self) -> None:
        self.action_open()

    def on_drawing_clicked(self, event: Drawing.Clicked) -> None:
        if event.tag == "page":
            self._follow(event.value)
        elif event.tag in ("row", "wheel"):
            self.list.go_to(int(event.value))
            self.set_focus(self.editor)
            self.action_open() if event.tag == "row" else self._show_page()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view, page = self.table.view, self.list.page if self._reading else None
        mine = page if page and view.pages.is_mine(page) and self._may_write else None
        match action:
            case "open":
                return not self._reading
            case "find":
                return self._reading
            case "make":
                return self._may_write
            case "jot" | "edit" | "show" | "rename" | "erase":
                return bool(mine)
            case "bring_on":
                return bool(mine and mine.kind == "npc" and not why_not(Enter, view))
            case "close_thread":
                return bool(mine and mine.kind == "thread" and not mine.closed)
            case "draw" | "draw_openly":
                # In the players' view the draw would be from the GM's own page, and not from this copy.
                return bool(page and not self.table.session.screened and not why_not(DrawLine, view))
            case "links":
                return bool(page)
            case "go_back":
                return self._reading and bool(self._trail)
        return True

    def action_open(self) -> None:
        self._show_page()
        if self.list.page:
            self.set_focus(self.text)
        elif self._may_write:
            self.action_make()

    def action_turn(self) -> None:
        self.set_focus(self.text if self.list.page and not self._reading else self.editor)

    def action_find(self) -> None:
        self.editor.set_text("")
        self.set_focus(self.editor)
        self._list_pages(self.list.page_id)

    def action_step(self, rows: int) -> None:
        if self._reading:
            self.text.scroll_by(rows)
        else:
            self.list.go_to(self.list.row + rows)
            self._show_page()

    def action_scroll(self, rows: int) -> None:
        self.text.scroll_by(rows)

    def action_make(self) -> None:
        self.table.open(
            PageEditor(self.table, None, self._go_to_title, "" if self._reading else self.list.new_title)
        )

    def action_edit(self) -> None:
        self.table.open(PageEditor(self.table, self.page, self._go_to_title))

    def action_jot(self) -> None:
        self.table.open(JotForm(self.table, self.page))

    def action_show(self) -> None:
        self.table.open_form(ShowPage, {"page": self.page.id})

    def action_rename(self) -> None:
        page = self.page

        async def rename(box: Ask, title: str) -> None:
            await self.table.send(RenamePage(page.id, title), box.close)
            self._go_to(page.id)

        self.table.open(Ask("Rename", "Links to the page follow it.", rename, page.title))

    async def action_erase(self) -> None:
        await self.table.send(ErasePage(self.page.id), lambda: self.set_focus(self.editor))
        # A page that undo cannot bring back is asked about first, in a box.
        if self.app.screen is self:
            self.app.tell(f"{self.table.key_for('undo')} at the table brings it back.")

    async def action_close_thread(self) -> None:
        await self.table.send(CloseThread(self.page.id))

    async def action_bring_on(self) -> None:
        await self.table.send(Enter(self.page.id), self.dismiss)

    async def action_draw(self) -> None:
        await self.table.send(DrawLine(self.page.id))

    async def action_draw_openly(self) -> None:
        await self.table.send(DrawLine(self.page.id, "public"))

    def action_links(self) -> None:
        library, page = self.table.view.pages, self.page
        linked = filter(None, (library.linked(target_of(link), page) for link in LINK.finditer(page.text)))
        options = {each.id: Option(each.id, each.title, label_of(each)) for each in linked}
        for each in library.linking_to(page):
            options.setdefault(each.id, Option(each.id, each.title, "links here"))
        if not options:
            raise Illegal("This page links to no other, and none links to it.")
        self.table.open(Picker("Follow a link", list(options.values()), self._follow))

    def action_go_back(self) -> None:
        self._go_to(self._trail.pop())

    async def _read_ahead(self) -> None:
        """Index the pages' words and links early, so that the first letter of a search need not wait."""
        for page in self.table.view.pages.all:
            _ = page.words, page.titles_linked
            await asyncio.sleep(0)
        if self._titles_only:
            self._titles_only = False
            self._list_pages(self.list.page_id)

    def _follow(self, page: str) -> None:
        self._trail += [self.list.page.id] if self.list.page else []
        self._go_to(page)

    def _go_to_title(self, title: str) -> None:
        if page := self.table.view.pages.titled(title):
            self._go_to(page.id)

    def _go_to(self, page: str) -> None:
        self.editor.set_text("")
        self._list_pages(page)
        self.set_focus(self.text if self.list.page_id == page else self.editor)

    def _filter(self, lit: str | None = None, otherwise: int = 0) -> None:
        library, typed = self.table.view.pages, self.editor.text.strip()
        new_title = typed if self._may_write and not library.titled(typed) else ""
        self.list.show(library.matching(typed, titles_only=self._titles_only), new_title, lit, otherwise)

    def _list_pages(self, lit: str | None = None, otherwise: int = 0) -> None:
        self._filter(lit, otherwise)
        # The page has gone, and a letter meant for it must not act on the next.
        if lit and self.list.page_id != lit:
            self.set_focus(self.editor)
        self._show_page()

    def _show_page(self) -> None:
        if self._titles_only:
            otherwise = "No title holds that. The pages' words are still being read."
        elif self.list.new_title:
            otherwise = f"Enter makes a page called “{self.list.new_title}”."
        elif typed := self.editor.text.strip():
            otherwise = f"No page holds “{typed}”."
        elif self._may_write:
            otherwise = "No pages yet. Type a title and press Enter. A page is private until you show it."
        else:
            otherwise = "No page has been shown yet."
        self.text.show(self.list.page, self.table.view, otherwise)
        self._banner.redraw()
        self._keys.redraw()

    def _draw_banner(self, width: int, height: int) -> Lines:
        place = f"{self.list.row + 1} of {len(self.list.pages)}" if self.list.page else ""
        return [banner(self.table, joined((" Pages", "title")), width, Text(place, "dim"))]

    def _draw_news(self, width: int, height: int) -> Lines:
        """The story is out of sight, so its newest line says what a move here has done."""
        newest = next(self.table.view.story.backward(), None)
        if newest is None or newest.position < self._story_before:
            return []
        line = newest.line
        return wrap(f"{line.speaker}: {line.text}" if line.speaker else line.text, width, 2)[: height // 8]

    def _draw_keys(self, width: int, height: int) -> Lines:
        has_list = self._reading and self.list.page and roll_table_of(self.list.page.text)
        useful = (each for each in _PAGE_KEYS if has_list or not each[1].startswith("draw"))
        offered = ((key, words) for key, action, words in useful if self.check_action(action, ()))
        hints = [[joined((key, f"key @press:{key}"), (f" {words}", "dim"))] for key, words in offered]
        return flowed(hints, width, 2) if hints else []
