from matinee.games.core.prompts import Draft
from matinee.games.scattershot.moves.bargains import Accept, Buy, Decline, LetStand
from tests.matinee.games.scattershot.tables import character, choices, duel, last, prompt, seated


def test_buying_takes_one_concession_a_point_and_only_just_makes_it():
    table = duel("/check Mara Fencing = 7 8")
    assert "name 2 concessions, not 1" in table.refusal("/buy more time")
    assert table.type("/buy more time, more parts") == []
    assert (last(table).outcome, last(table).margin) == ("success", 0)
    assert "no success with points to spare" in table.refusal("/sell shift 5")


def test_buying_warns_above_two_and_never_undoes_a_critical_juncture():
    table = duel("/check Mara Fencing = 8 8")
    assert "a point or two" in table.type("/buy a, b, c")[0]
    table.type("/check Mara Fencing = 0 0")
    assert "Catastrophic Failure cannot" in table.refusal("/buy a, b, c, d, e, f, g")
    table.type("/check Mara Fencing vs Guard = 1 1 5 5")
    assert "Telling Blow cannot" in table.refusal("/buy a")


def test_the_group_accepts_or_declines_a_players_offer():
    table = seated()
    table.type("/check Fencing = 7 7", "/buy a wink", by="Ana")
    assert (last(table).outcome, choices(table)) == ("failure", [Accept(), Decline()])
    assert "Only the GM" in table.refusal("/accept", by="Ana")
    table.type("/decline")
    table.type("/check Brawling = 5 5", by="Ben")
    table.type("/buy all night", by="Ana")
    table.type("/accept")
    assert table.state.results[0].bought.concessions == ("all night",)


def test_nobody_in_a_roll_goes_on_while_an_offer_to_buy_it_waits():
    table = seated("/flurry Storm vs Guard Sabre = 7 7 5 7")
    table.type("/buy give ground", by="Ana")
    assert choices(table, "Ana") == []
    for line in (
        "/continue",
        "/pass",
        "/attack Mara Fencing vs Dex",
        "/check Guard free",
        "/outcome Mara success",
    ):
        assert "has offered to buy the last roll" in table.refusal(line)
    table.type("/check Guard secretly", "/check Dex Brawling free = 5 5")
    table.type("/stand", "/continue = 4 4 5 5", by="Ana")
    assert last(table).succeeded


def test_the_chance_to_bargain_goes_with_the_next_engagement():
    table = seated("/check Mara Fencing = 7 7", "/check Guard vs Mara")
    assert "no missed roll" in table.refusal("/buy time", by="Ana")
    table.type("/cancel")
    assert choices(table, "Ana") == [Draft(Buy), LetStand()]


def test_an_overruled_outcome_is_not_for_sale():
    table = duel("/check Mara Fencing = 4 4", "/overrule outcome to failure")
    assert (prompt(table), table.refusal("/buy time")) == (
        None,
        "That roll stands, and can no longer be bought.",
    )


def test_a_miss_stands_once_it_is_left_or_rolled_over():
    table = duel("/check Mara Fencing = 7 7", "/stand")
    assert (prompt(table), table.refusal("/buy time")) == (
        None,
        "That roll stands, and can no longer be bought.",
    )
    table.type("/check Mara Fencing = 7 7", "/check Mara Fencing = 5 5")
    assert "no missed roll" in table.refusal("/buy time")


def test_selling_shifts_five_places_and_stops_at_zero():
    table = duel("/house shift-cost 2", "/check Mara Fencing = 5 5")
    assert "5 places at a time" in table.refusal("/sell shift 3")
    assert "costs 4, and Mara Voss has 3" in table.refusal("/sell shift 10")
    table.type("/sell shift -5 for half the time", "/sell residual Poised +1")
    assert last(table).sold == ("-5 on the UE Chart (half the time)", "Poised +1")
    assert (last(table).margin, character(table, "Mara").residuals[0].amount) == (0, 1)


def test_a_table_can_supply_its_own_chart():
    table = duel("/chart Range entries a, b, c, d, e, far, farther", "/check Mara Fencing = 5 5")
    assert "no entry -5 places from b" in table.refusal("/sell shift -5 from Range b")
    table.type("/sell shift 5 from Range b", "/chart range")
    assert ("b becomes farther" in last(table).sold[0], table.state.chart) == (True, {})


def test_a_telling_blow_is_tested_after_selling():
    table = duel("/check Mara Fencing vs Guard = 2 3 5 5", "/sell residual Winded -1")
    assert (last(table).outcome, character(table, "Guard").residuals[0].amount) == ("telling blow", -1)
    table.type("/sell shift 5")
    assert (last(table).outcome, table.state.junctures) == ("success", [])


def test_a_telling_blow_once_described_cannot_be_sold_away():
    table = duel("/check Mara Fencing vs Guard = 2 3 5 5", "He will never guard again.")
    assert "has 1 to spare" in table.refusal("/sell shift 10")
