"""Pages as a folder of Markdown files, out and in."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from matinee.commands.moves.pages.reading import numbers_now
from matinee.files.decoding import Decoded, decoded
from matinee.files.page_text import page_text, read_page
from matinee.games.core.game import game_of
from matinee.games.core.pages.npcs import standing_for
from matinee.games.core.pages.page import LONGEST_PAGE, MOST_PAGES, Page
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.upgrades import Json
from matinee.games.core.view import View
from matinee.storage.writing import save_file
from matinee.text import fold

_ENDINGS = (".md", ".markdown")
_LARGEST_FILE = 8 * LONGEST_PAGE
_LONGEST_STEM = 200
# What some system forbids in a file's name, or Obsidian in a link.
_UNFIT = re.compile(r'[<>:"/\\|?*#^\[\]]|^\.|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|com\d|lpt\d) *(?:\..*)?")


class Arrivals(NamedTuple):
    # A page that replaces one has its id, and a new one has none.
    pages: list[Page]
    unchanged: int
    warnings: list[str]


def _stem_of(title: str) -> str:
    encoding = sys.getfilesystemencoding()
    stem = _UNFIT.sub("_", title.encode(encoding, "replace")[:_LONGEST_STEM].decode(encoding, "ignore"))
    return f"_{stem}" if _WINDOWS_DEVICE.fullmatch(fold(stem)) else stem


def _numbers_for_file(view: View, page: Page) -> Json | None:
    numbers, npcs = numbers_now(view, page), game_of(view).npc_format
    if numbers is None or npcs is None:
        return None
    return {key: value for key, value in numbers.items() if key not in npcs.local}


def page_files(view: View) -> dict[str, bytes]:
    """By file name. No two names are alike, even where case and accents are ignored."""
    files: dict[str, bytes] = {}
    taken: set[str] = set()
    # A title that is fit to be a name keeps it, so that links to it work in Obsidian.
    for page in sorted(
        view.pages.mine[0].by_id.values(), key=lambda page: _stem_of(page.title) != page.title
    ):
        stems = (_stem_of(page.title) + f" {number}" * (number > 1) for number in count(1))
        stem = next(each for each in stems if fold(each) not in taken)
        taken.add(fold(stem))
        now = replace(page, numbers=_numbers_for_file(view, page))
        files[f"{stem}.md"] = page_text(now, stem, view.rules.key).encode()
    return files


def write_pages(view: View, folder: Path) -> int:
    """Nothing is written if any file that is already there would change."""
    files = {folder / name: content for name, content in page_files(view).items()}
    if folder.exists() and not folder.is_dir():
        raise Illegal(f"{folder} is not a folder.")
    there = {path for path in files if os.path.lexists(path)}
    for path in sorted(there):
        if not path.is_file() or path.read_bytes() != files[path]:
            raise Illegal(f"{path} is already there, and differs. Nothing was written: choose a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path in files.keys() - there:
        save_file(path, files[path])
    return len(files)


def _markdown_under(folder: Path) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        raise Malformed(f"{error.filename} cannot be read: {error.strerror}.")

    for parent, inner, names in os.walk(folder, onerror=unreadable):
        # Such as .obsidian and .trash, and the ._ files that a Mac leaves.
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        wanted = (
            name for name in sorted(names) if name.lower().endswith(_ENDINGS) and not name.startswith(".")
        )
        yield from (Path(parent, name) for name in wanted)


def _content_of(path: Path) -> Decoded:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise Malformed(f"{path} is too large: a page holds up to {LONGEST_PAGE:,} characters.")
        if not path.is_file():
            raise Malformed(f"{path} is not a file.")
        return decoded(path.read_bytes(), str(path))
    except OSError as error:
        raise Malformed(f"{path} cannot be read: {error.strerror}.") from None


def _titles_by_path(source: Path) -> dict[Path, str]:
    """Files with one name in different folders are told apart by those, as Obsidian's links tell them."""
    if not source.is_dir():
        return {source: source.stem}
    paths = list(_markdown_under(source))
    if not paths:
        raise Malformed(f"{source} holds no Markdown files. Their names end in .md.")
    if len(paths) > MOST_PAGES:
        raise Illegal(f"{source} holds {len(paths):,} Markdown files, and the limit is {MOST_PAGES:,} pages.")
    alike = Counter(fold(path.stem) for path in paths)
    return {
        path: path.relative_to(source).with_suffix("").as_posix() if alike[fold(path.stem)] > 1 else path.stem
        for path in paths
    }


def read_pages(view: View, source: Path) -> Arrivals:
    """A file takes the place of the page that has its title."""
    pages, warnings = [], []
    read_from: dict[str, Path] = {}
    for path, title in _titles_by_path(source).items():
        content = _content_of(path)
        page, more = read_page(str(path), title, content.text, game_of(view))
        warnings += content.warnings + more
        if (first := read_from.setdefault(page.key, path)) != path:
            raise Malformed(f"{path} and {first} would both be “{page.title}”. Rename one.")
        old = view.pages.mine[0].titled(page.title)
        if old is None:
            pages.append(page)
            continue
        if old.text and not content.text.strip():
            warnings.append(f"{path} is empty, and so “{old.title}” now is.")
        now = replace(old, numbers=numbers_now(view, old))
        page = replace(page, id=old.id, character=old.character, formerly=old.formerly)
        if page.numbers == _numbers_for_file(view, old):
            page = replace(page, numbers=now.numbers)
        elif standing_for(old, view.cast):
            warnings.append(f"{old.title} is on the table, so their numbers stay as they are there.")
            page = replace(page, numbers=now.numbers)
        pages += [page] if page != now else []
    return Arrivals(pages, len(read_from) - len(pages), warnings)
