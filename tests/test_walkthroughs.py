"""Each walk-through is followed from the page itself, so a page that drifts from the app fails here."""

from zipfile import ZipFile

import pytest

from tests.support.walkthrough import followed

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def test_a_first_evening(tmp_path):
    async with followed("first-evening.md"):
        story = (tmp_path / "night.html").read_text(encoding="utf-8")
    assert "ask for the key" in story
    assert "left boot" not in story


async def test_a_first_campaign(tmp_path):
    async with followed("first-campaign.md"):
        with ZipFile(tmp_path / "one.epub") as book:
            story = b"".join(map(book.read, book.namelist())).decode()
    assert "The getaway" in story
    assert "harbour master" not in story
    assert "The lamp is dark" not in story


async def test_a_first_solo_adventure(tmp_path):
    async with followed("first-solo.md"):
        story = (tmp_path / "tonight.html").read_text(encoding="utf-8")
    assert "I check my pockets" in story
    assert "The End" in story
