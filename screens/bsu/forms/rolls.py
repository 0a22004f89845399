"""The Director's forms for an action and for a damage roll."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace
from rich.text import Text

from matinee.games.bsu import odds
from matinee.games.bsu.moves.fields import ABLE_CHARACTER, LIVING_CHARACTER, MOST_IN_AN_ACTION
from matinee.games.bsu.moves.rolls import RollDamage, StartAction
from matinee.games.bsu.rules.damage import likely_victims, resist_odds
from matinee.games.bsu.rules.karma import on_last_chance
from matinee.games.bsu.rules.matching import PERSONAL_DICE, drama_kept, new_drama_dice
from matinee.games.bsu.rules.sides import likely_sides
from matinee.games.bsu.state import STUNTS, Character, Faces, State, Stunt
from matinee.games.bsu.text.rolls import names_of, spelt
from matinee.games.bsu.text.sheets import karma_words
from matinee.games.core.chance import Supply
from matinee.games.core.kinds import Context, Many, Option, Pick
from matinee.games.core.moves import Move, Request
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Malformed, Refusal
from matinee.text import counted
from screens.bsu.drawing import draw_set_odds
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField, YesNoField
from screens.fields.pick import PickField
from screens.fields.text import TextField
from screens.forms.roll_form import Forecast, RollForm
from screens.widgets.lines import Lines, joined, wrap, wrap_all
from screens.widgets.odds import draw_odds, odds_line

_WOUNDS = ("Bloodied", "Concussed", "Limping", "Poisoned", "Singed")
_TONES = {"win": "good", "success": "good", "lose": "bad", "something bad": "bad"}


def _tone(end: str) -> str:
    return _TONES.get(end, "dim")


class _CastRollForm(RollForm[State]):
    """At a table with real dice it opens on their faces, so that a roll is a key, the faces and Enter."""

    def __init__(self, table: Controller[State]) -> None:
        super().__init__(table)
        self.faces = TextField("Real dice", placeholder="optional")
        self.current = self.faces if table.view.roster.real_chance else None

    def cast_field(self, label: str, kind: Pick, ids: Sequence[str], help: str) -> PickField[str]:
        def read(text: str) -> Sequence[str]:
            with suppress(Refusal):
                return Many(kind, MOST_IN_AN_ACTION).read(text, Context(self.table.view, {}))
            return ()

        return PickField(label, lambda: kind.options(Context(self.table.view, {})), ids, help, read=read)

    def characters(self, *fields: PickField[str]) -> list[Character]:
        return [self.table.view.game.characters[id] for field in fields for id in field.value]

    def somebody_in(self, field: PickField[str]) -> tuple[str, ...]:
        if not field.value:
            self.current = field
            raise Malformed("Name someone to roll.")
        return tuple(field.value)

    def ask_for(self, pools: Mapping[str, int]) -> None:
        """The order is in the help line, which stays in sight while the faces are typed."""
        order = " / ".join(f"{name} {'_' * dice}" for name, dice in pools.items() if dice)
        self.faces.help = f"{order}. Empty: Matinee rolls." if order else "There are no dice to roll."

    async def submit(self) -> None:
        typed = self.faces.value.strip()
        supply = Supply(typed, "draw" if self.current is self.faces and not typed else "default")
        await self.table.request(
            Request(self.move(), self.table.session.commands.acting, supply), self.finish
        )


class ActionForm(_CastRollForm):
    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        # In the middle of the table's action, only a secret one can be rolled.
        self._aside = bool(table.view.game.open_action)
        self.heading = "A secret action" if self._aside else "Action!"
        ours, theirs = self._first_sides()
        previous = table.view.game.previous
        self.ours = self.cast_field(
            "Who", ABLE_CHARACTER, ours, "Type a name to add it. Backspace drops one."
        )
        self.theirs = self.cast_field(
            "Against", ABLE_CHARACTER, theirs, "With nobody, everyone reads the chart."
        )
        kinds: tuple[Stunt, ...] = ("action", *STUNTS)
        self.kind = ChoiceField[Stunt](
            "Kind",
            [Option(kind, kind) for kind in kinds],
            previous.kind if previous else None,
            "It colours the result.",
        )
        self.goal = TextField("To", help="What they are trying to do.", placeholder="optional")
        self.tool = TextField(
            "With", help="A Tool that the job needs.", suggest=self._tools, placeholder="optional"
        )
        self.free_for_all = YesNoField("All vs all", help="A free-for-all: everyone is their own side.")
        self.fresh = YesNoField("Fresh dice", help="Start again with three Drama Dice.")
        self.secretly = YesNoField("Secret", help="Only you see it.")
        self.now = YesNoField("Resolve now", help="Allow no Cliches.")
        switches = (self.free_for_all, self.fresh, self.secretly, self.now)
        self.keep_draft(table.drafts, "bsu action", [self.goal, self.tool, *switches])

    @property
    def _follows(self) -> str:
        """The settled action that this one comes after."""
        previous = self.table.view.game.previous
        return previous.revision if previous else ""

    def _first_sides(self) -> tuple[list[str], list[str]]:
        """The sides of an action that was just undone, or else the likeliest."""
        table = self.table
        moved = table.selected != table.drafts.get("bsu cursor")
        match table.drafts.get("bsu sides"):
            case [self._follows, list(ours), list(theirs)] if table.view.undone_move and not moved:
                return ours, theirs
        return likely_sides(table.view.game, table.selected, newly_selected=moved)

    def _tools(self) -> list[Option]:
        return [
            Option(tool.name, tool.name) for each in self.characters(self.ours) for tool in each.sheet.tools
        ]

    @property
    def _kept(self) -> Faces:
        return drama_kept(self.table.view.game, fresh=self.fresh.chosen)

    def fields(self) -> Sequence[AnyField]:
        personal = {each.name: PERSONAL_DICE for each in self.characters(self.ours, self.theirs)}
        self.ask_for({"Drama": new_drama_dice(self._kept)} | personal)
        useful = {
            self.free_for_all: len(personal) > 1 or self.free_for_all.chosen,
            self.fresh: bool(self.table.view.game.carried),
            self.secretly: not self._aside,
            self.now: True,
        }
        switches = (field for field, wanted in useful.items() if wanted)
        return [self.ours, self.theirs, self.kind, self.goal, self.tool, *switches, self.faces]

    def _contest(self) -> Mapping[str, Fraction] | None:
        ours, theirs = len(self.ours.value), len(self.theirs.value)
        if not (ours and theirs) or self.free_for_all.chosen:
            return None
        return odds.contest_odds(self._kept, new_drama_dice(self._kept), ours, theirs)

    def forecast(self, width: int) -> Forecast:
        kept = self._kept
        dice = "Three new Drama Dice."
        if kept:
            dice = f"Drama Dice {spelt(kept)} carry over{', and one more is rolled' * new_drama_dice(kept)}."
        sets = odds.opening_odds(kept)
        alone = {
            "success": 1 - sets["double"] - sets["failure"],
            "near miss": sets["double"],
            "something bad": sets["failure"],
        }
        whole = f"{dice} Before Cliches:"
        plan = wrap(Text(whole if len(whole) <= width else dice, "dim"), width)
        return Forecast(plan, odds_line(self._contest() or alone, width, _tone), [])

    def chart(self, width: int, height: int) -> Lines:
        if contest := self._contest():
            return draw_odds(contest, width, _tone) if len(contest) <= height else []
        return draw_set_odds(odds.opening_odds(self._kept), width, height)

    def move(self) -> Move:
        tools = tuple(filter(None, [self.tool.value.strip()]))
        return replace(
            StartAction(self.somebody_in(self.ours), tuple(self.theirs.value), self.kind.chosen, tools),
            goal=self.goal.value.strip(),
            free_for_all=self.free_for_all.chosen,
            fresh=self.fresh.chosen,
            secretly=self.secretly.chosen or self._aside,
            now=self.now.chosen,
        )

    async def submit(self) -> None:
        self.table.drafts["bsu cursor"] = self.table.selected
        self.table.drafts["bsu sides"] = [self._follows, self.ours.value, self.theirs.value]
        await super().submit()


def _stakes(character: Character) -> Text:
    chance = f"{counted(character.stars, 'die', 'dice')}, {percent(resist_odds(character.stars))} to resist"
    return joined(f"{character.name}: {chance}. ", (karma_words(character), "dim"))


class DamageForm(_CastRollForm):
    heading = "Damage roll"

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        likely = likely_victims(table.view.game, table.selected)
        self.victims = self.cast_field("Who", LIVING_CHARACTER, likely, "Each rolls one die for every star.")
        self.cause = TextField("From", help="What hits them.", placeholder="optional")
        wounds = [Option(each, each) for each in _WOUNDS]
        self.leaves = TextField(
            "Leaving", help="A temporary Cliche for whoever is hurt.", suggest=wounds, placeholder="optional"
        )
        self.knockout = YesNoField("Knockout", help="Whoever is hurt is out of action.")
        self.now = YesNoField("Resolve now", help="Allow no Cliches.")
        self.keep_draft(table.drafts, "bsu damage", [self.cause, self.leaves, self.knockout, self.now])

    def fields(self) -> Sequence[AnyField]:
        self.ask_for({each.name: each.stars for each in self.characters(self.victims)})
        return [self.victims, self.cause, self.leaves, self.knockout, self.now, self.faces]

    def forecast(self, width: int) -> Forecast:
        victims = self.characters(self.victims)
        doomed = [each for each in victims if on_last_chance(each)]
        warning = wrap(Text(f"Being hurt will kill {names_of(doomed)}.", "bold bad"), width) if doomed else []
        return Forecast(warning, wrap_all(map(_stakes, victims), width, 2), [])

    def chart(self, width: int, height: int) -> Lines:
        chances = {f"{each.name} resists": resist_odds(each.stars) for each in self.characters(self.victims)}
        return draw_odds(chances, width)[:height]

    def move(self) -> Move:
        return RollDamage(
            self.somebody_in(self.victims),
            self.leaves.value.strip(),
            self.knockout.chosen,
            self.now.chosen,
            cause=self.cause.value.strip(),
        )
