import re
import shutil
import subprocess
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZIP_STORED, ZipFile, is_zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from matinee.files.exports import FORMATS, render
from matinee.games.bulletin.game import GAME
from matinee.games.core.book import Block, Book
from matinee.games.core.prose import ProseLine
from matinee.text import clean
from tests.matinee.games.bulletin.tables import example_lines, with_locations
from tests.support.coins import COINS
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop

MARKUP = [
    *AWKWARD_TEXTS,
    "<script>x</script>",
    "&amp; &#x202e;",
    "a * b_c `d` \\n (c)",
    "# d",
    "1. e",
    "![f](g)",
    "h\uffff",
]
KINDS = ("part", "chapter", "paragraph", "result", "note", "synopsis", "break", "end", "entry", "quotation")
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
        "Contents",
        "The Date Line",
        "Minds the front desk",
        "Purser Hobb",
        "First seen in Chapter 3",
        "Act I",
        "Eppings on High St.",
        "it was snowing. Of Tuesday",
        "Flashback: Miranda",
        "it hails lost buttons",
        "Act III",
        "The End",
        "Who Wrote What",
        "Won the Awesome",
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
    assert not re.search(r"src=|url\([^#]|@import|<link|<script", page)
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="([^"]*)"', page)) <= {f"#{each}" for each in ids}
    assert len(re.findall("<a href", page)) == 14


@pytest.mark.parametrize("book", [EMPTY, everywhere("a & b")])
def test_an_epub_starts_with_its_type_and_lists_every_page(book):
    with ZipFile(BytesIO(render(book, "epub"))) as archive:
        first = archive.infolist()[0]
        assert (first.filename, first.compress_type) == ("mimetype", ZIP_STORED)
        package = ElementTree.fromstring(archive.read("book/package.opf"))
        listed = {f"book/{item.get('href')}" for item in package.findall(".//{*}item")}
        assert listed == set(archive.namelist()[3:])
        assert package.find(".//{*}item[@properties='cover-image']").get("href") == "cover.svg"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("epubcheck"), reason="epubcheck is not installed")
def test_the_epub_passes_epubcheck(novel, tmp_path):
    # It is slow to start, so one book holds the novel, a story's other blocks, and every awkward text.
    awkward = everywhere(" ".join(MARKUP))._replace(last_page=novel.last_page)
    path = tmp_path / "book.epub"
    blocks = (Block("note", "First."), *novel.blocks, *awkward.blocks)
    path.write_bytes(render(awkward._replace(blocks=blocks), "epub"))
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


def tagged(book, format_name, tag):
    """The text of every such element, with its spaces evened out and no colons."""
    found = (each for page in pages_of(book, format_name) for each in page.iterfind(f".//{{*}}{tag}"))
    return [" ".join("".join(each.itertext()).replace(":", "").split()) for each in found]


@pytest.mark.parametrize("format_name", FORMATS)
def test_every_game_has_italics_and_real_quotes(format_name):
    table = Tabletop(COINS)
    table.type('"It\'s *not\n\nmine*..." 2*3*4 <b>')
    book = COINS.book(table.view())
    assert tagged(book, format_name, "em")[-2:] == ["not", "mine"]
    assert re.search(r"“It’s not\s+mine…” 2\*3\*4 <b>", text_of(book, format_name))


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_serial_has_each_part_once_in_its_headings_and_contents(format_name):
    parts = ("Part 1: Fog", "Part 1: Fog", "Part 2: Fire")
    chapters = [Block("chapter", name, part=part) for name, part in zip("ABC", parts, strict=True)]
    book = EMPTY._replace(blocks=(Block("part", "Act I"), *chapters))
    assert tagged(book, format_name, "h2") == ["Contents", "Part 1 Fog", "Part 2 Fire"]
    assert tagged(book, format_name, "li") == ["Part 1 Fog A B", "A", "B", "Part 2 Fire C", "C"]


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_titled_chapter_keeps_its_location_under_the_title(format_name):
    book = EMPTY._replace(blocks=(Block("chapter", "Zanzibar", detail="Chapter 2", title="Cloves"),))
    assert re.search(r"Chapter 2:? Cloves\s+Zanzibar", text_of(book, format_name))


def test_a_title_cannot_end_the_style_of_the_web_page():
    page = render(EMPTY._replace(title='"; } </style><p>'), "html").decode()
    assert page.count("</style>") == 1
    assert re.search(r'content: "(\\[0-9a-f]{6})+"', page)


@pytest.mark.parametrize("format_name", FORMATS)
def test_no_location_is_exported_before_its_chapter(format_name):
    table = with_locations()
    table.type("/chapter Eppings", "/chapter Attic of neb")
    shown = text_of(GAME.book(table.view()), format_name)
    assert "The Test" in shown
    assert not re.search("attic|bog|crypt|dune", shown, re.IGNORECASE)


@given(st.text("ac1é× ,.;:?!()+-'*#\n\x85\u0301\u202e", min_size=1))
def test_a_lone_line_is_written_in_markdown_as_it_is_in_a_paragraph(text):
    alone, flowed = Block("paragraph", text), Block("paragraph", text, lines=(ProseLine(text),))
    assert render(Book("", "", (), (), (alone,), ""), "md") == render(
        Book("", "", (), (), (flowed,), ""), "md"
    )


def test_red_cards_are_red():
    page = pages_of(EMPTY._replace(blocks=(Block("result", "Won.", detail="10♥ K♠ A♦"),)), "html")[0]
    assert [each.text for each in page.findall(".//span[@class='red']")] == ["10♥", "A♦"]
