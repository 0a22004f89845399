"""A small app that holds widgets as a form would, and notes what reaches it."""

import html
import re
from contextlib import asynccontextmanager
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.containers import VerticalScroll

import themes
from matinee.games.core.kinds import Option

PARENT_KEYS = "enter escape up down tab shift+tab f6 f7 pageup ctrl+c ctrl+x ctrl+z ctrl+o"
NAMES = {" ": "space", ",": "comma", "+": "plus", "-": "minus", "=": "equals_sign"}
RUN_OF_TEXT = re.compile(r'<text [^>]*? x="([\d.]+)"[^>]*-line-(\d+)\)">([^<\n]*)</text>')
CELL_WIDTH = 12.2


def options(*labels):
    return [Option(label.lower(), label) for label in labels]


class Rows(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS: ClassVar = [Binding(key, f"app.reached('{key}')") for key in PARENT_KEYS.split()]


class SampleForm(App):
    CSS_PATH = Path(themes.__file__).with_name("fields.tcss")

    def __init__(self, *widgets, local=False):
        super().__init__()
        self.widgets, self.local = widgets, local
        self.reached, self.changed, self.refused, self.submitted = [], [], [], []

    def compose(self):
        yield Rows(*self.widgets)

    def action_reached(self, key):
        self.reached.append(key)
        if key in ("tab", "down"):
            self.screen.focus_next()
        elif key in ("shift+tab", "up"):
            self.screen.focus_previous()

    def on_field_changed(self, event):
        self.changed.append(event.field)

    def on_field_refused(self, event):
        self.refused.append(event.reason)

    def on_editor_submitted(self, event):
        self.submitted.append(event.text)

    async def press(self, *keys):
        """Pilot's own `press` also waits for the processor to idle, which takes 40 ms a key."""
        for key in keys:
            event = events.Key(key, " " if key == "space" else None)
            if len(key) == 1 and not key.isalnum():
                event = events.Key(NAMES.get(key, key), key)
            await self.send(event)

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def send(self, event):
        self.post_message(event.set_sender(self))
        for _ in range(3):
            await self.pilot.pause(0)

    async def shown(self):
        await self.pilot.pause()
        rows = {}
        for x, row, words in RUN_OF_TEXT.findall(self.export_screenshot()):
            rows[row] = rows.get(row, "").ljust(round(float(x) / CELL_WIDTH)) + html.unescape(words)
        return "\n".join(row.replace("\xa0", " ").rstrip() for row in rows.values()).rstrip()


@asynccontextmanager
async def sample_form(*widgets, size=(40, 16), local=False):
    app = SampleForm(*widgets, local=local)
    async with app.run_test(size=size, notifications=True) as app.pilot:
        await app.pilot.pause()
        yield app
