"""The GM's own tools in any game: notes, counters, and changing any number."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from matinee.commands.moves.pages.shelving import keeper_of, on_desk
from matinee.commands.moves.pages.writing import ErasePage
from matinee.games.core.desk import LONGEST_NOTE, Counter, Desk
from matinee.games.core.events import Event
from matinee.games.core.game import game_of
from matinee.games.core.kinds import Amount, Context, Flag, Name, Number, Option, Pick, Prose, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.pages.notes import Note, with_note
from matinee.games.core.pages.page import Page
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold, shortened

COUNTERS = "Counters"
LARGEST_COUNT = 999_999


class Noted(Event, frozen=True, tag="noted"):
    part = "desk"
    note: Note

    def apply(self, state: Desk) -> Desk:
        return replace(state, pages=with_note(state.pages, self.note))

    def lines(self) -> Sequence[Line]:
        return [Line("system", f"Note: {self.note.text}")]


class CounterSet(Event, frozen=True, tag="counter"):
    part = "desk"
    counter: Counter

    def apply(self, state: Desk) -> Desk:
        counters = {counter.id: counter for counter in (*state.counters, self.counter)}
        return replace(state, counters=tuple(counters.values()))

    def lines(self) -> Sequence[Line]:
        full = ", full" if self.counter.value == self.counter.size else ""
        return [Line("note", f"{counter_line(self.counter)}{full}.")]


class Erased(Event, frozen=True, tag="erased"):
    """One of the GM's pages, counters or prepared scenes is erased."""

    part = "desk"
    id: str
    label: str = ""

    def apply(self, state: Desk) -> Desk:
        return replace(
            state,
            pages=state.pages.without(self.id),
            counters=tuple(each for each in state.counters if each.id != self.id),
            prepared=tuple(each for each in state.prepared if each.id != self.id),
        )

    def lines(self) -> Sequence[Line]:
        return [Line("system", f"Erased: {self.label}")] if self.label else ()


def counter_line(counter: Counter) -> str:
    return f"{counter.name}: {counter.value}" + (f" of {counter.size}" if counter.size else "")


def _titled_pages(desk: Desk) -> list[Page]:
    return [page for page in desk.pages.by_id.values() if page.kind != "note"]


def desk_lines(desk: Desk, *, every_scene: bool = False) -> list[str]:
    return [
        *map(counter_line, desk.counters),
        *(f"Note: {note.text}" for note in desk.notes if every_scene or desk.is_current(note)),
        *(f"Prepared: {scene.title}" for scene in desk.prepared),
        *(f"{page.title}: {page.text}" for page in (_titled_pages(desk) if every_scene else ())),
    ]


class WriteNote(Move, frozen=True):
    """Keep a private note on your console."""

    word = "note"
    example = "/note The harbour master has been bought."
    private_or_talk = True
    who = Who.GM
    text: Annotated[str, Arg(Prose("NOTE", LONGEST_NOTE))]
    # A note to rewrite.
    target: str | None = None

    def decide(self, turn: Turn) -> None:
        old = next((note for note in turn.table.desk.notes if note.id == self.target), None)
        note = Note(old.id, self.text, old.scene) if old else Note(turn.new_id(), self.text)
        turn.emit(Noted(note), GM_ONLY)


def _counter_names(context: Context) -> list[Option]:
    return [Option(counter.name, counter.name) for counter in context.view.desk.counters]


class MakeCounter(Move, frozen=True):
    """Make a counter or a clock, or change one. It is private until you make it public."""

    word = "counter"
    example = "/counter Alarm of 6 public"
    aliases = ("clock",)
    who = Who.GM_OR_ALONE
    name: Annotated[str, Arg(Name(suggest=_counter_names))]
    value: Annotated[int | None, Arg(Number(-LARGEST_COUNT, LARGEST_COUNT), "its value", key="at")] = None
    size: Annotated[int | None, Arg(Number(1, 24, "A clock's size"), "a clock's segments", key="of")] = None
    sight: Annotated[str, Arg(Words("sight", ("private", "public")), "who sees it", bare=True)] = ""
    # A counter to rewrite whole, its name and size included.
    target: str | None = None

    def decide(self, turn: Turn) -> None:
        counters = turn.table.desk.counters
        counter = next((each for each in counters if fold(each.name) == fold(self.name)), None)
        if self.target and counter and counter.id != self.target:
            raise Illegal(f"There is already a counter called {self.name}.")
        if counter is None and any(fold(each.name) == fold(self.name) for each in turn.view().cast):
            raise Illegal(f"{self.name} is in the cast. Give the counter another name.")
        counter = (
            Counter(self.target, self.name) if self.target else counter or Counter(turn.new_id(), self.name)
        )
        value = counter.value if self.value is None else self.value
        size = self.size or counter.size
        if size and not 0 <= value <= size:
            raise Illegal(f"A clock of {size} runs from 0 to {size}, not {value}.")
        public = self.sight == "public" if self.sight else counter.public
        _set_counter(turn, Counter(counter.id, counter.name, value, size, public))


