"""Colouring a guest's screen."""

import pytest
from rich.style import Style

from themes import load_colours, theme_names
from themes.inks import load_inks
from tui.colours import escape_for, guessed_depth


def test_the_depth_goes_by_what_the_guest_sent():
    terms = ("xterm-kitty", "tmux-256color", "linux", "vt100")
    assert [guessed_depth(term, {}) for term in terms] == ["full", "256", "16", "none"]
    assert guessed_depth("xterm", {"COLORTERM": "truecolor"}) == "full"
    assert guessed_depth("xterm-256color", {"NO_COLOR": "1"}) == "none"


@pytest.mark.parametrize("name", theme_names())
def test_no_text_is_rounded_into_its_background(name):
    inks, named = load_inks(name), load_colours(name).named
    pairs = [("dim", "background"), ("border", "background"), ("dim", "panel"), ("bad", "background")]
    styles = [Style(color=named[ink], bgcolor=named[paper]) for ink, paper in pairs]
    for resolved in (*styles, *map(inks.style, ("field", "card", "card-red", "card-spent"))):
        ink, paper = escape_for(resolved, "16")[:-1].split(";")[-2:]
        assert int(ink) + 10 != int(paper)
        ink, _, _, paper = escape_for(resolved, "256")[:-1].split(";")[-4:]
        assert ink != paper
