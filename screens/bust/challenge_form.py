"""The one form for a challenge, at whichever step it has reached and from either seat."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from rich.text import Text

from matinee.games.bust.moves.challenges import Confirm, Deal, Defend, Propose, SetChallenge
from matinee.games.bust.moves.drafts import move_from, next_move, next_steps, previewed
from matinee.games.bust.moves.plays import Play
from matinee.games.bust.odds import forecast
from matinee.games.bust.rules.defaults import likeliest_character, usual_challenge
from matinee.games.bust.rules.magic import usual_strength
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.rules.waiting import odds_bar
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.table import State
from matinee.games.bust.text.table import plan_told
from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal, Refusal
from screens.bust.challenge_rows import Rows
from screens.bust.chart import draw_forecast, draw_terms
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field
from screens.widgets.lines import Hint, Lines, wrap

_DRAFT, _DRAFT_STAMP = "bust challenge", "bust challenge stamp"
_LEAST_SUMMARY = 7
_NOW = Option("now", "you deal now")
_STEPS = {
    option.value: option
    for option in (
        _NOW,
        Option("set", "they propose", "and you confirm their traits"),
        Option("waive", "they just deal", "with any traits"),
        Option("confirm", "they deal", "as you leave it here"),
        Option("deal", "deal the next hand"),
        Option("defend", "break off and defend"),
    )
}
_VERBS: dict[type[Move], str] = {
    Play: "deal",
    Deal: "deal",
    SetChallenge: "set it",
    Confirm: "confirm",
    Propose: "propose",
    Defend: "break off",
}


class ChallengeForm(MoveForm[State]):
    width = 84
    _summary_rows = _LEAST_SUMMARY

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        self.rows = Rows(chair, given.get("character") or likeliest_character(chair.view, chair.selected).id)
        self.rows.possible = self._possible
        self._then = ChoiceField("Then", self._next_steps, None, "Who takes it from here")
        self._revision, self._grew = 0, False
        self._load(keep_stakes=False)
        self._resume_draft()
        pending = self._pending
        if pending and chair.view.me.gm and pending.step == "proposed":
            self.focus = self.rows.style
        elif pending:
            self.focus = self.rows.traits if pending.step == "set" else self.rows.aces

    def _resume_draft(self) -> None:
        """A draft outlasts Esc, but not a deal or a change to the challenges and threats."""
        drafts, view = self.chair.drafts, self.chair.view
        revisions = [each.revision for each in view.game.pending]
        stamp = [
            self.rows.who.value,
            view.desk.scene_number,
            len(view.game.seen),
            *revisions,
            *view.game.threats,
        ]
        if drafts.get(_DRAFT_STAMP) != stamp:
            drafts.pop(_DRAFT, None)
        drafts[_DRAFT_STAMP] = stamp
        self.keep_draft(drafts, _DRAFT, self.rows.everything)
        self._revision = self._pending.revision if self._pending else 0

    @property
    def _pending(self) -> Challenge | None:
        return self.chair.view.game.challenge_of(self.rows.who.value)

    def _load(self, *, keep_stakes: bool) -> None:
        if (character := self.rows.character) is None:
            return
        pending, usual = self._pending, usual_challenge(self.chair.view.game, character, self.chair.selected)
        self._revision, self._then.value = (
            pending.revision if pending else 0,
            "waive" if pending and pending.waived else None,
        )
        if pending or not keep_stakes:
            self.rows.load_stakes(pending or usual)
        self.rows.load_plan(pending if pending and pending.step != "set" else usual)

    def _next_steps(self) -> list[Option]:
        return [
            _STEPS[step] for step in next_steps(self.chair.view, self.rows.who.value, self.rows.teammates)
        ]

    def _kind(self) -> type[Move]:
        """The move that Enter makes."""
        return next_move(self.chair.view, self.rows.who.value, self._then.value, self._preview)

    def _possible(self) -> Collection[str]:
        if not self.chair.view.me.gm:
            return ("shots", "pause", "drawn")
        kind = self._kind()
        return (*kind.__struct_fields__, "team", *(["drawn"] if kind.draws else []))

    def fields(self) -> Sequence[Field]:
        rows, pending, gm = self.rows, self._pending, self.chair.view.me.gm
        who: list[Field] = [rows.who] if gm or len(rows.who.options) > 1 else []
        if pending and pending.faced:
            return [self._then, *who]
        flaws = [rows.flaws] if rows.flaws.options else []
        planning = not gm or self._kind() is not SetChallenge
        return [
            *who,
            *([rows.against] if gm or not pending else []),
            *([rows.traits, *flaws, rows.aces, *rows.magic] if planning else []),
            *([rows.rival, rows.kings, rows.flair] if gm and planning and rows.has_rival else []),
            *([rows.edges, rows.drags, rows.style] if gm else []),
            *([rows.approach] if planning else []),
            rows.more,
            *rows.added,
            *([self._then] if gm and self._then.options != [_NOW] else []),
        ]

    def changed(self, field: Field) -> None:
        rows = self.rows
        if field is rows.who:
            self._load(keep_stakes=not self._revision)
        elif field is rows.more and rows.more.value and rows.more.value[-1] in rows.extras and self._grew:
            self.focus = rows.extras[rows.more.value[-1]]
        elif field is rows.aces:
            # An Ace brings its trait with it, so the row of traits says so.
            values = rows.values()
            rows.traits.value = {
                trait: "x" for (trait, _), _ in (*values["aces"], *values["splits"])
            } | rows.traits.value
        elif field is rows.cast and rows.character and (trait := rows.character.sheet.trait(rows.cast.value)):
            rows.traits.value = {trait.name: "x"} | rows.traits.value
            rows.strength.value = usual_strength(trait)

    async def press(self, key: str) -> None:
        self._grew = key != "backspace"
        await super().press(key)

    def _preview(self) -> Challenge:
        return previewed(self.chair.view, self.rows.who.value, self.rows.values(), self.rows.teammates)

    def move(self) -> Move:
        pending, kind = self._pending, self._kind()
        if self._revision != (pending.revision if pending else 0):
            if self.chair.view.me.gm:
                self._load(keep_stakes=True)
            self._revision = pending.revision if pending else 0
            raise Illegal(
                "The challenge has changed since you opened this. Look it over, and press Enter again."
            )
        values = self.rows.values() | {"revision": self._revision}
        return move_from(kind, pending, values, self.rows.teammates, self._then.value)

    def drawn(self) -> str:
        return self.rows.drawn.value if self.rows.drawn in self.rows.added and self._kind().draws else ""

    def finish(self) -> None:
        self.chair.selected = self.rows.who.value
        super().finish()

    def hints(self) -> Sequence[Hint]:
        self.verb = "record it" if "outcome" in self.rows.more.value else _VERBS[self._kind()]
        return super().hints()

    def draw(self, width: int, height: int) -> Lines:
        pending, character = self._pending, self.rows.character
        foes = [each.against for each in bouts(self.chair.view.game, pending)] if pending else []
        name = character.name if character else "nobody"
        self.title = f"{name} v {', '.join(foes)}" if foes else f"A challenge for {name}"
        # The rows come first, so that the odds do not jump about as a list opens.
        self._summary_rows = max(_LEAST_SUMMARY, height - len(self.fields()) - 2)
        return super().draw(width, height)

    def summary(self, width: int, height: int) -> Lines:
        view = self.chair.view
        try:
            challenge = self._preview()
        except Refusal as refusal:
            return [] if self.error else wrap(Text(str(refusal), "warn"), width)
        hands = bouts(view.game, challenge)
        lines = draw_terms(hands, width)
        if odds_bar(view):
            return lines
        told = forecast(view.game, challenge, hands)
        if self._kind() is SetChallenge:
            supposing = f"Supposing a play {plan_told(view.game, challenge)}."
            told = told._replace(caveats=[supposing, *told.caveats])
        return [*lines, *draw_forecast(told, width, min(height, self._summary_rows) - len(lines))]
