"""Fixes to Textual's key parser, for this machine's terminal and for guests'.

Textual reads Esc and a key as an Alt chord, types out sequences that it does not know, and waits for ever
for the end of a paste. So input is cut into whole sequences here, and Textual says what each one means.
"""

import re
import sys
import time
import unicodedata
from collections.abc import Iterator

from textual import events
from textual.message import Message

from matinee.text import LONGEST_DRAFT
from tui.textual_private import key_decoding

_ESCAPE = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ESCAPE_SECONDS, _SEQUENCE_SECONDS, _PASTE_SECONDS = 0.05, 0.5, 3.0
_LONGEST_HELD = 4096

# A terminal's answer in words: its colours, its version or its clipboard.
_REPORT = r"(?:\][0-9]|P[0-9>!+$]|_G)[^\x07\x1b]*"
_WHOLE = re.compile(
    r"\x1b(?:\[\[[A-E]"  # The Linux console's function keys.
    r"|\[M[^\x1b]{3}"  # The mouse, from a terminal that knows only the oldest way to report it.
    r"|\[[0-9]+\$"  # rxvt's shifted keys.
    r"|\[(?![\[M])[-0-?]*[ -,./]*[@-~]"
    r"|O[0-9;]*[A-Za-z]"
    rf"|{_REPORT}(?:\x07|\x1b\\))"
)
_BEGUN = re.compile(
    rf"\x1b(?:\[\[|\[M[^\x1b]{{0,2}}|\[[-0-?]*[ -,./]*|O[0-9;]*|{_REPORT}(?:\x1b\Z)?|[\]P_]\Z)?"
)
_KITTY_KEY = re.compile(r"\x1b\[([0-9]{0,7})(?:;([0-9]{0,3})(?:;([0-9]{1,7}(?::[0-9]{1,7})*))?)?u")
_KITTY_CTRL_OR_SUPER, _KITTY_LOCKS = 0b1100, 0b11000000
_MODIFIER_KEY = re.compile(r"(left|right)_(shift|control|alt|super|hyper|meta)|iso_level._shift|.*_lock")
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

# Each counts only in a packet of nothing but these, as when one is held down. Any other
# Esc before a key is two keys.
_CHORDS = {
    "\x1bb": "alt+b",
    "\x1bf": "alt+f",
    "\x1bd": "alt+d",
    "\x1b\x7f": "alt+backspace",
    "\x1b\n": "alt+enter",
    "\x1b\x1b[D": "alt+left",
    "\x1b\x1b[C": "alt+right",
    "\x1b\t": "shift+tab",
}
_CHORD = re.compile("|".join(map(re.escape, _CHORDS)))
_SAME_AS = {
    "alt+b": "ctrl+left",
    "alt+f": "ctrl+right",
    # Textual's Input erases the word after the cursor on these two.
    "alt+backspace": "ctrl+w",
    "ctrl+backspace": "ctrl+w",
    "shift+backspace": "backspace",
    "ctrl+j": "enter",
}


class _TypedKey(events.Key):
    """A joiner, another script's space or a recent emoji, none of which Python calls printable."""

    @property
    def is_printable(self) -> bool:
        return True


_TypedKey.handler_name = events.Key.handler_name


def mend_key_parser() -> None:
    """Have this machine's terminal read by `KeyParser`. Call it before the app runs."""
    key_decoding.set_local_key_parser(KeyParser)


