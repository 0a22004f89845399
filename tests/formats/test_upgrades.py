"""A table of an earlier format reads as it did, and takes today's format only when it is played on.

`recorded/N` holds what the release of format N read from the kept tables, more of its entries, and its moves.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest
from click.testing import CliRunner

from matinee.commands.moves.looks import plain_line
from matinee.commands.moves.overrule import Overrule, overrulable
from matinee.commands.moves.people import HOST
from matinee.engine.format import FORMAT_VERSION
from matinee.engine.ledger import Ledger
from matinee.games.core.aside import Aside
from matinee.games.core.cards import FULL_DECK
from matinee.games.core.chance import Supply
from matinee.games.core.game import load_game
from matinee.games.core.moves import Request, saved_name
from matinee.games.core.refusals import Refusal
from matinee.games.listing import GAMES
from matinee.storage import journal
from matinee.storage.backups import BACKUPS_KEPT
from matinee.storage.journal import TableError
from matinee.storage.manage import copy_table, recoverable
from matinee.storage.paths import backups_folder
from matinee.storage.replay import read_table
from matinee.storage.store import Table
from matinee.storage.table_list import listed_tables
from matinee.storage.upgrades import FRAME_UPGRADES, read_entry, upgrade_entry
from tests.formats.keep import FORMATS
from tests.formats.shape import saved_moves
from tests.matinee.storage.test_store import logged
from tests.support.playing import sit
from tui.cli.main import matinee

RECORDED = FORMATS / "recorded" / "1"


def story(ledger):
    return "".join(f"{plain_line(shown)}\n" for shown in ledger.view(HOST).story.forward())


def bodies_of(name):
    if (more := RECORDED / f"{name}.jsonl").exists():
        return more.read_bytes().splitlines()
    return [body for _, body, _ in rows(FORMATS / "1" / f"{name}.matinee")]


def rows(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute("SELECT * FROM entries").fetchall()


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def upgrade_backups():
    return list(backups_folder().glob("*-format-1/*.matinee"))


@pytest.fixture
def old(tmp_path):
    return tmp_path / shutil.copy(FORMATS / "1" / "leftovers.matinee", tmp_path)


async def say(table, text="Where were we?"):
    await table.submit(HOST, Request(Aside(text)))


@pytest.mark.parametrize("name", sorted(path.stem for path in RECORDED.glob("*.txt")))
def test_a_table_of_format_1_reads_word_for_word_as_it_did(name):
    ledger = Ledger(load_game(name.partition("-")[0]), name)
    for body in bodies_of(name):
        ledger.take(ledger.follow(read_entry(ledger.rules, body)))
    assert story(ledger) == (RECORDED / f"{name}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", GAMES)
def test_each_move_of_format_1_has_a_move_and_fields_to_become(game):
    moves = saved_moves(game)
    for name, fields in json.loads((RECORDED / "moves.json").read_text())[game].items():
        entry = {"told": [], "rerun": {"move": name, "fields": dict.fromkeys(fields.split())}}
        for upgrades in (FRAME_UPGRADES, load_game(game).upgrades):
            upgrade_entry(entry, upgrades[1])
        assert entry["rerun"]["fields"].keys() <= set(moves[entry["rerun"]["move"]].__struct_fields__), name


@pytest.mark.parametrize("game", [key for key in GAMES if GAMES[key].rolls])
def test_a_draw_saved_in_format_1_can_still_be_overruled(game):
    ledger, overruled = Ledger(load_game(game), game, seed=1), 0
    moves = saved_moves(game)
    for body in bodies_of(game):
        entry = read_entry(ledger.rules, body)
        ledger.take(ledger.follow(entry))
        if entry.rerun:
            move = msgspec.json.decode(entry.rerun.fields, type=moves[entry.rerun.move])
            assert saved_name(type(move)) == entry.rerun.move
        if entry.rerun and entry.rerun.draws and overruled < 3:
            draw, target = entry.rerun.draws[-1], overrulable(ledger.view(HOST).last_move)[-1].value
            unused = (card for card in FULL_DECK if all(card != each.shown for each in entry.rerun.draws))
            becomes = str(int(draw.shown) % draw.sides + 1) if draw.sides else next(unused)
            step = ledger.decide(HOST, Request(Overrule(target, becomes), supply=Supply(then="draw")), 0).step
            assert becomes in [each.shown for each in step.entry.rerun.draws]
            overruled += 1
    assert overruled == 3


async def test_opening_checking_exporting_and_copying_change_nothing(old):
    before = old.read_bytes()
    table = Table(old)
    with pytest.raises(Refusal):
        await say(table, "")
    await table.close()
    for command in ("check", "export"):
        assert CliRunner().invoke(matinee, [command, str(old)]).exit_code == 0
    assert version(copy_table(old, "Copy")) == 1
    assert old.read_bytes() == before
    assert not upgrade_backups()


async def test_the_first_new_entry_raises_the_format_after_a_backup_and_rewrites_nothing(old):
    before, told = rows(old), story(read_table(old))
    table = Table(old)
    await say(table)
    assert version(old) == FORMAT_VERSION
    await say(table, "Here.")
    await table.close()
    [backup] = upgrade_backups()
    assert (version(backup), rows(backup)) == (1, before)
    assert rows(old)[:-2] == before
    name = table.ledger.view(HOST).me.name
    assert story(read_table(old)) == f"{told}({name}: Where were we?)\n({name}: Here.)\n"
    assert version(copy_table(old, "Copy")) == FORMAT_VERSION


async def test_later_backups_never_push_out_the_one_from_before_the_upgrade(old):
    for _ in range(BACKUPS_KEPT + 2):
        table = Table(old)
        await say(table)
        await table.close()
    assert [version(table.path) for table, _ in recoverable()].count(1) == 1


async def test_the_home_screen_says_which_backup_is_from_before_the_upgrade(old):
    table = Table(old)
    await say(table)
    await table.close()
    async with sit(None) as home:
        listed = await home.press("u")
    assert (listed.count("backup, as of"), listed.count("backup from before the upgrade")) == (1, 1)


@pytest.mark.parametrize("step", ["INSERT", "PRAGMA", "COMMIT"])
async def test_the_format_and_the_entry_are_saved_together_or_not_at_all(old, step):
    before, table = rows(old), Table(old)
    actions = {"INSERT": sqlite3.SQLITE_INSERT, "PRAGMA": sqlite3.SQLITE_PRAGMA}

    def failing(action, first, *_):
        return sqlite3.SQLITE_DENY if action == actions.get(step) or first == step else sqlite3.SQLITE_OK

    table._journal._db.set_authorizer(failing)
    with pytest.raises(TableError, match="not saved"):
        await say(table)
    assert (version(old), rows(old)) == (1, before) and "not saved" in logged()
    table._journal._db.set_authorizer(None)
    await say(table)
    assert version(old) == FORMAT_VERSION
    await table.close()


async def test_without_a_backup_the_format_is_not_raised(old):
    backups_folder().parent.mkdir(parents=True, exist_ok=True)
    backups_folder().write_text("A file is in the way.")
    before, table = old.read_bytes(), Table(old)
    with pytest.raises(TableError, match="could not be backed up"):
        await say(table)
    await table.close()
    assert old.read_bytes() == before and "could not be backed up" in logged()


async def test_an_earlier_matinee_calls_an_upgraded_table_newer_and_offers_no_salvage(old, monkeypatch):
    table = Table(old)
    await say(table)
    await table.close()
    before = old.read_bytes()
    monkeypatch.setattr(journal, "FORMAT_VERSION", 1)
    refusal = CliRunner().invoke(matinee, ["check", str(old), "--salvage"]).exception
    assert str(refusal) == f"{old} was saved by a newer Matinee. Update Matinee to open it."
    assert old.read_bytes() == before
    assert not listed_tables()
