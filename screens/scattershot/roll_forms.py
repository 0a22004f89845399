"""Forms for a check, an attack, a flurry and a defence, with the odds following each key."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from rich.text import Text

from matinee.games.core.kinds import Context, Many, Name, Option
from matinee.games.core.moves import Move
from matinee.games.core.odds import percent
from matinee.games.core.pending import answers_for, awaited_name
from matinee.games.core.refusals import Illegal, Refusal
from matinee.games.scattershot.moves.checks import Allow, Attack, Check, Resist
from matinee.games.scattershot.moves.fields import characters_of, read_modifiers
from matinee.games.scattershot.moves.flurries import StartFlurry, scripts_of
from matinee.games.scattershot.odds import odds_of, success_in
from matinee.games.scattershot.rules.checks import Use, attempt_of, carrying, side_of
from matinee.games.scattershot.rules.creation import STARTING_DEFAULT
from matinee.games.scattershot.rules.flurries import script_of
from matinee.games.scattershot.rules.likeliest import (
    likeliest_actor,
    likeliest_attack,
    likeliest_defence,
    likeliest_first,
    likeliest_script,
    likeliest_targets,
)
from matinee.games.scattershot.rules.mib import MODIFIER_KINDS
from matinee.games.scattershot.rules.rounds import cannot_forfeit
from matinee.games.scattershot.sheet import HIGHEST_RATING, LOWEST_RATING
from matinee.games.scattershot.state import Attempt, Character, Side, State
from matinee.text import counted, listed
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field, NumberField, TextField
from screens.widgets.lines import Lines, joined, wrap
from screens.widgets.odds import draw_odds

# Choices of Rating that are not on the sheet. A name on a sheet never starts with a space.
_GENERAL, _OTHER, _ASK, _UNRESISTED, _STANDING = " general", " other", " ask", " unresisted", " standing"
_MODIFIERS_HELP = f"Such as -2 range +1 size. The kinds are {listed(MODIFIER_KINDS)}."


class _Roller:
    """The fields that say what one side rolls."""

    def __init__(
        self,
        chair: Chair[State],
        character: Callable[[], Character | None],
        labels: tuple[str, str, str, str],
        preferred: Callable[[Character], Use | None],
        more: Callable[[], tuple[list[Option], list[Option]]] = lambda: ([], []),
    ) -> None:
        self._chair, self._character, self._preferred, self._more = chair, character, preferred, more
        self.rating = ChoiceField(labels[0], self._options, help="Arrows or its first letters choose.")
        self._name = TextField(labels[1], help="An ability that is not on the sheet.")
        self._number = NumberField(
            labels[2], STARTING_DEFAULT, LOWEST_RATING, HIGHEST_RATING, "Your table sets default Ratings."
        )
        self.modifiers = TextField(labels[3], help=_MODIFIERS_HELP, blank="none")

    def _options(self) -> list[Option]:
        character, (before, after) = self._character(), self._more()
        if character is None or not self._chair.view.me.runs(character.id):
            return before or after
        ratings = likeliest_first(character)
        options = [Option(each.name, f"{each.name} {each.rating}") for each in ratings]
        options += (
            [] if character.sheet.rating is None else [Option(_GENERAL, f"Rating {character.sheet.rating}")]
        )
        if use := self._preferred(character):
            options.sort(key=lambda option: option.value != (use.ability or _GENERAL))
        return [*before, *options, Option(_OTHER, "other"), *after]

    @property
    def rolls(self) -> bool:
        return self.rating.value not in (None, _ASK, _UNRESISTED, _STANDING)

    def fields(self) -> list[Field]:
        other = [self._name, self._number] if self.rating.value == _OTHER else []
        return [self.rating, *other, *([self.modifiers] if self.rolls else [])]

    def use(self) -> Use:
        character, chosen = self._character(), self.rating.value
        if character is None:
            raise Illegal("There is nobody to roll.")
        if not self.rolls:
            return Use(character.id)
        modifiers = read_modifiers(self.modifiers.value, Context(self._chair.view, {}))
        if chosen == _OTHER:
            return Use(character.id, self._name.value.strip(), self._number.value, modifiers)
        if chosen == _GENERAL:
            return Use(character.id, "", character.sheet.rating, modifiers)
        return Use(character.id, chosen, None, modifiers)


def _odds_lines(state: State, attempt: Attempt, resistor: Side | None, width: int, height: int) -> Lines:
    """The chance of success, and each outcome's where there is room."""
    chances = odds_of(state, attempt, resistor)
    against = f" against {resistor.modified}" if resistor else ""
    carried = [*attempt.actor.carried, *(resistor.carried if resistor else ())]
    head = joined(
        (f"{percent(success_in(chances))} to succeed", "bold"),
        (f" at {attempt.actor.modified}{against}", "dim"),
        (f", counting {listed(map(str, carried))}" if carried else "", "dim"),
    )
    return [head, *(draw_odds(chances, width) if height > len(chances) else [])]


