"""People's text as markup that is both HTML and XHTML."""

import html
import re
from collections.abc import Callable, Iterable

from matinee.games.core.prose import Span, typeset
from matinee.text import clean

_TRIMMED_LINE = re.compile(r"\S(?:.*\S)?")


def escaped(text: str) -> str:
    # Escaping lets control characters through, and one of them makes an EPUB invalid.
    return html.escape(clean(text))


def marked(
    spans: Iterable[Span], escape: Callable[[str], str] = escaped, emphasis: str = r"<em>\g<0></em>"
) -> str:
    """Emphasis is closed at the end of each line, so that the result can be cut into paragraphs."""
    return "".join(
        _TRIMMED_LINE.sub(emphasis, escape(span.text)) if span.emphasised else escape(span.text)
        for span in spans
    )


def phrase(text: str) -> str:
    return marked(typeset(text))
