"""Turning the bytes that people save into text."""

from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from matinee.games.core.refusals import Malformed

# Of the encodings that fit, the lowest is taken, since `best()` misreads a short UTF-8 page that holds “♠”.
# Latin-1 has the five bytes that Windows-1252 leaves out.
_RANKS = {"utf_8": 0, "utf_16": 0, "cp1252": 1, "latin_1": 2, "utf_16_le": 3, "utf_16_be": 3}
# Nothing is sampled, since a score misleads on a text as short as “♠”.
_PROSE: dict[str, Any] = {"cp_isolation": ["utf_8", "utf_16", "cp1252", "latin_1"], "chunk_size": 0}
# TOML starts with keys. They score this badly only when UTF-16 with no byte-order mark is read as bytes.
_TOML: dict[str, Any] = {
    "cp_isolation": list(_RANKS),
    "chunk_size": 64,
    "threshold": 2,
    "language_threshold": 1,
}


class Decoded(NamedTuple):
    text: str
    encoding: str
    # A message for whoever saved the file.
    warnings: list[str]


def decoded(content: bytes, name: str, *, toml: bool = False) -> Decoded:
    matches = from_bytes(content, steps=1, preemptive_behaviour=False, **(_TOML if toml else _PROSE))
    if not matches:
        raise not_text(name)
    match = min(matches, key=lambda each: _RANKS[each.encoding])
    warning = f"{name} was read as Windows-1252, so some letters may be wrong. Save it as UTF-8."
    return Decoded(str(match), match.encoding, [warning] * (match.encoding in ("cp1252", "latin_1")))


def not_text(name: str) -> Malformed:
    return Malformed(f"{name} is not a text file. If it should be, save it as UTF-8.")
