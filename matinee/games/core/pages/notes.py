"""A note is a page whose title is its first few words."""

import re

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.pages.markdown import WITHHELD, veiled, without_secrets
from matinee.games.core.pages.page import Page, Shelf
from matinee.text import shortened


class Note(Struct, frozen=True, forbid_unknown_fields=True):
    """A note as events hold it."""

    id: str
    text: str
    scene: int = 0


def _title_from(text: str) -> str:
    # A title is shown with its page, so it takes nothing from a secret line or a link.
    line = veiled(without_secrets(text).partition("\n")[0]).replace(WITHHELD, "…")
    return shortened(re.sub(r'[\[\]|:#*"“”]', " ", line), 40).rstrip(".") or "Note"


def with_note(shelf: Shelf, note: Note) -> Shelf:
    """When a note is rewritten its title follows, unless it has been given one."""
    page = shelf.by_id.get(note.id) or Page(note.id, "", kind="note", scene=note.scene)
    title = page.title
    if not title or not (page.formerly or title.startswith(_title_from(note.text))):
        title = shelf.unused_title(_title_from(note.text))
    return shelf.including([replace(page, title=title, text=note.text)])
