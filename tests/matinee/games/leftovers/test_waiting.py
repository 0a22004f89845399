"""Rolls that wait for someone while the table changes around them."""

import pytest

from matinee.games.leftovers.moves.characters import NewCharacter
from tests.support.tabletop import Tabletop


def names(table):
    return [part.name for part in table.state.staged[-1].roll.pool.parts]


@pytest.mark.parametrize(
    ("change", "extras"),
    [
        ("/edit Pim name Pip", ["Loyalty to Pip", "Socket set"]),
        ("/drop Wren Socket set", ["Loyalty to Pim"]),
        ("/drop Wren Loyalty to Pim", ["Socket set"]),
    ],
)
def test_a_waiting_pool_follows_its_sheet(table, change, extras):
    table.type("/roll mech pim socket vs Deacon", by="Ana")
    table.type("/confirm 2d4", change)
    table.type("/roll", by="Ben")
    assert names(table) == ["Mechanical", "Human", *extras, "d4", "d4"]
    assert table.replayed() == table.ledger.state


def test_a_secret_call_stays_secret_when_another_player_changes_it(table):
    table.type("/call Wren strong deacon target 9 for the poison secretly")
    table.type("/edit name Bishop", by="Ben")
    assert not table.view("Ben").game.pending and "poison" not in "".join(table.story("Ben"))
    table.type("/roll", by="Ana")
    assert names(table)[-1] == "Distrust of Bishop"


def test_everyone_can_be_called_at_once(table):
    table.type("/call everyone, Wren resolute target 9")
    assert [each.awaited for each in table.state.pending] == [each.id for each in table.state.party]


@pytest.mark.parametrize("name", ["Man for Hire", "Target Dummy", "A = B", 'Jo "Two" Tone'])
def test_the_choices_offered_work_for_any_name(name):
    table = Tabletop("leftovers")
    table.do(NewCharacter(name))
    table.type("/call everyone strong target 5")
    choices = table.view().rules.prompt(table.view()).choices
    assert choices
    for choice in choices:
        table.choose(choice)
        assert not table.state.pending
        table.type("/undo")


@pytest.mark.parametrize(
    ("line", "advice"),
    [("/roll Wren mech vs 13", "“target 13”"), ("/roll Wren mech against Trolley", "“vs”")],
)
def test_a_near_miss_is_told_the_word_to_use(table, line, advice):
    assert advice in table.refusal(line)


def test_a_nature_may_be_named_as_the_book_names_it(table):
    table.type("/roll Wren Mechanical, Horrific Nature target 9")
    assert names(table) == ["Mechanical", "Horrific"]


def test_alone_a_companion_neither_rolls_for_the_hero_nor_takes_their_graft():
    table = Tabletop("leftovers", solo=True)
    hero = table.state.trial.hero
    table.type("/character Bob", "/as Bob")
    assert "only" in table.refusal("/roll Bob")
    trait = table.state.trial.steady.trait
    tools = sum(tool.trait == trait for tool in table.state.characters[hero].sheet.tools)
    table.type("/roll = 1 1" + " 1" * tools)
    table.choose(table.view().rules.prompt(table.view()).choices[-1])
    assert len(table.state.characters[hero].sheet.grafts) == 2
