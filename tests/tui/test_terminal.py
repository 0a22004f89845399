"""The real app, in a real pty."""

import re
import signal

import pytest

from matinee.storage.new_table import create_solo_table, create_table
from matinee.storage.replay import read_table
from matinee.storage.table_list import listed_tables

terminal = pytest.importorskip("tests.support.terminal", reason="needs a POSIX pty")
MATINEE, Terminal = terminal.MATINEE, terminal.Terminal


def spoken(path):
    story = read_table(path).view("host").story
    return [shown.line.text for shown in story.forward() if shown.line.kind == "speech"]


def test_keys_sent_in_one_packet_before_the_first_screen_arrive_whole_and_in_order():
    with Terminal(*MATINEE) as app:
        app.send("\r\rc\r\rone\rtwo [/] 李雷\r\x1b[200~three\r\rfour\x1b[201~\r\x1bn\x1b\x1b\rfive\r")
        app.wait_for("Buster  five")
        assert app.quit() == 0
    path = listed_tables()[0].path
    assert spoken(path)[-4:] == ["one", "two [/] 李雷", "three\n\nfour", "five"]
    assert read_table(path).live_moves == 1


def test_joiners_odd_spaces_and_alt_backspace_type_as_they_do_elsewhere():
    path = create_table("bust", "x")
    text = "A\u3000B می\u200cخواهم 👩\u200d🚀"
    with Terminal(*MATINEE, "play", "x") as app:
        app.wait_for("Story")
        app.send(f"\r{text} oops")
        app.wait_until(lambda: b"oops" in app.received)
        before = len(app.received)
        app.send("\x1b\x7f")
        app.wait_until(lambda: len(app.received) > before)
        app.send("end\r")
        assert app.quit() == 0
    assert spoken(path) == [f"{text} end"]


def test_a_closed_terminal_keeps_the_unsent_line_and_an_idle_screen_draws_nothing():
    create_table("bust", "x")
    with Terminal(*MATINEE, "play", "x") as app:
        app.send("\rHalf a thought")
        app.wait_for("› Half a thought")
        # Silence is what is tested here, and a screen that never rests must fail rather than hang.
        app.wait_until(lambda: not app.read(0.3))
        assert not app.read(1)
        app.process.send_signal(signal.SIGHUP)
        app.wait_until(lambda: app.process.poll() is not None)
    with Terminal(*MATINEE, "play", "x") as app:
        assert "› Half a thought" in app.wait_for("Half")


def test_a_terminal_that_closes_with_no_signal_ends_the_app_and_keeps_the_unsent_line():
    create_table("bust", "x")
    with Terminal(*MATINEE, "play", "x") as app:
        app.send("\rHalf a thought")
        app.wait_for("› Half a thought")
        app.hang_up()
        app.process.wait(30)
    with Terminal(*MATINEE, "play", "x") as app:
        assert "› Half a thought" in app.wait_for("Half")


@pytest.mark.parametrize(("value", "coloured"), [("1", False), ("", True)])
def test_no_color_means_no_colour_unless_it_is_empty(value, coloured):
    create_table("bust", "x", ready=True)
    with Terminal(*MATINEE, "play", "x", environment={"NO_COLOR": value}) as app:
        app.wait_for("challenge")
        app.send("c")
        app.wait_for("Against")
    assert bool(re.search(rb"\x1b\[(?:[0-9]*;)*(?:[34][0-8]|9[0-7])[;m]", app.received)) == coloured


def test_a_solo_game_in_plain_mode_is_played_by_numbers():
    path = create_solo_table("bust", "x")
    with Terminal(*MATINEE, "play", "x", "--plain") as app:
        app.wait_for("  1: ")
        app.send("1\r/quit\r")
        app.wait_until(lambda: app.process.poll() is not None)
    assert read_table(path).live_moves == 1


def test_plain_mode_at_a_terminal_asks_for_cards_in_words_and_never_moves_the_cursor():
    create_table("bust", "x", ready=True)
    with Terminal(*MATINEE, "play", "x", "--plain", environment={"TERM": "dumb"}) as app:
        app.wait_for("/quit leaves")
        app.send("/play mara vs dock = KS\r")
        app.wait_until(lambda: b"King of Spades" in app.received)
        app.send("\r")
        app.wait_until(lambda: b"[typed]" in app.received)
    assert b"\x1b" not in app.received
    assert "♠".encode() not in app.received
