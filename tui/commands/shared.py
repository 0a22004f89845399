"""Parts that several subcommands use."""

import sys
from collections.abc import Iterable, Iterator

import click

from matinee.games import GAMES

GAME = click.Choice(list(GAMES), case_sensitive=False)
_SLOW_FROM_ENTRIES = 10_000


def complete_table(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from matinee.table.shelf import shelved_tables

    return [table.name for table in shelved_tables() if table.name.lower().startswith(typed.lower())]


def with_progress(bodies: Iterable[bytes], count: int) -> Iterator[bytes]:
    """A bar on a terminal's stderr while a long table is read."""
    hidden = count < _SLOW_FROM_ENTRIES or not sys.stderr.isatty()
    with click.progressbar(
        bodies, count, "Reading", hidden=hidden, file=sys.stderr, update_min_steps=500
    ) as bar:
        yield from bar
