"""A cover put together: the picture, the title over it, and a band above and below."""

import re

from matinee.files.exports.cover.lettering import capitals, fitted, height_of, lettered
from matinee.files.exports.cover.scene import HEIGHT, WIDTH, Scene
from matinee.files.exports.inline import escaped
from matinee.games.core.book import Book
from matinee.games.core.prose import unstyled
from matinee.text import clean_line

# "Admiral Bulletin", "and the", "Lost Fleet".
_HERO_AND_ADVENTURE = re.compile(
    r"(\S+ .{1,24}?) ((?:and|in|versus|vs\.?|meets)(?: the)?) (.+)", re.IGNORECASE
)
_SANS = "'Arial Black', 'Helvetica Neue', Arial, sans-serif"
_SERIF = "Rockwell, 'Bookman Old Style', 'URW Bookman', Georgia, serif"
_MOST_BILLED = 6
_TITLE_TOP, _TITLE_HEIGHT, _MEASURE = 76, 262, 516


def cover(book: Book) -> str:
    title = clean_line(unstyled(book.title))
    scene = Scene(title, book.themes)
    colours = scene.colours
    banner = fitted(clean_line(book.subtitle).upper(), _MEASURE, 30, 17)
    billed = book.authors or book.cast[:_MOST_BILLED]
    names = (capitals(clean_line(name)).replace(" ", "\N{NO-BREAK SPACE}") for name in billed)
    starring = "Starring " if billed and not book.authors else ""
    authors = fitted(starring + "\N{NO-BREAK SPACE}· ".join(names), _MEASURE, 40, 27)
    tagline = fitted(clean_line(unstyled(book.tagline)), _MEASURE, 24, 17)
    foot = 792 - (height_of(authors) + height_of(tagline)) / 2
    return f"""<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
viewBox="0 0 {WIDTH} {HEIGHT}" role="img">
<title>{escaped(title)}</title>
{scene.draw()}
<rect width="{WIDTH}" height="54" fill="{colours["accent"]}"/>
<rect y="758" width="{WIDTH}" height="82" fill="{colours["ink"]}"/>
<path d="M0 54H{WIDTH}" stroke="{colours["ink"]}" stroke-width="4"/>
<rect width="{WIDTH}" height="{HEIGHT}" fill="none" stroke="#f3e7c9" stroke-width="22"/>
<g transform="translate({WIDTH // 2})" text-anchor="middle" font-family="{_SERIF}" font-weight="bold">
<g fill="#fff6dc">{lettered(banner, 32 - height_of(banner) / 2)}</g>
{_title(title, colours)}
<g fill="{colours["title"]}">{lettered(authors, foot)}</g>
<g fill="#f3e7c9" font-style="italic">{lettered(tagline, foot + height_of(authors) + 3)}</g>
</g>
</svg>"""


def _title(title: str, colours: dict[str, str]) -> str:
    parts = _HERO_AND_ADVENTURE.fullmatch(title)
    hero, link, adventure = parts.groups() if parts else ("", "", title)
    hero_rows, link_rows = fitted(capitals(hero), _MEASURE - 40, 50, 46), fitted(link, _MEASURE, 30, 27)
    lead = height_of(hero_rows + link_rows)
    rows = fitted(capitals(adventure), _MEASURE, _TITLE_HEIGHT - lead, 170, growth=1.45)
    top = _TITLE_TOP + (_TITLE_HEIGHT - lead - height_of(rows)) / 2
    stroke = min((row.size for row in rows), default=0) / 11
    # The lettering is stamped again and again down to the right, which makes its blocked shadow.
    shadow = "".join(
        f'<use xlink:href="#title" x="{stroke * step / 4:.1f}" y="{stroke * step / 4:.1f}"/>'
        for step in range(6)
    )
    ink, accent, face = colours["ink"], colours["accent"], colours["title"]
    return f"""<defs><g id="title" font-family="{_SANS}">{lettered(rows, top + lead)}</g>
<g id="hero">{lettered(hero_rows, top)}
<g font-style="italic">{lettered(link_rows, top + height_of(hero_rows))}</g></g></defs>
<g transform="skewY(-4)" fill="{ink}" stroke="{ink}" stroke-linejoin="round">
<use xlink:href="#hero" x="1.5" y="2" stroke-width="5"/><use xlink:href="#hero" fill="#fff6dc" stroke="none"/>
<g stroke-width="{stroke:.1f}">{shadow}</g>
<use xlink:href="#title" x="{stroke / 2:.1f}" y="{stroke / 2:.1f}" fill="{accent}" stroke="none"/>
<use xlink:href="#title" fill="{face}" stroke="{face}" stroke-width="{stroke / 5:.1f}"/>
</g>"""
