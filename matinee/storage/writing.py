"""Writing a file so that it is whole or untouched."""

import os
from pathlib import Path

from matinee.games.core.refusals import Refusal


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """Write beside the file and rename. A private file is readable by its owner alone."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
    try:
        with os.fdopen(os.open(draft, flags, 0o600 if private else 0o666), "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def save_file(path: Path, content: bytes) -> None:
    """Write a file that a person asked for, or refuse with the cause."""
    try:
        write_whole(path.resolve(), content)
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None


def sync_folder(folder: Path) -> None:
    """Make a new name in the folder survive a power cut, where the platform can."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
