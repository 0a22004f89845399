import json

from matinee.games.core.kinds import Option
from screens.fields.choice import ChoiceField, YesNoField
from screens.fields.field import Field
from screens.fields.listing import Amount
from screens.fields.number import NumberField
from screens.fields.pick import PickField
from screens.fields.text import PathField, ProseField, TextField
from tests.screens.fields.sample_form import options, sample_form

CAST = options("Ada", "Bo", "Bea", "Cy")


def one_of_each():
    return [
        TextField("Name", suggest=CAST),
        ProseField("Notes"),
        NumberField("Target", 3, -9, 20),
        YesNoField("Secretly"),
        ChoiceField("Who", CAST, amount=Amount(-2, 2)),
        PickField("Foes", CAST),
        PathField("File"),
    ]


async def test_each_field_is_one_row_and_lets_the_forms_keys_through():
    fields = one_of_each()
    async with sample_form(*fields) as app:
        assert [field.size.height for field in fields] == [1] * 7
        for field in fields:
            for key in ("enter", "escape", "up", "down", "tab", "shift+tab"):
                field.focus_control()
                await app.press(key)
                assert app.reached.pop() == key
        assert app.changed == app.submitted == []
        assert [label.query_ancestor(Field).control for label in app.query(".-focused")] == [app.focused]
        for field in fields:
            field.focus_control()
            own = [each for each in app.active_bindings.values() if each.node in (field, field.control)]
            assert own and all(each.binding.id for each in own)


async def test_drafts_restore_every_field_silently_and_nonsense_is_ignored():
    fields, fresh = one_of_each(), one_of_each()
    async with sample_form(*fields) as app:
        await app.press("Z", "tab", "a", "ctrl+n", "b", "tab", "7", "tab", "y", "tab", "c", "+")
        await app.press("tab", *"bo,a", "tab", "f")
        assert set(app.changed) == set(fields)
        drafts = json.loads(json.dumps([field.draft for field in fields]))
    async with sample_form(*fresh) as app:
        for field, draft in zip(fresh, drafts, strict=True):
            field.draft = draft
            for nonsense in (1.5, [[]], {"picks": 3}):
                field.draft = nonsense
        assert [field.value for field in fresh] == ["Z", "a\nb", 7, True, "cy", ["bo", "ada"], "f"]
        assert "Cy +1" in await app.shown()
        assert app.changed == []


async def test_markup_shows_as_typed_everywhere():
    text = "[/][red]x[@click=app.quit]x[/]"
    offered = [Option(1, text, text)]
    fields = [
        TextField("a", suggest=offered, placeholder=text),
        ChoiceField("b", offered),
        PickField("c", offered, [1]),
        NumberField("[/][red]x", 1, 0, 2, describe=lambda _: text),
        ProseField("e", text),
    ]
    async with sample_form(*fields, size=(100, 16)) as app:
        assert "[/][red]x  " in await app.shown()
        assert (await app.shown()).count(text) == 6
        for _ in range(3):
            await app.press("space")
            assert (await app.shown()).count(text) == 8
            await app.press("tab")


async def test_suggestions_are_taken_by_key_and_never_forced():
    async with sample_form(field := TextField("Name", suggest=CAST)) as app:
        await app.press("b")
        assert (await app.shown()).split() == ["Name", "b", "Bo", "Bea"]
        await app.press("enter")
        assert (field.value, app.reached) == ("b", ["enter"])
        for expected in ("Bo", "Bea", "Bo"):
            await app.press("right")
            assert field.value == expected
        await app.press("backspace", "down", "down", "enter")
        assert (field.value, app.reached) == ("Bea", ["enter"])
        await app.paste(" the\nBold\n")
        assert field.value == "Bea the Bold"


async def test_numbers_are_typed_and_stepped():
    async with sample_form(field := NumberField("Target", 3, -9, 20)) as app:
        for keys, number in [("12", 12), ("+=", 14), ("-", 13), ("-4", -4), (["left"], -5), ("x7", 7)]:
            await app.press(*keys)
            assert field.value == number
        await app.press("7", "enter")
        assert (app.refused, app.reached) == (["Target runs from -9 to 20, so it cannot be 77."], [])
        assert "77" in await app.shown()
        await app.press("8", "enter")
        assert (field.value, app.reached) == (8, ["enter"])


async def test_only_an_optional_number_can_be_blank():
    fields = NumberField("A", 12, 1, 20, optional=True), NumberField("B", 5, 1, 20)
    async with sample_form(*fields) as app:
        await app.press("backspace", "backspace", "tab", "backspace", "tab")
        assert [field.value for field in fields] == [None, 1]
        assert (await app.shown()).split() == ["A", "–", "B", "1"]


async def test_a_choice_steps_spells_lists_and_outlasts_its_option():
    cast = list(CAST)
    async with sample_form(field := ChoiceField("Who", lambda: cast)) as app:
        for keys, value in [
            (["left"], "cy"),
            ("b", "bo"),
            ("b", "bea"),
            (["space", "up", "enter"], "bo"),
            (["space", "up", "escape"], "bo"),
            (["space", "up", "space"], "ada"),
            ("be", "bea"),
        ]:
            await app.press(*keys)
            assert field.value == value
        assert app.reached == []
        gone = cast.pop(2)
        field.refresh_options()
        assert field.value == "ada"
        cast.append(gone)
        field.refresh_options()
        assert "‹ Bea ›" in await app.shown()


async def test_yes_or_no():
    async with sample_form(field := YesNoField("Secretly")) as app:
        for key, value in [("space", True), ("y", True), ("n", False), ("right", True)]:
            await app.press(key)
            assert field.value is value
        await app.pilot.click(field.control)
        assert (field.value, len(app.changed)) == (False, 4)


async def test_file_names_complete_for_the_local_user_only(tmp_path, monkeypatch):
    (tmp_path / "tales").mkdir()
    for name in ("tales/one.toml", "tales/other.toml", "tales/old.png"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    async with sample_form(field := PathField("File", suffixes=[".toml"]), local=True) as app:
        await app.press("t", "tab", "tab")
        assert (await app.shown()).split() == ["File", "tales/o", "one.toml", "other.toml"]
        await app.press("down", "enter", "tab")
        assert (field.value, app.reached) == ("tales/one.toml", ["tab"])
    async with sample_form(PathField("File")) as app:
        await app.press("t", "right", "tab")
        assert (await app.shown()).split() == ["File", "t"]
