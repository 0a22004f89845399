"""What holds for every game: its files, its view, its prompts and its independence of the rules."""

import random
import sys
from itertools import chain

import msgspec
import pytest
from msgspec.structs import asdict

from matinee.commands.grammar import line_of
from matinee.commands.moves.people import HOST
from matinee.games.core.moves import Move, params_of
from matinee.games.listing import GAMES
from tests.support.paths import ROOT
from tests.support.random_play import play_at_random
from tests.support.tabletop import Tabletop

each_game = pytest.mark.parametrize("game", GAMES)

# Any of these but `data` may be a file, or a folder of that name.
NEEDED = {"__init__", "game", "state", "sheet", "events", "view", "rules", "moves", "text", "prompts", "data"}
OPTIONAL = {"odds", "solo", "cli", "upgrades"}


def played(game, seed, tries=120):
    """A table at each step of random play, with the people at it."""
    table, rng = Tabletop(game, ready=seed % 2 == 0, solo=seed % 2 == 1, seed=seed), random.Random(seed)
    people = [HOST] if seed % 2 else [HOST, table.admit("Ana", table.view().cast[0].name)]
    for _ in range(tries // 3):
        play_at_random(table, rng, 3, people)
        yield table, people


@each_game
def test_every_game_has_the_same_parts(game):
    parts = {path.stem for path in (ROOT / "matinee" / "games" / game).iterdir()} - {"__pycache__"}
    assert parts - OPTIONAL == NEEDED
    assert ({"odds", "cli"} <= parts) == GAMES[game].rolls


@each_game
def test_a_field_added_to_the_state_reaches_no_view(game):
    table = Tabletop(game, ready=True)
    wider = msgspec.defstruct("Wider", [("plot", str, "")], bases=(type(table.state),), frozen=True)
    state = wider(**asdict(table.state), plot="The butler did it")
    for person in (HOST, table.admit("Ana"), ""):
        assert "butler did it" not in repr(table.ledger.rules.view(state, table.view(person).me))


@each_game
def test_the_line_shown_for_a_choice_makes_the_same_move(game):
    checked = 0
    for table, people in chain.from_iterable(played(game, seed) for seed in range(3)):
        for person in people:
            view, prompt = table.view(person), table.prompt(person)
            for move in [each.answer for each in (prompt.choices if prompt else ()) if not each.form]:
                assert isinstance(move, Move)
                typed = table.commands(person).read(line_of(move, view)).move
                assert type(typed) is type(move)
                for param in params_of(type(move)):
                    assert getattr(typed, param.name) == getattr(move, param.name), line_of(move, view)
                checked += 1
    assert checked


@each_game
def test_reading_a_saved_table_runs_no_rule(game):
    *_, (table, _) = played(game, 0)
    files = set()
    sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename.replace("\\", "/")))
    try:
        table.replayed()
    finally:
        sys.setprofile(None)
    parts = {file.partition(f"/games/{game}/")[2].split("/")[0].removesuffix(".py") for file in files}
    assert {"", "events"} <= parts <= {"", "events", "state", "sheet", "text"}
