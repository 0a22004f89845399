"""A book as EPUB 3: a zip of one page for each chapter."""

from datetime import UTC, datetime
from io import BytesIO
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from matinee.files.exports import markup
from matinee.files.exports.markup import Section, escaped
from matinee.games.core.book import Book

_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>'
_CONTAINER = f"""{_DECLARATION}
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"""


def render(book: Book) -> bytes:
    front = [Section("title", book.title, False, markup.title_page(book))]
    if book.cast:
        front.append(Section("cast", "Cast", False, markup.cast_list(book)))
    story = markup.sections_of(book)
    links = markup.contents([(f"{section.id}.xhtml", section) for section in front + story])
    pages = [
        *front,
        Section("contents", "Contents", False, f'<nav epub:type="toc">\n{links}\n</nav>'),
        *story,
        Section("colophon", "Credit", False, markup.colophon(book)),
    ]
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        # Readers recognise the format by this file coming first, uncompressed.
        archive.writestr("mimetype", "application/epub+zip", ZIP_STORED)
        archive.writestr("META-INF/container.xml", _CONTAINER)
        archive.writestr("book/package.opf", _package(book, pages))
        archive.writestr("book/book.css", markup.stylesheet("book.css"))
        for page in pages:
            archive.writestr(f"book/{page.id}.xhtml", _page(page))
    return content.getvalue()


def _page(page: Section) -> str:
    return f"""{_DECLARATION}
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="en" xml:lang="en">
<head><title>{escaped(page.title)}</title><link rel="stylesheet" type="text/css" href="book.css"/></head>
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
<dc:title>{escaped(book.title)}</dc:title>
{creators}<dc:language>en</dc:language>
<meta property="dcterms:modified">{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}</meta>
</metadata>
<manifest>
<item id="style" href="book.css" media-type="text/css"/>
{items}</manifest>
<spine>
{spine}</spine>
</package>
"""
