"""The stage: the action, the fireball of a set piece, or the wait between actions."""

import zlib
from collections.abc import Collection
from math import atan2, hypot, sin

from rich.text import Text

from matinee.games.bsu.rules.cliches import unspent
from matinee.games.bsu.rules.matching import new_drama_dice
from matinee.games.bsu.rules.sides import leaders_of, standing_of
from matinee.games.bsu.rules.waiting import next_to_play
from matinee.games.bsu.state import SIDES, Action, SetPiece, State
from matinee.games.bsu.text.results import CHART
from matinee.games.bsu.text.rolls import billing_words, names_of, purpose_words, scenery_line, tools_in_use
from matinee.games.bsu.text.sheets import credit_lines
from matinee.games.core.adventure import Adventure
from matinee.games.core.view import View
from screens.bsu.drawing import drama_row, draw_action, draw_set_odds, in_the_middle, midway_down, width_of
from screens.panes.pane import PaneContent
from screens.panes.stage import Stage
from screens.widgets.dice import LANDING_SECONDS, DieFace
from screens.widgets.lines import Lines, beside, centred, filled, joined, wrap, wrap_all

# From the heart of a fireball to its smoke, each with how far out it reaches.
_FLAMES = ((0.45, "█", "warn"), (0.65, "▓", "warn"), (0.85, "▒", "bad"), (1.0, "░", "curtain"))
_FILM_MARGIN = 4
# Three rows of small dice with a line between them, and the pane's border.
_SMALL_TABLE = 13
# Heights at which the stage's usual share is too small for those, and the story can spare the rows.
_TIGHT_HEIGHTS = range(18, 22)
# Two sides and the Drama Dice, as chips.
_LEAST_DICE = 4
_OPENING_ROWS = 12
_NOISES = ("KA-BOOM!", "KRAKOOM!", "WHOOMPH!", "BADOOM!", "KA-BLAM!")


class Dice(Stage[State]):
    def animation_seconds(self, before: View[State], after: View[State]) -> float:
        was, now = before.game.action, after.game.action
        if after.game.set_piece:
            return LANDING_SECONDS * (after.game.set_piece != before.game.set_piece)
        # When a secret roll ends, the table's dice come back as they lay.
        returning = was and now and was.secret and not was.settled and not now.secret
        thrown = now and now.changed and (was is None or was.revision != now.revision)
        return LANDING_SECONDS if thrown and not returning else 0

    def rows_wanted(self, view: View[State], width: int, height: int) -> int | None:
        return _SMALL_TABLE if height in _TIGHT_HEIGHTS else None

    def content(self, view: View[State], width: int, height: int) -> PaneContent:
        state, adventure = view.game, view.desk.adventure
        if state.set_piece:
            fireball = _fireball(state.set_piece, width, height, self.progress)
            return PaneContent(f"Set piece: {state.set_piece.name}", fireball)
        if adventure and adventure.over:
            return PaneContent("Credits", _on_film(_credits(state, adventure, width), width, height))
        odds = _odds_chart(view, width, height - _LEAST_DICE) if self.table.charting else []
        title, lines, foot = self._scene(view, width, height - len(odds))
        if odds and self.progress == 1:
            return PaneContent(
                title, [*filled(lines, width, max(len(lines), height - len(odds))), *odds], self.chart_hint
            )
        return PaneContent(title, lines, foot)

    def _scene(self, view: View[State], width: int, height: int) -> PaneContent:
        state, action = view.game, view.game.action
        if action is None and view.desk.adventure:
            return PaneContent(
                "Now showing", _on_film(_title_card(view.desk.adventure, width), width, height)
            )
        if action is None:
            return self._quiet(view, width, height)
        title = ("Secret · " if action.secret else "") + billing_words(action)
        lines = draw_action(action, width, height, self.progress)
        # Playing alone, the prompt counts the Cliches that are left.
        counted = view.desk.adventure and not action.settled
        caption = [] if counted else _caption(state, action, width, self.progress)
        for aid in (caption, _chart(action, width, self.progress)):
            if aid and len(lines) + len(aid) < height:
                lines += [Text(), *aid]
        about = ", ".join(filter(None, (purpose_words(action), tools_in_use(action))))
        return PaneContent(title, midway_down(lines, height), about)

    def _quiet(self, view: View[State], width: int, height: int) -> PaneContent:
        """The scene's opening text until its first action, with the chart below where there is room."""
        steps, chart = self._first_steps(view), _chart_with((), width)
        chart = [Text(), *chart] if chart and len(chart) + _OPENING_ROWS < height else []
        opening = None if view.game.carried else self.opening((), width, 0)
        if opening is None:
            return PaneContent("Quiet on the set", _waiting(view.game, steps, width, height), self.chart_hint)
        rows = height - len(chart)
        hints = [centred(line, width) for line in wrap_all(steps, width)]
        lines = [*opening.lines, Text(), *hints] if hints else opening.lines
        lines = lines if len(lines) <= rows else [*opening.lines, *hints]
        return PaneContent(
            opening.title,
            midway_down([*_on_film(lines, width, min(rows, len(lines) + 2 * _FILM_MARGIN)), *chart], height),
            self.chart_hint,
        )

    def _first_steps(self, view: View[State]) -> list[Text]:
        if view.me.role == "spectator":
            return []
        if view.me.gm and view.game.characters:
            return [
                joined("Press ", (self.table.key_for("action"), "key"), ", then Enter, to roll an action.")
            ]
        if view.me.gm:
            return [self.hint("make a character", "makes a character."), self.hint("extra", "adds an extra.")]
        if view.mine:
            return [Text("Say what you do. The Director calls the action.")]
        return [joined(("/character", "key"), " makes your character.")]


def _odds_chart(view: View[State], width: int, height: int) -> Lines:
    """The sets that the best Cliche may bring to whoever is next, or else those of the next action."""
    from matinee.games.bsu import odds
    from matinee.games.bsu.text.advice import use_in_words

    action, character = view.game.open_action, next_to_play(view)
    if action and character:
        use = odds.best_help(action, character)
        heading = f"Best for {character.name}: {use_in_words(action, use)}"
        chances = odds.prospect(action, character.id, use).chart
    elif action:
        return []
    else:
        heading, chances = "The next action, before Cliches", odds.opening_odds(view.game.carried)
    bars = draw_set_odds(chances, width, height - 1)
    return [Text(heading, "dim"), *bars] if bars else []


def _caption(state: State, action: Action, width: int, progress: float) -> Lines:
    characters = [state.characters[each.id] for each in action.rollers if each.id in state.characters]
    if not action.settled:
        left = (f"{each.name} {len(unspent(state, each, hindering=False))}" for each in characters)
        caption = Text(f"Cliches left: {', '.join(left)}", "dim")
    elif action.kind == "damage" and (dead := [each for each in characters if each.dead]):
        caption = Text(f"Fate catches up with {names_of(dead)}." * (progress == 1), "bold bad")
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
    """Draw the lines inside a picture of a strip of film, if there is room for it."""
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


def _waiting(state: State, steps: Lines, width: int, height: int) -> Lines:
    scenery = wrap_all((Text(scenery_line(each), "dim") for each in state.scenery.values()), width, 2)
    words = [centred(line, width) for line in (*wrap_all(steps, width), *scenery)]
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
    middle, left = lines[height // 2], max(0, (width - len(noise)) // 2)
    lines[height // 2] = joined(middle[:left], noise, middle[left + len(noise) :])
    return lines
