"""A challenge passed between the Buster's seat and the players'."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from matinee.commands.grammar import line_of
from matinee.games.bust.game import GAME
from matinee.games.bust.moves.challenges import Oppose
from matinee.games.bust.moves.characters import SaveSheet
from matinee.games.core.prompts import Draft
from matinee.games.core.refusals import Refusal
from tests.matinee.games.bust.tables import BustTable
from tests.support.random_play import play_at_random
from tests.support.tabletop import AWKWARD_TEXTS


@pytest.fixture
def table():
    table = BustTable("/threat Brute 4", "/threat Thug x 2")
    table.admit("Ana", "Kit")
    table.admit("Ben", "Roo")
    return table


def answer(table, by, label):
    """Type the line that is shown for a choice, which must be the choice's own move."""
    move = next(choice.answer for choice in table.prompt(by).choices if choice.label == label)
    request = table.commands(by).read(line_of(move, table.view(by)))
    assert request.move == move
    return table.send(request, by)


def test_set_propose_confirm_deal(table):
    table.type("/challenge Kit vs Brute")
    assert table.prompt("Ana").text == "Kit must face Brute at 4 cards."
    assert (table.prompt("Ben").text, table.prompt().choices) == ("Waiting: Kit to name traits.", ())
    assert "yet to confirm" in table.refusal("/deal with Sword", by="Ana")
    table.type("/propose with Sword, Grit ace Lunge, Endure", by="Ana")
    assert "yet to confirm" in table.refusal("/deal", by="Ana")
    table.type("/confirm with Sword half Wits flaw Proud style 2")
    assert "yet to confirm" in table.refusal("/deal with Sword, Grit", by="Ana")
    assert "yet to confirm" in table.refusal("/deal ace Endure", by="Ana")
    table.type("/deal zealous", by="Ana")
    terms = table.results[0].hand.terms
    assert (terms.traits, terms.flaws, terms.tricks, terms.aces_to, terms.approach) == (
        10,
        3,
        1,
        2,
        "zealous",
    )
    assert table.state.pending == ()
    assert "showed cards, dice" in table.refusal("/undo", by="Ana")


@pytest.mark.parametrize(
    "lines",
    [
        ["/challenge Kit 3 waive"],
        ["/house confirm off", "/challenge Kit 3"],
        ["/challenge Kit 3", "/confirm"],
    ],
)
def test_the_buster_can_waive_confirming(table, lines):
    table.type(*lines)
    table.type("/deal with Grit", by="Ana")
    assert table.results[0].hand.terms.traits == 10


def test_an_export_has_the_hand_and_its_deed_without_the_haggling(table):
    table.type("/challenge Kit vs Brute for Hold the door")
    table.type("/propose with Grit", by="Ana")
    table.type("/confirm", "/deal = 2H 3H 4H 5H")
    blocks = GAME.book(table.view("Ben")).blocks
    assert [block.text.split(":")[0] for block in blocks] == [
        "Kit joins the cast.",
        "Roo joins the cast.",
        "Scene 1",
        "Brute",
        "Thug A and Thug B",
        "Kit v Brute (Hold the door)",
    ]
    assert "2♥ 3♥ 4♥ 5♥" in blocks[-1].detail


def test_a_player_cannot_ease_a_waived_challenge(table):
    table.type("/challenge Kit 5 waive")
    table.type("/propose Kit 1 with Grit", by="Ana")
    assert "yet to confirm" in table.refusal("/deal", by="Ana")


def test_proposals_queue_and_several_against_a_threat_are_allies(table):
    table.type("/challenge Kit, Roo vs Brute")
    table.type("/propose with Boxing", by="Ben")
    table.type("/propose with Sword", by="Ana")
    assert table.prompt("Ana").text == "Waiting: Kit to be confirmed and Roo to be confirmed."
    answer(table, "host", "confirm")
    answer(table, "host", "with style")
    table.type("/deal = 10H 9H 5D", by="Ana")
    assert table.prompt("Ben").text.startswith("Roo may deal against Brute at 2 cards (A-2 are Aces)")
    answer(table, "Ben", "deal")
    assert table.state.pending == ()


