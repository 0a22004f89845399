from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matinee.games.core.refusals import Illegal
from matinee.games.leftovers.moves.rolls import MakeRoll
from matinee.games.leftovers.odds import odds_of
from matinee.games.leftovers.rules.ladder import sides, stepped
from matinee.games.leftovers.rules.pools import pool_of
from matinee.games.leftovers.sheet import LADDER
from matinee.games.leftovers.state import Part, Roll, Side, State


def last(table, by="host"):
    return table.view(by).game.staged[-1].roll


def names(pool):
    return [part.name for part in pool.parts]


def choices(table, by="host"):
    view = table.view(by)
    return list(view.rules.prompt(view).choices)


@pytest.mark.parametrize(
    ("die", "steps", "becomes"),
    [("d6", 1, "d8"), ("d6", 2, "d10"), ("d6", -1, "d4"), ("d10", 3, "d12"), ("d6", -4, "d4")],
)
def test_steps_follow_the_book_and_stop_at_the_ends(die, steps, becomes):
    assert stepped(die, steps) == becomes


def test_the_books_two_car_pools(table):
    table.type("/roll Wren Mechanical, Human, Socket set target 15 = 7 5 3")
    assert (last(table).pool.dice, last(table).pool.total) == (["d12", "d10", "d8"], 15)
    table.type("/roll Wren Mechanical, Human, Pike target 15 = 7 5 2")
    assert names(last(table).pool) == ["Mechanical", "Human", "Betrayal of Sergeant Pike"]


@pytest.mark.parametrize(("faces", "outcome"), [("5 4", "failure"), ("5 5", "success"), ("12 0", "success")])
def test_meeting_the_target_succeeds(table, faces, outcome):
    table.type(f"/roll Wren mech target 10 = {faces}")
    assert last(table).outcome == outcome


@pytest.mark.parametrize(
    "pool",
    [
        "Mechanical, Human, Loyalty to Pim, Socket set +1",
        "pim socket+1 mech",
        "mech + loyalty pim + tool socket +2 -1 + hum",
        'MECH with bond pim and "Socket set" +1',
    ],
)
def test_a_pool_may_be_typed_in_many_ways(table, pool):
    table.type(f"/roll wren {pool} target 9")
    assert names(last(table).pool) == ["Mechanical", "Human", "Loyalty to Pim", "Socket set"]
    assert last(table).pool.dice == ["d12", "d10", "d10", "d10"]


@pytest.mark.parametrize("name", ["AK-47", "Sword +1", ".38 Special", "Salt, pepper", "Gun with no name"])
def test_a_tools_name_may_look_like_notation(table, name):
    table.type(f"/tool {name} d4 for Wren", f"/roll Wren Combative {name} +1 target 9")
    assert last(table).pool.parts[-1] == Part("tool", name, 1)


def test_steps_are_netted_before_they_stop(table):
    table.type("/roll Wren Mechanical +2 -1, Human -1 target 9")
    assert last(table).pool.dice == ["d12", "d8"]


def test_an_unrated_trait_adds_no_die_even_when_stepped(table):
    warnings = table.type("/roll Wren Deceptive +2 target 9")
    assert last(table).pool.dice == ["d10"]
    assert "no die in Deceptive" in warnings[0]


