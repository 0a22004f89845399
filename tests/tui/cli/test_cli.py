import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from matinee.commands.moves.solo import ODDS
from matinee.games.listing import GAMES
from matinee.storage.new_table import create_table
from matinee.storage.replay import read_table
from matinee.storage.table_list import find_table
from tests.formats.keep import FORMATS
from tests.support.paths import EXAMPLES

MATINEE = [sys.executable, "-m", "tui"]


def run(*args, stdin=b"", **options):
    done = subprocess.run([*MATINEE, *args], input=stdin, capture_output=True, timeout=60, **options)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done.returncode, *(each.decode().replace(os.linesep, "\n") for each in (done.stdout, done.stderr))


def spoken(path):
    return [shown.line.text for shown in read_table(path).view("host").story.forward()]


def test_a_table_is_made_played_listed_checked_and_exported(tmp_path):
    assert run("new", "bust", "Pier Nine")[0] == 0
    lines = b"# a comment\n\n/scene Fog\n/xyzzy\nA *boat* <b>\n/note hush\n/ooc pizza?\n"
    code, out, err = run("play", "pier nine", "--plain", stdin=lines)
    assert code == 1 and err.startswith("line 4: There is no command /xyzzy. The nearest is /")
    assert "== Scene 1: Fog ==\n" in out
    assert run("tables")[1].startswith("Pier Nine  Bust")
    assert "is whole: 5 entries" in run("check", "Pier Nine")[1]
    story = run("export", "Pier Nine", "--format", "md")[1]
    assert "## Scene 1: Fog\n" in story
    assert "**Buster:** A *boat* \\<b\\>\n" in story
    assert "hush" not in story
    assert "pizza" not in story
    assert run("export", "Pier Nine", "-o", str(tmp_path / "story.md"))[0] == 0
    assert (tmp_path / "story.md").read_text(encoding="utf-8") == story


@pytest.mark.parametrize(
    ("args", "code", "cause"),
    [
        (["play", "nowhere", "--plain"], 1, "no table or file called “nowhere”"),
        (["play", __file__], 1, "is not a Matinee table"),
        (["play", "x"], 1, "needs a terminal"),
        (["new", "bust", "X"], 1, "already a table called"),
        (["new", "chess", "y"], 2, "'chess' is not one of"),
        (["export", "x", "-o", "no/such/folder.md"], 1, "could not be written"),
        (["rules", "bust", "xyzzy"], 1, "No rule mentions “xyzzy”"),
    ],
)
def test_bad_input_gets_its_cause_on_stderr(args, code, cause):
    create_table("bust", "x")
    exit_code, out, err = run(*args)
    assert (exit_code, out) == (code, "")
    assert cause in err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_piped_lines_read_alike_however_they_were_saved(encoding):
    path = create_table("bust", "x")
    code, _, err = run("play", "x", "--plain", stdin="# hi\r\nZoë O’Neil\ré\nEnd".encode(encoding))
    assert (code, err.count("The script was read as Windows-1252")) == (0, encoding == "cp1252")
    assert spoken(path) == ["Zoë O’Neil", "é", "End"]


@pytest.mark.parametrize("game", GAMES)
def test_each_example_game_prints_what_it_should(game):
    create_table(game, "x")
    code, out, err = run("play", "x", "--plain", "--seed", "1", stdin=(EXAMPLES / f"{game}.txt").read_bytes())
    assert (code, err) == (0, "")
    assert out == (Path(__file__).parent / "printed" / f"{game}.txt").read_text(encoding="utf-8")


def test_commands_with_no_screen_never_import_textual_or_another_game():
    create_table("bust", "x")
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    for args in (["roll", "bust", "3"], ["play", "x", "--plain"], ["export", "x"], ["--help"]):
        code, _, imports = run(*args, env=environment)
        assert code == 0 and " tui.cli" in imports
        assert not any(f" {name}" in imports for name in ("textual", "asyncssh", "matinee.games.bsu"))


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("lines", [1, 5000])
def test_ctrl_c_stops_plain_mode_whether_it_waits_or_works(lines):
    path = create_table("bust", "x")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*MATINEE, "play", "x", "--plain"], text=True, **pipes) as game:
        print("Rain.\n" * lines, file=game.stdin, flush=True)
        assert game.stdout.readline() == "Buster: Rain.\n"
        game.send_signal(signal.SIGINT)
        assert game.wait(30) == 1
        assert game.stderr.read().strip() == "Aborted!"
    assert 1 <= len(spoken(path)) < 5000


def test_a_ctrl_c_that_cuts_no_read_short_is_heard():
    """One that lands just before a read cannot be staged, and one that another thread takes acts alike."""
    create_table("bust", "x")
    script = (
        "import signal, threading, tui.cli.main, tui.plain\n"
        "def interrupt(*_):\n"
        "    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()\n"
        "tui.plain.PlainMode._tell_prompt = interrupt\n"
        "tui.cli.main.main()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script, "play", "x", "--plain"], text=True, **pipes) as game:
        print("Rain.", file=game.stdin, flush=True)
        assert (game.wait(30), game.stderr.read().strip()) == (1, "Aborted!")


def test_a_second_process_is_turned_away_and_changes_nothing():
    path = create_table("bust", "x")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MATINEE, "play", "x", "--plain"], **pipes) as first:
        print("First", file=first.stdin, flush=True)
        assert first.stdout.readline() == "Buster: First\n"
        code, _, err = run("play", "x", "--plain", stdin=b"Second")
    assert (code, err) == (1, "matinee: “x” is already open in another Matinee. Close it there first.\n")
    assert spoken(path) == ["First"]


def test_a_disk_that_refuses_writes_gives_a_clear_message(home):
    resource = pytest.importorskip("resource")
    path = create_table("bust", "x")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size,) * 2)

    code, out, err = run("play", "x", "--plain", stdin=b"word " * 3000, preexec_fn=limit_file_size)
    assert (code, out) == (1, "")
    assert err.startswith("line 1: That was not saved, and nothing changed: the disk is full")
    assert spoken(path) == []
    assert "the disk is full" in (home / "matinee.log").read_text(encoding="utf-8")
    (home / "matinee.log").unlink()


@pytest.mark.slow
def test_a_solo_game_takes_a_sheet_a_goal_and_odds():
    sheet = str(FORMATS / "1" / "leftovers-sheet.toml")
    own = ("--hero", sheet, "--goal", "Bring my brother home", "--odds", "grim")
    assert "Add --solo" in run("new", "leftovers", "Mine", *own)[2]
    assert "for Leftovers" in run("new", "bust", "Mine", "--solo", *own)[2]
    assert run("new", "leftovers", "Mine", "--solo", *own)[0] == 0
    adventure = read_table(find_table("Mine")).state.desk.adventure
    assert f'name = "{adventure.hero_name}"' in Path(sheet).read_text(encoding="utf-8")
    assert (adventure.goal.title, adventure.chance) == ("Bring my brother home", ODDS["grim"])
