"""The kinds of value that a move's fields take: how each is read, checked, written and suggested."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from typing import Generic, NamedTuple, cast

from typing_extensions import TypeVar

from matinee.games.core.game_state import GameState
from matinee.games.core.refusals import Ambiguous, Illegal, Malformed, Refusal
from matinee.games.core.view import View
from matinee.text import LONGEST_NAME, best_matches, clean, clean_line, fold, listed, shortened

T = TypeVar("T")
U = TypeVar("U")
S = TypeVar("S", bound=GameState)
# What a choice stands for: an id, unless it says otherwise.
V = TypeVar("V", default=str)
V_co = TypeVar("V_co", default=str, covariant=True)

LONGEST_PROSE = 20_000
_QUOTED = re.compile(r'["“]([^"“”]*)["”]')
_MOST_NAMED = 6
# A name has fewer words than this.
_MOST_JOINTS = 32


class Context(NamedTuple):
    """What a field is read against: the seat's view, and the fields read before it."""

    view: View
    values: Mapping[str, object]

    def game(self, state: type[S]) -> S:
        return self.view.of(state).game

    def value(self, name: str, default: T) -> T:
        """An earlier field, which has the default's type."""
        found = self.values.get(name)
        return default if found is None else cast("T", found)


class Option(NamedTuple, Generic[V_co]):
    value: V_co
    label: str
    note: str = ""


def unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text.strip())
    return quoted[1] if quoted else text.strip()


def quoted(name: str) -> str:
    """A name in quotes, so that none of its words is read as a keyword."""
    return name if not name or any(mark in name for mark in '"“”') else f'"{name}"'


def too_long(text: str) -> Malformed:
    return Malformed(f"“{shortened(text)}” is too long to be understood.")


class Kind(Generic[T]):
    """Subclass this for a value with a spelling of its own; only `read` and `write` are needed."""

    placeholder = "VALUE"
    # A greedy kind takes as many words as it can, keywords included. Others stop at the first keyword.
    greedy = False
    # What completion puts after a value.
    ending = " "
    # Longer text is refused unread, since a value is tried at many lengths.
    longest_typed: float = 2500

    def read(self, text: str, context: Context) -> T:
        raise NotImplementedError

    def check(self, value: T, context: Context) -> T:
        """Refuse a value that is out of bounds, whether typed or from a form; return it cleaned."""
        return value

    def write(self, value: T, context: Context) -> str:
        return str(value)

    def options(self, context: Context) -> Sequence[Option[object]]:
        """Values to offer in completion and forms. `read` understands each label."""
        return ()


class Flag(Kind[bool]):
    """True when its keyword is typed."""

    placeholder = ""

    def read(self, text: str, context: Context) -> bool:
        return True


class Number(Kind[int]):
    placeholder = "N"

    def __init__(self, low: int, high: int, noun: str = "The number") -> None:
        self.low, self.high, self.noun = low, high, noun

    def read(self, text: str, context: Context) -> int:
        digits = fold(unquoted(text))
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits):
            raise Malformed(f"“{shortened(text)}” is not a whole number from {self.low} to {self.high}.")
        return self.check(int(digits), context)

    def check(self, value: int, context: Context) -> int:
        if not self.low <= value <= self.high:
            raise Illegal(f"{self.noun} must be from {self.low} to {self.high}, not {value}.")
        return value


class Amount(Kind[str]):
    """A new value, or with a sign a change to the old one."""

    placeholder = "N|+N|-N"

    def read(self, text: str, context: Context) -> str:
        return self.check(fold(text), context)

    def check(self, value: str, context: Context) -> str:
        if not re.fullmatch(r"(?:[+-]|=-?)?[0-9]{1,9}", value):
            raise Malformed(f"“{shortened(value)}” is not a value such as 3, or a change such as +1 or -2.")
        return value

    @staticmethod
    def applied(amount: str, old: int) -> int:
        return int(amount.lstrip("=")) + (old if amount[0] in "+-" else 0)


