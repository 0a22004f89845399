"""A Leftovers table: the survivors, the dice, and a sheet."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from matinee.games.core.moves import Move
from matinee.games.core.view import View
from matinee.games.leftovers.moves.belongings import Drop, MakeBond, Mark, ShiftNatures, TakeGraft, TakeTool
from matinee.games.leftovers.moves.calls import CallRoll, ConfirmRoll
from matinee.games.leftovers.moves.characters import EditCharacter, NewCharacter, RandomCharacter, RateTraits
from matinee.games.leftovers.moves.npcs import AddThreat, Reveal
from matinee.games.leftovers.moves.rolls import MakeRoll
from matinee.games.leftovers.odds import chances_by_trait
from matinee.games.leftovers.rules.pools import planned
from matinee.games.leftovers.rules.solo_scenes import terms_of, trial_of
from matinee.games.leftovers.rules.waiting import first_attempt, plan_of
from matinee.games.leftovers.state import Roll, State
from matinee.games.leftovers.text.rolls import opposition_words
from matinee.games.leftovers.text.table import attempt_words
from screens.game import Action, CastRow, FormMaker, GameScreen, Pane, lazy_form
from screens.leftovers.cast import cast_rows, my_selected, sheet_lines
from screens.leftovers.drawing import draw_chips, draw_ladder, draw_stage
from screens.table.chair import Chair
from screens.widgets.layout import beside, centred, joined, wrap, wrap_all

_RULE = "A Trait die and a Nature die, with any Bond, Tool or Graft that helps, against a Target."
_PARTIAL = "Matinee has only the basics of Leftovers. The table supplies Targets, harm and the rest."
_PARTIAL_IN_BRIEF = "Rules: only the basics"
# A row of dice with captions and a verdict, inside a border.
_ONE_POOL_HEIGHT = 10
_WIDEST_PROSE = 62


def _title(roll: Roll, *remarks: str) -> str:
    against = opposition_words(roll)
    return " · ".join(filter(None, [*remarks, roll.pool.name + (f" v {against}" if against else "")]))


def _has_own(chair: Chair[State]) -> bool:
    return my_selected(chair) is not None


class LeftoversScreen(GameScreen[State]):
    introduction = (
        "To do something, roll a Trait die and a Nature die, with any Bond, Tool or Graft that helps, "
        f"and try to meet the GM's Target. {_PARTIAL}"
    )
    cast_title = "Survivors"
    actions = (
        Action("c", "roll", MakeRoll, when=_has_own),
        Action("f2", "roll", MakeRoll, when=lambda chair: _has_own(chair) and not chair.view.me.gm),
        Action("a", "ask", CallRoll),
        Action("t", "threat", AddThreat),
        Action("w", "wound", Mark),
        Action("G", "graft", TakeGraft),
        Action("p", "new survivor", NewCharacter, when=lambda chair: not chair.view.mine),
        Action("p", "new survivor", NewCharacter, when=lambda chair: chair.view.mine, in_footer=False),
        Action("P", "random survivor", RandomCharacter, when=lambda chair: not chair.view.mine),
        Action("P", "random survivor", RandomCharacter, when=lambda chair: chair.view.mine, in_footer=False),
        Action("s", "sheet", EditCharacter),
        Action("b", "bond", MakeBond, in_footer=False),
        Action("i", "tool", TakeTool, in_footer=False),
        Action("R", "reveal", Reveal, in_footer=False),
    )
    forms: Mapping[type[Move], FormMaker] = {
        MakeRoll: lazy_form("screens.leftovers.roll_form", "RollForm"),
        ConfirmRoll: lazy_form("screens.leftovers.roll_form", "confirm_form"),
        CallRoll: lazy_form("screens.leftovers.call_form", "CallForm"),
        AddThreat: lazy_form("screens.leftovers.threat_form", "ThreatForm"),
        NewCharacter: lazy_form("screens.leftovers.sheet_form", "new_sheet_form"),
        **dict.fromkeys(
            (EditCharacter, RateTraits), lazy_form("screens.leftovers.sheet_form", "edit_sheet_form")
        ),
        **{
            move: lazy_form("screens.leftovers.belonging_form", f"{move.word}_form")
            for move in (Mark, MakeBond, TakeTool, TakeGraft, ShiftNatures, Drop)
        },
    }

    def cast(self, view: View[State], width: int) -> Sequence[CastRow]:
        return cast_rows(view, width)

    def stage_height(self, view: View[State], width: int, height: int) -> int:
        # Alone, the story does the GM's talking and needs the room.
        return (
            _ONE_POOL_HEIGHT
            if view.desk.adventure and height < 2 * _ONE_POOL_HEIGHT + 4
            else super().stage_height(view, width, height)
        )

    def stage(self, view: View[State], width: int, height: int) -> Pane:
        attempt, staged = first_attempt(view), next(iter(view.game.staged), None)
        # Dice that fell since the waiting began are the news, as when several were called at once.
        if staged and not (attempt and attempt.entry > staged.entry):
            lines = draw_stage(staged.roll, width, height, self.chair.progress)
            return Pane(
                _title(staged.roll, "" if staged.audience.everyone else "Secret"),
                lines,
                "" if view.desk.adventure else "the GM narrates",
            )
        if attempt and (plan := plan_of(view, attempt)):
            return Pane(_title(plan, "Waiting"), draw_stage(plan, width, height))
        if attempt:
            lines = wrap(attempt_words(view, attempt), width)
            if chances := chances_by_trait(view, attempt):
                lines += [Text(), *wrap(Text("By Trait, before Bonds, Tools and Grafts:", "dim"), width)]
                lines += draw_chips(chances, width)
            return Pane("Waiting", lines)
        if trial := trial_of(view):
            plan = planned(view.game, terms_of(view.game, trial, ()))
            return Pane(_title(plan), draw_stage(plan, width, height))
        return self._welcome(view, width, height)

    def _welcome(self, view: View[State], width: int, height: int) -> Pane:
        cells = min(width, _WIDEST_PROSE)
        steps, rule = beside([wrap_all(self._first_steps(view), cells)]), wrap(_RULE, cells)
        ladder = draw_ladder(width, height - len(steps) - len(rule) - 1)
        lines, foot = [*ladder, *rule, Text(), *steps], _PARTIAL_IN_BRIEF
        lacks = wrap(Text(_PARTIAL, "dim italic"), cells)
        if len(lines) + len(lacks) + 2 <= height:
            lines, foot = [*ladder, Text(), *rule, Text(), *steps, Text(), *lacks], ""
        above = [Text()] * ((height - len(lines)) // 2)
        return Pane("No dice yet", [*above, *(centred(line, width) for line in lines)], foot)

    def _first_steps(self, view: View[State]) -> list[Text]:
        if view.me.role == "spectator":
            steps = {}
        elif not view.mine and view.me.gm:
            steps = {"p": "makes a survivor.", "P": "deals a whole one.", "t": "adds a threat."}
        elif not view.mine:
            steps = {"/character": "makes a survivor.", "/random": "deals a whole one."}
        elif view.me.gm:
            steps = {
                "c": "builds a pool, and Enter rolls it.",
                "a": "asks a player to roll.",
                "t": "adds a threat.",
            }
        else:
            steps = {"F2": "builds a pool to offer the GM.", "/roll": "does the same in one line."}
        return [joined((key, "key"), f" {words}") for key, words in steps.items()]

    def sheet(self, view: View[State], selected: str | None, width: int) -> Pane:
        character = view.game.characters.get(selected or "")
        if character is None:
            return Pane("Sheet", wrap(Text("/character makes a survivor.", "dim"), width))
        trial = view.game.trial
        spent = [part.name for part in trial.spent] if trial and trial.hero == character.id else []
        return Pane(character.name + " · hidden" * character.hidden, sheet_lines(character, spent, width))

    def animates(self, before: View[State], after: View[State]) -> bool:
        was, now = (max((each.entry for each in view.game.staged), default=0) for view in (before, after))
        return now > was


SCREEN = LeftoversScreen
