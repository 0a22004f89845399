"""A book as one web page that needs nothing else, and prints as a booklet."""

from matinee.files.exports import markup
from matinee.files.exports.cover.layout import cover
from matinee.files.exports.inline import escaped
from matinee.games.core.book import Book
from matinee.games.core.prose import unstyled
from matinee.text import shortened


def render(book: Book) -> bytes:
    sections = markup.sections_of(book)
    layout = "sheet" if book.is_sheet else "book novel" if book.authors else "book story"
    styles = ("book.css", "page.css", "sheet.css" if book.is_sheet else "booklet.css")
    has_contents = not book.is_sheet and sum(section.kind == "chapter" for section in sections) > 1
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8"/>',
        '<meta name="viewport" content="width=device-width, initial-scale=1"/>',
        f"<title>{escaped(unstyled(book.title))}</title>",
        "<style>",
        *map(markup.stylesheet, styles),
        _running_title(book),
        "</style>",
        "</head>",
        f'<body class="{layout}">',
        "" if book.is_sheet else f'<div class="cover">\n{cover(book)}\n</div>',
        markup.title_page(book),
        f"<nav>\n{markup.contents(sections, '#{}')}\n</nav>" if has_contents else "",
        "<main>",
        *(section.markup for section in sections),
        "" if book.last_page else markup.colophon(book),
        "</main>",
        "</body>",
        "</html>",
    ]
    return "".join(f"{line}\n" for line in lines if line).encode()


def _running_title(book: Book) -> str:
    """The title at the foot of each printed page. Every letter is escaped, so that none can end the style."""
    letters = "".join(f"\\{ord(letter):06x}" for letter in shortened(unstyled(book.title), 50))
    return f'@page {{ @bottom-center {{ content: "{letters}"; }} }}'
