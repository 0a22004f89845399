"""Codes, routes, and the host's own screens for them."""

import asyncio
import math
import os
import re
from types import SimpleNamespace

import pytest

from matinee.games.core.refusals import Refusal
from matinee.hosting import guest_book
from matinee.hosting.adapters import own_addresses
from matinee.hosting.invites import invite
from matinee.hosting.routes import (
    LOOPBACK,
    Route,
    recalled_route,
    remember_route,
    split_address,
)
from matinee.storage import presence
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from tests.support.playing import playing, sit
from tests.support.ssh import piped, until
from tests.support.tabletop import Tabletop


def invited(name, role="player", table=None):
    return invite((table or Tabletop("bust")).view(), "uuid", Route(), name, role)


def test_codes_are_strong_and_kept_only_as_hashes_in_a_private_file():
    assert len(set(guest_book.CODE_LETTERS)) == len(guest_book.CODE_LETTERS)
    assert guest_book.CODE_LENGTH * math.log2(len(guest_book.CODE_LETTERS)) >= 50
    code, path = invited("Ana").code, guest_book.guest_book_file()
    assert not any(spelling.encode() in path.read_bytes() for spelling in (code, code.replace("-", "")))
    assert os.name != "posix" or path.stat().st_mode & 0o077 == 0
    assert guest_book.invite_with_code(f"Code: {code.upper()}.").name == "Ana"


def test_inviting_again_keeps_the_seat_the_login_and_the_fingerprint():
    first = invited("Zoë O’Neil")
    person = guest_book.invite_with_code(first.code).person
    second = invited("zoe o'neil")
    assert guest_book.invite_with_code(first.code) is None
    assert guest_book.invite_with_code(second.code).person == person
    assert (second.line, second.fingerprint) == ("ssh -p 2222 zoeoneil@127.0.0.1", first.fingerprint)
    assert [invited(name).user for name in ("李雷", "-$(;)")] == ["guest", "guest2"]


def test_the_hosts_seat_is_never_given_out_by_accident():
    invited("Sam", "gm")
    invited("Ana")
    for name, role, reason in (
        ("Sam", "player", "the host's own seat"),
        ("Buster", "spectator", "the host's own seat"),
        ("Ana", "gm", "already has an invite"),
    ):
        with pytest.raises(Refusal, match=reason):
            invited(name, role)


def test_an_invite_says_what_it_does_not_do():
    table = Tabletop("bust", ready=True)
    mara = table.view().cast[0].id
    invite(table.view(), "uuid", Route(), "Ana", "player", mara)
    assert (
        "Ana is invited as Mara" in invite(table.view(), "uuid", Route(), "Ben", "player", mara).warnings[-1]
    )
    table.admit("Sue", role="spectator")
    assert "keeps the seat" in invited("Sue", table=table).warnings[-1]
    assert len(invited("Sue", "spectator", table).warnings) == 2


async def test_a_guests_new_name_diverts_neither_an_invite_nor_a_removal(party):
    sue, zed = (guest_book.invite_with_code(party.invite(name).code).person for name in ("Sue", "Zed"))
    await piped(party, f"{party.invite('Sue').code}\n/name Zed\n")
    assert guest_book.invite_with_code(party.invite("Zed").code).person == zed
    again = party.invite("Sue")
    assert guest_book.invite_with_code(again.code).person == sue and "Sue now goes by Zed." in again.warnings
    _, out, _ = await piped(party, f"{party.invite('Sam', role='gm').code}\n/remove Zed\n/remove Zed\n")
    assert out.index("invite for Zed is taken back") < out.index("Zed can no longer come in")


async def test_only_the_host_takes_back_the_code_for_their_own_seat():
    async with playing("bust") as gm:
        code = invite(gm.view, gm.table.about.uuid, Route(), "Sam", "gm").code
        ana = await gm.admit("Ana")
        await gm.line("/handover Ana")
        await ana.write("/remove Sam\n")
        assert "cannot be removed" in ana.error and guest_book.invite_with_code(code)
        await gm.line("/remove Sam")
        assert guest_book.invite_with_code(code) is None and gm.view.me.role == "player"


async def test_a_newcomer_is_asked_in_the_games_own_word():
    async with playing("bulletin") as host:
        ana = await host.admit("Ana")
        assert "You need an author" in ana.screen
        assert re.search("│ +Author ", await ana.press("enter"))