class Name(Kind[str]):
    """One line of free text, with suggestions if there are any."""

    # Its own refusal gives the limit.
    longest_typed = inf

    def __init__(
        self,
        placeholder: str = "NAME",
        longest: int = LONGEST_NAME,
        suggest: Callable[[Context], Iterable[Option]] = lambda _: (),
    ) -> None:
        self.placeholder, self.longest, self._suggest = placeholder, longest, suggest

    def read(self, text: str, context: Context) -> str:
        if "\n" in text.strip():
            raise Malformed(f"The {self.placeholder.lower()} must be on one line.")
        return self.check(unquoted(text), context)

    def check(self, value: str, context: Context) -> str:
        return self._within_limits(clean_line(value))

    def options(self, context: Context) -> Sequence[Option]:
        return list(self._suggest(context))

    def _within_limits(self, text: str) -> str:
        # A trailing zero-width joiner would merge with the next cell on the screen.
        text = re.sub(r"(?<!\u200d)\u200d++(?=\s|$)", "", text)
        if not text:
            raise Malformed(f"The {self.placeholder.lower()} is empty.")
        if len(text) > self.longest:
            raise Malformed(
                f"“{shortened(text, 20)}” has {len(text):,} characters, and the limit is {self.longest:,}."
            )
        return text


def checked_name(text: str) -> str:
    """A name that comes from a file, held to what could be typed."""
    return Name()._within_limits(clean_line(text))


class File(Name):
    """A path on the machine that holds the table."""

    def check(self, value: str, context: Context) -> str:
        # Unlike a name, it keeps its doubled and unusual spaces.
        return self._within_limits(clean(value).strip())


class Clearable(Name):
    """Free text that a pair of empty quotes clears. Whatever keeps the text checks its length."""

    def check(self, value: str, context: Context) -> str:
        return value


class Prose(Name):
    """The rest of the line as it was typed, with its quotes and paragraphs."""

    greedy = True

    def __init__(self, placeholder: str = "TEXT", longest: int = LONGEST_PROSE) -> None:
        super().__init__(placeholder, longest)

    def read(self, text: str, context: Context) -> str:
        return self.check(text, context)

    def check(self, value: str, context: Context) -> str:
        return self.checked(value)

    def checked(self, value: str) -> str:
        return self._within_limits(clean(value).strip())


class Pick(Kind[V]):
    """One of the options that the view holds, named exactly or by a unique start."""

    greedy = True
    longest_typed = 500

    def __init__(
        self, noun: str, options: Callable[[Context], Iterable[Option[V]]], placeholder: str = ""
    ) -> None:
        self.noun, self._options = noun, options
        self.placeholder = placeholder or noun.upper().replace(" ", "-")

    def options(self, context: Context) -> Sequence[Option[V]]:
        return list(self._options(context))

    def read(self, text: str, context: Context) -> V:
        options = self.options(context)
        wanted = unquoted(text)
        # A name may itself be in quotes, so it is tried as typed first.
        matches = best_matches(text, options, _label)
        if not matches and wanted != text:
            matches = best_matches(wanted, options, _label)
        if wanted and matches and all(match.value == matches[0].value for match in matches):
            return matches[0].value
        if wanted and matches:
            raise Ambiguous(f"“{shortened(wanted)}” could be {_some_of(matches)}.")
        choices = f"Choose {_some_of(options)}." if options else "There is none to choose."
        raise Malformed(f"No {self.noun} here is called “{shortened(wanted)}”. {choices}")

    def check(self, value: V, context: Context) -> V:
        if all(option.value != value for option in self.options(context)):
            raise Illegal(f"That {self.noun} cannot be chosen now.")
        return value

    def write(self, value: V, context: Context) -> str:
        return next((option.label for option in self.options(context) if option.value == value), "")


class Offered(Pick[V]):
    """Offers what can be chosen now, and understands the rest too, so that a refusal can say why not."""

    def __init__(
        self,
        noun: str,
        known: Callable[[Context], Iterable[Option[V]]],
        offered: Callable[[Context], Iterable[Option[V]]],
    ) -> None:
        super().__init__(noun, offered)
        self.known = Pick(noun, known)

    def read(self, text: str, context: Context) -> V:
        return self.known.read(text, context)

    def check(self, value: V, context: Context) -> V:
        return self.known.check(value, context)

    def write(self, value: V, context: Context) -> str:
        return self.known.write(value, context)


class Words(Pick):
    """One of a few fixed words."""

    def __init__(self, noun: str, words: Iterable[str]) -> None:
        self.words = tuple(words)
        super().__init__(noun, lambda _: [Option(word, word) for word in self.words])
        if len(self.words) <= 4:
            self.placeholder = "|".join(self.words)


