"""The Line API widget behind the hand, the dice, the story and whatever else is drawn from Rich text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style as RichStyle
from rich.text import Text
from textual import events, getters
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style

from matinee.storage.faults import explain
from screens.base_app import BaseApp
from screens.widgets.lines import Frozen, Lines, fit, frozen, index_at, wrap
from themes.inks import Inks


def content_of(text: Text, inks: Inks) -> Content:
    """Text in our named styles, for a stock widget. None of it is read as markup."""
    segments = inks.segments(text)
    return Content.assemble(
        *((part, Style.from_rich_style(style)) for part, style, _ in segments if style is not None)
    )


@lru_cache(maxsize=2048)
def _placed(base: RichStyle, ink: RichStyle | None, x: int, y: int) -> RichStyle:
    """With the offset that selecting text needs. `Strip.apply_offsets` would make each style afresh."""
    return base + ink + RichStyle.from_meta({"offset": (x, y)})


class Drawing(ScrollView, can_focus=False, inherit_bindings=False):
    """Override `draw`, or pass a function; and call `redraw` when it would give other lines.

    Styles are named as in themes/inks.toml. Lines past the width are cut, and those past the height scroll.
    A style word such as `@choice:2` makes its text clickable, and `@press:c` presses a key.
    """

    app = getters.app(BaseApp)

    @dataclass
    class Clicked(Message):
        tag: str
        value: str

    def __init__(
        self, draw: Callable[[int, int], Lines] | None = None, *, fitted: bool = False, id: str | None = None
    ) -> None:
        """A `fitted` drawing is as tall as its lines. It is offered the screen's height."""
        super().__init__(id=id, classes="-fitted" if fitted else "")
        self._draw, self._fitted = draw, fitted
        self.lines: Lines = []
        self._drawn_at: tuple[int, int] | None = None
        self._strips: dict[tuple[Frozen, int, int], Strip] = {}
        self._look: tuple[Inks, RichStyle, int] | None = None

    def draw(self, width: int, height: int) -> Lines:
        return self._draw(width, height) if self._draw else []

    def redraw(self) -> None:
        """Only the lines that have changed are painted again."""
        size, before = self._drawn_at, self.lines
        self._drawn_at = None
        if size is None or not self.is_attached or not (self._fitted or self.is_on_screen):
            self.refresh(layout=self._fitted)
            return
        self._draw_at(*size)
        if self._fitted and len(before) != len(self.lines):
            self.refresh(layout=True)
            return
        # While it is hidden it has no rows in sight, but Textual keeps those that it last painted.
        if not self.size.height and before != self.lines:
            self.refresh()
        sight = slice(self.scroll_offset.y, self.scroll_offset.y + self.size.height)
        pairs = zip_longest(map(frozen, before[sight]), map(frozen, self.lines[sight]))
        if rows := [Region(0, row, size[0], 1) for row, (was, now) in enumerate(pairs) if was != now]:
            self.refresh(*rows)

    def scroll_by(self, rows: int) -> None:
        self.scroll_to(y=self.scroll_y + rows, animate=False, immediate=True, force=True)

    @property
    def more(self) -> str:
        """A sign that there are lines out of sight."""
        above, below = self.scroll_offset.y > 0, self.scroll_offset.y + self.size.height < len(self.lines)
        return f"{'↑' * above}{'↓' * below} more" if above or below else ""

    def drawn(self) -> None:
        """Called when the lines have changed or scrolled. A border says whether there are more."""
        if self.styles.border_bottom[0] and self.more != (self.border_subtitle or ""):
            self.border_subtitle = Content(self.more)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.drawn()

    def on_resize(self) -> None:
        self._draw_to_size()
        self.drawn()

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return container.width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._draw_at(width, viewport.height)
        return len(self.lines)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._draw_to_size()
        look = (self.app.inks, self.rich_style, self.size.width)
        if look != self._look or len(self._strips) > 8 * self.size.height:
            self._look, self._strips = look, {}
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        # Textual works a widget's style and size out afresh each time that they are asked for.
        inks, style, width = self._look or (self.app.inks, self.rich_style, self.size.width)
        y += self.scroll_offset.y
        line = self.lines[y] if y < len(self.lines) else Text()
        span = self.text_selection.get_span(y) if self.text_selection else None
        if span:
            line = line.copy()
            line.stylize("selected", span[0], None if span[1] < 0 else span[1])
        key = (frozen(line), y, width)
        if key not in self._strips:
            x, segments = 0, []
            for text, ink, _ in inks.segments(fit(line, width)):
                segments.append(Segment(text, _placed(style, ink, x, y)))
                x += len(text)
            self._strips[key] = Strip(segments, width)
        return self._strips[key]

    def get_selection(self, selection: Selection) -> tuple[str, str] | None:
        return selection.extract("\n".join(line.plain.rstrip() for line in self.lines)), "\n"

    def selection_updated(self, selection: Selection | None) -> None:
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or (y := offset.y + self.scroll_offset.y) >= len(self.lines):
            return
        line = fit(self.lines[y], self.size.width)
        at = index_at(line, offset.x)
        # Where spans overlap, the narrowest wins.
        spans = sorted(
            (span for span in line.spans if span.start <= at < span.end), key=lambda s: s.end - s.start
        )
        if word := next((word for span in spans for word in str(span.style).split() if word[0] == "@"), None):
            tag, _, value = word[1:].partition(":")
            if tag == "press":
                self.app.simulate_key(value)
            else:
                self.post_message(self.Clicked(tag, value))

    def _draw_to_size(self) -> None:
        if self.size.width:
            self._draw_at(self.size.width, self.screen.size.height if self._fitted else self.size.height)

    def _draw_at(self, width: int, height: int) -> None:
        if self._drawn_at == (width, height):
            return
        self._drawn_at = (width, height)
        try:
            self.lines = self.draw(width, height) if width > 0 and height > 0 else []
        except Exception as error:
            # A fault in one drawing must not end the app, and the table with it.
            self.lines = wrap(explain(error, local=self.app.local), width)
        size = Size(0, len(self.lines) if self._fitted else max(len(self.lines), height))
        if self._fitted or self.styles.scrollbar_size_vertical or not self.container_size:
            self.virtual_size = size
        else:
            # With no scrollbar, its length moves nothing. Setting it the usual way lays out the whole screen.
            self.set_reactive(Drawing.virtual_size, size)
            self.set_reactive(Drawing.show_vertical_scrollbar, size.height > height)
            self.scroll_y = self.scroll_target_y = min(self.scroll_y, self.max_scroll_y)
        self.drawn()
