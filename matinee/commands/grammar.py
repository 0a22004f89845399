"""Reading the words after a command into its move's fields, and writing them back."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from matinee.games.core.kinds import Context, Flag, Many, Name, Number, Pick, Prose, Words, quoted, too_long
from matinee.games.core.moves import Move, Param, given_fields, params_of, short_usage_of
from matinee.games.core.refusals import Ambiguous, Malformed, Refusal
from matinee.games.core.view import View
from matinee.text import shortened

_TOKEN = re.compile(r'"[^"]*"\S*|“[^“”]*”\S*|\([^()]*\)\S*|\S+')
# A last word that asks for secrecy. With a closing quote after it, it is ordinary text.
SECRET_ENDING = re.compile(
    r'(?<![^\W_])(in\s+(?:secret|private)|secretly|secret|privately)(?:[^\w"”]|_)*$', re.IGNORECASE
)
_NUMBER = re.compile(r"[x×+-]?[0-9]+")
_CLOSING_QUOTES = ('"', "”")
# Names may hold keywords, so some lines have many readings. Real lines need a few dozen tries.
_MOST_TRIES = 600
# A long value counts as several tries, and so does a list.
_CHARACTERS_IN_A_TRY = 400
# So does a repeated keyword, which takes the search deeper into Python's stack.
_TRIES_IN_A_REPEAT = 3
_MOST_WORDS_IN_A_NAME = 12
_LONGEST_ENDING = 60
# Kinds of error, ranked. Of several at the same word, the last listed here is reported.
_SPARE, _MISPLACED, _UNLIKELY, _UNREAD, _AMBIGUOUS = range(5)


# A move's fields by name, as read from a typed line.
Fields = dict[str, Any]


class Token(NamedTuple):
    word: str
    start: int
    end: int


# A line is read several times over: for secrecy, for its preview, and to send it.
@lru_cache(maxsize=4)
def tokens_of(text: str) -> tuple[Token, ...]:
    return tuple(Token(found[0].lower(), *found.span()) for found in _TOKEN.finditer(text))


def keywords_of(move: type[Move]) -> dict[str, Param]:
    """Each word that starts a field, with that field."""
    keywords = {param.key: param for param in params_of(move) if param.key}
    for param in params_of(move):
        if param.bare and isinstance(param.kind, Words):
            keywords |= dict.fromkeys(param.kind.words, param)
    return keywords


def keyword_places(move: type[Move], text: str) -> set[int]:
    """Which of the text's tokens are keywords that can end a name.

    A flag that yields is one only at the end or before another keyword. A yielding key with a value is one
    after a number or a closing quote, and otherwise only if its value holds no number that a name could take.
    """
    keywords, tokens = keywords_of(move), tokens_of(text)
    places: set[int] = set()
    # Whether words come between this token and the next keyword, and whether they hold a digit.
    followed = numbered = False
    for at, token in reversed(list(enumerate(tokens))):
        param = keywords.get(token.word)
        if param is None or not param.yields:
            counts = param is not None
        elif isinstance(param.kind, Flag):
            counts = not followed
        else:
            before = text[max(0, token.start - _LONGEST_ENDING) : token.start]
            counts = (followed and not numbered) or _ends_a_name(move, before)
        if counts:
            places.add(at)
        # The words run on through "the secret door".
        followed = not counts or (token.word == "secret" and followed)
        numbered = followed and (numbered or any(map(str.isdigit, token.word)))
    return places


def _ends_a_name(move: type[Move], text: str) -> bool:
    *_, before, last = "", "", *SECRET_ENDING.sub("", text).lower().split()
    if last.isdecimal() and before not in keywords_of(move):
        # A number too great to follow a name is part of it, as in "Route 66".
        kinds = (param.kind for param in params_of(move) if param.positional)
        return all(int(last) <= kind.high for kind in kinds if isinstance(kind, Number))
    return bool(_NUMBER.fullmatch(last) or last.endswith(_CLOSING_QUOTES))


def read_fields(move: type[Move], text: str, view: View) -> Fields:
    """The fields that the text gives, which may be too few. All of the text is used, or it is refused."""
    first, rest = move.read_start(text, view) if text.strip() else ({}, text)
    return _Reading(move, rest, view).fields(first)


def missing_from(move: type[Move], fields: Mapping[str, object]) -> list[Param]:
    return [param for param in params_of(move) if param.required and param.name not in fields]


def understood(move: type[Move], fields: Mapping[str, object], view: View) -> str:
    """The fields spelt out in full, to show how a line was read."""
    context = Context(view, fields)
    parts = []
    for param in params_of(move):
        if param.name in fields:
            value = "" if isinstance(param.kind, Flag) else param.kind.write(fields[param.name], context)
            parts.append(f"{param.key} {shortened(value, 80)}".strip())
    return " · ".join(parts)


def line_of(move: Move, view: View) -> str:
    """The command that would be typed for a move. Fields that cannot be typed are left out."""
    fields = given_fields(move)
    context, keywords = Context(view, fields), keywords_of(type(move))
    parts = {}
    for param in params_of(type(move)):
        if param.name in fields:
            text = "" if isinstance(param.kind, Flag) else param.kind.write(fields[param.name], context)
            one_name = isinstance(param.kind, Name | Pick) and not isinstance(param.kind, Prose | Words)
            misleading = (
                "=" in text
                or SECRET_ENDING.search(text)
                or any(token.word in keywords for token in tokens_of(text))
            )
            parts[param] = f"{param.key} {quoted(text) if one_name and misleading else text}".strip()
    return f"/{move.word} {joined(type(move), parts)}".strip()


def joined(move: type[Move], parts: Mapping[Param, str]) -> str:
    """Join each field's words, quoting a name that would otherwise swallow the next keyword."""
    given = [param for param in params_of(move) if parts.get(param)]
    first = [param for param in given if param.positional]
    rest = sorted((param for param in given if not param.positional), key=lambda param: not param.yields)
    words = [parts[param] for param in (*first, *rest)]
    if first and rest and rest[0].yields and isinstance(first[-1].kind, Name):
        words[len(first) - 1] = quoted(parts[first[-1]])
    return " ".join(words)