def test_invites_and_keys_are_limited(monkeypatch):
    monkeypatch.setattr(guest_book, "MOST_INVITES", 1)
    invited("Ana")
    with pytest.raises(Refusal, match="can have 1 invites"):
        invited("Ben")
    ana = guest_book.invite_with_code(invited("Ana").code)
    for key in range(guest_book.MOST_KEYS + 1):
        guest_book.remember_key(str(key), "ana", ana)
    assert [guest_book.invite_with_key(key, "ana") for key in "01"] == [None, ana]


def test_a_damaged_guest_book_is_named_and_left_alone(home):
    home.mkdir()
    guest_book.guest_book_file().write_text("Not a database. " * 20)
    with pytest.raises(Refusal, match=r"guests\.sqlite"):
        invited("Ana")
    assert guest_book.guest_book_file().read_text().startswith("Not a")


def make_up_adapters(monkeypatch, adapters):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=int(prefix))])
        for name, ip, prefix in re.findall(r"(\w.*?) ([\d.]+)/(\d+)", adapters)
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)


@pytest.mark.parametrize(
    "real",
    ["wlp3s0 10.0.0.7/24", "en0 100.70.3.4/16", "br0 172.20.4.4/16", "Intel(R) Wi-Fi 6 AX201 10.9.9.9/8"],
)
@pytest.mark.parametrize(
    "virtual",
    [
        "docker0 172.17.0.1/16, lxdbr0 10.0.0.1/24, podman0 10.88.0.1/16, virbr0 192.168.122.1/24",
        "tun0 192.168.8.6/24, ppp0 10.0.0.2/32, nordlynx 10.5.0.2/16",
        "office 192.168.3.2/32, mesh 100.64.0.9/10",
        "bridge100 192.168.64.1/24, utun4 100.70.0.2/32, feth466 192.168.191.7/24",
        "Hyper-V Virtual Ethernet Adapter 192.168.48.1/20, VirtualBox Host-Only Adapter 192.168.56.1/24",
        "TAP-Windows Adapter V9 192.168.9.2/24, WireGuard Tunnel 10.0.0.2/24",
    ],
)
def test_the_network_route_never_picks_a_vpn_or_a_container(monkeypatch, real, virtual):
    make_up_adapters(monkeypatch, f"{virtual}, {real}")
    assert Route("network").listens_on() == (real.split()[-1].partition("/")[0],)
    make_up_adapters(monkeypatch, virtual)
    with pytest.raises(Refusal, match=f"only on a VPN or a virtual network, at {own_addresses()[0]}"):
        Route("network").listens_on()


@pytest.mark.parametrize(
    ("route", "listens_on", "advertised", "warning"),
    [
        (Route(), LOOPBACK, (LOOPBACK, 2222), "this machine"),
        (Route("network"), "192.168.1.9", ("192.168.1.9", 2222), "your own network"),
        (Route("vpn", 22, "100.70.0.2"), "100.70.0.2", ("100.70.0.2", 22), "your own VPN"),
        (Route("tunnel", address="tcp://t.example.org:9"), LOOPBACK, ("t.example.org", 9), ""),
        (Route("port", address="example.org"), "0.0.0.0 ::", ("example.org", 2222), ""),
        (Route("port", address="[fd00::1]:7"), "0.0.0.0 ::", ("fd00::1", 7), "your own network"),
        (Route("port", bind="0.0.0.0"), "0.0.0.0", ("192.168.1.9", 2222), "your own network"),
    ],
)
def test_each_route_listens_no_more_widely_than_it_must(monkeypatch, route, listens_on, advertised, warning):
    make_up_adapters(monkeypatch, "lo 127.0.0.1/8, docker0 172.17.0.1/16, wlan0 192.168.1.9/24")
    assert LOOPBACK not in own_addresses()
    assert (" ".join(route.listens_on()), route.advertised()) == (listens_on, advertised)
    assert warning in route.warning() and bool(warning) == bool(route.warning())


@pytest.mark.parametrize("text", ["", "a b", "-oProxyCommand=x", "x;y", "host:0", "host:70000", "me@host"])
def test_an_address_that_could_spoil_the_join_line_is_refused(text):
    with pytest.raises(Refusal, match="is not an address"):
        split_address(text)


