import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events
from textual.widgets import TextArea

from screens.fields.editor import LONGEST_DRAFT
from tests.support.stock_app import StockApp, post_packet
from tui.key_parser import KeyParser

SENT = {
    "o\r李\t\x7f\x11": "o enter 李 tab backspace ctrl+q",
    "a\r\nb\nc\r\r": "a enter b enter c enter enter",
    "\x1b[A\x1bOB\x1b[1;5D\x1b[Z\x1b[3~\x1b[1~": "up down ctrl+left shift+tab delete home",
    "\x1bOP\x1b[12~\x1b[[C\x1b[19~\x1b[1;3D": "f1 f2 f3 f8 alt+left",
    "\x1bc\x1b\x1b[B\x1b1\x1bPa": "escape c escape down escape 1 escape P a",
    "a\x1b\rb\x1b\tc\x1bbd": "a escape enter b escape tab c escape b d",
    "\x1bOc\x1bOd\x1b[3$a": "ctrl+right ctrl+left shift+delete a",
    "\x1b[200~a\r\n\x1b[Ab\x1b[201~x": "<a\n\x1b[Ab> x",
    "\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<65;1;1M": "MouseDown MouseUp MouseScrollDown",
    "\x1b[127;2u\x1b[98;3u\x1b[102;3u\x1b[127;3u\x1b[27u": "backspace ctrl+left ctrl+right ctrl+w escape",
    "\x1b[57441;2u\x1b[97;2;65u\x1b[47u\x1b[57413;129;43u\x1b[99;5u": "A slash plus ctrl+c",
    "\x1b[0;;" + ":".join(["26446"] * 9) + "u": " ".join("李" * 9),
}
NONSENSE = [
    "\x1b[99999999u",
    "\x1b[0;;9999999u",
    "\x1b[1:2u",
    "\x1b[?1;2c",
    "\x1b[M !!",
    "\x1b[<0;-3;4M",
    "\x1b[27;5;97;1;1z",
    "\x1bO5z",
    "\x1b[" + "1;" * 40 + "q",
    "\x1b]11;rgb:0000/0000/0000\x07",
    "\x1bP>|tmux 3.3\x1b\\",
]


def names(messages):
    def name(message):
        if isinstance(message, events.Paste):
            return f"<{message.text}>"
        return getattr(message, "key", type(message).__name__)

    return " ".join(map(name, messages))


@pytest.mark.parametrize(("sent", "read"), [*SENT.items(), *((f"{each}x", "x") for each in NONSENSE)])
def test_keys_read_the_same_wherever_a_packet_ends(sent, read):
    for cut in range(len(sent) + 1):
        parser = KeyParser()
        assert names(parser.feed(sent[:cut]) + parser.feed(sent[cut:])) == read
        assert parser.patience is None


def test_a_chord_is_one_key_alone_in_a_packet_or_among_other_chords():
    packets = ["\x1bb", "\x1bf", "\x1bd", "\x1b\x7f", "\x1b\r", "\x1b\x1b[D", "\x1b\x1b[C", "\x1b\t"]
    keys = [key for packet in packets for key in KeyParser().feed(packet)]
    assert names(keys) == "ctrl+left ctrl+right alt+d ctrl+w alt+enter alt+left alt+right shift+tab"
    assert not any(key.is_printable for key in keys)
    assert names(KeyParser().feed("".join(packets))) == names(keys)


@pytest.mark.parametrize(
    ("begun", "read"), [("\x1b", "escape"), ("\x1bO", "escape O"), ("\x1b[1;5", ""), ("\x1b[200~hi", "<hi>")]
)
def test_something_begun_ends_after_a_wait(begun, read, monkeypatch):
    now = [0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    parser = KeyParser()
    assert parser.feed(begun) + parser.tick() == []
    now[0] = parser.patience
    assert names(parser.tick()) == read
    assert names(parser.feed("a")) == "a"


def test_a_huge_paste_is_cut_and_a_huge_sequence_dropped():
    parser = KeyParser()
    assert parser.feed("\x1b[200~" + "x" * 2 * LONGEST_DRAFT) == []
    assert [paste.text for paste in parser.feed("y\x1b[201~")] == ["x" * LONGEST_DRAFT]
    assert names(parser.feed("\x1b[" + "1" * 10_000) + parser.feed("1" * 10_000 + "ua")) == "a"


@given(st.lists(st.text("\x1b[]OP<;:01248~$MmAtu?x\0\r", max_size=60)))
def test_noise_never_jams_the_parser(packets):
    parser = KeyParser()
    for packet in packets:
        parser.feed(packet)
    parser.give_up()
    assert names(parser.feed("\x11")) == "ctrl+q"


@pytest.mark.parametrize("kitty", [False, True])
async def test_joiners_and_spaces_are_typed_but_not_controls_that_reorder(kitty):
    text = "👩\u200d🚀\u00a0李\u3000\u200c\U0001fae8"
    sent = f"{text}\u202e"
    packet = f"\x1b[0;;{':'.join(str(ord(each)) for each in sent)}u" if kitty else sent
    app = StockApp()
    async with app.run_test():
        post_packet(app, f"{packet}\x1b[Z{packet}")
        await app.settled()
        assert (app.typed, app.screen.query_one(TextArea).text) == (text, text)
