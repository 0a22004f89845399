"""The stage: the action, the fireball of a set piece, or the wait between actions."""

import zlib
from collections.abc import Collection
from math import atan2, hypot, sin

from rich.text import Text

from matinee.games.bsu.rules.cliches import unspent
from matinee.games.bsu.rules.matching import new_drama_dice
from matinee.games.bsu.rules.sides import leaders_of, standing_of
from matinee.games.bsu.state import SIDES, Action, SetPiece, State
from matinee.games.bsu.text.results import CHART
from matinee.games.bsu.text.rolls import billing_words, names_of, purpose_words, scenery_line
from matinee.games.bsu.text.sheets import credit_lines
from matinee.games.core.adventure import Adventure
from matinee.games.core.view import View
from screens.bsu.drawing import drama_row, draw_action, in_the_middle, midway_down, width_of
from screens.game import Pane
from screens.widgets.dice import DieFace
from screens.widgets.lines import Lines, beside, centred, filled, overlaid, wrap, wrap_all

# From the heart of a fireball to its smoke, each with how far out it reaches.
_FLAMES = ((0.45, "█", "warn"), (0.65, "▓", "warn"), (0.85, "▒", "bad"), (1.0, "░", "curtain"))
_FILM_MARGIN = 4
_NOISES = ("KA-BOOM!", "KRAKOOM!", "WHOOMPH!", "BADOOM!", "KA-BLAM!")


def stage_of(view: View[State], width: int, height: int, progress: float) -> Pane:
    state, action = view.game, view.game.action
    adventure = view.desk.adventure
    if state.set_piece:
        return Pane(f"Set piece: {state.set_piece.name}", _fireball(state.set_piece, width, height, progress))
    if adventure and adventure.over:
        return Pane("Credits", _on_film(_credits(state, adventure, width), width, height))
    if adventure and action is None:
        return Pane("Now showing", _on_film(_title_card(adventure, width), width, height))
    if action is None:
        return Pane("Quiet on the set", _waiting(view, width, height))
    title = ("Secret · " if action.secret else "") + billing_words(action)
    lines = draw_action(action, width, height, progress)
    for aid in (_caption(state, action, width), _chart(action, width, progress)):
        if aid and len(lines) + len(aid) < height:
            lines += [Text(), *aid]
    return Pane(title, midway_down(lines, height), purpose_words(action))


def _caption(state: State, action: Action, width: int) -> Lines:
    characters = [state.characters[each.id] for each in action.rollers if each.id in state.characters]
    if not action.settled:
        left = (f"{each.name} {len(unspent(state, each, hindering=False))}" for each in characters)
        caption = Text(f"Cliches left: {', '.join(left)}", "dim")
    elif action.kind == "damage" and (dead := [each for each in characters if each.dead]):
        caption = Text(f"Fate catches up with {names_of(dead)}.", "bold bad")
    else:
        return []
    return [centred(line, width) for line in wrap(caption, width)]


def _chart(action: Action, width: int, progress: float) -> Lines:
    """The chart, with whatever would be read from it now picked out."""
    if action.kind == "damage":
        return []
    readers = leaders_of(action) if action.opposed else action.rollers
    return _chart_with({standing_of(action, each).outcome for each in readers if progress == 1}, width)


def _chart_with(reached: Collection[str], width: int) -> Lines:
    for column_width in (width, len("something")):
        columns = [
            [
                Text(outcome.title(), "title underline" if outcome in reached else "bold dim"),
                *wrap(Text(meaning, "" if outcome in reached else "dim"), column_width),
            ]
            for outcome, meaning in CHART.items()
        ]
        if width_of(chart := beside(columns, 2)) <= width:
            return in_the_middle(chart, width)
    return []


def _on_film(lines: Lines, width: int, height: int) -> Lines:
    """In the middle of a frame of film, if there is room for its sprocket holes."""
    edge = centred(Text(("██  " * width)[: width // 4 * 4 - 2], "border"), width)
    inside = min(height - 2, len(lines) + 2 * _FILM_MARGIN)
    if inside >= len(lines) + 2:
        lines = [edge, *filled(midway_down(lines, inside), width, inside), edge]
    return midway_down(lines, height)


def _title_card(adventure: Adventure, width: int) -> Lines:
    """What a solo scene is about, which the story pane is too short to hold."""
    goal = [
        Text(adventure.goal.title.upper(), "title"),
        Text(adventure.told(adventure.goal.text), "dim italic"),
    ]
    scene = [Text(), Text(adventure.now.title, "bold"), Text(adventure.now.text)] if adventure.now else []
    return [centred(line, width) for line in wrap_all([*goal, *scene], min(width, 64))]


def _credits(state: State, adventure: Adventure, width: int) -> Lines:
    title = [Text(adventure.goal.title.upper(), "title"), Text()]
    billing = [Text(each) for each in credit_lines(state.characters.values())]
    lines = wrap_all([*title, *billing, Text(), Text("T H E   E N D", "bold")], min(width, 64))
    return [centred(line, width) for line in lines]


def _waiting(view: View[State], width: int, height: int) -> Lines:
    state = view.game
    if not state.characters:
        advice = "C makes a character, and t an extra." if view.me.gm else "/character makes your character."
    elif view.me.gm:
        advice = "Press a, then Enter, to roll an action."
    else:
        advice = "Say what you do. The Director calls the action."
    scenery = wrap_all((Text(scenery_line(each), "dim") for each in state.scenery.values()), width, 2)
    words = [centred(line, width) for line in (*wrap(advice, width), *scenery)]
    dice = [DieFace(SIDES, face) for face in (*state.carried, *[None] * new_drama_dice(state.carried))]
    rows = (drama_row(dice, "large", width), drama_row(dice, "small", width))
    picture = next((row for row in rows if len(row) + len(words) < height and width_of(row) <= width), [])
    lines = [*picture, *[Text()] * bool(picture), *words]
    if (chart := _chart_with((), width)) and len(lines) + len(chart) + 2 < height:
        lines += [Text(), Text(), *chart]
    return midway_down(lines, height)


def _fireball(set_piece: SetPiece, width: int, height: int, progress: float) -> Lines:
    seed = zlib.crc32(f"{set_piece.name}{set_piece.text}".encode())
    lines = []
    for row in range(height):
        line = Text()
        for column in range(width):
            x, y = (2 * column + 1) / width - 1, (2 * row + 1) / height - 1
            angle = atan2(y, x) + seed % 100
            reach = (0.85 + 0.17 * sin(7 * angle) + 0.1 * sin(12 * angle)) * max(progress, 0.1)
            flame = next((each[1:] for each in _FLAMES if hypot(x, y) <= each[0] * reach), (" ", ""))
            line.append(*flame)
        lines.append(line)
    noise = Text(f" {' '.join(_NOISES[seed % len(_NOISES)])} ", "selected warn")
    return overlaid(lines, [noise], max(0, (width - noise.cell_len) // 2), height // 2)
