"""Exporting a table's story."""

import sys
from pathlib import Path

import click

from matinee.files.exports import FORMATS, render
from matinee.files.exports.story import book_of
from matinee.games.core.refusals import Refusal
from matinee.storage.checkpoint import read_story
from matinee.storage.table_list import SUFFIX, find_table
from matinee.storage.writing import save_file
from matinee.text import listed
from tui.cli.examples import Command
from tui.cli.shared import complete_table
from tui.progress import with_progress

_FORMATS_BY_ENDING = {"": "md", "txt": "md", "markdown": "md", "htm": "html"}


@click.command(cls=Command, example="matinee export Heist -o heist.html")
@click.argument("name", shell_complete=complete_table)
@click.option("--format", "format_name", type=click.Choice(list(FORMATS), case_sensitive=False))
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write or replace this file."
)
@click.option("--secrets", is_flag=True, help="Include what only the GM could see, and the GM's notes.")
@click.option("--session", type=int, metavar="N", help="Only that game session.")
@click.option("--story-only", is_flag=True, help="Leave out rolls and bookkeeping.")
def export(
    name: str,
    format_name: str | None,
    output: Path | None,
    secrets: bool,
    session: int | None,
    story_only: bool,
) -> None:
    """Write a table's public story, to stdout or a file. The format defaults to the file's ending, or md."""
    path = find_table(name)
    ending = output.suffix.lstrip(".").lower() if output else ""
    format_name = format_name or _FORMATS_BY_ENDING.get(ending, ending)
    if format_name not in FORMATS:
        raise Refusal(f"Matinee writes no .{ending} files. Use {listed(FORMATS, 'or')}, or give --format.")
    if output and (output.suffix == SUFFIX or (output.exists() and output.samefile(path))):
        raise Refusal(f"{output} is a name for a table's own file. Give the export another.")
    if format_name == "epub" and not output and sys.stdout.isatty():
        raise Refusal("An EPUB is not text. Give it a file with -o FILE.epub.")
    ledger = read_story(path, with_progress)
    content = render(book_of(ledger, secrets=secrets, session=session, story_only=story_only), format_name)
    if output is None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    elif output.exists() and not output.is_file():
        output.write_bytes(content)
    else:
        save_file(output, content)
