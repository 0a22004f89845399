"""How people type characters, pools and ratings."""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from matinee.games.core.characters import ANYONE
from matinee.games.core.kinds import (
    Context,
    Joined,
    Kind,
    Many,
    Name,
    Number,
    Option,
    Words,
    unquoted,
)
from matinee.games.core.refusals import Ambiguous, Illegal, Malformed
from matinee.games.core.view import View
from matinee.games.leftovers.rules.ladder import read_rating
from matinee.games.leftovers.rules.pools import (
    HIGHEST_TARGET,
    LOWEST_TARGET,
    MOST_DICE,
    Source,
    check_parts,
    sources_of,
)
from matinee.games.leftovers.sheet import COUNTERS, HIGHEST_COUNT, LADDER, MOST_OF_A_KIND, MOST_TRAITS
from matinee.games.leftovers.state import Character, Part, Side, State
from matinee.games.leftovers.text.rolls import part_words
from matinee.text import LONGEST_NAME, best_matches, fold, listed, shortened

NONE = "none"
NO_CHARACTER = "You have no character yet. /character or /random makes one."
_STEP = r"[+-][0-9](?![^\s,+-])"
_WORD = re.compile(rf'"[^"]*"|“[^“”]*”|{_STEP}|[,+]|(?:(?!{_STEP})[^\s,+])+')
_LOOSE = re.compile(r"([1-9][0-9]{0,2})?(d[0-9]+)", re.IGNORECASE)
_FILLERS = (",", "+", "and", "with")
_MOST_WORDS_IN_A_NAME = 32
# A name with its kind, and spaces to spare.
_LONGEST_SOURCE = 3 * LONGEST_NAME
_MOST_WORDS = 200


def in_hand(view: View[State]) -> Character | None:
    """Whom a line with no name is about: the one acted as, the solo hero, or my only character."""
    mine = [character for character in view.game.party if view.me.runs(character.id)]
    hero = view.desk.adventure.hero if view.desk.adventure else ""
    usual = next((character for character in mine if len(mine) == 1 or character.id == hero), None)
    return view.game.characters.get(view.me.acting or "") or usual


TARGET = Number(LOWEST_TARGET, HIGHEST_TARGET, "A Target")
PURPOSE = Name("PURPOSE", 200)
# For a die that stands alone, anywhere in a line.
BARE_DIE = Words("die", LADDER)


class DieKind(Kind[str]):
    placeholder = "DIE"

    def __init__(self, *, or_none: bool = False) -> None:
        self._words = (*LADDER, NONE) if or_none else LADDER

    def read(self, text: str, context: Context) -> str:
        return self.check(fold(text), context)

    def check(self, value: str, context: Context) -> str:
        return value if value in self._words else read_rating(value)

    def options(self, context: Context) -> Sequence[Option]:
        return [Option(word, word) for word in self._words]


class DielessName(Name):
    """A name that stands next to dice. One that ends in a die is taken for a typo, unless it is in quotes."""

    def read(self, text: str, context: Context) -> str:
        if die := re.search(r"(?:^|\s)(d[0-9]+)$", text.strip(), re.IGNORECASE):
            read_rating(die[1])
            raise Malformed(
                f"“{shortened(text)}” ends in a die. Say what the {die[1]} is for, or put the name in quotes."
            )
        return super().read(text, context)


class Listed(Name):
    """A name from a list, by its first letters, or else a new one. In quotes it is taken as it stands."""

    def __init__(self, placeholder: str, names: Callable[[Context], Iterable[str]]) -> None:
        super().__init__(placeholder, suggest=lambda context: [Option(name, name) for name in names(context)])

    def read(self, text: str, context: Context) -> str:
        name = super().read(text, context)
        matches = list(dict.fromkeys(best_matches(name, [option.label for option in self.options(context)])))
        if unquoted(text) != text.strip() or not matches:
            return name
        if len(matches) > 1:
            raise Ambiguous(f"“{shortened(name)}” could be {listed(matches[:6], 'or')}.")
        return matches[0]


def _trait_names(context: Context) -> list[str]:
    game = context.game(State)
    return list(
        dict.fromkeys(
            [*game.traits, *(name for each in game.characters.values() for name in each.sheet.traits)]
        )
    )


TRAIT = Listed("TRAIT", _trait_names)
RATINGS = Many(Joined(TRAIT, "", DieKind(or_none=True)), MOST_TRAITS)
COUNTS = Many(
    Joined(Listed("COUNTER", lambda _: COUNTERS), "", Number(0, HIGHEST_COUNT, "A counter")), MOST_OF_A_KIND
)


class _PoolPart(Kind[Part]):
    placeholder = "POOL"


