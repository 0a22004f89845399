"""Each modifier against each kind of opposition, from both sides: the book's values, and our rulings.

Every opposition is 3 cards, so the grids give the cards that a modifier adds. None is a refusal.
"""

from fractions import Fraction

import pytest

from matinee.games.bust.moves.npcs import SaveThreat
from matinee.games.bust.state.challenge import Edge
from tests.matinee.games.bust.tables import BustTable
from tests.support.tabletop import Tabletop

# A bare number, a named foe with a number, a listed threat, a thing on the table, and another character.
OPPOSITIONS = ("3 for the job", "vs the guard 3", "vs Agent", "vs Turret", "vs Kit")


def powered(name, suit):
    return (f"/edit {name} suit {suit} tag Fired Up", f"/set {name} surge 25", f"/power {name}")


def sneaked(name):
    return (f"/play {name} 1 sneak outcome minor success",)


def table_with(*lines):
    return BustTable("/threat Agent", "/threat Turret 3 inanimate", *lines)


# What sets it up, the words in Roo's play, and the cards added against each opposition.
GRID = {
    "nothing": ((), "", (0, 0, 0, 0, 0)),
    # A card off whatever takes athletic skill.
    "zone": (powered("Roo", "diamonds"), "", (0, 0, -1, -1, -1)),
    "zone in a fight": (powered("Roo", "diamonds"), "harmful", (-1, -1, -1, -1, -1)),
    "zone in a race": (powered("Roo", "diamonds"), "once athletic", (-1, -1, -1, -1, -1)),
    "zone in a debate": (powered("Roo", "diamonds"), "once", (0, 0, 0, 0, 0)),
    "their zone": (powered("Kit", "diamonds"), "", (0, 0, 0, 0, 1)),
    "their zone in a race": (powered("Kit", "diamonds"), "once athletic", (0, 0, 0, 0, 1)),
    "their zone in a debate": (powered("Kit", "diamonds"), "once", (0, 0, 0, 0, 0)),
    # Two cards off what can be fooled: a camera, but not an engine.
    "deceit": (powered("Roo", "spades"), "", (0, -2, -2, 0, -2)),
    "deceit, foolable": (powered("Roo", "spades"), "foolable", (-2, -2, -2, -2, -2)),
    "deceit, inanimate": (powered("Roo", "spades"), "inanimate", (0, 0, 0, 0, None)),
    "deceit in a sneak": (powered("Roo", "spades"), "sneak", (-2, -2, -2, 0, -2)),
    "their deceit": (powered("Kit", "spades"), "", (0, 0, 0, 0, 2)),
    "their deceit in a sneak": (powered("Kit", "spades"), "sneak", (0, 0, 0, 0, 0)),
    # A card for each level of injury, which Cold Fury ignores.
    "wounds": (("/injure Roo 2",), "", (2, 2, 2, 2, 2)),
    "wounds in fury": (("/injure Roo 2", *powered("Roo", "clubs")), "", (0, 0, 0, 0, 0)),
    "their wounds": (("/injure Kit", "/injure Agent", "/injure Turret"), "", (0, 0, -1, -1, -1)),
    "their wounds in fury": (("/injure Kit 2", *powered("Kit", "clubs")), "", (0, 0, 0, 0, 0)),
    # An edge is worth its cards to either side, and they cancel.
    "edge": ((), "edge Knife", (-2, -2, -2, -2, -2)),
    "drag": ((), "drag Sword", (3, 3, 3, 3, 3)),
    "edge and drag": ((), "edge Knife drag Sword", (1, 1, 1, 1, 1)),
    "drunk": ((), "drag Drunk", (1, 1, 1, 1, 1)),
    "drunk foe": ((), "edge Drunk", (-1, -1, -1, -1, -1)),
    "its edge": (("/arm Agent edge Knife", "/arm Turret edge SMG"), "", (0, 0, 2, 4, 0)),
    "its handicap": (("/arm Agent edge Drunk", "/arm Turret drag Rust 2"), "", (0, 0, -1, -2, 0)),
    # A card a charge against a target, and a set difficulty for a thing.
    "spell": ((), "cast Hexes strength 1", (0, -1, -1, 0, -1)),
    "intense spell": ((), "cast Hexes strength 3", (-2, -3, -3, -2, -3)),
    "spell, foolable": ((), "cast Hexes foolable", (-1, -1, -1, 0, -1)),
    "spell, inanimate": ((), "cast Hexes inanimate", (0, 0, 0, 0, None)),
    "their spell": ((), "resist 2", (2, 2, 2, 2, 2)),
    "their missile": ((), "dodge 3", (3, 3, 3, 3, 3)),
    # A sneak is against the rating, and sets up two cards.
    "sneak, armed": ((), "sneak edge Sword drag Body armour", (0, 0, 0, 0, 0)),
    "sneak, in cover": ((), "sneak edge Partial cover drag Dog 2", (1, 1, 1, 1, 1)),
    "sneak, its arms": (("/arm Agent edge Halberd 2 drag Drunk",), "sneak", (0, 0, -1, 0, 0)),
    "surprise": (sneaked("Roo"), "", (-2, -2, -2, -2, -2)),
    "surprise, named again": (sneaked("Roo"), "edge Ambush", (-2, -2, -2, -2, -2)),
    "their surprise": (sneaked("Kit"), "", (0, 0, 0, 0, 2)),
    "their surprise, named again": (sneaked("Kit"), "drag Ambush", (2, 2, 2, 2, 2)),
}


