"""Reading TOML as people really save it, with faults named by file and line."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

from matinee.files.decoding import decoded, not_text
from matinee.files.toml_faults import (
    DEEPEST_NESTING,
    ODD_SPACES,
    TOO_DEEP,
    Fault,
    Outline,
    Place,
    as_saved,
    key_form,
)
from matinee.games.core.refusals import Malformed
from matinee.text import clean, clean_all, clean_line

__all__ = ["Document", "Place", "key_form"]

LARGEST_FILE = 1_000_000

# tomllib's time and memory grow with the square of a key's parts, so it is never shown a hundred of them.
_GAP = f"[ {ODD_SPACES}]*+"
_ENDLESS_KEY = re.compile(rf"""(?:\.{_GAP}(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'){_GAP}){{100}}""")


class Document:
    def __init__(self, name: str, text: str, warnings: Sequence[str] = ()) -> None:
        """`warnings` are about how the file was decoded. Whoever reads the document passes them on."""
        self.name, self.warnings = clean_line(name), list(warnings)
        if len(text) > LARGEST_FILE:
            raise _too_large(self.name)
        if "\0" in text:
            raise not_text(self.name)
        self._text = clean(text)
        data = self._parse()
        if _is_irregular(data) and (fault := self._outline.doubled_or_too_deep):
            raise self._refusal(fault)
        self.data: dict[str, Any] = clean_all(data)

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
        read = decoded(content, clean_line(Path(name).name), toml=True)
        return cls(name, read.text, read.warnings)

    def fault(self, place: Place, message: str) -> Malformed:
        return self._refusal(Fault(self._outline.line_of(place), message))

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self._text)

    def _refusal(self, fault: Fault) -> Malformed:
        where = f"{self.name}, line {fault.line}" if fault.line else self.name
        return Malformed(" ".join((f"{where}: {fault.message}", *self.warnings)))

    def _parse(self) -> dict[str, Any]:
        if endless := _ENDLESS_KEY.search(self._text):
            raise self._refusal(Fault(self._text.count("\n", 0, endless.start()) + 1, TOO_DEEP))
        with suppress(ValueError, RecursionError):
            return tomllib.loads(self._text)
        self._text = as_saved(self._text)
        try:
            return tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            fault = self._outline.doubled_or_too_deep or self._outline.explained(error)
        except RecursionError:
            fault = self._outline.doubled_or_too_deep or Fault(0, TOO_DEEP)
        except ValueError:
            fault = Fault(0, "it holds a number that is far too long.")
        raise self._refusal(fault)


def _too_large(name: str) -> Malformed:
    return Malformed(f"{name} is too large: the limit is {LARGEST_FILE // 1000:,} kB.")


def _is_irregular(value: object, depth: int = 0) -> bool:
    """Whether it is nested deeply, or has two keys that differ only as `key_form` forgives."""
    if depth > DEEPEST_NESTING:
        return True
    if isinstance(value, dict):
        return len(set(map(key_form, value))) < len(value) or any(
            _is_irregular(item, depth + 1) for item in value.values()
        )
    return isinstance(value, list) and any(_is_irregular(item, depth + 1) for item in value)
