from fractions import Fraction

import pytest

from matinee.commands.moves.solo import prompt_of
from matinee.files.sheets import read_sheet, sheet_lines, sheet_text
from matinee.files.toml_text import Document
from matinee.games.core.adventure import fill_prompt
from matinee.games.core.story_tables import story_tables
from matinee.games.leftovers.game import GAME
from matinee.games.leftovers.odds import odds_of
from matinee.games.leftovers.rules.pools import planned
from matinee.games.leftovers.sheet import KNOWN_TRAITS
from matinee.games.leftovers.solo import troubles
from tests.support.solo import adventure, play_out
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop


@pytest.fixture
def alone():
    return Tabletop("leftovers", solo=True)


def hero(table):
    return table.state.party[0].sheet


def roll(table, words, *, well):
    """Every die shows its best or its worst."""
    dice = planned(
        table.state, table.commands().read(f"/roll {words}").move.read(table.view()).terms
    ).pool.dice
    table.type(f"/roll {words} = {' '.join(die[1:] if well else '1' for die in dice)}")


def take_the_graft(table):
    table.choose(prompt_of(table.view()).choices[-1])


def test_the_bold_way_is_harder_and_worth_two_and_a_bond_is_spent_until_a_rest(alone):
    trial, bond = alone.state.trial, hero(alone).bonds[0].name
    roll(alone, f"{trial.bold.trait}, {bond}", well=True)
    assert (alone.state.staged[0].roll.target, adventure(alone).progress) == (trial.target + 2, 2)
    assert "is spent" in alone.refusal(f"/roll {bond}")
    alone.type("/withdraw", "/aftermath")
    assert [part.name for part in alone.state.trial.spent] == [bond]
    alone.choose("Lie low")
    assert not alone.state.trial.spent


def test_a_graft_a_scene_clears_trouble_until_the_hero_is_lost_to_them(alone):
    for horrific, end in (("d8", "lost"), ("d10", "fallen")):
        roll(alone, "", well=False)
        take_the_graft(alone)
        assert (adventure(alone).trouble, hero(alone).horrific) == (0, horrific)
        for _ in range(3):
            roll(alone, "", well=False)
            assert alone.state.trial.offer is None
        assert adventure(alone).ends[-1] == end
        alone.type("/onward")
    name = hero(alone).name
    alone.type("/sequel", "/hero")
    assert adventure(alone).number == 2 and hero(alone).name != name


def test_scenes_won_buy_steps_after_the_ending(alone):
    assert "no steps" in alone.refusal("/improve Strong")
    play_out(alone)
    earned = adventure(alone).earned
    assert earned == adventure(alone).ends.count("won") // 3 > 0
    alone.type("/trait Strong d6", "/improve Strong")
    assert (hero(alone).traits["Strong"], adventure(alone).earned) == ("d8", earned - 1)


def test_steps_that_were_not_spent_wait_for_the_next_ending(alone):
    play_out(alone)
    saved = adventure(alone).earned
    alone.type("/sequel")
    assert "no steps to spend now" in alone.refusal("/improve Strong")
    play_out(alone)
    assert adventure(alone).earned == saved + max(1, adventure(alone).ends.count("won") // 3)


def test_what_a_gm_would_judge_is_refused_alone(alone):
    trial = alone.state.trial
    closed = next(trait for trait in KNOWN_TRAITS if trait not in (trial.steady.trait, trial.bold.trait))
    alone.type(f"/tool Oddment d12 trait {closed}")
    reasons = {
        closed: "ways open",
        "human +1": "no GM",
        "horrific": "use a Graft",
        "oddment": "only with",
        "target 2": "Target is",
    }
    for words, reason in reasons.items():
        assert reason in alone.refusal(f"/roll {words}")
    assert "needs its hero" in alone.refusal(f"/retire {hero(alone).name}")


def test_between_scenes_a_roll_waits_for_nobody(alone):
    alone.type("/withdraw", "/roll strong target 5")
    assert alone.state.staged and not alone.state.pending


def test_every_scene_has_its_ways():
    prompts = story_tables("leftovers")
    texts = [line for trouble in troubles().values() for line in (*trouble.gains, *trouble.setbacks)]
    assert not any("{" in fill_prompt(text, "Jim", prompts.goal[0].goal) for text in texts)
    assert {scene.kind for scene in prompts.scene} == set(troubles())
    assert {trait for trouble in troubles().values() for trait in trouble.ways} == set(KNOWN_TRAITS)


@pytest.mark.parametrize("wanted", [10, 50, 70, 95])
def test_a_match_lands_near_its_chance(table, wanted):
    table.type(f"/match Wren with Boiler at {wanted}")
    chance = odds_of(planned(table.state, table.state.pending[0].terms))["success"]
    assert abs(chance - Fraction(wanted, 100)) < Fraction(4, 100)
    table.type("/roll", by="Ana")
    assert table.state.staged[0].roll.obstacle == "Boiler"


def test_sheets_go_out_and_in_unchanged(table):
    table.type("/random", "/character Odd horrific d12 counters Luck 3 notes One.\n\nTwo.")
    for text in AWKWARD_TEXTS:
        table.type(
            f"/tool {text} d6 for Odd",
            f"/trait {text} d4 for Odd",
            f'/bond "{text}" trust d4 for Odd saying {text}',
        )
    elsewhere = Tabletop("leftovers")
    assert len(table.state.party) > 1
    for character in table.state.party:
        text = sheet_text("leftovers", GAME.sheet_of(table.view(), character.id))
        read = read_sheet(Document("sheet.toml", text))
        elsewhere.do(GAME.sheets.adding(read.sheet))
        assert GAME.sheet_of(elsewhere.view(), elsewhere.state.party[-1].id) == character.sheet
    assert "  Luck 3" in sheet_lines("leftovers", read.sheet)


def test_a_file_keeps_counters_set_in_play_and_not_wounds(table):
    table.type("/mark Wren Vigor -3", "/mark Wren Mental 6")
    assert GAME.sheet_of(table.view(), table.id_of("Wren")).counters == {
        "Vigor": 8,
        "Spirit": 8,
        "Mental Defense": 6,
    }