@pytest.mark.parametrize(("lines", "words", "added"), GRID.values(), ids=list(GRID))
def test_the_cards_that_a_modifier_adds_in_a_play_and_in_its_odds(lines, words, added):
    table = table_with(*lines)
    for against, cards in zip(OPPOSITIONS, added, strict=True):
        if cards is None:
            assert "cannot be inanimate" in table.refusal(f"/play Roo {against} {words}")
            continue
        assert table.terms(f"{against} {words}", "Roo").cards == 3 + cards, against
        assert f": {3 + cards} card" in table.type(f"/odds Roo {against} {words}")[0], against


@pytest.mark.parametrize("against", OPPOSITIONS)
def test_read_and_weep_softens_busts_against_anything(against):
    table = table_with(*powered("Roo", "hearts"))
    assert table.hand(f"/play Roo {against} once = KS QS 5H").outcome == "minor bust"
    assert table.hand(f"/play Roo {against} once = 2S 3S 5H").outcome == "significant success"


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("= 5H 9D 8C", "minor success"),
        ("zealous = 5H 9D 8C", "significant success"),
        ("cautious = 5H 9D 8C", "impasse"),
        ("= 9H 9D 8C", "impasse"),
        ("yesno = 9H 9D 8C", "minor success"),
        ("= KH QD 8C 7C", "significant bust"),
    ],
)
def test_a_rivals_read_and_weep_softens_only_a_success_against_them(words, outcome):
    table = table_with(*powered("Roo", "hearts"))
    assert table.hand(f"/play Kit vs Roo with Grit {words}").outcome == outcome


def test_the_odds_count_a_rivals_read_and_weep():
    def chances(*lines):
        told = table_with(*lines).type("/odds Kit vs Roo with Grit")
        return [Fraction(line.split()[-1]) for line in told[1:10]]

    usual = chances()
    assert chances(*powered("Roo", "hearts")) == [0, *usual[:3], usual[3] + usual[4], *usual[5:]]


def test_cold_fury_deals_a_level_more_from_either_side():
    table = table_with(*powered("Kit", "clubs"))
    table.type("/play Roo vs Kit outcome minor bust", "/play Kit vs Agent outcome minor success")
    assert (table.character("Roo").condition.injury, table.threat("Agent").injury) == (2, 2)


@pytest.mark.parametrize(
    ("play", "kept"),
    [
        ("Roo 4 for fix the engine of a car", True),
        ("Roo 4 for the cliff ongoing", True),
        ("Roo vs the engine 4 inanimate", True),
        ("Roo vs Turret", True),
        ("Kit vs Roo sneak", True),
        ("Roo 4 for try fooling them foolable", False),
        ("Roo vs the guard 4", False),
        ("Roo vs the judge 4 ongoing", False),
        ("Kit vs Roo", False),
    ],
)
def test_deadly_deceit_is_spent_only_when_it_works(play, kept):
    table = table_with(*powered("Roo", "spades"), f"/play {play} outcome impasse")
    assert (table.character("Roo").condition.power_up is not None) == kept
    assert any("Deceit" in name for name, _ in table.results[0].rating) != kept


