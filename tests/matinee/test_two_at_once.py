"""Two people at one table, each acting on what they last saw."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from matinee import session as session_module
from matinee.commands.moves.people import HOST, Admit
from matinee.games.core.moves import Request
from matinee.session import Session
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from tests.support.playing import playing
from tests.support.ssh import hosted, until
from tui.plain import PlainMode

LAPSED = "has changed since you were asked"
TOO_LATE = "Someone else moved just before you"


class Seat:
    """Someone in plain mode."""

    def __init__(self, table, person):
        self.table, self.heard, self._lines = table, [], asyncio.Queue()
        plain = PlainMode(Session(table, person), self.heard.append, self.heard.append, interactive=True)
        self.task = asyncio.create_task(plain.run(self._typed()))

    async def type(self, *lines):
        """Returns all that was said in answer."""
        start = len(self.heard)
        for line in lines:
            self._lines.put_nowait(line)
        await self._lines.join()
        return "\n".join(self.heard[start:])

    async def _typed(self):
        while True:
            yield await self._lines.get()
            self._lines.task_done()


@asynccontextmanager
async def three_seats(game):
    """The GM, and players of the first two characters."""
    table = Table(create_table(game, "Test", ready=True), seed=1)
    for name, character in zip(("Ana", "Ben"), table.ledger.state.game.cast(), strict=False):
        await table.submit(HOST, Request(Admit(name, name, "player", character.id)))
    seats = [Seat(table, person) for person in (HOST, "Ana", "Ben")]
    await asyncio.sleep(0)
    try:
        yield seats
    finally:
        for seat in seats:
            seat.task.cancel()
        await table.close()


@pytest.mark.parametrize(
    ("game", "first", "answer", "second", "drawn"),
    [
        ("bust", "/challenge Mara 2 waive", "/deal", "/challenge Mara 2 harmful waive", "QS 10H 9D"),
        ("bust", "/challenge Mara 2 waive", "/deal", "/challenge Mara 2 harmful waive", "2S 3H"),
        ("bust", "/challenge Mara 2 waive", "/deal", "/challenge Mara 3 waive", "2S 3H 4D"),
        ("bust", "/challenge Mara 2 waive", "/deal", "/challenge Mara 3 waive", ""),
        ("bust", "/challenge Mara 2 waive", "/deal", "/scene Elsewhere", "2S 3H"),
        (
            "leftovers",
            "/call Wren Strong target 4",
            "/roll Strong, Human",
            "/call Wren Strong target 9",
            "2 3",
        ),
        (
            "scattershot",
            "/attack Sorrel Sabre vs Isaude",
            "/resist Fencing",
            "/attack Sorrel Sneer vs Isaude",
            "3 4",
        ),
    ],
)
async def test_real_cards_and_dice_never_answer_another_request(game, first, answer, second, drawn):
    async with three_seats(game) as (gm, ana, _):
        await gm.type("/real on", first)
        assert "Type what fell" in await ana.type(answer)
        await gm.type("/cancel")
        await gm.type(second)
        before = gm.table.ledger.state
        said = await ana.type(drawn)
        assert LAPSED in said and drawn in said
        assert gm.table.ledger.state is before
        assert "I wait." in await ana.type("I wait.")


async def test_a_reroll_is_not_carried_over_to_the_next_action():
    async with three_seats("bsu") as (gm, ana, _):
        cliche = gm.table.ledger.state.game.party[0].sheet.cliches[0]
        await gm.type("/real on", "/action Dash vs Goon = 1 2 3 / 4 5 / 6 6")
        assert "Type what fell" in await ana.type(f"/reroll {cliche} personal 4")
        await gm.type("/undo", "/action Dash vs Baron = 1 2 6 / 4 5 / 6 6")
        assert LAPSED in await ana.type("3")


@pytest.mark.parametrize(
    ("game", "call", "answer", "hers", "his"),
    [
        ("bust", "/challenge Mara, Dex 2 waive", "/deal", "2S 3H", "4S 5H"),
        ("leftovers", "/call Wren, Deacon Strong target 4", "/roll Strong, Human", "1 3", "2 4"),
        ("scattershot", "Go on.", "/check 10", "3 4", "5 6"),
        ("bulletin", "/dice d4 = 1", "/dice d6", "3", "5"),
    ],
)
async def test_a_question_outlasts_moves_that_have_nothing_to_do_with_it(game, call, answer, hers, his):
    async with three_seats(game) as (gm, ana, ben):
        await gm.type("/real on", call)
        for player in (ana, ben):
            assert "Type what fell" in await player.type(answer)
        await gm.type("/page Plans: later", "/ooc Take your time.")
        assert "[typed]" in await ben.type(his)
        assert "[typed]" in await ana.type(hers)


async def test_a_typed_yes_holds_only_for_the_move_that_was_asked_about():
    async with three_seats("bust") as (gm, ana, ben):
        await ana.type("/flaw Vain 2")
        assert "by Ana?" in await gm.type("/undo")
        await ben.type("/flaw Slow 2")
        assert TOO_LATE in await gm.type("/undo anyway")
        assert "undid" in await gm.type("/undo anyway")


async def test_undo_and_redo_sent_together_count_once_but_sent_twice_count_twice(monkeypatch):
    async with three_seats("bust") as (gm, ana, _):
        ledger = gm.table.ledger
        await ana.type("/flaw Vain 2", "/flaw Slow 2", "/flaw Loud 2")
        await asyncio.gather(ana.type("/undo"), gm.type("/undo anyway"))
        assert ledger.live_moves == 2
        # A line that was on its way as the other landed.
        monkeypatch.setattr(session_module, "UNNOTICED_SECONDS", 1000)
        assert TOO_LATE in await gm.type("/undo anyway")
        await ana.type("/undo", "/undo")
        assert ledger.live_moves == 0

        monkeypatch.setattr(session_module, "UNNOTICED_SECONDS", 0)
        await asyncio.gather(gm.type("/redo"), ana.type("/redo"))
        assert ledger.live_moves == 1
        await ana.type("/redo", "/redo")
        assert ledger.live_moves == 3


async def test_an_overruling_sent_with_an_undo_does_not_fall_on_the_move_before(monkeypatch):
    monkeypatch.setattr(session_module, "UNNOTICED_SECONDS", 1000)
    async with three_seats("bust") as (gm, ana, _):
        await gm.type("/play Mara 2 = 2S 3H")
        await ana.type("/flaw Vain 2", "/undo")
        assert TOO_LATE in await gm.type("/overrule outcome to impasse")


@pytest.mark.slow
async def test_in_the_app_a_question_lapses_and_a_line_means_what_it_did_when_begun(monkeypatch):
    monkeypatch.setattr(session_module, "UNNOTICED_SECONDS", 0)
    async with playing("bust") as gm:
        ana = await gm.admit("Ana", "Mara")
        await gm.line("/real on")
        await gm.line("/challenge Mara 2 waive")
        assert "deal 2 cards" in await ana.write("/deal zealous\n")
        await gm.line("/cancel")
        await gm.line("/challenge Mara 2 harmful waive")
        await ana.write("QS 10H 9D\n")
        assert LAPSED in ana.error and "QS 10H 9D" in ana.error and not ana.dialog
        assert gm.state.play is None

        await ana.press("ctrl+u")
        await ana.write("/flaw Vain 2\n/flaw Slow 2\n/undo ")
        moves = gm.table.ledger.live_moves
        await gm.line("/undo anyway")
        await ana.press("enter")
        assert TOO_LATE in ana.error and gm.table.ledger.live_moves == moves - 1
        await ana.press("enter")
        assert gm.table.ledger.live_moves == moves - 2


@pytest.mark.slow
async def test_over_ssh_two_undos_take_back_one_move(monkeypatch):
    monkeypatch.setattr(session_module, "UNNOTICED_SECONDS", 1000)
    async with hosted("bust") as party:
        gm, ana = await party.gm_and_ana()
        await ana.line("/flaw Vain 2")
        await ana.line("/flaw Slow 2")
        await until(lambda: party.table.ledger.live_moves == 2)
        await asyncio.gather(ana.line("/undo"), gm.line("/undo anyway"))
        await until(lambda: TOO_LATE in ana.screen + gm.screen)
        assert party.table.ledger.live_moves == 1


@pytest.mark.slow
async def test_over_ssh_a_question_lapses():
    async with hosted("bust") as party:
        ana, gm = await party.join("Ana", "Mara"), Session(party.table)

        async def gm_types(*lines):
            for line in lines:
                await gm.send(gm.commands.read(line))

        await gm_types("/real on", "/challenge Mara 2 waive")
        await ana.line("/deal zealous")
        await ana.sees("deal 2 cards")
        await gm_types("/cancel", "/challenge Mara 2 harmful waive")
        await ana.send("QS 10H 9D\r")
        await ana.sees(LAPSED)
        assert party.table.ledger.state.game.play is None
