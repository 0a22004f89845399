import json
from random import Random

import pytest
from click.testing import CliRunner

from matinee.commands.completion import completions
from matinee.games.core.rulebook import rules_of
from matinee.games.leftovers.game import GAME
from tests.support.paths import EXAMPLES
from tests.support.random_play import play_at_random
from tests.support.tabletop import Tabletop
from tui.cli import roll as quick

EXAMPLE = EXAMPLES / "leftovers.txt"


def test_the_example_game_plays_through():
    table = Tabletop("leftovers")
    table.type(
        *(line for line in EXAMPLE.read_text(encoding="utf-8").splitlines() if line and line[0] != "#")
    )
    results = [
        shown.line.text.rpartition(": ")[2]
        for shown in table.view().story.forward()
        if shown.line.kind == "result"
    ]
    assert results == [
        "success.",
        "Mud Bishop wins.",
        "failure.",
        "a tie, and nothing changes.",
        "Odile wins.",
        "success.",
        "success.",
    ]
    assert table.type("/sheet Barnaby")[1] == "Human d10, Horrific d6, Vigor 6"


def all_that_ben_can_learn(table):
    view, commands = table.view("Ben"), table.commands("Ben")
    starts = ("/", "/roll strong vs ", "/bond ", "/trait ", "/sheet ", "/odds ", "/tool Gun d6 trait ")
    return (
        view.game,
        view.cast,
        table.story("Ben"),
        GAME.book(view),
        table.type("/look", by="Ben"),
        [completions(commands, start) for start in starts],
        [
            table.refusal(line, by="Ben")
            for line in ("/roll strong vs Lurker", "/sheet Lurker", "/odds strong vs L")
        ],
    )


def test_secrets_leave_no_trace_for_another_seat(table):
    table.type("/roll Pim stealthy target 9", "/call Deacon strong target 9")
    before = all_that_ben_can_learn(table)
    table.type(
        "/threat Lurker d12 traits Lurking d12 counters Ooze 3 hidden",
        "/roll Lurker vs Deacon",
        "/overrule outcome to tie",
        "/roll Deacon perceptive vs Lurker",
        "/roll Deacon strong target 9 secretly",
        "/mark Lurker Ooze -1",
        "/set Lurker horrific -1",
        "/bond Deacon betrayal d6 for Lurker",
        "/graft Wings greater d8 for Lurker",
        "/outcome Lurker success",
        "/outcome Deacon failure secretly",
        "/call Wren perceptive target 9 secretly",
    )
    table.type("/roll", "/roll stealthy deacon vs Deacon secretly", by="Ana")
    table.type("/confirm Wren")
    assert table.view("Ana").game.staged[-1].roll.rival.name == "Deacon"
    assert all_that_ben_can_learn(table) == before
    table.type("/dismiss Lurker")
    assert all_that_ben_can_learn(table) == before


def test_a_hidden_threat_cannot_be_shown_by_accident(table):
    table.type("/roll mech", by="Ana")
    for line in ("/call Deacon vs Announcer", "/confirm vs Announcer", "/roll Wren vs Announcer"):
        assert "is hidden" in table.refusal(line)
    table.type("/reveal", "/confirm vs Announcer")
    assert "The Announcer" in table.story("Ben")[-1]


def test_a_newcomer_may_take_a_hidden_threats_name(table):
    table.type("/character The Announcer", by="Ben")
    assert "already someone" in table.refusal("/reveal")
    table.type("/edit The Announcer (hidden) name Tannoy", "/reveal")
    assert "Tannoy appears" in table.story("Ben")[-1]


def test_a_prepared_scene_brings_its_threats(table):
    table.type("/call Wren target 9", "/prep The Bridge threat Toll Thing d10 d8 hidden", "/next")
    assert table.state.npcs[-1].name == "Toll Thing" and not table.state.pending


@pytest.mark.parametrize("seed", range(3))
def test_random_play_has_no_dead_end_and_replays_and_undoes(table, seed):
    start, rng, people = table.state, Random(seed), ("host", "Ana", "Ben")
    words = {move.word for move in GAME.moves} - {"retire"} | {"scene", "overrule", "set"}
    accepted = []
    for _ in range(8):
        accepted += play_at_random(table, rng, 15, people, words)
        play_at_random(table, rng, 15, people, {"roll", "call", "confirm"})
        for person in people:
            assert table.type("/look", by=person)
        while table.state.pending:
            if not any(play_at_random(table, rng, 2, (person,), {"roll", "confirm"}) for person in people):
                table.type("/cancel")
    assert len({line.split()[0] for line in accepted}) > 8
    assert sum(" rolls " in line for line in table.story()) > 8
    assert table.replayed() == table.ledger.state
    end, moves = table.state, table.ledger.live_moves
    table.type(*["/undo anyway"] * moves)
    assert table.state == start
    table.type(*["/redo"] * moves)
    assert table.state == end


def test_every_rule_that_is_pointed_at_exists(table):
    table.type(
        "/roll Wren mech vs d8", "/graft Gills minor d6 for Pim", "/mark Pim Vigor 1", "/call Pim target 2"
    )
    rules = rules_of("leftovers")
    assert {shown.line.rule for shown in table.view().story.forward()} - {""} <= {rule.id for rule in rules}
    assert {word for rule in rules for word in rule.commands} <= set(table.commands().by_word)


def shell(command, *words):
    return CliRunner().invoke(command, ["leftovers", *words])


def test_one_roll_from_the_shell():
    rolled = json.loads(shell(quick.roll, "d8", "d6", "--target", "7", "--faces", "4,3", "--json").output)
    assert (rolled["total"], rolled["outcome"]) == (7, "success")
    assert "FAILURE by 1" in shell(quick.roll, "d8", "d6", "--target", "8", "--faces", "4,3").output
    assert "TIE" in shell(quick.roll, "d8", "--against", "d4", "--faces", "3", "--against-faces", "3").output
    odds = json.loads(shell(quick.odds, "d8", "d6", "--target", "8", "--json").output)
    assert odds == {"odds": {"success": "9/16", "failure": "7/16"}}


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("d8 d6 --target 7 --faces 4,7", "a d6 cannot show 7"),
        ("d8 d6 --target 7 --faces 4", "1 face for 2 dice"),
        ("d7 --target 7", "no d7"),
        ("eight --target 7", "not a die"),
        ("d8 --target 1000", "from 1 to 999"),
        ("d8", "--target"),
    ],
)
def test_the_shell_refuses_bad_dice(words, reason):
    result = shell(quick.roll, *words.split())
    assert result.exit_code and reason in f"{result.output}{result.exception}"
