"""Writes docs/commands.md from the definitions of the commands, keys and moves, and docs/glossary.md.

python -m docs.tools.reference
"""

import asyncio
import os
import tempfile
from pathlib import Path

import click

from matinee.commands.glossary import sections
from matinee.commands.help import example_of, grouped, outline_of, spelling_of
from matinee.games.core.game import load_game
from matinee.games.core.moves import Who, help_of, params_of
from matinee.games.listing import GAMES
from matinee.text import listed
from screens.base_app import key_name
from screens.hosting.company import OpenHosting
from screens.table.help import ANYWHERE, AT_THIS_MACHINE, IN_THE_PANES, IN_THE_PROMPT
from tests.support.playing import playing
from tui.cli.main import matinee

PAGE = Path(__file__).parents[1] / "commands.md"
GLOSSARY = PAGE.with_name("glossary.md")
WHO = {
    Who.GM: "GM",
    Who.GM_OR_HOST: "GM or host",
    Who.GM_OR_ALONE: "GM or alone",
    Who.PLAYERS: "",
    Who.ANYONE: "",
}
OPENING = """# Keys and commands

Type `/dice 2d6+1 for the door` at a table, and Matinee rolls. A line that starts with `/` is a command,
and any other line is narration. Most commands also have a form: find one with ctrl+p. `/help dice` explains
one command, and the [glossary](glossary.md) explains Matinee's own words.

The examples use each game's ready-made table, with a friend called Ana. Those for every table use Bust's.

| under "in full" | means |
| --- | --- |
| `NAME` | something of yours goes here. `N` is a number |
| `[for DEED]` | it can be left out |
| `on\\|off` | one of these words |
| `TRAIT,…` | one or several, with commas between |
| `= DRAWN` | your own cards or dice, as in `/dice 2d6 = 3 5` |

The start of a name is enough, or the start of a later word in it, whatever its case or accents. Put a name
in quotes if it holds one of the command's own words, such as `with`. To start narration with a slash, type
`//`.
"""
AFTER_THE_SHELL = """\
`--help` after any of these explains its options. Bad input gets a line on stderr and exit status 1, and bad
usage gets 2. For completion, put `eval "$(_MATINEE_COMPLETE=bash_source matinee)"` in your shell's start-up
file; `zsh_source` and `fish_source` work likewise.
"""
GLOSSARY_OPENING = """# Glossary

These are Matinee's own words. At a table, `/help seat` explains one, and F1 then `g` shows them all. For a
game's words, such as Ace or Cliche, use `/rules`.
"""
WRITTEN_BY = "`python -m docs.tools.reference` writes this page from {}.\n"


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def keys(hints):
    return table(("key", "does"), [(f"`{key_name(key)}`", label) for key, label in dict.fromkeys(hints)])


def commands(moves, game):
    rows = [
        (
            f"`{example_of(move, game)}`",
            help_of(move) + (f" ({WHO[move.who]})" if WHO[move.who] else ""),
            f"`{outline_of(move)}`" if params_of(move) or move.draws else "",
        )
        for move in moves
    ]
    families = {}
    for move in moves:
        if move.groups:
            families.setdefault(move.groups, []).append(move)
    return "\n".join([table(("example", "does", "in full"), rows), *map(options, families.values())])


def options(family):
    """One table for commands that share their options, which says where they differ."""
    rows = []
    for heading, _ in family[0].groups:
        takers = {}
        for move in family:
            for param in grouped(move).get(heading, ()):
                if param.help:
                    takers.setdefault((spelling_of(param), param.help), []).append(move)
        if not takers:
            continue
        usual = max(takers.values(), key=list(takers.values()).count)
        rows.append((f"**{heading}**", "" if usual == family else f"**for** {words(usual, 'and')}"))
        for (word, text), moves in takers.items():
            rows.append((f"`{word}`", text if moves == usual else f"{text} (for {words(moves, 'and')})"))
    return f"### Options of {words(family, 'and')}\n\n" + table(("option", "means"), rows)


def words(moves, conjunction):
    return listed((f"`/{move.word}`" for move in moves), conjunction)


def shell_commands(group=matinee, path="matinee"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from shell_commands(command, f"{path} {name}")
        else:
            yield f"{path} {name}", command


def shell():
    rows, long_ones = [], []
    for path, command in shell_commands():
        context = click.Context(command, help_option_names=[])
        by_heading = command.grouped(context)
        arguments = [
            each.make_metavar(context) for each in command.params if isinstance(each, click.Argument)
        ]
        flags = [f"[{flag.split(', ')[-1]}]" for records in by_heading.values() for flag, _ in records]
        usage = " ".join([path, *arguments, *(["[OPTIONS]"] if command.groups else flags)])
        does = command.help.strip().partition("\n")[0]
        rows.append((f"`{command.example}`", does, f"`{usage}`" if command.params else ""))
        if command.groups:
            lines = [
                line
                for heading, records in by_heading.items()
                for line in ((f"**{heading}**", ""), *((f"`{flag}`", text) for flag, text in records))
            ]
            long_ones.append(f"### Options of `{path}`\n\n" + table(("option", "means"), lines))
    return [table(("example", "does", "in full"), rows), AFTER_THE_SHELL, *long_ones]


def glossary():
    parts = [GLOSSARY_OPENING]
    for heading, terms in sections().items():
        parts += [
            f"## {heading}\n",
            table(("term", "means"), [(f"**{term}**", text) for term, text in terms.items()]),
        ]
    return "\n".join([*parts, WRITTEN_BY.format("`matinee/commands/glossary.toml`")])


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
            games += [
                f"## {listing.title}\n",
                keys(own_keys),
                commands([move for move in own if move.word], host.view.rules),
            ]
    titles = ["At every table", *(listing.title for listing in GAMES.values()), "In the shell"]
    parts = [
        OPENING,
        " · ".join(f"[{title}](#{title.lower().replace(' ', '-')})" for title in titles) + "\n",
        "## At every table\n",
        "Letters work outside the prompt, which Esc leaves. Function and ctrl keys work while you type.\n",
        keys([*ANYWHERE, *AT_THIS_MACHINE, *IN_THE_PANES, *frame_keys]),
        "In the prompt:\n",
        keys(IN_THE_PROMPT),
        commands(list(frame_moves.values()), load_game("bust")),
        *games,
        "## In the shell\n",
        *shell(),
        WRITTEN_BY.format("the commands' own definitions"),
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MATINEE_HOME"] = folder
        PAGE.write_text(asyncio.run(reference()), encoding="utf-8")
    GLOSSARY.write_text(glossary(), encoding="utf-8")
