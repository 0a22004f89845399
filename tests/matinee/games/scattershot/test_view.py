from tests.matinee.games.scattershot.tables import prompt, seated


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
    assert "Lurker engages Mara Voss" in prompt(table, "Ana").text


def test_a_player_may_take_a_hidden_name_and_the_extra_gives_way():
    table = seated("/extra Lurker hidden")
    table.type("/character Lurker", by="Ana")
    table.type("/reveal Lurker")
    assert table.story("Ana")[-1] == "* Lurker 2 appears."
