"""The settings file. A person writes it, and Matinee only reads it."""

import re
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from matinee.files.toml_shape import shaped, unknown_key
from matinee.files.toml_text import Document, key_form
from matinee.games.listing import GAMES
from matinee.text import shortened

SETTINGS_FORMAT = 1
# The section of [keys] that holds for every game.
EVERY_GAME = "table"

# Terminals deliver these reliably, and no pane or prompt needs them.
_FREE_KEY = re.compile(r"[^\sjk1-4/]|f[24-9]|f1[0-2]|ctrl\+[dfglorstvxy]")


class _Settings(Struct):
    format: int = SETTINGS_FORMAT
    theme: str | None = None
    ascii: bool | None = None
    animation: bool | None = None
    keys: dict[str, dict[str, str]] = {}


class Settings(NamedTuple):
    document: Document
    look: dict[str, str | bool]
    # By section, then by the name of the action.
    keys: dict[str, dict[str, str]]


def read_settings(path: Path) -> Settings:
    document = Document.from_path(path)
    read = shaped(document, _Settings)
    if read.format > SETTINGS_FORMAT:
        raise document.fault(("format",), "this was written for a newer Matinee.")
    keys: dict[str, dict[str, str]] = {}
    for section, bindings in read.keys.items():
        if key_form(section) not in (EVERY_GAME, *GAMES):
            raise document.fault(("keys", key_form(section)), unknown_key(section, (EVERY_GAME, *GAMES)))
        for action, key in bindings.items():
            key = key if len(key) == 1 else key.lower().replace(" ", "").replace("-", "+")
            if not _FREE_KEY.fullmatch(key):
                raise document.fault(
                    ("keys", key_form(section), key_form(action)),
                    f"“{shortened(key)}” cannot be bound. Use one character (not j, k, / or 1 to 4), "
                    "f2, f4 to f12, or ctrl+ one of d f g l o r s t v x y.",
                )
            keys.setdefault(key_form(section), {})[key_form(action)] = key
    look = {"theme": read.theme and key_form(read.theme), "ascii": read.ascii, "animation": read.animation}
    return Settings(document, {name: value for name, value in look.items() if value is not None}, keys)
