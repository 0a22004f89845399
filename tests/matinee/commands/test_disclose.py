import pytest

from tests.support.tabletop import Tabletop


def results(table, by):
    return [
        (each.line.text, each.line.detail)
        for each in table.view(by).story.forward()
        if each.line.kind == "result"
    ]


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("bust", ["/play {0} 3 secretly"]),
        ("bsu", ["/action {0} secretly", "/resolve"]),
        ("leftovers", ["/roll Pim stealthy target 5 secretly"]),
        ("scattershot", ["/check {0} Wits secretly"]),
        ("bulletin", ["/dice 4d6kh3 secretly"]),
    ],
)
def test_everyone_is_shown_the_whole_of_the_newest_secret_and_no_older_one(game, lines):
    table = Tabletop(game, ready=True)
    sue = table.admit("Sue", role="spectator")
    assert "no recent secret" in table.refusal("/disclose")
    table.type("/dice d6 for an older one secretly")
    public, known = results(table, sue), len(results(table, "host"))
    table.type(*(line.format(table.view().mine[0].name) for line in lines))
    secret = results(table, "host")[known:]
    table.type("/ooc Well?", "/disclose")
    assert secret and results(table, sue) == public + secret
    assert "disclosed already" in table.refusal("/disclose")
    table.type("/undo")
    assert results(table, sue) == public
    table.type("/disclose")
    assert results(table, sue) == public + secret


def test_an_action_is_disclosed_without_the_secrets_before_it_or_in_the_middle_of_it():
    table = Tabletop("bsu", ready=True)
    sue, star = table.admit("Sue", role="spectator"), table.view().mine[0].name
    table.type(f"/action {star} to hide secretly", "/resolve", f"/action {star} to listen secretly")
    table.type("/dice d6 for rats secretly", "/resolve", "/disclose")
    told = repr(results(table, sue))
    assert "listen" in told and "hide" not in told and "rats" not in told


def test_a_players_roll_stays_theirs_to_disclose_when_it_is_overruled():
    table = Tabletop("bust", ready=True)
    ana, bo = table.admit("Ana"), table.admit("Bo")
    table.type("/dice d6 secretly = 2", by=ana)
    table.type("/overrule 2 to 5")
    assert "no recent secret" in table.refusal("/disclose")
    assert "no recent secret" in table.refusal("/disclose", by=bo)
    table.type("/disclose", by=ana)
    assert table.story(bo)[-2:] == [
        "* Ana discloses a secret result. It was typed in. It was overruled.",
        "* Ana rolls d6: 5\n  [5]",
    ]
    assert "showed cards, dice or a secret" in table.refusal("/undo", by=ana)
