"""Rules look-up. It opens at the rule behind the newest result."""

from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content

from matinee.games.core.rulebook import Rule, look_up
from matinee.games.core.view import View
from screens.console.banner import banner
from screens.controller import Controller
from screens.fields.editor import Editor
from screens.page import Page
from screens.widgets.drawing import Drawing
from screens.widgets.footer import KeyFooter
from screens.widgets.lines import WIDEST_PROSE, Lines, joined, wrap
from screens.widgets.quiet_list import QuietList

_LINES_LOOKED_AT = 60


class _RuleText(Drawing):
    rule: Rule | None = None
    words = ""

    def show(self, rule: Rule | None, words: str) -> None:
        if rule is self.rule and words == self.words:
            return
        if rule is not self.rule:
            self.border_title = Content(rule.title if rule else "")
        self.rule, self.words = rule, words
        self.scroll_home(animate=False, immediate=True, force=True)
        self.redraw()

    def draw(self, width: int, height: int) -> Lines:
        if self.rule is None:
            return wrap(Text(f"No rule mentions “{self.words.strip()}”.", "dim"), width)
        # The border has the title, but cuts a long one.
        lines = wrap(Text(self.rule.title, "title"), width) if len(self.rule.title) > width - 2 else []
        for index, paragraph in enumerate(self.rule.paragraphs()):
            text = Text(paragraph, "warn" if index == 1 and self.rule.ruling else "dim" if index else "")
            if sought := [word for word in self.words.split() if len(word) > 1]:
                text.highlight_words(sought, "bold underline", case_sensitive=False)
            lines += [*[Text()] * bool(index), *wrap(text, min(width, WIDEST_PROSE))]
        return lines


class RulesScreen(Page):
    CSS_PATH = "console.tcss"
    AUTO_FOCUS = "Editor"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "step(-1)", "previous rule", show=False, id="rules.previous"),
        Binding("down,tab", "step(1)", "rule", key_display="↑↓", id="rules.next"),
        Binding("pageup", "scroll(-5)", "scroll back", show=False, priority=True, id="rules.page_up"),
        Binding("pagedown", "scroll(5)", "scroll", priority=True, id="rules.page_down"),
        Binding("escape", "dismiss", "close", id="rules.close"),
    ]

    def __init__(self, table: Controller) -> None:
        super().__init__()
        self.table = table
        self.editor = Editor(placeholder="Type words to look up", one_line=True)
        self.list, self.text = QuietList(markup=False), _RuleText(id="rule")
        self._banner = Drawing(self._draw_banner, id="banner")
        self._found: list[Rule] = []

    def compose(self) -> ComposeResult:
        yield from (self._banner, self.editor)
        yield Container(self.list, self.text, id="rules")
        yield from (self.message_line, KeyFooter())

    def on_mount(self) -> None:
        self._look_up(_newest_rule(self.table.view))

    def on_resize(self) -> None:
        self.call_after_refresh(self.list.scroll_to_highlight)

    def on_text_area_changed(self) -> None:
        self.call_after_refresh(self._look_up)

    def on_editor_submitted(self) -> None:
        self.action_scroll(5)

    def on_option_list_option_highlighted(self) -> None:
        self._show_rule()

    def action_step(self, rules: int) -> None:
        self.list.highlighted = (self.list.highlighted or 0) + rules
        # Now, so that the list and the rule are painted in one frame.
        self._show_rule()

    def action_scroll(self, rows: int) -> None:
        self.text.scroll_by(rows)

    def _look_up(self, first: str = "") -> None:
        found = look_up(self.table.view.rules.key, self.editor.text)
        if found != self._found:
            self._found = found
            self.list.show(Content(rule.title) for rule in found)
        self.list.highlighted = next((at for at, rule in enumerate(found) if rule.id == first), 0)
        self._show_rule()

    def _show_rule(self) -> None:
        at = self.list.highlighted
        self.text.show(None if at is None else self._found[at], self.editor.text)
        self._banner.redraw()

    def _draw_banner(self, width: int, height: int) -> Lines:
        title = joined((f" Rules of {self.table.view.rules.listing.title}", "title"))
        place = f"{(self.list.highlighted or 0) + 1} of {len(self._found)}" if self._found else ""
        return [banner(self.table, title, width, Text(place, "dim"))]


def _newest_rule(view: View) -> str:
    recent = (shown.line for shown in islice(view.story.backward(), _LINES_LOOKED_AT) if shown.line.rule)
    behind = min(recent, key=lambda line: line.kind != "result", default=None)
    return behind.rule if behind else ""
