"""For speed, a key paints only what it changed. The screen must still be as if all were painted anew."""

import random

import pyte
import pytest

from tests.support.playing import playing


def painted(player):
    return [[(segment.text, segment.style) for segment in strip.simplify()] for strip in player.strips]


def terminal_of(player):
    """An emulator that is sent the app's frames from now on."""
    terminal = pyte.Screen(*player.app.size)
    stream = pyte.Stream(terminal)

    def display(screen, frame):
        if frame is not None:
            stream.feed(frame.render_segments(player.app.console).replace("\n", "\r\n"))

    player.app._display = display
    return terminal


async def repainted(player):
    player.page.panes.cast._kept.clear()
    player.page.panes.cast._laid_out = None
    player.page.panes.cast.redraw()
    for screen in player.app.screen_stack[1:]:
        for widget in screen.walk_children(with_self=True):
            widget.refresh(layout=True)
        await player.settle()


def cells(terminal):
    return [[terminal.buffer[y][x] for x in range(terminal.columns)] for y in range(terminal.lines)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "form"), [("bust", "e"), ("bsu", "a"), ("leftovers", "E"), ("scattershot", "F")]
)
async def test_a_terminal_that_is_sent_only_changes_shows_what_a_whole_repaint_would(game, form):
    keys = ["tab", "tab", "shift+tab", "down", "right", " ", "a", "e", "backspace", "enter", "escape", form]
    async with playing(game) as gm:
        terminal = terminal_of(gm)
        await repainted(gm)
        for key in (form, *random.Random(game).choices(keys, k=15)):
            await gm.press(key)
            shown, text = cells(terminal), terminal.display
            await repainted(gm)
            assert text == terminal.display == gm.screen.split("\n")
            assert shown == cells(terminal)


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
