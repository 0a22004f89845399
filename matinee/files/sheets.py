"""Characters as TOML files, and as pages to print."""

from typing import NamedTuple

import tomli_w
from msgspec import Struct

from matinee.files.exports import render
from matinee.files.toml_shape import shaped
from matinee.files.toml_text import Document, key_form
from matinee.games.core.book import Block, Book
from matinee.games.core.game import load_game
from matinee.games.core.game_state import BaseSheet
from matinee.games.core.npc_format import plain_values
from matinee.games.core.refusals import Refusal
from matinee.games.listing import GAMES
from matinee.text import fold, listed, shortened

SHEET_FORMAT = 1
SHEET_ENDINGS = ("toml", "html")


class _Heading(Struct):
    game: str = ""
    format: int = SHEET_FORMAT


class ReadSheet(NamedTuple):
    game: str
    sheet: BaseSheet
    warnings: list[str]


def read_sheet(document: Document, table_game: str = "") -> ReadSheet:
    """At a table, a sheet need not name its game."""
    body = {key: value for key, value in document.data.items() if key_form(key) not in ("game", "format")}
    heading = shaped(document, _Heading, {key: document.data[key] for key in document.data.keys() - body})
    if heading.format > SHEET_FORMAT:
        raise document.fault(("format",), "this was saved by a newer Matinee. Update Matinee to read it.")
    named = fold(heading.game) or table_game
    game = next((key for key, listing in GAMES.items() if named in (key, fold(listing.title))), None)
    if game is None:
        wrong = f"“{shortened(heading.game)}” is not a game here" if named else "it names no game"
        raise document.fault(("game",), f'{wrong}. Start it with game = "…": {listed(GAMES, "or")}.')
    if table_game not in ("", game):
        titles = GAMES[game].title, GAMES[table_game].title
        raise document.fault(("game",), "this is a character for {}, and the table plays {}.".format(*titles))
    sheet = shaped(document, load_game(game).sheets.shape, body)
    try:
        return ReadSheet(game, sheet, [*document.warnings, *load_game(game).sheets.check(sheet)])
    except Refusal as refusal:
        raise document.fault((), str(refusal)) from None


def sheet_text(game: str, sheet: Struct) -> str:
    guide = "".join(f"# {line}".rstrip() + "\n" for line in load_game(game).sheets.guide.strip().split("\n"))
    fields = {"game": game, "format": SHEET_FORMAT, **plain_values(sheet, top=True)}
    return f"{guide}\n{tomli_w.dumps(fields, multiline_strings=True)}"


def sheet_lines(game: str, sheet: BaseSheet) -> list[str]:
    lines = [f"{sheet.name}, for {GAMES[game].title}"]
    for section in load_game(game).sheets.sections(sheet):
        lines += ["", section.heading, *(f"  {line}" for line in section.lines)]
    return lines


def sheet_book(game: str, sheet: BaseSheet) -> Book:
    blocks = [
        block
        for section in load_game(game).sheets.sections(sheet)
        for block in (
            Block("chapter", section.heading),
            *(Block("entry", line) for line in section.lines),
        )
    ]
    listing = GAMES[game]
    return Book(sheet.name, f"A character for {listing.title}", (), (), tuple(blocks), listing.credit)


def sheet_file(game: str, sheet: BaseSheet, ending: str) -> bytes:
    return sheet_text(game, sheet).encode() if ending == "toml" else render(sheet_book(game, sheet), ending)
