"""A Textual Theme from one of ours. Each of our colours is also a variable in the .tcss files."""

from functools import cache

from textual.color import Color
from textual.theme import Theme

from themes import load_colours


@cache
def textual_theme(name: str) -> Theme:
    colour = load_colours(name).named
    variables = {key: colour[key] for key in ("well", "dim", "faded", "curtain", "good", "bad", "warn")}
    # Textual would derive these, and they would not match the drawn widgets.
    derived = {
        "text": "text",
        "text-muted": "dim",
        "text-disabled": "faded",
        "text-accent": "accent",
        "text-primary": "accent",
        "text-error": "bad",
        "border": "accent",
        "border-blurred": "border",
        "block-cursor-background": "accent",
        "block-cursor-foreground": "background",
        "block-cursor-blurred-background": "well",
        "footer-background": "background",
        "footer-key-foreground": "accent",
        "footer-description-foreground": "dim",
        "scrollbar": "border",
        "scrollbar-background": "panel",
    }
    return Theme(
        name=f"matinee-{name}",
        primary=colour["accent"],
        secondary=colour["curtain"],
        accent=colour["accent"],
        success=colour["good"],
        warning=colour["warn"],
        error=colour["bad"],
        foreground=colour["text"],
        background=colour["background"],
        surface=colour["panel"],
        panel=colour["well"],
        dark=Color.parse(colour["background"]).brightness < 0.5,
        variables=variables | {key: colour[ours] for key, ours in derived.items()},
    )
