"""Notices to absent players. The only service is one on loopback."""

import asyncio
import json
import re
import sys

import pytest
from click.testing import CliRunner

from matinee.games.core.refusals import Refusal
from matinee.hosting import guest_book, notice_sender, notifier
from matinee.hosting.notice_sender import notice_text, send_notice
from matinee.hosting.routes import LOOPBACK
from matinee.session import Session
from tests.support.ssh import hosted, until
from tui.cli.main import matinee
from tui.ssh import door

ADDRESS = f"json://{LOOPBACK}:1/hush-token"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(notifier, "WAIT_SECONDS", 0)
    monkeypatch.setattr(notifier, "CHECK_SECONDS", 0.005)
    monkeypatch.setenv("no_proxy", LOOPBACK)


@pytest.fixture
def sent(monkeypatch):
    async def send(address, text):
        texts.append(text)

    texts = []
    monkeypatch.setattr(notifier, "send_notice", send)
    return texts


def notify(*arguments):
    return CliRunner().invoke(matinee, ["notify", *arguments], catch_exceptions=False).output


async def seated(party, name, character=None):
    party.invite(name, character)
    invite = next(each for each in guest_book.invites_to(party.table.about.uuid) if each.name == name)
    await door.seat(party.table, invite)
    guest_book.set_notice_address(invite, ADDRESS)
    return invite


async def type_lines(party, person, *lines):
    session = Session(party.table, person)
    for line in lines:
        await session.send(session.commands.read(line))
    session.leave()


async def a_few_checks():
    await asyncio.sleep(notifier.CHECK_SECONDS * 10)


async def test_one_notice_for_each_wait_and_none_to_someone_present(party, sent, monkeypatch):
    ana, _ = await seated(party, "Ana", "Mara"), await seated(party, "Ben", "Dex")
    present = Session(party.table, ana.person)
    await type_lines(party, "host", "/challenge Mara 3")
    await a_few_checks()
    monkeypatch.setattr(notifier, "WAIT_SECONDS", 60)
    present.leave()
    await a_few_checks()
    assert not sent
    monkeypatch.setattr(notifier, "WAIT_SECONDS", 0)
    await until(lambda: sent)
    await party.close()
    await party.open()
    await a_few_checks()
    assert sent == ["Ana, the table “Salvage” is waiting for you."]
    await type_lines(party, "host", "/cancel Mara", "/challenge Mara 2")
    await until(lambda: len(sent) == 2)


async def test_in_bulletin_only_the_author_who_is_up_is_awaited(sent):
    async with hosted("bulletin") as party:
        state = party.table.ledger.state.game
        for number, author in enumerate(state.authors):
            await seated(party, "Up" if author.id == state.up else f"Idle {number}", author.name)
        await until(lambda: sent)
        await a_few_checks()
        assert sent == ["Up, the table “Test” is waiting for you."]


@pytest.mark.parametrize(
    "name", ["@everyone", "<@&123> <!channel>", "＠here #general", "[x](http://a.b)", "/kick"]
)
def test_a_name_cannot_ping_or_link(name):
    assert re.fullmatch(r"[\w ]+, the table “[\w ]+” is waiting for you\.", notice_text(name, name))


async def test_the_host_sets_and_forgets_an_address_kept_in_the_guest_book(party, home, sent, monkeypatch):
    await seated(party, "Ana")
    uuid = party.table.about.uuid
    assert "hush" not in notify("Salvage", "an", f"{ADDRESS}2")
    party.invite("Ana")
    assert [url for _, url in guest_book.notice_addresses(uuid)] == [f"{ADDRESS}2"]
    holding = [path for path in home.rglob("*") if path.is_file() and b"hush" in path.read_bytes()]
    assert holding == [guest_book.guest_book_file()] and not holding[0].stat().st_mode & 0o077
    for player, url, reason in (("Cy", ADDRESS, "Invited so far: Ana"), ("Ana", "hush", "does not know")):
        with pytest.raises(Refusal, match=reason) as refused:
            notify("Salvage", player, url)
        assert "hush" not in str(refused.value)
    monkeypatch.setitem(sys.modules, "apprise", None)
    with pytest.raises(Refusal, match=r"pip install \"\.\[notify\]\""):
        notify("Salvage", "Ana", ADDRESS)
    assert "gets no notices" in notify("Salvage", "Ana", "--off")
    assert b"hush" not in holding[0].read_bytes()
    guest_book.revoke(uuid, (await seated(party, "Ben")).person)
    assert b"hush" not in holding[0].read_bytes()


@pytest.mark.slow
async def test_a_slow_service_delays_no_move_and_the_host_hears_that_it_failed(party, monkeypatch):
    bodies, statuses = [], asyncio.Queue()

    async def service(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        bodies.append(json.loads(await reader.readexactly(int(re.search(rb"Length: (\d+)", head)[1]))))
        writer.write(b"HTTP/1.0 %d Done\r\n\r\n" % await statuses.get())
        writer.close()

    async with await asyncio.start_server(service, LOOPBACK, 0) as server:
        address = f"json://{LOOPBACK}:{server.sockets[0].getsockname()[1]}/hush-token"
        guest_book.set_notice_address(await seated(party, "Ana", "Mara"), address)
        await type_lines(party, "host", "/challenge Mara 3")
        await until(lambda: bodies)
        await type_lines(party, "host", "Play goes on.")
        assert not party.warnings
        statuses.put_nowait(500)
        await until(lambda: party.warnings)
        assert party.warnings == [
            "Ana was not told that Salvage awaits them. "
            "The service could not be reached, or refused it. Check the address."
        ]
        statuses.put_nowait(200)
        await send_notice(address, "Again.")
        assert [each["message"] for each in bodies] == [notice_text("Ana", "Salvage"), "Again."]
        monkeypatch.setattr(notice_sender, "PATIENCE_SECONDS", 0.05)
        with pytest.raises(Refusal, match="did not answer in time"):
            await send_notice(address, "Too late.")
