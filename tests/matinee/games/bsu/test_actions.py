import pytest

from matinee.games.bsu.moves.results import Resolve
from matinee.games.core.refusals import Illegal

LOSING = "/action Dash vs Knuckles = 2 4 5 / 4 1 / 5 6"


def fates(table):
    return [each.fate for each in table.state.action.rollers]


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ("1 2 3 4 5", "Failure, something bad"),
        ("1 2 3 3 5", "Double 3s, near miss"),
        ("1 1 3 3 3", "Trips of 3s, success"),
        ("1 3 3 3 3", "Quads of 3s, success with a bonus"),
        ("3 3 3 3 3", "Full Set of 3s, something awesome"),
    ],
)
def test_the_chart(table, faces, result):
    table.type(f"/action Dash now = {faces}")
    assert f"* Dash Mulligan: {result}. [typed]" in table.story()


def test_unopposed_everyone_reads_the_chart(table):
    table.type("/action Dash, Roxy escape now = 1 2 3 / 3 3 / 4 5")
    assert "By a whisker" in table.story()[-2]
    assert "Roxy Vega: Failure" in table.story()[-1]


@pytest.mark.parametrize(
    ("faces", "tie", "expected", "words"),
    [
        ("1 4 5 / 5 2 / 4 2", "", ["chart", "beaten"], "Double 5s, near miss"),
        ("1 4 5 / 4 4 / 5 5", "", ["beaten", "chart"], "Knuckles beats Dash Mulligan: Trips of 5s"),
        ("4 4 1 / 6 5 / 2 3", "", ["stalemate"] * 2, "nothing changes"),
        ("1 2 3 / 5 6 / 4 5", "", ["chart"] * 2, "something bad for each"),
        ("4 4 1 / 4 6 / 4 2", "both", ["chart"] * 2, "success for each"),
        ("4 4 1 / 4 6 / 4 2", "neither", ["stalemate"] * 2, "nothing changes"),
    ],
)
def test_opposed_actions_and_ties(table, faces, tie, expected, words):
    table.type(f"/action Dash vs Knuckles = {faces}", f"/resolve {tie}")
    assert fates(table) == expected
    assert words in table.story()[-1]


def test_a_hazard_that_wins_does_not_land_in_the_boxes(table):
    table.type("/action Dash vs Goon fall now = 123 45 33")
    assert table.story()[-1] == "* Goon beats Dash Mulligan: Trips of 3s, success. [typed]"


def test_equal_trips_wait_for_the_director(table):
    assert "/resolve both" in table.type("/action Dash vs Knuckles now = 4 4 1 / 4 6 / 4 2")[0]
    assert "/resolve neither" in table.refusal("/resolve")


def test_a_side_has_its_best_set(table):
    table.type("/action Dash, Roxy vs Knuckles now = 1 2 3 / 4 5 / 3 3 / 2 2")
    assert fates(table) == ["chart", "chart", "beaten"]
    table.type("/action Dash, Roxy, Ida free-for-all fresh now = 1 2 3 / 4 5 / 3 3 / 2 2")
    assert fates(table) == ["beaten", "chart", "beaten"]


def test_priority_follows_the_loser(table):
    table.type(LOSING)
    assert "Dash Mulligan has priority." in table.type("/look")
    table.type("/reroll Bad Knee = 4")
    assert "Knuckles has priority." in table.type("/look")


def test_drama_dice_carry_over_as_changed_up_to_five(table):
    table.type(
        LOSING,
        "/nudge Bad Knee 2 up",
        "/resolve",
        "/action Dash = 1 / 1 2",
        "/reroll Bad Knee = 6",
        "/resolve",
    )
    table.type("/damage Dash now = 1 1 2", "/action Dash now = 6 / 1 2", "/action Dash now = 1 2")
    assert table.state.action.drama == (3, 4, 5, 1, 6)
    table.type("/scene", "/action Dash = 1 2 3 4 5")
    assert table.state.action.drama == (1, 2, 3)


def test_a_cut_action_adds_no_die(table):
    table.type("/action Dash now = 1 2 3 4 5", "/action Dash")
    assert "still under way" in table.refusal("/action Roxy")
    table.type("/cut")
    assert table.state.carried == (1, 2, 3)


