"""Getting in, with the real OpenSSH client."""

import asyncio
import subprocess

import asyncssh
import pytest

from matinee.commands.moves.people import HOST
from matinee.games.core.refusals import Illegal
from matinee.hosting import guest_book
from matinee.hosting.invites import invite
from matinee.hosting.routes import LOOPBACK
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from tests.support.ssh import piped, ssh_command, until
from tui.ssh import limits


async def test_the_fingerprint_in_the_invite_is_the_one_that_ssh_shows(party):
    invitation = party.invite("Ana")
    guest = party.connect("ana", "-oStrictHostKeyChecking=ask", "-oLogLevel=DEBUG", "-oBatchMode=yes")
    await guest.ended()
    assert invitation.fingerprint in guest.text_received


async def test_a_newcomer_mistypes_then_gets_in_and_chooses_a_character(party):
    code = party.invite("Ana").code
    ana = party.connect("ana")
    await ana.sees("Code:")
    await ana.send("hello\r")
    await ana.sees("twelve consonants")
    await ana.send("bcdf-bcdf-bcdf\r")
    await ana.sees("That code is wrong")
    assert not any(word in ana.text_received for word in ("Salvage", "Bust", "Mara", "Ana"))
    # An extra Enter must not choose for her.
    await ana.send(f" {code.upper().replace('-', ' ')}x\x7f\r\n\r")
    await ana.sees("Who will you be?", "Salvage Skipper")
    await ana.press("right", "enter")
    await ana.sees("Ana plays Dex Okafor.", "Dex Okafor ›")


async def test_a_newcomer_makes_a_character_which_is_then_theirs(party):
    ana = await party.join("Ana")
    await ana.sees("make your own")
    await ana.line("/character Kit Marlowe")
    await ana.sees("Kit Marlowe ›")
    assert "You need a character" not in ana.screen


async def test_a_spectator_talks_and_cannot_move(party):
    sue = await party.join("Sue", role="spectator")
    await sue.send("Go on!\r")
    await sue.sees("(Sue: Go on!)")
    await sue.line("/take Mara")
    await sue.sees("A spectator can talk")


async def test_a_proved_key_is_remembered_until_a_new_invite(party, new_key):
    key = new_key()
    first = await party.join("Ana", "Mara", key=key)
    first.drop()
    again = party.connect("ana", key=key)
    await again.sees("Mara Voss ›")
    assert "Code:" not in again.text_received

    await again.send(f"{first.invitation.code}\r")
    await again.sees("your code was not needed")
    await again.send(f"{party.invite('Ben').code}\r")
    await again.sees("for another seat")
    await again.send(f"{first.invitation.code[:10]}bbbb\rHmmmmmmmmmmm\r")
    await again.sees("Mara Voss  Hmmmmmmmmmmm")
    assert first.invitation.code[:10].encode() not in party.path.read_bytes()

    await party.connect("ana", key=new_key("other")).sees("Code:")
    fresh = party.invite("ana")
    stale = party.connect("ana", key=key)
    await stale.sees("Code:")
    await stale.send(f"{first.invitation.code}\r")
    await stale.sees("has been replaced")
    await stale.send(f"{fresh.code}\r")
    await stale.sees("Mara Voss ›")


async def test_two_people_who_share_a_key_keep_their_own_seats(party, new_key):
    key = new_key()
    await party.join("Ana", "Mara", key=key)
    await party.join("Ben", "Dex", key=key)
    await party.connect("ana", key=key).sees("Mara Voss ›")


async def test_a_script_with_one_key_sits_where_its_code_says(party, new_key):
    key, ana, ben = new_key(), party.invite("Ana", "Mara").code, party.invite("Ben", "Dex").code
    await piped(party, f"{ana}\n/dice d6 for ZQX secretly\n", key)
    _, out, _ = await piped(party, f"{ben}\nOne.\n", key)
    assert "Dex Okafor: One." in out and "ZQX" not in out
    status, out, errors = await piped(party, f"Two.\n{ana}\nThree.\n", key)
    assert "Dex Okafor: Two." in out and "Three." not in out
    assert status == 1 and "for another seat" in errors


