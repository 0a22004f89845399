"""The stage before a scene's first hand: how the scene opened, how the cards work, and what to press."""

from itertools import islice, takewhile

from rich.text import Text

from matinee.games.bust.state import BUSTER, State
from matinee.games.core.view import View
from matinee.text import listed
from screens.widgets.cards import CardFace, draw_cards
from screens.widgets.layout import Lines, beside, fit, wrap, wrap_all

# A narrower stage is the only pane on the screen.
BESIDE_THE_CAST = 48
_RECENT_LINES = 40
# With more lines than this after it, the opening has left a small story pane.
_STILL_IN_THE_STORY = 3
_CARD_ROWS, _CARD_CELLS = 4, 5
_AIM = "Cards add up, and traits take away. Stay under the bust value to tell it your way."
_LESSONS = {"KS": "A King explodes: one more card is dealt.", "AH": "An Ace takes out the highest card."}


def draw_invitation(view: View[State], width: int, height: int) -> Lines:
    alone = width < BESIDE_THE_CAST
    in_sight = [each for each in view.game.standing if not each.hidden] if alone else []
    foes = listed(f"{each.name} {each.cards}" for each in in_sight)
    under = wrap_all([*([Text(f"Threats: {foes}", "dim")] if foes else []), *_first_keys(view)], width)
    room = height - len(under) - 1
    text, since = _opening(view)
    lines = wrap(Text(text, "italic"), width) if text and (alone or since > _STILL_IN_THE_STORY) else []
    for block in (wrap(Text(_AIM, "dim" if lines else ""), width), _lessons(width)):
        longer = [*lines, Text(), *block] if lines else block
        lines = longer if len(longer) <= room else lines
    return [*lines, Text(), *under] if lines else under


def _lessons(width: int) -> Lines:
    beside_card = min(width // 2 - _CARD_CELLS - 2, 22)
    blocks = [
        (
            draw_cards([CardFace(card)], _CARD_CELLS, _CARD_ROWS),
            [fit(each, beside_card) for each in wrap(Text(words, "dim"), beside_card)],
        )
        for card, words in _LESSONS.items()
    ]
    return beside([column for block in blocks for column in block], 1)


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
        return [Text("   ").join(Text.assemble((key, "key"), f" {label}") for key, label in pairs)]

    if view.me.role == "spectator":
        return [Text("No hand has been dealt in this scene.", "dim")]
    if view.desk.tale:
        return [Text("Answer below, or type what you do.")]
    if not view.mine:
        return keys(("a" if view.me.gm else "/character", "make a character"), ("/random", "roll one up"))
    if view.me.gm:
        return keys(("c", "deal a challenge"), ("t", "add a threat"))
    return [Text("Type what you do, and the Buster sets a challenge.")]
