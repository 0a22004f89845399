"""Rules look-up. It opens at the rule behind the newest result."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from rich.text import Text

from matinee.games.core.rulebook import Rule, look_up, rules_of
from screens.widgets.lines import Hint, Lines, filled, joined, window_on, wrap
from screens.widgets.picker import Item, Picker, item_lines

if TYPE_CHECKING:
    from screens.table.page import TablePage

_SIDE_BY_SIDE_FROM = 64
_LINES_LOOKED_AT = 60


class RulesReader(Picker):
    width = 130
    tall = True
    invitation = "Type words to look up"

    def __init__(self, page: "TablePage") -> None:
        view = page.chair.view
        super().__init__(f"Rules of {view.rules.listing.title}", (), lambda _: None)
        self._game = view.rules.key
        recent = (shown.line for shown in islice(view.story.backward(), _LINES_LOOKED_AT) if shown.line.rule)
        behind = min(recent, key=lambda line: line.kind != "result", default=None)
        self.chosen = next(
            (at for at, rule in enumerate(rules_of(self._game)) if behind and rule.id == behind.rule), 0
        )
        self._scrolled = (-1, 0)

    def matches(self) -> Sequence[Item]:
        return [Item(rule, rule.title) for rule in look_up(self._game, self.editor.text)]

    def draw(self, width: int, height: int) -> Lines:
        items, room = self.matches(), height - 1
        if not items:
            return super().draw(width, height)
        column = min(46, width // 3 + width // 50) if width >= _SIDE_BY_SIDE_FROM else 0
        text = _rule_text(items[self.chosen].value, width - column - 2 * bool(column))
        top = max(0, min(self._scrolled[1], len(text) - room)) if self._scrolled[0] == self.chosen else 0
        self._scrolled = (self.chosen, top)
        self.foot = "pgdn: more" if top + room < len(text) else f"{self.chosen + 1} of {len(items)}"
        if not column:
            return [self.box(width), *text[top : top + room]]
        titles, self.top = window_on(
            item_lines(items, self.chosen, column), self.chosen, self.chosen, room, self.top
        )
        rows = zip(filled(titles, column, room), filled(text[top:], width - column - 2, room), strict=True)
        return [self.box(width), *(joined(title, "  ", line) for title, line in rows)]

    def hints(self) -> Sequence[Hint]:
        return [("↑↓", "rule"), ("pagedown", "scroll"), ("escape", "close")]

    async def press(self, key: str) -> None:
        steps = {"pageup": -5, "pagedown": 5, "enter": 5}
        if key in steps:
            self._scrolled = (self.chosen, max(0, self._scrolled[1] + steps[key]))
        else:
            await super().press(key)


def _rule_text(rule: Rule, width: int) -> Lines:
    lines = wrap(Text(rule.title, "title"), width)
    for index, paragraph in enumerate(rule.paragraphs()):
        style = "warn" if index == 1 and rule.ruling else "dim" if index else ""
        lines += [*[Text()] * bool(index), *wrap(Text(paragraph, style), width)]
    return lines