class _OddsForm(MoveForm[State]):
    verb = "roll"

    def sides(self) -> tuple[Attempt, Side | None]:
        raise NotImplementedError

    def summary(self, width: int, height: int) -> Lines:
        try:
            attempt, resistor = self.sides()
        except Refusal as refusal:
            return wrap(Text(str(refusal), "warn"), width)
        return _odds_lines(self.chair.view.game, attempt, resistor, width, height)


class CheckForm(_OddsForm):
    title = "Check"
    # Whether there must be a target.
    hostile = False

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        first = likeliest_actor(chair.view, chair.selected)
        self.who = ChoiceField("Who", self._actors, first, "Arrows or first letters choose.")
        labels = ("Rating", "Ability", "Default", "Modifiers")
        self.roller = _Roller(chair, self.actor, labels, self._last_rolled)
        self.against = ChoiceField("Against", self._targets, help="Whoever is engaged may resist.")
        labels = ("Resists", "With", "At", "Their modifiers")
        self.resistor = _Roller(chair, self.target, labels, self._defence, self._ways_to_resist)
        self.standing = NumberField("Residual MIB", 0, -999, 999, "A MIB that stands from earlier.")
        self.purpose = TextField("For", help="What it is for, if you care to say.")
        self.manner = ChoiceField(
            "Manner", self._manners, help="Only the roller and the GM see a secret roll."
        )
        self.focus = self.who if len(self.who.options) > 1 else None
        self.keep_draft(chair.drafts, f"form {self.title}", [self.roller.modifiers, self.purpose])

    def actor(self) -> Character | None:
        return self.chair.view.game.characters.get(self.who.value)

    def target(self) -> Character | None:
        return self.chair.view.game.characters.get(self.against.value)

    def fields(self) -> Sequence[Field]:
        who = [self.who] if len(self.who.options) > 1 else []
        manner = [] if self.hostile else [self.manner]
        return [*who, *self.roller.fields(), *self.opposition(), self.purpose, *manner]

    def opposition(self) -> list[Field]:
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
        return self.target() is not None and self.resistor.rating.value == _UNRESISTED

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
        state, target = self.chair.view.game, self.target_use()
        attempt = attempt_of(state, self.roller_use(), target)
        attempt = replace(attempt, standing=self._standing(), in_turn=self._in_turn())
        if target and self.resistor.rating.value == _ASK:
            target = None if self._helpless() else likeliest_defence(state, attempt)
        elif not self.resistor.rolls:
            target = None
        return attempt, side_of(state, target, attempt.actor.character) if target else None

    def _standing(self) -> int | None:
        chosen = self.resistor.rating.value if self.target() else self.against.value
        return int(self.standing.value) if chosen == _STANDING else None

    def _actors(self) -> list[Option]:
        view, fight = self.chair.view, self.chair.view.game.fight
        return [
            Option(each.id, each.name, counted(fight.actions_of(each.id).left, "action") if fight else "")
            for each in characters_of(view, mine=True)
        ]

    def _last_rolled(self, character: Character) -> Use | None:
        return likeliest_attack(self.chair.view.game, character.id) if self.hostile else None

    def _targets(self) -> list[Option]:
        options = [
            Option(each.id, each.name) for each in likeliest_targets(self.chair.view.game, self.actor())
        ]
        return (
            options if self.hostile else [Option("", "nobody"), *options, Option(_STANDING, "a Residual MIB")]
        )

    def _defence(self, character: Character) -> Use | None:
        actor = Side("", "", self.roller.rating.value or "", 0)
        return likeliest_defence(
            self.chair.view.game, Attempt("", actor, character.id, in_turn=self._in_turn())
        )

    def _in_turn(self) -> bool:
        return self.hostile or (self.chair.view.game.fight is not None and self.manner.value == "open")

    def _helpless(self) -> bool:
        target = self.target()
        return bool(target and self._in_turn() and cannot_forfeit(self.chair.view, target.id))

    def _ways_to_resist(self) -> tuple[list[Option], list[Option]]:
        """Those that come before the target's Ratings, and those that come after."""
        view, target = self.chair.view, self.target()
        if target is None:
            return [], []
        if self._helpless():
            return [Option(_ASK, "cannot", "no action is left to Forfeit")], []
        ask = [Option(_ASK, f"ask {awaited_name(view, target.id)}")]
        after = [
            Option(_UNRESISTED, "not at all"),
            *([] if self.hostile else [Option(_STANDING, "a Residual MIB")]),
        ]
        return ([], after) if answers_for(view, target.id) else (ask, after)

    def _manners(self) -> list[Option]:
        fighting = self.chair.view.game.fight is not None
        free = [Option("free", "a free action")] if fighting else []
        return [Option("open", "an action" if fighting else "in the open"), *free, Option("secret", "secret")]


