"""Draws screens as SVG. Each character is placed on its own cell, so a picture holds its grid in any font."""

from html import escape
from itertools import accumulate, groupby

import pyte
from rich.cells import cell_len

CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 10
FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"


def screen_of_app(player):
    """A screen is its rows, and a row is runs of (text, ink, paper, bold)."""
    background = player.app.current_theme.background

    def run(text, style):
        ink, paper = (
            each.get_truecolor().hex if each else background for each in (style.color, style.bgcolor)
        )
        return (text, *((paper, ink) if style.reverse else (ink, paper)), bool(style.bold))

    return [tuple(run(text, style) for text, style, _ in strip.simplify()) for strip in player.strips]


def screen_of_terminal(guest):
    terminal = pyte.Screen(guest.terminal.columns, guest.terminal.lines)
    pyte.ByteStream(terminal).feed(bytes(guest.received))

    def look(cell):
        ink, paper = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
        return f"#{ink}", f"#{paper}", cell.bold

    rows = ([terminal.buffer[y][x] for x in range(terminal.columns)] for y in range(terminal.lines))
    return [
        tuple(("".join(cell.data for cell in cells), *style) for style, cells in groupby(row, look))
        for row in rows
    ]


def picture(screen):
    background = _background(screen)
    papers, inks = zip(*(_row(y, row, background) for y, row in enumerate(screen)), strict=True)
    return _svg(screen, [*papers, *inks])


def animation(frames):
    """`frames` are (screen, seconds), played in a loop. Where nothing may move, the last one is shown."""
    screens, seconds = zip(*frames, strict=True)
    background, times = _background(screens[-1]), [0, *accumulate(seconds)]
    spans = {}
    for y in range(len(screens[0])):
        start = 0
        for row, alike in groupby(screen[y] for screen in screens):
            end = start + len(list(alike))
            spans.setdefault((start, end), []).append(_row(y, row, background))
            start = end
    rules, papers, inks = [], [], []
    for (start, end), rows in spans.items():
        name, last = f"f{start}-{end}", end == len(screens)
        shown, hidden = (f"{100 * times[at] / times[-1]:.2f}%" for at in (start, end))
        steps = (
            "0%{opacity:0}" * bool(start) + f"{shown}{{opacity:1}}" + f"{hidden},to{{opacity:0}}" * (not last)
        )
        rules += [
            f"@keyframes {name}{{{steps}}}",
            f".{name}{{animation:{name} {times[-1]:g}s step-end infinite}}",
        ]
        for layer, parts in zip((papers, inks), zip(*rows, strict=True), strict=True):
            layer.append(f'<g class="{name}" opacity="{int(last)}">{"".join(parts)}</g>')
    style = ["<style>@media (prefers-reduced-motion: no-preference) {", *rules, "}</style>"]
    return _svg(screens[-1], [*style, *papers, *inks])


def _background(screen):
    """The paper of the bottom right corner."""
    return screen[-1][-1][2]


def _row(number, row, background):
    papers, inks, x, y = [], [], 0, number * CELL_HEIGHT
    for text, ink, paper, bold in row:
        width = cell_len(text) * CELL_WIDTH
        if paper != background:
            papers.append(f'<rect x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}" fill="{paper}"/>')
        if letters := [(x + at * CELL_WIDTH, letter) for at, letter in enumerate(text) if letter != " "]:
            places, weight = " ".join(str(at) for at, _ in letters), ' font-weight="bold"' * bold
            shown = escape("".join(letter for _, letter in letters))
            inks.append(f'<text x="{places}" y="{y + 14}" fill="{ink}"{weight}>{shown}</text>')
        x += width
    return "".join(papers), "".join(inks)


def _svg(screen, parts):
    columns = sum(cell_len(text) for text, *_ in screen[0])
    width, height = columns * CELL_WIDTH + 2 * MARGIN, len(screen) * CELL_HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        f'  viewBox="0 0 {width} {height}">',
        f'<rect width="{width}" height="{height}" rx="8" fill="{_background(screen)}"/>',
        f'<g transform="translate({MARGIN} {MARGIN})" font-family="{FONTS}" font-size="15"',
        '  shape-rendering="crispEdges">',
        *filter(None, parts),
        "</g></svg>\n",
    ]
    return "\n".join(lines)
