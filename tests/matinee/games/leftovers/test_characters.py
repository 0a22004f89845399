import pytest

from matinee.games.leftovers.game import GAME
from matinee.games.leftovers.rules.creation import (
    BOND_SPREAD,
    GRAFT_SPREAD,
    TOOL_SPREAD,
    TRAIT_SPREAD,
    against_spread,
    warnings_of,
)
from matinee.games.leftovers.sheet import Bond, Graft, Sheet, Tool
from tests.support.tabletop import Tabletop


def character(table, name):
    return table.state.characters[table.id_of(name)]


def natures(table, name):
    return character(table, name).sheet.human, character(table, name).sheet.horrific


def cue(table, by):
    return table.view(by).rules.prompt(table.view(by))


def follows_the_spread(sheet):
    dice = [
        sheet.traits.values(),
        *([each.die for each in items] for items in (sheet.bonds, sheet.tools, sheet.grafts)),
    ]
    spreads = (TRAIT_SPREAD, BOND_SPREAD, TOOL_SPREAD, GRAFT_SPREAD)
    return not any(map(against_spread, dice, spreads)) and not warnings_of(sheet)


def test_a_guest_makes_a_whole_character_by_typed_lines(table):
    table.admit("Cy")
    table.type(
        "/character Old Jim horrific d4 traits driv d12 counters vig 7, Luck 2 concept A trucker.",
        "/trait strong d8, stealthy d4",
        "/trait stealthy none",
        "/bond wren betrayal d8 saying I would do it for the bus.",
        "/bond Wren d6 trust",
        "/tool CB radio d6 trait Driver",
        "/graft Gills minor d6",
        "/edit notes Afraid of geese.",
        by="Cy",
    )
    assert character(table, "Old Jim").sheet == Sheet(
        "Old Jim",
        "d4",
        "d12",
        "A trucker.",
        "Afraid of geese.",
        {"Driver": "d12", "Strong": "d8"},
        {"Vigor": 7, "Luck": 2},
        (
            Bond("Wren Okoro", "betrayal", "d8", "I would do it for the bus."),
            Bond("Wren Okoro", "trust", "d6"),
        ),
        (Tool("CB radio", "d6", "Driver"),),
        (Graft("Gills", "minor", "d6"),),
    )
    assert "Graft: Gills d6 (Minor)" in table.type("/sheet", by="Cy")


def test_as_one_nature_rises_the_other_falls(table):
    table.type("/edit Wren horrific d10")
    assert natures(table, "Wren") == ("d6", "d10")
    table.type("/edit Wren human d12")
    assert natures(table, "Wren") == ("d12", "d4")
    assert "Everybody is a little Horrific" in table.refusal("/shift Wren human")
    assert table.type("/edit Wren human d12 horrific d12") == ["Human d12 usually goes with Horrific d4."]


def test_only_a_creature_has_no_human_nature(table):
    assert natures(table, "Trolley") == (None, "d10")
    assert "needs a Human die" in table.refusal("/edit Wren human none")
    table.type("/threat Raider human d10 traits combative d8", "/threat Big Crawler d10 d8")
    assert natures(table, "Raider") == ("d10", "d6")
    assert character(table, "Big Crawler").sheet == Sheet("Big Crawler", "d10", traits={"Combative": "d8"})


@pytest.mark.parametrize(("choice", "becomes"), [(0, ("d8", "d8")), (1, ("d10", "d6"))])
def test_a_graft_taken_in_play_offers_its_owner_a_shift(table, choice, becomes):
    assert "heals and toughens" in table.type("/graft Moth wings greater d10 for Wren")[0]
    assert cue(table, "Ben") is None and cue(table, "host") is None
    table.choose(cue(table, "Ana").choices[choice], by="Ana")
    assert natures(table, "Wren") == becomes and cue(table, "Ana") is None


def test_changing_a_graft_or_taking_one_at_the_ladders_end_offers_nothing(table):
    table.type("/graft Tasting fingers minor d8", by="Ana")
    assert cue(table, "Ana") is None
    table.type("/edit horrific d12", "/graft Gills minor d6", by="Ana")
    assert cue(table, "Ana") is None


