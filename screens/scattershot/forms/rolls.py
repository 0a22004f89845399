"""Forms for a check, an attack, a flurry and a defence, with the odds following each key."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.text import Text

from matinee.games.core.kinds import Context, Many, Name, Option
from matinee.games.core.moves import Move
from matinee.games.core.pending import answers_for, awaited_name
from matinee.games.core.refusals import Illegal
from matinee.games.scattershot.moves.checks import Allow, Attack, Check, Resist
from matinee.games.scattershot.moves.fields import characters_of, read_modifiers
from matinee.games.scattershot.moves.flurries import StartFlurry, scripts_of
from matinee.games.scattershot.odds import odds_of
from matinee.games.scattershot.rules.checks import Use, attempt_of, carrying, side_of
from matinee.games.scattershot.rules.flurries import script_of
from matinee.games.scattershot.rules.likeliest import (
    likeliest_actor,
    likeliest_attack,
    likeliest_defence,
    likeliest_script,
    likeliest_targets,
)
from matinee.games.scattershot.rules.rounds import cannot_forfeit
from matinee.games.scattershot.state import Attempt, Character, Side, State
from matinee.text import counted
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.number import NumberField
from screens.fields.text import TextField
from screens.forms.roll_form import Forecast, RollForm
from screens.scattershot.drawing import chance_line, outcome_tone, terms_line
from screens.scattershot.forms.roller import ASK, STANDING, UNRESISTED, Roller
from screens.widgets.lines import Lines, wrap
from screens.widgets.odds import draw_odds, odds_line


class _OddsForm(RollForm[State]):
    # Whether the odds are told from the side of whoever resists.
    defending = False

    def sides(self) -> tuple[Attempt, Side | None]:
        raise NotImplementedError

    def forecast(self, width: int) -> Forecast:
        attempt, resistor = self.sides()
        chances = odds_of(self.table.view.game, attempt, resistor)
        odds = chance_line(chances, width, defending=self.defending)
        return Forecast(wrap(terms_line(attempt, resistor), width), [odds], [])

    def chart(self, width: int, height: int) -> Lines:
        attempt, resistor = self.sides()
        chances = odds_of(self.table.view.game, attempt, resistor)
        if height < len(chances):
            return odds_line(chances, width, outcome_tone)[:height]
        head = Text(f"For {attempt.actor.name}:", "dim") if self.defending else chance_line(chances, width)
        return [head, *draw_odds(chances, width, outcome_tone)][-height:]


class CheckForm(_OddsForm):
    heading = "Check"
    # Whether there must be a target.
    hostile = False

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        first = likeliest_actor(table.view, table.selected)
        self.who = ChoiceField[str]("Who", self._actors, first, "Arrows or first letters choose.")
        labels = ("Rating", "Ability", "Default", "Modifiers")
        self.roller = Roller(table, self.actor, labels, self._last_rolled)
        self.against = ChoiceField[str]("Against", self._targets, help="Whoever is engaged may resist.")
        labels = ("Resists", "With", "At", "Their modifiers")
        self.resistor = Roller(table, self.target, labels, self._defence, self._ways_to_resist)
        self.standing = NumberField("Residual MIB", 0, -999, 999, "A MIB that stands from earlier.")
        self.purpose = TextField("For", help="What it is for, if you care to say.")
        self.manner = ChoiceField[str](
            "Manner", self._manners, help="Only the roller and the GM see a secret roll."
        )
        self.current = self.who if len(self.who.options) > 1 else None
        self.keep_draft(table.drafts, f"form {self.heading}", [self.roller.modifiers, self.purpose])
        self._take_up_undone()

    def every_field(self) -> list[AnyField]:
        sides = (*self.roller.every_field(), *self.resistor.every_field())
        return [self.who, *sides, self.against, self.standing, self.purpose, self.manner]

    def finish(self) -> None:
        if made := self.table.view.last_move:
            values = {field.label: field.draft for field in self.every_field()}
            self.table.drafts[f"sent {self.heading}"] = [made.entry, values]
        super().finish()

    def _take_up_undone(self) -> None:
        """A roll that has just been undone comes back as it was sent, to be put right."""
        undone = self.table.view.undone_move
        match self.table.drafts.get(f"sent {self.heading}"):
            case [entry, dict(values)] if undone and entry == undone.entry:
                for field in self.every_field():
                    field.draft = values.get(field.label)

    def actor(self) -> Character | None:
        return self.table.view.game.characters.get(self.who.value or "")

    def target(self) -> Character | None:
        return self.table.view.game.characters.get(self.against.value or "")

    def fields(self) -> Sequence[AnyField]:
        who = [self.who] if len(self.who.options) > 1 else []
        manner = [] if self.hostile else [self.manner]
        return [*who, *self.roller.fields(), *self.opposition(), self.purpose, *manner]

    def opposition(self) -> list[AnyField]:
        resistance = self.resistor.fields() if self.target() else []
        return [self.against, *resistance, *([self.standing] if self._standing() is not None else [])]

    def roller_use(self) -> Use:
        return self.roller.use()

    def target_use(self) -> Use | None:
        if self.target() is None and self.hostile:
            raise Illegal("There is nobody to attack. The GM brings someone in with /extra.")
        return self.resistor.use() if self.target() else None

    @property
    def unresisted(self) -> bool:
        return self.target() is not None and self.resistor.rating.value == UNRESISTED

    def move(self) -> Move:
        use, target, purpose = self.roller_use(), self.target_use(), self.purpose.value.strip()
        if self.hostile:
            assert target is not None
            return Attack(use, target, purpose, self.unresisted)
        manner = self.manner.value
        return Check(
            use, target, self._standing(), purpose, self.unresisted, manner == "free", manner == "secret"
        )

    def sides(self) -> tuple[Attempt, Side | None]:
        state, target = self.table.view.game, self.target_use()
        attempt = attempt_of(state, self.roller_use(), target)
        attempt = replace(attempt, standing=self._standing(), in_turn=self._in_turn())
        if target and self.resistor.rating.value == ASK:
            target = None if self._helpless() else likeliest_defence(state, attempt)
        elif not self.resistor.rolls:
            target = None
        return attempt, side_of(state, target, attempt.actor.character) if target else None

    def _standing(self) -> int | None:
        chosen = self.resistor.rating.value if self.target() else self.against.value
        return self.standing.value if chosen == STANDING else None

    def _actors(self) -> list[Option]:
        view, fight = self.table.view, self.table.view.game.fight
        return [
            Option(each.id, each.name, counted(fight.actions_of(each.id).left, "action") if fight else "")
            for each in characters_of(view, mine=True)
        ]

    def _last_rolled(self, character: Character) -> Use | None:
        return likeliest_attack(self.table.view.game, character.id) if self.hostile else None

    def _targets(self) -> list[Option]:
        options = [
            Option(each.id, each.name) for each in likeliest_targets(self.table.view.game, self.actor())
        ]
        return (
            options if self.hostile else [Option("", "nobody"), *options, Option(STANDING, "a Residual MIB")]
        )

    def _defence(self, character: Character) -> Use | None:
        actor = Side("", "", self.roller.rating.value or "", 0)
        return likeliest_defence(
            self.table.view.game, Attempt("", actor, character.id, in_turn=self._in_turn())
        )

    def _in_turn(self) -> bool:
        return self.hostile or (self.table.view.game.fight is not None and self.manner.value == "open")

    def _helpless(self) -> bool:
        target = self.target()
        return bool(target and self._in_turn() and cannot_forfeit(self.table.view, target.id))

    def _ways_to_resist(self) -> tuple[list[Option], list[Option]]:
        """Those that come before the target's Ratings, and those that come after."""
        view, target = self.table.view, self.target()
        if target is None:
            return [], []
        if self._helpless():
            return [Option(ASK, "cannot", "no action left")], []
        ask = [Option(ASK, f"ask {awaited_name(view, target.id)}")]
        after = [
            Option(UNRESISTED, "not at all"),
            *([] if self.hostile else [Option(STANDING, "a Residual MIB")]),
        ]
        return ([], after) if answers_for(view, target.id) else (ask, after)

    def _manners(self) -> list[Option]:
        fighting = self.table.view.game.fight is not None
        free = [Option("free", "a free action")] if fighting else []
        return [Option("open", "an action" if fighting else "in the open"), *free, Option("secret", "secret")]


