import pytest
from msgspec.structs import replace

from matinee.commands.moves.looks import plain_line
from matinee.engine.ledger import Ledger
from matinee.games.scattershot import state
from matinee.games.scattershot.game import GAME
from matinee.games.scattershot.moves import attempts
from matinee.games.scattershot.rules import checks, mib
from matinee.games.scattershot.sheet import RANK_BASES
from matinee.storage.upgrades import read_entry
from tests.matinee.games.scattershot.tables import duel, last
from tests.support.paths import EXAMPLES, ROOT
from tests.support.tabletop import Tabletop


def format_1():
    return (ROOT / "tests/formats/recorded/1/scattershot-more-1.jsonl").read_bytes().splitlines()


def format_2():
    table = Tabletop("scattershot")
    lines = (EXAMPLES / "scattershot.txt").read_text("utf-8").splitlines()
    table.type(*(line for line in lines if line and not line.startswith("#")))
    return table.bodies


def read(bodies):
    ledger = Ledger(GAME, "Test")
    for body in bodies:
        ledger.take(ledger.follow(read_entry(GAME, body)))
    return [
        (plain_line(shown), shown.line.tone) for shown in ledger.view("host").story.forward()
    ], ledger.state


@pytest.mark.parametrize("saved", [format_1, format_2])
def test_a_saved_table_reads_the_same_after_the_rules_are_corrected(saved, monkeypatch):
    bodies = saved()
    before = read(bodies)
    assert any("MIB" in text for text, _ in before[0])
    for module in (mib, checks):
        monkeypatch.setattr(module, "totalled", lambda side: replace(side, modified=side.rating + 5))
    for module in (mib, attempts):
        monkeypatch.setattr(module, "with_outcome", lambda result, outcome: replace(result, outcome=outcome))
    monkeypatch.setattr(mib, "judged", lambda *_, **__: state.FAILURE)
    monkeypatch.setattr(state, "ACTIONS_A_ROUND", 3)
    monkeypatch.setitem(RANK_BASES, "difficult", 4)
    corrected = last(duel("/check Mara Fencing = 1 1"))
    assert (corrected.actor.mib, corrected.outcome) == (16, state.FAILURE)
    assert read(bodies) == before
