"""Whose turn it is, and why a move must wait."""

from matinee.games.bulletin.state import State, Step
from matinee.games.core.view import View

_NOT_NOW: dict[Step, str] = {
    "authors": "The book first needs three to six authors (/author) and its Themes (/themes).",
    "themes": "Themes must be unanimous, and not everyone has said /agree.",
    "starring": "A Spinoff Adventure first needs a Protagonist: /starring NAME.",
    "title": "The book first needs a /title.",
    "locations": "Every author first writes four secret Locations: /location NAME.",
    "sheet": "All nine Chapters first need a Location: /chapter LOCATION.",
    "roll": "The next Chapter's Events must first be rolled: /roll.",
    "draft": "The Events are being drafted, and the story starts when all six are taken.",
    "story": "A Chapter is being told, and only its Hook can end it.",
    "end": "The book is finished. /read shows it.",
}


def why_not_during(view: View[State], step: Step) -> str | None:
    now = view.game.step
    return None if now == step else _NOT_NOW[now]


def why_not_my_turn(view: View[State], step: Step, doing: str) -> str | None:
    if reason := why_not_during(view, step):
        return reason
    author = view.game.awaited[0]
    if author.id == view.me.acting:
        return None
    hint = " Type /as alone to follow the turn again." if view.me.runs(author.id) else ""
    return f"It is {author.name}'s turn to {doing}: play goes to the right.{hint}"
