"""Writing a file so that it is whole or untouched."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from matinee.games.core.refusals import Refusal


@contextmanager
def drafted(path: Path, *, private: bool, replacing: bool) -> Iterator[BinaryIO]:
    """Write beside the file and rename. A private file is readable by its owner alone."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
    try:
        with os.fdopen(os.open(draft, flags, 0o600 if private else 0o666), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if replacing:
            draft.replace(path)
        else:
            rename_without_replacing(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    with drafted(path, private=private, replacing=True) as file:
        file.write(content)


def rename_without_replacing(source: Path, target: Path) -> None:
    """The source may keep its name too, for the caller to remove."""
    try:
        os.link(source, target)
    except OSError:
        if target.exists():
            raise
        # Memory sticks have no hard links.
        source.rename(target)


def save_file(path: Path, content: bytes) -> None:
    """Write a file that a person asked for, or refuse with the cause."""
    try:
        write_whole(path.resolve(), content)
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None


def sync_folder(folder: Path) -> None:
    """Make a new name in the folder survive a power cut, where the platform and the disk can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
