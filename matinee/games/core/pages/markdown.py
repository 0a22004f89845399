"""What Matinee reads in a page's Markdown: links, secret lines and front matter."""

import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import unquote

from matinee.text import fold

# [[Title]] or [[Title|other words]], or a Markdown link to another page's file.
LINK = re.compile(
    r"!?\[\[(?P<target>(?:(?!\[\[)[^|\n]){1,400}?)(?:\\?\|(?P<words>(?:(?!\[\[).){0,400}?))?\]\](?!\])"
    r"|!?\[(?P<label>[^\[\]\n]{0,400})\]\(<?(?P<file>[^():<>\n]{1,600}?\.md(?:#[^()<>\n]{0,200})?)>?\)"
)
FRONT_MATTER = re.compile(r"---[ \u00a0]*\n(?P<keys>(?:.*\n)*?)---[ \u00a0]*(?:\n|\Z)")
WITHHELD = "[…]"
# Any marks may come first: a bullet, a number, a range, a box to tick, a quote or emphasis.
_SECRET = re.compile(r"(?:\[x\]|[\W\d_])*+secret[*_`=~\s]*+[:：]", re.IGNORECASE)


def target_of(link: re.Match[str]) -> str:
    return link["target"] or unquote(link["file"])


def titles_meant(target: str) -> Iterator[str]:
    """The folded titles that a link may mean, likeliest first. It may also name a folder or a heading."""
    for path in (target, target.partition("#")[0]):
        for name in (path, path.rpartition("/")[2]):
            yield fold(name)
            yield fold(name).removesuffix(".md")


def relinked(text: str, means_it: Callable[[str], bool], title: str) -> str:
    """The text with each link to one page given that page's new title."""

    def rewritten(link: re.Match[str]) -> str:
        if not means_it(target := target_of(link)):
            return link[0]
        page, _, heading = target.partition("#")
        place = f"#{heading}" if heading and means_it(page) else ""
        words = link["words"] or link["label"]
        words = "" if words and means_it(words) else words
        bar = "\\|" if "\\|" in link[0] else "|"
        return f"{'!' * link[0].startswith('!')}[[{title}{place}{bar + words if words else ''}]]"

    return LINK.sub(rewritten, text)


def veiled(
    text: str,
    known_as: Callable[[str], str | None] = lambda _: None,
    formerly: Callable[[str], Iterable[str]] = lambda _: (),
) -> str:
    """The text for other readers. A link stays if they know its page by some title, and else is withheld."""

    def rewritten(link: re.Match[str]) -> str:
        target, words = target_of(link), link["words"] or link["label"] or ""
        title = known_as(target)
        unknown = {*titles_meant(target), *map(fold, formerly(target))} - {"", fold(title or "")}
        if any(each in fold(words) for each in unknown):
            words = ""
        if title:
            return f"[[{title}|{words}]]" if words else f"[[{title}]]"
        return words or WITHHELD

    return LINK.sub(rewritten, text)


def is_secret(line: str) -> bool:
    return bool(_SECRET.match(line))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def without_secrets(text: str) -> str:
    """The text without its secret lines, or anything indented under them."""
    kept: list[str] = []
    secret_at: int | None = None
    for line in text.split("\n"):
        if secret_at is not None and (not line.strip() or indent_of(line) > secret_at):
            # One blank line stays, to separate what came before from what follows.
            kept += [""] if not line.strip() and kept and kept[-1] else []
        elif is_secret(line):
            secret_at = indent_of(line)
        else:
            secret_at = None
            kept.append(line)
    return "\n".join(kept).strip("\n")


def without_front_matter(text: str) -> str:
    found = FRONT_MATTER.match(text)
    return text[found.end() :] if found else text
