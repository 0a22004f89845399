"""A book as one web page that needs nothing else, and prints as a book."""

from matinee.files.exports import markup
from matinee.games.core.book import Book


def render(book: Book) -> bytes:
    sections = markup.sections_of(book)
    contents = markup.contents([(f"#{section.id}", section) for section in sections])
    layout = "novel" if book.has_parts else "sheet" if book.is_sheet else "story"
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8"/>',
        '<meta name="viewport" content="width=device-width, initial-scale=1"/>',
        f"<title>{markup.escaped(book.title)}</title>",
        f"<style>\n{markup.stylesheet('book.css')}\n{markup.stylesheet('page.css')}</style>",
        "</head>",
        f'<body class="{layout}">',
        markup.title_page(book),
        markup.cast_list(book),
        f"<nav>\n{contents}\n</nav>" if len(sections) > 2 and layout != "sheet" else "",
        "<main>",
        *(section.markup for section in sections),
        "</main>",
        markup.colophon(book),
        "</body>",
        "</html>",
    ]
    return "".join(f"{line}\n" for line in lines if line).encode()