def test_a_hazard_for_several_is_not_eased_by_their_number(table):
    table.type("/challenge Kit, Roo 3 for Rockfall")
    assert [each.stakes.allies for each in table.state.pending] == [0, 0]


def test_an_answer_to_an_older_revision_is_refused(table):
    table.type("/propose 2 for Pick the lock with Wits", by="Ana")
    stale = line_of(table.prompt().choices[0].answer, table.view())
    table.type("/propose with Wits, Grit, Sword", by="Ana")
    assert "has changed" in table.refusal(stale)


def test_any_step_can_be_cancelled_or_answered_by_the_buster(table):
    table.type("/challenge Kit, Roo 3", "/deal Kit with Sword")
    table.type("/cancel", by="Ben")
    assert (table.state.pending, table.results[0].who) == ((), "Kit")


def test_a_waiting_challenge_outlasts_some_other_play_but_not_itself(table):
    table.type("/challenge Kit vs Brute", "/play Kit 1 for Keep your footing")
    assert len(table.state.pending) == 1
    table.type("/play Kit vs Brute outcome impasse")
    assert table.state.pending == ()


def test_players_move_only_their_own(table):
    table.type("/challenge Kit 3 waive", "/challenge Roo 3 waive")
    for line in ("/deal Kit", "/propose Kit with Sword", "/cancel Kit", "/issue Kit", "/odds Kit"):
        assert table.refusal(line, by="Ben")
    for line in ("/play 1", "/confirm", "/award daring", "/threat Ogre", "/injure Kit", "/house bust 99"):
        assert "Only the Buster" in table.refusal(line, by="Ben")
    assert "No foe" in table.refusal("/propose vs Ogre", by="Ben")


def test_a_challenge_ends_when_its_foe_or_its_character_has_gone(table):
    table.type("/challenge Kit vs Thug A, Thug B", "/challenge Roo vs Thug A", "/injure Thug A 2")
    assert [each.character for each in table.state.pending] == [table.id_of("Kit")]
    table.type("/deal Kit")
    assert [each.rating for each in table.results] == [(("Thug B", 2),)]
    table.type("/challenge Roo 3", "/retire Roo")
    assert table.state.pending == ()


def test_a_trait_taken_off_the_sheet_drops_out_of_a_waiting_plan(table):
    table.type("/propose 3 with Sword, Grit", by="Ana")
    table.type("/confirm", "/as Kit /trait Sword 0")
    answer(table, "Ana", "deal")
    assert table.results[0].hand.terms.traits == 10


def test_both_rivals_declare_before_the_deal(table):
    table.type("/challenge Kit vs Roo waive")
    assert "Roo has yet to declare" in table.refusal("/deal with Sword", by="Ana")
    assert table.prompt("Ben").choices[0].answer == Draft(Oppose, {"against": table.id_of("Kit")})
    table.type("/oppose with Boxing king Jab", by="Ben")
    table.type("/deal with Sword", by="Ana")
    terms = table.results[0].hand.terms
    assert (terms.cards, terms.adjust, terms.kings) == (3, 6, 1)


def test_a_paused_play_goes_on_with_the_same_numbers(table):
    table.type("/challenge Kit vs Thug A, Thug B waive")
    table.type("/deal with Sword ace Lunge, Sweep pause = 2H 3H 4H", by="Ana")
    assert (len(table.results), table.kit.aces_spent) == (1, {"Sword": 1})
    assert "has begun" in table.refusal("/deal cautious", by="Ana")
    answer(table, "Ana", "deal")
    assert [(each.hand.terms.cards, each.tricks) for each in table.results] == [
        (3, ("Lunge",)),
        (3, ("Sweep",)),
    ]


def test_breaking_off_keeps_the_aces_and_the_threat_may_still_be_faced(table):
    table.type("/play Kit vs Thug A, Brute with Sword ace Lunge, Sweep pause = 10H QH JH")
    answer(table, "Ana", "break off and defend")
    answer(table, "host", "confirm")
    table.type("/deal = 2C 3C 4C 5C", by="Ana")
    assert table.results[0].hand.terms.approach == "cautious"
    assert (table.results[0].effects, table.threat("Brute").injury) == (("Kit gets clear.",), 0)
    assert table.kit.aces_spent == {"Sword": 1}


