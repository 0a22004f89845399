"""Reading TOML as people really save it, with faults named by file and line."""

import codecs
import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any, BinaryIO

from matinee.games.core.refusals import Malformed
from matinee.text import clean, clean_all, clean_line, fold, shortened

LARGEST_FILE = 1_000_000
DEEPEST_NESTING = 12

# Where a value is: keys as `key_form` gives them, and positions in lists.
Place = tuple[str | int, ...]

_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^"\\\n]|\\[^\n])*+"|\'[^\'\n]*\'|#[^\n]*',
    re.DOTALL,
)
_KEPT_OR_ODD_SPACE = re.compile(
    _STRING_OR_COMMENT.pattern + "|(?P<space>[\u00a0\u2000-\u200b\u202f\u3000])", re.DOTALL
)
_STATEMENT = re.compile(r"\s*(?:\[\[(?P<list>[^\]]+)\]\]|\[(?P<table>[^\]]+)\]|(?P<key>[^=]+)=)")
_BARE_WORDS = re.compile(
    r"(?:^|[=\[,]\s*)(?!(?:true|false|[0-9]+)\s*(?:[,\]}]|$))([^\W_][^=,\[\]{}]*)(?:[,\]}]|$)"
)


def key_form(key: str) -> str:
    """Keys match whatever their case, and with spaces, hyphens or underscores."""
    return re.sub(r"[ _-]+", "_", fold(key))


def decode_text(content: bytes) -> str:
    """UTF-8 or UTF-16, with or without a mark, or else Windows-1252."""
    if content[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return content.decode("utf-16", "replace")
    if b"\0" in content[:2]:
        return content.decode("utf-16-be" if content[0] == 0 else "utf-16-le", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


class Document:
    def __init__(self, name: str, text: str) -> None:
        self.name = clean_line(name)
        if len(text) > LARGEST_FILE:
            raise _too_large(self.name)
        if "\0" in text:
            raise Malformed(f"{self.name} is not a text file.")
        self._text = _as_saved(clean(text))
        # The text with its strings and comments blanked, so that only its structure is left.
        self._skeleton = _STRING_OR_COMMENT.sub(_blanked, self._text).split("\n")
        self._lines = self._text.split("\n")
        self._places = self._map_places()
        self.data: dict[str, Any] = clean_all(self._parse())

    @classmethod
    def from_path(cls, path: Path) -> "Document":
        try:
            if path.exists() and not path.is_file():
                raise Malformed(f"{path} is not a file.")
            with path.open("rb") as file:
                return cls.from_stream(str(path), file)
        except OSError as error:
            raise Malformed(f"{path} cannot be read: {error.strerror}.") from None

    @classmethod
    def from_stream(cls, name: str, stream: BinaryIO) -> "Document":
        content = stream.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise _too_large(name)
        return cls(name, decode_text(content))

    def fault(self, place: Place, message: str) -> Malformed:
        return self._fault_at(self._line_of(place), message)

    def _fault_at(self, line: int, message: str) -> Malformed:
        return Malformed(f"{self.name}, line {line}: {message}" if line else f"{self.name}: {message}")

    def _line_of(self, place: Place) -> int:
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

    def _map_places(self) -> dict[Place, int]:
        places: dict[Place, int] = {}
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
                    raise self._too_deep(number)
                place: Place = table if kind == "key" else ()
                for key in keys:
                    place = (
                        (*place, lengths[place] - 1, key)
                        if kind != "key" and lengths[place]
                        else (*place, key)
                    )
                if kind == "list":
                    places.setdefault(place, number)
                    lengths[place] += 1
                    place = (*place, lengths[place] - 1)
                if place in places and kind != "list":
                    raise self._fault_at(number, _doubled(kind, keys[-1], places[place]))
                places[place] = number
                table = table if kind == "key" else place
            for bracket in re.findall(r"[\[\]{}]", line):
                depth = max(0, depth + (1 if bracket in "[{" else -1))
                if depth > DEEPEST_NESTING:
                    raise self._too_deep(number)
            if re.search(rf"(?:\.[\w \"'-]++){{{DEEPEST_NESTING}}}", line):
                raise self._too_deep(number)
        return places

    def _too_deep(self, line: int) -> Malformed:
        return self._fault_at(line, f"this is nested too deeply. The limit is {DEEPEST_NESTING} levels.")

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            complaint, _, where = str(error).rpartition(" (at ")
            if found := re.match(r"line (\d+)", where):
                line = int(found[1])
            else:
                opened = (at for at, text in enumerate(self._skeleton, 1) if re.search("[\"']", text))
                line = next(opened, max(self._places.values(), default=1))
            raise self._fault_at(
                line, _mend(self._skeleton[line - 1], self._lines[line - 1], complaint)
            ) from None
        except ValueError:
            raise self._fault_at(0, "it holds a number that is far too long.") from None


def _too_large(name: str) -> Malformed:
    return Malformed(f"{name} is too large: the limit is {LARGEST_FILE // 1000:,} kB.")


def _as_saved(text: str) -> str:
    """Undo what chat apps and web pages do to a file: a code fence around it, and odd spaces in it."""
    if fenced := re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.DOTALL):
        text = fenced[1] + fenced[2]
    return _KEPT_OR_ODD_SPACE.sub(lambda found: " " if found["space"] else found[0], text)


def _blanked(found: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " " if found[0][0] == "#" else "_", found[0])


def _doubled(kind: str, key: str, first_line: int) -> str:
    mend = f"Keep one, or write [[{key}]] for each of several." if kind == "table" else "Keep one."
    return f"“{shortened(key)}” is given twice, here and on line {first_line}. {mend}"


def _mend(skeleton: str, line: str, complaint: str) -> str:
    key, equals, value = (part.strip() for part in skeleton.partition("="))
    if re.search("[“”‘’„]", skeleton) and not re.search("[\"']", skeleton):
        return 'curly quotes cannot enclose text. Use straight ones: "like this".'
    if "escape" in complaint.lower() or "Unescaped" in complaint:
        return "a backslash in quoted text must be doubled."
    if re.search("[\"']", skeleton):
        return 'a quote is not closed. Text of several lines goes between triple quotes: """.'
    if not equals and ":" in key:
        return "use = between a key and its value, not a colon."
    if equals and not value:
        return f"“{shortened(key)}” has no value. Give it one, or remove the line."
    if equals and re.fullmatch(r"[\w-]+(?: +[\w-]+)+", key) and not key.startswith("_"):
        return f"a key cannot hold spaces. Write {shortened(key_form(key))}."
    if value.lower() in ("true", "false", "yes", "no") and "Invalid value" in complaint:
        return f"write {'true' if value.lower() in ('true', 'yes') else 'false'}, in small letters."
    if re.search(r"__+[^_,\]}=]+__", value) and value[0] == "_":
        return 'a quote inside quoted text needs a backslash before it: \\".'
    if bare := _BARE_WORDS.search(value):
        return f'text needs quotes. Write "{shortened(bare[1])}".'
    return f"“{shortened(line)}” cannot be read ({complaint.lower()}). Is a comma or a bracket missing?"