def test_a_cliche_helps_once_and_hinders_once(table):
    table.type(LOSING, "/reroll Bad Knee = 1")
    assert "already helped" in table.refusal("/nudge Bad Knee 2 up")
    table.type("/hinder Bad Knee = 3")
    assert table.state.action.rollers[0].personal == (3, 1)
    assert "already hindered" in table.refusal("/hinder Bad Knee")


def test_role_temporary_and_tool_cliches_all_work(table):
    table.type(LOSING, "/temporary Dash Furious")
    table.type("/nudge Suspended Cop 2 up", "/nudge Furious 3 up", "/nudge One Bullet Left 5 down")
    assert [str(each.match) for each in table.state.action.rollers] == ["Quads of 4s", "Trips of 4s"]


def test_scenery_is_once_each_but_a_vehicle_once_for_all(table):
    table.type("/vehicle Handcar cliches Squeaky crew Dash, Roxy", "/task Ticking Clock")
    table.type("/action Dash, Roxy vs Knuckles chase with Handcar = 2 4 5 / 4 1 / 1 3 / 5 6")
    assert "for Roxy Vega" in table.refusal("/reroll Low Bridge")
    table.type(
        "/reroll Low Bridge for Dash = 1", "/reroll Low Bridge for Roxy = 1 3", "/hinder Ticking for Knuckles"
    )
    assert "already helped" in table.refusal("/reroll Low Bridge for Dash")
    assert "cannot draw on" in table.refusal("/reroll Squeaky for Knuckles")
    table.type("/reroll Squeaky for Dash = 1")
    assert "already helped" in table.refusal("/reroll Squeaky for Roxy")
    table.type("/resolve both")
    assert [each.kind for each in table.state.scenery.values()] == ["place", "vehicle"]
    table.type("/scene")
    assert [each.kind for each in table.state.scenery.values()] == ["vehicle"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/reroll Bad Knee = 7 1", "cannot show 7"),
        ("/reroll Bad Knee personal 9", "cannot show 9"),
        ("/reroll Bad Knee personal 2 2", "no 2 2 among them"),
        ("/reroll Bad Knee personal 2 drama 1", "never both"),
        ("/reroll Never Ducks drama 1 4 6", "2 Drama Dice at most"),
        ("/reroll Hits Everything drama 1", "no stars"),
        ("/nudge Hits Everything 1 up", "no stars"),
        ("/nudge Bad Knee 6 up", "do not wrap"),
        ("/nudge Bad Knee 1 down", "do not wrap"),
        ("/hinder Bad Knee drama 1", "No Cliche here"),
        ("/reroll Never Brakes", "No Cliche here"),
        ("/faces 1 2 3", "9 dice, and that is 3"),
        ("/drop Goon", "in the action"),
    ],
)
def test_refusals_in_an_action(table, line, reason):
    table.type("/action Dash vs Knuckles, Goon = 1 4 6 / 2 3 / 2 3 / 2 3")
    before = table.state
    assert reason in table.refusal(line)
    assert table.state == before


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/action Dash = 1 2 3 4 0", "cannot show 0"),
        ("/action Dash = 1 2 3 4 5 6", "too many"),
        ("/action Dash = 1 2 3 4", "Personal Dice: roll d6"),
        ("/action Dash vs Dash", "both sides"),
        ("/action Dash with Bazooka", "no Tool of Dash"),
        ("/action Dash drama 1 2", "from 3 to 5"),
        ("/resolve", "No action is under way"),
    ],
)
def test_refusals_between_actions(table, line, reason):
    assert reason in table.refusal(line)


def test_players_play_their_own_cliches_and_hinder_opponents(table):
    ana, ben = table.admit("Ana", "Dash"), table.admit("Ben", "Ida")
    table.type("/action Dash, Roxy vs Knuckles = 2 4 5 / 4 1 / 1 3 / 5 6")
    assert "not yours" in table.refusal("/reroll Never Ducks", by=ana)
    assert "not yours" in table.refusal("/hinder Never Brakes", by=ana)
    assert "Only the Director" in table.refusal("/resolve", by=ana)
    assert "nobody with dice" in table.refusal("/hinder Never Ducks", by=ben)
    table.type("/hinder Never Ducks = 1", "/reroll Low Bridge = 4", by=ana)
    assert [each.personal for each in table.state.action.rollers] == [(4, 4), (1, 3), (1, 6)]


