"""Playing, dropping and coming back, with the real OpenSSH client."""

import gc
import json
import re
import sqlite3
import time
from contextlib import closing

import pytest

from matinee.storage.replay import read_table
from screens.table.header import TableHeader
from screens.table.screen import TableScreen
from tests.support.ssh import piped, until
from tests.support.tabletop import AWKWARD_TEXTS
from tui.ssh import limits
from tui.ssh.full_screen import GuestApp
from tui.ssh.link import Link

pytestmark = pytest.mark.slow

LEAVE = "\x1b[?25h\x1b[?1049l"


async def test_a_scene_with_three_seats(party):
    gm = await party.join_as_host(size=(120, 40))
    ana, ben = await party.join("Ana", "Mara"), await party.join("Ben", "Dex", size=(45, 20))
    await gm.sees("Ana, Ben here")
    await ben.send("/bell\r")
    await ben.sees("Your bell is on.")
    await ana.send("I step")
    await ben.sees("Ana typing…")
    await ana.send(" up.\rAnd shout.\r")
    await ben.sees("Mara Voss  I step up.", "Mara Voss  And shout.")
    await ana.line("/as Dex I flee.")
    await ana.sees("! ")
    await ana.press("ctrl+u")
    assert b"\a" not in ben.received

    await gm.line("/challenge Dex 2 for Slip past")
    await ana.sees("» ")
    await until(lambda: b"\a" in ben.received)
    await ben.press("enter")
    await ben.sees("esc back")
    await ben.press("enter")
    await gm.sees("confirm")
    await gm.line("/confirm style 1")
    await ben.sees("deal")
    await ben.line("/deal = 9H 10C")
    for seat in (gm, ana, ben):
        await seat.sees(" SUCCESS")
    assert b"\a" not in ana.received and "I flee" not in ben.text_received

    await ben.press("ctrl+q")
    assert await ben.ended() == 0 and LEAVE.encode() in ben.received
    await gm.sees("Ana here")
    await gm.line("/as Dex Dex waits by the boat.")
    await ana.sees("Dex Okafor  Dex waits by the boat.")


async def test_no_secret_reaches_another_seat_however_it_was_made(party):
    gm, ana = await party.gm_and_ana(size=(120, 40))
    ben, sue = await party.join("Ben", "Dex", size=(160, 50)), await party.join("Sue", role="spectator")
    secrets = [
        "/whisper Ana ZQXwhisper",
        "/mend ZQXmended",
        "/threat ZQXthreat 3 edge ZQXedge 2 hidden",
        "/as ZQXthreat Who goes there?",
        "/dice 2d6 for ZQXroll secretly",
        "/note ZQXnote",
        "/counter ZQXcounter at 2 private",
        "/prep ZQXscene read ZQXopening note ZQXaside",
        "/undo",
        "/redo",
    ]
    for line in secrets:
        entries = party.table.ledger.entries
        await gm.line(line)
        await until(lambda: party.table.ledger.entries > entries, lambda: gm.screen)  # noqa: B023
    await ana.line("/whisper Buster ZQXreply")
    await ana.line("/dice d20 for ZQXown secretly")
    await gm.sees("ZQXreply", "ZQXown")
    await ana.send("ZQXdraft")
    await ana.sees("ZQXdraft")
    await gm.sees("Ana typing")
    await gm.line("/invite Zed")
    await gm.sees("Send this to Zed")
    code = re.search(r"yourself: (\S+)", gm.screen)[1]

    looks = {
        "/look": "Threat: Dock boss",
        "/recap 500": "== Scene 1: Pier Nine ==",
        "/search ZQ": "Nothing in the story mentions",
        "/who": "At the table",
        "/odds": "! ",
        "/sheet Z": "! No character here",
        "/undo": "! ",
        "/redo": "! ",
        "/mend x": "! You have no recent line",
    }
    answers = {(line, "\r"): answer for line, answer in looks.items()} | {
        ("/as ", "\t"): "› /as",
        ("/whisper ", "\t"): "› /whisper Sam",
        ("/history", "\r\x1b[D\x1b[D"): "HISTORY 3 of",
        ("", "\x10"): "Type to filter",
    }
    for seat in (ben, sue):
        for (line, keys), answer in answers.items():
            await seat.send(f"\x1b[200~\x1b[201~\x15\x1b[200~{line}\x1b[201~{keys}")
            await seat.sees(answer)
            await seat.press("escape", "escape")
            await seat.sees_no(answer)
        await seat.line("\x15/ooc Done looking.")
    await gm.press("escape")
    await gm.sees("(Ben: Done looking.)", "(Sue: Done looking.)")
    await ben.line("/ooc That is all.")
    for seat in (ana, ben, sue):
        await seat.sees("That is all.")
    ben.drop()
    ben_again = await party.enter(ben.invitation)
    _, out, errors = await piped(party, "\n".join([sue.invitation.code, *looks]))

    assert "A voice" in ben.text_received and "A voice" in out and "At the table" in ben.text_received
    for sent in (ben.text_received, ben_again.text_received, sue.text_received, out, errors):
        assert "zqx" not in sent.lower() and code not in sent
    sent_to_ana = set(re.findall(r"ZQX(?:w|m|t|e|ro|n|c|s|op|a)\w*", ana.text_received))
    assert sent_to_ana - {"ZQXwhisper"} == {"ZQXmended"}
    assert "ZQXdraft" not in gm.text_received


