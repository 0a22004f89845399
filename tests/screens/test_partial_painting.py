"""For speed, a key paints only what it changed. The screen must still be as if all were painted anew."""

import pytest

from tests.support.playing import playing


def painted(player):
    return [[(segment.text, segment.style) for segment in strip.simplify()] for strip in player.strips]


@pytest.mark.slow
async def test_lists_and_the_cast_look_as_they_would_if_painted_whole():
    async with playing("bust") as gm:
        await gm.line("/threat Thug 3 x 20")
        for keys in (["1", *["down"] * 12, "up"], ["r", *["down"] * 22, "up", "up"], ["a", "down"]):
            await gm.press(*keys[:-1])
            before = painted(gm)
            await gm.press(keys[-1])
            after = painted(gm)
            for widget in gm.app.screen.query("*"):
                widget.refresh()
            await gm.settle()
            assert before != after == painted(gm)


@pytest.mark.slow
async def test_the_wheel_scrolls_a_drawing_that_has_grown_since_it_was_laid_out():
    async with playing("bust") as gm:
        cast = gm.page.panes.cast
        assert not cast.allow_vertical_scroll
        await gm.line("/threat Thug 3 x 20")
        assert cast.allow_vertical_scroll and cast.max_scroll_y == len(cast.lines) - cast.size.height
        await gm.press("1", *["pagedown"] * 6)
        assert cast.scroll_y
        await gm.line("/undo")
        assert cast.scroll_y == 0 and not cast.allow_vertical_scroll
