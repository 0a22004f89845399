"""Saves a table, a sheet and a settings file of each game in today's format, for later releases to open.

`python -m tests.formats.keep PART...` saves the shape of the frame or of games, after a change to the format.
With no part it saves everything, for a release. Never change a released version's folder.
"""

import json
import random
import sys
from pathlib import Path

import msgspec

from matinee.engine.format import FORMAT_VERSION
from matinee.files.sheets import sheet_text
from matinee.games.core.game import load_game
from matinee.games.listing import GAMES
from matinee.storage.journal import About, create_journal
from tests.formats.shape import PARTS, shape_of
from tests.support.paths import EXAMPLES
from tests.support.random_play import play_at_random
from tests.support.solo import adventure, go_to_sequel, play_out
from tests.support.tabletop import Tabletop

FORMATS = Path(__file__).parent
SETTINGS = """format = 1
theme = "{game}"
ascii = false

[keys.table]
history = "f12"

[keys.{game}]
find = "#"
"""
CAMPAIGN = (
    "/page Docks: Ask for [[Old Tom]].",
    "/npc Old Tom: secret: he is the smuggler",
    "/show Docks",
    "/macro hush: /dice d6 secretly",
    "/session The Second Night",
)


def facts(ledger):
    """What must still be there, however the story comes to be worded."""
    view = ledger.view("host")
    return {
        "entries": ledger.entries,
        "live moves": ledger.live_moves,
        "cast": [each.name for each in view.cast],
        "speech": [shown.line.text for shown in view.story.forward() if shown.line.kind == "speech"],
        "numbers": {f"{each.owner} {each.label}": each.value for each in view.rules.numbers(view)},
        "notes": [note.text for note in view.desk.notes],
        "pages": {page.title: page.text for page in view.desk.pages.by_id.values()},
    }


def played_in_company(game):
    table = Tabletop(game)
    lines = (EXAMPLES / f"{game}.txt").read_text(encoding="utf-8").split("\n")
    table.type(*(line for line in lines if line.strip() and not line.startswith("#")))
    if table.ledger.rules.gm_title:
        table.type(*CAMPAIGN)
    play_at_random(table, random.Random(1), 150, ("host", table.admit("Ana")))
    return table


def played_alone(game):
    table = Tabletop(game, solo=True)
    if adventure(table):
        play_out(table)
        go_to_sequel(table)
    for _ in range(8):
        prompt = table.prompt()
        if choice := next((each for each in (prompt.choices if prompt else ()) if not each.form), None):
            table.choose(choice)
        else:
            table.type("And so on.")
    return table


def main():
    folder = FORMATS / str(FORMAT_VERSION)
    folder.mkdir(exist_ok=True)
    for part in sys.argv[1:] or PARTS:
        (folder / f"{part}-shape.txt").write_text(shape_of(part), encoding="utf-8")
    if sys.argv[1:]:
        return
    expected = {}
    for game in GAMES:
        for name, table in ((game, played_in_company(game)), (f"{game}-alone", played_alone(game))):
            create_journal(folder / f"{name}.matinee", About(name, game, name), table.bodies)
            expected[f"{name}.matinee"] = facts(table.ledger)
        sheet = load_game(game).example_sheet()
        (folder / f"{game}-sheet.toml").write_text(sheet_text(game, sheet), encoding="utf-8")
        expected[f"{game}-sheet.toml"] = msgspec.to_builtins(sheet)
        (folder / f"{game}-settings.toml").write_text(SETTINGS.format(game=game), encoding="utf-8")
    (folder / "expected.json").write_text(
        json.dumps(expected, indent=1, ensure_ascii=False), encoding="utf-8"
    )


if __name__ == "__main__":
    main()
