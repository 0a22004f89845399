"""Turning a terminal's escape sequences into keys."""

import sys
from importlib import import_module

from textual._xterm_parser import XTermParser
from textual.message import Message

from tui.textual_private.patching import patch

# Textual drops a longer sequence's Esc, and types the rest.
_LONGEST_SEQUENCE = 32


class SequenceDecoder:
    """Textual's parser, given one character or one whole escape sequence at a time."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def decode(self, sequence: str) -> list[Message]:
        """Empty if Textual does not know the sequence."""
        if len(sequence) > _LONGEST_SEQUENCE:
            return []
        parser = self._parser
        try:
            messages = list(parser.feed(sequence))
            if parser._timeout_time is None:
                return messages
        except (ValueError, ArithmeticError):
            pass
        # It has died or is waiting for more. Starting it again keeps what it knows of the mouse.
        parser._gen = parser.parse(parser._tokens.append)
        parser._awaiting, parser._timeout_time = next(parser._gen), None
        return []


def set_local_key_parser(parser_class: type) -> None:
    """The class needs XTermParser's `feed` and `tick`, and its `debug` argument."""
    driver = "win32" if sys.platform == "win32" else "linux_driver"
    patch(import_module(f"textual.drivers.{driver}"), "XTermParser", parser_class)
