"""Surges, awards, Jokers, Issues, development and magic."""

import pytest

from matinee.games.bust.rules.hand import score
from matinee.games.bust.rules.rewards import REASONS
from matinee.games.bust.rules.surges import surge_points
from matinee.games.bust.state.hand import Terms
from matinee.games.core.cards import read_cards
from tests.matinee.games.bust.tables import BustTable


@pytest.fixture
def table():
    return BustTable("/threat Brute 4")


def powered(suit):
    return BustTable("/threat Brute 4", f"/edit Kit suit {suit} tag Fired Up", "/set Kit surge 25", "/power")


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        (1, [0]),
        (2, [0, 1]),
        (3, [0, 0, 4]),
        (4, [0, 0, 2, 8]),
        (5, [0, 0, 0, 6, 12]),
        (6, [0, 0, 0, 4, 10, 16]),
        (7, [0, 0, 0, 0, 6, 12, 18]),
        (8, [0, 0, 0, 0, 6, 12, 18, 18]),
    ],
)
def test_the_surge_table(cards, points):
    def hand(clubs):
        return score(Terms(cards), [f"{rank + 2}{'C' if rank < clubs else 'H'}" for rank in range(cards)])

    assert [surge_points(hand(clubs), "C") for clubs in range(1, cards + 1)] == points


def test_aces_aced_cards_and_explosions_all_count_towards_a_surge():
    assert surge_points(score(Terms(3), read_cards("AC KC 5H 2C")), "C") == 4


def test_only_the_dominant_trait_surges_and_the_meter_keeps_until_it_is_vented(table):
    table.hand("/play Kit 4 with Sword = 2C 3C 4C 5C")
    assert table.character().surge_meter == 10
    table.hand("/play Kit 4 half Grit = 2C 3C 4C 5C")
    assert table.character().surge_meter == 18
    assert "No surge is ready" in table.refusal("/power")
    table.hand("/play Kit 3 with Grit = 2C 3C 4C")
    assert table.results[0].effects[-1] == "Surge +4, to 22: Cold Fury is ready."
    table.type("/scene", "/power")
    table.hand("/play Kit 3 with Grit = 2C 3C 4C")
    assert (table.kit.power_up, table.character().surge_meter) == ("Cold Fury", 10)


def test_a_super_trait_is_not_always_ready(table):
    table.type("/as Kit /trait Grit 200")
    assert (table.terms("3 with Grit").traits, table.character().surge_ready) == (200, False)


def test_cold_fury():
    table = powered("clubs")
    table.type(
        "/injure Kit 4", "/play Kit vs Brute outcome impasse", "/play Kit vs Brute outcome minor success"
    )
    assert (table.character().out, table.threat("Brute").injury, table.terms("3").cards) == (False, 2, 3)
    table.type("/injure Kit")
    assert table.character().health == "dead"
    table.type("/undo", "/scene")
    assert (table.character().health, table.story()[-1]) == (
        "dead",
        "* Kit's Cold Fury is over. Their wounds kill them.",
    )


def test_in_the_zone():
    table = powered("diamonds")
    assert [table.terms(words).cards for words in ("vs Brute", "3 athletic", "3")] == [3, 2, 3]


def test_read_and_weep():
    hand = powered("hearts").hand("/play Kit 2 = KS QS")
    assert (hand.banded, hand.outcome) == ("minor bust", "impasse")


def test_deadly_deceit_lasts_one_play_against_what_can_be_fooled():
    table = powered("spades")
    table.type("/threat Door 3 inanimate", "/play Kit vs Door outcome impasse")
    assert (table.terms("vs Door").cards, table.terms("vs Brute").cards) == (3, 2)
    table.type("/play Kit vs Brute outcome impasse")
    assert table.terms("vs Brute").cards == 4


def test_a_power_up_lasts_through_linked_scenes_or_until_it_is_ended():
    table = powered("diamonds")
    table.type("/link", "/scene Still running")
    assert table.terms("vs Brute").cards == 3
    table.type("/power end")
    assert table.kit.power_up is None
    table.type("/undo", "/scene Next day")
    assert table.kit.power_up is None


