import re
import shutil
import subprocess
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZIP_STORED, ZipFile, is_zipfile

import pytest
from markdown_it import MarkdownIt

from matinee.files.exports import FORMATS, render
from matinee.games.bulletin.game import GAME
from matinee.games.core.book import Block, Book
from matinee.text import clean
from tests.matinee.games.bulletin.tables import example_lines
from tests.support.coins import COINS
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop

MARKUP = [
    *AWKWARD_TEXTS,
    "<script>x</script>",
    "&amp; &#x202e;",
    "*a* _b_ `c`",
    "# d",
    "1. e",
    "![f](g)",
    "h\uffff",
]
KINDS = ("part", "chapter", "paragraph", "result", "note", "synopsis", "break", "end", "entry")
EMPTY = Book("Nothing yet", "", (), (), (), "Credit")


@pytest.fixture(scope="module")
def novel():
    table = Tabletop("bulletin")
    table.type(*example_lines())
    return GAME.book(table.view())


def everywhere(text):
    """A book with this text in each of the 17 places that show one."""
    blocks = [Block(kind, text) for kind in KINDS]
    blocks += [Block("paragraph", "Said.", speaker=text), Block("result", "Won.", detail=text)]
    return Book(text, text, (text,), (text,), (*blocks, Block("chapter", "Here", detail=text)), text)


def pages_of(book, format_name):
    """Each page as a tree. Parsing also shows that the markup is well formed."""
    content = render(book, format_name)
    if format_name == "md":
        return [ElementTree.fromstring(f"<body>{MarkdownIt().render(content.decode())}</body>")]
    if format_name == "html":
        return [ElementTree.fromstring(content).find("body")]
    with ZipFile(BytesIO(content)) as archive:
        return [
            ElementTree.fromstring(archive.read(name))[1] for name in archive.namelist() if ".xhtml" in name
        ]


def text_of(book, format_name):
    return "\n".join("".join(page.itertext()) for page in pages_of(book, format_name))


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("text", MARKUP)
def test_peoples_text_stays_text(text, format_name):
    shown = text_of(everywhere(text), format_name)
    assert shown.count(clean(text)) >= 17
    assert clean(shown) == shown


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_novel_has_its_title_page_cast_acts_and_chapters_in_order(novel, format_name):
    landmarks = [
        "the Stolen Tuesday",
        "By Ana, Ben and Cy",
        "Purser Hobb",
        "Act I",
        "Eppings on High St.",
        "it was snowing. Of Tuesday",
        "Flashback: Miranda",
        "it hails lost buttons",
        "Act III",
        "The End",
        "Matthew Rasmussen",
    ]
    assert re.search(".*".join(map(re.escape, landmarks)), text_of(novel, format_name), re.DOTALL)


@pytest.mark.parametrize("format_name", FORMATS)
def test_any_games_story_keeps_its_speakers_results_and_notes(format_name):
    table = Tabletop(COINS)
    table.type("/enter Ada", "/scene The Bank", "Two\nlines.\n\nAnd more.", "/dice 2d6 = 3 4", "/ooc Pizza?")
    shown = text_of(COINS.book(table.view()), format_name)
    assert re.search(
        r"Ada has 0.*Scene 1: The Bank.*Banker:? Two\s*lines.\s+And more.*: 7\s+\[3 4\]", shown, re.DOTALL
    )
    assert "Pizza" not in shown


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_book_with_no_story_exports(format_name):
    assert "Nothing yet" in text_of(EMPTY, format_name)


def test_a_character_sheet_is_set_as_one_page_with_no_contents():
    blocks = tuple(Block(kind, word) for word in "abc" for kind in ("chapter", "entry"))
    body = pages_of(EMPTY._replace(blocks=blocks), "html")[0]
    assert (body.get("class"), body.find("nav")) == ("sheet", None)


def test_the_web_page_needs_nothing_else_and_its_links_land(novel):
    page = render(novel, "html").decode()
    assert not re.search(r"src=|url\(|@import|<link|<script", page)
    links = re.findall(r'href="([^"]*)"', page)
    assert links == [f"#{each}" for each in re.findall(r' id="([^"]*)"', page)]
    assert len(links) == 12


@pytest.mark.parametrize("book", [EMPTY, everywhere("a & b")])
def test_an_epub_starts_with_its_type_and_lists_every_page(book):
    with ZipFile(BytesIO(render(book, "epub"))) as archive:
        first = archive.infolist()[0]
        assert (first.filename, first.compress_type) == ("mimetype", ZIP_STORED)
        package = ElementTree.fromstring(archive.read("book/package.opf"))
        listed = {f"book/{item.get('href')}" for item in package.findall(".//{*}item")}
        assert listed == set(archive.namelist()[3:])


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="epubcheck is not installed")
def test_the_epub_passes_epubcheck(novel, tmp_path):
    # It is slow to start, so one book holds the novel, a story's other blocks, and every awkward text.
    awkward = everywhere(" ".join(MARKUP))
    path = tmp_path / "book.epub"
    path.write_bytes(
        render(awkward._replace(blocks=(Block("note", "First."), *novel.blocks, *awkward.blocks)), "epub")
    )
    program = shutil.which("epubcheck")
    # Debian installs the bare jar under this name.
    command = (
        ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", program]
        if is_zipfile(program)
        else [program]
    )
    checked = subprocess.run(
        [*command, "--failonwarnings", path], capture_output=True, text=True, check=False
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_a_line_that_the_players_did_not_see_is_marked_secret():
    table = Tabletop(COINS)
    table.type("/enter Ada", "/enter Spy hidden")
    notes = [block.text for block in COINS.book(table.view()).blocks]
    assert [note.endswith("(secret)") for note in notes] == [False, True]


def test_red_cards_are_red():
    page = pages_of(EMPTY._replace(blocks=(Block("result", "Won.", detail="10♥ K♠ A♦"),)), "html")[0]
    assert [each.text for each in page.findall(".//span[@class='red']")] == ["10♥", "A♦"]
