"""Saves a table, a sheet and a settings file of each game in today's format, for later releases to open.

Run `python -m tests.formats.keep` after raising FORMAT_VERSION. Never change a released version's folder.
"""

import json
import random
from pathlib import Path

import msgspec
from msgspec import inspect

from matinee.files.sheets import sheet_text
from matinee.games import GAMES, load_game
from matinee.games.core.sheets import sheets_of
from matinee.table.entries import Entry
from matinee.table.journal import FORMAT_VERSION, About, create_journal
from matinee.table.moves import FRAME_EVENTS
from matinee.table.moves.solo import cue_of
from tests.support.random_play import play_at_random
from tests.support.tabletop import Tabletop

FORMATS = Path(__file__).parent
EXAMPLES = FORMATS.parents[1] / "docs" / "examples"
SETTINGS = """format = 1
theme = "{game}"
ascii = false

[keys.table]
history = "f12"

[keys.{game}]
find = "#"
"""


def saved_shape():
    """Every key that a table's file can hold, by the path to it."""
    keys = set()

    def walk(shape, path):
        if isinstance(shape, inspect.StructType):
            path = shape.tag or path
            keys.add(f"{path}: {' '.join(field.encode_name for field in shape.fields)}".strip())
            for field in shape.fields:
                walk(field.type, f"{path}.{field.encode_name}")
        inner = [getattr(shape, name, None) for name in ("type", "item_type", "value_type")]
        for each in (*filter(None, inner), *getattr(shape, "types", ()), *getattr(shape, "item_types", ())):
            walk(each, path)

    walk(inspect.type_info(Entry[int]), "entry")
    for event in (*FRAME_EVENTS, *(event for game in GAMES for event in load_game(game).events)):
        walk(inspect.type_info(event), "")
    return "\n".join(sorted(keys)) + "\n"


def facts(ledger):
    """What must still be there, however the story comes to be worded."""
    view = ledger.view("host")
    return {
        "entries": ledger.entries,
        "live moves": ledger.live_moves,
        "cast": [each.name for each in view.cast],
        "speech": [shown.line.text for shown in view.story.forward() if shown.line.kind == "speech"],
        "numbers": {f"{each.owner} {each.label}": each.value for each in view.rules.figures(view)},
        "notes": [note.text for note in view.desk.notes],
    }


def played_in_company(game):
    table = Tabletop(game)
    lines = (EXAMPLES / f"{game}.txt").read_text(encoding="utf-8").split("\n")
    table.type(*(line for line in lines if line.strip() and not line.startswith("#")))
    play_at_random(table, random.Random(1), 150, ("host", table.admit("Ana")))
    return table


def played_alone(game):
    table = Tabletop(game, solo=True)
    for _ in range(8):
        cue = cue_of(table.view())
        table.type(next((each.line for each in (cue.choices if cue else ()) if not each.form), "And so on."))
    return table


def main():
    folder = FORMATS / str(FORMAT_VERSION)
    folder.mkdir()
    (folder / "shape.txt").write_text(saved_shape(), encoding="utf-8")
    expected = {}
    for game in GAMES:
        for name, table in ((game, played_in_company(game)), (f"{game}-alone", played_alone(game))):
            create_journal(folder / f"{name}.matinee", About(name, game, name), table.bodies)
            expected[f"{name}.matinee"] = facts(table.ledger)
        sheet = sheets_of(game).example()
        (folder / f"{game}-sheet.toml").write_text(sheet_text(game, sheet), encoding="utf-8")
        expected[f"{game}-sheet.toml"] = msgspec.to_builtins(sheet)
        (folder / f"{game}-settings.toml").write_text(SETTINGS.format(game=game), encoding="utf-8")
    (folder / "expected.json").write_text(
        json.dumps(expected, indent=1, ensure_ascii=False), encoding="utf-8"
    )


if __name__ == "__main__":
    main()
