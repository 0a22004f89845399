"""Textual's classes have many private names, and taking one by accident breaks something far away."""

import inspect
import pkgutil
import re
from importlib import import_module

from textual.dom import DOMNode

import screens
import tui


def private_names(cls):
    assigned = re.findall(r"self\.(_[a-z]\w*)(?=[^=\n(.]*(?<![=!<>+|&-])=(?!=))", inspect.getsource(cls))
    # Declaring a reactive sets its _default_.
    return {*assigned, *(name for name in vars(cls) if re.match("_(?!default_)[a-z]", name))}


def test_no_widget_takes_a_private_name_of_textuals():
    found = (pkgutil.walk_packages(each.__path__, f"{each.__name__}.") for each in (screens, tui))
    modules = [
        import_module(each.name) for package in found for each in package if "__main__" not in each.name
    ]
    ours = [
        cls
        for module in modules
        for cls in vars(module).values()
        if inspect.isclass(cls) and issubclass(cls, DOMNode) and cls.__module__ == module.__name__
    ]
    bases = {base for cls in ours for base in cls.__mro__ if base.__module__.startswith("textual")}
    theirs = {base: private_names(base) for base in bases}
    # Textual sets some on every subclass.
    automatic = set(vars(type("Plain", (*[base for base in bases if base.__name__ == "Widget"],), {})))
    taken = {
        f"{cls.__name__}.{name}"
        for cls in ours
        for name in private_names(cls) - automatic
        if any(name in theirs.get(base, ()) for base in cls.__mro__)
    }
    assert len(ours) > 50 and not taken
