import pytest

from matinee.commands.moves.pages.writing import RenamePage
from matinee.commands.moves.scenes import PrepareScenes
from matinee.files.page_folders import read_pages, write_pages
from matinee.files.scenarios import scenes_of
from matinee.files.toml_text import Document
from tests.support.tabletop import Tabletop

# The command for a threat, a villain's numbers, a wound, and how that wound reads.
VILLAINS = {
    "bust": ("/threat", "Vex 5 edge Mud 1", "/set Vex injury 2", "badly injured"),
    "bsu": ("/extra", "Vex stars 3", "/set Vex karma 2", "Karma 2"),
    "leftovers": ("/threat", "Vex d10 d8", "/set Vex Vigor 2", "Vigor 2"),
    "scattershot": ("/extra", "Vex 13 with Sabre 15", "/set Vex Sabre 9", "Sabre 9"),
}
every_game = pytest.mark.parametrize("game", VILLAINS)


def with_villain(game, *more):
    table = Tabletop(game, ready=True)
    command, numbers, wound, _ = VILLAINS[game]
    table.type(f"{command} {numbers}", *more, wound)
    return table


def numbers_of(table, name="Vex"):
    return table.ledger.rules.npc_format.numbers_of(table.state.member(table.id_of(name)))


def send_off(table, game):
    table.type("/drop Vex" if game == "bsu" else "/dismiss Vex")


def named(table, name):
    return [each for each in table.view().cast if name in each.name]


@every_game
def test_a_villain_returns_with_their_wounds(game):
    table = with_villain(game, "/npc Vex")
    before = numbers_of(table)
    assert "on the table already" in table.refusal("/enter Vex")
    send_off(table, game)
    assert VILLAINS[game][3] in "\n".join(table.type("/page Vex"))
    table.type("/scene Later", "/enter Vex hidden")
    assert named(table, "Vex")[0].hidden
    table.type("/enter Vex")
    assert (numbers_of(table), named(table, "Vex")[0].hidden) == (before, False)
    assert table.replayed() == table.ledger.state


def test_a_villain_can_be_kept_after_the_scene_has_left_them_behind():
    table = with_villain("bust")
    table.type("/scene Later", "/npc Vex", "/enter Vex")
    assert numbers_of(table)["injury"] == 2


def test_a_threat_of_bust_keeps_its_drags_and_setbacks_but_a_file_holds_no_setbacks(tmp_path):
    table = Tabletop("bust", ready=True)
    table.type("/threat Vex 3 ongoing drag Limp 1", "/npc Vex", "/play Mara vs Vex outcome significant bust")
    before = table.state.member(table.id_of("Vex"))
    assert (before.drags[0].name, list(before.setbacks)) == ("Limp", [table.id_of("Mara")])
    table.type("/scene Later")
    write_pages(table.view(), tmp_path)
    written = (tmp_path / "Vex.md").read_text()
    assert ("Limp" in written, "setbacks" in written) == (True, False)
    assert read_pages(table.view(), tmp_path).pages == []
    table.type("/enter Vex")
    after = table.state.member(table.id_of("Vex"))
    assert (after.drags, after.setbacks) == (before.drags, before.setbacks)


@every_game
def test_an_npc_with_no_numbers_speaks_and_is_found(game):
    table = Tabletop(game, ready=True)
    ana = table.admit("Ana")
    table.type("/npc Old Tam: Keeps the light.", "/as Old Tam", "Mind the step.")
    assert table.type("/search tam", by=ana) == ["Old Tam: Mind the step."]
    assert "no numbers" in table.type("/enter Old Tam")[0]
    table.type("/npc Impostor", by=ana)
    assert "No character" in table.refusal("/as Impostor Hello.", by=ana)


def test_an_npc_is_invented_in_private():
    table = Tabletop("leftovers")
    table.type(*["/npc"] * 60)
    assert len({page.title for page in table.view().desk.pages.npcs}) == 60
    assert table.story(table.admit("Ana"))[-1].count("NPC") == 0


@every_game
@pytest.mark.parametrize("kept", [False, True])
def test_a_prepared_scene_may_name_someone_on_the_table(game, kept):
    table = with_villain(game, *["/npc Vex"] * kept)
    before, hero = numbers_of(table), table.view().cast[0].name
    table.type("/prep Two threat Vex", f"/prep Two threat {hero}", "/next")
    assert (len(named(table, "Vex")), numbers_of(table)) == (1, before)
    table.type(f"/prep Three threat {VILLAINS[game][1]}", "/next")
    assert len(named(table, "Vex")) == 1


@every_game
def test_a_scenario_names_an_npc_even_one_who_is_then_renamed(game):
    table = with_villain(game, "/npc Vex")
    before = numbers_of(table)
    send_off(table, game)
    scenario = Document("two.toml", '[[scene]]\ntitle = "Two"\n[[scene.threat]]\nname = "Vex"\nhidden = true')
    table.do(PrepareScenes(scenes_of(scenario, table.view())))
    table.do(RenamePage(table.view().pages.titled("Vex").id, "Agent 47"))
    table.type("/next")
    assert (numbers_of(table, "Agent 47"), named(table, "Agent 47")[0].hidden) == (before, True)