class KeyParser:
    def __init__(self, debug: bool = False) -> None:
        """Textual's drivers pass `debug`, which is not used."""
        self._decoder = key_decoding.SequenceDecoder()
        self._held = ""
        self._pasted: str | None = None
        self._after_return = False
        self._fed_at = 0.0

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of something begun, before calling `give_up`."""
        if self._pasted is not None:
            return _PASTE_SECONDS
        if not self._held:
            return None
        return _SEQUENCE_SECONDS if self._held[1:2] in ("[", "O") or self._held[2:] else _ESCAPE_SECONDS

    def feed(self, packet: str) -> list[Message]:
        if not packet:
            return []
        # Enter is a return, a line feed or both, and the two may arrive apart.
        text = re.sub(r"\r\n?", "\n", packet.removeprefix("\n") if self._after_return else packet)
        self._after_return, self._fed_at = packet.endswith("\r"), time.monotonic()
        if text and not _CHORD.sub("", text) and self._pasted is None:
            return [*self.give_up(), *(_named(_CHORDS[chord]) for chord in _CHORD.findall(text))]
        text, self._held = self._held + text, ""
        return list(self._read(text))

    def tick(self) -> list[Message]:
        """Textual's drivers call this several times a second."""
        patience = self.patience
        return self.give_up() if patience and time.monotonic() - self._fed_at >= patience else []

    def give_up(self) -> list[Message]:
        held, self._held = self._held, ""
        if self._pasted is not None:
            return [self._end_paste()]
        return self._cut_short(held) if held else []

    def _read(self, text: str) -> Iterator[Message]:
        at = 0
        while at < len(text):
            if self._pasted is not None:
                body, ended, rest = text[at:].partition(_PASTE_END)
                self._add_to_paste(body, more_to_come=not ended)
                if ended:
                    yield self._end_paste()
                at = len(text) - len(rest)
            elif whole := _WHOLE.match(text, at):
                yield from self._sequence(whole[0])
                at = whole.end()
            elif begun := _BEGUN.match(text, at):
                at = begun.end()
                if at < len(text):
                    yield from self._cut_short(begun[0])
                else:
                    self._held = begun[0][:-1][:_LONGEST_HELD] + text[-1]
            else:
                yield from self._decoded(text[at])
                at += 1

    def _add_to_paste(self, body: str, *, more_to_come: bool) -> None:
        before, escape, after = body.rpartition(_ESCAPE)
        if more_to_come and escape and _PASTE_END.startswith(escape + after):
            body, self._held = before, escape + after
        self._pasted = f"{self._pasted}{body}"[:LONGEST_DRAFT]

    def _end_paste(self) -> events.Paste:
        text, self._pasted = self._pasted or "", None
        return events.Paste(text.replace("\0", ""))

    def _cut_short(self, begun: str) -> list[Message]:
        """Esc and one more key may have been typed. Anything longer is a broken sequence."""
        if len(begun) > 2:
            return []
        return [events.Key("escape", _ESCAPE), *self._decoded(begun[1:])]

    def _sequence(self, sequence: str) -> list[Message]:
        if sequence == _PASTE_START:
            self._pasted = ""
            return []
        if text := _kitty_text(sequence):
            return [key for character in text for key in self._decoded(character)]
        return self._decoded(sequence)

    def _decoded(self, text: str) -> list[Message]:
        messages = self._decoder.decode(text) if text else []
        return [mended for message in messages if (mended := _mended(message))]


def _kitty_text(sequence: str) -> str:
    """What a key types under the kitty protocol. An input method may send a whole phrase."""
    if not (key := _KITTY_KEY.fullmatch(sequence)):
        return ""
    modifiers = max(int(key[2] or 1) - 1, 0) & ~_KITTY_LOCKS
    if key[3] and not modifiers & _KITTY_CTRL_OR_SUPER:
        codes = map(int, key[3].split(":"))
        return "".join(chr(code) for code in codes if code <= sys.maxunicode and _is_text(chr(code)))
    code = int(key[1] or 0)
    # Keys that type nothing have codes for private use.
    bare = not modifiers and code <= sys.maxunicode and unicodedata.category(chr(code)) != "Co"
    return chr(code) if bare and _is_text(chr(code)) else ""


def _is_text(character: str) -> bool:
    return (
        unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")
        and unicodedata.bidirectional(character) not in _REORDERING
    )


def _named(key: str) -> events.Key:
    return events.Key(_SAME_AS.get(key, key), None)


def _mended(message: Message) -> Message | None:
    if not isinstance(message, events.Key):
        return message
    if message.key in _SAME_AS:
        return _named(message.key)
    if message.character and not message.is_printable and _is_text(message.character):
        return _TypedKey(message.key, message.character)
    # The kitty protocol reports Shift itself, which should not count as a key being pressed.
    if not message.character and _MODIFIER_KEY.fullmatch(message.key):
        return None
    return message
