"""Finding the line of a fault in a TOML file, and a fix to suggest. Only tomllib judges what is TOML."""

import re
import tomllib
from collections import Counter
from typing import NamedTuple

from matinee.text import fold, shortened

DEEPEST_NESTING = 12
TOO_DEEP = f"this is nested too deeply. The limit is {DEEPEST_NESTING} levels."
ODD_SPACES = "\u00a0\u2000-\u200b\u202f\u3000"

# Where a value is: keys as `key_form` gives them, and positions in lists.
Place = tuple[str | int, ...]

# A string that is never closed is taken whole too, so that no text is scanned more than twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'.*?\'{3,5}|(?P<open_lines>(?:"""|\'\'\').*)'
    r'|"(?:[^"\\\n]|\\[^\n])*+"|\'[^\'\n]*+\'|(?P<open>["\'][^\n]*)|#[^\n]*',
    re.DOTALL,
)
_KEPT_OR_ODD_SPACE = re.compile(f"{_STRING_OR_COMMENT.pattern}|(?P<space>[{ODD_SPACES}])", re.DOTALL)
_STATEMENT = re.compile(r"\s*+(?:\[\[(?P<list>[^\]]++)\]\]|\[(?P<table>[^\]]++)\]|(?P<key>[^=]++)=)")
_BARE_WORDS = re.compile(
    r"(?:^|[=\[,]\s*+)(?!(?:true|false|[0-9]++)\s*+(?:[,\]}]|$))([^\W_][^=,\[\]{}]*+)(?:[,\]}]|$)"
)
_ESCAPE = re.compile(r'\\(?:[btnfr"\\]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}| *+$)')
# On Python 3.11 only the message has the line and column.
_POSITION = re.compile(r"([0-9]+)[^0-9]+([0-9]+)")


class Fault(NamedTuple):
    # 0 for the file as a whole.
    line: int
    message: str


def key_form(key: str) -> str:
    """Keys match whatever their case, and with spaces, hyphens or underscores."""
    return re.sub(r"[ _-]+", "_", fold(key))


def as_saved(text: str) -> str:
    """Undo what chat apps and web pages do to a file: a code fence around it, and odd spaces in it."""
    if fenced := re.fullmatch(r"(\s*+)```\w*+(\n.*\n)```\s*+", text, re.DOTALL):
        text = fenced[1] + fenced[2]
    return _KEPT_OR_ODD_SPACE.sub(lambda found: " " if found["space"] else found[0], text)


