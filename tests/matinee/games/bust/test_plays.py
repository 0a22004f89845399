"""From a typed challenge to its terms, and what comes of the cards."""

import pytest

from matinee.games.bust.moves.npcs import SaveThreat
from matinee.games.bust.rules.difficulty import difficulty
from matinee.games.bust.rules.lists import listed_edges, sample_threats
from matinee.games.core.refusals import Refusal
from tests.matinee.games.bust.tables import BustTable


@pytest.fixture
def table():
    return BustTable("/threat Brute 4", "/threat Thug x 2")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("3 with Sword, Grit", {"cards": 3, "traits": 18, "explode_from": 13, "aces_to": 1}),
        ("3 with Sword half Wits", {"traits": 10}),
        ("3 with Sword flaw Proud", {"flaws": 3}),
        ("3", {"cards": 3, "explode_from": 12}),
        ("3 specialised with Wits", {"cards": 5, "explode_from": 13, "traits": 5}),
        ("3 specialised", {"cards": 5, "explode_from": 13}),
        ("3 with Sword edge sword, Mud 1 drag knife", {"cards": 1}),
        ("3 with Sword drag bad move explode 1", {"cards": 4, "explode_from": 12}),
        ("3 with Sword points -2", {"adjust": -2}),
        ("3 with Sword shots 1", {"adjust": 0}),
        ("3 with Sword shots 3", {"adjust": -3}),
        ("3 with Sword style 3", {"aces_to": 3}),
        ("3 with Sword style 2 prime 1 explode 2", {"aces_to": 3, "explode_from": 11}),
        ("3 style 4 prime 3 explode 3", {"aces_to": 4, "explode_from": 10}),
        ("3 ace Lunge, Lunge", {"tricks": 2, "traits": 8}),
        ("3 half Wits ace Hunch", {"tricks": 1, "traits": 2}),
        ("3 with Sword zealous yesno stretched", {"approach": "zealous", "yes_no": True, "stretched": True}),
        ("vs Brute allies 1", {"cards": 3}),
        ("2 vs Brute", {"cards": 2}),
        ("vs Brute, Thug A, Thug B", {"cards": 6}),
        ("vs all", {"cards": 6}),
        ("vs Brute, fortress", {"cards": 4}),
        ("-1 with Sword", {"cards": -1}),
        ("2 resist 3", {"cards": 5, "explode_from": 13}),
        ("2 dodge 2", {"cards": 4, "explode_from": 12}),
    ],
)
def test_the_terms_of_a_hand(table, words, expected):
    terms = table.terms(words)
    assert {name: getattr(terms, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("with Sword", "Say what Kit faces"),
        ("3 ace Lunge, Lunge, Sweep, Endure", "allows 3 Aces"),
        ("3 ace Hunch, Hunch", "Wits has 1 Ace left"),
        ("3 ace Parry", "No starred trick"),
        ("vs Brute split Sweep", "between two foes"),
        ("vs Thug A, Thug B split Lunge", "No splitting trick"),
        ("vs Brute edge Knife on Thug A", "Thug A is not faced"),
        ("vs Brute ace Lunge on Thug A", "not faced"),
        ("3 edge banana", "Put its cards after it"),
        ("vs Thug", "could be Thug A or Thug B"),
        ("3 strength 2", "which magic"),
        ("3 secret ace Lunge", "changes nothing"),
        ("2 = 7H", "deal 1 more card"),
        ("2 = 7H 7H", "already in this hand"),
    ],
)
def test_what_cannot_be_played_says_why(table, words, reason):
    before = table.state
    assert reason in table.refusal(f"/play Kit {words}")
    assert table.state is before


def test_the_books_lists():
    threats = sample_threats().values()
    by_harm = [sum(each.harm == harm for each in threats) for harm in ("harmful", "ongoing", "once")]
    assert by_harm == [26, 14 + 16, 4]
    cards = {each.name: each.cards for each in (*threats, *listed_edges())}
    assert [cards[name] for name in ("Conan", "Conan (wits)", "Godzilla", "Heavy sniper rifle")] == [
        7,
        3,
        13,
        5,
    ]
    assert [difficulty(each) for each in (-3, 0, 1, 2, 9, 12)] == [
        "certainty",
        "walkover",
        "simple",
        "easy",
        "absurd",
        "oh God",
    ]


def test_all_means_those_who_fight_while_there_are_any(table):
    table.type(
        "/threat Barfly",
        "/threat Actor",
        "/threat Locked door",
        "/play Kit vs all outcome spectacular success",
    )
    assert [each.against for each in table.results] == ["Brute", "Thug A", "Thug B"]
    table.type("/play Kit vs all outcome impasse")
    assert [each.against for each in table.results] == ["Barfly", "Actor"]


def test_a_listed_threat_can_be_named_in_the_play_itself(table):
    table.type("/play Kit vs ogre with Sword edge Sword on ogre = 10H 10D 5C")
    assert (table.threat("Ogre").cards, table.threat("Ogre").injury) == (6, 1)


