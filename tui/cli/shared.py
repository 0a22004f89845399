"""Parts that several subcommands use."""

import click

from matinee.games.listing import GAMES

GAME = click.Choice(list(GAMES), case_sensitive=False)


def complete_table(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from matinee.storage.table_list import listed_tables

    return [table.name for table in listed_tables() if table.name.lower().startswith(typed.lower())]
