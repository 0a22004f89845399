"""A book as a file. Each format is a module with `render(book) -> bytes`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matinee.games.core.book import Book

FORMATS = {"md": "markdown", "html": "html", "epub": "epub"}


def render(book: "Book", format_name: str) -> bytes:
    content: bytes = import_module(f"{__name__}.{FORMATS[format_name]}").render(book)
    return content