@pytest.mark.parametrize("how", ["drop", "hang", "restart"])
async def test_a_guest_returns_to_their_seat_their_line_and_what_they_missed(party, how):
    gm, ana = await party.gm_and_ana()
    await ana.send("Half a thou")
    await ana.sees("Half a thou")
    if how == "hang":
        ana.hang()
    else:
        ana.drop()
    await gm.line("The tide turns.")
    await gm.sees("Buster  The tide turns.")
    if how == "restart":
        await party.close()
        assert await gm.ended() == 1 and "The host has closed the table" in gm.screen
        await party.open()
    ana = await party.enter(ana.invitation)
    await ana.sees("While you were away", "│ Buster  The tide turns.", "Mara Voss › Half a thou")
    await ana.send("ght.\r")
    await ana.sees("Mara Voss  Half a thought.")
    assert "While you were away" not in ana.screen


async def test_a_half_made_character_survives_a_drop_and_a_restart(party):
    ana = await party.join("Ana")
    await ana.send("2\rKit Marl")
    await ana.sees("Kit Marl")
    ana.drop()
    await party.close()
    await party.open()
    ana = await party.enter(ana.invitation)
    await ana.send("2\r")
    await ana.sees("Kit Marl")


async def test_next_week_starts_with_a_recap(party, monkeypatch):
    ana = await party.join("Ana", "Mara")
    await ana.send("I cut the chain.\r\x11")
    await ana.ended()
    ana = await party.enter(ana.invitation)
    await ana.press("ctrl+q")
    await ana.ended()
    assert "Previously" not in ana.text_received and "you were away" not in ana.text_received
    next_week = time.time() + 7 * 86400
    monkeypatch.setattr(time, "time", lambda: next_week)
    ana = await party.enter(ana.invitation)
    await ana.sees("Previously, in Scene 1: Pier Nine", "│ Mara Voss  I cut the chain.")


