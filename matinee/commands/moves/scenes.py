"""Scenes: opening one, preparing some, and revealing them one at a time."""

from collections.abc import Sequence
from copy import copy
from functools import reduce
from random import Random
from typing import Annotated

from msgspec.structs import replace

from matinee.commands.moves.console import Erased
from matinee.commands.moves.prepared_threats import headcount, put_on_table, threat_from, whole_move
from matinee.commands.secrecy import read_command, secret_field, without_secrecy
from matinee.games.core.chance import Chance
from matinee.games.core.desk import LONGEST_NOTE, LONGEST_READING, Desk, PreparedScene
from matinee.games.core.edits import Edit, edited, edits_between
from matinee.games.core.events import Event
from matinee.games.core.game import game_of
from matinee.games.core.kinds import Context, Name, Option, Pick, Prose, unquoted
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.pages.notes import Note, with_note
from matinee.games.core.refusals import Illegal, Malformed, Refusal
from matinee.games.core.seats import GM_ONLY
from matinee.games.core.story import Line
from matinee.games.core.turn import LARGEST_CAST, Turn
from matinee.games.core.view import View
from matinee.text import counted, fold, listed, shortened


class Prepared(Event, frozen=True, tag="prepared"):
    part = "desk"
    scene: PreparedScene

    def apply(self, state: Desk) -> Desk:
        scenes = {scene.id: scene for scene in (*state.prepared, self.scene)}
        return replace(state, prepared=tuple(scenes.values()))

    def lines(self) -> Sequence[Line]:
        return [Line("system", f"Prepared: {self.scene.title}")]


class PreparedChanged(Event, frozen=True, tag="prepared-changed"):
    part = "desk"
    scene: str
    title: str
    edits: tuple[Edit, ...]

    def apply(self, state: Desk) -> Desk:
        old = next(each for each in state.prepared if each.id == self.scene)
        return Prepared(edited(old, self.edits)).apply(state)

    def lines(self) -> Sequence[Line]:
        return [Line("system", f"Prepared: {self.title}")]


class NotesLaidOut(Event, frozen=True, tag="notes-laid-out"):
    part = "desk"
    notes: tuple[Note, ...]

    def apply(self, state: Desk) -> Desk:
        return replace(state, pages=reduce(with_note, self.notes, state.pages))

    def lines(self) -> Sequence[Line]:
        return [
            Line("system", f"{counted(len(self.notes), 'note')} for this scene: see the console, or /look.")
        ]


class NewScene(Move, frozen=True):
    """Open a new scene."""

    word = "scene"
    example = "/scene The Night Market"
    draws = True
    who = Who.GM
    title: Annotated[str, Arg(Name("TITLE"))] = ""

    def decide(self, turn: Turn) -> None:
        turn.open_scene(self.title)


def scenery_move(word: str, view: View) -> type[Move]:
    moves = {move.word: move for move in game_of(view).scenery_moves}
    if not moves:
        raise Illegal(f"{view.rules.listing.title} has no scenery to prepare.")
    if word not in moves:
        raise Malformed(f"Start it with {listed((f'/{each}' for each in moves), 'or')}.")
    return moves[word]


def _scenery_from(line: str, view: View) -> Move:
    word, _, words = line.partition(" ")
    move = scenery_move(word.lower().removeprefix("/"), view)
    return whole_move(move, read_command(move, words, view), view)


def _hidden_if_asked(words: str, view: View) -> str:
    """A prepared threat's words, with "secretly" and the like replaced by the game's own keyword."""
    move = game_of(view).threat_move
    field = secret_field(move) if move else None
    if move is None or field is None or (rest := without_secrecy(move, words)) == words:
        return words
    return f"{rest} {field[0].key}"


class _Passage(Prose):
    """Prose that stops at the next keyword, unless it is in quotes."""

    greedy = False

    def read(self, text: str, context: Context) -> str:
        return self.check(unquoted(text), context)


def _prepared(context: Context) -> list[Option]:
    return [Option(scene.id, scene.title) for scene in context.view.desk.prepared]


def _scenery_arg(word: str) -> Arg:
    return Arg(Prose(word.upper(), 500), "in Blowing Stuff Up; it comes last", key=f"/{word}")


