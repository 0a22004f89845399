"""A progress bar in the shell, for a table that is slow to open."""

import sys
from collections.abc import Iterable, Iterator

import click

_SLOW_FROM_ENTRIES = 10_000


def with_progress(bodies: Iterable[bytes], count: int) -> Iterable[bytes]:
    """A bar on a terminal's stderr while a long table is read."""
    return _with_bar(bodies, count) if count >= _SLOW_FROM_ENTRIES and sys.stderr.isatty() else bodies


def _with_bar(bodies: Iterable[bytes], count: int) -> Iterator[bytes]:
    with click.progressbar(bodies, count, "Reading", file=sys.stderr, update_min_steps=500) as bar:
        yield from bar
