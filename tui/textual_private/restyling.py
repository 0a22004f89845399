"""Styles that Textual would work out again. Each change holds for every app in the process."""

import sys
from collections.abc import Hashable

from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.styles import RulesMap
from textual.css.stylesheet import Stylesheet
from textual.css.types import CSSLocation
from textual.dom import DOMNode
from textual.widget import Widget

from tui.textual_private.patching import patch


def share_parsed_stylesheets() -> None:
    """Each app would parse every stylesheet for itself, and again at each change of theme."""
    patch(Stylesheet, "_parse_rules", _shared_rules)
    # Every rule is hashed for each widget that is styled. This is Textual's own hash, by identity, but in C.
    patch(RuleSet, "__hash__", object.__hash__)


_parse_rules = Stylesheet._parse_rules
_parsed_rules: LRUCache[Hashable, list[RuleSet]] = LRUCache(512)


def _shared_rules(
    sheet: Stylesheet, css: str, read_from: CSSLocation, is_default_rules: bool, tie_breaker: int, scope: str
) -> list[RuleSet]:
    source = (css, read_from, is_default_rules, tie_breaker, scope)
    key = (*source, sys.intern(str(sheet._variables)))
    if key not in _parsed_rules:
        _parsed_rules[key] = _parse_rules(sheet, *source)
    return _parsed_rules[key]


def keep_styles_that_ignore_focus() -> None:
    """When the focus moves, Textual styles each part of both widgets afresh, and an editor has seven."""
    patch(Widget, "watch_has_focus", _focus_moved)
    patch(Stylesheet, "_process_component_classes", _style_parts)


_process_component_classes = Stylesheet._process_component_classes
_FOCUS_STATES = {"focus", "blur", "focus-within"}
_refocused: set[DOMNode] = set()


def _focus_moved(widget: Widget, has_focus: bool) -> None:
    _refocused.add(widget)
    try:
        widget.update_node_styles()
    finally:
        _refocused.discard(widget)


def _style_parts(sheet: Stylesheet, node: DOMNode) -> None:
    if node not in _refocused or not node._component_styles:
        _process_component_classes(sheet, node)
        return
    for part in node._component_styles:
        rules = (rule for name in ("*", f".{part}") for rule in sheet.rules_map.get(name, ()))
        if any(_FOCUS_STATES & rule.pseudo_classes for rule in rules):
            stand_in = DOMNode(classes=part)
            stand_in._attach(node)
            sheet.apply(stand_in)
            node._component_styles[part] = stand_in.styles


def set_only_changed_rules() -> None:
    """Textual checks and sets all of a widget's rules when one changes. No style here has a transition."""
    patch(Stylesheet, "replace_rules", staticmethod(_replace_changed_rules))


def _replace_changed_rules(node: DOMNode, rules: RulesMap, animate: bool = False) -> None:
    styles = node.styles.base
    before = styles.get_rules()
    for name in before.keys() | rules.keys():
        if before.get(name) != rules.get(name):
            setattr(styles, name, rules.get(name))
    node.notify_style_update()
