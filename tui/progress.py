"""A progress bar in the shell, for a table that is slow to open."""

import sys
from collections.abc import Iterable, Iterator

import click

_SLOW_FROM_ENTRIES = 10_000


def with_progress(bodies: Iterable[bytes], count: int) -> Iterator[bytes]:
    """A bar on a terminal's stderr while a long table is read."""
    hidden = count < _SLOW_FROM_ENTRIES or not sys.stderr.isatty()
    with click.progressbar(
        bodies, count, "Reading", hidden=hidden, file=sys.stderr, update_min_steps=500
    ) as bar:
        yield from bar