def test_a_graft_suggests_horrific_and_the_wrong_tool_warns(table):
    assert table.type("/roll Wren mech tasting target 9") == []
    assert names(last(table).pool)[1] == "Horrific"
    assert table.type("/roll Wren strong human tasting socket target 9") == [
        "Socket set usually goes with Mechanical, not Strong.",
        "Using a Graft suggests the Horrific Nature.",
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Wren mech target 9 = 13 1", "a d12 cannot show 13"),
        ("Wren mech target 9 = 1 11", "a d10 cannot show 11"),
        ("Wren mech target 9 = 4", "roll d10"),
        ("Wren mech target 9 = 1 2 3", "1 die too many"),
        ("Wren mech strong target 9", "one Trait die"),
        ("Wren mech human horrific target 9", "one Nature die"),
        ("Wren mech socket socket target 9", "only once"),
        ("Wren socket target 9", "Which Trait"),
        ("Wren mech crab target 9", "has no Trait, Nature, Bond, Tool or Graft called “crab”"),
        ("Wren mech hor target 9", "Trait Horrors or Nature Horrific"),
        ("Wren +1 mech target 9", "after the die"),
        ("Wren mech 9", "“target 9”"),
        ("Wren mech", "Against what?"),
        ("Wren mech target 0", "from 1 to 999"),
        ("Wren mech target 9 vs Deacon", "not both"),
        ("Wren mech vs Wren", "both sides"),
        ("Wren mech vs d7", "no d7"),
        ("Trolley human target 9", "called “human”"),
        ("Nobody mech target 9", "“Nobody” is not a name here"),
        ("99d6 target 9", "the limit is 24"),
    ],
)
def test_a_bad_roll_is_refused_with_its_reason(table, line, reason):
    assert reason in table.refusal(f"/roll {line}")
    assert not table.state.staged


@pytest.mark.parametrize(("theirs", "outcome"), [("4 4", "success"), ("4 5", "tie"), ("5 5", "failure")])
def test_the_higher_total_wins_a_contest(table, theirs, outcome):
    table.type(f"/roll Wren combative vs Trolley = 4 5 {theirs}")
    assert last(table).outcome == outcome


def test_a_threat_answers_in_kind_or_with_its_best_or_is_a_target(table):
    table.type("/roll Wren perceptive vs Trolley")
    assert names(last(table).rival) == ["Perceptive", "Horrific"]
    table.type("/roll Wren driver vs Trolley")
    assert names(last(table).rival) == ["Strong", "Horrific"]
    table.type("/roll Wren driver vs Seized")
    assert (last(table).target, last(table).rival) == (13, None)


def test_the_gm_rolls_loose_dice_for_nobody(table):
    table.type("/roll d8 2d6 vs d12 d4+1 = 8 6 6 1 6")
    assert table.story()[-1].startswith("* The GM rolls 20 against the opposition's 7: The GM wins.")


def test_a_players_offer_waits_for_the_gm_who_may_change_it(table):
    table.type("/roll mech socket target 2 for start the bus", by="Ana")
    assert not table.state.staged and choices(table, "Ana") == []
    assert "Only the GM" in table.refusal("/confirm", by="Ana")
    table.type("/confirm horrific -1 target 12 = 4 4 4")
    assert (last(table).pool.dice, last(table).target) == (["d12", "d4", "d8"], 12)
    assert last(table).purpose == "start the bus" and not table.state.pending


def test_a_called_player_rolls_at_once_with_what_they_add(table):
    table.type("/call Wren, Deacon Strong +1 target 9")
    table.type("/roll pim = 1 2 3", by="Ana")
    assert last(table).pool.dice == ["d10", "d10", "d10"]
    table.choose(choices(table, "Ben")[1], by="Ben")
    assert last(table).pool.dice == ["d12", "d8"] and not table.state.pending


@pytest.mark.parametrize("answer", ["mech", "horrific", "strong +1", "socket +1", "d12", "target 2", "vs d4"])
def test_an_answer_that_takes_more_goes_back_to_the_gm(table, answer):
    table.type("/call Wren Strong Human target 9")
    table.type(f"/roll {answer}", by="Ana")
    assert not table.state.staged
    assert [attempt.awaits for attempt in table.state.pending] == ["gm"]


def test_a_rivals_player_chooses_their_own_pool(table):
    table.type("/roll stealthy deacon vs Deacon", by="Ana")
    table.type("/confirm")
    assert choices(table, "Ben") and not choices(table, "Ana")
    table.type("/roll perceptive crab = 1 1 1 1 1 2", by="Ben")
    assert names(last(table).rival) == ["Perceptive", "Horrific", "Crab arm"]
    assert last(table).outcome == "failure"


def test_a_rival_who_takes_steps_needs_the_gm_and_is_not_asked_again(table):
    table.type("/roll Trolley vs Deacon")
    table.type("/roll combative +1", by="Ben")
    table.choose(choices(table)[0])
    assert last(table).rival.parts[0] == Part("trait", "Combative", 1)


