"""The one form for a challenge, at whichever step it has reached and from either seat."""

from collections.abc import Collection, Sequence
from zlib import crc32

import msgspec
from rich.text import Text

from matinee.games.bust.moves.challenges import Confirm, Deal, Defend, Propose, SetChallenge
from matinee.games.bust.moves.drafts import NextStep, move_from, next_move, next_steps, previewed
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
from matinee.games.core.refusals import Illegal
from screens.base_app import ROOMY_HEIGHT
from screens.bust.chart import draw_chances, draw_forecast, draw_terms
from screens.bust.forms.challenge_fields import ChallengeFields
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.forms.roll_form import Forecast, RollForm
from screens.widgets.lines import Lines, wrap_all

_DRAFT, _DRAFT_STAMP, _SENT = "bust challenge", "bust challenge stamp", "bust challenge sent"
_NOW = Option[NextStep]("now", "you deal now")
_STEPS: dict[str, Option[NextStep]] = {
    option.value: option
    for option in (
        _NOW,
        Option[NextStep]("set", "they propose", "and you confirm their traits"),
        Option[NextStep]("waive", "they just deal", "with any traits"),
        Option[NextStep]("confirm", "they deal", "as you leave it here"),
        Option[NextStep]("deal", "deal the next hand"),
        Option[NextStep]("defend", "break off and defend"),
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


class ChallengeForm(RollForm[State]):
    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table)
        character = given.get("character") or likeliest_character(table.view, table.selected).id
        self.rows = ChallengeFields(table, character, self._possible)
        self._then = ChoiceField[NextStep](
            "Then", self._next_steps, None, "Who chooses the traits and deals."
        )
        self._revision = 0
        # The stamp and the draft of what is being sent.
        self._as_sent: list[object] = []
        self._load(keep_stakes=False)
        self._resume_draft()
        self._rare = self.rows.more.value
        pending = self._pending
        if pending and table.view.me.gm and pending.step == "proposed":
            self.current = self.rows.style
        elif pending:
            self.current = self.rows.traits if pending.step == "set" else self.rows.aces

    def _stamp(self, selected: str | None) -> int:
        """Changes with whatever makes a draft stale: a deal, the challenges, the threats or the cursor."""
        view, game = self.table.view, self.table.view.game
        pointed = selected if selected in game.threats else None
        facts = view.desk.scene_number, game.seen, game.shown_play, game.pending, list(game.threats)
        return crc32(msgspec.json.encode((self.rows.character_id, pointed, *facts)))

    def _resume_draft(self) -> None:
        """Restore a draft that was put aside with Esc, or one that was sent and then undone."""
        drafts, stamp = self.table.drafts, self._stamp(self.table.selected)
        if drafts.get(_DRAFT_STAMP) != stamp:
            drafts.pop(_DRAFT, None)
        drafts[_DRAFT_STAMP] = stamp
        match drafts.get(_SENT):
            case [sent_at, draft] if sent_at == stamp and self.table.view.undone_move:
                drafts.setdefault(_DRAFT, draft)
        self.keep_draft(drafts, _DRAFT, [*self.rows.everything, self._then])
        self._revision = self._pending.revision if self._pending else 0

    @property
    def _pending(self) -> Challenge | None:
        return self.table.view.game.challenge_of(self.rows.character_id)

    def _load(self, *, keep_stakes: bool) -> None:
        if (character := self.rows.character) is None:
            return
        pending, usual = self._pending, usual_challenge(self.table.view.game, character, self.table.selected)
        self._revision = pending.revision if pending else 0
        self._then.value = "waive" if pending and pending.waived else None
        if pending or not keep_stakes:
            self.rows.load_stakes(pending or usual)
        self.rows.load_plan(pending if pending and pending.step != "set" else usual)

    def _next_steps(self) -> list[Option[NextStep]]:
        steps = next_steps(self.table.view, self.rows.character_id, self.rows.teammates)
        return [_STEPS[step] for step in steps]

    def _kind(self) -> type[Move]:
        """The move that Enter makes."""
        return next_move(self.table.view, self.rows.character_id, self._then.chosen, self._preview)

    def _possible(self) -> Collection[str]:
        if not self.table.view.me.gm:
            return ("shots", "pause", "drawn")
        kind = self._kind()
        return (*kind.__struct_fields__, "team", *(["drawn"] if kind.draws else []))

    def fields(self) -> Sequence[AnyField]:
        rows, pending, gm, kind = self.rows, self._pending, self.table.view.me.gm, self._kind()
        name = rows.character.name if rows.character else "nobody"
        foes = [each.against for each in bouts(self.table.view.game, pending)] if pending else []
        self.heading = f"{name} v {', '.join(foes)}" if foes else f"A challenge for {name}"
        self.verb = "record it" if "outcome" in rows.more.in_force else _VERBS[kind]
        who: list[AnyField] = [rows.who] if gm or len(rows.who.options) > 1 else []
        if pending and pending.faced:
            return [self._then, *who]
        planning = kind is not SetChallenge
        groups: list[tuple[object, list[AnyField]]] = [
            (gm or not pending, [rows.against]),
            (planning, [rows.traits]),
            (planning and rows.flaws.options, [rows.flaws]),
            (planning, [rows.aces, *rows.magic]),
            (gm and planning and rows.has_rival, [rows.rival, rows.kings, rows.flair]),
            (gm, [rows.edges, rows.drags, rows.style]),
            (planning, [rows.approach]),
            (True, [rows.more, *rows.added]),
            (gm and self._then.options != [_NOW], [self._then]),
        ]
        return who + [field for wanted, fields in groups if wanted for field in fields]

    def changed(self, field: AnyField) -> None:
        rows = self.rows
        if field is rows.who:
            self._load(keep_stakes=not self._revision)
        elif field is rows.more and not field.is_open and self.current is field:
            new = (rows.extras.get(name) for name in rows.more.value if name not in self._rare)
            self.current = next(filter(None, new), field)
        elif field is rows.aces:
            # An Ace brings its trait with it, so the row of traits says so.
            rows.include_traits([trait for ((trait, _), _), _ in rows.aces.value])
        elif (
            field is rows.cast and rows.character and (trait := rows.character.sheet.trait(rows.cast.chosen))
        ):
            rows.include_traits([trait.name])
            rows.strength.value = usual_strength(trait)
        self._rare = rows.more.value

    def _preview(self) -> Challenge:
        return previewed(self.table.view, self.rows.character_id, self.rows.values(), self.rows.teammates)

    def move(self) -> Move:
        pending, kind = self._pending, self._kind()
        if self._revision != (pending.revision if pending else 0):
            if self.table.view.me.gm:
                self._load(keep_stakes=True)
            self._revision = pending.revision if pending else 0
            raise Illegal(
                "The challenge has changed since you opened this. Look it over, and press Enter again."
            )
        values = self.rows.values() | {"revision": self._revision}
        return move_from(kind, pending, values, self.rows.teammates, self._then.chosen)

    def drawn(self) -> str:
        return self.rows.drawn.value if self.rows.drawn in self.rows.added and self._kind().draws else ""

    async def submit(self) -> None:
        self._as_sent = [self._stamp(None), {field.label: field.draft for field in self.drafted_fields()}]
        await super().submit()

    def finish(self) -> None:
        self.table.selected, self.table.drafts[_SENT] = self.rows.character_id, self._as_sent
        super().finish()

    def forecast(self, width: int) -> Forecast:
        view, challenge = self.table.view, self._preview()
        hands = bouts(view.game, challenge)
        if odds_bar(view):
            return Forecast(draw_terms(hands, width), [], [])
        told = forecast(view.game, challenge, hands)
        supposing = [f"Supposing a play {plan_told(view.game, challenge)}."] * (self._kind() is SetChallenge)
        caveats = wrap_all((Text(each, "dim italic") for each in (*supposing, *told.caveats)), width)
        if self.table.charting and self.app.size.height < ROOMY_HEIGHT:
            # In a short window the chart needs every line.
            return Forecast([], draw_chances(told, width), [])
        return Forecast(draw_terms(hands, width), draw_chances(told, width), caveats)

    def chart(self, width: int, height: int) -> Lines:
        view, challenge = self.table.view, self._preview()
        if odds_bar(view):
            return []
        return draw_forecast(forecast(view.game, challenge, bouts(view.game, challenge)), width, height)
