import re

import pytest

from docs.tools import reference
from matinee.files.scenarios import scenes_of
from matinee.files.toml_text import Document
from matinee.storage.paths import settings_file, themes_folder
from screens.preferences import load_preferences
from tests.support.paths import ROOT
from tests.support.playing import playing
from tests.support.tabletop import Tabletop
from themes import load_colours

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return [code for kind, code in re.findall(r"```(\w*)\n(.*?)```", text, re.DOTALL) if kind == language]


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


async def test_the_reference_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == await reference.reference(), reference.__doc__
    assert reference.GLOSSARY.read_text(encoding="utf-8") == reference.glossary(), reference.__doc__


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_consoles_example_lines_play():
    table = Tabletop("bust", ready=True)
    table.type(*"".join(blocks("console.md", "")).strip().split("\n"))
    assert table.view().desk.counters[0].size == 6
    assert table.view().desk.prepared[0].title == "The Vault"


def test_the_campaigns_example_lines_play():
    table = Tabletop("bust", ready=True)
    ana = table.admit("Ana")
    table.type(*"".join(blocks("campaign.md", "")).strip().split("\n"))
    assert table.view(ana).pages.linked("Docks").text == "They flood at dusk."
    assert "The tide is wrong." in table.view().pages.linked("Rumours").text


@pytest.mark.parametrize(
    ("game", "someone"), [("bust", "Kit Marlowe"), ("leftovers", "Odile"), ("scattershot", "Ferryman")]
)
def test_a_games_example_lines_play(game, someone):
    table = Tabletop(game, ready=True)
    lines = [line for block in blocks(f"{game}.md", "") for line in block.splitlines() if line[0] == "/"]
    # A remark may follow a line, after a gap.
    table.type(*(line.partition("   ")[0] for line in lines))
    assert someone in " ".join(table.story())


async def test_the_example_files_read():
    scenario, settings, theme = blocks("files.md", "toml")
    assert "Watchman" in scenes_of(Document("example", scenario), Tabletop("bust").view())[0].threats[0]
    themes_folder().mkdir(parents=True)
    settings_file().write_text(settings)
    (themes_folder() / "ink.toml").write_text(theme)
    assert load_preferences()["ascii"] is True
    assert load_colours("ink").named["accent"] == "#000080"
    async with playing("bust") as gm:
        assert {"G", "f5"} <= {key.replace("F5", "f5") for key, _ in gm.page.live_keys()}
