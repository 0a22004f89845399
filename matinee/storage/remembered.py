"""Small things that the app remembers by itself, as JSON. Losing one must never stop a game."""

import json
from contextlib import suppress
from typing import Any

from matinee.storage.paths import state_folder
from matinee.storage.writing import write_whole
from matinee.text import clean_all


def recall(name: str) -> dict[str, Any]:
    try:
        values = clean_all(json.loads((state_folder() / f"{name}.json").read_bytes()))
    except (OSError, ValueError, RecursionError):
        return {}
    return values if isinstance(values, dict) else {}


def remember(name: str, values: dict[str, Any]) -> None:
    with suppress(OSError):
        state_folder().mkdir(parents=True, exist_ok=True)
        write_whole(state_folder() / f"{name}.json", json.dumps(values).encode(), private=True)
