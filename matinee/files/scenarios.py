"""Scenario files: scenes that a GM prepares in a text editor."""

from importlib.resources import files
from typing import Annotated, Any

from msgspec import Meta, Struct

from matinee.files.toml_shape import shaped
from matinee.files.toml_text import Document
from matinee.games import GAMES
from matinee.games.core.desk import LONGEST_NOTE, LONGEST_READING, MOST_PREPARED
from matinee.text import LONGEST_NAME, fold, shortened


class Scene(Struct, frozen=True):
    title: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    read: Annotated[str, Meta(max_length=LONGEST_READING)] = ""
    notes: Annotated[tuple[Annotated[str, Meta(max_length=LONGEST_NOTE)], ...], Meta(max_length=50)] = ()
    # Their keys are the game's, so they are checked at the table.
    threat: Annotated[tuple[dict[str, Any], ...], Meta(max_length=50)] = ()


class Scenario(Struct, frozen=True):
    scene: Annotated[tuple[Scene, ...], Meta(max_length=MOST_PREPARED)]
    title: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    game: str = ""


def read_scenario(document: Document, game: str) -> Scenario:
    scenario = shaped(document, Scenario)
    if fold(scenario.game) not in ("", game, fold(GAMES[game].title)):
        raise document.fault(
            ("game",), f"this is for “{shortened(scenario.game)}”, and the table plays {game}."
        )
    if not scenario.scene:
        raise document.fault(("scene",), "there are no scenes. Start each with [[scene]].")
    return scenario


def shipped_scenarios(game: str) -> list[str]:
    folder = files(f"matinee.games.{game}").joinpath("scenarios")
    return sorted(each.name.removesuffix(".toml") for each in folder.iterdir()) if folder.is_dir() else []


def shipped_scenario(game: str, name: str) -> Document:
    file = files(f"matinee.games.{game}").joinpath("scenarios").joinpath(f"{name}.toml")
    return Document(name, file.read_text(encoding="utf-8"))
