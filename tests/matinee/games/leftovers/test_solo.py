from collections import Counter
from fractions import Fraction
from random import Random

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
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop


@pytest.fixture
def alone():
    return Tabletop("leftovers", solo=True)


def adventure(table):
    return table.view().desk.adventure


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


def test_many_tales_reach_an_ending_by_the_choices_offered():
    endings = Counter()
    for seed in range(20):
        table, rng = Tabletop("leftovers", solo=True, seed=seed), Random(seed)
        for _ in range(40):
            if adventure(table).over:
                break
            to_come = [episode.title for episode in table.ledger.state.desk.adventure.to_come]
            assert not adventure(table).to_come and not any(
                f": {title} ==" in "".join(table.story()) for title in to_come
            )
            table.choose(rng.choice(prompt_of(table.view()).choices))
        assert adventure(table).over and table.replayed() == table.ledger.state
        endings[adventure(table).ends[-1]] += 1
    assert endings["won"] > endings["lost"] + endings["fallen"] > 0


def test_the_bold_way_is_harder_and_worth_two_and_a_win_is_rewarded(alone):
    trial, bond = alone.state.trial, hero(alone).bonds[0].name
    roll(alone, f"{trial.bold.trait}, {bond}", well=True)
    assert (alone.state.staged[0].roll.target, adventure(alone).progress) == (trial.target + 2, 2)
    assert "is spent" in alone.refusal(f"/roll {bond}")
    trait = alone.state.trial.steady.trait
    alone.type(f"/trait {trait} none", f"/trait {trait} d10")
    roll(alone, trait, well=True)
    assert (
        adventure(alone).ends == ("won",)
        and hero(alone).traits[trait] == "d12"
        and not alone.state.trial.spent
    )


def test_grafts_clear_trouble_until_the_hero_is_lost_to_them(alone):
    for horrific in ("d8", "d10"):
        roll(alone, "", well=False)
        take_the_graft(alone)
        assert (adventure(alone).trouble, hero(alone).horrific) == (0, horrific)
    for _ in range(3):
        roll(alone, "", well=False)
    assert adventure(alone).ends == ("fallen",)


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


def test_every_prompt_fills_and_every_scene_has_its_ways():
    prompts = story_tables("leftovers")
    texts = [
        *prompts.twists,
        *prompts.won,
        *prompts.lost,
        *prompts.triumphs,
        *prompts.victories,
        *prompts.defeats,
    ]
    texts += [*prompts.falls, *(each.text for each in (*prompts.goal, *prompts.scene))]
    texts += [line for trouble in troubles().values() for line in (*trouble.gains, *trouble.setbacks)]
    assert not any("{" in fill_prompt(text, "Jim", prompts.goal[0]) for text in texts)
    assert {scene.kind for scene in prompts.scene} == set(troubles())
    assert {trait for trouble in troubles().values() for trait in trouble.ways} == set(KNOWN_TRAITS)
    assert min(Counter(scene.act for scene in prompts.scene).values()) >= 11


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