def test_the_gm_answers_for_someone_absent_or_cancels(table):
    table.type("/roll Trolley vs Deacon", "/roll Deacon strong")
    assert names(last(table).rival)[0] == "Strong"
    table.type("/call Wren target 9")
    assert "No roll of yours" in table.refusal("/cancel", by="Ana")
    table.type("/cancel")
    assert not table.state.pending


def test_an_answer_to_a_roll_that_has_changed_is_refused(table):
    table.type("/call Wren Strong target 9")
    seen = table.state.pending[0].id
    table.type("/call Wren Strong target 19")
    with pytest.raises(Illegal, match="has changed"):
        table.do(MakeRoll(pool=(Part("trait", "Strong"),), answers=seen), by="Ana")


def test_an_offer_outlives_the_loss_of_its_tool_and_a_call_ends_with_its_rival(table):
    table.type("/roll mech socket target 9", "/drop Socket set", by="Ana")
    table.type("/confirm")
    assert table.state.staged[-1].roll.pool.dice == ["d12", "d10"]
    table.type("/call Wren vs Trolley", "/dismiss Trolley")
    assert not table.state.pending


def test_a_player_moves_only_their_own(table):
    assert "Wren Okoro has no" in table.refusal("/roll Deacon strong crab target 2", by="Ana")
    assert "No counter here is called “Deacon”" in table.refusal("/mark Deacon Vigor 0", by="Ana")
    assert "No character of yours" in table.refusal("/tool Gun d12 for Deacon", by="Ana")
    assert "No dice fall until the GM" in table.refusal("/roll mech target 2 = 12 10", by="Ana")


def test_the_gm_overrules_a_die_or_an_outcome(table):
    table.type("/roll Wren mech target 10 = 3 4", "/overrule 3 to 9 because it was cocked")
    assert (last(table).pool.faces, last(table).outcome) == ((9, 4), "success")
    table.type("/overrule outcome to failure")
    assert "failure, by the GM's ruling" in table.story()[-1]
    assert sum("[overruled]" in line for line in table.story() if "rolls" in line) == 2


def test_a_confirmed_or_answered_roll_can_be_overruled(table):
    table.type("/roll mech", by="Ana")
    table.type("/confirm target 10 = 3 4", "/overrule 3 to 9", "/call Wren mech target 10")
    table.type("/roll = 1 2", by="Ana")
    table.type("/overrule 2 to 9")
    assert last(table).outcome == "success" and not table.state.pending


def test_an_outcome_alone_settles_a_waiting_roll(table):
    table.type("/call Wren target 9 for the jump", "/outcome Wren failure")
    assert table.story()[-1] == "* Wren Okoro (the jump): failure." and not table.state.pending


def test_odds_at_the_table(table):
    assert table.type("/odds Wren mech target 13")[1:] == ["success: 46% (11/24)", "failure: 54% (13/24)"]
    assert "2: 100%, 3: 99%" in table.type("/odds mech", by="Ana")[1]
    table.type("/call Wren mech target 13")
    assert table.type("/odds", by="Ben")[1] == "success: 46% (11/24)"


dice = st.lists(st.sampled_from(LADDER), min_size=1, max_size=3)


@given(dice, dice, st.integers(1, 40))
def test_odds_match_counting_every_throw(mine, theirs, target):
    def pool(dice):
        return pool_of(State(), Side(parts=tuple(Part("loose", die) for die in dice)))

    def totals(dice):
        return Counter(map(sum, product(*(range(1, sides(die) + 1) for die in dice))))

    ours, rivals = totals(mine), totals(theirs)
    met = Fraction(sum(ways for total, ways in ours.items() if total >= target), ours.total())
    assert odds_of(Roll(pool(mine), target)) == {"success": met, "failure": 1 - met}
    contest = dict.fromkeys(("success", "tie", "failure"), 0)
    for a, b in product(ours, rivals):
        outcome = "success" if a > b else "tie" if a == b else "failure"
        contest[outcome] += Fraction(ours[a] * rivals[b], ours.total() * rivals.total())
    assert odds_of(Roll(pool(mine), rival=pool(theirs))) == contest
