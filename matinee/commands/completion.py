"""What could come next in a half-typed command, and how the line reads so far."""

from contextlib import suppress
from typing import NamedTuple

from matinee.commands.file_names import paths_starting
from matinee.commands.grammar import Fields, keywords_of, missing_from, read_fields, tokens_of, understood
from matinee.commands.parser import Parsed, Parser
from matinee.games.core.kinds import Context, File, Flag, Many
from matinee.games.core.moves import Move, Param, help_of, params_of, short_usage_of
from matinee.games.core.refusals import Refusal
from matinee.games.core.view import View
from matinee.text import fold, ranked

_LONGEST_COMPLETED = 600
# The line is read again for each word at which a field with no keyword may start.
_MOST_WORDS_BEFORE_A_FIELD = 24


class Completion(NamedTuple):
    """`label` is shown, and taking it makes the line `line`."""

    line: str
    label: str
    note: str = ""


def completions(commands: Parser, line: str) -> list[Completion]:
    if not line.startswith("/") or line.startswith("//") or len(line) > _LONGEST_COMPLETED:
        return []
    head, acting = "", commands.acting
    if line.lower().startswith("/as ") and " /" in line:
        head, line = line[: line.index(" /") + 1], line[line.index(" /") + 1 :]
        with suppress(Refusal):
            acting = read_fields(commands.by_word["as"], head[4:], commands.view_as(acting)).get("character")
    word, space, words = line[1:].partition(" ")
    if not space:
        moves = commands.spellings(commands.offers())
        offered = [each for each in moves if each.startswith(word.lower())]
        offered.sort(key=lambda each: each != word.lower())
        return [Completion(f"{head}/{each} ", f"/{each}", help_of(moves[each])) for each in offered]
    move = commands.find(word)
    if move is None or move not in commands.offers():
        return []
    found = _within(move, words, commands.view_as(acting))
    return [each._replace(line=f"{head}/{word} {each.line}") for each in found]


def preview(commands: Parser, line: str) -> tuple[str, bool]:
    """A sentence on how a command is understood so far, and whether it could be sent as it is."""
    try:
        parsed = commands.parse(line)
    except Refusal as refusal:
        return str(refusal), False
    if not isinstance(parsed, Parsed):
        return "", True
    if missing_from(parsed.move, parsed.fields) or not parsed.fields:
        return short_usage_of(parsed.move), not missing_from(parsed.move, parsed.fields)
    fields = understood(parsed.move, parsed.fields, commands.view_as(parsed.acting))
    drawn = f" = {parsed.supply.typed.strip()}" if parsed.supply.typed else ""
    return f"{parsed.move.word}: {fields}{drawn}", True


def _within(move: type[Move], words: str, view: View) -> list[Completion]:
    keywords = keywords_of(move)
    tokens = tokens_of(words)
    finished = [token for token in tokens if token.end < len(words)]
    values: list[Completion] = []
    for token in reversed(finished):
        if (param := keywords.get(token.word)) and param.key and not isinstance(param.kind, Flag):
            values = _values(
                param, words, token.end + 1, Context(view, _read(move, words[: token.start], view))
            )
            break
    values = values or _positional(move, words, view)
    start = tokens[-1].start if len(tokens) > len(finished) else len(words)
    try:
        fields = read_fields(move, words[:start], view)
    except Refusal:
        return values
    if any(param.positional for param in missing_from(move, fields)):
        return values
    return values + [
        Completion(f"{words[:start]}{keyword} ", keyword, param.help)
        for keyword, param in keywords.items()
        if keyword.startswith(words[start:].lower())
        and (param.name not in fields or isinstance(param.kind, Many))
    ]


def _positional(move: type[Move], words: str, view: View) -> list[Completion]:
    positional = [param for param in params_of(move) if param.positional]
    tokens = tokens_of(words)[:_MOST_WORDS_BEFORE_A_FIELD]
    for start in (0, *(token.end + 1 for token in tokens if token.end < len(words))):
        fields = _read(move, words[:start], view)
        waiting = [param for param in positional if param.name not in fields]
        named_so_far = len(fields) == len(positional) - len(waiting)
        if not (waiting and named_so_far):
            break
        if (fields or not start) and (found := _values(waiting[0], words, start, Context(view, fields))):
            return found
    return []


def _read(move: type[Move], words: str, view: View) -> Fields:
    try:
        return read_fields(move, words, view)
    except Refusal:
        return {}


def _values(param: Param, words: str, start: int, context: Context) -> list[Completion]:
    if isinstance(param.kind, Many) and "," in words[start:]:
        start = words.rindex(",") + 1
    before, typed = words[:start] + (" " if words[:start].endswith(",") else ""), words[start:]
    options = ranked(typed, param.kind.options(context), lambda option: option.label)
    if isinstance(param.kind, File):
        # Only the person at this machine has a command with such a field.
        paths = (Completion(before + path, path) for path in paths_starting(typed))
        return [*(Completion(f"{before}{each.label} ", each.label, each.note) for each in options), *paths]
    if typed.endswith(" "):
        options = [option for option in options if fold(option.label) != fold(typed)]
    return [
        Completion(f"{before}{option.label}{param.kind.ending}", option.label, option.note)
        for option in options
    ]
