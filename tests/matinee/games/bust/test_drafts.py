"""What a form for a challenge starts from, and the move that it makes."""

from matinee.games.bust.moves.challenges import Deal, Propose
from matinee.games.bust.moves.drafts import next_move, next_steps, previewed
from matinee.games.bust.rules.defaults import split_aims, usual_challenge
from tests.matinee.games.bust.tables import BustTable


def test_a_first_challenge_is_the_dominant_trait_against_the_first_threat_in_sight():
    table = BustTable("/threat Lurker 5 hidden", "/threat Brute 4")
    usual = usual_challenge(table.state, table.character(), None)
    assert (usual.plan.traits, usual.stakes.foes) == (("Grit",), (table.id_of("Brute"),))


def test_the_buster_deals_for_a_free_character_and_asks_a_player():
    table = BustTable()
    table.admit("Ana", "Kit")
    assert next_steps(table.view(), table.id_of("Roo"), ()) == ["now"]
    assert next_steps(table.view(), table.id_of("Kit"), ()) == ["set", "waive", "now"]


def test_a_player_deals_with_agreed_traits_and_proposes_others():
    table = BustTable("/challenge Kit 3", "/confirm Kit with Sword")
    view, kit = table.view(table.admit("Ana", "Kit")), table.id_of("Kit")

    def move_with(*traits):
        return next_move(view, kit, "now", lambda: previewed(view, kit, {"foes": (), "traits": traits}, ()))

    assert (move_with("Sword"), move_with("Sword", "Grit")) == (Deal, Propose)


def test_a_split_ace_needs_a_next_foe():
    assert [split_aims(foes) for foes in ("A", "AB", "ABC")] == [[], [""], ["", "A", "B"]]