def test_development_is_the_highest_rating_squared_paid_once_to_all_who_faced_it(table):
    table.type(
        "/play Kit vs Brute drag Knife outcome minor success", "/play Roo vs Brute outcome minor success"
    )
    assert table.kit.development == 0
    table.type("/play Kit vs Brute outcome significant success")
    assert (table.kit.development, table.character("Roo").condition.development) == (36, 9)
    table.type("/play Kit 2 outcome minor success", "/play Kit -1", "/play Kit 5 outcome impasse")
    assert table.kit.development == 40


def test_style_pays_once_a_play_and_fifty_points_make_a_joker(table):
    table.type("/threat Thug", "/play Kit vs all style 3 prime 1 outcome impasse")
    assert (table.kit.style, table.kit.development) == (2, 2)
    table.type("/set Kit style 49", "/play Kit 3 style 3 outcome impasse")
    assert (table.kit.style, table.state.jokers) == (1, (table.id_of("Kit"),))


@pytest.mark.parametrize("reason", REASONS.values(), ids=list(REASONS))
def test_each_reason_gives_its_prize(table, reason):
    table.type("/play Kit 0 ace Lunge", f"/award {reason.label}")
    jokers = {"an Ace": (), "a Joker": (table.id_of("Kit"),), "the Buster's Joker": ("Buster",)}[reason.prize]
    assert (table.state.jokers, table.kit.aces_spent["Sword"]) == (jokers, len(jokers))


def test_the_player_picks_the_trait_for_an_ace_and_no_pool_overflows(table):
    table.admit("Ana", "Kit")
    table.type("/award daring to Kit")
    assert (table.story()[-1].endswith("but has them all."), table.kit.aces_owed) == (True, 0)
    table.type("/play Kit 0 ace Lunge, Endure", "/scene", "/award daring to Kit")
    assert "all of its Aces" in table.refusal("/award daring to Kit in Wits")
    assert [choice.label for choice in table.prompt("Ana").choices] == ["Sword", "Grit"]
    table.choose("Grit", "Ana")
    assert (table.kit.aces_spent, table.prompt("Ana")) == ({"Sword": 1, "Grit": 0}, None)


def test_there_are_two_jokers(table):
    table.type("/award noble to Kit", "/award major to Roo")
    table.type("/award noble to Kit")
    assert table.story()[-1].startswith("* No Joker is free for Kit")
    table.type("/award cowardly")
    assert table.state.jokers == (table.id_of("Kit"),)
    table.type("/award cowardly")
    assert table.state.jokers == (table.id_of("Kit"), "Buster")
    table.type("/joker so The rope frays.")
    assert (table.state.jokers, table.story()[-1]) == ((table.id_of("Kit"),), "Buster: The rope frays.")


def test_a_joker_can_replace_anyones_challenge_and_earns_nothing(table):
    table.admit("Ana", "Kit")
    table.admit("Ben", "Roo")
    table.type("/award noble to Kit", "/challenge Roo 9")
    assert "no Joker" in table.refusal("/joker", by="Ben")
    table.type("/joker skips Roo so A hay cart passes.", by="Ana")
    assert (table.state.pending, table.state.jokers, table.character("Roo").condition.development) == (
        (),
        (),
        0,
    )


def test_the_fate_card_comes_from_a_deck_of_its_own(table):
    table.type("/house fate on")
    holders = []
    for card in ("7D", "AH", "AH", "AS"):
        table.type(f"/scene = {card}")
        holders.append([table.view().name_of(each) for each in table.state.jokers])
    assert (holders, table.state.seen) == ([[], ["Kit"], ["Kit", "Roo"], ["Kit"]], ())


