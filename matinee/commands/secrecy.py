"""Words that ask for secrecy, such as "secretly".

A command that ends in one is made secret or refused, and is never made public.
"""

import re
from contextlib import suppress
from itertools import pairwise

from matinee.commands.grammar import SECRET_ENDING, Fields, keyword_places, read_fields, tokens_of
from matinee.games.core.kinds import Context, Flag, Prose, Words, unquoted
from matinee.games.core.moves import Move, Param, params_of
from matinee.games.core.refusals import Ambiguous, Illegal, Refusal
from matinee.games.core.view import View
from matinee.text import fold

_FLAG_KEYS = ("secretly", "secret", "hidden")
# These also end ordinary purposes, as in "for staying hidden", so they count only in a line that has none.
_WEAK_ENDING = re.compile(r'(?<!\S)(?:hidden|private)[^\w"”]*$', re.IGNORECASE)
_PURPOSE_KEYS = ("for", "to")
# Words that are left dangling once the word of secrecy after them is removed.
_JOINING_MARKS = " \n,;:([*_-–—"


def secret_field(move: type[Move]) -> tuple[Param, object] | None:
    """The field that makes a move secret, whatever its keyword, and the value that does so."""
    for param in params_of(move):
        if isinstance(param.kind, Flag) and param.key in _FLAG_KEYS:
            return param, True
        if param.bare and isinstance(param.kind, Words) and "private" in param.kind.words:
            return param, "private"
    return None


def read_command(move: type[Move], words: str, view: View) -> Fields:
    """The fields of a typed command, with its secret field set if the line asks for secrecy."""
    if field := secret_field(move):
        return _read_as_asked(move, words, view, *field)
    ending = SECRET_ENDING.search(words)
    if ending is None:
        return _read_literally(move, words, view)
    if move.takes_any_ending(view):
        with suppress(Refusal):
            fields = read_fields(move, words, view)
            # A title may end in "secret", but only prose ends in "secretly".
            in_prose = any(
                isinstance(param.kind, Prose) and param.name in fields for param in params_of(move)
            )
            if in_prose or ending[1].lower() == "secret":
                return fields
        return read_fields(move, _before(ending), view)
    if _name_that_ends(move, words, view):
        return read_fields(move, words, view)
    raise Illegal(
        f"/{move.word} cannot be secret, so nothing was done. Leave “{ending[1]}” out or, if it is part of"
        " a name or some text, put that in quotes."
    )


def without_secrecy(move: type[Move], words: str) -> str:
    """The words less any that ask for secrecy: at the end, or just before one of the move's keywords."""
    places, tokens = keyword_places(move, words), tokens_of(words)
    ending = SECRET_ENDING.search(words)
    if not ending and not any(token.word in _PURPOSE_KEYS for token in tokens):
        ending = _WEAK_ENDING.search(words)
    if ending:
        return _before(ending)
    for at, (token, following) in enumerate(pairwise(tokens), start=1):
        # With a capital, as in "flaw Dark Secret with Tough", it is part of a name.
        asks = at in places and not words.endswith("Secret", 0, token.end)
        if (
            asks
            and SECRET_ENDING.search(token.word)
            and (ending := SECRET_ENDING.search(words, 0, token.end))
        ):
            return f"{_before(ending)} {words[following.start :]}"
    return words


def _read_as_asked(move: type[Move], words: str, view: View, param: Param, value: object) -> Fields:
    rest = without_secrecy(move, words)
    if rest == words:
        return _read_literally(move, words, view)
    if SECRET_ENDING.search(words) and (name := _name_that_ends(move, words, view)):
        raise Ambiguous(
            f"Is this secret, or is that only the name {name}? Put the name in quotes, and add “secretly”"
            " if you mean it."
        )
    fields = read_fields(move, rest, view)
    if fields.get(param.name, value) != value:
        raise Ambiguous(f"It cannot be both {fields[param.name]} and secret. Leave one out.")
    return fields | {param.name: value}


def _read_literally(move: type[Move], words: str, view: View) -> Fields:
    """Prose keeps its quotes, except any that only mark a word such as "secret" as ordinary text."""
    fields = read_fields(move, words, view)
    for param in params_of(move):
        if isinstance(param.kind, Prose) and param.name in fields and not move.takes_any_ending(view):
            bare = unquoted(fields[param.name])
            fields[param.name] = bare if SECRET_ENDING.search(bare) else fields[param.name]
    return fields


def _before(ending: re.Match[str]) -> str:
    return ending.string[: ending.start()].rstrip(_JOINING_MARKS)


def _name_that_ends(move: type[Move], words: str, view: View) -> str:
    """Something already at the table, such as a flaw called Dark Secret, whose whole name ends the line."""
    try:
        fields = read_fields(move, words, view)
    except Refusal:
        return ""
    context, line = Context(view, fields), f" {fold(words)}"
    given = (param for param in params_of(move) if param.name in fields and not param.bare)
    labels = (option.label for param in given for option in param.kind.options(context))
    return next((label for label in labels if line.endswith(f" {fold(label)}")), "")
