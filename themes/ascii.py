"""Plain stand-ins for the glyphs that some terminals garble."""

# One plain character for each, so that a screen keeps its layout.
ASCII = str.maketrans(
    {
        glyph: plain
        for glyphs, plain in {
            "─━═–—−╌▔▁": "-",
            "│┃║▏▕▐": "|",
            "┌┐└┘╭╮╰╯├┤┬┴┼╔╗╚╝┏┓┗┛": "+",
            "█▉▊▋▌▍▎▀▄▓▒■▰▇▆▅▃▂": "#",
            "░□▱": ".",
            "·": "-",
            "⏎": "<",
            "…": "~",
            "✓": "+",
            "●•★✦◆": "*",
            "○◇☆½": "o",
            "‹←◀◂": "<",
            "›→▶▸»": ">",
            "↑▲": "^",
            "↓▼": "v",
            "✗×": "x",
            "“”": '"',
            "‘’": "'",
            "╱¶": "/",
            "╲": "\\",
            "≈": "~",
            "♠": "S",
            "♥": "H",
            "♦": "D",
            "♣": "C",
        }.items()
        for glyph in glyphs
    }
)
