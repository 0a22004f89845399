"""The dice of Leftovers: as they fell, as they wait to be rolled, or the ladder before any roll."""

from rich.text import Text

from matinee.games.core.view import View
from matinee.games.leftovers.odds import chances_by_trait
from matinee.games.leftovers.rules.pools import planned
from matinee.games.leftovers.rules.solo_scenes import terms_of, trial_of
from matinee.games.leftovers.rules.waiting import first_attempt, plan_of
from matinee.games.leftovers.state import Roll, State
from matinee.games.leftovers.text.rolls import opposition_words
from matinee.games.leftovers.text.table import attempt_words
from screens.leftovers.drawing import draw_chips, draw_ladder, draw_stage
from screens.panes.pane import PaneContent
from screens.panes.stage import Stage, middled
from screens.widgets.dice import LANDING_SECONDS
from screens.widgets.lines import WIDEST_STAGE_PROSE, beside, joined, wrap, wrap_all

PARTIAL_RULES = "Matinee has only the basics of Leftovers. The table supplies Targets, harm and the rest."
_PARTIAL_IN_BRIEF = "Rules: only the basics"
_RULE = "A Trait die and a Nature die, with any Bond, Tool or Graft that helps, against a Target."
# A row of dice with captions and a verdict, inside a border.
_ONE_POOL_HEIGHT = 10


def _title(roll: Roll, *remarks: str) -> str:
    against = opposition_words(roll)
    return " · ".join(filter(None, [*remarks, roll.pool.name + (f" v {against}" if against else "")]))


class Dice(Stage[State]):
    def animation_seconds(self, before: View[State], after: View[State]) -> float:
        was, now = (max((each.entry for each in view.game.staged), default=0) for view in (before, after))
        return LANDING_SECONDS if now > was else 0

    def rows_wanted(self, view: View[State], width: int, height: int) -> int | None:
        # In a solo game the GM's words are in the story pane, so that needs the room.
        return _ONE_POOL_HEIGHT if view.desk.adventure and height < 2 * _ONE_POOL_HEIGHT + 4 else None

    def content(self, view: View[State], width: int, height: int) -> PaneContent:
        attempt, staged, chart = first_attempt(view), next(iter(view.game.staged), None), self.table.charting
        # Dice that fell since the waiting began are the news, as when several were called at once.
        if staged and not (attempt and attempt.entry > staged.entry):
            return PaneContent(
                _title(staged.roll, "" if staged.audience.everyone else "Secret"),
                draw_stage(staged.roll, width, height, self.progress, chart=chart),
                "" if view.desk.adventure else "the GM narrates",
            )
        if attempt and (plan := plan_of(view, attempt)):
            return PaneContent(
                _title(plan, "Waiting"), draw_stage(plan, width, height, chart=chart), self.chart_hint
            )
        if attempt:
            lines = wrap(attempt_words(view, attempt), width)
            if chances := chances_by_trait(view, attempt):
                lines += [Text(), *wrap(Text("By Trait, before Bonds, Tools and Grafts:", "dim"), width)]
                lines += draw_chips(chances, width)
            return PaneContent("Waiting", lines)
        if trial := trial_of(view):
            plan = planned(view.game, terms_of(view.game, trial, ()))
            return PaneContent(_title(plan), draw_stage(plan, width, height, chart=chart), self.chart_hint)
        return self.opening(self._first_steps(view), width, height) or self._welcome(view, width, height)

    def _welcome(self, view: View[State], width: int, height: int) -> PaneContent:
        cells = min(width, WIDEST_STAGE_PROSE)
        steps, rule = beside([wrap_all(self._first_steps(view), cells)]), wrap(_RULE, cells)
        ladder = draw_ladder(width, height - len(steps) - len(rule) - 1)
        lines, foot = [*ladder, *rule, Text(), *steps], _PARTIAL_IN_BRIEF
        lacks = wrap(Text(PARTIAL_RULES, "dim italic"), cells)
        if len(lines) + len(lacks) + 2 <= height:
            lines, foot = [*ladder, Text(), *rule, Text(), *steps, Text(), *lacks], ""
        return PaneContent("No dice yet", middled(lines, width, height), foot)

    def _first_steps(self, view: View[State]) -> list[Text]:
        threat = self.hint("threat", "adds a threat.")
        if view.me.role == "spectator":
            return []
        if not view.mine and view.me.gm:
            return [
                self.hint("make a character", "makes a survivor."),
                self.hint("random survivor", "deals a whole one."),
                threat,
            ]
        if not view.mine:
            return [
                joined(("/character", "key"), " makes a survivor."),
                joined(("/random", "key"), " deals a whole one."),
            ]
        if view.me.gm:
            return [
                self.hint("roll", "builds a pool, and Enter rolls it."),
                self.hint("ask", "asks a player to roll."),
                threat,
            ]
        return [
            self.hint("roll", "builds a pool to offer the GM.", typing=True),
            joined(("/roll", "key"), " does the same in one line."),
        ]
