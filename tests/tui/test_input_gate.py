import asyncio
import random

import pytest
from textual import events
from textual.widgets import Input, TextArea

from tests.support.stock_app import Desk, StockApp, post_keys, until

KEYS = [*"nabnab", "enter", "enter", "tab", "tab", "shift+tab", "escape", "down", "left", "backspace"]
KEYS += ["f2", "f3", "f4", "ctrl+p"]


async def played(keys, *, slowly):
    app = StockApp()
    async with app.run_test():
        for key in keys:
            post_keys(app, key)
            if slowly:
                await app.settled()
                # Longer than a frame, so that anything the gate overlooked has its turn.
                await asyncio.sleep(0.02)
        await app.settled()
        return app.state()


@pytest.mark.parametrize("seed", range(2))
async def test_random_keys_end_the_same_in_a_burst_and_slowly(seed):
    keys = random.Random(seed).choices(KEYS, k=20)
    assert await played(keys, slowly=False) == await played(keys, slowly=True), keys


@pytest.mark.parametrize(
    ("keys", "done", "typed"),
    [
        ("a f2 b enter n", ["b"], "an"),
        ("a enter b enter n", ["a", "b"], "n"),
        ("a f3 b", ["saved a"], "a"),
        ("escape down enter n a enter", [1, "a"], ""),
        ("ctrl+p n a b enter a", ["nab"], "a"),
    ],
)
async def test_each_key_of_a_burst_goes_where_the_one_before_left_off(keys, done, typed):
    app = StockApp()
    async with app.run_test():
        post_keys(app, *keys.split())
        await app.settled()
        assert (app.done, app.typed) == (done, typed)


async def test_pilot_waits_for_the_gate():
    app = StockApp()
    async with app.run_test() as pilot:
        await pilot.press("a", "enter", "f2", "b")
        assert (app.done, app.typed) == (["a"], "b")


async def test_keys_wait_for_a_first_screen_that_a_worker_opens():
    class SlowToOpen(StockApp):
        def show_first_screen(self):
            self.set_timer(0.1, lambda: self.push_screen(Desk()) and None)

    app = SlowToOpen()
    post_keys(app, "a")
    async with app.run_test():
        post_keys(app, "b")
        await app.settled()
        assert app.typed == "ab"


async def test_held_input_goes_to_the_screen_that_opens_meanwhile():
    app = StockApp()
    async with app.run_test():
        await app.settled()
        with app.hold_input():
            post_keys(app, "a")
            await asyncio.sleep(0.05)
            app.screen.action_form()
        post_keys(app, "enter")
        await app.settled()
        assert app.done == ["a"]


async def test_the_hook_sees_keys_pastes_and_presses_once_and_before_they_act():
    seen = []

    class Watching(StockApp):
        def before_input(self, event):
            seen.append((type(event), self.typed))

    app = Watching()
    async with app.run_test():
        post_keys(app, "a", "f9")
        app.post_message(events.Paste("bc"))
        for kind in (events.MouseMove, events.MouseDown, events.MouseUp):
            app.post_message(kind(None, 5, 20, 0, 0, 1, False, False, False))
        await app.settled()
        assert seen == [(events.Key, ""), (events.Key, "a"), (events.Paste, "a"), (events.MouseDown, "abc")]
        assert isinstance(app.focused, TextArea)


async def test_a_widget_that_hangs_is_left_behind_and_then_waited_for_again(monkeypatch):
    app, freed = StockApp(), asyncio.Event()
    async with app.run_test():
        await app.settled()
        monkeypatch.setattr(StockApp, "INPUT_PATIENCE_SECONDS", 0.02)
        app.screen.query_one(TextArea).call_later(freed.wait)
        post_keys(app, *"ab")
        await app.input_handled()
        assert app.typed == "ab"
        monkeypatch.undo()
        freed.set()
        post_keys(app, "f3", "n", "f3")
        await app.settled()
        assert app.screen.query_one(TextArea).text == "n"


async def test_settling_names_what_never_finishes(monkeypatch):
    app, freed = StockApp(), asyncio.Event()
    async with app.run_test():
        await app.settled()
        monkeypatch.setattr("tui.input_gate._SETTLING_SECONDS", 0.01)
        app.screen.query_one(Input).call_later(freed.wait)
        with pytest.raises(TimeoutError, match="Input"):
            await app.settled()
        freed.set()


async def test_keys_after_quitting_do_nothing():
    app = StockApp()
    async with app.run_test():
        post_keys(app, "a", "enter", "ctrl+q", "b", "enter")
        await app.settled()
    assert app.done == ["a"]


async def test_a_crash_ends_the_wait_and_fails_the_test(monkeypatch):
    monkeypatch.setattr(StockApp, "before_input", lambda *_: 1 / 0)
    app = StockApp()
    with pytest.raises(ZeroDivisionError):
        async with app.run_test():
            post_keys(app, *"ab")
            await app.settled()


async def test_tasks_do_not_start_eagerly(monkeypatch):
    def eager(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", eager, raising=False)
    app = StockApp()
    running = asyncio.create_task(app.run_async(headless=True))
    await until(lambda: app.screen_stack)
    assert asyncio.get_running_loop().get_task_factory() is None
    await app.settled()
    app.exit()
    await running
