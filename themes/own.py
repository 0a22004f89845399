"""A theme that a person has written: any colours, over one of Matinee's."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from msgspec import Struct
from rich.color import Color, ColorParseError

from matinee.files.toml_shape import shaped, unknown_key
from matinee.files.toml_text import Document, Place, key_form
from matinee.text import listed, shortened


class _OwnTheme(Struct):
    based_on: str = "dark"
    voices: tuple[str, ...] = ()
    colours: dict[str, str] = {}


def read_own_theme(
    path: Path, names: Collection[str], shipped: Callable[[str], dict[str, Any]]
) -> dict[str, Any]:
    document = Document.from_path(path)
    own = shaped(document, _OwnTheme)
    if key_form(own.based_on) not in names:
        raise document.fault(("based_on",), f"there is no such theme. Choose {listed(names, 'or')}.")
    base = shipped(key_form(own.based_on))

    def checked(colour: str, place: Place) -> str:
        try:
            return Color.parse(colour).get_truecolor().hex
        except (ColorParseError, ValueError):
            raise document.fault(
                place, f'“{shortened(colour)}” is not a colour. Write it like "#f2c14e".'
            ) from None

    colours = dict(base["colours"])
    for name, colour in own.colours.items():
        if key_form(name) not in colours:
            raise document.fault(("colours", key_form(name)), unknown_key(name, colours))
        colours[key_form(name)] = checked(colour, ("colours", key_form(name)))
    return {
        "warnings": document.warnings,
        "colours": colours,
        "voices": [checked(each, ("voices",)) for each in own.voices] or base["voices"],
    }