def test_an_issue_runs_in_episodes_until_it_is_resolved(table):
    table.type("/issue Kit", "/issue Kit about a visit to the bank")
    assert table.story()[-1] == "* Kit's Issue, episode 2: a visit to the bank"
    table.type("/award Issue resolved to Kit")
    assert "no unresolved Issue" in table.refusal("/issue Kit")
    table.type("/edit Kit issue Riches", "/issue Kit")
    assert table.story()[-1] == "* Kit's Issue, episode 1: Riches"


@pytest.mark.parametrize(("ware", "price", "value"), [("Wits", 150, 6), ("Grit", 250, 11), ("Epee", 400, 14)])
def test_raising_a_trait(table, ware, price, value):
    table.type("/as Kit /trait Epee 12 (Flick*) very-narrow", f"/set Kit DP {price}", f"/buy Kit {ware}")
    assert (table.kit.development, table.character().sheet.trait(ware).value) == (0, value)


def test_other_purchases(table):
    table.type(
        "/set Kit DP 660",
        "/play Kit 0 ace Lunge",
        "/buy Ace",
        "/buy Joker",
        "/buy new called Sailing breadth broad",
    )
    assert (table.kit.development, table.character().aces, len(table.state.jokers)) == (160, 11, 1)
    assert table.character().sheet.trait("Sailing").value == 1
    assert "costs 250" in table.refusal("/buy Grit")
    table.type("/set Kit DP 200", "/award cowardly")
    assert "No Joker" in table.refusal("/buy Joker")


def charges(table):
    return table.character("Roo").charges_in(table.character("Roo").sheet.trait("Hexes"))


def test_a_spell_takes_off_a_card_a_charge_but_for_the_first_against_a_thing(table):
    casts = (
        "vs Brute cast Hexes",
        "vs Brute cast Hexes strength 3",
        "vs locked cast Hexes",
        "3 cast Hexes strength 2",
    )
    assert [table.terms(words, "Roo").cards for words in casts] == [3, 1, 1, 2]


def test_charges_are_spent_even_on_a_bust_and_come_back_with_sleep(table):
    table.type(
        "/play Roo 3 cast Hexes strength 4 outcome spectacular bust",
        "/play Roo 3 cast Hexes strength 3 outcome decisive bust",
    )
    assert table.results[0].effects == ("The spell may go astray.",)
    assert (charges(table), table.terms("3 cast Hexes", "Roo").traits) == (1, 8)
    assert "1 charge left" in table.refusal("/play Roo 3 cast Hexes strength 2")
    table.type("/rest 2", "/house drain on")
    assert (charges(table), table.terms("3 cast Hexes", "Roo").traits) == (3, 3)
    table.type("/rest")
    assert charges(table) == 8


def test_an_item_stores_charges_and_does_not_refill(table):
    table.admit("Ben", "Roo")
    assert "The Buster makes" in table.refusal("/store 2 in Wand", by="Ben")
    table.type("/store Roo 1 in Wand holds 3")
    table.type("/store 2 in wand", by="Ben")
    assert "3 charges at most" in table.refusal("/store 1 in Wand", by="Ben")
    table.type("/play Roo 3 cast Hexes strength 2 using Wand")
    assert charges(table) == 5
    table.type("/rest")
    assert table.character("Roo").condition.items[0].charges == 1


def test_a_super_power_is_at_full_strength_and_never_runs_down(table):
    table.type("/play Roo vs Brute cast Flight outcome impasse")
    assert (table.results[0].rating[-1], table.character("Roo").condition.charges_spent) == (
        ("Flight", -4),
        {},
    )


def test_one_award_can_go_to_several_and_one_undo_takes_it_back():
    table = BustTable("/play Kit 0 ace Lunge", "/play Roo 0 ace Jab")
    before = table.state
    assert [each.aces for each in before.characters.values()] == [10, 17]
    for names in ("Kit, Roo", "all"):
        table.type(f"/award daring to {names}")
        assert [each.aces for each in table.state.characters.values()] == [11, 18]
        table.type("/undo")
        assert table.state == before
    assert "only when awarding one" in table.refusal("/award daring to Kit, Roo in Boxing")
    assert "No character here is called “Zed”" in table.refusal("/award daring to Zed")
