"""Reading whom a whisper is for. A word that could also begin the message is never taken as a name."""

import re
from collections.abc import Sequence

from matinee.games.core.kinds import Context, Option, Pick, unquoted
from matinee.games.core.refusals import Ambiguous, Malformed, Refusal
from matinee.games.core.view import View
from matinee.text import LONGEST_NAME, fold, shortened

MOST_LISTENERS = 24
_SHORTEST_START = 3
_WORD = re.compile(r'"[^"]*"|“[^“”]*”|[^\s,:]+')
_JOINT = re.compile(r"(?:(?<!\s)\s++)?,\s*(?:and\s+)?|(?<!\s)\s++(?:and|&)\s+", re.IGNORECASE)
# After these, the name before them is being talked about: "Ana, Bo is the thief".
_TOLD_OF = re.compile(
    r"(?:is|was|has|had|does|did|can|will|must|might|may|just|never|always|[a-z]{2,}ed|[a-z]{2,}[^su\W]s)(?:n['’]t)?\b",
    re.IGNORECASE,
)
# Words that begin sentences, and names too.
_EVERYDAY = re.compile(
    r"i|a|an|the|and|but|all|any|are|can|did|do|don|for|get|go|had|has|he|her|here|hey|him|his|how|if|in|is|it|its"
    r"|just|let|look|may|my|no|not|now|of|old|one|our|out|run|see|she|that|them|then|there|they|this|try|two|use"
    r"|wait|was|we|what|when|who|why|will|with|yes|you|your"
)
_HOW = "Put a colon after the names: /whisper Ana, Bo: run."


def _listeners(context: Context) -> list[Option]:
    view, roster = context.view, context.view.roster
    people = [
        Option(person.id, person.name) for person in roster.people.values() if roster.role_of(person.id)
    ]
    roles = [Option(seat.person, view.rules.gm_title) for seat in roster.seats.values() if seat.role == "gm"]
    players = [(each, roster.player_of(each.id)) for each in view.cast]
    characters = [Option(player.id, each.name, player.name) for each, player in players if player]
    return [option for option in dict.fromkeys(people + roles + characters) if option.value != view.me.person]


class _Listener(Pick[str]):
    def read(self, text: str, context: Context) -> str:
        if fold(text) != "gm":
            return super().read(text, context)
        view = context.view
        if view.me.gm or not view.rules.gm_title:
            raise Malformed("You are the GM." if view.me.gm else "This game has no GM.")
        return next(seat.person for seat in view.roster.seats.values() if seat.role == "gm")


LISTENER = _Listener("person", _listeners)


def addressed(words: str, view: View) -> tuple[tuple[str, ...], str]:
    """The people whom the words start with, and the message after them."""
    context = Context(view, {})
    names, colon, message = words.partition(":")
    pieces = _JOINT.split(names.strip()[: MOST_LISTENERS * LONGEST_NAME])
    if colon:
        try:
            return tuple(dict.fromkeys(LISTENER.read(piece, context) for piece in pieces)), message
        except Refusal:
            # Before a colon that is part of the message, there are more words than names.
            if all(len(piece.split()) == 1 for piece in pieces):
                raise
    return _without_colon(words, context)


def _without_colon(words: str, context: Context) -> tuple[tuple[str, ...], str]:
    first = _first_named(words, context, by_start=True)
    if first is None:
        word = next(iter(_WORD.findall(words)), words)
        LISTENER.read(word, context)
        raise Ambiguous(f"Whom is this for? “{shortened(word)}” is too short to tell who is meant. {_HOW}")
    people, rest = [first[0]], words[first[1] :]
    while (joint := _JOINT.match(rest)) and len(people) <= MOST_LISTENERS:
        after = rest[joint.end() :]
        word, another = next(iter(_WORD.findall(after[:LONGEST_NAME])), ""), _first_named(after, context)
        everyday = _EVERYDAY.fullmatch(re.split("['’]", word.lower())[0])
        if another is None and (everyday or not word[:1].isupper()):
            break
        if another is None or everyday or _TOLD_OF.match(after[another[1] :].lstrip()):
            raise Ambiguous(f"Is “{shortened(word)}” someone to whisper to, or part of the message? {_HOW}")
        people.append(another[0])
        rest = after[another[1] :]
    return tuple(dict.fromkeys(people)), rest.lstrip(",: ")


def _first_named(words: str, context: Context, *, by_start: bool = False) -> tuple[str, int] | None:
    """The person whom the longest run of opening words names, and where that run ends."""
    options = LISTENER.options(context)
    for end in reversed([found.end() for found in _WORD.finditer(words[: LONGEST_NAME + 2])]):
        if _names_someone(fold(unquoted(words[:end])), options, by_start=by_start):
            return LISTENER.read(words[:end], context), end
    return None


def _names_someone(typed: str, options: Sequence[Option], *, by_start: bool) -> bool:
    names = [fold(option.label) for option in options]
    if typed == "gm" or typed in names:
        return True
    if not typed or _EVERYDAY.fullmatch(typed):
        return False
    may_be_cut = by_start and " " not in typed and len(typed) >= _SHORTEST_START
    return any(f" {typed}{'' if may_be_cut else ' '}" in f" {name} " for name in names)
