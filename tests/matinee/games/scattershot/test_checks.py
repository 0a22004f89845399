import pytest

from matinee.games.core.refusals import Refusal
from matinee.games.scattershot.moves.checks import Allow, Resist
from matinee.games.scattershot.rules.checks import Use
from tests.matinee.games.scattershot.tables import choices, duel, last, prompt, seated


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
    assert choices(table, "Ben")[0] == Resist(Use(table.id_of("Dex"), "Brawling"))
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
    assert "turning point for Mara" in prompt(table, "Ana").text


def test_someone_renamed_in_an_engagement_rolls_under_the_new_name():
    table = seated("/attack Guard vs Mara")
    table.type("/edit Mara name Zed", "/edit Guard name Ogre", "/resist Fencing = 5 5 5 5")
    assert table.story()[-1].startswith("* Ogre v Zed: fended off")
