"""Each game's rules in brief, from the `rules.toml` in its folder."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from matinee.games.core.refusals import Malformed
from matinee.text import fold, shortened

T = TypeVar("T")


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    text: str
    # Where the book is silent or unclear, what we decided.
    ruling: str = ""
    # The typed commands that use the rule.
    commands: tuple[str, ...] = ()

    def paragraphs(self) -> list[str]:
        ruling = [f"Our ruling: {self.ruling.strip()}"] if self.ruling else []
        commands = [f"Commands: {' '.join(f'/{word}' for word in self.commands)}"] if self.commands else []
        return [self.text.strip(), *ruling, *commands]


class _Rulebook(Struct, forbid_unknown_fields=True):
    rule: tuple[Rule, ...]


def shipped(game: str, file_name: str, shape: type[T]) -> T:
    """A TOML data file from a game's `data` folder."""
    text = files(f"matinee.games.{game}").joinpath("data", file_name).read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), shape)


@cache
def rules_of(game: str) -> tuple[Rule, ...]:
    return shipped(game, "rules.toml", _Rulebook).rule


@cache
def _searched(game: str) -> list[tuple[Rule, str]]:
    return [(rule, fold(" ".join([rule.title, *rule.paragraphs()]))) for rule in rules_of(game)]


def look_up(game: str, words: str) -> list[Rule]:
    """Rules that hold all the words, those with them in the title first."""
    wanted = fold(words).split()

    def holds(folded: str) -> bool:
        return all(word in folded for word in wanted)

    found = [rule for rule, text in _searched(game) if holds(text)]
    return sorted(found, key=lambda rule: not holds(fold(rule.title)))


def rule_lines(game: str, words: str) -> list[str]:
    """The rules that hold these words in full, or with no words their titles."""
    if not words.strip():
        return [rule.title for rule in rules_of(game)]
    found = look_up(game, words)
    if not found:
        raise Malformed(
            f"No rule mentions “{shortened(words)}”. Try another word, or none to list every rule."
        )
    return [line for rule in found for line in (f"== {rule.title} ==", *rule.paragraphs(), "")][:-1]