async def test_a_key_that_was_offered_and_never_proved_opens_nothing(party, new_key):
    key = new_key()
    await party.join("Ana", "Mara", key=key)
    public_half = key.with_name("copied.pub")
    public_half.touch(0o600)
    public_half.write_bytes(asyncssh.read_private_key(key).export_public_key())
    guest = party.connect("ana", key=public_half)
    await guest.sees("Code:")
    assert "Salvage" not in guest.text_received


async def test_a_phone_app_may_give_the_code_as_a_password(party):
    code = party.invite("Ana").code
    options = {"known_hosts": None, "client_keys": None, "config": None, "preferred_auth": "password"}
    async with asyncssh.connect(LOOPBACK, party.route.port, username="x", password=code, **options) as phone:
        assert "Salvage, a table of Bust." in (await phone.run(input="/quit\n")).stdout


async def test_with_no_terminal_the_first_line_is_the_code(party):
    gm = await party.join_as_host()
    code = party.invite("Ana").code
    status, out, errors = await piped(
        party, f"\ufeff{code}\r\n/take Mara\r\nI row. 李\n/who\n/nonsense\n/look"
    )
    assert "Free to play: Mara Voss" in out and "Mara Voss: I row. 李" in out
    assert "Sam (here): host, the Buster" in out and "\x1b" not in out
    assert status == 1 and "There is no command /nonsense" in errors
    await gm.sees("I row.")
    assert (await piped(party, f"{code}\n/quit\nunsaid\n"))[0] == 0


async def test_a_dumb_terminal_gets_plain_mode(party):
    guest = party.connect(term="dumb")
    await guest.sees("Code:")
    await guest.send(f"{party.invite('Ana', 'Mara').code}\rAhoy!\r")
    await guest.sees("Mara Voss: Ahoy!")
    assert b"\x1b" not in guest.received


async def test_a_code_opens_only_its_own_table(party):
    other = Table(create_table("bust", "Elsewhere"))
    code = invite(other.ledger.view(HOST), other.about.uuid, party.route, "Ana", "player").code
    status, out, errors = await piped(party, f"{code}\n")
    assert (status, out) == (1, "") and "not being hosted" in errors

    await party.server.open(other, party.route)
    ben = await party.join("Ben")
    _, out, _ = await piped(party, f"{code}\n/ooc Only here.\n/who\n")
    assert "Elsewhere" in out and "Salvage" not in out and "Ben" not in out
    await party.server.release(other)
    await other.close()
    await ben.send("Still here.\r")
    await ben.sees("Ben  Still here.")
    assert "Only here" not in ben.text_received


async def test_a_copy_of_a_hosted_table_and_a_seeded_one_are_refused(party, tmp_path):
    (copy := tmp_path / "copy.matinee").write_bytes(party.path.read_bytes())
    for seed, reason in ((None, "is a copy of"), (1, "--seed")):
        table = Table(copy, seed)
        with pytest.raises(Illegal, match=reason):
            await party.server.open(table, party.route)
        await table.close()


async def test_tries_are_limited(party):
    code = party.invite("Ana").code
    status, out, errors = await piped(party, "bcdf-bcdf-bcdf\n" * limits.MOST_CODE_TRIES + f"{code}\n")
    assert (status, out) == (1, "") and "Too many tries" in errors


