import shutil
import sqlite3
from contextlib import closing
from itertools import islice

import pytest

from matinee.commands.moves.talk import Say
from matinee.commands.moves.undo import Undo
from matinee.games.core.moves import Request
from matinee.games.core.refusals import Refusal
from matinee.storage import replay
from matinee.storage.backups import BACKUPS_KEPT
from matinee.storage.journal import About, Damaged, create_journal
from matinee.storage.paths import backups_folder, state_folder
from matinee.storage.replay import read_table
from matinee.storage.salvage import salvageable, save_salvage
from matinee.storage.store import Table
from tests.support.tabletop import Tabletop


@pytest.fixture(scope="module")
def bodies():
    table = Tabletop("bust", ready=True)
    for number in range(150):
        table.type(f"Café number {number}.", f"/counter Clock at {number}", f"/dice d6 for door {number}")
        if number == 3:
            table.type("/mend Zebra crossing.")
    return table.bodies


@pytest.fixture
async def path(bodies, tmp_path):
    """A long table that has been opened before."""
    path = tmp_path / "long.matinee"
    create_journal(path, About("uuid", "bust", "Long"), bodies)
    await Table(path).close()
    return path


def same(ledger, other):
    return ledger.state == other.state and list(ledger.view("host").story.forward()) == list(
        other.view("host").story.forward()
    )


async def test_a_long_table_reopens_without_reading_its_entries_and_reads_the_same(path, monkeypatch):
    whole = read_table(path)
    monkeypatch.setattr(replay, "reader_of", None)
    table = Table(path)
    assert same(table.ledger, whole)
    for words in ("cafe NUMBER 12.", "zebra", "number 3.", "nowhere"):
        found = [list(each.view("host").story.search(words)) for each in (table.ledger, whole)]
        assert found[0] == found[1]
        assert bool(found[0]) == (words != "nowhere")
    assert [shown.line.text for shown in table.ledger.view("").story.search("zebra")] == ["Zebra crossing."]
    await table.close()


async def test_undo_and_history_reach_past_the_checkpoint(path):
    table = Table(path)
    for _ in range(130):
        await table.submit("host", Request(Undo()))
    assert table.ledger.state.desk.counters[0].value == 84
    assert table.ledger.view_after("host", 0)[0].desk.counters[0].value == 0
    await table.close()
    table = Table(path)
    assert same(table.ledger, read_table(path))
    await table.close()


async def test_a_checkpoint_is_not_used_for_a_file_that_went_another_way(path, tmp_path):
    earlier = shutil.copy(path, tmp_path / "earlier")
    table = Table(path)
    await table.submit("host", Request(Say("One way.")))
    await table.close()
    shutil.copy(earlier, path)
    table = Table(path)
    assert "One way" not in next(table.ledger.view("host").story.backward()).line.text
    await table.close()


async def test_an_altered_entry_is_found_behind_a_checkpoint(path):
    path.write_bytes(path.read_bytes().replace(b"number 7.", b"number 8."))
    with pytest.raises(Damaged, match="missing or altered"):
        Table(path)


async def test_a_spoilt_cache_only_costs_time(path):
    caches = list((state_folder() / "cache").iterdir())
    assert caches
    for cache in caches:
        cache.write_bytes(b"rubbish" * 999)
    table = Table(path)
    assert same(table.ledger, read_table(path))
    await table.close()


async def test_a_spoilt_page_of_the_cache_is_mended_by_opening_again(path):
    with closing(sqlite3.connect(next((state_folder() / "cache").iterdir()))) as db, db:
        db.execute("UPDATE pages SET records = zeroblob(99) WHERE number = 0")
    table = Table(path)
    with pytest.raises(Refusal, match="its cache is damaged"):
        list(table.ledger.view("host").story.forward())
    await table.close()
    table = Table(path)
    assert same(table.ledger, read_table(path))
    await table.close()


def test_the_start_of_a_truncated_table_can_be_saved(path, bodies):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2 + 77])
    with pytest.raises(Damaged, match="damaged or cut short"):
        read_table(path)
    about, saved = salvageable(path)
    assert len(bodies) // 3 < len(saved) < len(bodies)
    assert saved == list(islice(bodies, len(saved)))
    assert read_table(save_salvage(about, saved)).entries == len(saved)


async def test_backups_rotate_and_a_copy_has_its_own(path, tmp_path):
    copy = Table(shutil.copy(path, tmp_path / "friend.matinee"))
    await copy.submit("host", Request(Say("Elsewhere.")))
    await copy.close()
    for number in range(BACKUPS_KEPT + 2):
        table = Table(path)
        await table.submit("host", Request(Say(f"Week {number}")))
        await table.close()
    backups = sorted(backups_folder().glob("*/long.*"))
    assert len(list(backups_folder().glob("*/friend.*"))) == 1
    assert len(backups) == BACKUPS_KEPT
    assert same(read_table(backups[-1]), read_table(path))
