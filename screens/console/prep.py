"""Writing a prepared scene in the app."""

from collections.abc import Sequence

from matinee.commands.moves.scenes import PrepareScenes
from matinee.games.core.desk import PreparedScene
from matinee.games.core.game import game_of
from matinee.games.core.moves import usage_of
from matinee.text import listed
from screens.controller import Controller
from screens.dialogs.form import AnyField
from screens.fields.text import ProseField, TextField
from screens.forms.move_form import MoveForm

_BLANK = PreparedScene("", "")
_NOTES_HELP = "For you alone, one on each line. ctrl+n starts another line."


class SceneForm(MoveForm):
    CSS_PATH = "console.tcss"
    heading, verb = "Prepare a scene", "keep"

    def __init__(self, table: Controller, scene: PreparedScene = _BLANK) -> None:
        super().__init__(table)
        self._scene = scene
        threat_move = game_of(table.view).threat_move
        usage = usage_of(threat_move).partition(" ")[2] if threat_move else ""
        self._title = TextField("Title", scene.title, "Nobody else sees a scene until you reveal it.")
        self._read = ProseField("Read out", scene.read, "Goes into the story as the scene opens.", id="read")
        self._notes_field = ProseField("Notes", "\n".join(scene.notes), _NOTES_HELP)
        self._threats = ProseField("Threats", "\n".join(scene.threats), f"One on each line: {usage}")
        self._commands = [f"/{move.word}" for move in game_of(table.view).scenery_moves]
        self._scenery = ProseField(
            "Scenery",
            "\n".join(scene.scenery),
            f"One on each line, as typed: {listed(self._commands, 'or')}.",
        )
        self.keep_draft(table.drafts, f"form prep {scene.id}", self.fields())

    def fields(self) -> Sequence[AnyField]:
        scenery = [self._scenery] if self._commands else []
        return [self._title, self._read, self._notes_field, self._threats, *scenery]

    def move(self) -> PrepareScenes:
        # Notes from a file may have several lines each, and stay whole unless they are edited.
        untouched = self._notes_field.value == "\n".join(self._scene.notes)
        notes = self._scene.notes if untouched else _lines(self._notes_field.value)
        threats, scenery = _lines(self._threats.value), _lines(self._scenery.value)
        return PrepareScenes(
            (
                PreparedScene(
                    self._scene.id, self._title.value, self._read.value.strip(), notes, threats, scenery
                ),
            )
        )


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.split("\n") if line.strip())