class AttackForm(CheckForm):
    title = "Attack"
    hostile = True


class FlurryForm(AttackForm):
    title = "Flurry"

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        view = chair.view
        self.script = ChoiceField("Script", lambda: scripts_of(chair.view))
        super().__init__(chair, given)
        likely = likeliest_script(view, [option.value for option in scripts_of(view)], chair.selected)
        self.script.value = given.get("script", likely)
        self.parts = TextField("Vary it", help="Parts in place of the script's, with commas between.")
        self.pace = ChoiceField("Roll", (Option(False, "a part at a time"), Option(True, "right through")))

    def actor(self) -> Character | None:
        return self.chair.view.game.characters.get(self.script.value[0]) if self.script.value else None

    def fields(self) -> Sequence[Field]:
        return [self.script, self.roller.modifiers, *self.opposition(), self.parts, self.pace]

    def roller_use(self) -> Use:
        actor = self.actor()
        if actor is None:
            raise Illegal("You have no script to use.")
        art = script_of(actor, self.script.value[1]).art
        return Use(
            actor.id, art, None, read_modifiers(self.roller.modifiers.value, Context(self.chair.view, {}))
        )

    def move(self) -> Move:
        modifiers, target = self.roller_use().modifiers, self.target_use()
        assert target is not None
        parts = Many(Name("PART"), repeats=True).read(self.parts.value, Context(self.chair.view, {}))
        return StartFlurry(self.script.value, target, modifiers, parts, self.unresisted, self.pace.value)


class ResistForm(_OddsForm):
    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        attempt = chair.view.game.engagement
        assert attempt is not None
        self._attempt = attempt
        self.title = f"{attempt.target_name} {'Forfeits an action' if attempt.in_turn else 'resists'}"
        self.roller = _Roller(
            chair,
            lambda: chair.view.game.characters.get(attempt.target),
            ("With", "Ability", "Default", "Modifiers"),
            lambda _: likeliest_defence(chair.view.game, attempt),
            lambda: ([], [Option(_UNRESISTED, "not at all")]),
        )

    def fields(self) -> Sequence[Field]:
        return self.roller.fields()

    def move(self) -> Move:
        if self.roller.rolls:
            return Resist(self.roller.use(), answering=self._attempt.id)
        return Allow(answering=self._attempt.id)

    def sides(self) -> tuple[Attempt, Side | None]:
        state, attempt = self.chair.view.game, self._attempt
        if state.engagement != attempt:
            raise Illegal("That engagement is over.")
        resistor = side_of(state, self.roller.use(), attempt.actor.character) if self.roller.rolls else None
        return replace(attempt, actor=carrying(state, attempt.actor, attempt.target)), resistor

    def summary(self, width: int, height: int) -> Lines:
        whose = Text(f"The odds for {self._attempt.actor.name}:", "dim")
        return [whose, *super().summary(width, height - 1)]
