"""Each table's session and last scene, remembered outside its file so that a list need replay none."""

from pathlib import Path
from threading import Lock

from matinee.storage.remembered import recall, remember

_NAME = "bookmarks"
_WRITING = Lock()


def bookmark_key(path: Path, uuid: str) -> str:
    # A copy keeps its UUID, and a new table may take the file name of a deleted one.
    return f"{uuid} {path.name}"


def recall_bookmarks() -> dict[str, str]:
    return {key: text for key, text in recall(_NAME).items() if isinstance(text, str)}


def keep_bookmark(key: str, text: str) -> None:
    with _WRITING:
        if (kept := recall_bookmarks()).get(key) != text:
            remember(_NAME, kept | {key: text})
