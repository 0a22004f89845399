"""Opening a table, on the full screen or in plain mode."""

import sys

import click

from matinee.storage.table_list import find_table
from tui.cli.examples import Command
from tui.cli.shared import complete_table


@click.command(cls=Command, example="matinee play Heist")
@click.argument("name", shell_complete=complete_table)
@click.option("--plain", is_flag=True, help="Line by line, with no full screen. Reads piped lines too.")
@click.option("--seed", type=int, help="Make the cards and dice repeatable.")
def play(name: str, plain: bool, seed: int | None) -> None:
    """Open a table, by name or path."""
    path = find_table(name)
    if plain:
        from tui.plain_stdio import play_plainly

        sys.exit(0 if play_plainly(path, seed) else 1)
    from tui.local import run_locally

    run_locally(path, seed)
