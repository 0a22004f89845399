"""Matinee's own terms, from `glossary.toml`. The help and docs/glossary.md are made from it."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from matinee.text import fold


@cache
def sections() -> Mapping[str, Mapping[str, str]]:
    """Terms and their meanings, under headings."""
    return tomllib.loads(files("matinee.commands").joinpath("glossary.toml").read_text(encoding="utf-8"))


def definitions(word: str) -> list[str]:
    """The terms that are this word, or end in it: "console" finds "GM's console"."""
    wanted = fold(word).removesuffix("s")
    return [
        f"{term}: {meaning}"
        for terms in sections().values()
        for term, meaning in terms.items()
        if f" {fold(term)}".removesuffix("s").endswith(f" {wanted}")
    ]
