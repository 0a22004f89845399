"""Turning what a guest's terminal sends into keys, pastes and clicks.

Textual's parser trusts its terminal: some sequences raise, and a paste that never ends swallows all that
follows. This one holds a bounded amount, and drops what it does not know.
"""

import re
from typing import NamedTuple

from screens.widgets.editor import LONGEST_DRAFT
from tui.word_keys import WORD_KEYS


class Paste(NamedTuple):
    text: str


class Click(NamedTuple):
    x: int
    y: int


class Scroll(NamedTuple):
    x: int
    y: int
    direction: int


# A plain string is a key, as windows name them.
Input = str | Paste | Click | Scroll

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ESCAPE_SECONDS, _SEQUENCE_SECONDS, _PASTE_SECONDS = 0.05, 0.5, 3.0
_SEQUENCE = re.compile(
    r"\x1b(?:\[\[[A-E]|\[M[^\x1b]{3}|\[[0-?]{0,32}[ -/]?[@-LN-Z\\-~]|\[[0-?]{1,32}M|O[A-Z])"
)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[M[^\x1b]{0,2}|\[[0-?]{0,32}[ -/]?|O)?\Z")
_MOUSE = re.compile(r"\x1b\[<([0-9]+);([0-9]+);([0-9]+)M")
_NAMED = re.compile(r"\x1b[\[O](\[?[0-9]*)(?:;([0-9]+))?([A-Z~])")
_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace"}
_MODIFIERS = {None: "", "1": "", "2": "shift+", "5": "ctrl+"}
_NAMES = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "Z": "shift+tab",
    "M": "enter",
    "P": "f1",
    "Q": "f2",
    "R": "f3",
    "S": "f4",
    "1~": "home",
    "7~": "home",
    "4~": "end",
    "8~": "end",
    "3~": "delete",
    "5~": "pageup",
    "6~": "pagedown",
    **{f"{code}~": f"f{key}" for key, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
    # The Linux console.
    **{f"[{letter}": f"f{key}" for key, letter in enumerate("ABCDE", 1)},
}


class KeyReader:
    def __init__(self) -> None:
        self._held = ""
        self._pasted: str | None = None

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of something begun, before calling `give_up`."""
        if self._pasted is not None:
            return _PASTE_SECONDS
        if self._held:
            return _ESCAPE_SECONDS if self._held == "\x1b" else _SEQUENCE_SECONDS
        return None

    def give_up(self) -> list[Input]:
        held, pasted, self._held, self._pasted = self._held, self._pasted, "", None
        if pasted is not None:
            return [Paste(pasted + held)]
        return ["escape", *held[1:]] if held else []

    def feed(self, text: str) -> list[Input]:
        text, self._held = self._held + WORD_KEYS.get(text, text), ""
        found: list[Input] = []
        at = 0
        while at < len(text):
            if self._pasted is not None:
                at = self._read_paste(text, at, found)
            elif text[at] != "\x1b":
                found += _key(text[at])
                at += 1
            elif sequence := _SEQUENCE.match(text, at):
                self._pasted = "" if sequence[0] == _PASTE_START else None
                found += _meaning(sequence[0])
                at = sequence.end()
            elif _UNFINISHED.match(text, at):
                self._held = text[at:]
                break
            else:
                # Matinee has no Alt keys, so this is Esc and then a key, from a fast typist or a slow link.
                found.append("escape")
                at += 1
        return found

    def _read_paste(self, text: str, at: int, found: list[Input]) -> int:
        body, ended, rest = text[at:].partition(_PASTE_END)
        if not ended and "\x1b" in body and _PASTE_END.startswith(tail := body[body.rindex("\x1b") :]):
            body, self._held = body.removesuffix(tail), tail
        self._pasted = f"{self._pasted}{body}"[:LONGEST_DRAFT]
        if ended:
            found.append(Paste(self._pasted))
            self._pasted = None
        return len(text) - len(rest)


def _key(character: str) -> list[Input]:
    if character in _CONTROLS:
        return [_CONTROLS[character]]
    if "\x01" <= character <= "\x1a":
        return [f"ctrl+{chr(ord(character) + 96)}"]
    return [character] if character >= " " else []


def _meaning(sequence: str) -> list[Input]:
    if mouse := _MOUSE.fullmatch(sequence):
        button, x, y = int(mouse[1]), int(mouse[2]) - 1, int(mouse[3]) - 1
        if button in (64, 65):
            return [Scroll(x, y, 1 if button == 65 else -1)]
        return [Click(x, y)] if button == 0 else []
    if (named := _NAMED.fullmatch(sequence)) and named[2] in _MODIFIERS:
        number = "" if named[1] == "1" and named[3] != "~" else named[1]
        if name := _NAMES.get(number + named[3]):
            return [_MODIFIERS[named[2]] + name]
    return []
