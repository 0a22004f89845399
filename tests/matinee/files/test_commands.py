import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from matinee.commands.file_names import typed_path
from matinee.files.commands import Import
from matinee.games.core.game import load_game
from matinee.games.core.kinds import File
from matinee.games.core.moves import params_of
from matinee.games.listing import GAMES
from tests.support.playing import playing
from tests.support.tabletop import Tabletop
from tui.cli.main import matinee


def shell(*args):
    result = CliRunner().invoke(matinee, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize("game", GAMES)
async def test_an_example_sheet_is_checked_imported_and_saved_unchanged(game, tmp_path):
    text, name = shell("sheet", "new", game), load_game(game).example_sheet().name
    (path := tmp_path / "my sheet.toml").write_text(text, encoding="utf-16")
    assert shell("sheet", "check", path).startswith(f"{name}, for {GAMES[game].title}")
    assert "Warning" not in shell("sheet", "check", path)
    assert "<html" in shell("sheet", "check", path, "--html")
    async with playing(game, ready=False) as host:
        await host.line(f"/import {path}")
        await host.line(f'/save "{name}" to {tmp_path / "out.toml"}')
    assert (tmp_path / "out.toml").read_text(encoding="utf-8") == text


async def test_a_guest_pastes_a_sheet_and_reaches_no_file():
    async with playing("bust", ready=False) as gm:
        ana = await gm.admit("Ana")
        await ana.line(f"/paste {shell('sheet', 'new', 'bust')}")
        assert [each.name for each in ana.view.mine] == [load_game("bust").example_sheet().name]
        commands = ana.page.table.session.commands.by_word.values()
        assert not [each for each in commands for param in params_of(each) if isinstance(param.kind, File)]


async def test_a_faulty_scenario_changes_nothing_and_the_line_stays(tmp_path):
    (path := tmp_path / "job.toml").write_text('[[scene]]\ntitle = "One"\n[[scene]]\ntitel = "Two"\n')
    async with playing("bust") as gm:
        await gm.write(f"/load {path}\n")
        assert "job.toml, line 4: “titel” is not a key here. Did you mean title?" in gm.error
        assert gm.view.desk.prepared == ()
        assert gm.page.line.text == f"/load {path}"


async def test_an_export_holds_secrets_only_when_asked_and_never_whispers(tmp_path):
    async with playing("bust") as gm:
        await gm.admit("Ana")
        for line in ("/note Butler.", "/dice d6 for the trap secretly", "/whisper Ana Psst"):
            await gm.line(line)
        await gm.line(f"/export {tmp_path / 'public.md'}")
        await gm.write(f"/export {tmp_path / 'public.md'}\n")
        assert "is already there" in gm.error
    public, secret = (
        (tmp_path / "public.md").read_text(encoding="utf-8"),
        shell("export", "Test", "--secrets"),
    )
    assert [word in public for word in ("Butler", "the trap", "Psst")] == [False, False, False]
    assert [word in secret for word in ("Butler", "the trap", "Psst")] == [True, True, False]


@pytest.mark.skipif(os.name != "posix", reason="runs bash")
@pytest.mark.parametrize("typed", ["p", "Pier\\ N", '"Pier N', "'Pier N"])
def test_bash_completes_a_table_name_as_one_word(typed):
    name = "Pier Nine's $5 (boat)"
    shell("new", "bust", name)
    environment = {
        "_MATINEE_COMPLETE": "bash_complete",
        "COMP_WORDS": f"matinee\nplay\n{typed}",
        "COMP_CWORD": "2",
    }
    answer = CliRunner().invoke(matinee, env=environment, prog_name="matinee").output
    # As click's script reads it, and then inside whichever quote was opened.
    quote = typed[0] * (typed[0] in "'\"")
    script = 'IFS=, read type value; eval "set -- $0$value$0"; printf "%s|" "$@"'
    done = subprocess.run(["bash", "-c", script, quote], input=answer, capture_output=True, text=True)
    assert done.stdout == f"{name}|"


@pytest.mark.parametrize(
    "dragged",
    [
        pytest.param(shlex.quote, id="GNOME"),
        pytest.param(lambda path: f'"{path}"', id="Windows Terminal"),
        pytest.param(lambda path: "& '{}'".format(path.replace("'", "''")), id="PowerShell"),
        pytest.param(lambda path: Path(path).as_uri(), id="a URL"),
        pytest.param(
            lambda path: re.sub(r"[ '()&]", r"\\\g<0>", path),
            id="macOS",
            marks=pytest.mark.skipif(os.name != "posix", reason="a backslash parts folders"),
        ),
    ],
)
def test_a_path_dragged_into_the_terminal_is_found(dragged, tmp_path):
    (path := tmp_path / "Zoë's  kit & co (1).toml").touch()
    commands = Tabletop("bust").commands()
    commands.add(Import)
    assert typed_path(commands.read(f"/import {dragged(str(path))} ").move.file) == path
