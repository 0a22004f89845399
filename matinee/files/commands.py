"""Commands that read or write files. Guests get none that reach the host's own."""

import asyncio
import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from matinee.commands.file_names import typed_path
from matinee.commands.moves.scenes import PrepareScenes
from matinee.commands.moves.sessions import SESSION_NUMBER
from matinee.files.exports import FORMATS, render
from matinee.files.exports.story import book_of
from matinee.games.core.characters import MY_CHARACTER
from matinee.games.core.game import game_of, load_game
from matinee.games.core.kinds import Context, File, Flag, Option, Pick, Prose
from matinee.games.core.moves import Arg, Look, Request, Who
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.view import View
from matinee.session import Session, SessionCommand
from matinee.storage.writing import save_file
from matinee.text import best_matches, counted, listed

if TYPE_CHECKING:
    from matinee.files.sheets import ReadSheet
    from matinee.files.toml_text import Document

_LONGEST_PATH = 1000
_FILE = File("FILE", _LONGEST_PATH)


def sheet_at(typed: str, game: str) -> "ReadSheet":
    from matinee.files.sheets import read_sheet
    from matinee.files.toml_text import Document

    return read_sheet(Document.from_path(typed_path(typed)), game)


def _shipped(context: Context) -> list[Option]:
    from matinee.files.scenarios import shipped_scenarios

    return [Option(name, name, "comes with Matinee") for name in shipped_scenarios(context.view.rules.key)]


class LoadShipped(SessionCommand, frozen=True):
    """Prepare the scenes of a scenario that comes with Matinee."""

    word = "load"
    example = "/load lucky-lady"
    who = Who.GM
    scenario: Annotated[str, Arg(Pick("scenario", _shipped))]

    def document(self, view: View) -> "Document":
        from matinee.files.scenarios import shipped_scenario

        return shipped_scenario(view.rules.key, self.scenario)

    async def run(self, session: Session) -> Sequence[str]:
        from matinee.files.scenarios import scenes_of

        document = self.document(session.view)
        scenes = scenes_of(document, session.view)
        await session.send(Request(PrepareScenes(scenes)))
        return [f"{counted(len(scenes), 'scene')} prepared. /next reveals one at a time.", *document.warnings]


class Load(LoadShipped, frozen=True):
    """Prepare the scenes of a scenario: a TOML file, or one that comes with Matinee."""

    scenario: Annotated[
        str,
        Arg(
            File("FILE", _LONGEST_PATH, _shipped), "a file, or the name of a scenario that comes with Matinee"
        ),
    ]

    def document(self, view: View) -> "Document":
        from matinee.files.toml_text import Document

        path = typed_path(self.scenario)
        shipped = best_matches(self.scenario, [option.label for option in _shipped(Context(view, {}))])
        if len(shipped) == 1 and not os.path.isfile(path):  # noqa: PTH113
            return LoadShipped(shipped[0]).document(view)
        return Document.from_path(path)


def _new_file(typed: str, endings: Collection[str]) -> tuple[Path, str]:
    path = typed_path(typed)
    ending = path.suffix.lstrip(".").lower()
    if ending not in endings:
        raise Malformed(f"End the file's name with {listed((f'.{each}' for each in endings), 'or')}.")
    if os.path.lexists(path):
        raise Illegal(f"{path} is already there. Choose a new name.")
    return path, ending


class Export(SessionCommand, frozen=True):
    """Write the public story to a new file ending in .md, .html or .epub."""

    word = "export"
    example = "/export story.html"
    who = Who.ANYONE
    file: Annotated[str, Arg(_FILE)]
    secrets: Annotated[bool, Arg(Flag(), "with what only the GM could see", key="secrets")] = False
    session: Annotated[int | None, Arg(SESSION_NUMBER, "only that game session", key="session")] = None
    story_only: Annotated[bool, Arg(Flag(), "with no rolls or bookkeeping", key="story-only")] = False

    async def run(self, session: Session) -> Sequence[str]:
        path, ending = _new_file(self.file, FORMATS)
        if self.secrets and not session.view.me.gm:
            raise Illegal("Only a GM can export secrets.")
        ledger = session.table.ledger
        book = book_of(ledger, secrets=self.secrets, session=self.session, story_only=self.story_only)
        save_file(path, render(book, ending))
        return [f"Wrote {path.absolute()}"]


class CopyTable(SessionCommand, frozen=True):
    """Copy the whole table, secrets and all, to a new file or into a folder."""

    word = "copy"
    example = "/copy spare.matinee"
    who = Who.ANYONE
    file: Annotated[str, Arg(_FILE)]

    async def run(self, session: Session) -> Sequence[str]:
        from matinee.storage.manage import COPIED, copy_to_file

        copy = await asyncio.to_thread(copy_to_file, session.table.path, typed_path(self.file))
        return [COPIED.format(copy)]


async def _bring_in(document: "Document", session: Session) -> Sequence[str]:
    from matinee.files.sheets import read_sheet

    _, sheet, warnings = read_sheet(document, session.view.rules.key)
    more = await session.send(Request(game_of(session.view).sheets.adding(sheet), session.commands.acting))
    return [*document.warnings, *more] if more else warnings


class Import(SessionCommand, frozen=True):
    """Bring in a character from a TOML file."""

    word = "import"
    example = "/import hero.toml"
    secret = True
    file: Annotated[str, Arg(_FILE)]

    async def run(self, session: Session) -> Sequence[str]:
        from matinee.files.toml_text import Document

        return await _bring_in(Document.from_path(typed_path(self.file)), session)


class Paste(SessionCommand, frozen=True):
    """Bring in a character from the text of its sheet file. Alone, it opens a box to paste into."""

    word = "paste"
    secret = True
    text: Annotated[str, Arg(Prose("TOML"))]

    async def run(self, session: Session) -> Sequence[str]:
        from matinee.files.toml_text import Document

        return await _bring_in(Document("The pasted sheet", self.text), session)


class ShowToml(Look, frozen=True):
    """Show a character of yours as TOML, to copy and keep."""

    word = "toml"
    example = "/toml {hero}"
    who = Who.PLAYERS
    character: Annotated[str, Arg(MY_CHARACTER)]

    def answer(self, view: View) -> Sequence[str]:
        from matinee.files.sheets import sheet_text

        return sheet_text(view.rules.key, game_of(view).sheet_of(view, self.character)).split("\n")


class Save(SessionCommand, frozen=True):
    """Write a character to a new file: .toml to edit or import, .html to print."""

    word = "save"
    example = "/save {hero} to hero.toml"
    character: Annotated[str, Arg(MY_CHARACTER)]
    file: Annotated[str, Arg(_FILE, key="to")]

    async def run(self, session: Session) -> Sequence[str]:
        from matinee.files.sheets import SHEET_ENDINGS, sheet_file

        path, ending = _new_file(self.file, SHEET_ENDINGS)
        game = session.view.rules.key
        save_file(path, sheet_file(game, load_game(game).sheet_of(session.view, self.character), ending))
        return [f"Wrote {path.absolute()}"]