class Prepare(Move, frozen=True):
    """Prepare a scene in private, or add to one. Quote any text that holds a keyword."""

    word = "prep"
    example = "/prep The Vault read The door stands open. note It is a trap."
    private_or_talk = True
    who = Who.GM
    title: Annotated[str, Arg(Name("TITLE", suggest=_prepared))]
    read: Annotated[
        str, Arg(_Passage("TEXT", LONGEST_READING), "text to read out as it opens", key="read")
    ] = ""
    note: Annotated[str, Arg(_Passage("NOTE", LONGEST_NOTE), "a private note", key="note")] = ""
    threat: Annotated[
        str, Arg(Prose("THREAT", 500), "as typed for a threat, or an NPC's name; it comes last", key="threat")
    ] = ""
    # Their keywords have a slash, since titles and text often hold the bare words.
    place: Annotated[str, _scenery_arg("place")] = ""
    vehicle: Annotated[str, _scenery_arg("vehicle")] = ""
    task: Annotated[str, _scenery_arg("task")] = ""

    def decide(self, turn: Turn) -> None:
        prepared = turn.table.desk.prepared
        scene = next((each for each in prepared if fold(each.title) == fold(self.title)), None)
        scene = scene or PreparedScene(turn.new_id(), self.title)
        notes = (*scene.notes, self.note) if self.note else scene.notes
        threats = (
            (*scene.threats, _hidden_if_asked(self.threat, turn.view())) if self.threat else scene.threats
        )
        given = {"place": self.place, "vehicle": self.vehicle, "task": self.task}
        scenery = (*scene.scenery, *(f"/{word} {words}" for word, words in given.items() if words))
        _prepare(
            turn, replace(scene, read=self.read or scene.read, notes=notes, threats=threats, scenery=scenery)
        )
        for word in (move.word for move in game_of(turn.view()).scenery_moves):
            if word in fold(self.title).split()[1:-1]:
                turn.warnings.append(f"“{word}” is part of the title. To add a {word}, type /{word} there.")


class PrepareScenes(Move, frozen=True):
    """Save prepared scenes, from a scenario or the scene editor. One with a known id is replaced."""

    who = Who.GM
    scenes: tuple[PreparedScene, ...]

    def decide(self, turn: Turn) -> None:
        for scene in self.scenes:
            title = Name("TITLE").check(scene.title, Context(turn.view(), {}))
            _prepare(turn, replace(scene, id=scene.id or turn.new_id(), title=title))


def _prepare(turn: Turn, scene: PreparedScene) -> None:
    others = [each for each in turn.table.desk.prepared if each.id != scene.id]
    if any(fold(each.title) == fold(scene.title) for each in others):
        raise Illegal(f"A scene called “{scene.title}” is already prepared. /erase it first.")
    if len(scene.read) > LONGEST_READING or any(len(note) > LONGEST_NOTE for note in scene.notes):
        raise Illegal(
            f"The limit is {LONGEST_READING:,} characters to read out, and {LONGEST_NOTE:,} in a note."
        )
    _check_threats(scene, turn.view())
    if scene.scenery:
        # A vehicle's crew may arrive with the scene, so it is tried out on a copy of the turn.
        rehearsal = copy(turn)
        rehearsal.told, rehearsal.warnings, rehearsal.verdicts = [], [], []
        rehearsal.chance = Chance(Random(0))
        _set_the_stage(rehearsal, scene)
    old = next((each for each in turn.table.desk.prepared if each.id == scene.id), None)
    event = PreparedChanged(scene.id, scene.title, edits_between(old, scene)) if old else Prepared(scene)
    turn.emit(event, GM_ONLY)


def _check_threats(scene: PreparedScene, view: View) -> None:
    cast = sum(each.playable for each in view.cast)
    for words in scene.threats:
        try:
            cast += headcount(threat_from(words, view))
        except Refusal as refusal:
            raise Malformed(f"Threat “{shortened(words)}”: {refusal}") from None
        if cast > LARGEST_CAST:
            raise Illegal(
                f"“{scene.title}” would have a cast of {cast}, with the party, and the limit is"
                f" {LARGEST_CAST}. Put some in another scene."
            )


def _set_the_stage(turn: Turn, scene: PreparedScene) -> None:
    cast = turn.state.cast()
    turn.open_scene(scene.title, scene.read)
    for words in scene.threats:
        put_on_table(turn, words, cast)
    for line in scene.scenery:
        try:
            turn.play(_scenery_from(line, turn.view()))
        except Refusal as refusal:
            raise Malformed(f"“{shortened(line)}” in {scene.title}: {refusal}") from None


class NextScene(Move, frozen=True):
    """Start the next prepared scene, or the one named. Its notes go to your console."""

    word = "next"
    example = "/next The Vault"
    draws = True
    who = Who.GM
    scene: Annotated[str, Arg(Pick("prepared scene", _prepared))] = ""

    @classmethod
    def barred(cls, view: View) -> str | None:
        return (
            None if view.desk.prepared else "No scene is prepared. Write one with /prep, or /load a scenario."
        )

    def decide(self, turn: Turn) -> None:
        scene = next(each for each in turn.table.desk.prepared if self.scene in ("", each.id))
        turn.emit(Erased(scene.id), GM_ONLY)
        _set_the_stage(turn, scene)
        if scene.notes:
            number = turn.table.desk.scene_number
            turn.emit(NotesLaidOut(tuple(Note(turn.new_id(), text, number) for text in scene.notes)), GM_ONLY)


MOVES = (NewScene, Prepare, PrepareScenes, NextScene)
EVENTS = (Prepared, PreparedChanged, NotesLaidOut)
