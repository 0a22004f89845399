"""Typesetting what people wrote: lines flow into paragraphs, with italics and real quotes."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import Struct

from matinee.text import clean

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# An editor's choice for a line: "join" it to the one before, "split" it off, or "" to leave it to `flow`.
Paragraphing = Literal["", "join", "split"]

# Two characters that `clean` removes, so that nobody's text holds them.
_WEDGE, _STAR = "\uffff", "\ufffe"
# The typographer would also rewrite (c), +-, two dots, a fourth dot and repeated marks. Putting `_WEDGE`
# between the characters stops it.
_KEPT_APART = re.compile(
    r"(?<=\()(?=(?:c|r|tm)\))|(?<=\+)(?=-)|(?<=,)(?=,)|(?<=[?!])(?=[?!.…])|(?<=\.\.\.)(?=\.)"
    r"|(?<=\.)(?<!\.\.)(?=\.(?!\.))",
    re.IGNORECASE,
)
# Markdown would find emphasis in 2*3*4 and in d*mn bl**dy.
_STARS_IN_A_WORD = re.compile(r"(?<=[A-Za-z0-9])\*+(?=[A-Za-z0-9])")
_APOSTROPHE = re.compile(r"'(?<=[A-Za-z]')(?=[A-Za-z])")
_ELISION = re.compile(r"(?<!\w)'(?=\d\ds\b|(?:tis|twas|em|til|n)\b)", re.IGNORECASE)
# The typographer pairs quotes, but a speech may open in one line and close in another.
_LONE_OPENING = re.compile(r"""(?<![^\s(\[“‘])["'](?=[\w…“‘"'¿¡])""")
_LONE_CLOSING = re.compile(r"""(?<=[^\s\d])["']""")
_OPENING, _CLOSING = {'"': "“", "'": "‘"}, {'"': "”", "'": "’"}
_OPENS_SPEECH = re.compile("[“‘«„「『]")
_ONLY_SPEECH = re.compile("“[^“”]*”|‘[^‘]*’")
_CLOSES_SPEECH_FIRST = re.compile("[^“«„「『]*[”»」』]")


class Span(Struct, frozen=True):
    text: str
    emphasised: bool = False


class ProseLine(NamedTuple):
    """What one person wrote at one go, as they typed it."""

    text: str
    # The entry that it was written in, by which an editor names it.
    entry: int = 0
    turn: int = 0
    paragraphing: Paragraphing = ""
    # Whether one character is known to be speaking, so that a second quotation does not start a new
    # paragraph.
    monologue: bool = False


@cache
def _typographer() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # The preset "zero" has every rule off, HTML, links and images among them.
    return MarkdownIt("zero", {"typographer": True}).enable(["emphasis", "replacements", "smartquotes"])


def _needs_setting(text: str) -> bool:
    # A pattern takes ten times as long.
    return '"' in text or "'" in text or "*" in text or "_" in text or "--" in text or "..." in text


@lru_cache(maxsize=4096)
def typeset(text: str) -> tuple[Span, ...]:
    """A line with its *emphasis* found and its quotes, dashes and ellipses set. Nothing else changes."""
    text = clean(text)
    # The typographer is slow, and most lines hold nothing for it but apostrophes.
    plain = _APOSTROPHE.sub("’", text) if "'" in text else text
    if not _needs_setting(plain):
        return (Span(plain),)
    text = _STARS_IN_A_WORD.sub(lambda stars: _STAR * len(stars[0]), text)
    text = _KEPT_APART.sub(_WEDGE, _ELISION.sub("’", text))
    letters, emphasis, depth = "", [], 0
    for token in _typographer().parseInline(text)[0].children or ():
        depth += token.nesting
        content = token.content.replace(_WEDGE, "").replace(_STAR, "*")
        letters += content
        emphasis += [depth > 0] * len(content)
    letters = _LONE_OPENING.sub(lambda quote: _OPENING[quote[0]], letters)
    letters = _LONE_CLOSING.sub(lambda quote: _CLOSING[quote[0]], letters)
    runs = groupby(zip(letters, emphasis, strict=True), key=lambda pair: pair[1])
    return tuple(Span("".join(letter for letter, _ in run), emphasised) for emphasised, run in runs)


def unstyled(text: str) -> str:
    """A typeset line, for where there are no italics."""
    return "".join([span.text for span in typeset(text)])


def flow(lines: Iterable[ProseLine]) -> list[tuple[ProseLine, ...]]:
    """Lines as paragraphs. Each turn starts one, and so does each new speech, unless an editor says not."""
    paragraphs: list[list[ProseLine]] = []
    for line in lines:
        if not paragraphs or _starts_a_paragraph(line, paragraphs[-1]):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return [tuple(paragraph) for paragraph in paragraphs]


def _starts_a_paragraph(line: ProseLine, paragraph: list[ProseLine]) -> bool:
    if line.paragraphing:
        return line.paragraphing == "split"
    text, before = unstyled(line.text), " ".join(unstyled(each.text) for each in paragraph)
    ends_a_speech = _OPENS_SPEECH.search(before) and _CLOSES_SPEECH_FIRST.match(text)
    ends_a_sentence = text[:1].islower() and before.endswith(tuple(";–—…”’"))
    if ends_a_speech or ends_a_sentence or before.endswith((",", ":")):
        return False
    if line.turn != paragraph[-1].turn:
        return True
    if line.monologue and paragraph[-1].monologue and _ONLY_SPEECH.fullmatch(text):
        return False
    second_speech = _OPENS_SPEECH.search(text) and _OPENS_SPEECH.search(before)
    # What follows a finished speech would be read as the speaker's doing.
    return bool(_OPENS_SPEECH.match(text) or second_speech) or before.endswith(".”")
