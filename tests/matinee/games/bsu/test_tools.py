"""A Tool's Cliche is for an action that uses the Tool, so playing it brings the Tool in."""

import pytest

PICKING = "/action Dash {} to pick a lock = 2 4 5 / 4 1"


@pytest.fixture(autouse=True)
def armed(table):
    table.type("/tool Dash Bazooka (Overkill, Loud)", "/vehicle Tank cliches Armoured")


def brought(table, by="host"):
    return [
        line.split("That brings ")[1].split(" into")[0] for line in table.story(by) if "That brings" in line
    ]


@pytest.mark.parametrize("line", ["/reroll Overkill = 3", "/nudge Overkill 5 down", "/hinder Overkill = 3"])
def test_each_way_of_playing_it_brings_the_tool_in_once(table, line):
    table.type(PICKING.format(""), line, "/nudge Loud 2 up")
    assert brought(table) == ["Bazooka"]
    assert "Action: Dash Mulligan, with Bazooka" in table.type("/look")


def test_a_tool_that_the_action_names_is_in_it_already_but_not_in_the_next(table):
    table.type(PICKING.format("with Bazooka, Tank"), "/nudge Overkill 5 down", "/nudge Armoured 2 up")
    assert brought(table) == []
    table.type("/cut", PICKING.format(""), "/nudge Overkill 5 down", "/nudge Armoured 2 up")
    assert brought(table) == ["Bazooka", "Tank"]


def test_other_cliches_bring_nothing_in(table):
    table.type(PICKING.format(""), "/nudge Bad Knee 5 down", "/nudge Howling Wind 2 up")
    assert brought(table) == []


def test_an_opponents_tool_of_the_same_name_is_another_tool(table):
    table.type("/tool Knuckles Bazooka (Rusty)")
    table.type("/action Dash vs Knuckles with Bazooka = 2 4 5 / 4 1 / 6 6", "/nudge Rusty 5 up")
    assert brought(table) == ["Bazooka"]


def test_a_secret_roll_keeps_its_tool_secret(table):
    table.admit("Ana", "Roxy")
    table.type(PICKING.format("secretly"), "/nudge Overkill 5 down")
    assert (brought(table), brought(table, "Ana")) == (["Bazooka"], [])
