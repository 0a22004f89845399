import random
import shlex
import sys
from contextlib import contextmanager

import pytest
from textual import events

from screens.fields.editor import LONGEST_DRAFT, Editor
from tests.screens.fields.sample_form import sample_form


async def test_enter_submits_and_three_keys_break_the_line():
    async with sample_form(Editor()) as app:
        await app.pilot.press("a", "ctrl+n", "b", "alt+enter", "c", "shift+enter", "d", "enter")
        assert app.submitted == ["a\nb\nc\nd"]


async def test_readline_keys():
    async with sample_form(editor := Editor("it's one two-fold")) as app:
        for keys, text in [
            (["ctrl+w"], "it's one "),
            (["ctrl+left", "X"], "it's Xone "),
            (["ctrl+a", "ctrl+right", "Y"], "it'sY Xone "),
            (["alt+f", "ctrl+k"], "it'sY Xone"),
            (["alt+b", "ctrl+u"], "Xone"),
            (["delete", "ctrl+e", "shift+backspace"], "on"),
        ]:
            await app.press(*keys)
            assert editor.text == text
        await app.press("home")
        await app.send(events.Key("alt+d", "d"))
        assert editor.text == ""


@pytest.mark.parametrize("glyph", ["🇫🇷", "👨‍👩‍👧", "e\u0301"])
async def test_a_grapheme_is_typed_crossed_and_deleted_whole(glyph):
    async with sample_form(editor := Editor()) as app:
        await app.press(*glyph * 4, "backspace", "left", "left", "x", "right", "y", "delete")
        assert editor.text == f"{glyph}x{glyph}y"


async def test_it_grows_and_arrows_leave_only_from_the_outer_rows():
    async with sample_form(editor := Editor()) as app:
        assert editor.size.height == 1
        await app.paste("word " * 18)
        assert editor.size.height == 3
        await app.press("up", "up", "down", "down")
        assert app.reached == []
        await app.press("down", "up", "up", "up")
        assert app.reached == ["down", "up"]
        await app.paste("\n" * 9 + "last")
        assert "last" in await app.shown()
        assert editor.size.height == 4


async def test_other_keys_reach_the_parent():
    keys = ["escape", "tab", "f6", "f7", "pageup", "ctrl+c", "ctrl+x", "ctrl+o"]
    async with sample_form(editor := Editor("kept")) as app:
        await app.press(*keys)
        assert (app.reached, editor.text) == (keys, "kept")


@pytest.mark.parametrize(("local", "left"), [(False, "one"), (True, "one two")])
async def test_undo_goes_by_words_and_ctrl_z_is_for_guests(local, left):
    async with sample_form(editor := Editor(), local=local) as app:
        await app.press(*"one two six", "ctrl+underscore")
        assert editor.text == "one two"
        await app.press("ctrl+y")
        assert editor.text == "one two six"
        await app.press("ctrl+underscore", "ctrl+z")
        assert (editor.text, app.reached) == (left, ["ctrl+z"] * local)


async def test_a_paste_is_cleaned_and_kept_whole():
    async with sample_form(editor := Editor(placeholder="[/] [red]x")) as app:
        assert await app.shown() == "[/] [red]x"
        await app.paste("one\r\n\x1b[31mtwo\u202e\rthree")
        assert (editor.text, app.submitted) == ("one\ntwo\nthree", [])
        await app.paste(("x" * 30 + "\n") * 4000)
        assert len(editor.text) == LONGEST_DRAFT
        assert "100,000" in await app.shown()


@pytest.mark.parametrize(
    ("script", "text", "notice"),
    [
        ("open(sys.argv[1], 'a').write(' and more\\x1b[2J\\n')", "draft and more", ""),
        ("sys.exit(1)", "draft", "Your text is unchanged"),
    ],
)
async def test_the_outside_editor(monkeypatch, script, text, notice):
    resumed = []

    @contextmanager
    def suspend():
        yield
        resumed.append(True)

    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", f"import sys; {script}"]))
    async with sample_form(editor := Editor("draft"), local=True) as app:
        monkeypatch.setattr(app, "suspend", suspend)
        notices = []
        monkeypatch.setattr(editor, "notify", lambda words, **_: notices.append(words))
        await app.press("ctrl+o")
        assert (editor.text, resumed) == (text, [True])
        assert [notice in each for each in notices] == [True] * bool(notice)
        await app.press("ctrl+underscore")
        assert editor.text == "draft"


async def test_undoing_any_run_of_edits_gives_back_the_start():
    keys = "a 界 space ctrl+n ctrl+n backspace delete up down shift+up shift+left ctrl+w ctrl+u ctrl+k"
    chance = random.Random(1)
    async with sample_form(editor := Editor("start " * 9), size=(12, 8)) as app:
        await app.press(*chance.choices([*keys.split(), "ctrl+underscore", "ctrl+y"], k=80))
        for _ in range(80):
            editor.undo()
        assert editor.text == "start " * 9
