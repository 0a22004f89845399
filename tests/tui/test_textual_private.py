"""When an upgrade moves a private part of Textual or Rich, these tests name it."""

import ast
import inspect
import pkgutil
import re
import sys
from functools import reduce
from pathlib import Path

import pytest
from textual.app import App
from textual.css.stylesheet import Stylesheet
from textual.widgets import TextArea

from tui.input_gate import GatedApp
from tui.textual_private.restyling import share_parsed_stylesheets

ROOT = Path(__file__).parents[2]
PRIVATE = set((ROOT / "tui" / "textual_private").glob("*.py"))
DRIVER = "textual.drivers.win32" if sys.platform == "win32" else "textual.drivers.linux_driver"
LOCAL = "textual.drivers.windows_driver:WindowsDriver" if sys.platform == "win32" else f"{DRIVER}:LinuxDriver"

# Each part of a running app, with its parameters if it is called.
ON_AN_APP = {
    "_batch_count": None,
    "_build_driver": "headless inline mouse size",
    "_capture_stderr": None,
    "_capture_stdout": None,
    "_close_messages_no_wait": "",
    "_closed": None,
    "_closing": None,
    "_display": "screen renderable",
    "_driver": None,
    "_exception": None,
    "_exit": None,
    "_fatal_error": "",
    "_filters": None,
    "_message_queue.ready_event._waiters": None,
    "_message_queue.values": None,
    "_press_keys": "keys",
    "_registry": None,
    "_resize_event": None,
    "console._color_system": None,
    "driver_class": None,
    "error_console": None,
    "screen._attach": "parent",
    "screen._callbacks": None,
    "screen._compositor._dirty_regions": None,
    "screen._compositor._full_map_invalidated": None,
    "screen._compositor": None,
    "screen._component_styles": None,
    "screen._dirty_widgets": None,
    "screen._size_updated": "size virtual_size container_size layout",
    "screen._layout_required": None,
    "screen._on_timer_update": "",
    "screen._compositor_refresh": "",
    "screen._recompose_required": None,
    "screen._repaint_required": None,
    "screen._scroll_required": None,
    "screen._task": None,
    "screen._update_timer._callback": "",
}
# Words that must still be in the source of each.
IN_SOURCE = {
    "tui.textual_private.restyling:_process_component_classes": ["node._component_styles[component] ="],
    "textual._compositor:Compositor._render_chops": [
        "self._get_renders(crop)",
        "for region, clip, strips in renders",
        "zip(render_region.line_range, strips)",
    ],
    "textual._parser:Parser": ["self._awaiting", "self._gen", "self._timeout_time", "self._tokens"],
    "textual._styles_cache:StylesCache.get_inner_outer": ["@lru_cache"],
    "textual._xterm_parser": ["_MAX_SEQUENCE_SEARCH_THRESHOLD = 32", "class XTermParser"],
    "textual._xterm_parser:XTermParser._parse_extended_key": ["@lru_cache"],
    "textual.app:App._process_messages": [
        "redirect_stdout(self._capture_stdout)",
        "redirect_stderr(self._capture_stderr)",
    ],
    "textual.app:App.get_default_screen": ['id="_default"'],
    "textual.css.stylesheet:Stylesheet": ["self._variables", "self._parse_rules(\n                    css,"],
    "textual.drivers._writer_thread:WriterThread": ["self._queue", "Queue(MAX_QUEUED_WRITES)"],
    "tui.textual_private.repeated_work:_divide": ["if cuts == [cell_length]:\n            strips = [self]"],
    "textual.screen:Screen": ["-textual-system"],
    DRIVER: ["XTermParser("],
    LOCAL: ["self._writer_thread"],
}


def moved(part):
    return f"{part} has moved or changed in this version of Textual or Rich. Mend tui/textual_private/."


async def test_the_parts_of_an_app_are_in_place():
    app, missing, lost = App(), object(), []
    async with app.run_test():
        for path, parameters in ON_AN_APP.items():
            part = reduce(lambda owner, name: getattr(owner, name, missing), path.split("."), app)
            if part is missing or (
                parameters is not None and list(inspect.signature(part).parameters) != parameters.split()
            ):
                lost.append(f"App.{path}")
    assert not lost, moved(", ".join(lost))


@pytest.mark.parametrize("name", IN_SOURCE)
def test_the_parts_outside_an_app_are_in_place(name):
    try:
        source = inspect.getsource(pkgutil.resolve_name(name))
    except (ImportError, AttributeError):
        pytest.fail(moved(name))
    for words in IN_SOURCE[name]:
        assert words in source, moved(f"`{words}` in {name}")


def test_a_stylesheet_is_parsed_once_for_each_theme():
    def rule(ink):
        sheet = Stylesheet(variables={"ink": ink})
        sheet.add_source("Label { color: $ink; }")
        return sheet.rules[0]

    share_parsed_stylesheets()
    assert rule("red") is rule("red")
    assert [rule(ink).styles.color.hex for ink in ("red", "blue")] == ["#FF0000", "#0000FF"]


async def test_the_parts_of_a_widget_follow_a_rule_about_its_focus():
    class Editors(GatedApp):
        CSS = """
        TextArea .text-area--selection { color: red; }
        TextArea:focus .text-area--selection { color: blue; }
        """

        def compose(self):
            return [TextArea(), TextArea()]

    async with Editors().run_test() as pilot:
        await pilot.press("tab")
        editors = pilot.app.query(TextArea)
        inks = [each.get_component_styles("text-area--selection").color.hex for each in editors]
    assert inks == ["#FF0000", "#0000FF"]


def test_every_private_part_in_use_is_checked():
    source = "".join(path.read_text(encoding="utf-8") for path in PRIVATE)
    used = set(re.findall(r'(?<!self)[."](_[a-z]\w+)', source))
    assert used - set(re.findall(r"\w+", f"{ON_AN_APP} {IN_SOURCE}")) == set()


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_other_module_imports_a_private_part():
    found = []
    for package in ("matinee", "screens", "themes", "tui"):
        for path in set((ROOT / package).rglob("*.py")) - PRIVATE:
            names = list(imports_of(path))
            found += [f"{path}: {name}" for name in names if re.match(r"(textual|rich)\b.*\._", name)]
    assert found == []