def test_a_threats_own_edges_tricks_and_points_count_and_its_surprise_wears_off(table):
    table.type("/threat Hitman 2 edge Knife, Ambush points +2 tricks Head Shot, Fast Draw")
    terms = table.hand("/play Kit vs Hit with Sword = 2H 3H 4H 5H 6H 7H").terms
    assert (terms.cards, terms.adjust, terms.explode_from) == (6, 2, 11)
    assert table.terms("vs Hit with Sword").cards == 4
    table.type("/arm Hitman")
    assert table.terms("vs Hit with Sword").cards == 2


def test_more_than_seven_special_ranks_warns(table):
    assert "7 ranks" in table.type("/play Kit 1 with Sword style 4 explode 3")[0]


def test_aces_are_spent_from_their_trait_and_go_one_to_a_hand_unless_aimed(table):
    table.type("/play Kit vs Thug A, Thug B ace Lunge, Endure, Hunch on Thug B cautious stretched")
    assert [each.tricks for each in table.results] == [("Lunge",), ("Hunch", "Endure")]
    assert table.kit.aces_spent == {"Sword": 1, "Grit": 1, "Wits": 1}
    assert "Wits has no Aces left" in table.refusal("/play Kit 3 ace Hunch")


def test_a_split_ace_is_one_ace_across_two_hands(table):
    table.type("/play Kit vs Thug A, Thug B split Sweep = 10H 9H 2H 8D 7D 3D")
    assert [each.hand.total for each in table.results] == [12, 11]
    assert table.kit.aces_spent == {"Sword": 1}


def test_a_wound_counts_at_once_and_outnumbering_lasts_the_play(table):
    table.type("/play Kit vs Thug A, Thug B, Brute with Wits outcome significant success")
    assert [each.rating for each in table.results][1] == (("Thug B", 2), ("outnumbered", 2))
    table.type("/undo", "/play Kit vs Thug A, Thug B with Wits = 10H 10D 9C 2H 3H 4H 5H")
    assert [each.hand.terms.cards for each in table.results] == [3, 4]


def test_injuries_add_up_across_scenes_and_a_character_falls_at_four(table):
    table.type(
        "/play Kit vs Brute outcome minor bust", "/scene", "/play Kit 1 harmful outcome significant bust"
    )
    assert (table.character().health, table.terms("2").cards) == ("critical", 5)
    table.type("/play Kit 1 harmful outcome spectacular bust")
    assert (table.kit.injury, table.character().health) == (4, "dead or incapacitated")
    assert "can face nothing" in table.refusal("/play Kit 1")
    assert "simply narrated" in table.refusal("/injure Kit")
    assert table.refusal("/play Roo vs Kit") == "Kit is out."
    table.type("/injure Kit dead", "/injure Roo", "/heal")
    assert (table.character().health, table.character("Roo").health) == ("dead", "unhurt")


def test_a_fallen_character_is_dealt_no_more_hands(table):
    table.type("/play Kit vs all unarmed outcome spectacular bust")
    assert (len(table.results), table.character().health) == (1, "helpless")


def test_a_threat_falls_by_its_own_cards_or_at_four(table):
    table.type("/play Kit vs Thug A drag Shotgun outcome significant success", "/threat Godzilla")
    assert table.threat("Thug A").out
    table.type("/play Kit vs Godzilla outcome decisive success")
    assert (table.threat("Godzilla").out, table.terms("vs Godzilla").cards) == (False, 10)
    table.type("/injure Godzilla")
    assert table.threat("Godzilla").out


def test_wounds_heal_a_level_a_month(table):
    table.type("/injure Kit 3", "/injure Roo", "/heal 2")
    assert (table.kit.injury, table.character("Roo").condition.injury) == (1, 0)
    assert table.story()[-2] == "* After 2 months, Kit is hurt."
    table.type("/heal Kit quickly")
    assert table.story()[-1] == "* Kit is unhurt."


def test_a_bust_that_is_no_wound(table):
    table.type("/play Kit 3 outcome decisive bust", "/play Kit 3 for Cliff ongoing outcome significant bust")
    assert table.kit.injury == 0
    assert (table.terms("vs Cliff").cards, table.terms("vs Cliff", "Roo").cards, table.terms("3").cards) == (
        5,
        3,
        3,
    )
    table.type("/again outcome decisive success")
    assert (table.threat("Cliff").out, table.kit.development) == (True, 25)


def test_again_drops_surprise_style_and_aces_and_keeps_the_rest(table):
    table.type(
        "/play Kit vs Brute with Sword edge Surprise, Knife style 2 ace Lunge cautious outcome impasse",
        "/again",
    )
    terms = table.results[0].hand.terms
    assert (terms.cards, terms.aces_to, terms.tricks, terms.traits, terms.approach) == (
        2,
        1,
        0,
        8,
        "cautious",
    )