def test_counters_are_changed_by_hand_and_remember_the_sheet(table):
    table.type("/mark vigor -3", "/mark phys 7", by="Ana")
    assert "Vigor 5/8, Spirit 8, Physical Defense 7" in table.type("/sheet Wren")[1]
    table.type("/mark Wren Vigor -30")
    assert character(table, "Wren").counters["Vigor"] == 0
    table.type("/edit Wren counters Vigor 10", "/drop Wren Physical Defense")
    assert character(table, "Wren").counters == {"Vigor": 10, "Spirit": 8}


def test_the_console_changes_counters_natures_and_targets(table):
    table.type("/set wren vigor -1", "/set wren horrific +1", "/set seized target 9", "/set pim mental 4")
    assert character(table, "Wren").counters["Vigor"] == 7 and natures(table, "Wren") == ("d8", "d8")
    assert character(table, "Seized").target == 9 and character(table, "Pim").counters["Mental Defense"] == 4
    table.type("/set wren horrific 4", "/set seized target 0")
    assert natures(table, "Wren") == ("d12", "d4") and character(table, "Seized").target is None


def test_the_trait_list_says_that_it_is_partial_and_can_be_completed(table):
    assert "The book has 18" in table.type("/traits", by="Ana")[0]
    assert "not on this table's list" in table.type("/trait Juggling d6", by="Ana")[0]
    table.type("/traitlist add Medic, Cook, Pilot, Singer, Diver, Scout drop driv")
    assert "The book has" not in table.type("/traits")[0] and "Driver" not in table.state.traits
    table.type("/roll Wren medic target 3", "/roll Wren driver target 3")
    assert table.state.staged[-1].roll.pool.dice == ["d10", "d10"]


def test_bonds_follow_a_new_name(table):
    table.type("/edit name Wren Vance", by="Ana")
    assert character(table, "Deacon").sheet.bonds[0].person == "Wren Vance"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/bond Wren trust d6 for Wren", "with oneself"),
        ("/bond Pim d6 for Wren", "Kind is missing"),
        ("/tool Gun d6", "Whose sheet?"),
        ("/trait Strong d20 for Wren", "no d20"),
        ("/trait Strong d8 for Wren", "changes nothing"),
        ("/trait res d6 for Wren", "Resolute or Resourceful"),
        ("/character pim", "already someone"),
        ("/threat Crawler d7", "no d7"),
        ("/threat Crawler d8 d8 d8", "at most a Combative die"),
        ("/edit Wren target 9", "Only a threat"),
        ("/shift Wren none", "no new Graft"),
    ],
)
def test_a_bad_change_is_refused_with_its_reason(table, line, reason):
    assert reason in table.refusal(line)


def test_ready_made_and_random_survivors_follow_the_starting_spread():
    table = Tabletop("leftovers")
    table.type(*["/random"] * 12)
    made = [each.sheet for each in table.state.party]
    assert all(map(follows_the_spread, [*GAME.ready_made().character, *made]))
    assert made[1].bonds[0].person == made[0].name


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/character Odile d10", "ends in a die"),
        ("/threat d8 d8", "ends in a die"),
        ("/tool Axe d20 for Wren", "no d20"),
        ("/graft Tail d7 lesser for Wren", "no d7"),
    ],
)
def test_a_stray_die_never_becomes_part_of_a_name(table, line, reason):
    assert reason in table.refusal(line)


def test_a_name_in_quotes_may_end_in_a_die(table):
    table.type('/tool "Lucky d20" d6 for Wren')
    assert character(table, "Wren").sheet.tools[-1] == Tool("Lucky d20", "d6")


def test_likely_slips_are_warned_of(table):
    assert "Mechanicl is not on" in table.type("/tool Saw d8 trait Mechanicl for Wren")[0]
    assert "no dice and no Target" in table.type("/threat Blob 12")[0]


def test_a_counter_first_set_in_play_remembers_its_full_value(table):
    table.type("/random Zed")
    assert "no Vigor yet" in table.refusal("/mark Zed Vigor -2")
    table.type("/mark Zed Vigor 8", "/mark Zed Vigor -3", "/mark Zed Vigor -1")
    assert "Vigor 4/8" in table.type("/sheet Zed")[1]
    assert character(table, "Zed").written.counters == {"Vigor": 8}
