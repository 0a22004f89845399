"""The format of entries. It imports no rules, so that tables are listed without loading them."""

import re

# Raised by a release that changes any event, or any move's name or fields.
FORMAT_VERSION = 2
# An entry starts with its format, except in format 1.
_FORMAT = re.compile(rb'\{"format":([0-9]{1,4}),')


def opening_of(version: int) -> bytes:
    return b'{"format":%d,' % version if version > 1 else b"{"


def format_of(body: bytes) -> int:
    found = _FORMAT.match(body)
    return int(found[1]) if found else 1
