import re
from xml.etree import ElementTree

import pytest

from matinee.files.exports.cover.layout import cover
from matinee.files.exports.cover.lettering import capitals
from matinee.files.exports.cover.scene import Scene, pieces_of
from matinee.games.bulletin.rules.setting import SETTING
from matinee.games.core.book import Book

LAYERS = ("backdrops", "landscapes", "craft", "figures")


def book(title, *themes):
    return Book(title, "An adventure", ("Ana", "Ben"), (), (), "Credit", themes)


def shows(picture, layer, name):
    return all(run in picture for run in re.split(r"\$\w+", pieces_of(layer)[name].svg))


def test_a_book_always_has_the_same_cover_and_others_have_others():
    assert cover(book("The Plot")) == cover(book("The Plot"))
    scenes = [Scene(f"Plot {number}", ("Steampunk",)) for number in range(20)]
    assert len({scene.colours["high"] for scene in scenes}) > 1
    assert len({scene.draw() for scene in scenes}) == 20


def test_the_title_and_the_themes_choose_the_picture():
    picture = cover(book("The Lost Fleet", "Mythos"))
    assert shows(picture, "backdrops", "tentacles")
    assert shows(picture, "landscapes", "sea")
    assert not any(shows(cover(book(f"Plot {number}")), "backdrops", "tentacles") for number in range(20))


def test_every_theme_calls_for_some_piece():
    cues = {cue for layer in LAYERS for piece in pieces_of(layer).values() for cue in piece.cues.split()}
    assert {theme.split()[0].lower() for theme in SETTING.themes} <= cues


def test_every_piece_can_be_drawn():
    for layer in LAYERS:
        for name, piece in pieces_of(layer).items():
            picture = cover(book(piece.cues))
            ElementTree.fromstring(picture)
            assert shows(picture, layer, name)


@pytest.mark.parametrize(
    "title",
    [
        "X",
        "Admiral Bulletin and the " + "Frankly Improbable " * 10 + "Affair",
        "W" * 200,
        "ブレティン提督と失われた艦隊の謎、そして「黒い星」" * 3,
        "الأميرال والأسطول المفقود",
        "एडमिरल और खोया हुआ बेड़ा",
        "$5 & <b> 🚀",
    ],
)
def test_any_title_is_lettered_whole_inside_the_cover(title):
    rows = ElementTree.fromstring(cover(book(title))).findall(".//{*}defs//{*}text")
    rows.sort(key=lambda row: float(row.get("y")))
    assert "".join(row.text for row in rows).replace(" ", "").upper() == title.replace(" ", "").upper()
    assert all(float(row.get("textLength")) <= 520 and 76 < float(row.get("y")) < 340 for row in rows)


def test_only_greek_loses_its_accents_in_capitals():
    assert capitals("Ο Ναύαρχος, café, чёрный") == "Ο ΝΑΥΑΡΧΟΣ, CAFÉ, ЧЁРНЫЙ"
