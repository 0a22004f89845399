"""Parts that several subcommands use."""

import os
import re

import click

from matinee.games.listing import GAMES

GAME = click.Choice(list(GAMES), case_sensitive=False)


def complete_table(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from matinee.storage.table_list import listed_tables

    names = [table.name for table in listed_tables() if table.name.lower().startswith(typed.lower())]
    return list(map(_for_bash, names)) if os.getenv("_MATINEE_COMPLETE") == "bash_complete" else names


def _for_bash(name: str) -> str:
    """Zsh and fish quote what they insert, and bash does not."""
    words = os.environ["COMP_WORDS"].split("\n")[int(os.environ["COMP_CWORD"]) :]
    opening = "".join(words)[:1]
    if opening == "'":
        quoted = name.replace("'", r"'\''")
    else:
        quoted = re.sub(r'["$`\\]' if opening == '"' else r"[^\w.,+-]", r"\\\g<0>", name)
    # click's script takes each line with `read`, which removes a layer of backslashes.
    return quoted.replace("\\", "\\\\")
