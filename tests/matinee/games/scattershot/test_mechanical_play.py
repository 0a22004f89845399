from matinee.games.core.prompts import Draft
from matinee.games.scattershot.moves.flurries import Continue, StartFlurry
from tests.matinee.games.scattershot.tables import actions, advantage, choices, duel, last, prompt, seated

FENDED, HIT = "7 7 5 5", "4 4 5 5"


def order(table):
    view = table.view()
    return [[view.name_of(each)[0] for each in place.characters] for place in table.state.fight.order]


def test_whoever_takes_battle_as_certain_goes_first_and_play_passes_right():
    table = duel("/fight Dex")
    assert (order(table), table.state.results) == ([["D"], ["G"], ["M"]], ())
    table.type("/pass", "/pass")
    assert prompt(table).text == "Round 1: Mara Voss's turn."
    table.type("/pass")
    assert prompt(table).text == "Round 2: Dex's turn."


def test_the_seating_sets_the_order_even_in_a_fight():
    table = duel("/fight Mara", "/seating Dex, Mara, GM")
    assert order(table) == [["M"], ["G"], ["D"]]


def test_a_participant_plays_all_their_characters_in_one_turn():
    table = seated("/extra Hound")
    table.type("/character Pip", "/fight Pip", by="Ana")
    assert order(table) == [["P", "M"], ["D"], ["G", "H"]]
    table.type("/act hides by Pip", "/act draws by Mara", by="Ana")
    assert "Pip and Mara Voss's turn" in table.refusal("/pass", by="Ben")


def test_only_mechanical_play_has_turns():
    table = duel()
    assert table.type("/look")[0].startswith("General play")
    assert "belongs to Mechanical play" in table.refusal("/pass")
    assert table.type(*["/check Dex Brawling = 5 5"] * 3, "/look")[0].startswith("Specific play")
    assert table.type("/fight Dex", "/look")[0].startswith("Mechanical play")
    assert table.type("/density general", "/look")[0].startswith("General play")


def test_a_third_action_is_refused_and_a_free_one_is_not():
    table = duel(f"/attack Mara Fencing vs Guard = {HIT}", "/act kicks the table over")
    for line in ("/attack Mara Fencing vs Guard", "/check Mara Power", "/act runs", "/flurry Storm vs Guard"):
        assert "has taken both actions this Round, and there is no third" in table.refusal(line)
    assert "It is Mara Voss's turn" in table.refusal("/check Dex Brawling")
    table.type("/check Mara Power free = 5 5", "/check Dex Brawling free = 5 5", "/pass")
    assert (actions(table, "Mara"), actions(table, "Dex")) == (2, 2)


def test_forfeits_come_out_of_the_next_turn():
    table = duel(*[f"/attack Mara Fencing vs Guard = {HIT}"] * 2, "/pass")
    assert "no action left to Forfeit" in table.refusal("/attack Dex Brawling vs Guard Sabre")
    table.type("/attack Dex Brawling vs Guard = 5 5", "/pass")
    assert (last(table).resistor, last(table).margin) == (None, 2)
    assert "has Forfeited both actions, and has only free actions" in table.refusal("/act charges")
    table.type("/pass")
    assert actions(table, "Guard") == 2


def test_an_engaged_player_may_keep_their_actions():
    table = seated("/attack Guard Sabre vs Mara")
    assert "Forfeit an action to defend?" in prompt(table, "Ana").text
    assert "must first /resist" in table.refusal("/pass")
    table.type("/allow = 5 5", by="Ana")
    assert (actions(table, "Guard"), actions(table, "Mara"), last(table).margin) == (1, 2, 2)


def test_a_cancelled_attack_costs_nothing():
    table = seated("/attack Guard vs Mara", "/cancel")
    assert (actions(table, "Guard"), table.state.engagement) == (2, None)


def test_a_flurry_is_one_action_and_one_forfeit_and_ends_on_a_hit():
    table = duel(f"/flurry Storm vs Guard Sabre = {FENDED}", f"/continue a low kick with +1 size = {HIT}")
    assert (last(table).attempt.flurry.parts, last(table).margin) == (("beat", "a low kick", "lunge"), 4)
    assert (actions(table, "Mara"), actions(table, "Guard")) == (1, 1)
    assert "No flurry" in table.refusal("/continue")


def test_a_flurry_ends_with_its_script_a_catastrophe_or_an_interruption():
    table = duel(f"/flurry Storm vs Guard through = {FENDED} {FENDED} {FENDED}")
    assert (len(table.state.results), table.state.flurry) == (3, None)
    table.type("/undo", "/flurry Storm vs Guard = 0 0 5 5")
    assert table.state.flurry is None
    table.type("/undo", f"/flurry Storm vs Guard = {FENDED}", "/interrupt the mast falls")
    assert table.state.flurry is None


