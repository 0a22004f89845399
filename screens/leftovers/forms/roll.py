"""Building a pool by ticking what applies, with the odds following each key."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.core.characters import ANYONE_I_RUN
from matinee.games.core.kinds import Context
from matinee.games.core.moves import Move
from matinee.games.leftovers.moves.rolls import MakeRoll, usual_roller
from matinee.games.leftovers.rules.pools import (
    Source,
    cautions,
    merged,
    named,
    planned,
    sources_of,
    suggested_nature,
    suggested_trait,
)
from matinee.games.leftovers.rules.solo_scenes import open_to, trial_of
from matinee.games.leftovers.rules.waiting import (
    awaits_me,
    first_attempt,
    made_by,
    owed_by,
    plan_of,
    proposals,
)
from matinee.games.leftovers.state import Attempt, Character, Part, PartKind, Roll, State
from matinee.text import listed
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.leftovers.forms.fields import ExtrasField, SingleDieField
from screens.leftovers.forms.opposition import OppositionForm


class PoolFields:
    """The fields of one side's pool."""

    def __init__(self, table: Controller[State], who: ChoiceField[str], labels: Sequence[str]) -> None:
        self._table, self._who = table, who
        self.trait = SingleDieField(labels[0], lambda: self._sources("trait"), "Type its first letters.")
        self.nature = SingleDieField(
            labels[1],
            lambda: self._sources("nature"),
            "Are they acting on their Human side, or their Horrific one?",
        )
        self.extras = ExtrasField(labels[2], lambda: self._sources("bond", "tool", "graft"))
        # Loose dice have no field, but those that were typed or called for stay in the pool.
        self._loose: list[Part] = []
        self._nature_chosen = False

    @property
    def character(self) -> Character | None:
        return self._table.view.game.characters.get(self._who.value or "")

    def _sources(self, *kinds: PartKind) -> list[Source]:
        character, game, trial = self.character, self._table.view.game, trial_of(self._table.view)
        if character is None:
            return []
        sources = (
            open_to(game, trial)
            if trial and trial.hero == character.id
            else sources_of(character, game.traits)
        )
        return [each for each in sources if each.kind in kinds]

    def fields(self) -> list[AnyField]:
        return [field for field in (self.trait, self.nature, self.extras) if field.options]

    @property
    def parts(self) -> tuple[Part, ...]:
        return (*self.trait.parts, *self.nature.parts, *self.extras.parts, *self._loose)

    def start(self, parts: Sequence[Part] = (), answering: str = "") -> None:
        """Begin again from these parts, with suggestions for what they leave open."""
        if character := self.character:
            traits, natures = named(parts, "trait"), named(parts, "nature")
            self.trait.start_from(
                traits[0] if traits else Part("trait", suggested_trait(character, answering))
            )
            self.nature.start_from(
                natures[0] if natures else Part("nature", suggested_nature(character, parts))
            )
            self.extras.start_from(parts)
            self._loose, self._nature_chosen = named(parts, "loose"), bool(natures)

    def changed(self, field: AnyField) -> None:
        self._nature_chosen |= field is self.nature
        if field is self.extras and not self._nature_chosen and (character := self.character):
            self.nature.start_from(Part("nature", suggested_nature(character, self.extras.parts)))


