"""Turning the bytes that people save into text."""

from typing import Any, NamedTuple

from charset_normalizer import from_bytes

# Latin-1 stands in for the five bytes that Windows-1252 leaves out, so any bytes can be read.
_WESTERN = ("cp1252", "latin_1")
_MARKED = ("utf_8", "utf_16", *_WESTERN)
_UNMARKED = ("utf_16_le", "utf_16_be")
# With no sample to score, the first encoding that fits wins. Scores mislead on a text as short as “♠”.
_PROSE: dict[str, Any] = {"cp_isolation": [*_MARKED], "steps": 1, "chunk_size": 0}
# Only scores can tell UTF-16 that has no byte-order mark. No score is bad enough to rule an encoding out.
_TOML: dict[str, Any] = {
    "cp_isolation": ["ascii", *_MARKED, *_UNMARKED],
    "threshold": float("inf"),
    "language_threshold": 1,
}


class Decoded(NamedTuple):
    text: str
    encoding: str

    def warnings(self, name: str) -> list[str]:
        """What to tell whoever saved it, if its encoding was a guess."""
        if self.encoding not in (*_WESTERN, *_UNMARKED):
            return []
        guess = "Windows-1252" if self.encoding in _WESTERN else "UTF-16"
        return [f"{name} was read as {guess}, so some letters may be wrong. Save it as UTF-8."]


def decoded(content: bytes, *, toml: bool = False) -> Decoded:
    match = from_bytes(content, preemptive_behaviour=False, **(_TOML if toml else _PROSE)).best()
    assert match is not None
    return Decoded(str(match), match.encoding)
