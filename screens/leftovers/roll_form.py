"""Building a pool by ticking what applies, with the odds following each key."""

from collections.abc import Mapping, Sequence
from typing import Any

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
from screens.leftovers.fields import ExtrasField, SingleDieField
from screens.leftovers.opposition import OppositionForm
from screens.table.chair import Chair
from screens.widgets.fields import ChoiceField, Field


class PoolFields:
    """The fields of one side's pool."""

    def __init__(self, chair: Chair[State], who: ChoiceField, labels: Sequence[str]) -> None:
        self._chair, self._who = chair, who
        self.trait = SingleDieField(labels[0], lambda: self._sources("trait"), "Type its first letters.")
        self.nature = SingleDieField(
            labels[1], lambda: self._sources("nature"), "Which side of them is this?"
        )
        self.extras = ExtrasField(labels[2], lambda: self._sources("bond", "tool", "graft"))
        # Loose dice have no field, but those that were typed or called for stay in the pool.
        self._loose: list[Part] = []
        self._nature_chosen = False

    @property
    def character(self) -> Character | None:
        return self._chair.view.game.characters.get(self._who.value)

    def _sources(self, *kinds: PartKind) -> list[Source]:
        character, game, trial = self.character, self._chair.view.game, trial_of(self._chair.view)
        if character is None:
            return []
        sources = (
            open_to(game, trial)
            if trial and trial.hero == character.id
            else sources_of(character, game.traits)
        )
        return [each for each in sources if each.kind in kinds]

    def fields(self) -> list[Field]:
        source = self.extras.under_cursor
        self.extras.help = source.about if source else ""
        return [field for field in (self.trait, self.nature, self.extras) if field.options]

    @property
    def parts(self) -> tuple[Part, ...]:
        return (*self.trait.parts, *self.nature.parts, *self.extras.parts, *self._loose)

    def start(self, parts: Sequence[Part] = (), answering: str = "") -> None:
        """Begin again from these parts, with suggestions for what they leave open."""
        if character := self.character:
            traits, natures = named(parts, "trait"), named(parts, "nature")
            self.trait.take(traits[0] if traits else Part("trait", suggested_trait(character, answering)))
            self.nature.take(natures[0] if natures else Part("nature", suggested_nature(character, parts)))
            self.extras.take(parts)
            self._loose, self._nature_chosen = named(parts, "loose"), bool(natures)

    def changed(self, field: Field) -> None:
        self._nature_chosen |= field is self.nature
        if field is self.extras and not self._nature_chosen and (character := self.character):
            self.nature.value = suggested_nature(character, self.extras.parts)


class RollForm(OppositionForm):
    """A new roll, an answer to a call or a contest, or the GM's look at a player's offer."""

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair, ChoiceField("Who", lambda: ANYONE_I_RUN.options(Context(chair.view, {}))))
        self.pool = PoolFields(chair, self.who, ("Trait", "Nature", "With"))
        self.rival = PoolFields(chair, self.against, ("Their Trait", "Their Nature", "They have"))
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
        needs_target = self.waiting is not None and self.opposition() == (None, None) and chair.view.me.gm
        self.focus = self.target if needs_target else self.pool.trait

    def _first_roller(self) -> str | None:
        view = self.chair.view
        if (attempt := first_attempt(view)) and awaits_me(view, attempt):
            return attempt.awaited or attempt.terms.roller.who
        if view.me.gm and self.chair.selected:
            return self.chair.selected
        return roller.id if (roller := usual_roller(view)) else None

    def _begin(self, parts: Sequence[Part] = ()) -> None:
        view, who = self.chair.view, self.who.value
        was_waiting = self.waiting
        self.waiting = waiting = owed_by(view, who) or made_by(view, who)
        if waiting is None:
            self.pool.start(parts)
            if was_waiting or self.focus is None:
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
        self.rival.start(parts, self.pool.trait.value or "")
        self._rival_chosen = bool(parts)

    @property
    def _sets_opposition(self) -> bool:
        """Whoever answers a contest, or a call as a player, takes the opposition as it is."""
        if trial_of(self.chair.view):
            return False
        return (
            self.waiting is None
            or self.waiting.awaits == "gm"
            or (self.waiting.awaits == "roller" and self.chair.view.me.gm)
        )

    @property
    def _shows_rival(self) -> bool:
        rival = self.rival.character
        return self.chair.view.me.gm and rival is not None and (not rival.target or self._rival_chosen)

    def fields(self) -> Sequence[Field]:
        view, character = self.chair.view, self.pool.character
        self.verb = (
            "roll" if view.me.gm or view.desk.adventure or not self._sets_opposition else "offer it to the GM"
        )
        self.title = f"{character.name} rolls" if character else "Roll"
        fields = [*([self.who] if len(self.who.options) > 1 else []), *self.pool.fields()]
        if self._sets_opposition:
            fields += [
                *self.opposition_fields(),
                *(self.rival.fields() if self._shows_rival else []),
                self.purpose,
            ]
        return fields if self.waiting or view.desk.adventure else [*fields, self.secretly]

    def changed(self, field: Field) -> None:
        self.pool.changed(field)
        self.rival.changed(field)
        if field is self.who:
            self._begin()
        elif field is self.against or (field is self.pool.trait and not self._rival_chosen):
            self._begin_rival()

    async def press(self, key: str) -> None:
        before, focused = self.rival.parts, self.focused
        await super().press(key)
        self._rival_chosen |= focused in self.rival.fields() and self.rival.parts != before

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
        if (self.chair.view.me.gm or self.chair.view.desk.adventure) and self._sets_opposition:
            self.need_opposition()
        return self._line()

    def plan(self) -> Roll:
        view = self.chair.view
        roll = planned(view.game, self._line().read(view, afresh=not self.waiting).terms)
        # The odds are those of whoever is at this form.
        answers_contest = self.waiting and self.waiting.awaits == "rival"
        return replace(roll, pool=roll.rival, rival=roll.pool) if answers_contest and roll.rival else roll

    def remarks(self, roll: Roll) -> list[str]:
        view, rival = self.chair.view, self.rival.character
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


def confirm_form(chair: Chair[State], given: Mapping[str, Any]) -> RollForm:
    return RollForm(chair, {"character": proposals(chair.view)[0].terms.roller.who, **given})
