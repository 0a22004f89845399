"""One person's screen, apart from any terminal: keys go in, in order, and lines of text come out."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from rich.text import Text

from matinee.storage.faults import explain
from screens.widgets.dialog import Dialog, Layer, Page
from screens.widgets.layout import Lines, boxed, filled, hint_line, index_at, joined, overlaid, wrap
from themes import DEFAULT_THEME, Theme, load_theme

if TYPE_CHECKING:
    from screens.hosting.protocol import Hosting

LEAST_WIDTH, LEAST_HEIGHT = 30, 10
QUIT_KEYS = ("ctrl+q", "ctrl+c")


class Window:
    """A terminal sets the callbacks, feeds `press`, `paste`, `click` and `scroll`, and calls `draw`."""

    def __init__(self, preferences: dict[str, Any], *, local: bool, hosting: "Hosting | None" = None) -> None:
        # Such as "theme" and "ascii". Whoever makes the window keeps them for next time.
        self.preferences = preferences
        # Whether the person is at the machine that holds the table, and so may use its files.
        self.local = local
        self.hosting = hosting
        self.redraw: Callable[[], None] = lambda: None
        self.bell: Callable[[], None] = lambda: None
        self.copy: Callable[[str], None] = lambda text: None
        self.quit: Callable[[], None] = lambda: None
        self.page: Page | None = None
        self.dialogs: list[Dialog] = []
        self.size = (80, 24)
        self.lacks_unicode = False
        self._lines: Lines = []

    @property
    def theme(self) -> Theme:
        name = str(self.preferences.get("theme", DEFAULT_THEME))
        return load_theme(self.page.mood if self.page and name == DEFAULT_THEME else name)

    @property
    def ascii_only(self) -> bool:
        return self.lacks_unicode or bool(self.preferences.get("ascii"))

    @property
    def animated(self) -> bool:
        return bool(self.preferences.get("animation", self.local))

    @property
    def top(self) -> Layer:
        assert self.page is not None, "a page is shown before the first key"
        return self.dialogs[-1] if self.dialogs else self.page

    @property
    def _too_small(self) -> bool:
        # A terminal may report no size at all as it starts, and keys typed then must not be lost.
        return all(self.size) and (self.size[0] < LEAST_WIDTH or self.size[1] < LEAST_HEIGHT)

    async def show(self, page: Page | None) -> None:
        """Replace the page. None, as the window closes, lets the last page tidy up."""
        old, self.page, self.dialogs = self.page, page, []
        if page:
            page.window = self
        if old:
            await old.leave()
        self.redraw()

    def open(self, dialog: Dialog) -> None:
        dialog.window = self
        self.dialogs.append(dialog)

    def close(self, dialog: Dialog) -> None:
        if dialog in self.dialogs:
            self.dialogs.remove(dialog)

    async def press(self, key: str) -> None:
        if key in QUIT_KEYS:
            self.quit()
        elif self.page and not self._too_small:
            await self._guarded(self._press(self.page, key))

    async def paste(self, text: str) -> None:
        async def paste() -> None:
            self.top.paste(text)

        if self.page:
            await self._guarded(paste())

    async def click(self, x: int, y: int) -> None:
        if self.page and (tags := self._tags_at(x, y)):
            await self._guarded(self.top.click(*tags.popitem()))

    async def scroll(self, x: int, y: int, direction: int) -> None:
        if self.page:
            await self._guarded(self.top.scroll(direction, self._tags_at(x, y)))

    def draw(self, width: int, height: int) -> Lines:
        """Exactly `height` lines of `width` cells. A line that has not changed is equal to its old self."""
        self.size = (width, height)
        if self.page is None or not (width and height):
            return filled([], width, height)
        if self._too_small:
            return filled(wrap("Make the window bigger to go on.", width), width, height)
        try:
            lines = self.page.draw(width, height - 1)
            for dialog in self.dialogs:
                lines = _with_dialog(lines, dialog, width, self.page.notice if dialog is self.top else "")
            self._lines = [*lines, hint_line(self.top.hints(), width)]
        except Exception as error:
            message = f"{explain(error, local=self.local)}\n\nEsc goes back, and ctrl+q quits."
            self._lines = filled(wrap(message, width), width, height)
        return self._lines

    async def _press(self, page: Page, key: str) -> None:
        if not await page.press_anywhere(key):
            await self.top.press(key)

    async def _guarded(self, work: Awaitable[None]) -> None:
        self.top.error = ""
        try:
            await work
        except Exception as error:
            message = explain(error, local=self.local)
            if self.page:
                self.top.error = message
        self.redraw()

    def _tags_at(self, x: int, y: int) -> dict[str, str]:
        if not 0 <= y < len(self._lines):
            return {}
        line = self._lines[y]
        at = index_at(line, x)
        # Narrower spans come last, so the most particular tag wins.
        spans = sorted(
            (span for span in line.spans if span.start <= at < span.end), key=lambda s: s.start - s.end
        )
        words = (
            word[1:].partition(":") for span in spans for word in str(span.style).split() if word[0] == "@"
        )
        return {tag: value for tag, _, value in words}


def _with_dialog(under: Lines, dialog: Dialog, width: int, notice: str) -> Lines:
    if dialog.bare:
        return filled(dialog.draw(width, len(under)), width, len(under))
    # A box nearly as wide as the window takes it all, rather than leave slivers of the page.
    box_width = dialog.width if dialog.width <= width - 8 else width
    top = 1 if len(under) > 16 else 0
    room = len(under) - top - 2
    message = Text(f"! {dialog.error}", "bold bad") if dialog.error else Text(notice, "warn")
    error = wrap(message, box_width - 4, 2)[: room // 2] if message else []
    room -= len(error)
    lines = dialog.draw(box_width - 4, room)[:room]
    lines = [*(filled(lines, box_width - 4, room) if dialog.tall else lines), *error]
    box = boxed(dialog.title, lines, box_width, len(lines) + 2, lit=True, foot=dialog.foot)
    for line in box:
        line.stylize_before("panel")
    if dialog.low:
        top = len(under) - len(box)
    elif box_width < width and not dialog.tall:
        top = min(max(top, len(under) // 6), len(under) - len(box))
    # The page fades, and with its styles go its places to click.
    under = [joined((line.plain, "faded")) for line in under]
    if width - box_width < 14:
        # Slivers of words at the box's sides read as rubbish.
        under[top : top + len(box)] = filled([], width, len(box))
    return overlaid(under, box, (width - box_width) // 2, top)
