"""Colour themes, read from TOML. The .tcss files and `inks` say what each colour is used for."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from matinee.games.core.refusals import Refusal
from matinee.storage.paths import themes_folder
from matinee.text import clean_line, fold

# Not a theme of its own: each game's at its table, and the dark one elsewhere.
DEFAULT_THEME = "auto"
VOICES = 7


def shipped_toml(*parts: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(*parts).read_text(encoding="utf-8"))


def _shipped_names() -> list[str]:
    names = (each.name.removesuffix(".toml") for each in files(__name__).joinpath("colours").iterdir())
    return sorted(names, key=lambda name: (name not in ("dark", "light"), name != "contrast", name))


def _shipped_theme(name: str) -> dict[str, Any]:
    theme = shipped_toml("colours", f"{name}.toml")
    base = _shipped_theme(theme["based_on"]) if "based_on" in theme else theme
    return base | theme | {"colours": base["colours"] | theme["colours"]}


def _own_files() -> dict[str, Path]:
    return {
        "_".join(fold(clean_line(path.stem)).replace("-", " ").split()): path
        for path in sorted(themes_folder().glob("*.toml"))
    }


def _colours_of(name: str) -> dict[str, Any]:
    if path := _own_files().get(name):
        from themes.own import read_own_theme

        return read_own_theme(path, _shipped_names(), _shipped_theme)
    return _shipped_theme(name if name in _shipped_names() else "dark")


def theme_names() -> list[str]:
    return list(dict.fromkeys((DEFAULT_THEME, *_shipped_names(), *_own_files())))


def check_theme(name: str) -> list[str]:
    """Refuse a theme whose file is faulty, or return any warnings about it."""
    return list(_colours_of(name).get("warnings", ()))


class Colours(NamedTuple):
    named: dict[str, str]
    # For the names of those who speak.
    voices: list[str]


@cache
def load_colours(name: str) -> Colours:
    """An unknown or faulty theme gives the dark one."""
    try:
        theme = _colours_of(name)
    except Refusal:
        theme = _shipped_theme("dark")
    return Colours(theme["colours"], list(islice(cycle(theme["voices"]), VOICES)))
