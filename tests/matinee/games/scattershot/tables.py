"""Small tables for the tests. Dice are typed in, so every number can be worked out by hand."""

from tests.support.tabletop import Tabletop


def duel(*lines):
    """Mara (Fencing 13) and Dex (Brawling 12), and a Guard (10, Sabre 12). The GM holds them all."""
    table = Tabletop("scattershot")
    table.type(
        "/character Mara Voss",
        "/ability Fencing 13 difficult",
        "/stat Power 10",
        "/script Storm art Fencing parts beat, feint, lunge",
        "/character Dex",
        "/ability Brawling 12 easy for Dex",
        "/extra Guard 10 with Sabre 12",
        *lines,
    )
    return table


def seated(*lines):
    """The same, with Ana playing Mara and Ben playing Dex."""
    table = duel(*lines)
    table.admit("Ana", "Mara")
    table.admit("Ben", "Dex")
    return table


def last(table):
    return table.state.results[-1]


def character(table, name):
    return table.state.characters[table.id_of(name)]


def actions(table, name):
    return table.state.fight.actions_of(table.id_of(name)).left


def advantage(table, holder, over):
    return table.state.fight.advantage(table.id_of(holder), table.id_of(over))


def prompt(table, by="host"):
    view = table.view(by)
    return view.rules.prompt(view)


def choices(table, by="host"):
    found = prompt(table, by)
    return [choice.answer for choice in found.choices] if found else []
