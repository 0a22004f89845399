"""Rules look-up from the shell."""

import shutil
import sys
import textwrap

import click

from matinee.games.core.rulebook import rule_lines
from tui.cli.examples import Command
from tui.cli.shared import GAME


@click.command(cls=Command, example="matinee rules bust joker")
@click.argument("game", type=GAME)
@click.argument("words", nargs=-1)
def rules(game: str, words: tuple[str, ...]) -> None:
    """Look up the rules that mention WORDS. With none, list every rule's title."""
    width = min(shutil.get_terminal_size().columns, 100)
    for line in "\n".join(rule_lines(game, " ".join(words))).split("\n"):
        click.echo(textwrap.fill(line, width) if sys.stdout.isatty() else line)
