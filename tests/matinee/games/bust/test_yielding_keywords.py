"""Names and deeds that hold the words "drag", "inanimate" and "foolable"."""

import pytest

from matinee.commands.grammar import line_of
from matinee.games.bust.moves.fields import Against
from matinee.games.bust.moves.npcs import AddThreat, Arm
from matinee.games.bust.moves.plays import Play
from matinee.games.bust.rules.lists import listed_edges
from matinee.games.bust.state.challenge import Edge
from tests.matinee.games.bust.tables import BustTable

DRUNK, KNIFE = (next(each for each in listed_edges() if each.name == name) for name in ("Drunk", "Knife"))
RUST, CHAIN = Edge("Rust", 2), Edge("Big drag chain", 2)


@pytest.fixture(scope="module")
def table():
    return BustTable("/threat Turret 3")


def assert_reads_and_writes_back(table, line, move):
    assert table.commands().read(line).move == move
    assert table.commands().read(line_of(move, table.view())).move == move


@pytest.mark.parametrize(
    ("words", "move"),
    [
        ("The drag racer 3", AddThreat("The drag racer", 3)),
        ("The drag racer 3 x2", AddThreat("The drag racer 3 x2")),
        ("The secret drag racer 3", AddThreat("The secret drag racer", 3)),
        ("Route 66 drag racer 3", AddThreat("Route 66 drag racer", 3)),
        ("Route 66 3 drag Rust 2", AddThreat("Route 66", 3, drags=(RUST,))),
        ("Thug 2 points 50 drag Rust 2", AddThreat("Thug", 2, drags=(RUST,), points=50)),
        ("Main drag 3 ongoing", AddThreat("Main drag", 3, harm="ongoing")),
        ("Thug 2 edge Big drag chain 2", AddThreat("Thug", 2, edges=(CHAIN,))),
        ("Croc 4 tricks Bite and drag under", AddThreat("Croc", 4, tricks=("Bite and drag under",))),
        ("The drag racer 3 drag Drunk", AddThreat("The drag racer", 3, drags=(DRUNK,))),
        ("Thug 2 drag Drunk", AddThreat("Thug", 2, drags=(DRUNK,))),
        ("Thug drag Drunk", AddThreat("Thug", drags=(DRUNK,))),
        ("Thug edge Knife drag Drunk", AddThreat("Thug", edges=(KNIFE,), drags=(DRUNK,))),
        ("Thug 2 drag Rust 2 edge Knife", AddThreat("Thug", 2, edges=(KNIFE,), drags=(RUST,))),
        ("Thug 2 secretly drag Rust 2", AddThreat("Thug", 2, drags=(RUST,), hidden=True)),
        ('"Thug" drag Rust 2', AddThreat("Thug", drags=(RUST,))),
        ('Croc 4 tricks "Bite" drag Drunk', AddThreat("Croc", 4, drags=(DRUNK,), tricks=("Bite",))),
    ],
)
def test_drag_in_a_threat(table, words, move):
    assert_reads_and_writes_back(table, f"/threat {words}", move)


@pytest.mark.parametrize(
    ("words", "edges", "drags"),
    [("edge Big drag chain 2", (CHAIN,), ()), ("drag Rust 2 edge Knife", (KNIFE,), (RUST,))],
)
def test_drag_in_arming(table, words, edges, drags):
    assert_reads_and_writes_back(table, f"/arm Turret {words}", Arm(table.id_of("Turret"), edges, drags))


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("for move the inanimate statue", {"what": "move the inanimate statue"}),
        ("for con a foolable guard style 2", {"what": "con a foolable guard", "style": 2}),
        ("for open the inanimate secret door", {"what": "open the inanimate secret door"}),
        ("for find the secret inanimate thing", {"what": "find the secret inanimate thing"}),
        ("inanimate for fix the engine", {"what": "fix the engine", "inanimate": True}),
        ("for fix the engine inanimate", {"what": "fix the engine", "inanimate": True}),
        ("for the con foolable style 2", {"what": "the con", "foolable": True, "style": 2}),
        ('for "seem inanimate"', {"what": "seem inanimate"}),
    ],
)
def test_flags_in_a_deed(table, words, fields):
    move = Play(character=table.id_of("Kit"), cards=4, **fields)
    assert_reads_and_writes_back(table, f"/play Kit 4 {words}", move)


def test_a_flag_in_the_name_of_a_foe(table):
    move = table.commands().read("/play Kit vs the inanimate statue 3").move
    assert (move.foes, move.inanimate) == ((Against((), 3, "the inanimate statue", named=True),), False)
