"""Reading and completing the name of a file on this machine."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from matinee.text import clean_line

# PowerShell gets an ampersand first. A file's name may be typed after a quoted folder.
_QUOTED = re.compile(r"""(?:& )?(?P<quote>['"])(?P<path>.*)(?P=quote)(?P<rest>[^'"]*+)""")


def typed_path(text: str) -> Path:
    """A path as it is typed, or as a terminal pastes one that is dragged into it."""
    # These never raise, as Path's own do.
    literal = os.path.expanduser(text)  # noqa: PTH111
    return Path(literal if os.path.lexists(literal) else os.path.expanduser(_undressed(text)))  # noqa: PTH111


def _undressed(text: str) -> str:
    if text.startswith("file:///"):
        from urllib.request import url2pathname

        return url2pathname(text.removeprefix("file://"))
    if quoted := _QUOTED.fullmatch(text):
        return re.sub(r"""'\\''|'"'"'|''""", "'", quoted["path"]) + quoted["rest"]
    return text if os.sep == "\\" else re.sub(r"\\(\W)", r"\1", text)


def paths_starting(typed: str, suffixes: Sequence[str] = ()) -> list[str]:
    """A whole name needs no completing, so it gives none."""
    start = os.path.basename(typed)  # noqa: PTH119 (Path would drop a final slash or dot)
    folder = typed.removesuffix(start)
    try:
        with os.scandir(typed_path(folder)) as entries:
            names = [
                each.name + os.sep * each.is_dir()
                for each in entries
                if each.name.casefold().startswith(start.casefold())
                and (start or not each.name.startswith("."))
                and (each.is_dir() or each.name.lower().endswith(tuple(suffixes) or ""))
            ]
    except (OSError, ValueError):
        return []
    offered = sorted((name for name in names if name == clean_line(name)), key=str.casefold)
    return [] if start in offered else [folder + name for name in offered]
