"""Writes docs/commands.md from the definitions of the commands, keys and moves.

python -m docs.tools.reference
"""

import asyncio
import os
import tempfile
from pathlib import Path

import click

from matinee.games.core.moves import Who, help_of, usage_of
from matinee.games.listing import GAMES
from screens.base_app import key_name
from screens.hosting.company import OpenHosting
from screens.table.help import ANYWHERE, AT_THIS_MACHINE, IN_THE_PANES, IN_THE_PROMPT
from tests.support.playing import playing
from tui.cli.main import matinee

PAGE = Path(__file__).parents[1] / "commands.md"
WHO = {
    Who.GM: "GM",
    Who.GM_OR_HOST: "GM or host",
    Who.GM_OR_ALONE: "GM or alone",
    Who.PLAYERS: "",
    Who.ANYONE: "",
}
OPENING = """# Keys and commands

`python -m docs.tools.reference` writes this page from the definitions.

A line that starts with `/` is a command, and any other line is narration; `//` starts narration with a
slash. Names match exactly, by a unique start, or by the start of a later word, ignoring case and accents.
Put a name in quotes if it holds one of the command's keywords. Lists take commas. `= DRAWN` gives real
cards or dice. `/help WORD` explains each field.
"""


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def keys(hints):
    return table(("key", "does"), [(f"`{key_name(key)}`", label) for key, label in dict.fromkeys(hints)])


def commands(moves):
    return table(("command", "who", "does"), [(f"`{usage_of(m)}`", WHO[m.who], help_of(m)) for m in moves])


def shell_rows(group, path):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from shell_rows(command, f"{path} {name}")
            continue
        words = [
            f"[{(record[0].split(', ')[-1])}]"
            if isinstance(param, click.Option)
            else param.make_metavar(context)
            for param in command.params
            for record in [param.get_help_record(context)]
        ]
        yield f"`{' '.join([path, name, *words])}`", command.help.strip().partition("\n")[0]


async def reference():
    games, frame_moves, frame_keys = [], {}, []
    for key, listing in GAMES.items():
        async with playing(key, name=key) as host:
            page, own = host.page, host.view.rules.moves
            page.table.session.commands.add(OpenHosting)
            by_word = page.table.session.commands.by_word
            frame_moves |= {word: move for word, move in by_word.items() if move not in own}
            frame_keys += [(each.key, each.label) for each in page.all_actions if each not in page.ACTIONS]
            own_keys = [(each.key, each.label) for each in page.ACTIONS]
            games += [f"## {listing.title}\n", keys(own_keys), commands(move for move in own if move.word)]
    parts = [
        OPENING,
        "## In the shell\n",
        table(("command", "does"), shell_rows(matinee, "matinee")),
        "Bad input gets a line on stderr and exit status 1, and bad usage gets 2. For completion, put\n"
        '`eval "$(_MATINEE_COMPLETE=bash_source matinee)"` in your shell\'s start-up file; `zsh_source` and\n'
        "`fish_source` work likewise.\n",
        "## At every table\n",
        "Letters work outside the prompt, which Esc leaves. Function and ctrl keys work while you type.\n",
        keys([*ANYWHERE, *AT_THIS_MACHINE, *IN_THE_PANES, *frame_keys]),
        "In the prompt:\n",
        keys(IN_THE_PROMPT),
        commands(frame_moves.values()),
        *games,
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MATINEE_HOME"] = folder
        PAGE.write_text(asyncio.run(reference()), encoding="utf-8")
