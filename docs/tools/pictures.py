"""Plays Matinee by keys and saves its screens as the pictures in docs/pictures.

python -m docs.tools.pictures
"""

import asyncio
import os
import tempfile
from html import escape
from pathlib import Path

from rich.cells import cell_len

from tests.support.playing import playing, sit

PICTURES = Path(__file__).parents[1] / "pictures"
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 10
FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"


def save(name, player):
    """Each character is placed on its own cell, so the picture holds its grid in any font."""
    papers, inks, size = [], [], player.app.size
    background = player.app.current_theme.background
    for row, strip in enumerate(player.strips):
        x, y = 0, row * CELL_HEIGHT
        for text, style, _ in strip.simplify():
            ink, paper = (
                each.get_truecolor().hex if each else background for each in (style.color, style.bgcolor)
            )
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            width = cell_len(text) * CELL_WIDTH
            if paper != background:
                papers.append(
                    f'<rect x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}" fill="{paper}"/>'
                )
            letters = [(x + at * CELL_WIDTH, letter) for at, letter in enumerate(text) if letter != " "]
            if letters:
                places, weight = (
                    " ".join(str(at) for at, _ in letters),
                    ' font-weight="bold"' * bool(style.bold),
                )
                shown = escape("".join(letter for _, letter in letters))
                inks.append(f'<text x="{places}" y="{y + 14}" fill="{ink}"{weight}>{shown}</text>')
            x += width
    width, height = size[0] * CELL_WIDTH + 2 * MARGIN, size[1] * CELL_HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        f'  viewBox="0 0 {width} {height}">',
        f'<rect width="{width}" height="{height}" rx="8" fill="{background}"/>',
        f'<g transform="translate({MARGIN} {MARGIN})" font-family="{FONTS}" font-size="15">',
        '<g shape-rendering="crispEdges">',
        *papers,
        "</g>",
        *inks,
        "</g></svg>\n",
    ]
    (PICTURES / f"{name}.svg").write_text("\n".join(parts), encoding="utf-8")


async def main():
    async with sit(None, (100, 30)) as home:
        save("home", home)
    async with playing("bust", name="The Salvage Job") as gm:
        await gm.press("c", "ctrl+t")
        save("odds", gm)
        await gm.press("ctrl+t", "escape")
        await gm.line("/as Mara I duck the boat hook and put my shoulder through his ribs.")
        await gm.line("/play Mara vs Dock boss with Tough = 9H KS 6D AC 4C")
        save("bust", gm)
    async with playing("bsu", name="Die Harder Still", seed=4) as director:
        await director.press("a", "enter")
        save("bsu", director)
    async with playing("bulletin", name="The Tuesday Circle") as host:
        await host.line("Fog pressed its face to the windows of Eppings on High St.")
        await host.line("Miranda set down the telegram as though it might go off.")
        save("bulletin", host)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MATINEE_HOME"] = folder
        asyncio.run(main())
