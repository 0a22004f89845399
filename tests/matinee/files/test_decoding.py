import sys

import pytest
from click.testing import CliRunner

from matinee.files.decoding import decoded
from matinee.files.toml_text import Document
from matinee.games.core.refusals import Refusal
from matinee.storage.paths import settings_file, themes_folder
from screens.preferences import file_warnings, load_preferences
from tests.support.playing import playing, running
from tui.cli.main import matinee
from tui.local_app import LocalApp

WARNING = "was read as Windows-1252, so some letters may be wrong. Save it as UTF-8."
SHEET = 'game = "bust"\nname = "{}"\n'


def shell(*args, **options):
    return CliRunner().invoke(matinee, list(map(str, args)), catch_exceptions=False, **options)


@pytest.mark.parametrize("name", ["Kit", "é", "ÅÄÖ", "£5 €", "Zoë O’Neil", "Иван", "李小龍", "♠", "🎲🐉"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_misread_however_short(name, encoding):
    for text in (name, f"{name} "):
        assert decoded(text.encode(encoding), "x")[::2] == (text, [])
        sheet = SHEET.format(text)
        assert decoded(sheet.encode(encoding), "x", toml=True)[::2] == (sheet, [])


@pytest.mark.parametrize("name", ["é", "ÅÄÖ", "£5 €", "Zoë O’Neil"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
def test_toml_with_no_mark_is_read_as_it_was_saved(name, encoding):
    for text in (SHEET.format(name), SHEET.format(f"{name} ")):
        warnings = [f"x {WARNING}"] * (encoding == "cp1252")
        assert decoded(text.encode(encoding), "x", toml=True)[::2] == (text, warnings)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Иван", "cp1251"), ("さくら", "shift_jis"), ("李小龙", "gbk"), ("Åsa", "mac_roman")],
)
def test_another_code_page_is_never_read_in_silence(name, encoding, tmp_path):
    (path := tmp_path / "kit.toml").write_bytes(content := SHEET.format(name).encode(encoding))
    assert f"Warning: kit.toml {WARNING}" in shell("sheet", "check", path).stdout
    assert f"stdin {WARNING}" in shell("sheet", "check", "-", "--html", input=content).stderr


def test_a_refusal_says_how_the_file_was_read(tmp_path):
    (path := tmp_path / "kit.toml").write_bytes("name = Иван".encode("cp1251"))
    with pytest.raises(Refusal, match=WARNING):
        Document.from_path(path)


def test_a_program_is_no_text_file():
    with open(sys.executable, "rb") as program, pytest.raises(Refusal, match="x is not a text file"):  # noqa: PTH123
        Document("x", decoded(program.read(4000), "x", toml=True).text)


async def test_an_import_and_a_scenario_warn_at_the_table(tmp_path):
    (tmp_path / "kit.toml").write_bytes(SHEET.format("Zoë").encode("cp1252"))
    (tmp_path / "job.toml").write_bytes('[[scene]]\ntitle = "Café"'.encode("cp1252"))
    async with playing("bust", ready=False) as gm:
        for command, name in (("import", "kit.toml"), ("load", "job.toml")):
            await gm.line(f"/{command} {tmp_path / name}")
            assert f"{name} {WARNING}" in gm.message.text


async def test_settings_and_a_theme_warn_in_the_app_and_in_the_shell():
    themes_folder().mkdir(parents=True)
    (themes_folder() / "sepia.toml").write_bytes('based_on = "light"  # café'.encode("cp1252"))
    settings_file().write_bytes('theme = "sepia"  # café'.encode("cp1252"))
    warnings = [f"settings.toml {WARNING}", f"sepia.toml {WARNING}"]
    assert shell("roll", "bust", "3").stderr.splitlines() == [f"matinee: {each}" for each in warnings]

    def opened():
        app = LocalApp(load_preferences())
        app.opening_warnings = file_warnings(app.preferences)
        return app

    async with running(opened) as home:
        assert home.message.text == " ".join(warnings)