def test_hidden_threats_and_secret_hands_leave_no_trace(table):
    def all_that_ana_sees():
        looks = [table.type(line, by="Ana") for line in ("/look", "/deck", "/odds 3", "/odds vs all")]
        return (
            table.view("Ana").game,
            table.view("Ana").cast,
            table.story("Ana"),
            looks,
            table.refusal("/propose vs Lurker", by="Ana"),
        )

    before = all_that_ana_sees()
    table.type(
        "/threat Lurker 5 hidden",
        "/play Kit vs Lurker with Grit style 3 secret",
        "/injure Lurker",
        "/set Lurker cards 6",
    )
    table.type("/arm Lurker edge Knife", "/play Kit vs ogre secret")
    assert table.results[0].against == "Ogre"
    assert all_that_ana_sees() == before


@pytest.mark.parametrize("line", ["/reveal", "/challenge Kit vs Lurker", "/play Kit vs Lurker"])
def test_a_hidden_threat_is_revealed_or_faced(table, line):
    table.type("/threat Lurker 5 hidden", line)
    assert "* Lurker: 5 cards." in table.story("Ana")


def test_odds_follow_the_deck_and_can_be_turned_off_for_players(table):
    table.type("/house bust 8", "/play Roo 4 with Boxing = KH KD KC KS 2H 2D 2C 2S", "/challenge Kit 1 yesno")
    busts = table.type("/odds half Wits", by="Ana")[6:10]
    # Of the 44 cards left, only the Jacks and Queens are more than 8 + 2.
    assert sum(Fraction(line.split()[-1]) for line in busts) == Fraction(8, 44)
    table.type("/house odds off")
    assert "turned the odds off" in table.refusal("/odds", by="Ana")
    assert table.type("/odds Kit")


def test_odds_say_what_else_could_be_done_and_what_is_not_exact(table):
    labels = [line.split(":")[0] for line in table.type("/odds Kit vs Thug A, Thug B with Sword")[10:]]
    assert labels == ["as it is", "+1 Ace", "cautious", "zealous", "Thug B", "Later hands are not exact"]
    assert not any("+1 Ace" in line for line in table.type("/odds Kit 3 ace Hunch"))
    assert table.type("/odds Kit vs Roo")[-1] == "Roo has yet to declare."


@pytest.mark.parametrize("name", [*AWKWARD_TEXTS, 'Al "Ace" Bell', "Ace with style", "Unit 7", "A = B"])
def test_a_prompts_choices_work_for_any_name(table, name):
    table.do(SaveSheet(replace(table.character().sheet, name=name), table.id_of("Kit")))
    table.type("/propose 3 with Sword", by="Ana")
    answer(table, "host", "with style")
    answer(table, "Ana", "deal")
    assert table.results[0].hand.terms.aces_to == 2


@pytest.mark.parametrize("seed", range(2))
def test_random_play_keeps_the_books_straight(table, seed):
    # With no /edit, the characters keep the names that the lines below use.
    rng, words = (
        Random(seed),
        {move.word for move in GAME.moves} - {"retire", "edit", "character", "random", "suggest"}
        | {"undo", "scene", "set"},
    )
    accepted = []
    for _ in range(15):
        accepted += play_at_random(table, rng, 20, ("host", "host", "Ana", "Ben"), words)
        for line in (
            "/heal Kit 4",
            "/heal Roo 4",
            *(["/threat Ogre x 2"] if len(table.state.crowd) < 2 else []),
            "/play Kit vs all pause",
            "/challenge Roo vs Kit",
        ):
            with suppress(Refusal):
                table.type(line)
        state = table.state
        assert len(set(state.seen)) == len(state.seen) and len(state.jokers) <= 2
        assert all(character.condition.development >= 0 for character in state.characters.values())
        for by in ("host", "Ana", "Ben"):
            assert table.type("/look", by=by)
    assert len(accepted) >= 60 and len({line.split()[0] for line in accepted}) >= 15
    assert sum(shown.line.kind == "result" for shown in table.view().story.forward()) >= 12
    assert table.replayed() == table.ledger.state
