"""Writing a prepared scene in the app."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from matinee.commands.moves.scenes import PrepareScenes
from matinee.games.core.desk import PreparedScene
from matinee.games.core.game import game_of
from matinee.games.core.moves import usage_of
from screens.table.move_form import MoveForm
from screens.widgets.fields import Field, TextField

if TYPE_CHECKING:
    from screens.table.page import TablePage

_BLANK = PreparedScene("", "")


class SceneForm(MoveForm[Any]):
    title = "Prepare a scene"
    verb = "keep"
    width = 96

    def __init__(self, page: "TablePage", scene: PreparedScene = _BLANK) -> None:
        super().__init__(page.chair)
        self._scene = scene
        threat_move = game_of(page.chair.view).threat_move
        usage = usage_of(threat_move).partition(" ")[2] if threat_move else ""
        self._title = TextField("Title", scene.title, "Nobody else sees a scene until you reveal it.")
        self._read = TextField("Read out", scene.read, "Goes into the story as the scene opens.", rows=6)
        self._notes = TextField("Notes", "\n".join(scene.notes), "For you alone, one on each line.", rows=5)
        self._threats = TextField("Threats", "\n".join(scene.threats), f"One on each line: {usage}", rows=4)
        self.keep_draft(self.chair.drafts, f"form prep {scene.id}", self.fields())

    def fields(self) -> Sequence[Field]:
        return [self._title, self._read, self._notes, self._threats]

    def move(self) -> PrepareScenes:
        # Notes from a file may have several lines each, and stay whole unless they are edited.
        untouched = self._notes.value == "\n".join(self._scene.notes)
        notes = self._scene.notes if untouched else _lines(self._notes.value)
        threats = _lines(self._threats.value)
        return PrepareScenes(
            (PreparedScene(self._scene.id, self._title.value, self._read.value.strip(), notes, threats),)
        )


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.split("\n") if line.strip())
