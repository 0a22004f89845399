import pytest
from click.testing import CliRunner

from matinee.games.core.game import load_game
from matinee.games.listing import GAMES
from tests.support.playing import playing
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
        assert not {"import", "save", "export"} & set(ana.page.table.session.commands.by_word)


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


def test_the_shell_completes_table_names():
    shell("new", "bust", "Pier")
    environment = {"_MATINEE_COMPLETE": "bash_complete", "COMP_WORDS": "matinee play p", "COMP_CWORD": "2"}
    assert "Pier" in CliRunner().invoke(matinee, env=environment, prog_name="matinee").output