class Outline:
    """The line on which each table and key of a file starts."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        # The lines with their strings and comments blanked, so that only their structure is left.
        self._skeleton = _STRING_OR_COMMENT.sub(_blanked, text).split("\n")
        self._places: dict[Place, int] = {}
        self.doubled_or_too_deep = self._map_places()

    def line_of(self, place: Place) -> int:
        known = next((place[:end] for end in range(len(place), 0, -1) if place[:end] in self._places), ())
        line = self._places.get(known, 0)
        # Inside a list or table that is written inline, look on for the key itself.
        rest = place[len(known) :]
        if line and rest and isinstance(rest[-1], str):
            ends = min((at for at in self._places.values() if at > line), default=len(self._lines) + 1)
            pattern = re.compile(rf"(?<![^\W_]){re.escape(rest[-1])}_?=")
            found = [at for at in range(line, ends) if pattern.search(key_form(self._skeleton[at - 1]))]
            index = next((step for step in rest if isinstance(step, int)), 0)
            return found[min(index, len(found) - 1)] if found else line
        return line

    def explained(self, error: tomllib.TOMLDecodeError) -> Fault:
        complaint, _, where = str(error).rpartition(" (")
        if position := _POSITION.search(where):
            number, column = int(position[1]), int(position[2])
        else:
            opened = (at for at, text in enumerate(self._skeleton, 1) if re.search("[\"']", text))
            number, column = next(opened, max(self._places.values(), default=1)), 0
        skeleton, line = self._skeleton[number - 1], self._lines[number - 1]
        # tomllib stops just after a faulty escape.
        unescaped = _ESCAPE.sub(lambda escape: "_" * len(escape[0]), line)
        if "\\" in unescaped[max(0, column - 3) : column] and "\\" not in skeleton:
            return Fault(number, "a backslash in quoted text must be doubled.")
        unknown = (
            f"“{shortened(line)}” cannot be read ({shortened(complaint.lower(), 80)})."
            " Is a comma or a bracket missing?"
        )
        return Fault(number, _mend(skeleton) or unknown)

    def _map_places(self) -> Fault | None:
        """Stops at the first key that is doubled, or line that is nested too deeply."""
        places = self._places
        lengths: Counter[Place] = Counter()
        table: Place = ()
        depth = 0
        for number, line in enumerate(self._skeleton, start=1):
            if not depth and (found := _STATEMENT.match(line)):
                kind = found.lastgroup or ""
                keys = [
                    key_form(key.strip(" \"'"))
                    for key in self._lines[number - 1][slice(*found.span(kind))].split(".")
                ]
                if len(keys) > DEEPEST_NESTING:
                    return Fault(number, TOO_DEEP)
                place: Place = table if kind == "key" else ()
                for key in keys:
                    in_a_list = kind != "key" and lengths[place]
                    place = (*place, lengths[place] - 1, key) if in_a_list else (*place, key)
                if kind == "list":
                    places.setdefault(place, number)
                    lengths[place] += 1
                    place = (*place, lengths[place] - 1)
                if place in places and kind != "list":
                    return Fault(number, _doubled(kind, keys[-1], places[place]))
                places[place] = number
                table = table if kind == "key" else place
            for bracket in re.findall(r"[\[\]{}]", line):
                depth = max(0, depth + (1 if bracket in "[{" else -1))
                if depth > DEEPEST_NESTING:
                    return Fault(number, TOO_DEEP)
            if re.search(rf"(?:\.[\w \"'-]++){{{DEEPEST_NESTING}}}", line):
                return Fault(number, TOO_DEEP)
        return None


def _blanked(found: re.Match[str]) -> str:
    """A string that is left open keeps its first quote."""
    blank = re.sub(r"[^\n]", " " if found[0][0] == "#" else "_", found[0])
    return found[0][0] + blank[1:] if found.lastgroup else blank


def _doubled(kind: str, key: str, first_line: int) -> str:
    key = shortened(key)
    mend = f"Keep one, or write [[{key}]] for each of several." if kind == "table" else "Keep one."
    return f"“{key}” is given twice, here and on line {first_line}. {mend}"


def _mend(skeleton: str) -> str:
    key, equals, value = (part.strip() for part in skeleton.partition("="))
    if re.search("[“”‘’„]", skeleton) and not re.search("[\"']", skeleton):
        return 'curly quotes cannot enclose text. Use straight ones: "like this".'
    if re.search("[\"']", skeleton):
        return 'a quote is not closed. Text of several lines goes between triple quotes: """.'
    if not equals and ":" in key:
        return "use = between a key and its value, not a colon."
    if equals and not value:
        return f"“{shortened(key)}” has no value. Give it one, or remove the line."
    if equals and re.fullmatch(r"[\w-]++(?: ++[\w-]++)+", key) and not key.startswith("_"):
        return f"a key cannot hold spaces. Write {shortened(key_form(key))}."
    if value.lower() in ("true", "false", "yes", "no") and value not in ("true", "false"):
        return f"write {'true' if value.lower() in ('true', 'yes') else 'false'}, in small letters."
    if re.search(r"__[^_,\]}=]++__", value) and value[0] == "_":
        return 'a quote inside quoted text needs a backslash before it: \\".'
    if bare := _BARE_WORDS.search(value):
        return f'text needs quotes. Write "{shortened(bare[1])}".'
    return ""
