"""Commands that read or write files. Guests get none that reach the host's own."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from matinee.files.exports import FORMATS, render
from matinee.files.writing import save_file
from matinee.games.core.kinds import Context, Name, Option, Pick
from matinee.games.core.moves import Arg, Who
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.view import View
from matinee.table.ledger import Request
from matinee.table.moves.prep import PrepareScenes
from matinee.table.sitting import Errand, Sitting
from matinee.text import best_matches, counted, listed

if TYPE_CHECKING:
    from matinee.files.toml_text import Document

_LONGEST_PATH = 1000


def typed_path(text: str) -> Path:
    """A path as it is typed, or as a terminal pastes a dropped file."""
    for spelling in (text, text.strip("'"), text.replace("\\ ", " ")):
        if os.path.exists(path := os.path.expanduser(spelling)):  # noqa: PTH110, PTH111  (these never raise)
            return Path(path)
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _shipped(context: Context) -> list[Option]:
    from matinee.files.scenarios import shipped_scenarios

    return [Option(name, name, "comes with Matinee") for name in shipped_scenarios(context.view.rules.key)]


class LoadShipped(Errand, frozen=True):
    """Prepare the scenes of a scenario that comes with Matinee."""

    word = "load"
    who = Who.GM
    scenario: Annotated[str, Arg(Pick("scenario", _shipped))]

    def document(self, view: View[Any]) -> "Document":
        from matinee.files.scenarios import shipped_scenario

        return shipped_scenario(view.rules.key, self.scenario)

    async def run(self, sitting: Sitting) -> Sequence[str]:
        from matinee.table.scenarios import scenes_of

        scenes = scenes_of(self.document(sitting.view), sitting.view)
        await sitting.send(Request(PrepareScenes(scenes)))
        return [f"{counted(len(scenes), 'scene')} prepared. /next reveals one at a time."]


class Load(LoadShipped, frozen=True):
    """Prepare the scenes of a scenario: a TOML file, or one that comes with Matinee."""

    scenario: Annotated[str, Arg(Name("FILE", _LONGEST_PATH, _shipped), "a path, or a shipped scenario")]

    def document(self, view: View[Any]) -> "Document":
        from matinee.files.toml_text import Document

        path = typed_path(self.scenario)
        shipped = best_matches(self.scenario, [option.label for option in _shipped(Context(view, {}))])
        if len(shipped) == 1 and not os.path.isfile(path):  # noqa: PTH113
            return LoadShipped(shipped[0]).document(view)
        return Document.from_path(path)


class Export(Errand, frozen=True):
    """Write the public story to a new file ending in .md, .html or .epub."""

    word = "export"
    who = Who.ANYONE
    file: Annotated[str, Arg(Name("FILE", _LONGEST_PATH))]

    async def run(self, sitting: Sitting) -> Sequence[str]:
        ledger, path = sitting.table.ledger, typed_path(self.file)
        format_name = path.suffix.lstrip(".").lower()
        if format_name not in FORMATS:
            raise Malformed(f"End the file's name with {listed((f'.{each}' for each in FORMATS), 'or')}.")
        if os.path.lexists(path):
            raise Illegal(f"{path} is already there. Give the export a new name.")
        save_file(path, render(ledger.rules.book(ledger.view("")), format_name))
        return [f"Wrote {path.absolute()}"]


def add_errands(sitting: Sitting, *, local: bool) -> None:
    """`local` is for the person at the machine that holds the table."""
    if sitting.view.rules.gm_title:
        sitting.commands.add(Load if local else LoadShipped)
    if local:
        sitting.commands.add(Export)
