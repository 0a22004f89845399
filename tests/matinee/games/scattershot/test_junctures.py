from matinee.games.scattershot.moves.junctures import Describe
from tests.matinee.games.scattershot.tables import character, choices, duel, last, prompt, seated


def test_the_victims_player_describes_a_telling_blow_and_may_take_a_disadvantage():
    table = seated("/house threshold 5", "/check Guard Sabre vs Mara Fencing = 3 4 6 7")
    assert (bool(choices(table, "Ana")), choices(table, "Ben"), choices(table)) == (True, [], [])
    assert "for Ana to describe" in table.refusal("/describe Ha.", by="Ben")
    table.type("Ouch!", by="Ben")
    table.type("/check Guard = 5 5")
    assert "First describe" in table.refusal("/check Fencing", by="Ana")
    table.do(Describe("My nose!", "Vain no more"), by="Ana")
    assert (character(table, "Mara").sheet.disadvantages, table.state.junctures) == (("Vain no more",), [])
    assert table.story("Ben")[-2:] == [
        "Mara Voss: My nose!",
        "* Mara Voss takes a Disadvantage in place of a wound: Vain no more",
    ]


def test_each_roller_describes_their_own_catastrophe():
    table = seated("/check Mara Fencing vs Dex Brawling = 0 0 0 9")
    assert [(each.outcome, each.name) for _, each in table.state.junctures] == [
        ("catastrophic failure", "Mara Voss"),
        ("catastrophic failure", "Dex"),
    ]
    assert last(table).outcome == "success"
    table.type("I step in the bucket.", by="Ben")
    table.type("/aloud", by="Ana")
    assert table.state.junctures == []


def test_a_gm_at_a_real_table_just_rolls_on():
    table = duel("/check Mara Fencing = 1 1")
    assert "turning point for the story" in prompt(table).text
    table.type("/check Dex Brawling = 5 5")
    assert table.state.junctures == []
