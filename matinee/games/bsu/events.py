"""What a table's file holds of a movie."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.bsu.state import (
    Action,
    Character,
    Faces,
    House,
    Match,
    Result,
    Scenery,
    SetPiece,
    Spent,
    State,
    Way,
)
from matinee.games.bsu.text.rolls import (
    billing_words,
    names_of,
    purpose_words,
    scenery_line,
    spelt,
    tools_words,
    working,
)
from matinee.games.core.events import CharacterSaved, Event, NoteEvent
from matinee.games.core.story import Line
from matinee.text import listed

# One name serves for every roll, since each is settled before the next begins.
_ACTION = "action"


class SceneryPlaced(Event, frozen=True, tag="bsu.scenery"):
    scenery: Scenery

    def apply(self, state: State) -> State:
        return replace(state, scenery=state.scenery | {self.scenery.id: self.scenery})

    def lines(self) -> Sequence[Line]:
        return [Line("note", scenery_line(self.scenery), rule="scenery")]


class SceneryLeft(NoteEvent, frozen=True, tag="bsu.scenery-left"):
    ids: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, scenery={id: each for id, each in state.scenery.items() if id not in self.ids})


class Rolled(Event, frozen=True, tag="bsu.rolled"):
    action: Action
    # Whether any set piece that has not been staged is lost.
    set_piece_lapses: bool
    tools: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        state = state.with_action(self.action)
        return replace(state, set_piece_for=()) if self.set_piece_lapses else state

    def lines(self) -> Sequence[Line]:
        action = self.action
        text = ", ".join(
            filter(None, (billing_words(action), tools_words(self.tools), purpose_words(action)))
        )
        rule = "damage" if action.kind == "damage" else "action"
        return [Line("result", text, detail=working(action), rule=rule, begins=_ACTION)]


class ClichePlayed(Event, frozen=True, tag="bsu.cliche"):
    action: Action
    name: str
    cliche: str
    way: Way
    was: Faces
    now: Faces
    # The Cliche's Tool, if the action was not using it yet.
    brings: str = ""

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
        if self.brings:
            text += f" That brings {self.brings} into the action."
        rule = "hindering" if self.way == "hinder" else "helping"
        return [Line("result", text, detail=working(self.action), rule=rule, follows=_ACTION)]


class ClichesRun(Event, frozen=True, tag="bsu.cliches-run"):
    """Playing alone, Matinee rerolls someone's Personal Dice with one Cliche after another."""

    action: Action
    name: str
    cliches: tuple[str, ...]
    was: Faces
    now: Faces
    match: Match

    def apply(self, state: State) -> State:
        return state.with_action(self.action)

    def lines(self) -> Sequence[Line]:
        if not self.cliches:
            return []
        cliches = listed(f"“{each}”" for each in self.cliches)
        text = f"{self.name} plays {cliches}: {spelt(self.was)} → {spelt(self.now)}, {self.match}."
        return [Line("result", text, rule="solo", follows=_ACTION)]


class ClichesRested(NoteEvent, frozen=True, tag="bsu.rested"):
    resting: tuple[Spent, ...]

    def apply(self, state: State) -> State:
        return replace(state, resting=self.resting)


class Stood(Event, frozen=True, tag="bsu.stood"):
    """Playing alone, the hero leaves the dice as they lie."""


class FacesSet(Event, frozen=True, tag="bsu.faces"):
    action: Action

    def apply(self, state: State) -> State:
        return state.with_action(self.action)

    def lines(self) -> Sequence[Line]:
        detail = working(self.action)
        return [
            Line("result", "The Director sets the dice.", detail=detail, rule="real-dice", follows=_ACTION)
        ]


class Resolved(Event, frozen=True, tag="bsu.resolved"):
    action: Action
    results: tuple[Result, ...]
    # Whether the scene goes on from it, with its Drama Dice and any set piece that it earned.
    carries_over: bool
    set_piece_for: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        state = state.with_action(self.action)
        if not self.carries_over:
            return state
        return replace(state, previous=self.action, set_piece_for=self.set_piece_for)

    def lines(self) -> Sequence[Line]:
        action = self.action
        rule = "damage" if action.kind == "damage" else "opposed" if action.opposed else "chart"
        lines = [
            Line("result", each.text, tone=each.tone, rule=rule, follows=_ACTION) for each in self.results
        ]
        if self.set_piece_for:
            winners = names_of(each for each in action.rollers if each.id in self.set_piece_for)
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
    result: Result

    def lines(self) -> Sequence[Line]:
        return [Line("result", self.result.text, tone=self.result.tone, rule="chart")]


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
    # A solo adventure has a heading of its own.
    announced: bool = True

    def apply(self, state: State) -> State:
        return replace(state, movie=self.movie)

    def lines(self) -> Sequence[Line]:
        heading = f"Movie {self.movie}: {self.title}".removesuffix(": ")
        return [Line("heading", heading, rule="sequel")] if self.announced else []


class HouseRuled(NoteEvent, frozen=True, tag="bsu.house"):
    house: House

    def apply(self, state: State) -> State:
        return replace(state, house=self.house)


EVENTS = (
    CharacterSaved[Character],
    SceneryPlaced,
    SceneryLeft,
    Rolled,
    ClichePlayed,
    ClichesRun,
    ClichesRested,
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
