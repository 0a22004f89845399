"""Between the rolls of a solo adventure: how far the hero has come, and who follows them."""

from rich.text import Text

from matinee.commands.moves.solo.stakes import ENEMY, FRIEND, THREAD, following
from matinee.games.core.adventure import Adventure
from matinee.games.core.desk import Counter
from matinee.games.core.view import View
from screens.panes.cast import counter_face
from screens.panes.pane import PaneContent
from screens.widgets.lines import fit, joined, spread

# With its border.
ROAD_ROWS = 7


def road_content(view: View, adventure: Adventure, width: int) -> PaneContent:
    tracks = (
        ("Leads", adventure.leads, adventure.leads_needed),
        (adventure.threat, adventure.clock, adventure.clock_size),
    )
    lines = [
        spread(name, counter_face(Counter("", name, at, size), size), width) for name, at, size in tracks
    ]
    kinds = (("Friends", FRIEND, "good"), ("Enemies", ENEMY, "bad"), ("Threads", THREAD, "warn"))
    for (label, points, ink), pages in zip(kinds, following(view.desk), strict=True):
        names = joined((f"{label}  ", "dim"), ", ".join(page.title for page in pages))
        if pages:
            lines.append(spread(names, Text(f"{points * len(pages):+}%", ink), width))
        else:
            lines.append(fit(Text(f"{label}  none", "dim"), width))
    foot = "as they tilt the finale" if any(following(view.desk)) and not adventure.over else ""
    return PaneContent(adventure.goal.title, lines, foot)
