"""Mending, over random play in each game that has a GM, and over tables of the first format."""

import random
from contextlib import closing, suppress

import pytest

from matinee.commands.moves.overrule import Overrule, Overruled, move_numbered
from matinee.commands.moves.people import HOST
from matinee.engine.entries import encode_entry
from matinee.engine.ledger import Ledger
from matinee.games.core.refusals import Refusal, Unconfirmed
from matinee.storage.journal import Journal
from matinee.storage.upgrades import read_entry
from tests.formats.keep import FORMATS
from tests.support.random_play import play_at_random
from tests.support.tabletop import Tabletop

ROLLS = {
    "bust": ["/play {who} 4", "/play {who} vs the climb 3", "/challenge {who} vs {foe}", "/play {who}"],
    "bsu": ["/action {who} vs {foe}", "/resolve"],
    "leftovers": ["/roll {who} mech target 10", "/attack {who} vs {foe}"],
    "scattershot": ["/check {who} rating 10", "/check {who} rating 14"],
}
SECRET = "Zorvath"
in_every_game = pytest.mark.parametrize(
    ("game", "seed"), [(game, seed) for game in ROLLS for seed in range(2)]
)


def played(game, seed):
    """One scene: rolls, secret dice, and random moves by the GM and a player."""
    table, rng = Tabletop(game, ready=True, seed=seed), random.Random(seed)
    party = [each.name for each in table.view().cast if each.playable]
    foe = next(each.name for each in table.view().cast if not each.playable)
    people = (HOST, HOST, table.admit("Ana", party[0]))
    words = {move.word for move in table.ledger.rules.moves} | {"set", "restore", "npc", "enter", "undo"}
    for _ in range(5):
        play_at_random(table, rng, 10, people, words)
        who = rng.choice(party)
        for line in ROLLS[game]:
            with suppress(Refusal):
                table.type(line.format(who=who, foe=foe))
        table.type(f"/dice 1d20 for {SECRET} secretly", "/dice 2d6")
    return table, rng


def saved_by_the_release(game):
    table, path = Tabletop(game), FORMATS / "1" / f"{game}.matinee"
    with closing(Journal(path, write=False)) as journal:
        entries = [read_entry(table.ledger.rules, body) for body in journal.bodies(0, journal.length())]
    table.ledger, table.bodies = Ledger(table.ledger.rules, "Test"), list(map(encode_entry, entries))
    for entry in entries:
        table.ledger.take(table.ledger.follow(entry))
    return table


def mend(table, past, place, becomes, by=HOST):
    """Change one draw of an earlier move, and return the preview."""
    with pytest.raises(Refusal) as asked:
        table.do(Overrule((past.entry, len(past.verdicts) + place), becomes, move=past.entry), by)
    if not isinstance(asked.value, Unconfirmed):
        raise asked.value
    table.type(str(asked.value).rpartition("Type ")[2], by=by)
    return asked.value.question


def earlier_draws(table, rng, count, by=HOST):
    moves = table.view(by).scene_moves()[:-1]
    draws = [(past, place) for past in moves for place in range(len(past.draws))]
    return rng.sample(draws, min(count, len(draws)))


def another(draw, rng):
    return (
        str(rng.randint(1, max(1, draw.sides))) if draw.sides else rng.choice("23456789") + rng.choice("SHDC")
    )


def standing(table, by):
    return [each.line for each in table.view(by).story.forward() if not each.overruled]


@pytest.fixture
def changing_nothing(monkeypatch):
    """An overruling that keeps every draw, which the command itself refuses."""

    def amend(move, view):
        past = move_numbered(view, move.what[0])
        rulings = {each.about: each.outcome for each in past.verdicts if each.overruled}
        return Overruled(past.entry, "GM", "a die", "1", "1", ""), past.draws, rulings

    monkeypatch.setattr(Overrule, "amend", amend)


def check_mendings(table, rng):
    mended = 0
    for past, place in earlier_draws(table, rng, 5):
        before, story = table.ledger.state, standing(table, HOST)
        try:
            mend(table, past, place, another(past.draws[place], rng))
        except Refusal:
            # The same face came up, or a card that the hand has.
            assert table.ledger.state == before
            continue
        mended += 1
        assert table.replayed() == table.ledger.state
        for person in table.ledger.state.roster.people.keys() - {HOST}:
            assert SECRET not in repr((table.story(person), table.view(person).last_move))
        table.type("/undo")
        assert table.ledger.state == before
        assert standing(table, HOST)[: len(story)] == story
    assert mended


@in_every_game
def test_a_mending_is_undone_exactly_reopens_alike_and_tells_no_secret(game, seed):
    check_mendings(*played(game, seed))


@in_every_game
def test_a_mending_that_changes_nothing_leaves_the_table_as_it_was(game, seed, changing_nothing):
    table, rng = played(game, seed)
    before = table.ledger.state
    for past, place in earlier_draws(table, rng, 3):
        preview = mend(table, past, place, "1")
        assert table.ledger.state == before
        assert preview.split("\n")[1].startswith("Unchanged")


@pytest.mark.parametrize("game", ["bsu", "scattershot"])
def test_the_moves_of_the_first_format_are_mended(game):
    check_mendings(saved_by_the_release(game), random.Random(1))


def test_the_moves_of_the_first_format_that_cannot_be_made_again_are_named():
    table = saved_by_the_release("scattershot")
    past, place = earlier_draws(table, random.Random(1), 1)[0]
    preview = mend(table, past, place, "2" if past.draws[place].shown == "1" else "1")
    assert "An earlier Matinee saved too little of moves 114 and 116 to work out again." in preview


def test_a_lone_player_has_no_gm_to_overrule_for_them():
    table = Tabletop("bust", solo=True)
    table.type("/dice d6 = 3", "/dice d6 = 4")
    assert "Only the Buster" in table.refusal("/overrule move 2 3 to 5")


def test_an_entry_holds_the_moves_made_again_and_nothing_of_those_before():
    def size(moves_before, moves_after):
        table = Tabletop("bust", ready=True)
        table.type(f"/page Lore: {'word ' * 400}", *["/play Mara 3"] * moves_before, "/dice d6 = 3")
        past, start = table.view().last_move, len(table.bodies)
        table.type(*["/play Mara 3"] * moves_after)
        again = sum(map(len, table.bodies[start - 1 :]))
        mend(table, past, 0, "5")
        return len(table.bodies[-1]) / again

    assert size(0, 10) < 1.1
    assert size(40, 10) < 1.1
