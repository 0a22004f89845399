"""Mangled input for each parser that we wrote. A parser must read it or raise a Refusal."""

import random
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from typing import NamedTuple

from matinee.commands.completion import completions, preview
from matinee.commands.free_dice.labels import keyed_label
from matinee.commands.free_dice.notation import leading_formula
from matinee.commands.parser import LONGEST_LINE
from matinee.files.page_text import page_text, read_page
from matinee.files.scenarios import scenes_of
from matinee.files.settings import read_settings
from matinee.files.sheets import read_sheet, sheet_lines, sheet_text
from matinee.files.toml_text import Document
from matinee.games.bust.rules.notation import read_tricks, write_tricks
from matinee.games.core.cards import in_words, read_cards, read_rank
from matinee.games.core.dice import read_die, read_faces, read_signed_faces
from matinee.games.core.game import load_game
from matinee.games.core.pages.markdown import relinked, veiled, without_secrets
from matinee.games.core.pages.page import LONGEST_PAGE
from matinee.games.core.pages.roll_table import roll_table_of
from matinee.games.core.refusals import Refusal
from matinee.games.listing import GAMES
from matinee.storage.paths import settings_file, themes_folder
from tests.support.paths import EXAMPLES
from tests.support.random_play import random_line
from tests.support.tabletop import Tabletop
from themes import check_theme

_PIECE = re.compile(r"\w+|.", re.DOTALL)
_AWKWARD = [
    *" \n\t\r\0\\\"'“”()[]{},.:;=+-*/#|!_`~<>%&x019aé²٣½ßİ李♥\u00a0\u0301\u200d\u202e\x1b",
    *('\\"', '"""', "'''", "[[", "]]", "```", "---", " a", "a.", ", ", " 1", "9" * 12, "\x1b[", "\x1b]"),
]
_SCENARIO = """title = "The Job"
[[scene]]
title = "Pier"
read = '''
Fog.'''
notes = ["A \\"trap\\".", 'C:\\x']  # two
threat = [{ name = "Watchman", hidden = true }]
[[scene]]
title = "Chase"
[[scene.vehicle]]
name = "Van"
cliches = ["Rusty", "Fast"]
"""
_SETTINGS = 'theme = "light"\nascii = true\n[keys.table]\nconsole = "G"\n[keys.bust]\nchallenge = "ctrl+d"\n'
_THEME = 'based_on = "light"\nvoices = ["#14608a", "rgb(1,2,3)"]\n[colours]\naccent = "color(4)"\n'
_PAGES = (
    "---\ntags: [a]\nmatinee-kind: thread\nmatinee-title: 'It''s'\nmatinee-scene: 2\n---\n# Vex\nText.\n",
    "See [[Vex|her]], ![[a/b#c]] and [him](<Old%20Bo.md#x>).\n- [x] **Secret:** spy\n  more\n\nEnd\n",
    "| d6 | who |\n|---|---|\n| 1-3 | Rain |\n| 4–6 | **Snow** |\n",
    "1. One\n2) Two\n- 3 wolves\n  - cubs\n* 01-00: all\n~~~\n- no\n~~~\n",
    *(f'Vex.\n\n```toml\ngame = "{game}"\ncards = 5\n```\n' for game in GAMES),
)
_DICE = (
    "2d6+1",
    "4d6kh3 for the door secretly",
    "3x (d20dl1 - -2) * 3 / d4",
    '5d10!>=9ro<2>=7, "a label" plus 2',
    "4dF = + - 0 +1",
    "d% # B-52 = 37",
    "2d8 + d6r1 = 3,3 / 6",
)
_CARDS = ("10h TH k♠, queen of clubs", "ace", "7♥ (aced) K♠ 2♦", 'Low Tackle*, "Bang, Heads"**, Loom (a, b)')


class Sample(NamedTuple):
    read: Callable[[str], object]
    text: str


class Target(NamedTuple):
    samples: Callable[[], list[Sample]]
    # The length at which its cost is measured.
    longest: int


def attempt(read, text):
    with suppress(Refusal):
        read(text)


def slipped(rng, samples):
    """A sample with a few pieces dropped, added or replaced."""
    read, text = rng.choice(samples)
    pieces = _PIECE.findall(text)
    for _ in range(rng.choice((0, 1, 1, 2, 3, 6))):
        at = rng.randint(0, len(pieces))
        pieces[at : at + rng.choice((0, 0, 1, 1, 4))] = [_scrap(rng, samples, text)] * rng.choice(
            (0, 1, 1, 2)
        )
    return Sample(read, "".join(pieces))