class AttackForm(CheckForm):
    heading = "Attack"
    hostile = True


class FlurryForm(AttackForm):
    heading = "Flurry"

    def __init__(self, table: Controller[State], given: Given) -> None:
        view = table.view
        scripts = scripts_of(view)
        likely = likeliest_script(view, [option.value for option in scripts], table.selected)
        self.script = ChoiceField("Script", lambda: scripts_of(table.view), likely)
        self.parts = TextField("Vary it", help="Parts in place of the script's, with commas between.")
        self.pace = ChoiceField("Roll", (Option(False, "a part at a time"), Option(True, "right through")))
        super().__init__(table, given)
        if "script" in given:
            self.script.value = given["script"]

    def every_field(self) -> list[AnyField]:
        return [*super().every_field(), self.script, self.parts, self.pace]

    def actor(self) -> Character | None:
        return self.table.view.game.characters.get(self.script.value[0]) if self.script.value else None

    def fields(self) -> Sequence[AnyField]:
        return [self.script, self.roller.modifiers, *self.opposition(), self.parts, self.pace]

    def roller_use(self) -> Use:
        actor = self.actor()
        if actor is None:
            raise Illegal("You have no script to use.")
        art = script_of(actor, self.script.chosen[1]).art
        return Use(
            actor.id, art, None, read_modifiers(self.roller.modifiers.value, Context(self.table.view, {}))
        )

    def move(self) -> Move:
        modifiers, target = self.roller_use().modifiers, self.target_use()
        assert target is not None
        parts = Many(Name("PART"), repeats=True).read(self.parts.value, Context(self.table.view, {}))
        return StartFlurry(self.script.chosen, target, modifiers, parts, self.unresisted, self.pace.chosen)


class ResistForm(_OddsForm):
    defending = True

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        attempt = table.view.game.engagement
        assert attempt is not None
        self._attempt = attempt
        self.heading = f"{attempt.target_name} {'Forfeits an action' if attempt.in_turn else 'resists'}"
        self.roller = Roller(
            table,
            lambda: table.view.game.characters.get(attempt.target),
            ("With", "Ability", "Default", "Modifiers"),
            lambda _: likeliest_defence(table.view.game, attempt),
            lambda: ([], [Option(UNRESISTED, "not at all")]),
        )

    def fields(self) -> Sequence[AnyField]:
        return self.roller.fields()

    def move(self) -> Move:
        if self.roller.rolls:
            return Resist(self.roller.use(), answering=self._attempt.id)
        return Allow(answering=self._attempt.id)

    def sides(self) -> tuple[Attempt, Side | None]:
        state, attempt = self.table.view.game, self._attempt
        if state.engagement != attempt:
            raise Illegal("That engagement is over.")
        resistor = side_of(state, self.roller.use(), attempt.actor.character) if self.roller.rolls else None
        return replace(attempt, actor=carrying(state, attempt.actor, attempt.target)), resistor