class PoolKind(Many[Part]):
    """What goes into a pool, with or without commas: `mech human socket +1`, or loose dice such as `2d6`."""

    # With no commas, it is all one piece.
    longest_typed = _PoolPart.longest_typed

    def __init__(self, owner: Callable[[Context], Character | None]) -> None:
        super().__init__(_PoolPart(), MOST_DICE)
        self._owner, self.placeholder = owner, "POOL"

    def sources(self, context: Context) -> list[Source]:
        owner = self._owner(context)
        return sources_of(owner, context.game(State).traits) if owner else []

    def options(self, context: Context) -> Sequence[Option]:
        return [Option(each.name, each.name, each.die or "unrated") for each in self.sources(context)]

    def read(self, text: str, context: Context) -> tuple[Part, ...]:
        return self.check(read_parts(text, self.sources(context), self._owner(context)), context)

    def check(self, value: tuple[Part, ...], context: Context) -> tuple[Part, ...]:
        check_parts(value)
        return value

    def write(self, value: tuple[Part, ...], context: Context) -> str:
        return " + ".join(map(part_words, value))


def read_parts(text: str, sources: Sequence[Source] = (), owner: Character | None = None) -> tuple[Part, ...]:
    words, parts, at = list(_WORD.finditer(text)), list[Part](), 0
    if len(words) > _MOST_WORDS:
        raise Illegal(f"That pool is too long: the limit is {MOST_DICE} dice.")
    while at < len(words):
        word, used = words[at][0], 1
        if re.fullmatch(_STEP, word):
            if not parts:
                raise Malformed(f"Put {word} after the die that it steps, as in Mechanical {word}.")
            parts[-1] = replace(parts[-1], steps=parts[-1].steps + int(word))
        elif loose := _LOOSE.fullmatch(word):
            parts += [Part("loose", read_rating(loose[2]))] * int(loose[1] or 1)
        elif word.lower() not in _FILLERS:
            source, used = _first_source(text, words[at : at + _MOST_WORDS_IN_A_NAME], sources, owner)
            parts.append(Part(source.kind, source.name))
        at += used
    return tuple(parts)


def read_loose(text: str) -> tuple[Part, ...]:
    """Dice that come from no sheet, with any steps: `d8 2d6 d4+1`."""
    for word in _WORD.findall(text):
        if word not in _FILLERS and not re.fullmatch(_STEP, word) and not _LOOSE.fullmatch(word):
            raise Malformed(f"“{shortened(word)}” is not a die. Write dice like d8 d6.")
    if not (parts := read_parts(text)):
        raise Malformed("Give at least one die, such as d8.")
    return parts


def _first_source(
    text: str, words: Sequence[re.Match[str]], sources: Sequence[Source], owner: Character | None
) -> tuple[Source, int]:
    """What the longest run of these words names, and how many of them that takes."""
    for used in range(len(words), 0, -1):
        typed = unquoted(text[words[0].start() : words[used - 1].end()])
        if len(typed) > _LONGEST_SOURCE:
            continue
        matches = best_matches(typed, sources, lambda source: source.name) or [
            source
            for source in sources
            if _abbreviates(typed, f"{source.kind} {source.name}")
            or fold(typed) == fold(f"{source.name} {source.kind}")
        ]
        if typed and len(matches) == 1:
            return matches[0], used
        if typed and matches:
            names = listed((f"{each.kind.title()} {each.name}" for each in matches[:6]), "or")
            raise Ambiguous(f"“{shortened(typed)}” could be {names}.")
    word = shortened(words[0][0])
    if re.fullmatch(r"[+-]?[0-9]+", word):
        raise Malformed(f"For a Target write “target {word.lstrip('+-')}”. Steps are one digit, such as +1.")
    if fold(word) in ("against", "versus"):
        raise Malformed("Write “vs” before a rival, or “target” before a number.")
    if owner is None:
        raise Malformed(f"“{word}” is not a name here. Name who rolls first, or give dice such as d8 d6.")
    raise Malformed(f"{owner.name} has no Trait, Nature, Bond, Tool or Graft called “{word}”.")


def _abbreviates(typed: str, name: str) -> bool:
    """Whether the typed words begin words of the name, in order: `trust dex` for Trust in Dex."""
    rest = iter(fold(name).split())
    return all(any(word.startswith(start) for word in rest) for start in fold(typed).split())


class RivalKind(Kind[Side]):
    """Whom a contest is against: anyone on the table, or loose dice."""

    placeholder = "RIVAL|DICE"
    greedy = True

    def options(self, context: Context) -> Sequence[Option[Side]]:
        return [Option(Side(each.value), each.label, each.note) for each in ANYONE.options(context)]

    def read(self, text: str, context: Context) -> Side:
        if _LOOSE.fullmatch(re.split(r"[\s,+-]", text)[0]):
            return Side(parts=read_loose(text))
        if text.isdecimal() and not best_matches(text, [each.label for each in self.options(context)]):
            raise Malformed(f"For a Target write “target {shortened(text)}”.")
        return Side(ANYONE.read(text, context))

    def check(self, value: Side, context: Context) -> Side:
        if value.who:
            ANYONE.check(value.who, context)
        check_parts(value.parts)
        return value

    def write(self, value: Side, context: Context) -> str:
        return ANYONE.write(value.who, context) or " ".join(map(part_words, value.parts))


def _rival(context: Context) -> Character | None:
    game = context.game(State)
    return game.characters.get(context.value("rival", Side()).who)


RIVAL = RivalKind()
RIVAL_POOL = PoolKind(_rival)
