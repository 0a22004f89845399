"""The Director's forms: an action, its end, and a damage roll."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace
from rich.text import Text

from matinee.games.bsu import odds
from matinee.games.bsu.moves.fields import ABLE_CHARACTER, LIVING_CHARACTER
from matinee.games.bsu.moves.results import Resolve, StageSetPiece
from matinee.games.bsu.moves.rolls import RollDamage, StartAction
from matinee.games.bsu.rules.damage import likely_victims, resist_odds
from matinee.games.bsu.rules.karma import on_last_chance
from matinee.games.bsu.rules.matching import PERSONAL_DICE, drama_kept, new_drama_dice
from matinee.games.bsu.rules.results import fated
from matinee.games.bsu.rules.sides import likely_sides, needs_tie_break
from matinee.games.bsu.rules.waiting import set_piece_winners
from matinee.games.bsu.state import STUNTS, Character, Result, State
from matinee.games.bsu.text.results import results_of
from matinee.games.bsu.text.rolls import spelt
from matinee.games.bsu.text.sheets import karma_words
from matinee.games.core.chance import Supply
from matinee.games.core.kinds import Context, Option, Pick
from matinee.games.core.moves import Move, Request
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import counted
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field, TextField, TicksField, YesNoField
from screens.widgets.lines import Lines, joined, wrap, wrap_all
from screens.widgets.odds import draw_odds
from screens.widgets.pick_field import PickField

_SWITCHES = {
    "now": "resolve now",
    "secretly": "secret",
    "fresh": "fresh dice",
    "free_for_all": "free-for-all",
}


class _RollForm(MoveForm[State]):
    """At a table with real dice it opens on their faces, so that a roll is a key, the faces and Enter."""

    verb = "roll"

    def __init__(self, chair: Chair[State]) -> None:
        super().__init__(chair)
        self.faces = TextField("Real dice", blank="optional")
        self.focus = self.faces if chair.view.roster.real_chance else None

    def cast_field(self, label: str, kind: Pick, ids: Sequence[str], help: str) -> PickField:
        return PickField(label, lambda: kind.options(Context(self.chair.view, {})), ids, help)

    def characters(self, *fields: PickField) -> list[Character]:
        return [self.chair.view.game.characters[id] for field in fields for id in field.value]

    def ask_for(self, pools: Mapping[str, int]) -> None:
        """The order is in the help line, which stays in sight while the faces are typed."""
        order = " / ".join(f"{name} {'_' * dice}" for name, dice in pools.items() if dice)
        self.faces.help = f"{order}. Empty: Matinee rolls." if order else "There are no dice to roll."

    async def submit(self) -> None:
        typed = self.faces.value.strip()
        supply = Supply(typed, "draw" if self.focused is self.faces and not typed else "default")
        await self.chair.request(
            Request(self.move(), self.chair.session.commands.acting, supply), self.finish
        )


class ActionForm(_RollForm):
    title = "Action!"

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        moved = chair.selected != chair.drafts.get("bsu cursor")
        ours, theirs = likely_sides(chair.view.game, chair.selected, newly_selected=moved)
        previous = chair.view.game.previous
        self.ours = self.cast_field(
            "Who", ABLE_CHARACTER, ours, "Type a name to add it. Backspace drops one."
        )
        self.theirs = self.cast_field(
            "Against", ABLE_CHARACTER, theirs, "With nobody, everyone reads the chart."
        )
        kinds = [Option(kind, kind) for kind in ("action", *STUNTS)]
        self.kind = ChoiceField("Kind", kinds, previous.kind if previous else None, "It colours the result.")
        self.goal = TextField("To", help="What they are trying to do.", blank="optional")
        self.tool = TextField(
            "With", help="A Tool that the job needs.", suggest=self._tools, blank="optional"
        )
        switches = [Option(*each) for each in _SWITCHES.items()]
        self.switches = TicksField("Options", switches, help="Fresh dice start again with three Drama Dice.")
        self.keep_draft(chair.drafts, "bsu action", [self.goal, self.tool, self.switches])
        # In the middle of the table's action, only a secret one can be rolled.
        self._aside = bool(chair.view.game.open_action)
        if self._aside:
            self.title = "A secret action"

    def _tools(self) -> list[Option]:
        return [
            Option(tool.name, tool.name) for each in self.characters(self.ours) for tool in each.sheet.tools
        ]

    @property
    def _kept(self) -> tuple[int, ...]:
        return drama_kept(self.chair.view.game, fresh="fresh" in self.switches.value)

    def fields(self) -> Sequence[Field]:
        personal = {each.name: PERSONAL_DICE for each in self.characters(self.ours, self.theirs)}
        self.ask_for({"Drama": new_drama_dice(self._kept)} | personal)
        return [self.ours, self.theirs, self.kind, self.goal, self.tool, self.switches, self.faces]

    def summary(self, width: int, height: int) -> Lines:
        kept, ours, theirs = self._kept, len(self.ours.value), len(self.theirs.value)
        new = new_drama_dice(kept)
        dice = (
            f"Drama Dice {spelt(kept)} carry over{', and one more is rolled' * new}."
            if kept
            else "Three new Drama Dice."
        )
        if ours and theirs and "free_for_all" not in self.switches.value:
            chances: Mapping[str, Fraction] = odds.contest_odds(kept, new, ours, theirs)
            bars = draw_odds(chances, width, lambda end: {"win": "good", "lose": "bad"}.get(end, "dim"))
        else:
            bars = draw_odds(odds.chart_odds(kept, new + PERSONAL_DICE), width)
        return [*wrap(Text(f"{dice} Before Cliches:", "dim"), width), *bars]

    def move(self) -> Move:
        if not self.ours.value:
            self.focus = self.ours
            raise Malformed("Name someone to act.")
        self.chair.drafts["bsu cursor"] = self.chair.selected
        tools = tuple(filter(None, [self.tool.value.strip()]))
        action = StartAction(tuple(self.ours.value), tuple(self.theirs.value), self.kind.value, tools)
        switches = (*self.switches.value, *["secretly"] * self._aside)
        return replace(action, goal=self.goal.value.strip(), **dict.fromkeys(switches, True))


def _stakes(character: Character) -> Text:
    chance = f"{counted(character.stars, 'die', 'dice')}, {percent(resist_odds(character.stars))} to resist"
    risk = (
        ("Being hurt will kill.", "bold bad")
        if on_last_chance(character)
        else (karma_words(character), "dim")
    )
    return joined(f"{character.name}: {chance}. ", risk)


class DamageForm(_RollForm):
    title = "Damage roll"

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        self.victims = self.cast_field(
            "Who",
            LIVING_CHARACTER,
            likely_victims(chair.view.game, chair.selected),
            "Each rolls one die for every star.",
        )
        self.cause = TextField("From", help="What hits them.", blank="optional")
        wounds = [Option(each, each) for each in ("Bloodied", "Concussed", "Limping", "Poisoned", "Singed")]
        self.leaves = TextField(
            "Leaving", help="A temporary Cliche for whoever is hurt.", suggest=wounds, blank="optional"
        )
        self.knockout = YesNoField("Knockout", help="Whoever is hurt is out of action.")
        self.now = YesNoField("Resolve now", help="Allow no Cliches.")
        self.keep_draft(chair.drafts, "bsu damage", [self.cause, self.leaves, self.knockout, self.now])

    def fields(self) -> Sequence[Field]:
        self.ask_for({each.name: each.stars for each in self.characters(self.victims)})
        return [self.victims, self.cause, self.leaves, self.knockout, self.now, self.faces]

    def summary(self, width: int, height: int) -> Lines:
        return wrap_all(map(_stakes, self.characters(self.victims)), width, 2)

    def move(self) -> Move:
        return RollDamage(
            tuple(self.victims.value),
            self.leaves.value.strip(),
            self.knockout.value,
            self.now.value,
            cause=self.cause.value.strip(),
        )


class ResolveForm(MoveForm[State]):
    title, verb, width = "End the action", "resolve", 60
    low = True

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        self.tie = ChoiceField("Tie", [Option("both", "both succeed"), Option("neither", "nothing changes")])
        action = chair.view.game.open_action
        self._seen = action.revision if action else ""

    def fields(self) -> Sequence[Field]:
        action = self.chair.view.game.open_action
        return [self.tie] if action and needs_tie_break(action) else []

    def draw(self, width: int, height: int) -> Lines:
        return super().draw(width, height) if self.fields() else self.summary(width, height)

    def summary(self, width: int, height: int) -> Lines:
        action = self.chair.view.game.open_action
        results = (
            results_of(fated(action, self.tie.value)) if action else [Result("That action is over.", "")]
        )
        return wrap_all((Text(each.text, f"bold {each.tone}") for each in results), width, 2)

    def move(self) -> Move:
        action = self.chair.view.game.open_action
        if action is None:
            raise Illegal("That action is over.")
        seen, self._seen = self._seen, action.revision
        return Resolve(self.tie.value if self.fields() else "", seen=seen)


class SetPieceForm(MoveForm[State]):
    title, verb = "Set piece", "light the fuse"
    low = True

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        self.text = TextField(
            "What happens",
            rows=4,
            blank="or leave it to Matinee" if chair.view.desk.adventure else "spare no expense",
        )
        self.winner = ChoiceField("Whose", self._winners, chair.view.me.acting)
        self.keep_draft(chair.drafts, "bsu set piece", [self.text])

    def _winners(self) -> list[Option]:
        return [Option(each.id, each.name) for each in set_piece_winners(self.chair.view)]

    def fields(self) -> Sequence[Field]:
        return [self.text, self.winner] if len(self.winner.options) > 1 else [self.text]

    def move(self) -> Move:
        return StageSetPiece(self.text.value.strip(), self.winner.value or "")