async def test_empty_lines_are_no_tries_and_a_code_may_come_with_its_sentence(party, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CODE_TRIES", 1)
    invitation = party.invite("Ana")
    step = next(line for line in invitation.message.split("\n") if invitation.code in line)
    assert "Salvage, a table" in (await piped(party, f"\n \n{step}\n"))[1]


async def test_the_door_does_not_wait_for_ever_but_a_seat_does(party, monkeypatch):
    monkeypatch.setattr(limits, "DOOR_SECONDS", 2)
    seated = party.connect()
    await seated.send(f"{party.invite('Ana').code}\n")
    idle = party.connect()
    await idle.sees("No code came in time")
    await seated.send("Still here.\r")
    await seated.sees("Ana  Still here.")


async def test_idle_connections_cannot_keep_a_friend_out(party, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING", 3)
    idlers = [await asyncio.open_connection(LOOPBACK, party.route.port) for _ in range(6)]
    await party.join("Ana")
    # Connections made in one moment may be taken in any order, so this counts those that were let go.
    reads = [asyncio.ensure_future(reader.read()) for reader, _ in idlers]
    await until(lambda: sum(each.done() for each in reads) == 4)
    for each in reads:
        each.cancel()
    for _, writer in idlers:
        writer.close()


async def test_only_so_much_is_taken_from_someone_with_no_code(party, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES_AT_THE_DOOR", 20_000)
    ana = await party.join("Ana")
    await ana.line("Word " * 3000 + "end.")
    await ana.line("Word " * 3000 + "finis.")
    await ana.sees("finis.")
    stranger = party.connect("guest", "-oSetEnv=" + " ".join(f"V{n}={'x' * 900}" for n in range(40)))
    assert await stranger.ended() == 255

    monkeypatch.setattr(limits, "MOST_BYTES_IN_A_BURST", 1000)
    await ana.send("x" * 3000)
    assert await ana.ended() == 255


@pytest.mark.parametrize("wish", ["command", "sftp", "local forward", "remote forward"])
async def test_a_seated_guest_gets_nothing_but_the_table(party, new_key, tmp_path, wish):
    key = new_key()
    await party.join("Ana", key=key)
    options, command, refusal = {
        "command": ([], [f"touch {tmp_path}/ran"], "exec request failed"),
        "sftp": (["-s"], ["sftp"], "subsystem request failed"),
        "local forward": (["-W", f"{LOOPBACK}:{party.route.port}"], [], "forwarding failed"),
        "remote forward": (
            ["-N", "-oExitOnForwardFailure=yes", "-R", f"{LOOPBACK}:0:{LOOPBACK}:{party.route.port}"],
            [],
            "forwarding failed",
        ),
    }[wish]
    line = [*ssh_command(party.route.port, "ana", *options, key=key), *command]
    done = await asyncio.to_thread(subprocess.run, line, input="", capture_output=True, text=True, timeout=30)
    assert done.returncode == 255 and refusal in done.stderr and not done.stdout
    assert not (tmp_path / "ran").exists()


async def test_even_the_gm_reaches_none_of_the_hosts_files_over_ssh(party, tmp_path):
    (tmp_path / "private.toml").write_text("MARKED = 1")
    lines = [f"/{word} {tmp_path}/private.toml" for word in ("load", "import")]
    lines += [f"/export md to {tmp_path}/out.md", f"/save Mara to {tmp_path}/out.toml", "/host"]
    gm = await party.join_as_host(size=(200, 30))
    for line in lines:
        await gm.line(line)
        word = line.split()[0]
        await gm.sees({"/load": "! No scenario here", "/export": "! "}.get(word, f"no command {word}"))
        await gm.press("ctrl+u")
    _, out, errors = await piped(party, "\n".join([gm.invitation.code, *lines]))
    assert errors.count("There is no command") == 3
    assert "MARKED" not in out + errors + gm.text_received and not list(tmp_path.glob("out*"))


async def test_a_removed_guest_is_sent_away_and_stays_out_until_invited_again(party, new_key):
    key = new_key()
    gm, ana = await party.join_as_host(), await party.join("Ana", "Mara", key=key)
    await gm.line("/remove Ana")
    assert await ana.ended() == 1 and "You no longer have a seat" in ana.screen
    await until(lambda: party.table.ledger.state.roster.control == {})
    back = party.connect("ana", key=key)
    await back.sees("Code:")
    await back.send(f"{ana.invitation.code}\r")
    await back.sees("That code is wrong")

    await gm.line("/invite Ana as Dex")
    await gm.sees("Send this to Ana", f"ssh -p {party.route.port} ana@")
    code = next(word for word in gm.screen.split() if guest_book.code_letters(word))
    await gm.press("c")
    await gm.sees("Copied.")
    assert b"\x1b]52;c;" in gm.received
    await back.send(f"{code}\r")
    await back.sees("Dex Okafor ›")
    assert len(party.table.ledger.state.roster.people) == 2
