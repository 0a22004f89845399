"""A book as EPUB 3: a zip of its cover and one page for each chapter."""

from datetime import UTC, datetime
from io import BytesIO
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from matinee.files.exports import markup
from matinee.files.exports.cover.layout import cover
from matinee.files.exports.inline import escaped
from matinee.files.exports.markup import Section
from matinee.games.core.book import Book
from matinee.games.core.prose import unstyled

_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>'
_CONTAINER = f"""{_DECLARATION}
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"""


def render(book: Book) -> bytes:
    sections = markup.sections_of(book)
    picture = f'<div class="cover"><img src="cover.svg" alt="{escaped(unstyled(book.title))}"/></div>'
    title_page = Section("title", "front", "Title page", markup.title_page(book))
    # The contents of an EPUB may not be empty.
    links = markup.contents(sections or [title_page], "{}.xhtml")
    pages = [
        Section("cover", "front", "Cover", picture),
        title_page,
        Section("contents", "front", "Contents", f'<nav epub:type="toc">\n{links}\n</nav>'),
        *sections,
    ]
    if not book.last_page:
        pages.append(Section("colophon", "back", "Credit", markup.colophon(book)))
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        # Readers recognise the format by this file coming first, uncompressed.
        archive.writestr("mimetype", "application/epub+zip", ZIP_STORED)
        archive.writestr("META-INF/container.xml", _CONTAINER)
        archive.writestr("book/package.opf", _package(book, pages))
        archive.writestr("book/book.css", markup.stylesheet("book.css"))
        archive.writestr("book/cover.svg", f"{_DECLARATION}\n{cover(book)}")
        for page in pages:
            archive.writestr(f"book/{page.id}.xhtml", _page(page))
    return content.getvalue()


def _page(page: Section) -> str:
    return f"""{_DECLARATION}
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="en" xml:lang="en">
<head>
<title>{escaped(unstyled(page.title))}</title>
<link rel="stylesheet" type="text/css" href="book.css"/>
</head>
<body>
{page.markup}
</body>
</html>
"""


def _package(book: Book, pages: list[Section]) -> str:
    # The same book exported again, further on, replaces the old copy in a reader's library.
    identifier = uuid5(
        NAMESPACE_URL, escaped("\n".join(["matinee", book.title, book.subtitle, *book.authors]))
    )
    creators = "".join(f"<dc:creator>{escaped(author)}</dc:creator>\n" for author in book.authors)
    items = "".join(
        f'<item id="{page.id}" href="{page.id}.xhtml" media-type="application/xhtml+xml"'
        + (' properties="nav"/>\n' if page.id == "contents" else "/>\n")
        for page in pages
    )
    spine = "".join(f'<itemref idref="{page.id}"/>\n' for page in pages)
    return f"""{_DECLARATION}
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="uuid">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="uuid">{identifier.urn}</dc:identifier>
<dc:title>{escaped(unstyled(book.title))}</dc:title>
{creators}<dc:language>en</dc:language>
<meta property="dcterms:modified">{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}</meta>
<meta name="cover" content="cover-image"/>
</metadata>
<manifest>
<item id="style" href="book.css" media-type="text/css"/>
<item id="cover-image" href="cover.svg" media-type="image/svg+xml" properties="cover-image"/>
{items}</manifest>
<spine>
{spine}</spine>
</package>
"""
