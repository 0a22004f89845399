import json

from screens.fields.listing import Amount
from screens.fields.pick import PickField
from tests.screens.fields.sample_form import options, sample_form

FOES = options("Cousin A", "Cousin B", "Wolf", "Half-orc")


def read(words):
    name, _, number = words.partition(" ")
    if words == "Cousins":
        return ["cousin a", "cousin b"]
    return [(name, int(number))] if number.isdigit() else []


def open_field():
    return PickField("Foes", FOES, read=read, write=lambda foe: f"{foe[0]} {foe[1]}")


async def test_enter_comma_and_tab_pick_and_then_enter_reaches_the_form():
    async with sample_form(field := PickField("Foes", FOES)) as app:
        await app.press("c", "enter", "c", ",", "w", "tab", "enter")
        assert (field.value, app.reached) == (["cousin a", "cousin b", "wolf"], ["tab", "enter"])
        await app.press("backspace")
        assert field.value == ["cousin a", "cousin b"]
        await app.press("ctrl+u")
        assert (field.value, len(app.changed)) == ([], 5)


async def test_space_lists_and_ticks_and_enter_never_unticks():
    async with sample_form(field := PickField("Foes", FOES)) as app:
        await app.press("space", "space", "down", "space", "space", "down", "space", "enter")
        assert (field.value, field.is_open, app.reached) == (["cousin a", "wolf"], False, ["enter"])
        await app.press("right", "space", "tab")
        assert field.value == ["cousin a", "wolf", "cousin b"]


async def test_words_that_match_nothing_and_picks_past_the_limit_are_refused_and_kept():
    async with sample_form(field := PickField("Foes", FOES, ["wolf", "cousin a"], most=2)) as app:
        await app.press("z", "enter", "tab")
        assert app.refused == ["Nothing on the list for Foes matches “z”."] * 2
        await app.press("escape", "h", "enter")
        assert (app.refused[2:], field.editor.text, app.reached) == (["Foes takes at most 2."], "h", [])


async def test_a_single_pick_or_a_guess_is_replaced():
    single, guess = PickField("A", FOES, ["wolf"], most=1), PickField("B", FOES, ["wolf"])
    guess.guessed = True
    async with sample_form(single, guess) as app:
        await app.press("h", "tab", *"h,c,")
        assert (single.value, guess.value) == (["half-orc"], ["half-orc", "cousin a"])


async def test_words_are_read_as_a_command_would_and_survive_in_a_draft():
    async with sample_form(field := open_field()) as app:
        await app.press(*"Cousins,Bear 5", "enter", "w")
        assert field.value == ["cousin a", "cousin b", ("Bear", 5)]
        fresh = open_field()
        fresh.draft = json.loads(json.dumps(field.draft))
        assert (fresh.value, fresh.editor.text) == (field.value, "w")


async def test_a_pick_that_is_not_on_the_list_can_be_repeated():
    async with sample_form(field := PickField("Foes", FOES, repeats=True, read=read)) as app:
        await app.press(*"Bear 5,+")
        assert field.value == [("Bear", 5)] * 2


async def test_repeats_are_counted():
    async with sample_form(field := PickField("Foes", FOES, repeats=True)) as app:
        await app.press(*"w,w,++-")
        assert field.value == ["wolf"] * 3
        assert "Wolf ×3" in await app.shown()


async def test_amounts_follow_the_lit_option_or_the_last_pick():
    async with sample_form(field := PickField("With", FOES, amount=Amount(-2, 2))) as app:
        await app.press(*"w+++", *"half-o,-", "space", "right", "enter")
        assert field.amounts == [("wolf", 2), ("half-orc", -1), ("cousin a", 1)]
        assert "Wolf +2" in await app.shown()


async def test_another_seats_move_disturbs_nothing():
    foes = list(FOES)
    async with sample_form(field := PickField("Foes", lambda: foes, ["wolf"])) as app:
        await app.press("space", "up")
        del foes[2:]
        field.refresh_options()
        assert field.lit.label == "Cousin B"
        await app.press("c", "down")
        foes[:] = [*options("Cat"), *FOES[:2]]
        field.refresh_options()
        assert (field.value, field.editor.text, field.lit.label, app.changed) == ([], "c", "Cousin B", [])
        await app.press("enter")
        foes[:] = FOES
        field.refresh_options()
        assert field.value == ["wolf", "cousin b"]


async def test_an_open_list_scrolls_into_sight_and_takes_a_click():
    fields = [PickField(f"Foes {number}", FOES) for number in range(6)]
    async with sample_form(*fields, size=(40, 6)) as app:
        await app.press("shift+tab", "space")
        assert "Half-orc" in await app.shown()
        await app.pilot.click(offset=(8, 5))
        assert (fields[-1].value, app.focused) == (["half-orc"], fields[-1].control)