class PoolForm(OppositionForm):
    """A new roll, an answer to a call or a contest, or the GM's look at a player's offer."""

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table, ChoiceField("Who", lambda: ANYONE_I_RUN.options(Context(table.view, {}))))
        self.pool = PoolFields(table, self.who, ("Trait", "Nature", "With"))
        self.rival = PoolFields(table, self.against, ("Their Trait", "Their Nature", "They have"))
        # Until the GM touches it, the rival's pool is left to the rules or to the rival's player.
        self._rival_chosen = False
        self.waiting: Attempt | None = None
        self.who.value = given.get("character") or self._first_roller()
        self._begin(given.get("pool", ()))
        if "target" in given or "rival" in given:
            self.oppose(given.get("target"), given.get("rival"))
            self._begin_rival(given.get("rival_pool", ()))
        self.purpose.value = given.get("purpose", self.purpose.value)
        self.secretly.value = given.get("secretly", False)
        needs_target = self.waiting is not None and self.opposition() == (None, None) and table.view.me.gm
        self.current = self.target if needs_target else self.pool.trait

    def _first_roller(self) -> str | None:
        view = self.table.view
        if (attempt := first_attempt(view)) and awaits_me(view, attempt):
            return attempt.awaited or attempt.terms.roller.who
        if view.me.gm and self.table.selected:
            return self.table.selected
        return roller.id if (roller := usual_roller(view)) else None

    def _begin(self, parts: Sequence[Part] = ()) -> None:
        view, who = self.table.view, self.who.value or ""
        was_waiting = self.waiting
        self.waiting = waiting = owed_by(view, who) or made_by(view, who)
        if waiting is None:
            self.pool.start(parts)
            if was_waiting or self.current is None:
                self.purpose.value = ""
                self.oppose_as_before()
        elif waiting.awaits == "rival":
            plan = plan_of(view, waiting)
            self.pool.start(parts, plan.pool.trait if plan else "")
        else:
            self.pool.start(merged(waiting.terms.roller.parts, parts))
            self.oppose(waiting.terms.target, waiting.terms.rival)
            self.purpose.value = waiting.terms.purpose
        rival = waiting.terms.rival if waiting else None
        self._begin_rival(rival.parts if rival and rival.who else ())

    def _begin_rival(self, parts: Sequence[Part] = ()) -> None:
        self.rival.start(parts, next((part.name for part in self.pool.trait.parts), ""))
        self._rival_chosen = bool(parts)

    @property
    def _sets_opposition(self) -> bool:
        """Whoever answers a contest, or a call as a player, takes the opposition as it is."""
        if trial_of(self.table.view):
            return False
        return (
            self.waiting is None
            or self.waiting.awaits == "gm"
            or (self.waiting.awaits == "roller" and self.table.view.me.gm)
        )

    @property
    def _shows_rival(self) -> bool:
        rival = self.rival.character
        return self.table.view.me.gm and rival is not None and (not rival.target or self._rival_chosen)

    def fields(self) -> Sequence[AnyField]:
        view, character = self.table.view, self.pool.character
        self.verb = (
            "roll" if view.me.gm or view.desk.adventure or not self._sets_opposition else "offer it to the GM"
        )
        self.heading = f"{character.name} rolls" if character else "Roll"
        fields = [*([self.who] if len(self.who.options) > 1 else []), *self.pool.fields()]
        if self._sets_opposition:
            fields += [
                *self.opposition_fields(),
                *(self.rival.fields() if self._shows_rival else []),
                self.purpose,
            ]
        return fields if self.waiting or view.desk.adventure else [*fields, self.secretly]

    def changed(self, field: AnyField) -> None:
        self.pool.changed(field)
        self.rival.changed(field)
        self._rival_chosen |= field in self.rival.fields()
        if field is self.who:
            self._begin()
        elif field is self.against or (field is self.pool.trait and not self._rival_chosen):
            self._begin_rival()

    def _line(self) -> MakeRoll:
        move = MakeRoll(
            self.who.value or "", self.pool.parts, answers=self.waiting.id if self.waiting else ""
        )
        if not self._sets_opposition:
            return move
        target, rival = self.opposition()
        using = self.rival.parts if self._rival_chosen and self.rival.character else ()
        secretly = bool(self.secretly.value) and not self.waiting
        return replace(
            move,
            target=target,
            rival=rival,
            rival_pool=using,
            purpose=self.purpose.value.strip(),
            secretly=secretly,
        )

    def move(self) -> Move:
        if (self.table.view.me.gm or self.table.view.desk.adventure) and self._sets_opposition:
            self.need_opposition()
        return self._line()

    def plan(self) -> Roll:
        view = self.table.view
        roll = planned(view.game, self._line().read(view, afresh=not self.waiting).terms)
        # The odds are those of whoever is at this form.
        answers_contest = self.waiting and self.waiting.awaits == "rival"
        return replace(roll, pool=roll.rival, rival=roll.pool) if answers_contest and roll.rival else roll

    def remarks(self, roll: Roll) -> list[str]:
        view, rival = self.table.view, self.rival.character
        remarks = cautions(self.pool.character, roll.pool)
        if trial := trial_of(view):
            unasked = [part.name for part in named(roll.pool.parts, "tool") if part not in self.pool.parts]
            remarks += [f"{listed(unasked)} comes with {roll.pool.trait}."] if unasked else []
            remarks += ["The bold way: a success is two progress."] if roll.target != trial.target else []
        elif not self._sets_opposition and not view.me.gm and not self._line().read(view).as_asked:
            remarks.append("That is not what was asked for, so it will go to the GM first.")
        elif self._sets_opposition and rival and not self._rival_chosen and view.player_name(rival.id):
            remarks.append(f"{view.player_name(rival.id)} may choose another pool for {rival.name}.")
        return remarks


def confirm_form(table: Controller[State], given: Given) -> PoolForm:
    return PoolForm(table, {"character": proposals(table.view)[0].terms.roller.who, **given})
