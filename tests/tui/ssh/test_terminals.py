"""Reading a guest's keys, and colouring their screen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from screens.widgets.editor import LONGEST_DRAFT
from themes import load_theme, theme_names
from tui.ssh.colours import escape_for, guessed_depth
from tui.ssh.keys import Click, KeyReader, Paste, Scroll

SENT = {
    "one\r李\t\x7f\x11": ["o", "n", "e", "enter", "李", "tab", "backspace", "ctrl+q"],
    "\x1b[A\x1bOB\x1b[1;5D\x1b[Z\x1b[3~\x1b[1~": ["up", "down", "ctrl+left", "shift+tab", "delete", "home"],
    "\x1bOP\x1b[12~\x1b[[C\x1b[19~\x1b[20~": ["f1", "f2", "f3", "f8", "f9"],
    "\x1bc\x1b\x1b[B": ["escape", "c", "escape", "down"],
    "\x1b[200~a\n\x1b[Ab\x1b[201~!": [Paste("a\n\x1b[Ab"), "!"],
    "\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<65;1;1M": [Click(2, 3), Scroll(0, 0, 1)],
    "\x1b[99999999u\x1b[I\x1b[?1;2c\x1b[M !!\0x": ["x"],
}


@pytest.mark.parametrize("sent", SENT)
def test_keys_read_the_same_wherever_a_packet_ends(sent):
    for cut in range(len(sent) + 1):
        reader = KeyReader()
        assert reader.feed(sent[:cut]) + reader.feed(sent[cut:]) == SENT[sent]
        assert reader.patience is None


def test_a_lone_escape_and_an_endless_paste_end_after_a_wait():
    reader = KeyReader()
    assert reader.feed("\x1b") == [] and reader.patience and reader.give_up() == ["escape"]
    assert reader.feed("\x1b[200~" + "x" * 2 * LONGEST_DRAFT) == [] and reader.patience
    assert reader.give_up() == [Paste("x" * LONGEST_DRAFT)]
    assert reader.feed("a") == ["a"]


@given(st.lists(st.text("\x1b[O<;0129~MmAu?x\0", max_size=60)))
def test_noise_never_jams_the_reader(packets):
    reader = KeyReader()
    for packet in packets:
        reader.feed(packet)
    reader.give_up()
    assert reader.feed("\x11") == ["ctrl+q"]


def test_the_depth_goes_by_what_the_guest_sent():
    terms = ("xterm-kitty", "tmux-256color", "linux", "vt100")
    assert [guessed_depth(term, {}) for term in terms] == ["full", "256", "16", "none"]
    assert guessed_depth("xterm", {"COLORTERM": "truecolor"}) == "full"
    assert guessed_depth("xterm-256color", {"NO_COLOR": "1"}) == "none"


@pytest.mark.parametrize("name", theme_names())
def test_no_text_is_rounded_into_its_background(name):
    for style in (
        "page dim",
        "page border",
        "panel dim",
        "field",
        "card",
        "card-red",
        "card-spent",
        "page bad",
    ):
        resolved = load_theme(name).get_style(style)
        ink, paper = escape_for(resolved, "16")[:-1].split(";")[-2:]
        assert int(ink) + 10 != int(paper)
        ink, _, _, paper = escape_for(resolved, "256")[:-1].split(";")[-4:]
        assert ink != paper
