"""A Leftovers table: the survivors, the dice, and a sheet."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from rich.text import Text

from matinee.games.core.moves import Move
from matinee.games.core.view import View
from matinee.games.leftovers import wording
from matinee.games.leftovers.belongings import Drop, MakeBond, Mark, ShiftNatures, TakeGraft, TakeTool
from matinee.games.leftovers.creation import EditSheet, MakeAtRandom, MakeCharacter, RateTraits
from matinee.games.leftovers.ladder import LADDER, Die
from matinee.games.leftovers.pool import planned
from matinee.games.leftovers.reading import attempt_words, first_attempt, plan_of
from matinee.games.leftovers.rolling import CallRoll, ConfirmRoll, MakeRoll
from matinee.games.leftovers.sheet import Sheet
from matinee.games.leftovers.state import Being, Roll, State, Trial
from matinee.games.leftovers.threats import AddThreat, Reveal
from matinee.games.leftovers.trial import terms_of, trial_of
from screens.game import Action, CastRow, FormMaker, GameScreen, Pane
from screens.leftovers.call_form import CallForm
from screens.leftovers.drawing import KIND_STYLES, draw_stage
from screens.leftovers.roll_form import RollForm, confirm_form
from screens.leftovers.sheet_form import edit_sheet_form, my_selected, new_sheet_form
from screens.leftovers.threat_form import ThreatForm
from screens.table.chair import Chair
from screens.table.move_form import AutoForm
from screens.widgets.dialog import Dialog
from screens.widgets.layout import Lines, fit, flowed, spread, wrap, wrap_all

_PARTIAL = "Matinee has only the basics of Leftovers. The table supplies Targets, harm and the rest."
# A row of dice with captions and a verdict, inside a border.
_ONE_POOL_HEIGHT = 10


def _natures(sheet: Sheet, *, short: bool) -> Text:
    """The two dice either side of a gauge, which fills from the Horrific end."""
    horrific = LADDER.index(sheet.horrific) + 1 if sheet.human else len(LADDER) + 1
    human = (f"{sheet.human or '–'} " if short else f"Human {sheet.human or 'none'} ", "good")
    gauge = ("░" * (len(LADDER) + 1 - horrific), "good"), ("█" * horrific, "curtain")
    return Text.assemble(human, *gauge, (f" {sheet.horrific}" + ("" if short else " Horrific"), "curtain"))


def _cast_row(view: View[State], being: Being, width: int) -> CastRow:
    name = Text(being.name, "dim italic" if being.hidden else "bold")
    vigor = f"Vig {wording.counter_value(being, 'Vigor')}" if "Vigor" in being.counters else ""
    if being.threat:
        strength = f"T{being.target}" if being.target else vigor or being.sheet.horrific
        return CastRow([spread(name, Text("hid" if being.hidden else strength, "dim"), width)], being.id)
    hurt = being.counters.get("Vigor", 0) < being.sheet.counters.get("Vigor", 0)
    natures = _natures(being.sheet, short=True)
    vigor = vigor if natures.cell_len + len(vigor) < width else vigor.replace("Vig ", "V")
    numbers = spread(natures, Text(vigor, "bold bad" if hurt else "dim"), width)
    return CastRow([spread(name, Text(view.player_name(being.id), "dim"), width), numbers], being.id)


def _unspent_row(hero: Being, trial: Trial, width: int) -> CastRow:
    def line(kind: str, names: Sequence[str]) -> Text:
        left = sum(all(part.name != name for part in trial.spent) for name in names)
        return spread(
            f"{kind.title()}s", Text("●" * left + "○" * (len(names) - left), KIND_STYLES[kind]), width
        )

    sheet = hero.sheet
    return CastRow(
        [
            line("bond", [each.name for each in sheet.bonds]),
            line("graft", [each.name for each in sheet.grafts]),
        ]
    )


def _rated(die: Die, name: str, style: str, after: str = "") -> Text:
    return Text.assemble((f"{die:>3} ", f"bold {style}"), name, (f" {after}" if after else "", "dim"))


def _sheet_lines(being: Being, spent: Collection[str], width: int) -> Lines:
    def usable(die: Die, name: str, kind: str, about: str) -> Text:
        return (
            _rated(die, name, "dim", "spent")
            if name in spent
            else _rated(die, name, KIND_STYLES[kind], about)
        )

    sheet = being.sheet
    lines = [
        *(wrap(Text(sheet.concept, "italic"), width) if sheet.concept else []),
        _natures(sheet, short=False),
    ]
    numbers = {"Target": being.target} if being.target else {}
    counts = [*numbers.items(), *((name, wording.counter_value(being, name)) for name in being.counters)]
    lines += flowed(
        [[Text.assemble((f"{name} ", "dim"), (str(value), "bold"))] for name, value in counts], width, 2
    )
    traits = [[fit(_rated(sheet.traits[name], name, KIND_STYLES["trait"]), 16)] for name in sheet.best_traits]
    bonds = (
        usable(each.die, each.name, "bond", each.sentence and f"“{each.sentence}”") for each in sheet.bonds
    )
    tools = (_rated(each.die, each.name, KIND_STYLES["tool"], each.trait) for each in sheet.tools)
    grafts = (usable(each.die, each.name, "graft", each.size.title()) for each in sheet.grafts)
    sections = {
        "Traits": flowed(traits, width, 0),
        "Grafts": wrap_all(grafts, width, 4),
        "Tools": wrap_all(tools, width, 4),
        "Bonds": wrap_all(bonds, width, 4),
        "Notes": wrap(sheet.notes, width) if sheet.notes else [],
    }
    for title, section in sections.items():
        lines += [Text(title, "dim bold"), *section] if section else []
    return lines


def _title(roll: Roll, *remarks: str) -> str:
    against = wording.opposition_words(roll)
    return " · ".join(filter(None, [*remarks, roll.pool.name + (f" v {against}" if against else "")]))


def _for_selected(move: type[Move], **usual: str) -> FormMaker:
    """The move's own form, starting with the character under the cursor."""

    def make(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
        being = my_selected(chair)
        return AutoForm(chair, move, {"character": being.id, **usual, **given} if being else given)

    return make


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
        Action("p", "new survivor", MakeCharacter, when=lambda chair: not chair.view.mine),
        Action("p", "new survivor", MakeCharacter, when=lambda chair: chair.view.mine, in_footer=False),
        Action("P", "random survivor", MakeAtRandom, in_footer=False),
        Action("s", "sheet", EditSheet),
        Action("b", "bond", MakeBond, in_footer=False),
        Action("i", "tool", TakeTool, in_footer=False),
        Action("R", "reveal", Reveal, in_footer=False),
    )
    forms: Mapping[type[Move], FormMaker] = {
        MakeRoll: RollForm,
        ConfirmRoll: confirm_form,
        CallRoll: CallForm,
        AddThreat: ThreatForm,
        MakeCharacter: new_sheet_form,
        EditSheet: edit_sheet_form,
        RateTraits: edit_sheet_form,
        Mark: _for_selected(Mark, counter="Vigor"),
        **{move: _for_selected(move, die="d6") for move in (MakeBond, TakeTool, TakeGraft)},
        **{move: _for_selected(move) for move in (ShiftNatures, Drop)},
    }

    def cast(self, view: View[State], width: int) -> Sequence[CastRow]:
        game = view.game
        rows = [_cast_row(view, being, width) for being in game.survivors]
        if game.trial and (hero := game.beings.get(game.trial.hero)):
            rows.append(_unspent_row(hero, game.trial, width))
        if game.threats:
            rows += [] if game.trial else [CastRow([Text("Threats", "dim")])]
            rows += [_cast_row(view, being, width) for being in game.threats]
        return rows or [
            CastRow(wrap(Text("Nobody is left. /character or /random finds someone.", "dim"), width))
        ]

    def stage_height(self, view: View[State], width: int, height: int) -> int:
        # Alone, the story does the GM's talking and needs the room.
        return (
            _ONE_POOL_HEIGHT
            if view.desk.tale and height < 2 * _ONE_POOL_HEIGHT + 4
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
                "" if view.desk.tale else "the GM narrates",
            )
        if attempt and (plan := plan_of(view, attempt)):
            return Pane(_title(plan, "Waiting"), draw_stage(plan, width, height))
        if attempt:
            return Pane("Waiting", wrap(attempt_words(view, attempt), width))
        if trial := trial_of(view):
            plan = planned(view.game, terms_of(view.game, trial, ()))
            return Pane(_title(plan), draw_stage(plan, width, height))
        return Pane("No dice yet", wrap_all(self._first_steps(view), width))

    def _first_steps(self, view: View[State]) -> list[Text]:
        if view.me.role == "spectator":
            steps = {}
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
        lines = [Text.assemble((key, "key"), f" {words}") for key, words in steps.items()]
        rule = Text(
            "A Trait die and a Nature die, with any Bond, Tool or Graft that helps, against a Target."
        )
        return [rule, Text(), *lines, Text(), Text(_PARTIAL, "dim italic")]

    def sheet(self, view: View[State], selected: str | None, width: int) -> Pane:
        being = view.game.beings.get(selected or "")
        if being is None:
            return Pane("Sheet", wrap(Text("/character makes a survivor.", "dim"), width))
        trial = view.game.trial
        spent = [part.name for part in trial.spent] if trial and trial.hero == being.id else []
        return Pane(being.name + " · hidden" * being.hidden, _sheet_lines(being, spent, width))

    def animates(self, before: View[State], after: View[State]) -> bool:
        was, now = (max((each.entry for each in view.game.staged), default=0) for view in (before, after))
        return now > was


SCREEN = LeftoversScreen
