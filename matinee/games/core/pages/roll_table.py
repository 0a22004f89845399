"""Reading a page's list as a roll table."""

import re
from itertools import pairwise
from typing import NamedTuple

from matinee.games.core.pages.markdown import indent_of, without_front_matter

_FENCED = re.compile(r"^ *(```|~~~).*?(?:^ *\1|\Z)", re.DOTALL | re.MULTILINE)
_BULLET = re.compile(r" *+[-*+•] ++(?:\[.\] ++)?(?![-* ]*+$)")
_NUMBERS = re.compile(
    r"[ |*]*+(?P<low>[0-9]{1,4})(?: ?[-–—] ?(?P<high>[0-9]{1,4}))?\**(?:(?P<mark>[.):]| *\|)\**)? +(?=\S)"
)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)


class Row(NamedTuple):
    low: int
    high: int
    text: str


class RollTable(NamedTuple):
    rows: list[Row]
    # The sides of each die. Their sum picks the row.
    dice: tuple[int, ...]
    # Its own numbers leave gaps or overlap, so its lines were counted in order.
    renumbered: bool = False

    def text_at(self, total: int) -> str:
        return next(row.text for row in self.rows if row.low <= total <= row.high)


class _Item(NamedTuple):
    indent: int
    # Without its bullet, and then without its numbers too.
    whole: str
    text: str
    low: int | None = None
    high: int = 0
    bulleted: bool = False
    # A full stop or the like follows its numbers.
    marked: bool = False

    @property
    def width(self) -> int:
        return 1 if self.low is None else max(1, self.high - self.low + 1)


def _item_of(line: str) -> _Item | None:
    bullet = _BULLET.match(line)
    whole = line[bullet.end() if bullet else 0 :].strip()
    numbers = _NUMBERS.match(whole)
    if numbers is None:
        return _Item(indent_of(line), whole, whole, bulleted=True) if bullet else None
    low, high = (
        100 if each == "00" else int(each) for each in (numbers["low"], numbers["high"] or numbers["low"])
    )
    text = whole[numbers.end() :].strip(" |")
    return _Item(indent_of(line), whole, text, low, high, bool(bullet), bool(numbers["mark"]))


def _items_of(text: str) -> list[_Item]:
    lines = _FENCED.sub("", without_front_matter(text.replace("\u00a0", " "))).split("\n")
    items = [item for item in map(_item_of, lines) if item]
    plain = [item for item in items if item.bulleted or item.marked]
    # A line such as "6 Snow" is a row only among ranges, and one such as "1920 was wet" not even then.
    ranges = [item for item in items if item.width > 1 and (item.low or 0) <= 100]
    reach = max((item.high for item in ranges), default=-99) + 20
    items = (
        [item for item in items if item.bulleted or item.marked or item.high <= reach] if ranges else plain
    )
    outermost = min((item.indent for item in items), default=0)
    # Numbers may be padded to line up, so only a bullet or a deep indent makes a line part of another.
    return [item for item in items if item.indent <= outermost + (not item.bulleted)]


def roll_table_of(text: str) -> RollTable | None:
    items = _items_of(text)
    if not items:
        return None
    rows = [Row(item.low, item.high, item.text) for item in items if item.low is not None]
    in_order = all(row.low <= row.high for row in rows) and all(
        after.low == before.high + 1 for before, after in pairwise(rows)
    )
    has_ranges = any(item.width > 1 for item in items)
    numbered = has_ranges or all(item.marked for item in items)
    if numbered and len(rows) == len(items) and in_order:
        low, high = rows[0].low, rows[-1].high
        if low == 1:
            return RollTable(rows, (high,))
        if 1 < low <= 4 and high / low in _USUAL_SIDES:
            return RollTable(rows, (high // low,) * low)
    return _counted_in_order(items, has_ranges=has_ranges)


def _counted_in_order(items: list[_Item], *, has_ranges: bool) -> RollTable:
    rows: list[Row] = []
    renumbered, low = False, 1
    # In "- 3 wolves" the number is part of the text, unless it starts a run of ranges.
    labelled = has_ranges and next(item.low == at for at, item in enumerate(items, 1) if item.low is not None)
    for item in items:
        numbered = item.low is not None and (item.marked or not item.bulleted or labelled)
        width = item.width if numbered else 1
        renumbered |= numbered and item.low != low and (has_ranges or item.low != 1)
        rows.append(Row(low, low + width - 1, item.text if numbered else item.whole))
        low += width
    return RollTable(rows, (low - 1,), renumbered)