async def test_the_look_is_each_guests_own_and_lasts(party, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    full, basic = await party.join("Ana", term="xterm-direct"), await party.join("Ben", term="xterm")
    usual = await party.join("Cy")
    assert b"38;2;" in full.received and b"38;5;" not in full.received
    assert b"38;5;" in usual.received and b"38;2;" not in usual.received
    assert b"38;" not in basic.received
    await usual.send("/theme\r\ty\r")
    await usual.sees_no("╭")
    usual.drop()
    back = party.connect()
    await back.send(f"{usual.invitation.code}\n")
    assert (await back.sees("+- 1 Cast")).isascii()
    assert "╭" in full.screen


async def test_the_pause_is_anonymous_on_screen_and_in_the_file(party):
    gm, ana = await party.gm_and_ana()
    await ana.send("Mid-sent")
    await ana.press("f8")
    await gm.sees("PAUSED", "Someone asks for a pause.")
    await ana.press("f9")
    await gm.sees("Play goes on.")
    await ana.sees("Play goes on.")
    await gm.press("f8")
    await ana.sees("PAUSED", "Mid-sent")
    assert read_table(party.path).state.roster.paused
    with closing(sqlite3.connect(party.path)) as db:
        *_, by_ana, _, by_the_gm = (json.loads(body) for (body,) in db.execute("SELECT body FROM entries"))
    assert {key for key in by_ana | by_the_gm if by_ana.get(key) != by_the_gm.get(key)} <= {"number", "at"}


async def test_the_gms_seat_takes_its_secrets_with_it(party):
    gm, ana = await party.gm_and_ana()
    await gm.line("/threat Kraken 9 hidden")
    await gm.line("/handover Ana")
    await ana.sees("Ana is now the Buster.", "Kraken")
    await gm.sees_no("Kraken")
    await ana.line("/invite Sam gm")
    await ana.sees("Only the host can give a new code")


async def test_awkward_text_stays_text(party):
    ana = await party.join("[/]\x1b[31m李", "Mara")
    code = party.invite("Ben", "Dex").code
    await piped(party, "\n".join([code, *AWKWARD_TEXTS]))
    await ana.sees("[@click=app.quit]x", "Dex Okafor  abc")
    assert b"\x1b]" not in ana.received and "\u202e" not in ana.text_received


async def test_window_sizes_are_clamped(party):
    ana = await party.join("Ana", size=(0, 0))
    assert ana.screen.splitlines()[1].endswith("╮")
    ana.resize((45, 20))
    await ana.sees("tab: ")
    ana.resize((5, 3))
    await ana.sees("Mak")
    width, height = limits.LARGEST_WINDOW
    ana.terminal.resize(height + 10, width + 10)
    ana.resize_unseen((2000, 1000))
    rows = (await ana.sees("help")).rstrip().splitlines()
    assert (max(len(row.rstrip()) for row in rows), len(rows)) == (width, height)


async def test_a_seat_that_crashes_ends_alone(party, monkeypatch, home):
    ana, ben = await party.join("Ana", "Mara"), await party.join("Ben", "Dex", size=(61, 20))
    paint = TableHeader.render_line
    monkeypatch.setattr(TableHeader, "render_line", lambda self, y: paint(self, y // (self.size.width != 61)))
    await ana.send("Hello?\r")
    assert await ben.ended() == 1 and "Matinee hit a bug" in ben.screen
    assert "Traceback" not in ben.text_received and LEAVE.encode() in ben.received
    await ana.send("Never mind.\r")
    await ana.sees("Mara Voss  Never mind.")
    assert "ZeroDivisionError" in (home / "matinee.log").read_text()
    (home / "matinee.log").unlink()


async def test_a_flood_is_paced_and_then_cut_off_while_the_others_play(party, monkeypatch):
    monkeypatch.setattr(limits, "BURST_SECONDS", 1)
    ana, ben = await party.join("Ana", "Mara"), await party.join("Ben", "Dex")
    started, entries = time.monotonic(), party.table.ledger.entries
    await ben.send("spam\r" * 2000)
    await ana.sees("spam")
    await ana.send("Calm")
    await ana.sees("Mara Voss › Calm")
    allowed = (time.monotonic() - started + limits.BURST_SECONDS) * limits.LINES_A_SECOND + 1
    assert party.table.ledger.entries - entries <= allowed
    await ben.send("x" * limits.MOST_UNREAD_INPUT)
    await until(lambda: b"more than Matinee can read" in ben.received)
    await ana.sees("open to friends")


async def test_moves_made_by_keys_are_paced_like_lines(party, monkeypatch):
    ana, ben = await party.join("Ana", "Mara"), await party.join("Ben", "Dex")
    monkeypatch.setattr(limits, "BURST_SECONDS", 0)
    monkeypatch.setattr(limits, "LINES_A_SECOND", 0.01)
    entries = party.table.ledger.entries
    await ana.press("f8", "f9", "f8")
    await ana.sees("PAUSED")
    await ben.line("/ooc Take your time.")
    await ana.sees("Take your time.")
    assert party.table.ledger.entries == entries + 2


async def test_an_overlong_line_is_refused_whole(party):
    code = party.invite("Ana", "Mara").code
    _, out, errors = await piped(party, f"{code}\n{'y' * 30_000}\nShort.\n")
    assert "the limit is 20,000" in errors and "yyy" not in out and "Mara Voss: Short." in out


@pytest.fixture
def links(monkeypatch):
    """The server's end of each channel."""
    links, started = [], Link.session_started
    monkeypatch.setattr(Link, "session_started", lambda link: (links.append(link), started(link)))
    return links


async def test_a_plain_guest_who_stops_reading_is_let_go(party, links):
    ana = party.connect(term="dumb")
    await ana.send(f"{party.invite('Ana').code}\n")
    await ana.sees("Type to narrate")
    ana.hang()
    for _ in range(3 * limits.MOST_UNREAD_OUTPUT // 20_000):
        links[0].say("x" * 20_000)
    await until(lambda: not party.server.guests)


async def test_a_guest_who_stops_reading_misses_frames_and_then_gets_the_newest(party, links):
    ana, ben = await party.join("Ana", "Mara"), await party.join("Ben", "Dex")
    ben.stop_reading()
    # An evening's worth of frames, as bytes that a terminal passes over.
    while not links[1].stalled:
        links[1].write("\0" * 100_000)
    for number in range(12):
        await ana.send(f"Line {number}.\r")
        await ana.sees(f"Mara Voss  Line {number}.")
    ben.read_on()
    await until(lambda: b"Line 11." in ben.received[-20_000:])
    assert b"Line 0." not in ben.received


async def test_a_guest_who_has_left_is_forgotten(party):
    def kept():
        gc.collect()
        return sum(issubclass(type(each), GuestApp | TableScreen | Link) for each in gc.get_objects())

    invitation, before = party.invite("Ana", "Mara"), kept()
    for leaving in ("quitting", "dropping"):
        ana = await party.enter(invitation)
        await ana.send(leaving)
        await ana.sees(leaving)
        assert kept() > before
        if leaving == "quitting":
            await ana.press("ctrl+q")
            assert await ana.ended() == 0
        ana.drop()
    await until(lambda: not party.server.guests and kept() <= before)
