"""The phrases that events need. Nothing here calls on the rules."""

from matinee.games.bulletin.state import Backstory, Themes
from matinee.text import counted, listed

TIME_UNITS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60}


def themes_text(themes: Themes) -> str:
    names = (f"{name} with {themes.canon}" if name == "Crossover" else name for name in themes.names)
    return listed(names) or "no Themes"


def backstory_text(backstory: Backstory) -> str:
    return f"{backstory.character}'s {backstory.form}"


def duration_text(seconds: int) -> str:
    unit = next(unit for unit, length in TIME_UNITS.items() if seconds % length == 0)
    return counted(seconds // TIME_UNITS[unit], unit)


def sentence(text: str) -> str:
    """Text that ends in exactly one punctuation mark, since a Location or a name may end in its own."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