def test_a_move_chosen_on_older_dice_is_refused(table):
    table.type(LOSING)
    stale = Resolve(seen=table.state.action.revision)
    table.type("/reroll Bad Knee")
    with pytest.raises(Illegal, match="just changed"):
        table.do(stale)


def test_a_set_piece_needs_trips_in_the_drama_dice_and_goes_to_the_winner(table):
    ana, ben = table.admit("Ana", "Dash"), table.admit("Ben", "Roxy")
    table.type("/action Dash now = 4 4 1 / 4 4")
    assert "Trips or better" in table.refusal("/setpiece")
    table.type("/action Dash vs Roxy now = 4 / 4 1 / 2 3", "/damage Roxy now = 1 1 2")
    assert "winner" in table.refusal("/setpiece", by=ben)
    table.type("/setpiece Up goes the tanker.", by=ana)
    assert table.story()[-1] == "* Set piece for Dash Mulligan! Up goes the tanker."
    assert "winner" in table.refusal("/setpiece", by=ana)
    table.type("/action Dash vs Roxy = 2 / 1 3 / 3 5", "/resolve both")
    assert len(table.state.set_piece_for) == 2


def test_a_real_table_types_only_how_the_dice_ended(table):
    table.type(LOSING, "/faces 445 41 56", "/resolve")
    assert fates(table) == ["chart", "beaten"]
    table.type("/action Dash vs Knuckles drama 6 6 5 1 now = 1 2 6 3", "/outcome Ida full set to bake")
    assert table.state.carried == (6, 6, 5, 1)
    assert table.story()[-1] == "* Ida Fuse, to bake: Full Set, something awesome."


def test_overruling_a_die_or_an_outcome_works_the_rest_out_again(table, character):
    table.type(LOSING, "/overrule 1 to 4", "/resolve")
    assert fates(table) == ["chart", "beaten"]
    table.type("/overrule outcome of Knuckles to trips because he is enormous")
    assert fates(table) == ["beaten", "chart"]
    assert "but not hurt" in table.refusal("/overrule outcome of Knuckles to hurt")
    table.type("/damage Dash now = 1 2 3", "/overrule outcome to unharmed")
    assert character("Dash").karma == 0


def test_secrets_leave_no_trace(table):
    ana = table.admit("Ana", "Dash")
    table.type("/karma Dash", "/action Dash now = 1 2 3 4 5", "/action Dash vs Knuckles")

    def seen():
        answers = [table.type(line, by=ana) for line in ("/look", "/odds", "/sheet")]
        refusals = [table.refusal(line, by=ana) for line in ("/sheet Snip", "/hinder Steady", "/best Snip")]
        return table.view(ana).game, table.view(ana).cast, table.story(ana), answers, refusals

    before = seen()
    table.type("/extra Sniper stars 2 cliches Steady hidden", "/action Sniper vs Dash = 1 / 1 2 / 4 4")
    assert seen() == before
    table.type("/hinder Bad Knee", "/reroll Steady", "/resolve both", "/damage Sniper now = 1 2")
    table.type("/action Roxy secretly", "/cut", "/outcome Dash trips secretly", "/tool Sniper Rifle")
    assert seen() == before
    assert table.view().game.action == table.state.action
    table.type("/reveal Sniper")
    assert "Karma 1 of 2" in table.type("/sheet Snip", by=ana)[0]


@pytest.mark.parametrize(
    ("said", "read"),
    [("success", "Trips"), ("Near miss", "Double"), ("something bad", "Failure"), ("q", "Quads")],
)
def test_an_outcome_is_named_by_its_set_or_by_the_chart(table, said, read):
    table.type(f"/outcome Dash {said}")
    assert f"Dash Mulligan: {read}," in table.story()[-1]


def test_an_extra_with_only_a_label_plays_to_type(table):
    table.type("/action Dash vs Goon = 245 44 16", "/reroll Goon = 2 2")
    assert "Goon plays to type and rerolls 1 6 → 2 2." in table.story()[-1]