def test_a_table_recalls_its_own_route_or_else_the_last():
    assert recalled_route("a") is None
    remember_route("a", Route(port=1))
    remember_route("b", Route(port=2))
    assert [recalled_route(uuid).port for uuid in "abc"] == [1, 2, 2]


async def test_a_table_is_opened_to_friends_and_closed_from_inside_the_app():
    table = Table(create_table("bust", "Test", ready=True))
    async with sit(table, (45, 20)) as gm:
        server = gm.app.hosting
        assert "on my network" in await gm.press("I")
        await gm.press("enter")
        assert "on no network" in gm.error
        await gm.press("right", "tab", "right", "enter")
        assert "needs an address" in gm.error
        await gm.press("tab", *"t.example.org:99", "tab", "0", "enter")
        port = server.route_of(table).port
        assert recalled_route(table.about.uuid) == Route("tunnel", port, "t.example.org:99")
        assert f"Listening on 127.0.0.1, port {port}" in gm.screen
        assert "ssh -p 99 ana@t.example.org" in await gm.write("Ana\n")
        await gm.press("escape")
        assert "Ana (invited)" in await gm.line("/who")
        await gm.press("escape")
        assert "invite for Ana is taken back" in await gm.line("/remove an")
        assert guest_book.invites_to(table.about.uuid) == []

        taken = await asyncio.start_server(lambda *_: None, LOOPBACK, 0)
        await gm.line("/host")
        await gm.press("shift+tab", *str(taken.sockets[0].getsockname()[1]), "enter")
        taken.close()
        assert "has that port" in gm.error and server.route_of(table).port == port
        await gm.press("tab", "g", "enter")
        assert server.route_of(table) is None and "closed to friends" in gm.screen


async def test_two_newcomers_who_want_one_character_do_not_get_a_surprise():
    async with playing("bust") as gm:
        ana, ben = await gm.admit("Ana"), await gm.admit("Ben")
        await ana.press("enter")
        await ben.press("enter", "enter")
        await ana.press("enter")
        assert "just been taken" in ana.error and not ana.view.mine


async def test_the_bell_rings_for_a_whisper_and_a_pause_only_when_asked_for():
    async with playing("bust") as gm:
        ana, rings = await gm.admit("Ana", "Mara"), []
        ana.app.bell = lambda: rings.append(ana.view.roster.paused)
        await gm.line("/whisper Ana One.")
        await ana.line("/bell")
        await gm.line("Only narration.")
        await ana.line("/whisper Buster My own.")
        assert not rings
        await gm.line("/whisper Ana Two.")
        await gm.line("/pause")
        assert rings == [False, True]


async def test_a_pause_reaches_someone_who_has_a_box_open():
    async with playing("bust") as gm:
        ana = await gm.admit("Ana")
        await ana.press("enter")
        await gm.line("/pause")
        assert "Who will you be?" in ana.screen and "│ Someone asks for a pause." in ana.screen
        await gm.line("/resume")
        assert "│ Someone asks" not in ana.screen


async def test_any_draft_is_kept_soon_after_it_is_written_or_dropped(monkeypatch):
    monkeypatch.setattr(presence, "_KEEP_AFTER_SECONDS", 0)
    drafts = presence.Presence("table", print).drafts("Ana")
    drafts["form"] = {"Name": "Vex"}
    await until(lambda: presence.Presence("table", print).drafts("Ana") == {"form": {"Name": "Vex"}})
    drafts.pop("form")
    await until(lambda: not presence.Presence("table", print).drafts("Ana"))


async def test_a_line_left_half_written_stops_showing_and_is_kept_without_leaving(monkeypatch):
    monkeypatch.setattr(presence, "_KEEP_AFTER_SECONDS", 0)
    async with playing("bust") as gm:
        ana = await gm.admit("Ana", "Mara")
        await ana.write("H")
        assert "Ana typing" in gm.screen
        monkeypatch.setattr(presence, "TYPING_SECONDS", 0.05)
        await ana.write("m")
        await until(lambda: "Ana here" in gm.screen)
        await until(lambda: presence.Presence(gm.table.about.uuid, print).drafts("Ana") == {"line": "Hm"})
