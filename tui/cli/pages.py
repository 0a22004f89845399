"""A table's pages, out to a folder and in from one."""

import asyncio
from pathlib import Path

import click

from matinee.commands.moves.pages.writing import ImportPages
from matinee.commands.moves.people import HOST
from matinee.engine.ledger import Ledger
from matinee.files.page_folders import read_pages, write_pages
from matinee.games.core.moves import Request
from matinee.games.core.view import View
from matinee.storage.replay import read_table
from matinee.storage.store import Table
from matinee.storage.table_list import find_table
from matinee.text import clean, counted
from tui.cli.examples import Command
from tui.cli.shared import complete_table
from tui.progress import with_progress


def _keepers_view(ledger: Ledger) -> View:
    """The GM's view or, where no person is the GM, the host's."""
    gms = (seat.person for seat in ledger.state.roster.seats.values() if seat.role == "gm")
    return ledger.view(HOST if ledger.state.desk.adventure else next(gms, HOST))


async def _bring_in(path: Path, source: Path) -> str:
    table = Table(path, watch=with_progress)
    try:
        view = _keepers_view(table.ledger)
        arriving, unchanged, warnings = read_pages(view, source)
        if arriving:
            warnings += await table.submit(view.me.person, Request(ImportPages(tuple(arriving))))
    finally:
        trouble = await table.close()
    for warning in filter(None, (*warnings, trouble)):
        click.echo(clean(f"matinee: {warning}"), err=True)
    new = sum(not page.id for page in arriving)
    return f"{counted(new, 'page')} added, {len(arriving) - new} replaced, {unchanged} unchanged."


@click.command(cls=Command, example="matinee pages Heist --to notes")
@click.argument("name", shell_complete=complete_table)
@click.option(
    "--to", "folder", metavar="FOLDER", type=click.Path(path_type=Path), help="Write a file for each page."
)
@click.option(
    "--from",
    "source",
    metavar="FILE|FOLDER",
    type=click.Path(path_type=Path),
    help="Bring files in. Each replaces the page that has its title.",
)
def pages(name: str, folder: Path | None, source: Path | None) -> None:
    """Write the GM's pages as Markdown files, secrets and all, or bring such files in."""
    if folder and not source:
        written = write_pages(_keepers_view(read_table(find_table(name), with_progress)), folder)
        click.echo(clean(f"Wrote {counted(written, 'page')} to {folder}"))
    elif source and not folder:
        click.echo(asyncio.run(_bring_in(find_table(name), source)))
    else:
        raise click.UsageError("Give one of --to and --from.")
