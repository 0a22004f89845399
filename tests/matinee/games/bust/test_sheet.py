from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from matinee.games.bust.rules.creation import checked, spendings, warnings_of
from matinee.games.bust.rules.notation import read_items, read_tricks, write_items, write_tricks
from matinee.games.bust.rules.random_sheets import ideas, random_sheet
from matinee.games.bust.sheet import Budgets, Flaw, Sheet, Trait, Trick
from matinee.games.core.refusals import Refusal

STAR = (Trick("Flourish", starred=True),)


@pytest.mark.parametrize(
    ("breadth", "value", "cost", "aces"),
    [
        ("broad", 4, 4, 0),
        ("broad", 8, 8, 1),
        ("broad", 10, 10, 2),
        ("broad", 200, 200, 40),
        ("narrow", 8, 8, 8),
        ("very narrow", 4, 2, 4),
        ("very narrow", 5, 3, 5),
    ],
)
def test_breadth_sets_cost_and_aces(breadth, value, cost, aces):
    trait = Trait("Anything", value, "tag", breadth)
    assert (trait.cost, trait.aces) == (cost, aces)


def test_the_dominant_trait_is_the_highest_character_trait_unless_one_is_chosen():
    traits = (Trait("Duty", 9, "tag"), Trait("Swift", 6, "character"), Trait("Sly", 6, "character"))
    sheet = Sheet("Kit", traits=traits)
    assert sheet.dominant_trait.name == "Swift"
    assert replace(sheet, dominant="sly").dominant_trait.name == "Sly"
    renamed = replace(sheet, dominant="Duty").with_trait(Trait("Honour", 9, "tag"), instead_of="Duty")
    assert renamed.dominant_trait.name == "Honour"
    assert Sheet("Kit", traits=traits[:1]).dominant_trait is None


def test_each_budget_warns_apart_and_refuses_nothing():
    traits = (Trait("Diving", 22, "tag", tricks=STAR), Trait("Burly", 3, "character", "broad"))
    sheet = checked(Sheet("Kit", traits=traits, flaws=(Flaw("Rude", 9),)))
    assert warnings_of(sheet, Budgets()) == [
        "Tag Traits are 1 point over budget: 22 of 21.",
        "Flaws are 2 points over budget: 9 of 7.",
    ]
    assert warnings_of(sheet, Budgets(tag_traits=28, flaws=14)) == []


def test_aces_without_a_star_and_a_fourth_magic_trait_warn():
    spells = tuple(Trait(name, 1, "tag", power="magic", tricks=STAR) for name in "ABCD")
    assert warnings_of(Sheet("Kit", traits=(*spells, Trait("Bow", 5, "character"))), Budgets()) == [
        "The rules allow 3 magic traits, and this sheet has 4.",
        "Bow holds 5 Aces but has no starred trick to play one with.",
    ]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name": " \x1b[0m"}, "needs a name"),
        ({"name": "x" * 61}, "the limit is 60"),
        ({"notes": "x" * 10_001}, "the limit is 10,000"),
        ({"bust": 1000}, "from -7 to 999"),
        ({"dominant": "Luck"}, "not on the sheet"),
        ({"traits": (Trait("Bow", 0, "tag"),)}, "Bow must be worth from 1"),
        ({"traits": (Trait("Élan", 1, "tag"),), "flaws": (Flaw("elan", 1),)}, "Two traits or flaws"),
        ({"traits": (Trait("Bow", 1, "tag", tricks=STAR * 2),)}, "Two tricks of Bow"),
        ({"traits": tuple(Trait(f"T{n}", 1, "tag") for n in range(41))}, "41 traits"),
    ],
)
def test_what_cannot_be_saved_is_named(changes, cause):
    with pytest.raises(Refusal, match=cause):
        checked(replace(Sheet("Kit"), **changes))


def test_stars_are_read_on_either_side_of_a_trick():
    assert read_tricks(' Lunge* ,, *Parry, Two At Once **, "Now, Run"*, Bow (low, slow), *') == (
        Trick("Lunge", True),
        Trick("Parry", True),
        Trick("Two At Once", True, True),
        Trick("Now, Run", True),
        Trick("Bow (low, slow)"),
    )


@given(st.lists(st.tuples(st.text("ab ,*()'李", min_size=1).map(str.strip).filter(bool), st.integers(0, 2))))
def test_tricks_and_equipment_read_back_as_written(drawn):
    tricks = tuple(Trick(name, stars > 0, stars > 1) for name, stars in drawn)
    assert read_tricks(write_tricks(tricks)) == tricks
    names = tuple(trick.name for trick in tricks)
    assert read_items(write_items(names)) == names


@pytest.mark.parametrize("budgets", [Budgets(), Budgets(28, 14, 14), Budgets(3, 1, 0), Budgets(200, 0, 50)])
def test_random_characters_are_whole_legal_and_exactly_on_budget(budgets):
    for seed in range(60):
        sheet = random_sheet(Random(seed), budgets)
        assert checked(sheet) == sheet
        assert warnings_of(sheet, budgets) == []
        assert all(spent == budget for _, spent, budget in spendings(sheet, budgets))
        assert all((sheet.tag, sheet.concept, sheet.issue, sheet.consequence, sheet.equipment))


def test_a_random_character_hangs_together():
    about = {idea.name: idea.about for ideas_ in (*ideas().suit.values(), ideas().flaw) for idea in ideas_}
    for seed in range(100):
        sheet = random_sheet(Random(seed), Budgets())
        assert sheet.dominant_trait.name in [idea.name for idea in ideas().suit[sheet.suit]]
        assert sheet.traits[0].name == ideas().tag_named(sheet.tag).traits[0].name
        strengths = {about[trait.name] for trait in sheet.traits_in("character")} - {""}
        assert strengths.isdisjoint(about[flaw.name] for flaw in sheet.flaws)


def test_random_names_never_repeat():
    rng, names = Random(1), []
    for _ in range(12):
        names.append(random_sheet(rng, Budgets(), names, "Forger With A Conscience").name)
    assert len({name.split()[0] for name in names}) == 12
