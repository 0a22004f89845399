"""One page as a Markdown file. What Matinee adds is a few keys of front matter, and a block of TOML."""

import re

import msgspec
import tomli_w

from matinee.commands.moves.pages.fields import checked_title
from matinee.commands.moves.pages.shelving import check_length, tidied
from matinee.files.decoding import not_text
from matinee.files.toml_shape import shaped, truth
from matinee.files.toml_text import Document, key_form
from matinee.games.core.game import AnyGame
from matinee.games.core.pages.markdown import FRONT_MATTER
from matinee.games.core.pages.page import PAGE_KINDS, Page
from matinee.games.core.refusals import Malformed, Refusal
from matinee.games.core.upgrades import Json
from matinee.games.listing import GAMES
from matinee.text import clean, fold, listed, shortened

# Text that was pasted from a web page has no-break spaces.
_GAP = r"[^\S\n]*+"
_FLAGS = re.MULTILINE | re.IGNORECASE
_OUR_KEY = re.compile(rf"^matinee-(title|kind|closed|scene|numbers){_GAP}:(.*)\n", _FLAGS)
_TOML_BLOCK = re.compile(
    rf"^(```+|~~~+){_GAP}toml{_GAP}\n(?P<body>(?:(?!```|~~~).*\n)*+)\1[`~]*+{_GAP}$", _FLAGS
)
_GAME_KEY = re.compile(rf"^{_GAP}game{_GAP}=\W*+(\w(?:\w|[^\S\n])*+)", _FLAGS)


def _numbers_blocks(text: str) -> list[tuple[str, re.Match[str]]]:
    """The blocks of TOML that name a game, each with that game."""
    return [
        (key, block)
        for block in _TOML_BLOCK.finditer(text)
        if (named := _GAME_KEY.search(block["body"]))
        for key, listing in GAMES.items()
        if fold(named[1]) in (key, fold(listing.title))
    ]


def page_text(page: Page, file_stem: str, game: str) -> str:
    keys = {
        "title": page.title != file_stem and msgspec.json.encode(page.title).decode(),
        "kind": page.kind != "page" and page.kind,
        "closed": page.closed and "true",
        "scene": page.scene,
        # So that a block which is only part of the text is not read back as numbers.
        "numbers": page.numbers is None and bool(_numbers_blocks(page.text)) and "false",
    }
    ours = "".join(f"matinee-{key}: {value}\n" for key, value in keys.items() if value)
    text, theirs = page.text, FRONT_MATTER.match(page.text)
    if theirs and theirs["keys"] and not _OUR_KEY.search(theirs["keys"]):
        text = text[: theirs.end("keys")] + ours + text[theirs.end("keys") :]
    elif ours or theirs:
        text = "---\n" + (ours or "matinee-kind: page\n") + f"---\n{text}"
    if page.numbers is not None:
        text += f"\n\n```toml\n{tomli_w.dumps({'game': game} | page.numbers)}```"
    return text + "\n"


def read_page(name: str, title: str, content: str, game: AnyGame) -> tuple[Page, list[str]]:
    """The page, with no id, and any warnings. `title` stands unless the file gives one."""
    if "\0" in content:
        raise not_text(name)
    whole = text = clean(content.expandtabs(4))
    keys: dict[str, str] = {}
    if (front := FRONT_MATTER.match(text)) and (found := _OUR_KEY.findall(front["keys"])):
        keys = {key.lower(): _unquoted(value.strip()) for key, value in found}
        rest = _OUR_KEY.sub("", front["keys"])
        start, end = front.span("keys") if rest else front.span()
        text = text[:start] + rest + text[end:]
    title, numbers, warnings = keys.get("title", title), None, []
    blocks = [] if truth(keys.get("numbers")) is False else _numbers_blocks(text)
    if blocks and (blocks[-1][0] != game.key or game.npc_format is None):
        warnings.append(f"{name} has numbers for {GAMES[blocks[-1][0]].title}, which are kept as text.")
    elif blocks:
        block = blocks[-1][1]
        lines_before = whole.count("\n") - text.count("\n", block.start("body"))
        numbers = _numbers_from(Document(name, "\n" * lines_before + block["body"]), title, game)
        text = text[: block.start()].rstrip("\n") + "\n" + text[block.end() + 1 :]
    try:
        return _page_from(keys, title, tidied(text), numbers), warnings
    except Refusal as refusal:
        raise Malformed(f"{name}: {refusal}") from None


def _page_from(keys: dict[str, str], title: str, text: str, numbers: Json | None) -> Page:
    title, closed, scene = checked_title(title), truth(keys.get("closed", False)), keys.get("scene", "0")
    check_length(title, len(text))
    named = fold(keys.get("kind", "page" if numbers is None else "npc"))
    kind = next((each for each in PAGE_KINDS if each == named), None)
    if kind is None:
        raise Malformed(f"matinee-kind must be {listed(PAGE_KINDS, 'or')}, not “{shortened(named)}”.")
    if closed is None:
        raise Malformed("matinee-closed must be true or false.")
    if not re.fullmatch("[0-9]{1,9}", scene):
        raise Malformed("matinee-scene must be a whole number.")
    return Page("", title, text, kind, closed and kind == "thread", int(scene), numbers)


def _unquoted(value: str) -> str:
    """Obsidian writes front matter anew, with whichever of YAML's quotes it prefers."""
    if re.fullmatch("'.*'", value):
        return value[1:-1].replace("''", "'")
    try:
        return msgspec.json.decode(value, type=str)
    except msgspec.DecodeError:
        return value


def _numbers_from(document: Document, title: str, game: AnyGame) -> Json:
    npcs = game.npc_format
    assert npcs is not None
    given = {key_form(key): value for key, value in document.data.items() if key_form(key) != "game"}
    # A page's title may be longer than a name in the cast, which matters only when they enter.
    npc = shaped(document, npcs.shape, npcs.filled_in(given, shortened(title)))
    try:
        return npcs.numbers_of(npcs.checked(npc))
    except Refusal as refusal:
        raise document.fault(("game",), str(refusal)) from None
