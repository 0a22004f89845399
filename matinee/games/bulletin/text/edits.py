"""An edit in words."""

from collections.abc import Sequence

from matinee.games.bulletin.text.marks import PARAGRAPH_BREAK, Wording
from matinee.text import shortened

_MOST_QUOTED = 100
_PARAGRAPHING = {"join": "joins the paragraph before", "split": "starts a paragraph", "": "flows as it did"}


def on_one_line(text: str) -> str:
    return " ".join(PARAGRAPH_BREAK.sub(" ¶ ", text).split())


def _alike_at_first(old: Sequence[str], new: Sequence[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (was, now) in pairs if was != now), min(len(old), len(new)))


def change_text(was: Wording, now: Wording) -> str:
    """The words that differ, with one on either side to find them by."""
    if was.text == now.text:
        return f"it {_PARAGRAPHING[now.paragraphing]}"
    old, new = on_one_line(was.text).split(), on_one_line(now.text).split()
    before = _alike_at_first(old, new)
    after = _alike_at_first(old[before:][::-1], new[before:][::-1])
    cut = (words[max(0, before - 1) : len(words) - after + 1] for words in (old, new))
    return " is now ".join(f"“{shortened(' '.join(words), _MOST_QUOTED)}”" for words in cut)
