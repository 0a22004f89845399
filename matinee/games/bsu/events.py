"""What a table's file holds of a movie."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from matinee.games.bsu import wording
from matinee.games.bsu.matching import Faces, Match, spelt
from matinee.games.bsu.state import Action, House, Member, Scenery, SetPiece, State
from matinee.games.core.events import Event
from matinee.games.core.story import Line, Tone

Way = Literal["personal", "drama", "up", "down", "hinder"]


class MemberChanged(Event, frozen=True, tag="bsu.character"):
    """A character joins the cast, or is now like this."""

    member: Member
    note: str = ""
    rule: str = ""
    tone: Tone = ""
    # A correction to the books, which is no part of the story.
    bookkeeping: bool = False

    def apply(self, state: State) -> State:
        return state.with_member(self.member)

    def lines(self) -> Sequence[Line]:
        line = Line("system" if self.bookkeeping else "note", self.note, tone=self.tone, rule=self.rule)
        return [line] if self.note else ()


class SceneryPlaced(Event, frozen=True, tag="bsu.scenery"):
    scenery: Scenery

    def apply(self, state: State) -> State:
        return replace(state, scenery=state.scenery | {self.scenery.id: self.scenery})

    def lines(self) -> Sequence[Line]:
        return [Line("note", wording.scenery_line(self.scenery), rule="scenery")]


class Left(Event, frozen=True, tag="bsu.left"):
    """Characters or scenery leave the picture."""

    ids: tuple[str, ...]
    note: str = ""

    def apply(self, state: State) -> State:
        return replace(
            state,
            cast={id: each for id, each in state.cast.items() if id not in self.ids},
            scenery={id: each for id, each in state.scenery.items() if id not in self.ids},
            set_piece_for=tuple(id for id in state.set_piece_for if id not in self.ids),
        )

    def lines(self) -> Sequence[Line]:
        return [Line("note", self.note)] if self.note else ()


class Rolled(Event, frozen=True, tag="bsu.rolled"):
    action: Action
    tools: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        lapsed = not self.action.secret and self.action.kind != "damage"
        return replace(state.with_action(self.action), set_piece_for=() if lapsed else state.set_piece_for)

    def lines(self) -> Sequence[Line]:
        action = self.action
        tools = f"with {', '.join(self.tools)}" if self.tools else ""
        text = ", ".join(filter(None, (wording.billing(action), tools, wording.purpose(action))))
        rule = "damage" if action.kind == "damage" else "action"
        return [Line("result", text, detail=wording.working(action), rule=rule)]


class ClichePlayed(Event, frozen=True, tag="bsu.cliche"):
    action: Action
    name: str
    cliche: str
    way: Way
    was: Faces
    now: Faces

    def apply(self, state: State) -> State:
        return state.with_action(self.action)

    def lines(self) -> Sequence[Line]:
        change = f"{spelt(self.was)} → {spelt(self.now)}"
        if self.way == "hinder":
            text = f"“{self.cliche}” works against {self.name}: {change}."
        else:
            dice = {"personal": "rerolls", "drama": "rerolls Drama"}.get(self.way, "nudges Drama")
            cliche = "to type" if self.name.partition(" #")[0] == self.cliche else f"“{self.cliche}”"
            text = f"{self.name} plays {cliche} and {dice} {change}."
        rule = "hindering" if self.way == "hinder" else "helping"
        return [Line("result", text, detail=wording.working(self.action), rule=rule)]


class Stood(Event, frozen=True, tag="bsu.stood"):
    """Playing alone, the hero leaves the dice as they lie."""


class FacesSet(Event, frozen=True, tag="bsu.faces"):
    action: Action

    def apply(self, state: State) -> State:
        return state.with_action(self.action)

    def lines(self) -> Sequence[Line]:
        detail = wording.working(self.action)
        return [Line("result", "The Director sets the dice.", detail=detail, rule="real-dice")]


class Resolved(Event, frozen=True, tag="bsu.resolved"):
    action: Action
    set_piece_for: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        state = state.with_action(self.action)
        if self.action.secret or self.action.kind == "damage":
            return state
        return replace(state, previous=self.action, set_piece_for=self.set_piece_for)

    def lines(self) -> Sequence[Line]:
        action = self.action
        rule = "damage" if action.kind == "damage" else "opposed" if action.opposed else "chart"
        lines = [Line("result", text, tone=tone, rule=rule) for text, tone in wording.results(action)]
        if self.set_piece_for:
            winners = wording.names(each for each in action.rollers if each.id in self.set_piece_for)
            lines.append(Line("note", f"The Drama Dice offer {winners} a set piece.", rule="set-piece"))
        return lines


class CalledOff(Event, frozen=True, tag="bsu.cut"):
    secret: bool

    def apply(self, state: State) -> State:
        return replace(state, secret_action=None) if self.secret else replace(state, action=None)

    def lines(self) -> Sequence[Line]:
        return [Line("note", "Cut! The action is called off.")]


class OutcomeRecorded(Event, frozen=True, tag="bsu.outcome"):
    name: str
    match: Match
    about: str

    def lines(self) -> Sequence[Line]:
        who = f"{self.name}, to {self.about}" if self.about else self.name
        return [
            Line("result", wording.reading(who, self.match), tone=wording.tone_of(self.match), rule="chart")
        ]


class SetPieceStaged(Event, frozen=True, tag="bsu.set-piece"):
    set_piece: SetPiece

    def apply(self, state: State) -> State:
        left = tuple(id for id in state.set_piece_for if id != self.set_piece.character)
        return replace(state, set_piece=self.set_piece, set_piece_for=left, secret_action=state.open_secret)

    def lines(self) -> Sequence[Line]:
        text = f"Set piece for {self.set_piece.name}! {self.set_piece.text}".rstrip()
        return [Line("result", text, tone="good", rule="set-piece")]


class DiceCleared(Event, frozen=True, tag="bsu.cleared"):
    def apply(self, state: State) -> State:
        return replace(
            state, action=None, secret_action=None, previous=None, set_piece_for=(), set_piece=None
        )


class CreditsRolled(Event, frozen=True, tag="bsu.credits"):
    credits: tuple[str, ...]

    def lines(self) -> Sequence[Line]:
        return [Line("heading", "The End"), *(Line("note", each, rule="sequel") for each in self.credits)]


class SequelBegun(Event, frozen=True, tag="bsu.sequel"):
    movie: int
    title: str

    def apply(self, state: State) -> State:
        return replace(state, movie=self.movie)

    def lines(self) -> Sequence[Line]:
        return [Line("heading", f"Movie {self.movie}: {self.title}".removesuffix(": "), rule="sequel")]


class HouseRuled(Event, frozen=True, tag="bsu.house"):
    house: House

    def apply(self, state: State) -> State:
        return replace(state, house=self.house)

    def lines(self) -> Sequence[Line]:
        stars = "four stars" if self.house.fourth_star else "three stars"
        relief = "one Karma an action" if self.house.relief_cap else "one Karma each time"
        return [Line("system", f"House rules: {stars} at most, and a weakness sheds {relief}.", rule="house")]


EVENTS = (
    MemberChanged,
    SceneryPlaced,
    Left,
    Rolled,
    ClichePlayed,
    Stood,
    FacesSet,
    Resolved,
    CalledOff,
    OutcomeRecorded,
    SetPieceStaged,
    DiceCleared,
    CreditsRolled,
    SequelBegun,
    HouseRuled,
)
