"""The picture on a cover: one piece from each file of art, picked by the book's Themes and title."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from random import Random
from string import Template

from msgspec import Struct, convert, field

from matinee.text import fold

WIDTH, HEIGHT = 592, 840


class Piece(Struct, frozen=True):
    # The Themes and the words of a title that call for it.
    cues: str
    rare: bool = False
    svg: str = ""
    colours: dict[str, str] = field(default_factory=dict)


@cache
def pieces_of(layer: str) -> dict[str, Piece]:
    source = files(__package__).joinpath(f"{layer}.toml").read_text(encoding="utf-8")
    return convert(tomllib.loads(source), dict[str, Piece])


class Scene:
    def __init__(self, title: str, themes: tuple[str, ...]) -> None:
        self._chance = Random(fold(" ".join((title, *themes))))
        self._title, self._themes = _words(title), _words(" ".join(themes))
        self.colours = self._pick("palettes").colours

    def draw(self) -> str:
        chance = self._chance
        x, y = chance.randint(320, 350), chance.randint(500, 515)
        turns = range(chance.randrange(10), 360, chance.choice((15, 20, 30)))
        rays = "".join(f'<path d="M0 0L900-62V62Z" transform="rotate({turn})"/>' for turn in turns)
        stars = "".join(
            f'<circle cx="{chance.randrange(WIDTH)}" cy="{chance.randrange(50, 460)}" r="{size}"/>'
            for size in (0.8, 1.2, 1.8) * 24
        )
        sky = chance.choice((f'<g opacity=".13" transform="translate({x} {y})">{rays}</g>',) * 2 + (stars,))
        mirror = chance.choice(("translate(0)", f"translate({WIDTH}) scale(-1 1)"))
        backdrop = self._pick("backdrops")
        # A rare backdrop is the subject of the picture, so the craft keeps out of its way.
        craft = "translate(122 412) scale(-.62 .62)" if backdrop.rare else "translate(392 424) scale(.9)"
        picture = f"""<linearGradient id="sky" x2="0" y2="1">
<stop offset=".15" stop-color="$high"/><stop offset=".74" stop-color="$low"/></linearGradient>
<rect width="{WIDTH}" height="{HEIGHT}" fill="url(#sky)"/>
<g transform="{mirror}">
<g fill="$glow">{sky}</g>
<g transform="translate({x} {y})">{backdrop.svg}</g>
{self._pick("landscapes").svg}
<g transform="{craft} rotate({chance.randint(-4, 12)})">{self._pick("craft").svg}</g>
<g transform="translate(168 706) scale(1.08)" fill="$ink" stroke="$ink">{self._pick("figures").svg}</g>
</g>"""
        return Template(picture).substitute(self.colours)

    def _pick(self, layer: str) -> Piece:
        """A piece that the title calls for, or else one that a Theme does. Chance settles a tie."""
        pieces = list(pieces_of(layer).values())
        self._chance.shuffle(pieces)
        return max(pieces, key=self._fit)

    def _fit(self, piece: Piece) -> tuple[int, bool]:
        cues = _words(piece.cues)
        score = 2 * len(cues & self._title) + bool(cues & self._themes)
        return score, bool(score) or not piece.rare


def _words(text: str) -> set[str]:
    return set(re.findall(r"[\w-]+", fold(text)))
