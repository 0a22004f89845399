import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matinee.commands.moves.scenes import PrepareScenes
from matinee.files.scenarios import scenes_of, shipped_scenario, shipped_scenarios
from matinee.files.toml_text import Document
from matinee.games.core.desk import PreparedScene
from matinee.games.core.refusals import Refusal
from tests.support.coins import COINS
from tests.support.tabletop import Tabletop

CLEAN = '''title = "The Job"
game = "bust"

[[scene]]
title = "Café"
read = """
Rain.
[[not a header]] # nor a comment"""
notes = ["It’s a trap."]

[[scene]]
title = "Vault"

[[scene.threat]]
name = "Old coins man"
coins = 3
hidden = true
'''
SCENES = (
    PreparedScene("", "Café", "Rain.\n[[not a header]] # nor a comment", ("It’s a trap.",)),
    PreparedScene("", "Vault", threats=('"Old coins man" coins 3 hidden',)),
)


def read(tmp_path, content):
    path = tmp_path / "job.toml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return scenes_of(Document.from_path(path), Tabletop(COINS).view())


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" = ", "\u00a0=\u00a0"),
        f"```toml\n{CLEAN}```\n",
        CLEAN.replace("title", "Title").replace("[[scene", "[[SCENE").replace('"bust"', '"Bust"'),
        CLEAN.replace("= 3", '= "3"').replace("true", '"Yes"'),
        CLEAN.replace('["It’s a trap."]', '"It’s a trap."'),
    ],
    ids=range(13),
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, content):
    assert read(tmp_path, content) == SCENES


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Vault"', "“Vault”", "line 12: curly quotes"),
        ('"Vault"', "d8", 'line 12: text needs quotes. Write "d8".'),
        ('"Vault"', '"Vault', "line 12: a quote is not closed"),
        ('"Vault"', '"Café"', "line 12: an earlier scene has this title"),
        ('title = "Vault"', "", "line 11: title is missing"),
        ('title = "Vault"', 'title: "Vault"', "line 12: use = between"),
        ('"Vault"', '"C:\\maps"', "line 12: a backslash in quoted text must be doubled."),
        ('"Vault"', '"' + '\\"' * 200_000, "line 12: a quote is not closed"),
        ('title = "Vault"', "a." * 100_000 + "a = 1", "line 12: this is nested too deeply"),
        ("notes", "ntoes", "line 9: “ntoes” is not a key here. Did you mean notes?"),
        ("coins = 3", "cions = 3", "line 16: “cions” is not a key here. Did you mean coins?"),
        ("coins = 3", "coins = 30", "line 16: coins: Coins must be from 0 to 9, not 30."),
        ("coins = 3", "coins = 3\nCoins = 4", "line 17: “coins” is given twice, here and on line 16"),
        ("true", "True", "line 17: write true, in small letters."),
        ('"bust"', '"bsu"', "line 2: this is for “bsu”"),
        ('["It’s a trap."]', "[" * 5000, "line 9: this is nested too deeply"),
        ('["It’s a trap."]', "{a = 1}", "line 9: notes must be text in quotes, not a table."),
        ("= 3", "= " + "9" * 5000, "a number that is far too long"),
        ("Rain.", "x" * 1_000_001, "too large: the limit is 1,000 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_gets_the_file_the_line_and_the_mend(tmp_path, old, new, message):
    with pytest.raises(Refusal) as refused:
        read(tmp_path, CLEAN.replace(old, new))
    assert "job.toml" in str(refused.value)
    assert message in str(refused.value)


def test_no_mend_is_looked_for_in_a_file_that_tomllib_takes(tmp_path, monkeypatch):
    for name in ("Outline", "as_saved"):
        monkeypatch.delattr(f"matinee.files.toml_text.{name}")
    assert read(tmp_path, CLEAN) == SCENES


def test_a_mend_does_not_depend_on_the_words_of_tomllib(monkeypatch):
    def refuse(text):
        raise tomllib.TOMLDecodeError("Nein (bei Zeile 1, Spalte 9)")

    monkeypatch.setattr(tomllib, "loads", refuse)
    with pytest.raises(Refusal, match="line 1: write true, in small letters"):
        Document("job", "ascii = True\n")


@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.text("\"'[]{}=#.,\\\n a1", max_size=4))
def test_any_slip_is_read_or_refused(at, cut, typed):
    try:
        scenes = scenes_of(Document("job", CLEAN[:at] + typed + CLEAN[at + cut :]), Tabletop(COINS).view())
    except Refusal as refusal:
        assert str(refusal).startswith("job")
    else:
        assert all(scene.title for scene in scenes)


@pytest.mark.parametrize("name", shipped_scenarios("bust"))
def test_every_scene_of_a_shipped_scenario_opens(name):
    game = "bust"
    table = Tabletop(game, ready=True)
    scenes = scenes_of(shipped_scenario(game, name), table.view())
    table.do(PrepareScenes(scenes))
    assert scenes
    for scene in scenes:
        table.type("/next")
        assert table.view().desk.scene_title == scene.title
