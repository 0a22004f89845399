"""Making, listing and checking tables."""

import shlex
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.cells import cell_len

from matinee.games.listing import GAMES
from matinee.storage import paths as places
from matinee.storage.journal import Damaged, TableError
from matinee.storage.table_list import find_table, listed_tables
from matinee.text import clean, clean_line, counted, fold
from tui.cli.examples import Command
from tui.cli.shared import GAME, complete_table
from tui.progress import with_progress

if TYPE_CHECKING:
    from matinee.commands.moves.solo import FoundSolo


@click.command(cls=Command, example="matinee new bust Heist --ready")
@click.argument("game", type=GAME)
@click.argument("name")
@click.option("--ready", is_flag=True, help="Add a ready-made cast and an opening scene.")
@click.option("--solo", is_flag=True, help="Play alone, with a hero, a goal and Matinee as the GM.")
@click.option("--hero", type=click.Path(), metavar="FILE", help="With --solo: play this character sheet.")
@click.option("--goal", metavar="TEXT", help="With --solo: the title of a written goal, or one of your own.")
@click.option("--odds", type=click.Choice(["gentle", "fair", "grim"]), help="With --solo: how hard it is.")
def new(game: str, name: str, ready: bool, solo: bool, **alone: str | None) -> None:
    """Make a table: a new game, saved as you play."""
    from matinee.storage.new_table import create_solo_table, create_table

    if ready and solo:
        raise click.UsageError("Choose --ready or --solo, not both.")
    if (given := next((key for key in alone if alone[key] is not None), None)) and not (
        solo and GAMES[game].rolls
    ):
        why = f"{GAMES[game].title} has no hero, goal or odds to choose" if solo else "Add --solo"
        raise click.UsageError(f"--{given} is for a solo adventure. {why}.")
    if solo:
        path = create_solo_table(game, name, _solo_start(game, **alone))
    else:
        path = create_table(game, name, ready=ready)
    words = "-- " * name.strip().startswith("-") + shlex.quote(clean_line(name))
    click.echo(clean(f"Made {path}\nOpen it with: matinee play {words}"))


def _solo_start(game: str, hero: str | None, goal: str | None, odds: str | None) -> "FoundSolo":
    from matinee.commands.moves.solo.starting import ODDS, FoundSolo, WantedGoal, own_goal
    from matinee.files.commands import sheet_at
    from matinee.games.core.story_tables import story_tables

    read = None if hero is None else sheet_at(hero, game)
    for warning in read.warnings if read else ():
        click.echo(clean(f"Warning: {warning}"), err=True)
    written = any(fold(each.title) == fold(goal or "") for each in story_tables(game).goal)
    wanted = WantedGoal(goal or "") if written or goal is None else own_goal(goal)
    return FoundSolo(ODDS[odds or "fair"], goal=wanted, sheet=read.sheet if read else None)


@click.command(cls=Command, example="matinee tables")
def tables() -> None:
    """List your tables, most recently played first."""
    found = listed_tables()
    if not found:
        click.echo("No tables yet. `matinee new bust NAME --ready` makes one.")
    column = max((cell_len(table.name) for table in found), default=0)
    for table in found:
        played = time.strftime("%Y-%m-%d %H:%M", time.localtime(table.played))
        about = table.trouble or f"{table.game_title:<16}  {played}"
        click.echo(f"{table.name}{' ' * (column - cell_len(table.name))}  {about}")


@click.command(cls=Command, example="matinee paths")
def paths() -> None:
    """Say where Matinee keeps its files. Set MATINEE_HOME to move them all."""
    for label, path in (
        ("data", places.data_folder()),
        ("tables", places.tables_folder()),
        ("backups", places.backups_folder()),
        ("bin", places.bin_folder()),
        ("settings", places.settings_file()),
        ("themes", places.themes_folder()),
        ("state", places.state_folder()),
        ("log", places.log_file()),
    ):
        click.echo(f"{label:<10}{path}")


@click.command(cls=Command, example="matinee check Heist")
@click.argument("name", shell_complete=complete_table)
@click.option("--salvage", is_flag=True, help="If it is damaged, save what can be read as a new table.")
def check(name: str, salvage: bool) -> None:
    """Check a table's file for damage, without changing it."""
    from matinee.storage.replay import read_table
    from matinee.storage.salvage import salvageable, save_salvage

    path = find_table(name)
    try:
        ledger = read_table(path, with_progress)
    except Damaged as trouble:
        if (found := salvageable(path)) is None:
            raise
        readable = f"Its first {counted(len(found[1]), 'entry', 'entries')} can be read"
        if not salvage:
            raise TableError(f"{trouble} {readable}: add --salvage to save them as a new table.") from None
        click.echo(clean(f"{trouble}\n{readable}, and are now the table {save_salvage(*found)}"))
    else:
        entries = counted(ledger.entries, "entry", "entries")
        click.echo(f"{ledger.state.name} is whole: {entries} of {ledger.rules.listing.title}.")


@click.command(cls=Command, example="matinee copy Heist spare.matinee")
@click.argument("name", shell_complete=complete_table)
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def copy(name: str, file: Path) -> None:
    """Copy a table to a new file, or into a folder. This is safe even during play."""
    from matinee.storage.manage import COPIED, copy_to_file

    click.echo(clean(COPIED.format(copy_to_file(find_table(name), file))))
