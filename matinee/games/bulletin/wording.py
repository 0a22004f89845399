"""The game's terms as they are printed: Acts, columns, Themes and the Event cards."""

from matinee.games.bulletin.state import Backstory, CardName, Column, Themes
from matinee.text import listed

NUMERALS = {1: "I", 2: "II", 3: "III"}
ROLES: dict[Column, str] = {"pro": "Protagonist", "neu": "Neutral", "vil": "Villain"}
CARD_FOR_DIE: dict[int, CardName] = {
    1: "CAST",
    2: "SWITCH",
    3: "BACKSTORY",
    4: "MEANWHILE",
    5: "MISC",
    6: "CAST",
}
_CARD_TEXTS: dict[CardName, tuple[str, str, str]] = {
    "CAST": ("Add anyone to the cast", "Add or remove a Neu or Vil", "Eliminate someone"),
    "SWITCH": ("Vil to Neu, or Neu to Pro", "Move anyone one column", "A Neu turns Pro or Vil"),
    "BACKSTORY": ("A Pro's flashback", "A Neu's flashback", "A Vil's monologue"),
    "MEANWHILE": ("Cut to anyone", "Cut to a Pro or Neu", "Cut to a Pro"),
    "MISC": ("The weather changes", "The objective changes", "Desperate act or disaster"),
    "HOOK": ("End the Chapter",) * 3,
}


def card_text(name: CardName, act: int) -> str:
    return _CARD_TEXTS[name][act - 1]


def act_name(act: int) -> str:
    return f"Act {NUMERALS[act]}"


def a_role(column: Column) -> str:
    return f"a {ROLES[column]}"


def themes_text(themes: Themes) -> str:
    names = (f"{name} with {themes.canon}" if name == "Crossover" else name for name in themes.names)
    return listed(names) or "no Themes"


def backstory_text(backstory: Backstory) -> str:
    return f"{backstory.character}'s {backstory.form}"


def sentence(text: str) -> str:
    """Text with one closing mark, as a Location or a name may bring its own."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