def stretchable(rng, samples):
    """A reader, and the start, the part to repeat and the end of an input. `{n}` counts the repeats."""
    read, text = slipped(rng, samples)
    at = rng.choice([0, *(piece.end() for piece in _PIECE.finditer(text))])
    part = "".join(_scrap(rng, samples, text) for _ in range(rng.choice((1, 1, 2, 3))))
    if rng.random() < 0.15:
        part = re.sub(r"\w\b", r"\g<0>{n}", part, count=rng.randint(0, 2))
    return read, (text[:at], part, rng.choice((text[at:], text[at:], "", "x", "!")))


def stretched(parts, length):
    start, part, end = parts
    repeats = max(1, (length - len(start) - len(end)) // len(part.replace("{n}", "00000")))
    return start + "".join(part.replace("{n}", f"{n:05}") for n in range(repeats)) + end


def _scrap(rng, samples, text):
    source = rng.choice((text, text, rng.choice(samples).text))
    if rng.random() < 0.4 or not source:
        return rng.choice(_AWKWARD)
    pieces = source.splitlines(keepends=True) if rng.random() < 0.2 else _PIECE.findall(source)
    at = rng.randrange(len(pieces))
    return "".join(pieces[at : at + rng.randint(1, 3)])


def _toml_samples():
    def sheet(text):
        sheet_lines(*read_sheet(Document("sheet", text))[:2])

    def scenario(view, text):
        scenes_of(Document("scenario", text), view)

    def saved(path, read, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        encoding = ("utf-8", "utf-16", "utf-16-be", "cp1252")[len(text) % 4]
        path.write_bytes(text.encode(encoding, "replace"))
        read()

    views = {game: Tabletop(game, ready=True).view() for game in GAMES}
    shipped = files("matinee.games.bust").joinpath("data/scenarios/lucky-lady.toml").read_text("utf-8")
    return [
        *(Sample(sheet, sheet_text(game, load_game(game).example_sheet())) for game in GAMES),
        *(Sample(partial(scenario, view), _SCENARIO) for view in views.values()),
        Sample(partial(scenario, views["bust"]), shipped),
        Sample(sheet, '```toml\ngame\u00a0= "bust"\nname = "Kit"\n```\n'),
        Sample(partial(saved, settings_file(), lambda: read_settings(settings_file())), _SETTINGS),
        Sample(partial(saved, themes_folder() / "ink.toml", lambda: check_theme("ink")), _THEME),
    ]


def _type(table, person, line):
    """All that the prompt does with a line, short of saving its move."""
    commands = table.commands(person)
    commands.acting = None
    completions(commands, line)
    preview(commands, line)
    commands.is_secret(line)
    request = commands.read(line)
    if commands.answer(request) is None:
        table.ledger.decide(person, request, 0)


def _line_samples(stops=3):
    """The example games' lines, and one for each command on offer, at several points in those games."""
    rng, samples = random.Random(1), []
    for game in GAMES:
        script = (EXAMPLES / f"{game}.txt").read_text(encoding="utf-8").splitlines()
        lines = [line for line in script if line and not line.startswith("#")]
        for stop in range(1, stops + 1):
            table, played = Tabletop(game), len(lines) * stop // (stops + 1)
            table.type(*lines[:played], "/page Vex: - see [[Bo]]", "/macro hit: /dice d6")
            for person in ("host", table.admit("Ana")):
                offered = [
                    random_line(rng, move, table.view(person)) for move in table.commands(person).offers()
                ]
                typed = offered + lines * (person == "host")
                samples += [Sample(partial(_type, table, person), line) for line in typed]
    return samples


def _dice_samples():
    table = Tabletop("bust")
    readers = (
        lambda text: _type(table, "host", f"/dice {text}"),
        lambda text: keyed_label(leading_formula(text)[1]),
    )
    return [
        *(Sample(read, text) for read in readers for text in _DICE),
        Sample(read_die, "d8"),
        Sample(read_faces, "3,3,5 / 3,6"),
        Sample(read_signed_faces, "++0- +1 −1 5"),
    ]


def _card_samples():
    readers = (read_cards, read_rank, in_words, lambda text: write_tricks(read_tricks(text)))
    return [Sample(read, text) for read in readers for text in _CARDS]


def _page_samples():
    def read(game, text):
        page, _ = read_page("Vex.md", "Vex", text, load_game(game))
        page_text(page, "Vex", game)
        roll_table_of(page.text)
        veiled(without_secrets(page.text), lambda target: "Vex" if "V" in target else None)
        relinked(page.text, lambda target: "V" in target, "Bo")

    return [Sample(partial(read, game), text) for game in GAMES for text in _PAGES]


TARGETS = {
    "toml": Target(_toml_samples, 40_000),
    "lines": Target(_line_samples, LONGEST_LINE - 300),
    "dice": Target(_dice_samples, LONGEST_LINE - 300),
    "cards": Target(_card_samples, LONGEST_LINE - 300),
    "pages": Target(_page_samples, LONGEST_PAGE - 300),
}
