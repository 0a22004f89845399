"""Completing the name of a file on this machine."""

import os
from collections.abc import Sequence
from pathlib import Path

from matinee.text import clean_line


def paths_starting(typed: str, suffixes: Sequence[str] = ()) -> list[str]:
    """A whole name needs no completing, so it gives none."""
    start = os.path.basename(typed)  # noqa: PTH119 (Path would drop a final slash or dot)
    folder = typed.removesuffix(start)
    try:
        with os.scandir(Path(folder).expanduser()) as entries:
            names = [
                each.name + os.sep * each.is_dir()
                for each in entries
                if each.name.casefold().startswith(start.casefold())
                and (start or not each.name.startswith("."))
                and (each.is_dir() or each.name.lower().endswith(tuple(suffixes) or ""))
            ]
    except (OSError, RuntimeError, ValueError):
        return []
    offered = sorted((name for name in names if name == clean_line(name)), key=str.casefold)
    return [] if start in offered else [folder + name for name in offered]
