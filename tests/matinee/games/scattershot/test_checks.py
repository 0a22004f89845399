import pytest

from matinee.games.core.refusals import Refusal
from matinee.games.scattershot.checks import Allow
from matinee.games.scattershot.junctures import Describe
from tests.matinee.games.scattershot.tables import choices, cue, duel, last, member, seated


@pytest.mark.parametrize(
    ("line", "margin", "outcome"),
    [
        ("Mara Fencing = 6 7", 0, "success"),
        ("Mara Fencing = 7 7", -1, "failure"),
        ("fenc = 3 3", 7, "telling blow"),
        ("Mara Fencing = 0 0", -7, "catastrophic failure"),
        ("mara fen -2 range, +1 size -1 Scope -1 = 5 5", 0, "success"),
        ("Mara Swimming 8 = 5 5", -2, "failure"),
        ("Mara Fencing 9 = 5 5", -1, "failure"),
        ("Guard Whistling = 5 5", 0, "success"),
        ("Mara Fencing vs Guard Sabre = 5 5 5 4", 0, "success"),
        ("Mara Fencing vs Guard Sabre +1 opportunity = 5 5 5 4", -1, "failure"),
        ("Mara Fencing vs Guard = 8 8 7 7", 1, "success"),
        ("Mara Fencing vs Guard = 5 5 7 7", 7, "telling blow"),
        ("Mara Fencing vs Guard = 3 3 4 4", 5, "success"),
        ("Mara Fencing vs Guard = 7 7 1 1", -9, "failure"),
        ("Mara Fencing vs Guard = 0 0 0 0", 3, "success"),
        ("Mara Fencing vs Guard = 0 0 8 8", -1, "catastrophic failure"),
        ('Mara "Power Lifting" 8 = 4 4', 0, "success"),
        ("Guard Holding Against Odds = 5 5", 0, "success"),
        ("Mara Fencing standing 4 = 5 5", -1, "failure"),
        ("Mara Fencing vs Guard standing -2 = 5 5", 5, "success"),
        ("Mara Fencing vs Guard unresisted = 5 5", 3, "success"),
    ],
)
def test_a_check_in_one_line(line, margin, outcome):
    result = last(duel(f"/check {line}"))
    assert (result.margin, result.outcome) == (margin, outcome)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Mara Fencing = 11 3", "a d10 cannot show 11"),
        ("Mara Fencing = 1 2 3", "1 die too many"),
        ("Mara Fencing vs Guard = 1 2", "Guard resists: roll d10 d10"),
        ("Mara Swimming", "give a default Rating, as in Swimming 8"),
        ("Mara", "What does Mara Voss roll?"),
        ("Nobody Fencing", "No character of yours here is called"),
        ("Guard Sabre v Mara Fencing", "Write vs before the target"),
        ("Guard against Dex", "Write vs before the target"),
        ("Guard Sabre-2", "as one word with a space before it"),
        ("Guard Sabre - 2", "as one word with a space before it"),
        ("Guard Sabre range -2", "What is “range” after Sabre?"),
        ("Mara Fencing vs Guard Sabre 2 size", "What is “2 size” after Sabre?"),
        ("Mara Fencing vs Mara", "both sides"),
        ("Mara Fencing -200 range", "from -99 to 99"),
        ("Mara Fencing vs Guard Sabre unresisted", "does not roll here"),
        ("Mara Fencing vs Dex secretly", "What does Dex resist with?"),
    ],
)
def test_a_bad_check_is_refused_with_its_reason(line, reason):
    assert reason in duel().refusal(f"/check {line}")


def test_the_story_says_who_what_for_the_faces_and_the_outcome():
    table = duel("/check Mara Fencing -2 range vs Guard Sabre for the key = 3 4 5 6")
    assert table.story()[-1] == (
        "* Mara Voss (Fencing) v Guard, for the key: success, RMIB +3. [typed]\n"
        "  Fencing 13 -2 range = 11, rolls 3+4: MIB +4. Guard resists: Sabre 12, rolls 5+6: MIB +1."
    )


