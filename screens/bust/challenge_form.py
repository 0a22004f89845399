"""The one form for a challenge, at whichever step it has reached and from either seat."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from rich.text import Text

from matinee.games.bust.challenge import STRONGEST_SPELL, Challenge, Plan, Stakes
from matinee.games.bust.cues import answers_for
from matinee.games.bust.fields import amended
from matinee.games.bust.forecast import forecast
from matinee.games.bust.negotiation import (
    Confirm,
    Deal,
    Defend,
    Propose,
    SetChallenge,
    needs_confirming,
    undeclared_rival,
)
from matinee.games.bust.picks import hero_for
from matinee.games.bust.plays import Play, odds_bar
from matinee.games.bust.reckoning import bouts
from matinee.games.bust.settling import repeated, settled
from matinee.games.bust.state import Hero, State
from matinee.games.bust.telling import plan_told
from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal, Refusal
from screens.bust.challenge_rows import Rows
from screens.bust.chart import draw_forecast, draw_terms
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import ChoiceField, Field
from screens.widgets.layout import Hint, Lines, wrap

_DRAFT, _DRAFT_STAMP = "bust challenge", "bust challenge stamp"
_USUAL_CARDS = 3
_LEAST_SUMMARY = 7
_NOW = Option("now", "you deal now")
_SET = Option("set", "they propose", "and you confirm their traits")
_WAIVE = Option("waive", "they just deal", "with any traits")
_CONFIRM = Option("confirm", "they deal", "as you leave it here")
_GO_ON, _DEFEND = Option("deal", "deal the next hand"), Option("defend", "break off and defend")
_BUSTERS_MOVES: dict[str, type[Move]] = {
    "now": Play,
    "confirm": Confirm,
    "set": SetChallenge,
    "waive": SetChallenge,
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
        self.rows = Rows(chair, given.get("character") or _likeliest(chair).id)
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
        revisions = [each.revision for each in view.game.queue]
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
        return self.chair.view.game.pending(self.rows.who.value)

    def _load(self, *, keep_stakes: bool) -> None:
        if (hero := self.rows.hero) is None:
            return
        pending, usual = self._pending, _usual(self.chair, hero)
        self._revision, self._then.value = (
            pending.revision if pending else 0,
            "waive" if pending and pending.waived else None,
        )
        if pending or not keep_stakes:
            self.rows.load_stakes(pending or usual)
        self.rows.load_plan(pending if pending and pending.step != "set" else usual)

    def _next_steps(self) -> list[Option]:
        pending, view = self._pending, self.chair.view
        if pending and pending.faced:
            return [_GO_ON, _DEFEND]
        theirs = [_SET, _WAIVE] if view.game.house.confirming else [_WAIVE]
        if self.rows.teammates:
            return theirs
        if answers_for(view, self.rows.who.value):
            return [_NOW]
        return [_CONFIRM, _NOW] if pending and pending.step != "set" else [*theirs, _NOW]

    def _kind(self) -> type[Move]:
        """The move that Enter makes."""
        pending, view = self._pending, self.chair.view
        if pending and pending.faced:
            return Defend if self._then.value == "defend" else Deal
        if view.me.gm:
            return _BUSTERS_MOVES[self._then.value]
        try:
            free = (
                pending
                and not needs_confirming(pending, self._preview())
                and not undeclared_rival(view, pending)
            )
        except Refusal:
            free = pending and (pending.waived or pending.step == "agreed")
        return Deal if free else Propose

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
        elif field is rows.cast and rows.hero and (trait := rows.hero.sheet.trait(rows.cast.value)):
            rows.traits.value = {trait.name: "x"} | rows.traits.value
            rows.strength.value = STRONGEST_SPELL if trait.power == "super" else 1

    async def press(self, key: str) -> None:
        self._grew = key != "backspace"
        await super().press(key)

    def _preview(self) -> Challenge:
        """The challenge that the rows describe, over the live one if the Buster's half is not ours to set."""
        view, pending, hero = self.chair.view, self._pending, self.rows.hero
        if hero is None:
            raise Illegal("That character has left the cast.")
        if pending and pending.faced:
            return pending
        kind = Deal if pending and not view.me.gm else Play
        team = len(self.rows.teammates) if self.rows.foes else None
        move = _made(kind, {"allies": team} | self.rows.values())
        return settled(view.game, amended(pending or Challenge(hero.id, Stakes()), move))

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
        if pending and pending.faced:
            return _made(kind, {name: values[name] for name in ("character", "revision")})
        if pending and kind is Propose:
            values |= {
                "foes": pending.stakes.foes,
                "cards": pending.stakes.cards,
                "what": pending.stakes.what,
            }
        team = self.rows.teammates
        return _made(
            kind, values | {"characters": (values["character"], *team), "waive": self._then.value == "waive"}
        )

    def drawn(self) -> str:
        return self.rows.drawn.value if self.rows.drawn in self.rows.added and self._kind().draws else ""

    def finish(self) -> None:
        self.chair.selected = self.rows.who.value
        super().finish()

    def hints(self) -> Sequence[Hint]:
        self.verb = "record it" if "outcome" in self.rows.more.value else _VERBS[self._kind()]
        return super().hints()

    def draw(self, width: int, height: int) -> Lines:
        pending, hero = self._pending, self.rows.hero
        foes = [each.against for each in bouts(self.chair.view.game, pending)] if pending else []
        name = hero.name if hero else "nobody"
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


def _made(kind: type[Move], values: Mapping[str, Any]) -> Move:
    return kind(**{name: value for name, value in values.items() if name in kind.__struct_fields__})


def _likeliest(chair: Chair[State]) -> Hero:
    """Whoever the table awaits my word on, or else the character under the cursor."""
    view = chair.view
    mine = [
        each
        for each in view.game.queue
        if answers_for(view, each.character) or (view.me.gm and each.step == "proposed")
    ]
    able = [each.id for each in view.mine if not view.game.heroes[each.id].out]
    selected = chair.selected if chair.selected in able else ""
    return hero_for(view, mine[0].character if mine else selected or "")


def _usual(chair: Chair[State], hero: Hero) -> Challenge:
    """A challenge like the last. Failing that, the dominant trait against the likeliest threat."""
    state = chair.view.game
    dominant, habit = hero.sheet.dominant_trait, state.habits.get(hero.id)
    usual = (
        repeated(state, habit)
        if habit
        else Challenge(hero.id, Stakes(), Plan((dominant.name,) if dominant else ()))
    )
    last = repeated(state, state.play.challenge) if state.play else None
    pointed = next((threat for threat in state.standing if threat.id == chair.selected), None)
    if pointed and pointed.id not in usual.stakes.foes:
        return replace(usual, stakes=Stakes(foes=(pointed.id,)))
    if last and (last.stakes.foes or last.stakes.cards is not None) and hero.id not in last.stakes.foes:
        if last.character == hero.id or (last.stakes.foes and last.stakes.foes == usual.stakes.foes):
            return usual
        return replace(usual, stakes=Stakes(last.stakes.cards, last.stakes.what, last.stakes.foes))
    in_sight = tuple(threat.id for threat in state.standing if not threat.hidden)[:1]
    return replace(usual, stakes=Stakes(None if in_sight else _USUAL_CARDS, foes=in_sight))
