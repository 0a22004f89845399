"""The first thing that someone who plays alone reads."""

from matinee.games.core.view import View
from screens.dialogs.dialog import Reader
from screens.widgets.lines import joined


def adventure_opening(view: View) -> Reader | None:
    """At 80x24 the story pane is too short to hold the hero, the goal and the opening at once."""
    adventure = view.desk.adventure
    if adventure is None or adventure.now is None or view.last_move:
        return None
    paragraphs = (
        joined("You are ", (adventure.hero_name, "bold"), "."),
        adventure.told(adventure.goal.text),
        joined((f"{adventure.now.title}. ", "title"), adventure.now.text),
    )
    return Reader(adventure.goal.title, [line for each in paragraphs for line in ("", each)][1:])
