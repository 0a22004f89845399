"""What a character is up against, as a Buster says it: `3`, `hard`, `the climb 4`, `cousins`, `Thug x2`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from matinee.games.bust.moves.fields import FOE, Against
from matinee.games.bust.rules.difficulty import LADDER
from matinee.games.bust.rules.hand import HIGHEST_RATING, LOWEST_RATING
from matinee.games.bust.rules.lists import SAMPLE
from matinee.games.bust.state.table import State
from matinee.games.core.game import game_of
from matinee.games.core.kinds import Context, Name, Number, Pick, Words, unquoted
from matinee.games.core.moves import params_of
from matinee.games.core.refusals import Malformed
from matinee.text import best_matches, counted, fold, listed, shortened

_RATED = re.compile(r"(?:(.*\S)\s+)?([+-]?[0-9]{1,9})(?:\s+cards?)?", re.IGNORECASE)
_COUNTED = re.compile(r"(.*\S)\s+[x×]\s*([0-9]{1,9})", re.IGNORECASE)
_LETTERED = re.compile(r"(.*) [A-Z]{1,2}")
_RUNGS = {fold(word): cards for cards, word in enumerate(LADDER, start=-1)}
_ARTICLES = ("a", "an", "the")


class Description(NamedTuple):
    name: str
    cards: int | None
    copies: int | None


def described(text: str) -> Description:
    """A threat in one piece of text: `Bear 5`, `Thug x2`, `Bear 5 x2`."""
    copies = None
    if several := _COUNTED.fullmatch(text):
        text, copies = several[1], int(several[2])
    rated = _RATED.fullmatch(text)
    return (
        Description(rated[1], int(rated[2]), copies)
        if rated and rated[1]
        else Description(text, None, copies)
    )


class _Rating(Number):
    """A number of cards, or its word on the ladder."""

    def read(self, text: str, context: Context) -> int:
        if (rung := _RUNGS.get(fold(text))) is not None:
            return rung
        if any(letter.isdigit() for letter in text):
            return super().read(text, context)
        # A misspelt name ends up here, since the character can be left out.
        name = "" if context.values else "a character of yours, or "
        raise Malformed(f"“{shortened(text)}” is not {name}a rating such as 4 or “hard”.")


class _Against(Pick[str | Against]):
    def __init__(self) -> None:
        super().__init__("foe", FOE.options)

    def read(self, text: str, context: Context) -> str | Against:
        if text.isdecimal() or fold(text) in _RUNGS:
            return Against(cards=RATING.read(text, context))
        try:
            foe: str = FOE.read(text, context)
        except Malformed:
            if found := _gang(text, context.game(State)) or _rated(text, context):
                return found
            raise
        return foe

    def check(self, value: str | Against, context: Context) -> str | Against:
        if isinstance(value, str):
            return FOE.check(value, context)
        return Against(
            tuple(FOE.check(foe, context) for foe in value.foes),
            value.cards and RATING.check(value.cards, context),
            value.what and Name("DEED").check(value.what, context),
            value.named,
        )

    def write(self, value: str | Against, context: Context) -> str:
        if isinstance(value, str):
            return FOE.write(value, context)
        name = listed(FOE.write(foe, context) for foe in value.foes) or value.what
        return f"{name} {'' if value.cards is None else counted(value.cards, 'card')}".strip()


def _gang(text: str, state: State) -> Against | None:
    """The threats that a plural names: "Cousins" means Cousin A and Cousin B."""
    foes = tuple(
        threat.id
        for threat in state.standing
        if (lettered := _LETTERED.fullmatch(threat.name))
        and not threat.hidden
        and fold(text) in (fold(lettered[1]) + "s", fold(lettered[1]) + "es")
    )
    return Against(foes) if foes else None


def _rated(text: str, context: Context) -> Against | None:
    """A foe at a rating other than its own, or one with a name who is not on the table."""
    if (rated := _RATED.fullmatch(text)) is None:
        return None
    name, cards = rated[1] or "", RATING.read(rated[2], context)
    what = unquoted(name)
    if what == name:
        words = [word for word in fold(name).split() if word not in _ARTICLES]
        if "," in name or not _keywords(context).isdisjoint(words):
            return None
        present = [option for option in FOE.options(context) if not option.value.startswith(SAMPLE)]
        if name and (gang := _gang(name, context.game(State))):
            return Against(gang.foes, cards)
        with suppress(Malformed):
            foe = name and FOE.read(name, context)
            if foe and (not foe.startswith(SAMPLE) or fold(foe) == fold(SAMPLE + name)):
                return Against((foe,), cards)
        # "vs boss stlye 2" is a typo, and must not be read as a new foe.
        if len(words) > 1 and best_matches(words[0], present, lambda option: option.label):
            return None
    return Against(cards=cards, what=what, named=bool(what))


def _keywords(context: Context) -> set[str]:
    """The words that end a foe's name in a typed challenge."""
    moves = [params_of(move) for move in game_of(context.view).moves if "foes" in move.__struct_fields__]
    params = [param for each in moves for param in each]
    bare = (
        word for param in params if param.bare and isinstance(param.kind, Words) for word in param.kind.words
    )
    return {*bare, *(param.key for param in params if not param.yields)}


def spelt_out(foes: Sequence[str | Against], cards: int | None, what: str, named: bool) -> Against:
    """Sort whatever followed "vs" into the foes, the number of cards and the deed."""
    parts = [Against((each,)) if isinstance(each, str) else each for each in foes]
    ratings = {cards, *(each.cards for each in parts)} - {None}
    deeds = {what, *(each.what for each in parts)} - {""}
    if len(ratings) > 1 or len(deeds) > 1:
        raise Malformed("A play has one rating and one deed. For foes that differ, use /threat first.")
    return Against(
        tuple(foe for each in parts for foe in each.foes),
        next(iter(ratings), None),
        next(iter(deeds), ""),
        named or any(each.named for each in parts),
    )


RATING = _Rating(LOWEST_RATING, HIGHEST_RATING, "The rating")
AGAINST = _Against()
