import random

import pytest
from click.testing import CliRunner

from matinee.commands.moves.pages.reading import numbers_now
from matinee.commands.moves.pages.writing import ImportPages, SavePage
from matinee.files.page_folders import read_pages, write_pages
from matinee.games.core.pages.markdown import without_secrets
from matinee.games.core.pages.roll_table import roll_table_of
from matinee.games.core.refusals import Refusal
from matinee.storage.replay import read_table
from matinee.storage.table_list import find_table
from tests.support.tabletop import Tabletop
from tui.cli.main import matinee

TITLES = [
    "../up",
    "/etc/x",
    "a/b",
    "a_b",
    "a\\b",
    "CON",
    "nul.txt",
    ".",
    "..",
    "x.",
    "李" * 200,
    'Q: "x"',
    "#1",
    "a.md",
]
PIECES = [
    "---",
    "---",
    "tags: x",
    "matinee-kind: npc",
    "```toml",
    'game = "bust"',
    "```",
    "",
    "  - é",
    "Hi  ",
]


def held(table):
    view = table.view()
    return {
        each.title: (each.text, each.kind, each.closed, numbers_now(view, each)) for each in view.pages.own
    }


def bring_in(table, source):
    arrivals = read_pages(table.view(), source)
    table.do(ImportPages(tuple(arrivals.pages)))
    return arrivals.warnings


@pytest.mark.parametrize("seed", range(5))
def test_any_title_and_text_survive_a_trip_and_stay_in_the_folder(seed, tmp_path):
    rng, table, other = random.Random(seed), Tabletop("bust"), Tabletop("bust")
    for title in (*TITLES, *map(str, range(40))):
        text = rng.choice(["", "---\n", '```toml\ngame = "bust"\n```\n']) + "\n".join(
            rng.choices(PIECES, k=6)
        )
        table.do(SavePage(title, text, kind=rng.choice(["page", "note", "npc", "thread"])))
    table.type("/thread Who?", "/close Who?", "/threat Vex 3", "/npc Vex: ```toml")
    folder = tmp_path / "deep" / "vault"
    write_pages(table.view(), folder)
    assert {path.parent for path in tmp_path.rglob("*.md")} == {folder}
    bring_in(other, folder)
    assert held(other) == held(table)
    assert read_pages(table.view(), folder).pages == []


@pytest.mark.parametrize("game", ["bust", "bsu", "leftovers", "scattershot"])
def test_a_villain_moves_to_another_table(game, tmp_path):
    table, other = Tabletop(game, ready=True), Tabletop(game)
    names = [each.name for each in table.view().cast if not each.playable]
    table.type(*(f'/npc "{name}": Wicked.' for name in names))
    write_pages(table.view(), tmp_path / "out")
    bring_in(other, tmp_path / "out")
    other.type(*(f'/enter "{name}"' for name in names))
    assert [each.name for each in other.view().cast] == names
    assert held(other) == held(table)


def test_a_file_that_differs_is_never_written_over(tmp_path):
    table = Tabletop("bust")
    table.type("/page A: One.", "/page B: Two.")
    (tmp_path / "B.md").write_text("Mine.")
    with pytest.raises(Refusal, match=r"B\.md is already there"):
        write_pages(table.view(), tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.glob("*.md")] == [("B.md", "Mine.")]


