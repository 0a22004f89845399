"""The `matinee` command. Each subcommand's module is imported only when it is run."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

import click

from matinee.games.core.refusals import Refusal
from matinee.text import clean
from tui.cli.examples import Group

_COMMANDS = {
    "new": "tables",
    "play": "play",
    "host": "host",
    "invite": "host",
    "notify": "notify",
    "tables": "tables",
    "paths": "tables",
    "check": "tables",
    "copy": "tables",
    "export": "export",
    "pages": "pages",
    "roll": "roll",
    "odds": "roll",
    "rules": "rules",
    "sheet": "sheet",
}


class _LazyGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"tui.cli.{_COMMANDS[cmd_name]}"), cmd_name)
        return command


@click.group(
    cls=_LazyGroup,
    example="matinee new bust Heist --ready",
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="matinee")
@click.pass_context
def matinee(context: click.Context) -> None:
    """Tabletop role-playing games in the terminal. With no command, opens the home screen."""
    if context.invoked_subcommand is None:
        from tui.local import run_locally

        run_locally()


def main() -> None:
    # Imports make many objects and no garbage, so collecting only slows the start, and the exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115  (it stands in until exit)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe gets UTF-8 on every platform, and a terminal never fails on a name that it cannot show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        matinee(prog_name="matinee")
    except Refusal as refusal:
        sys.exit(clean(f"matinee: {refusal}"))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        # If stdout is what failed, Python would fail again flushing it on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(clean(f"matinee: {where}{error.strerror or error}"))