def _set_counter(turn: Turn, counter: Counter) -> None:
    turn.emit(CounterSet(counter), EVERYONE if counter.public else keeper_of(turn))


def _erasable(context: Context) -> list[Option]:
    view, desk = context.view, context.view.desk
    papers = [
        Option(page.id, page.title, "page") for page in view.pages.own if page.id not in desk.pages.by_id
    ]
    if not desk.kept_by(view.me):
        return papers
    return [
        *(Option(counter.id, counter.name, "counter") for counter in desk.counters),
        *(Option(note.id, shortened(note.text, 60), "note") for note in desk.notes),
        *(Option(scene.id, scene.title, "prepared scene") for scene in desk.prepared),
        *(Option(page.id, page.title, "page") for page in _titled_pages(desk)),
        *papers,
    ]


_ERASABLE = Pick("item", _erasable)


class Erase(Move, frozen=True):
    """Remove a page of yours, or as the GM a note, a counter or a prepared scene."""

    word = "erase"
    example = "/erase Docks"
    private_or_talk = True
    item: Annotated[str, Arg(_ERASABLE)]
    anyway: Annotated[
        bool, Arg(Flag(), "even though undo cannot bring back a player's page", key="anyway", yields=True)
    ] = False

    @classmethod
    def barred(cls, view: View) -> str | None:
        if view.pages.has_own or (view.desk.kept_by(view.me) and (view.desk.counters or view.desk.prepared)):
            return None
        return (
            "You have no notes, counters or prepared scenes to erase."
            if view.me.gm
            else "You have no page to erase."
        )

    def decide(self, turn: Turn) -> None:
        view = turn.view()
        if (page := view.pages.get(self.item)) and not on_desk(turn, page):
            turn.play(ErasePage(page.id, self.anyway))
        else:
            turn.emit(Erased(self.item, _ERASABLE.write(self.item, Context(view, {}))), keeper_of(turn))


def all_numbers(view: View) -> list[ConsoleNumber]:
    """Every number on the console: the game's, then the counters."""
    counters = (
        ConsoleNumber(each.id, each.name, "", each.value, 0 if each.size else -LARGEST_COUNT, high, COUNTERS)
        for each in view.desk.counters
        for high in [each.size or LARGEST_COUNT]
    )
    return [*(game_of(view).numbers(view) if view.me.gm else ()), *counters]


class _NumberName(Pick[tuple[str, str]]):
    """An owner and one of its numbers. Each half may be cut short, as in `mara inj`."""

    def __init__(self) -> None:
        super().__init__("number", self._numbers)

    @staticmethod
    def _numbers(context: Context) -> list[Option[tuple[str, str]]]:
        return [
            Option((each.owner, each.label), f"{each.owner_name} {each.label}".strip(), str(each.value))
            for each in all_numbers(context.view)
        ]

    def read(self, text: str, context: Context) -> tuple[str, str]:
        numbers, words = all_numbers(context.view), text.split()
        owners = Pick("name", lambda _: [Option(each.owner, each.owner_name) for each in numbers])
        for cut in range(len(words) - 1, 0, -1):
            try:
                owner = owners.read(" ".join(words[:cut]), context)
            except Malformed:
                continue
            if any(each.label for each in numbers if each.owner == owner):
                return _numbers_of(owner, numbers).read(" ".join(words[cut:]), context)
        return super().read(text, context)


def _numbers_of(owner: str, numbers: Sequence[ConsoleNumber]) -> Pick[tuple[str, str]]:
    labels = [Option((owner, each.label), each.label) for each in numbers if each.owner == owner]
    return Pick("number", lambda _: labels)


class SetNumber(Move, frozen=True):
    """Change any number on the console: a character's, a threat's or a counter."""

    word = "set"
    example = "/set Alarm +1"
    who = Who.GM_OR_ALONE
    number: Annotated[
        tuple[str, str],
        Arg(_NumberName(), "a counter, or a name and one of its numbers as the console shows them"),
    ]
    amount: Annotated[str, Arg(Amount(), "3 sets it, +1 and -1 change it, =-1 sets a negative")]

    @classmethod
    def barred(cls, view: View) -> str | None:
        return (
            None
            if all_numbers(view)
            else "There are no numbers on the table yet. /character or /counter adds some."
        )

    def decide(self, turn: Turn) -> None:
        number = next(each for each in all_numbers(turn.view()) if (each.owner, each.label) == self.number)
        value = Amount.applied(self.amount, number.value)
        name = f"{number.owner_name} {number.label}".strip()
        if not number.low <= value <= number.high:
            raise Illegal(f"{name} runs from {number.low} to {number.high}, not {value}.")
        if value == number.value:
            raise Illegal(f"{name} is {value} already.")
        counter = next((each for each in turn.table.desk.counters if each.id == number.owner), None)
        if counter:
            _set_counter(turn, replace(counter, value=value))
        else:
            game_of(turn.view()).set_number(turn, number, value)


MOVES = (WriteNote, MakeCounter, SetNumber, Erase)
EVENTS = (Noted, CounterSet, Erased)
