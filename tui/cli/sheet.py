"""Character sheets from the shell."""

import sys
from pathlib import Path

import click

from matinee.games.core.game import load_game
from tui.cli.examples import Command, Group
from tui.cli.shared import GAME


@click.group(cls=Group, example="matinee sheet new bust > hero.toml")
def sheet() -> None:
    """Characters as TOML files. At a table, /import brings one in and /save writes one out."""


@sheet.command(cls=Command, example="matinee sheet new bust > hero.toml")
@click.argument("game", type=GAME)
def new(game: str) -> None:
    """Print an example sheet, to edit."""
    from matinee.files.sheets import sheet_text

    click.echo(sheet_text(game, load_game(game).example_sheet()), nl=False)


@sheet.command(cls=Command, example="matinee sheet check hero.toml")
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--html", is_flag=True, help="Print it as a page for a browser to print.")
def check(file: Path, html: bool) -> None:
    """Print a sheet as it was understood, with any warnings."""
    from matinee.files.sheets import read_sheet, sheet_file, sheet_lines
    from matinee.files.toml_text import Document

    piped = str(file) in ("-", "/dev/stdin")
    document = Document.from_stream("stdin", sys.stdin.buffer) if piped else Document.from_path(file)
    game, read, warnings = read_sheet(document)
    if html:
        click.echo(sheet_file(game, read, "html"), nl=False)
        for warning in document.warnings:
            click.echo(f"matinee: {warning}", err=True)
    else:
        click.echo("\n".join([*sheet_lines(game, read), *(f"\nWarning: {each}" for each in warnings)]))