def test_a_sneak_gives_surprise_for_one_play_and_hurts_nobody(table):
    table.type("/play Kit vs Brute sneak outcome significant bust")
    assert (table.kit.injury, table.terms("vs Brute").cards) == (0, 4)
    table.type("/play Kit vs Brute sneak outcome decisive success")
    assert (
        table.threat("Brute").injury,
        table.terms("vs Brute").cards,
        table.terms("vs Brute edge Ambush").cards,
    ) == (0, 2, 2)
    table.type("/play Kit vs Brute outcome impasse")
    assert table.terms("vs Brute").cards == 4


def test_the_winner_narrates(table):
    table.admit("Ana", "Kit")
    narrators = []
    for outcome in ("minor bust", "minor success"):
        table.type(f"/play Kit 3 outcome {outcome}")
        narrators.append(table.results[0].narrator)
    assert narrators == ["The Buster", "Ana"]
    assert "Your success" in table.prompt("Ana").text
    table.type("I land on my feet.", by="Ana")
    assert table.prompt("Ana") is None


def test_one_deck_lasts_the_scene(table):
    table.type("/play Kit 2 with Sword = 7H KS 6D")
    assert table.type("/deck")[0].startswith("Deck 49: A:4 2:4 3:4 4:4 5:4 6:3 7:3")
    assert "already been dealt" in table.type("/play Kit 1 = 7H")[0]
    table.type("/scene")
    assert (table.state.seen, table.state.threats, table.state.play) == ((), {}, None)


def test_a_deck_that_runs_out_says_so(table):
    table.type("/play Kit 30 with Sword", "/play Kit 30 with Sword")
    assert "(the deck ran out, and was shuffled)" in table.story()[-1]


def test_overruling_a_card_or_the_outcome_books_everything_again(table):
    table.type("/play Kit vs Brute with Wits = 10H 10D 9C 2H")
    assert table.kit.injury == 1
    table.type("/overrule 2H to AH because misread")
    assert (table.kit.injury, table.threat("Brute").injury) == (0, 2)
    table.type("/overrule outcome to decisive bust")
    assert (table.kit.injury, table.threat("Brute").injury) == (3, 0)
    assert "overruled from significant success" in table.story()[-1]


def test_a_rival_is_a_threat_of_a_seventh_of_their_bust_value(table):
    table.type("/edit Roo bust 26", "/injure Roo")
    terms = table.terms("vs Roo with Sword rival Boxing, Timid king Jab flair 3")
    assert (terms.cards, terms.adjust, terms.kings, terms.explode_from) == (4 - 1, -2 + 6 - 2, 1, 11)
    table.type("/play Kit vs Roo king Jab flair 2 outcome significant success")
    roo = table.character("Roo").condition
    assert (roo.injury, roo.aces_spent, roo.style) == (3, {"Boxing": 1}, 1)
    table.type("/play Kit vs Roo once outcome decisive bust")
    assert (table.kit.injury, table.results[0].narrator) == (0, "Roo")


def test_the_buster_can_seize_the_initiative_until_the_next_play(table):
    table.type("/seize The lights go out.")
    assert "initiative" in table.prompt().text
    assert table.story()[-1] == "Buster: The lights go out."
    table.type("/play Kit 1")
    assert table.prompt() is None


def test_house_rules(table):
    table.type("/house bust 14 flaws 14", "/edit Roo bust 28")
    assert (table.terms("3").bust, table.terms("3", "Roo").bust, table.state.house.budgets.flaws) == (
        14,
        28,
        14,
    )
    assert "bust value 14" in table.refusal("/house")
    assert "bust value 14" in table.type("/look")[-1]


def test_every_number_on_the_console_can_be_set(table):
    table.type("/play Kit 0 ace Lunge")
    for number in table.ledger.rules.numbers(table.view()):
        wanted = number.value + 1 if number.value < number.high else number.value - 1
        table.type(f"/set {number.owner_name} {number.label} {wanted}")
        now = {(each.owner, each.label): each.value for each in table.ledger.rules.numbers(table.view())}
        assert now[number.owner, number.label] == wanted
        table.type("/undo")


def test_a_traits_aces_can_be_set_before_any_is_spent(table):
    table.type("/set Kit Sword 5")
    assert table.kit.aces_spent == {"Sword": 3}


def test_threats_get_letters_and_can_be_dismissed(table):
    table.type("/threat Brute 4", "/threat thug", "/dismiss Thug A", "/retire Roo")
    assert [each.name for each in table.view().cast] == ["Kit", "Brute", "Thug B", "Brute B", "Thug"]
    assert "give its cards too" in table.refusal("/threat Dentist")


def test_a_threat_is_saved_with_its_wounds_and_cannot_be_hidden_again():
    table = BustTable("/threat Bear 4", "/injure Bear")
    bear = table.threat("Bear")
    table.do(SaveThreat(bear.id, "Old bear", 3, hidden=True))
    saved = table.threat("Old")
    assert (saved.id, saved.cards, saved.injury, saved.hidden) == (bear.id, 3, 1, False)
    with pytest.raises(Refusal, match="needs another name"):
        table.do(SaveThreat(bear.id, "All", 3))
    with pytest.raises(Refusal, match="Buster"):
        table.do(SaveThreat(bear.id, "Cub", 1), by=table.admit("Ana", "Kit"))