class Many(Kind[tuple[T, ...]]):
    """Several values with commas between them. Repeating the keyword adds more."""

    longest_typed = inf

    def __init__(self, item: Kind[T], most: int = 24, *, repeats: bool = False) -> None:
        self.item, self.most, self.repeats = item, most, repeats
        self.placeholder, self.greedy = f"{item.placeholder},…", item.greedy

    def read(self, text: str, context: Context) -> tuple[T, ...]:
        pieces = [piece for piece in _split_outside(text, ",") if piece.strip()]
        if len(pieces) > self.most * 4:
            raise Illegal(f"That list is too long: the limit is {self.most}.")
        if overlong := next((piece for piece in pieces if len(piece) > self.item.longest_typed), ""):
            raise too_long(overlong)
        values: list[T] = []
        while pieces:
            value, used = self._read_first(pieces, context)
            values.append(value)
            del pieces[:used]
        return tuple(values)

    def _read_first(self, pieces: list[str], context: Context) -> tuple[T, int]:
        # A name on offer may hold commas of its own.
        for used in range(min(len(pieces), 4) if self.greedy else 1, 1, -1):
            try:
                return self.item.read(",".join(pieces[:used]).strip(), context), used
            except Refusal:
                continue
        return self.item.read(pieces[0].strip(), context), 1

    def check(self, value: tuple[T, ...], context: Context) -> tuple[T, ...]:
        if len(value) > self.most:
            raise Illegal(f"That list has {len(value)} items, and the limit is {self.most}.")
        checked = tuple(self.item.check(item, context) for item in value)
        for index, item in enumerate(checked):
            if not self.repeats and item in checked[:index]:
                raise Illegal(f"{self.item.write(item, context)} is named twice.")
        return checked

    def write(self, value: tuple[T, ...], context: Context) -> str:
        return ", ".join(self.item.write(item, context) for item in value)

    def options(self, context: Context) -> Sequence[Option[object]]:
        return self.item.options(context)


class Joined(Kind[tuple[T, U | None]]):
    """Two values with a word between, as in `Low Tackle on Thug`; with no word, as in `Katana 8`."""

    def __init__(self, left: Kind[T], word: str, right: Kind[U], *, optional: bool = False) -> None:
        self.left, self.right, self.optional = left, right, optional
        self._joint = f" {word} " if word else " "
        tail = self._joint + right.placeholder
        self.placeholder = left.placeholder + (f"[{tail}]" if optional else tail)
        self.greedy = left.greedy and right.greedy

    def read(self, text: str, context: Context) -> tuple[T, U | None]:
        refusals: list[Refusal] = []
        joints = [found.start() for found in re.finditer(re.escape(self._joint), text, re.IGNORECASE)]
        for at in reversed(joints[-_MOST_JOINTS:]):
            try:
                left = self.left.read(text[:at], context)
                return left, self.right.read(text[at + len(self._joint) :], context)
            except Refusal as refusal:
                refusals.append(refusal)
        if self.optional:
            try:
                return self.left.read(text, context), None
            except Refusal as refusal:
                refusals.append(refusal)
        raise refusals[0] if refusals else Malformed(f"Write “{shortened(text)}” as {self.placeholder}.")

    def check(self, value: tuple[T, U | None], context: Context) -> tuple[T, U | None]:
        left, right = value
        if right is None and not self.optional:
            raise Malformed(f"Write it as {self.placeholder}.")
        return self.left.check(left, context), None if right is None else self.right.check(right, context)

    def write(self, value: tuple[T, U | None], context: Context) -> str:
        left, right = value
        tail = "" if right is None else self._joint + self.right.write(right, context)
        return self.left.write(left, context) + tail

    def options(self, context: Context) -> Sequence[Option[object]]:
        lefts = self.left.options(context)
        return [Option((left.value, None), left.label, left.note) for left in lefts]


def _label(option: Option[object]) -> str:
    return option.label


def _some_of(options: Sequence[Option[object]]) -> str:
    names = [option.label for option in options[:_MOST_NAMED]]
    more = [f"{len(options) - _MOST_NAMED} more"] if len(options) > _MOST_NAMED else []
    return listed(names + more, "or")


def _split_outside(text: str, separator: str) -> list[str]:
    """Split, except inside quotes or round brackets."""
    return re.findall(rf'(?:"[^"]*"|“[^“”]*”|\([^()]*\)|[^{separator}])+', text)
