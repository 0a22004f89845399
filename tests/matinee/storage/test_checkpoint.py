import pytest

from matinee.storage import checkpoint
from matinee.storage.checkpoint import build_stamp, read_story
from matinee.storage.journal import About, Damaged, create_journal
from matinee.storage.paths import state_folder
from matinee.storage.replay import read_table
from matinee.storage.store import Table
from matinee.storage.table_list import path_for_new
from tests.matinee.storage.test_store import say, story, tamper
from tests.support.tabletop import Tabletop


@pytest.mark.parametrize(
    ("changed", "matters"),
    [
        ("games/bust/rules/deep/er.py", True),
        ("games/bust/data/lists.toml", True),
        ("games/core/events.py", True),
        ("commands/moves/talk.py", True),
        ("games/bsu/rules/matching.py", False),
        ("games/bust/__pycache__/game.pyc", False),
    ],
)
def test_a_checkpoint_goes_stale_with_any_file_that_its_game_uses(tmp_path, changed, matters):
    file = tmp_path / changed
    file.parent.mkdir(parents=True)
    file.write_text("BUST = 21")
    before = build_stamp(tmp_path, "bust")
    file.write_text("BUST = 210")
    assert (build_stamp(tmp_path, "bust") != before) == matters


@pytest.fixture
async def played(monkeypatch):
    """A table whose checkpoint is two lines behind it, and which is still being played."""
    monkeypatch.setattr(checkpoint, "LEAST_ENTRIES", 5)
    table = Tabletop("bust")
    table.type(*(f"Café {number}." for number in range(300)))
    create_journal(path := path_for_new("Long"), About("id", "bust", "Long"), table.bodies)
    table = Table(path)
    await say(table, "One.")
    await say(table, "Two.")
    yield path
    await table.close()


def entries_decoded(path):
    counts = []
    ledger = read_story(path, lambda bodies, count: counts.append(count) or bodies)
    assert story(ledger) == story(read_table(path)) and len(story(ledger)) == 302
    return counts[0]


async def test_an_export_reads_on_from_the_checkpoint_unless_that_is_damaged(played):
    assert entries_decoded(played) == 2
    (cache,) = (state_folder() / "cache").iterdir()
    cache.write_bytes(cache.read_bytes().replace(b"Caf", b"Cab"))
    assert entries_decoded(played) == 303
    cache.write_bytes(b"Not a database. " * 100)
    assert entries_decoded(played) == 303


async def test_an_export_from_a_checkpoint_still_finds_an_altered_entry(played):
    tamper(played, "UPDATE entries SET checksum = 1 WHERE number = 9")
    with pytest.raises(Damaged, match="entry 9"):
        read_story(played)
