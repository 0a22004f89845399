"""The stage before a scene's first hand: how the scene opened, how the cards work, and what to press."""

from itertools import islice, takewhile

from rich.text import Text

from matinee.games.bust.state.table import BUSTER, State
from matinee.games.core.view import View
from matinee.text import listed
from screens.widgets.cards import CardFace, draw_cards
from screens.widgets.lines import Lines, beside, fit, joined, wrap, wrap_all

# A narrower stage is the only pane on the screen.
BESIDE_THE_CAST = 48
_RECENT_LINES = 40
# With more lines than this after it, the opening has left a small story pane.
_STILL_IN_THE_STORY = 3
_SMALL_CARD_ROWS, _LARGE_CARD_ROWS = 4, 7
_WIDEST_PROSE = 66
# A stage with this much room has large cards, and repeats the opening.
_GRAND_WIDTH, _GRAND_HEIGHT = 60, 16
_AIM = "Cards add up, and traits take away. Stay under the bust value to tell it your way."
_LESSONS = {"KS": "A King explodes: one more card is dealt.", "AH": "An Ace takes out the highest card."}


def draw_invitation(view: View[State], width: int, height: int) -> Lines:
    alone, grand = width < BESIDE_THE_CAST, width >= _GRAND_WIDTH and height >= _GRAND_HEIGHT
    width = min(width, _WIDEST_PROSE)
    in_sight = [each for each in view.game.standing if not each.hidden] if alone else []
    foes = listed(f"{each.name} {each.cards}" for each in in_sight)
    under = wrap_all([*([Text(f"Threats: {foes}", "dim")] if foes else []), *_first_keys(view)], width)
    room = height - len(under) - 1
    text, since = _opening(view)
    wanted = alone or grand or since > _STILL_IN_THE_STORY
    lines = wrap(Text(text, "italic"), width) if text and wanted else []
    lessons = _lessons(width, _LARGE_CARD_ROWS if grand else _SMALL_CARD_ROWS)
    for block in (wrap(Text(_AIM, "dim" if lines else ""), width), lessons):
        longer = [*lines, Text(), *block] if lines else block
        lines = longer if len(longer) <= room else lines
    return [*lines, Text(), *under] if lines else under


def _lessons(width: int, card_rows: int) -> Lines:
    columns = []
    for card, lesson in _LESSONS.items():
        picture = draw_cards([CardFace(card)], width, card_rows)
        cells = width // 2 - picture[0].cell_len - 2
        words = [fit(each, cells) for each in wrap(Text(lesson, "dim"), cells)]
        columns += [picture, [*[Text()] * ((card_rows - len(words)) // 2), *words]]
    return beside(columns, 1)


def _opening(view: View[State]) -> tuple[str, int]:
    """The Buster's first words in this scene, unless they are long past, and how many lines followed."""
    lines = [shown.line for shown in islice(view.story.backward(), _RECENT_LINES)]
    scene = list(takewhile(lambda line: line.kind != "heading", lines))
    said = [
        (line.text, since)
        for since, line in enumerate(scene)
        if line.kind == "speech" and line.speaker == BUSTER
    ]
    return said[-1] if said and len(scene) < len(lines) else ("", 0)


def _first_keys(view: View[State]) -> list[Text]:
    def keys(*pairs: tuple[str, str]) -> list[Text]:
        return [Text("   ").join(joined((key, "key"), f" {label}") for key, label in pairs)]

    if view.me.role == "spectator":
        return [Text("No hand has been dealt in this scene.", "dim")]
    if view.desk.adventure:
        return [Text("Answer below, or type what you do.")]
    if not view.mine:
        return keys(("a" if view.me.gm else "/character", "make a character"), ("/random", "roll one up"))
    if view.me.gm:
        return keys(("c", "deal a challenge"), ("t", "add a threat"))
    return [Text("Type what you do, and the Buster sets a challenge.")]