def test_names_may_hold_keywords():
    table = duel('/extra "Man for Hire" 11', '/ability "Free Running" 12 for Dex')
    table.type("/check Dex Free Running vs Man for Hire for the roof = 5 5 5 5")
    assert (last(table).margin, last(table).attempt.purpose) == (1, "the roof")


def test_the_own_mib_switch_stops_a_miss_from_winning():
    table = duel("/house own-mib on", "/check Mara Fencing vs Guard = 8 7 7 7")
    assert (last(table).outcome, last(table).price) == ("failure", 2)


def test_a_residual_modifier_counts_until_it_is_lifted():
    table = duel("/residual Mara Cut arm -2", "/check Mara Fencing = 5 5")
    assert last(table).margin == 1
    table.type("/residual Mara Cut arm 0", "/check Mara Fencing = 5 5")
    assert last(table).margin == 3


def test_the_engaged_player_chooses_how_to_resist():
    table = seated()
    assert "for Ben to say" in table.refusal("/check Fencing vs Dex Brawling", by="Ana")
    assert "cannot roll for Dex" in table.refusal("/check Dex Brawling", by="Ana")
    table.type("/check Fencing vs Dex", by="Ana")
    assert choices(table, "Ben")[0] == '/resist "Brawling"'
    assert choices(table, "Ana") == choices(table) == []
    assert "for Ben to answer" in table.refusal("/resist Brawling", by="Ana")
    table.type("/resist Brawling +1 size = 5 5 5 4", by="Ben")
    assert (last(table).margin, table.state.engagement) == (-1, None)


def test_an_answer_to_an_engagement_that_was_replaced_is_refused():
    table = seated("/check Guard vs Dex")
    first = table.state.engagement.id
    assert "must first /resist" in table.refusal("/check Guard vs Mara")
    table.type("/cancel", "/check Guard Sabre vs Dex")
    with pytest.raises(Refusal, match="another has taken its place"):
        table.do(Allow(answering=first), by="Ben")


def test_overruling_a_die_or_the_outcome_works_the_rest_out_again():
    table = duel("/check Mara Fencing vs Guard = 9 2 5 6", "/overrule 9 to 1 because it was cocked")
    assert (last(table).margin, last(table).outcome, len(table.state.junctures)) == (11, "telling blow", 1)
    table.type("/overrule outcome to failure")
    assert (last(table).outcome, table.state.junctures, len(table.state.results)) == ("failure", [], 1)


def test_the_gm_records_just_an_outcome():
    table = seated("/outcome Guard telling blow vs Mara for the ambush")
    assert "Guard v Mara Voss, for the ambush: Telling Blow." in table.story("Ben")[-4]
    assert "turning point for Mara" in cue(table, "Ana").text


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
    assert (last(table).outcome, choices(table)) == ("failure", ["/accept", "/decline"])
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
    assert choices(table, "Ana") == ["/buy", "/stand"]


def test_an_overruled_outcome_is_not_for_sale():
    table = duel("/check Mara Fencing = 4 4", "/overrule outcome to failure")
    assert (cue(table), table.refusal("/buy time")) == (None, "That roll stands.")


def test_someone_renamed_in_an_engagement_rolls_under_the_new_name():
    table = seated("/attack Guard vs Mara")
    table.type("/edit Mara name Zed", "/edit Guard name Ogre", "/resist Fencing = 5 5 5 5")
    assert table.story()[-1].startswith("* Ogre v Zed: fended off")


def test_a_miss_stands_once_it_is_left_or_rolled_over():
    table = duel("/check Mara Fencing = 7 7", "/stand")
    assert (cue(table), table.refusal("/buy time")) == (None, "That roll stands.")
    table.type("/check Mara Fencing = 7 7", "/check Mara Fencing = 5 5")
    assert "no missed roll" in table.refusal("/buy time")


def test_selling_shifts_five_places_and_stops_at_zero():
    table = duel("/house shift-cost 2", "/check Mara Fencing = 5 5")
    assert "5 places at a time" in table.refusal("/sell shift 3")
    assert "costs 4, and Mara Voss has 3" in table.refusal("/sell shift 10")
    table.type("/sell shift -5 for half the time", "/sell residual Poised +1")
    assert last(table).sold == ("-5 on the UE Chart (half the time)", "Poised +1")
    assert (last(table).margin, member(table, "Mara").residuals[0].amount) == (0, 1)


