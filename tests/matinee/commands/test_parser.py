import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matinee.commands.completion import completions, preview
from matinee.commands.moves import moves_of
from matinee.games.core.game import load_game
from matinee.games.core.moves import help_of
from matinee.games.core.refusals import Refusal
from matinee.games.listing import GAMES
from tests.support.coins import COINS, Enter, Toss
from tests.support.random_play import play_at_random
from tests.support.tabletop import Tabletop


def casino():
    table = Tabletop(COINS)
    table.type("/enter Mara Voss", "/enter Marco O’Neil", '/enter "Wild, the Calm"')
    return table


@pytest.fixture
def table():
    return casino()


def read(table, line):
    return table.commands().read(line).move


def test_keywords_come_in_any_order_and_case(table):
    assert read(table, "/ENTER Zoë Ash HIDDEN coins 3") == Enter("Zoë Ash", 3, True)


def test_a_name_may_hold_keywords_commas_and_apostrophes(table):
    ids = tuple(map(table.id_of, ("Wild", "Marco")))
    assert read(table, "/toss wild, the calm, marco o'n wild") == Toss(ids, "wild")
    assert read(table, '/enter "Old coins man" coins 1') == Enter("Old coins man", 1)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/tos mara", "There is no command /tos. Did you mean /toss?"),
        ("/wisper Ana hi", "Did you mean /whisper?"),
        ("/2d6", "Did you mean /dice 2d6?"),
        ("/teleport", "The nearest is /"),
        ("Hello\n/w Ana psst", "Send one command at a time"),
        ("/toss mar", "“mar” could be Mara Voss or Marco O’Neil."),
        ("/toss nobody", "No character here is called “nobody”"),
        ("Hello\n/note secret", "Send one command at a time"),
        ("/enter Al\nHello", "must be on one line"),
        ("/counter Days of rain", "Put a name with “of” in quotes"),
        ("/toss", "Gamblers is missing"),
        ("/toss mara, mara", "Mara Voss is named twice"),
        ("/enter Al coins many", "“many” is not a whole number from 0 to 9"),
        ("/enter Al coins 10", "Coins must be from 0 to 9, not 10"),
        ("/enter Al coins", "“coins” needs N after it"),
        ("/enter Al coins 1 coins 2", "Coins is given twice"),
        ("/enter Al hidden away", "“away” was not understood"),
        ("/enter mara voss", "There is already someone called mara voss"),
        ("/enter " + "x" * 61, "61 characters, and the limit is 60"),
        ("x" * 20_001, "20,001 characters, and the limit is 20,000"),
        ("x" * 99_000, "too long: the limit is 20,000"),
        ("/toss mara = 7", "a d6 cannot show 7"),
        ("/toss mara = 1 2", "1 die too many"),
        ("/toss mara = 6", "Mara Voss: roll d6."),
        ("/dice 101d6", "the limit is 100"),
        ("/dice six", "is not dice"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_line_is_refused_with_its_cause_and_never_posted(table, line, reason):
    story = table.story()
    assert reason in table.refusal(line)
    assert table.story() == story


def test_two_slashes_start_talk_with_one(table):
    table.type("//shrug")
    assert table.story()[-1] == "Banker: /shrug"


def test_as_speaks_once_or_from_now_on(table):
    table.type("/as mara Hello.", "Silence.", "/as marco", "Hi.", "/as", "The end.")
    assert table.story()[-4:] == [
        "Mara Voss: Hello.",
        "Banker: Silence.",
        "Marco O’Neil: Hi.",
        "Banker: The end.",
    ]


def test_a_player_speaks_only_as_their_own(table):
    ana = table.admit("Ana", "Mara")
    table.type("Hello.", by=ana)
    assert table.story()[-1] == "Mara Voss: Hello."
    assert "No character here is called “marco”" in table.refusal("/as marco Hi.", by=ana)
    assert table.refusal("/toss mara", by=ana) == "Only the Banker can do that."


def test_a_mend_replaces_my_last_line_alone(table):
    ana = table.admit("Ana", "Mara")
    table.type("Helo.", by=ana)
    table.type("Rain.")
    table.type("/mend Hello.", by=ana)
    assert table.story()[-2:] == ["Mara Voss: Hello.", "Banker: Rain."]


def test_free_dice_show_their_working(table):
    table.type("/dice 2d6 + d4-1 for the door = 3 5 2")
    assert table.story()[-1] == "* Banker rolls 2d6+d4-1 for the door: 9 [typed]\n  [3 5] + [2] - 1"


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("/to", ["/toss "]),
        ("/toss mar", ["/toss Mara Voss ", "/toss Marco O’Neil "]),
        ("/toss Mara Voss, o", ["/toss Mara Voss, Marco O’Neil "]),
        ("/enter Al co", ["/enter Al coins "]),
        ("/as mara /to", ["/as mara /toss "]),
        ("/rol", ["/roll "]),
        ("/r d6 sec", ["/r d6 secretly "]),
        ("narration", []),
    ],
)
def test_completion(table, line, offered):
    assert [each.line for each in completions(table.commands(), line)] == offered


def test_the_preview_spells_a_line_out(table):
    assert preview(table.commands(), "/toss marc, voss calm = 3 4") == (
        "toss: Marco O’Neil, Mara Voss · calm = 3 4",
        True,
    )


@given(
    st.lists(
        st.sampled_from(["mara", "wild", "coins", ",", '"', "=", "3", "-1", "(", "to", "é", "\x1b"]),
        max_size=8,
    )
)
def test_no_jumble_of_words_raises_anything_but_a_refusal(words):
    table = casino()
    for word in ("toss", "enter", "set", "as", "prep", "counter", "dice"):
        line = f"/{word} {' '.join(words)}"
        assert all(each.line.startswith("/") for each in completions(table.commands(), line))
        before = table.ledger.state, table.ledger.entries
        try:
            table.type(line)
        except Refusal as refusal:
            assert str(refusal) and (table.ledger.state, table.ledger.entries) == before
    assert table.replayed() == table.ledger.state


@pytest.mark.parametrize("seed", range(5))
def test_random_play_replays_to_the_same_state(table, seed):
    people = ("host", table.admit("Ana", "Mara"))
    assert len(play_at_random(table, random.Random(seed), 150, people)) > 40
    assert table.replayed() == table.ledger.state


@pytest.mark.parametrize("game", GAMES)
def test_roll_means_dice_only_in_a_game_with_no_roll_of_its_own(game):
    table = Tabletop(game)
    assert table.type("/help r") == table.type("/help dice")
    assert table.commands().named("roll").word == ("dice" if game in ("bust", "scattershot") else "roll")


@pytest.mark.parametrize("game", GAMES)
def test_every_command_has_its_own_word_and_a_line_of_help(game):
    moves = [move for move in moves_of(load_game(game)) if move.word]
    words = [move.word for move in moves]
    assert sorted(words) == sorted(set(words))
    assert all(map(help_of, moves))
