"""Cleaning and matching what people type."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

LONGEST_NAME = 60
# Far above anything that a move accepts, so that the refusal comes with its reason and the text is kept.
LONGEST_DRAFT = 100_000

_ESCAPE_SEQUENCE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
_LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Controls, direction overrides, surrogates and non-characters: each harms a terminal or an export.
_UNSAFE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_PLAIN_PUNCTUATION = str.maketrans("‘’ʼ“”–—−øłđ", "'''\"\"---old")
_NOT_ASCII = re.compile("[^\x00-\x7f][^\x00-\x7f]{0,30}")
_WORD_START = re.compile(r"(?<![\w'])\w")


def clean(text: str) -> str:
    """Remove whatever a terminal would act on. Line breaks stay."""
    if text.replace("\n", "").isprintable() or not _UNSAFE.search(text):
        return text
    text = _LINE_BREAK.sub("\n", _ESCAPE_SEQUENCE.sub("", text))
    return _UNSAFE.sub("", text.replace("\t", " "))


def clean_line(text: str) -> str:
    """Clean text that must fit one line, such as a name. With nothing to see in it, it is empty."""
    line = " ".join(clean(text).split())
    visible = line.isascii() or any(unicodedata.category(letter)[0] not in "CMZ" for letter in line)
    return line if visible else ""


def clean_all(value: Any) -> Any:
    """Clean every string in nested lists, tuples and dicts."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, dict):
        return {clean_all(key): clean_all(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [clean_all(item) for item in value]
    return value


def fold(text: str) -> str:
    """The form in which text is compared: no case, accents, curly quotes or extra spaces."""
    return " ".join(fold_letters(text).split())


def fold_letters(text: str) -> str:
    """As `fold`, with spaces and line breaks left as they are."""
    text = text.casefold().replace("`", "'")
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: _unaccented(run[0]), text)


@lru_cache(maxsize=1024)
def _unaccented(run: str) -> str:
    letters = unicodedata.normalize("NFKD", run.translate(_PLAIN_PUNCTUATION))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _closeness(typed: str, name: str) -> int | None:
    if typed not in name:
        return None
    if name == typed:
        return 0
    if name.startswith(typed):
        return 1
    if any(name.startswith(typed, word.start()) for word in _WORD_START.finditer(name)):
        return 2
    return None


# A list of names is matched again at every key, and for every piece of a typed list.
_folded_name = lru_cache(maxsize=4096)(fold)


def _scored(typed: str, items: Iterable[T], name: Callable[[T], str]) -> list[tuple[int, T]]:
    wanted = fold(typed)
    scores = ((_closeness(wanted, _folded_name(name(item))), item) for item in items)
    return [(score, item) for score, item in scores if score is not None]


def ranked(typed: str, items: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """Items that `typed` may mean: exact names, then prefixes, then starts of later words."""
    return [item for _, item in sorted(_scored(typed, items, name), key=lambda pair: pair[0])]


def best_matches(typed: str, items: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """The closest tier of `ranked`. Exactly one item means that the text is unambiguous."""
    scored = _scored(typed, items, name)
    closest = min((score for score, _ in scored), default=0)
    return [item for score, item in scored if score == closest]


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """Join as a sentence does: "a, b and c"."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: int, singular: str, plural: str = "") -> str:
    """A number with its noun: "1 card", "2 cards"."""
    return f"{number} {singular if abs(number) == 1 else plural or singular + 's'}"


def shortened(text: str, most: int = 40) -> str:
    """The start of some text on one line, for quoting in a message."""
    line = clean_line(text[: most * 4])
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"