def test_a_players_flurry_goes_right_through_once_it_is_resisted():
    table = seated()
    table.type("/flurry Storm vs Guard parts stamp through", by="Ana")
    table.type(f"/resist Sabre = {FENDED} {HIT}")
    assert [(each.attempt.flurry.parts[0], each.succeeded) for each in table.state.results] == [
        ("stamp", False),
        ("stamp", True),
    ]


def test_a_flurry_needs_a_martial_art_and_cannot_grow():
    table = seated()
    assert "needs a martial art" in table.refusal("/flurry Storm vs Guard", by="Ben")
    assert "varied, but not added to" in table.refusal("/flurry Storm vs Guard parts a, b, c, d", by="Ana")


def test_a_forfeited_defence_leads_in_to_a_flurry_at_no_further_cost():
    table = seated(f"/attack Guard vs Mara Fencing = {FENDED}")
    assert choices(table, "Ana") == [Draft(StartFlurry, {"script": (table.id_of("Mara"), "Storm")})]
    assert "It is GM's turn" in table.refusal("/flurry Storm vs Dex", by="Ana")
    table.type("/flurry Storm vs Guard", by="Ana")
    table.type(f"/resist Sabre = {FENDED}")
    assert (actions(table, "Mara"), actions(table, "Guard"), choices(table, "Ana")[0]) == (1, 0, Continue())


def test_a_defence_that_fails_or_is_let_pass_opens_nothing():
    for lines in (
        [f"/attack Guard Sabre vs Mara Fencing = {HIT}"],
        [f"/attack Guard vs Mara Fencing = {FENDED}", "/act sneers by Guard"],
    ):
        assert "It is GM's turn" in seated(*lines).refusal("/flurry Storm vs Guard", by="Ana")


def test_nobody_walks_away_from_anothers_flurry():
    table = seated(
        "/script Chop art Sabre parts high, low for Guard", f"/attack Mara Fencing vs Guard = {FENDED}"
    )
    table.type(f"/flurry Chop vs Mara Fencing = {FENDED}")
    assert "Guard's flurry is not over" in table.refusal("/pass", by="Ana")


def test_a_bought_defence_lets_the_flurry_go_on_and_can_yield_advantage():
    table = duel("/flurry Storm vs Guard Sabre = 5 5 5 4", "/buy yield advantage")
    assert (last(table).margin, advantage(table, "Mara", "Guard")) == (-1, 1)
    table.type("/continue = 5 5 5 4")
    assert last(table).margin == 1


def test_advantage_is_a_penalty_between_one_pair():
    table = duel("/attack Mara Fencing vs Guard = 4 4 5 5", "/sell advantage 2", "/advantage Mara over Guard")
    table.type("/pass", "/pass", "/check Guard vs Mara Fencing free = 5 5 5 5")
    assert (last(table).actor.mib, last(table).resistor.mib) == (-3, 3)
    table.type("/check Guard vs Dex Brawling free = 2 2 7 5")
    assert last(table).actor.mib == 6
    assert "too few to erode" in table.refusal("/sell erode 1")
    table.type("/sell erode 2 on Mara")
    assert advantage(table, "Mara", "Guard") == 1
    table.type("/peace", "/fight Mara")
    assert table.state.fight.advantages == ()


def test_scope_warns_when_one_participant_outnumbers_the_others():
    table = duel("/extra Hound")
    assert table.type("/fight Mara") == []
    assert table.type("/extra Rat count 2") == [
        "The GM plays 4 characters to 2 other participants: consider a larger Scope (/scope)."
    ]
    assert not any("consider" in line for line in table.type("/scope Squad", "/look"))


def test_joining_and_leaving_a_fight():
    table = duel("/fight Mara with Guard", "/advantage Mara over Guard", *["/check Dex Brawling = 5 5"] * 3)
    table.type("/join Dex", "/out Mara")
    assert (order(table), prompt(table).text) == ([["D"], ["G"]], "Round 1: Dex's turn.")
    assert table.state.fight.advantages == ()
    table.type("/attack Dex Brawling vs Guard unresisted = 5 5", "/dismiss Guard")
    assert table.state.fight is None


def test_a_prepared_scene_clears_the_stage_and_brings_its_extras():
    table = duel("/prep The Yard threat Hound 9 with Bite 12 count 2", "/attack Guard vs Mara", "/next")
    assert (table.state.fight, table.state.engagement, len(table.state.characters)) == (None, None, 5)