def test_a_table_can_supply_its_own_chart():
    table = duel("/chart Range entries a, b, c, d, e, far, farther", "/check Mara Fencing = 5 5")
    assert "no entry -5 places from b" in table.refusal("/sell shift -5 from Range b")
    table.type("/sell shift 5 from Range b", "/chart range")
    assert ("b becomes farther" in last(table).sold[0], table.state.chart) == (True, {})


def test_a_telling_blow_is_tested_after_selling():
    table = duel("/check Mara Fencing vs Guard = 2 3 5 5", "/sell residual Winded -1")
    assert (last(table).outcome, member(table, "Guard").residuals[0].amount) == ("telling blow", -1)
    table.type("/sell shift 5")
    assert (last(table).outcome, table.state.junctures) == ("success", [])


def test_a_telling_blow_once_described_cannot_be_sold_away():
    table = duel("/check Mara Fencing vs Guard = 2 3 5 5", "He will never guard again.")
    assert "has 1 to spare" in table.refusal("/sell shift 10")


def test_the_victims_player_describes_a_telling_blow_and_may_take_a_disadvantage():
    table = seated("/house threshold 5", "/check Guard Sabre vs Mara Fencing = 3 4 6 7")
    assert (bool(choices(table, "Ana")), choices(table, "Ben"), choices(table)) == (True, [], [])
    assert "for Ana to describe" in table.refusal("/describe Ha.", by="Ben")
    table.type("Ouch!", by="Ben")
    table.type("/check Guard = 5 5")
    assert "First describe" in table.refusal("/check Fencing", by="Ana")
    table.do(Describe("My nose!", "Vain no more"), by="Ana")
    assert (member(table, "Mara").sheet.disadvantages, table.state.junctures) == (("Vain no more",), [])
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
    assert "turning point for the story" in cue(table).text
    table.type("/check Dex Brawling = 5 5")
    assert table.state.junctures == []


def _all_that_is_seen(table, by):
    view = table.view(by)
    offers = [move.word for move in table.commands(by).offers() if move.word not in ("undo", "redo")]
    return view.game, view.cast, table.story(by), table.type("/look", by=by), offers


def test_secret_rolls_and_hidden_extras_leave_no_trace():
    table = seated("/fight Mara", "/check Mara Fencing = 7 7")
    before = _all_that_is_seen(table, "Ana")
    refusal = table.refusal("/check Fencing vs Lurker", by="Ana")
    table.type("/extra Lurker 12 hidden", "/ability Knife 14 for Lurker", "/residual Lurker Cold -1")
    table.type("/check Lurker Knife vs Mara Fencing = 1 1 9 9", "/sell shift 5", "/outcome Lurker failure")
    table.type(*["/check Mara Power secretly = 9 9"] * 14, "/check Dex Brawling vs Lurker")
    table.type("/check Brawling secretly = 7 6", "/buy time", by="Ben")
    table.type("/accept")
    assert _all_that_is_seen(table, "Ana") == before
    assert table.refusal("/check Fencing vs Lurker", by="Ana") == refusal
    assert "Lurker" not in table.refusal("/odds Lur", by="Ana") + repr(_all_that_is_seen(table, "Ben"))
    assert table.view("Ben").game.results[-1].bought


def test_an_ambush_reveals_the_attacker_who_goes_first():
    table = seated("/extra Lurker 12 hidden", "/attack Lurker vs Mara")
    assert table.view("Ben").game.fight.started_by == "Lurker"
    assert "Lurker engages Mara Voss" in cue(table, "Ana").text


def test_a_player_may_take_a_hidden_name_and_the_extra_gives_way():
    table = seated("/extra Lurker hidden")
    table.type("/character Lurker", by="Ana")
    table.type("/reveal Lurker")
    assert table.story("Ana")[-1] == "* Lurker 2 appears."