class _Reading:
    """A backtracking search for a way to divide a line's words among the fields."""

    def __init__(self, move: type[Move], text: str, view: View) -> None:
        self._move, self._text, self._view = move, text, view
        self._tokens = tokens_of(text)
        self._keywords = keywords_of(move)
        self._places = keyword_places(move, text)
        self._tries = 0
        self._best: tuple[tuple[int, int], Refusal] | None = None

    def fields(self, first: Fields) -> Fields:
        waiting = [param for param in params_of(self._move) if param.positional and param.name not in first]
        fields = self._from(0, waiting, first)
        if fields is None:
            assert self._best is not None
            raise self._best[1]
        return fields

    def _from(self, at: int, waiting: list[Param], fields: Fields) -> Fields | None:
        if at == len(self._tokens):
            return fields
        if not waiting:
            return self._keyword(at, fields)
        param, later = waiting[0], waiting[1:]
        keyword_first = at in self._places and not param.required
        if keyword_first and (found := self._keyword(at, fields)) is not None:
            return found
        if keyword_first and not param.kind.greedy:
            return None
        found = self._value(at, param, later, fields)
        # Free text would swallow a misspelt name, so a field is never skipped for its sake.
        skippable = later and not param.required and not isinstance(later[0].kind, Name)
        return self._from(at, later, fields) if found is None and skippable else found

    def _keyword(self, at: int, fields: Fields) -> Fields | None:
        word = self._tokens[at].word
        param = self._keywords.get(word)
        if param is None:
            spare = shortened(self._text[self._tokens[at].start :])
            self._fail(
                at, _SPARE, Malformed(f"“{spare}” was not understood. Usage: {short_usage_of(self._move)}")
            )
        elif param.name in fields and not isinstance(param.kind, Many):
            self._fail(
                at,
                _MISPLACED,
                Malformed(f"{param.label} is given twice. Put a name with “{word}” in quotes."),
            )
        elif param.bare or isinstance(param.kind, Flag):
            return self._from(at + 1, [], fields | {param.name: word if param.bare else True})
        elif at + 1 == len(self._tokens):
            self._fail(at, _MISPLACED, Malformed(f"“{word}” needs {param.kind.placeholder} after it."))
        elif (found := self._value(at + 1, param, [], fields)) is not None:
            return found
        elif self._best and self._best[0] == (at + 1, _UNLIKELY) and isinstance(param.kind, Number):
            self._fail(at + 1, _UNLIKELY, Malformed(f"{self._best[1]} Put a name with “{word}” in quotes."))
        return None

    def _value(self, at: int, param: Param, waiting: list[Param], fields: Fields) -> Fields | None:
        start, longest = self._tokens[at].start, param.kind.longest_typed
        ends = self._ends(at, param, more_follow=bool(waiting))
        within = [end for end in ends if self._tokens[end - 1].end - start <= longest]
        if not within:
            self._fail(at, _UNREAD, too_long(self._text[start:]))
        for end in within:
            words = self._text[start : self._tokens[end - 1].end]
            self._count_try(param, words)
            try:
                value = param.kind.read(words, Context(self._view, fields))
            except Refusal as refusal:
                # Words with no digit were probably not meant as a number, so any other error is more useful.
                unlikely = isinstance(param.kind, Number) and not any(map(str.isdigit, words))
                self._fail(
                    at,
                    _AMBIGUOUS if isinstance(refusal, Ambiguous) else _UNLIKELY if unlikely else _UNREAD,
                    refusal,
                )
                continue
            if param.name in fields:
                value = fields[param.name] + value
                self._tries += _TRIES_IN_A_REPEAT
            if (found := self._from(end, waiting, fields | {param.name: value})) is not None:
                return found
        return None

    def _count_try(self, param: Param, words: str) -> None:
        items = 0 if isinstance(param.kind, Name | Pick) else words.count(",")
        self._tries += 1 + items + len(words) // _CHARACTERS_IN_A_TRY
        if self._tries > _MOST_TRIES:
            raise Malformed("That line has too many parts to read. Put names in quotes, or split it up.")

    def _ends(self, at: int, param: Param, *, more_follow: bool) -> list[int]:
        """Where a value that starts here may end, in the order to try."""
        last = len(self._tokens)
        if isinstance(param.kind, Prose) and param.kind.greedy:
            return [last]
        stops = [end for end in range(at + 1, last) if self._tokens[end].word in self._keywords] + [last]
        if param.key and isinstance(param.kind, Name):
            # The word is no keyword in "for the secret door".
            firm = {*self._places, last}
            stops = [
                end for end in stops if end + 1 in firm or end == last or self._tokens[end].word != "secret"
            ]
        if not param.kind.greedy:
            stops = [next(end for end in stops if end == last or self._cuts_short(param, end))]
        if more_follow:
            stops = sorted({*stops, *range(at + 1, min(stops[-1], at + _MOST_WORDS_IN_A_NAME))})
        return stops[::-1] if param.kind.greedy else stops

    def _cuts_short(self, param: Param, at: int) -> bool:
        """Whether the keyword here ends a value of this field."""
        keyword = self._keywords[self._tokens[at].word]
        item = param.kind.item if isinstance(param.kind, Many) else param.kind
        if param.key and isinstance(item, Name) and keyword.yields and not isinstance(keyword.kind, Flag):
            # Such text needs no number, so only a quote can show where it ends.
            return self._tokens[at - 1].word.endswith(_CLOSING_QUOTES)
        return at in self._places

    def _fail(self, at: int, weight: int, refusal: Refusal) -> None:
        # The reading that got furthest is the one that the person most likely meant.
        if self._best is None or (at, weight) >= self._best[0]:
            self._best = (at, weight), refusal
