"""Scenario files: scenes that a GM prepares in a text editor."""

import re
from importlib.resources import files
from typing import Annotated, Any

from msgspec import Meta, Struct

from matinee.commands.grammar import joined, keyword_places, keywords_of
from matinee.commands.moves.prepared_threats import threat_from
from matinee.commands.moves.scenes import scenery_move
from matinee.files.toml_shape import shaped, truth, unknown_key
from matinee.files.toml_text import Document, Place, key_form
from matinee.games.core.desk import LONGEST_NOTE, LONGEST_READING, MOST_NOTES, MOST_PREPARED, PreparedScene
from matinee.games.core.game import game_of
from matinee.games.core.kinds import Context, Flag, Many
from matinee.games.core.moves import Move, Param, params_of
from matinee.games.core.refusals import Malformed, Refusal
from matinee.games.core.turn import LARGEST_CAST
from matinee.games.core.view import View
from matinee.games.listing import GAMES
from matinee.text import LONGEST_NAME, clean_line, fold, shortened

# Their keys are the game's, so they are checked at the table.
_Parts = Annotated[tuple[dict[str, Any], ...], Meta(max_length=LARGEST_CAST)]
_Note = Annotated[str, Meta(max_length=LONGEST_NOTE)]


class Scene(Struct, frozen=True):
    title: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    read: Annotated[str, Meta(max_length=LONGEST_READING)] = ""
    notes: Annotated[tuple[_Note, ...], Meta(max_length=MOST_NOTES)] = ()
    threat: _Parts = ()
    place: _Parts = ()
    vehicle: _Parts = ()
    task: _Parts = ()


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
    folder = files(f"matinee.games.{game}").joinpath("data", "scenarios")
    return sorted(each.name.removesuffix(".toml") for each in folder.iterdir()) if folder.is_dir() else []


def shipped_scenario(game: str, name: str) -> Document:
    file = files(f"matinee.games.{game}").joinpath("data", "scenarios").joinpath(f"{name}.toml")
    return Document(name, file.read_text(encoding="utf-8"))


def scenes_of(document: Document, view: View) -> tuple[PreparedScene, ...]:
    scenes: list[PreparedScene] = []
    for index, scene in enumerate(read_scenario(document, view.rules.key).scene):
        if any(fold(scene.title) == fold(earlier.title) for earlier in scenes):
            raise document.fault(
                ("scene", index, "title"), "an earlier scene has this title. Give it another."
            )
        threats = (
            _threat_words(document, ("scene", index, "threat", at), threat, view)
            for at, threat in enumerate(scene.threat)
        )
        scenery = (
            _scenery_line(document, ("scene", index, word, at), word, part, view)
            for word, parts in (("place", scene.place), ("vehicle", scene.vehicle), ("task", scene.task))
            for at, part in enumerate(parts)
        )
        notes = tuple(filter(None, scene.notes))
        scenes.append(PreparedScene("", scene.title, scene.read, notes, tuple(threats), tuple(scenery)))
    return tuple(scenes)


def _threat_words(document: Document, place: Place, threat: dict[str, Any], view: View) -> str:
    move = game_of(view).threat_move
    if move is None:
        raise document.fault(place, f"{view.rules.listing.title} has no threats.")
    words = _typed(document, place, move, threat, view)
    try:
        threat_from(words, view)
    except Refusal as refusal:
        raise document.fault(place, str(refusal)) from None
    return words


def _scenery_line(document: Document, place: Place, word: str, keys: dict[str, Any], view: View) -> str:
    try:
        move = scenery_move(word, view)
    except Refusal as refusal:
        raise document.fault(place, str(refusal)) from None
    return f"/{word} {_typed(document, place, move, keys, view)}"


def _typed(document: Document, place: Place, move: type[Move], keys: dict[str, Any], view: View) -> str:
    """The words that would be typed after a move's command."""
    known = {key_form(param.key or param.name): param for param in params_of(move)}
    aliases = {key_form(word): param for word, param in keywords_of(move).items()}
    aliases |= {param.name: param for param in params_of(move)} | known
    parts: dict[Param, str] = {}
    for key, value in keys.items():
        here, param = (*place, key_form(key)), aliases.get(key_form(key))
        if param is None:
            raise document.fault(here, unknown_key(key, known))
        if param in parts:
            raise document.fault(here, f"{param.label.lower()} is given twice. Keep one.")
        try:
            parts[param] = _words_for(move, param, key, value, view)
        except Refusal as refusal:
            raise document.fault(here, f"{key_form(key)}: {refusal}") from None
    return joined(move, parts)


def _words_for(move: type[Move], param: Param, key: str, value: Any, view: View) -> str:
    """One key, as it would be typed."""
    if isinstance(param.kind, Flag) or (param.bare and fold(key) in keywords_of(move)):
        if truth(value) is None:
            raise Malformed("write true or false.")
        return (param.key or fold(key)) if truth(value) else ""
    items = value if isinstance(value, list) and isinstance(param.kind, Many) else [value]
    if any(isinstance(item, dict | list | bool) for item in items):
        raise Malformed(f"write it as {param.kind.placeholder}.")
    texts = [clean_line(str(item)) for item in items]
    if not any(texts):
        return ""
    if param.bare:
        return str(param.kind.read(texts[0], Context(view, {})))
    text = ", ".join(_protected(each, move, in_list=isinstance(value, list)) for each in texts)
    # Scenery may name someone who arrives with its scene, so it is read as the scene is prepared.
    if move not in game_of(view).scenery_moves:
        param.kind.read(text, Context(view, {}))
    return f"{param.key} {text}".strip()


def _protected(text: str, move: type[Move], *, in_list: bool) -> str:
    """Quote text that would otherwise be taken for a keyword or for two items."""
    risky = keyword_places(move, text) or (in_list and "," in text)
    return f'"{text}"' if risky and not re.search('["“”]', text) else text