def test_a_rivals_surprise_lasts_one_play():
    table = table_with(*sneaked("Kit"), "/play Roo vs Kit outcome impasse")
    assert table.terms("vs Kit", "Roo").cards == 3


def test_surprise_on_one_foe_leaves_a_sneaks_edge_on_the_other():
    table = table_with(*sneaked("Kit"), "/play Kit vs Agent, Turret edge Ambush on Agent outcome impasse")
    assert [each.rating[1:] for each in table.results] == [(("Ambush", -2),), (("unseen", -2),)]


def test_a_named_foe_stays_someone_until_another_is_faced():
    table = table_with("/challenge Roo vs the guard 3")
    table.admit("Ben", "Roo")
    table.type("/propose cast Hexes", by="Ben")
    table.type("/confirm", "/deal")
    ratings = [table.results[0].rating[-1]]
    for words in ("", "vs 3"):
        table.type(f"/again Roo {words} cast Hexes outcome impasse")
        ratings.append(table.results[0].rating[-1])
    assert ratings == [("Hexes", -1), ("Hexes", -1), ("moderate", 3)]


def test_a_sentrys_weapons_and_fatal_tricks_count_in_the_fight_and_not_in_the_sneak():
    table = BustTable("/threat Sentry 2 edge Assault rifle, Body armour tricks Head Shot")
    sneak, fight = table.terms("vs Sentry with Wits sneak"), table.terms("vs Sentry with Wits")
    assert (sneak.cards, sneak.explode_from, fight.cards, fight.explode_from) == (2, 13, 8, 12)


def test_jonahs_spell_is_worth_a_card_against_a_guard_with_a_number():
    table = Tabletop("bust", ready=True)
    table.type("/play Jonah vs the guard 3 cast Drowned strength 1")
    assert table.state.play.results[0].hand.terms.cards == 2


@pytest.mark.parametrize("words", ["edge Drunk", "drag Drunk", "edge drunk 1", "drag Limp 1"])
def test_a_threats_handicap_makes_it_easier(words):
    table = BustTable(f'/threat "Thug" {words}')
    assert table.terms("vs Thug").cards == 1
    assert table.type("/look")[3].endswith(" -1")


def test_a_threats_edges_and_drags_are_changed_apart_and_an_opening_drag_wears_off():
    table = BustTable("/threat Ogre edge Bat", "/arm Ogre drag Surprise, Dazed")
    assert table.terms("vs Ogre").cards == 5
    table.type("/play Kit vs Ogre outcome impasse", "/arm Ogre edge Sword")
    assert table.terms("vs Ogre").cards == 8
    table.type("/arm Ogre")
    assert table.terms("vs Ogre").cards == 6
    table.do(SaveThreat(table.id_of("Ogre"), "Ogre", 6, edges=(Edge("Reloading", 2),)))
    assert table.terms("vs Ogre").cards == 4


def test_a_setback_shows_and_four_of_them_lose_the_challenge():
    table = BustTable("/threat Duchess 3 ongoing", "/play Kit vs Duchess outcome significant bust")
    assert "Threat: Duchess, 3 cards, ongoing, now 5 cards for Kit" in table.type("/look")
    table.type("/again outcome minor bust", "/again outcome minor bust")
    assert table.results[0].effects == ("Duchess wins, and Kit is beaten.",)
    assert "Threat: Duchess, 3 cards, ongoing, has beaten Kit" in table.type("/look")
    for line in ("/again", "/play Kit vs Duchess", "/challenge Kit vs all", "/odds Kit vs Duchess"):
        assert "Duchess has beaten Kit" in table.refusal(line)
    assert (table.terms("vs Duchess", "Roo").cards, table.kit.injury) == (3, 0)
    table.type("/set Duchess setbacks 3")
    assert table.terms("vs Duchess").cards == 6


def test_a_spectacular_bust_loses_at_once_and_leaves_the_other_foes_to_face():
    table = BustTable("/threat Politician", "/threat Actor", "/challenge Kit vs all")
    table.type("/play Kit vs Politician outcome spectacular bust")
    assert table.results[0].effects == ("Politician wins, and Kit is beaten.",)
    table.type("/deal Kit")
    assert [each.rating for each in table.results] == [(("Actor", 3),)]
