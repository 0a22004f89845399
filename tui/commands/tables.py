"""Making, listing and checking tables."""

import shlex
import time

import click
from rich.cells import cell_len

from matinee.files import paths as places
from matinee.games import GAMES
from matinee.table.shelf import find_table, shelved_tables
from matinee.text import clean, clean_line, counted

GAME = click.Choice(list(GAMES), case_sensitive=False)


@click.command()
@click.argument("game", type=GAME)
@click.argument("name")
@click.option("--ready", is_flag=True, help="Add a ready-made cast and an opening scene.")
@click.option("--solo", is_flag=True, help="Play alone, with a hero, a goal and Matinee as the GM.")
def new(game: str, name: str, ready: bool, solo: bool) -> None:
    """Make a table."""
    from matinee.table.solo_table import create_solo_table
    from matinee.table.store import create_table

    if ready and solo:
        raise click.UsageError("Choose --ready or --solo, not both.")
    path = create_solo_table(game, name) if solo else create_table(game, name, ready=ready)
    click.echo(clean(f"Made {path}\nOpen it with: matinee play {shlex.quote(clean_line(name))}"))


@click.command()
def tables() -> None:
    """List your tables, most recently played first."""
    found = shelved_tables()
    if not found:
        click.echo("No tables yet. `matinee new bust NAME --ready` makes one.")
    column = max((cell_len(table.name) for table in found), default=0)
    for table in found:
        played = time.strftime("%Y-%m-%d %H:%M", time.localtime(table.played))
        about = table.trouble or f"{table.game_title:<16}  {played}"
        click.echo(f"{table.name}{' ' * (column - cell_len(table.name))}  {about}")


@click.command()
def paths() -> None:
    """Say where Matinee keeps its files. Set MATINEE_HOME to move them all."""
    for label, path in (
        ("data", places.data_folder()),
        ("tables", places.tables_folder()),
        ("state", places.state_folder()),
        ("log", places.log_file()),
    ):
        click.echo(f"{label:<9}{path}")


@click.command()
@click.argument("name")
def check(name: str) -> None:
    """Verify a table, by name or path, without changing it."""
    from matinee.table.store import read_table

    ledger = read_table(find_table(name))
    entries = counted(ledger.entries, "entry", "entries")
    click.echo(f"{ledger.state.name} is whole: {entries} of {ledger.rules.listing.title}.")
