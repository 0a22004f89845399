"""A small app of Textual's own widgets, for testing the gate and the drivers."""

import asyncio
import time
from typing import ClassVar

from textual import events
from textual.screen import ModalScreen, Screen
from textual.widgets import Input, OptionList, Select, TextArea

from tui.input_gate import GatedApp
from tui.key_parser import KeyParser


def still(widget):
    widget.cursor_blink = False
    return widget


class Form(ModalScreen):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar = [("escape", "dismiss")]

    def compose(self):
        yield still(Input())

    def on_input_submitted(self, event):
        event.stop()
        self.dismiss(event.value)


class Desk(Screen):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar = [
        ("f2", "form"),
        ("n", "form"),
        ("f3", "save"),
        ("f4", "switch"),
        ("escape", "list"),
    ]

    def compose(self):
        yield still(Input(select_on_focus=False))
        yield OptionList("one", "two", "three", id="list")
        yield Select([("ant", 1), ("bee", 2)])
        yield still(TextArea())

    def action_list(self):
        self.query_one("#list").focus()

    def action_form(self):
        self.app.push_screen(Form(), self.app.done.append)

    async def action_save(self):
        await asyncio.to_thread(time.sleep, 0.002)
        self.app.done.append(f"saved {self.query_one(Input).value}")
        self.query_one(TextArea).focus()

    def action_switch(self):
        self.app.done.append(self.app.state()[1:])
        self.app.switch_screen(Desk())

    async def on_input_submitted(self, event):
        await asyncio.to_thread(time.sleep, 0.002)
        self.app.done.append(event.value)
        event.input.clear()

    def on_option_list_option_selected(self, event):
        self.app.done.append(event.option_index)


class StockApp(GatedApp):
    def __init__(self):
        super().__init__()
        self.done = []
        self.animation_level = "none"

    def on_mount(self):
        self.show_first_screen()

    def show_first_screen(self):
        self.push_screen(Desk())

    def get_system_commands(self, screen):
        for name in ("nab", "ban"):
            yield name, "", lambda name=name: self.done.append(name), True

    @property
    def typed(self):
        return self.screen.query_one(Input).value

    def state(self):
        screens = self.screen_stack
        return [
            list(self.done),
            [type(screen).__name__ for screen in screens],
            type(self.focused).__name__,
            [(each.value, each.cursor_position) for screen in screens for each in screen.query(Input)],
            [(each.text, each.cursor_location) for screen in screens for each in screen.query(TextArea)],
            [each.highlighted for screen in screens for each in screen.query("#list")],
            [(each.value, each.expanded) for screen in screens for each in screen.query(Select)],
        ]


def post_keys(app, *keys):
    for key in keys:
        app.post_message(events.Key(key, None))


def post_packet(app, packet):
    for message in KeyParser().feed(packet):
        app.post_message(message)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)
