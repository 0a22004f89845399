import shlex
from pathlib import Path

import click
from click.testing import CliRunner

from docs.tools.reference import shell_commands
from tui.cli.main import matinee

# These take over the terminal, open a port or need an extra, so their examples are only parsed.
NOT_RUN = ("matinee play", "matinee host", "matinee notify")


def test_each_shell_commands_help_starts_with_an_example_that_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path, command in sorted(shell_commands(), key=lambda each: not each[0].endswith(" new")):
        shown = CliRunner().invoke(matinee, [*path.split()[1:], "--help"]).output
        assert shown.startswith(f"Example: {path}")
        line, _, file = command.example.partition(" > ")
        if path in NOT_RUN:
            command.parse_args(click.Context(command), shlex.split(line.removeprefix(path)))
            continue
        result = CliRunner().invoke(matinee, shlex.split(line)[1:], catch_exceptions=False)
        assert result.exit_code == 0, line
        if file:
            Path(file).write_text(result.stdout, encoding="utf-8")


def test_a_long_list_of_options_is_under_headings():
    shown = CliRunner().invoke(matinee, ["roll", "bust", "--help"]).output
    assert shown.index("The character:") < shown.index("--flaws") < shown.index("The challenge:")
    assert shown.index("Other options:") < shown.index("--json")