def test_a_vault_is_taken_as_people_have_it(tmp_path):
    files = {
        "Docks.md": b"\xef\xbb\xbf---\r\ntags: [place]\r\n---\r\nSee [[People/Index]].\r\n\t- wet\r\n",
        "People/Index.MD": "Café\rbar".encode("utf-16"),
        "Places/Index.md": "Café".encode("cp1252"),
        "People/Ogre.md": b'Big.\n\n```toml\ngame = "Bust"\nCards = "6"\n```\n\nSlow.\n',
        "People/Alien.md": b'```toml\ngame = "bsu"\n```',
        ".trash/Gone.md": b"x",
        "map.png": b"\x89PNG\0",
    }
    for name, content in files.items():
        (tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "vault" / name).write_bytes(content)
    table = Tabletop("bust")
    numbers, encoding = bring_in(table, tmp_path / "vault")
    assert "kept as text" in numbers
    assert "Index.md was read as Windows-1252" in encoding
    assert held(table) == {
        "Docks": ("---\ntags: [place]\n---\nSee [[People/Index]].\n    - wet", "page", False, None),
        "People/Index": ("Café\nbar", "page", False, None),
        "Places/Index": ("Café", "page", False, None),
        "Ogre": ("Big.\n\nSlow.", "npc", False, {"cards": 6}),
        "Alien": ('```toml\ngame = "bsu"\n```', "page", False, None),
    }
    assert "Linked from: Docks" in table.type("/page People/Index")


@pytest.mark.parametrize("space", [" ", "\u00a0"])
def test_spaces_of_any_kind_and_at_the_ends_of_lines_change_no_meaning(space, tmp_path):
    text = '---\nmatinee-title: Vex\n---\n- Rain\n secret: spy\n``` toml\ngame = "bust"\ncards = 5\n```\n'
    (tmp_path / "x.md").write_text(text.replace("\n", " \n").replace(" ", space), encoding="utf-8")
    (page,) = read_pages(Tabletop("bust").view(), tmp_path / "x.md").pages
    assert (page.title, page.kind, page.numbers) == ("Vex", "npc", {"cards": 5})
    assert [row.text for row in roll_table_of(page.text).rows] == ["Rain"]
    assert without_secrets(page.text).split() == ["-", "Rain"]


def test_a_title_survives_a_system_that_cannot_spell_it(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    table, other = Tabletop("bust"), Tabletop("bust")
    table.type("/page Zoë: A spy.")
    write_pages(table.view(), tmp_path)
    bring_in(other, tmp_path / "Zo_.md")
    assert held(other) == held(table)


def test_a_file_that_empties_a_page_is_named(tmp_path):
    table = Tabletop("bust")
    table.type("/page Vex: A spy.")
    (tmp_path / "Vex.md").touch()
    assert bring_in(table, tmp_path) == [f"{tmp_path / 'Vex.md'} is empty, and so “Vex” now is."]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('---\nmatinee-kind: npc\n---\nHi\n```toml\ngame = "bust"\ncrads = 4\n```', "line 7: “crads”"),
        ('```toml\ngame = "bust"\ncards = 400\n```', "cards must be from 0 to"),
        (
            '```toml\ngame = "bust"\ncards = 4\ndrags = [{name = "Slow", cards = 99}]\n```',
            "“Slow” must be from 1 to",
        ),
        ("---\nmatinee-kind: villain\n---\n", "matinee-kind must be"),
        ("x" * 50_001, "limit is 50,000"),
        ("PK\3\4\0", "not a text file"),
    ],
    ids=["key", "number", "drag", "kind", "length", "binary"],
)
def test_a_faulty_import_names_the_file_and_changes_nothing(text, fault, tmp_path):
    def run(*words):
        return CliRunner().invoke(matinee, [*map(str, words)], catch_exceptions=False).output

    run("new", "bust", "Camp")
    vault = tmp_path / "vault"
    vault.mkdir()
    (vault / "A.md").write_text("Fine.")
    (vault / "B.md").write_text(text)
    with pytest.raises(Refusal, match=rf"B\.md.*{fault}"):
        run("pages", "Camp", "--from", vault)
    assert read_table(find_table("Camp")).entries == 1
    assert run("pages", "Camp", "--from", vault / "A.md") == "1 page added, 0 replaced, 0 unchanged.\n"
    run("pages", "Camp", "--to", tmp_path / "out")
    assert (tmp_path / "out" / "A.md").read_text() == "Fine.\n"
