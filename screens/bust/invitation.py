"""The stage before a scene's first hand: how the cards work, and what to press."""

from rich.text import Text

from matinee.games.bust.state.table import State
from matinee.text import listed
from screens.panes.pane import PaneContent
from screens.panes.stage import Stage, middled
from screens.widgets.cards import CardFace, draw_cards
from screens.widgets.lines import WIDEST_STAGE_PROSE, Lines, beside, fit, joined, wrap, wrap_all

# A narrower stage is the only pane on the screen.
BESIDE_THE_CAST = 48
_SMALL_CARD_ROWS, _LARGE_CARD_ROWS = 4, 7
# A stage with this much room has large cards, and room for them under a scene's opening.
_GRAND_WIDTH, _GRAND_HEIGHT = 60, 16
_AIM = "Cards add up, and traits take away. Stay under the bust value to tell it your way."
_LESSONS = {"KS": "A King explodes: one more card is dealt.", "AH": "An Ace takes out the highest card."}


def draw_invitation(stage: Stage[State], width: int, height: int) -> PaneContent:
    alone, grand = width < BESIDE_THE_CAST, width >= _GRAND_WIDTH and height >= _GRAND_HEIGHT
    cells = min(width, WIDEST_STAGE_PROSE)
    in_sight = [each for each in stage.view.game.standing if not each.hidden] if alone else []
    foes = listed(f"{each.name} {each.cards}" for each in in_sight)
    steps = [_first_keys(stage), *([Text(f"Threats: {foes}", "dim")] if foes else [])]
    teaching = [Text(), Text(_AIM, "dim"), *([Text(), *_lessons(cells, _SMALL_CARD_ROWS)] if grand else [])]
    if opening := stage.opening(steps + teaching * (not alone), width, height):
        return opening
    lines, under = wrap(_AIM, cells), wrap_all(steps, cells)
    taught = [*lines, Text(), *_lessons(cells, _LARGE_CARD_ROWS if grand else _SMALL_CARD_ROWS)]
    above = next(([*each, Text()] for each in (taught, lines) if len(each) + len(under) < height), [])
    return PaneContent("Stage", middled(beside([above + under]), width, height))


def _lessons(width: int, card_rows: int) -> Lines:
    columns = []
    for card, lesson in _LESSONS.items():
        picture = draw_cards([CardFace(card)], width, card_rows)
        cells = width // 2 - picture[0].cell_len - 2
        words = [fit(each, cells) for each in wrap(Text(lesson, "dim"), cells)]
        columns += [picture, [*[Text()] * ((card_rows - len(words)) // 2), *words]]
    return beside(columns, 1)


def _first_keys(stage: Stage[State]) -> Text:
    view = stage.view
    if view.me.role == "spectator":
        return Text("No hand has been dealt in this scene.", "dim")
    if view.desk.adventure:
        return Text("Answer below, or type what you do.")
    if not view.mine:
        typed = joined(("/character", "key"), " make a character")
        making = stage.hint("make a character", "make a character") if view.me.gm else typed
        return joined(making, "   ", ("/random", "key"), " roll one up")
    if view.me.gm:
        return joined(
            stage.hint("challenge", "deal a challenge"), "   ", stage.hint("threat", "add a threat")
        )
    return Text("Type what you do, and the Buster sets a challenge.")
