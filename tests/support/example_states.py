"""What must have happened at a ready-made table before a command's example makes sense."""

from matinee.commands.moves.people import HOST, Signal
from matinee.games.core.moves import Move
from tests.support.paths import ROOT
from tests.support.tabletop import Tabletop

EMPTY, AS_ANA = "at an empty table", "Ana types the example"
# docs/examples/GAME.txt is played as far as the line that starts with what follows.
UNTIL = "until "

_ROLLED = ["/dice 2d6 = 3 4"]
_SHARED = {
    "mend unsay": ["/ooc The door is lokced."],
    "next": ["/prep The Vault"],
    "previously": ["/session"],
    "do macros unmacro": ["/macro spot: /dice d6"],
    "set": ["/counter Alarm of 6"],
    "erase retitle show": ["/page Docks: They flood at dusk."],
    "close": ["/thread Who paid Vex?"],
    "draw": ["/page Rumours: 1-6 The tide is wrong."],
    "disclose": ["/dice d6 secretly"],
    "undo overrule": _ROLLED,
    "redo": [*_ROLLED, "/undo"],
    "take": [AS_ANA],
    "resume": [Signal(raised=True)],
}
_CHALLENGED = ["/give Mara to Ana", "/challenge Mara 3"]
_AUTHORS = [EMPTY, "/author Agnes Thrale", "/author Ben", "/author Cy"]
_WRITTEN = ["The fog came down.", "Nobody stirred."]
_MISSED = ["/give Isaude to Ana", "/check Isaude Fencing = 8 7"]
_BY_GAME = {
    "bust": {
        "again shuffle": ["/play Mara 3 with Brawling = 2H 3H 4H"],
        "propose cancel": _CHALLENGED,
        "confirm": [*_CHALLENGED, "/propose Mara with Boat Handling"],
        "deal": [*_CHALLENGED, "/propose Mara with Boat Handling", "/confirm"],
        "oppose": ["/challenge Mara vs Dex"],
        "defend": ["/play Mara vs Cousin A, Cousin B pause = 2H 3H 4H"],
        "reveal": ["/threat Vex 5 hidden"],
        "heal": ["/injure Dex 1"],
        "regain": [
            "/play Mara 3 with Brawling ace Low Tackle = 2H 3H 4H",
            "/play Mara 3 with Boat ace Full Astern = 5H 6H 7H",
            "/give Mara to Ana",
            "/award daring to Mara",
        ],
        "buy": ["/set Mara DP 900"],
        "joker": ["/set Mara DP 900", "/buy Mara Joker"],
        "power": ["/set Mara surge 22"],
        "rest": ["/store Jonah 2 in Amulet holds 5"],
        "restore": ["/retire Mara"],
        "enter": ["/threat Vex 5", "/npc Vex", "/dismiss Vex"],
    },
    "bulletin": {
        "awesome edit split heading": _WRITTEN,
        "join": [*_WRITTEN, "/split 1.2"],
        "revert": [*_WRITTEN, "/edit 1.1 The fog lifted."],
        "eliminate": [UNTIL + "/eliminate Krupt"],
        "switch": [UNTIL + "/switch Vesper"],
        "meanwhile": [UNTIL + "/meanwhile"],
        "misc": [UNTIL + "/misc"],
        "hook": [UNTIL + "/hook"],
        "reroll": [UNTIL + "/reroll"],
        "return": [UNTIL + "/return"],
        "cut": [UNTIL + "/cut"],
        "roll": [UNTIL + "/roll"],
        "draft": [UNTIL + "/draft"],
        "chapter": [UNTIL + "/chapter"],
        "drop first themes location quickstart": _AUTHORS,
        "starring": [*_AUTHORS, "/themes none"],
        "strike": [*_AUTHORS, "/location The Clock Tower"],
        "agree veto": [*_AUTHORS, "/give Ben to Ana", "/themes Literary", AS_ANA],
        "back": ["/away Basil"],
        "restore": [*_AUTHORS, "/drop Agnes"],
    },
    "bsu": {
        "reroll nudge hinder resolve cut faces best": ["/action Dash vs Knuckles fight = 2 4 5 / 4 1 / 5 6"],
        "setpiece": ["/action Dash vs Knuckles fight now = 4 4 4 / 4 4 / 1 2"],
        "back": ["/out Knuckles"],
        "reveal": ["/extra Vex hidden"],
        "restore": ["/drop Dash"],
        "enter": ["/extra Vex", "/npc Vex", "/drop Vex"],
    },
    "leftovers": {
        "confirm cancel": ["/give Wren to Ana", ("Ana", "/roll Mechanical, Human")],
        "restore": ["/retire Wren"],
        "enter": ["/threat Vex d8", "/npc Vex", "/dismiss Vex"],
    },
    "scattershot": {
        "resist allow cancel": ["/give Isaude to Ana", "/attack Sorrel Sabre vs Isaude"],
        "continue interrupt": ["/flurry Three Lessons vs Sorrel Sabre = 6 6 4 5"],
        "buy stand": _MISSED,
        "accept decline": [*_MISSED, ("Ana", "/buy she drops her hat")],
        "sell": ["/attack Isaude Fencing vs Sorrel Sabre = 5 5 6 6"],
        "describe aloud": ["/check Isaude Fencing = 1 2"],
        "pass act join out peace advantage scope": ["/fight Isaude with Sorrel"],
        "restore": ["/dismiss Isaude"],
        "enter": ["/extra Vex 9", "/npc Vex", "/dismiss Vex"],
    },
}


def prepare_for(game, word):
    """A table that is ready for the example of this command, and who is to type it."""
    known = [*_BY_GAME.get(game, {}).items(), *_SHARED.items()]
    steps = next((steps for words, steps in known if word in words.split()), [])
    if steps and str(steps[0]).startswith(UNTIL):
        script = (ROOT / "docs" / "examples" / f"{game}.txt").read_text(encoding="utf-8")
        played = script.partition("\n" + steps[0].removeprefix(UNTIL))[0].split("\n")
        steps = [EMPTY, *(line for line in played if line and not line.startswith("#"))]
    table = Tabletop(game, ready=EMPTY not in steps)
    ana = table.admit("Ana")
    for step in steps:
        if isinstance(step, Move):
            table.do(step)
        elif isinstance(step, tuple):
            table.type(step[1], by=step[0])
        elif step not in (EMPTY, AS_ANA):
            table.type(step)
    return table, ana if AS_ANA in steps else HOST
