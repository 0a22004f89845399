"""A page as it is read: its text with the links lit, and then what is known of it."""

import re
from collections.abc import Iterator

from rich.text import Text
from textual.content import Content

from matinee.commands.moves.pages.reading import footnotes, in_place_of_text
from matinee.games.core.pages.markdown import LINK, is_secret, target_of
from matinee.games.core.pages.page import Page
from matinee.games.core.view import View
from screens.widgets.drawing import Drawing
from screens.widgets.lines import WIDEST_PROSE, Lines, joined, wrap

_HEADING = re.compile(r"#{1,6} ")
_BULLET = re.compile(r" {0,8}(?:[-*+]|\d{1,3}[.)]) ")


def _styled(line: str, page: Page, view: View) -> Text:
    """A link to a page is underlined and takes a click. One that leads nowhere stays as it was written."""
    text, end = Text(), 0
    for link in LINK.finditer(line):
        text.append(line[end : link.start()])
        if linked := view.pages.linked(target_of(link), page):
            text.append(
                link["words"] or link["label"] or target_of(link), f"accent underline @page:{linked.id}"
            )
        else:
            text.append(link[0], "dim")
        end = link.end()
    text.append(line[end:])
    if is_secret(line) or _HEADING.match(line):
        text.stylize_before("warn italic" if is_secret(line) else "title")
    return text


def _paragraphs(page: Page, view: View, width: int) -> Iterator[Lines]:
    # The border has the title, but cuts a long one.
    if len(page.title) > width - 2:
        yield wrap(Text(page.title, "title"), width)
    for line in page.text.split("\n") if page.text else ():
        bullet = _BULLET.match(line)
        yield wrap(_styled(line, page, view), width, bullet.end() if bullet else 0) or [Text()]
    if not page.text:
        yield wrap(Text(in_place_of_text(page), "dim"), width)
    for number, note in enumerate(footnotes(view, page)):
        heading, colon, rest = note.partition(":")
        yield [*[Text()] * (not number), *wrap(joined((heading + colon, "dim"), rest), width, 2)]


class PageText(Drawing, can_focus=True):
    """Only the top of a long page is drawn until it is scrolled, so that filtering keeps up with typing."""

    def __init__(self) -> None:
        super().__init__(id="page")
        self._shown: tuple[Page, View] | None = None
        self._otherwise = ""
        self._whole = False

    def show(self, page: Page | None, view: View, otherwise: str) -> None:
        before = self._shown
        if page and before and before[0] is page and before[1] is view:
            return
        self._shown, self._otherwise = (page, view) if page else None, otherwise
        if not (page and before and before[0].id == page.id):
            self._whole = False
            self.scroll_home(animate=False, immediate=True, force=True)
        self.border_title = Content(page.title if page else "")
        self.redraw()

    def draw(self, width: int, height: int) -> Lines:
        if self._shown is None:
            return wrap(Text(self._otherwise, "dim"), width)
        lines: Lines = []
        for paragraph in _paragraphs(*self._shown, min(width, WIDEST_PROSE)):
            lines += paragraph
            if len(lines) > 2 * height and not self._whole:
                break
        return lines

    def drawn(self) -> None:
        if self.scroll_y and not self._whole:
            self._whole = True
            self.redraw()
        super().drawn()
