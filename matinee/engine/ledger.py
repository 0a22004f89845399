"""A table in memory: it decides moves into entries, and follows entries into state. It does no I/O."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from random import Random
from typing import NamedTuple

import msgspec

from matinee.commands.moves import moves_of
from matinee.commands.moves.overrule import Overrule, Overruled
from matinee.commands.moves.people import HOST, Found
from matinee.commands.moves.solo import FoundSolo, answer_as_house
from matinee.commands.moves.undo import Redone, Undone
from matinee.engine.entries import Entry, Rerun, Told, decode_entry, encode_entry
from matinee.engine.format import FORMAT_VERSION
from matinee.engine.log import Archive, Log, Record, SeatStory, records_of
from matinee.games.core.chance import Chance, Draw, Supply
from matinee.games.core.desk import Desk
from matinee.games.core.events import Event
from matinee.games.core.game import AnyGame
from matinee.games.core.moves import Move, Request, saved_name, vetted
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY, ONLOOKER, Roster, Viewer
from matinee.games.core.state import TableState, view_of, viewer_of
from matinee.games.core.turn import Turn
from matinee.games.core.view import PastMove, View
from matinee.text import shortened

_MOVES_KEPT = 60
# Four letters first, so that "Dr. Gear" is not cut short.
_SENTENCE_END = re.compile(r"(?<=\w{4})\. ")


class Step(NamedTuple):
    """An entry with its effect worked out, but not yet taken on."""

    entry: Entry[Event]
    before: TableState
    # What the entry was applied to. It differs from `before` only for an overruling.
    base: TableState
    after: TableState
    records: list[Record]
    log_end: int


class Decision(NamedTuple):
    step: Step
    body: bytes
    warnings: list[str]


# A ledger's state, log, entry count, live moves, earlier moves, undone moves and moves made.
Saved = tuple[TableState, Log, int, list[Step], int, list[tuple[Step, str]], int]


class Ledger:
    def __init__(self, rules: AnyGame, name: str, seed: int | None = None) -> None:
        self.rules, self.seed = rules, seed
        self.state: TableState = TableState(name, Roster(), Desk(), rules.start)
        self.log = Log()
        self.entries = 0
        # The newest live moves. With a way to recall the earlier ones, those are only counted.
        self._live: list[Step] = []
        self._earlier_moves = 0
        self.recall_history: Callable[[], Ledger] | None = None
        # Each with the person who undid it.
        self._undone: list[tuple[Step, str]] = []
        self._moves_made = 0

    def view(self, person: str, acting: str | None = None) -> View:
        viewer = viewer_of(self.rules, self.state, person, acting)
        view = view_of(self.rules, self.state, viewer, SeatStory(self.log, viewer, len(self.log)))
        last = _past(self.log, self._live[-1], self._live[-1].entry.person, viewer) if self._live else None
        undone = _past(self.log, *self._undone[-1], viewer) if self._undone else None
        return replace(view, last_move=last, undone_move=undone)

    @property
    def live_moves(self) -> int:
        return self._earlier_moves + len(self._live)

    def view_after(self, person: str, live_index: int) -> tuple[View, str]:
        """The table as it stood after one of the live moves, and that move in a few words."""
        if live_index < self._earlier_moves:
            self._recall()
        step = self._live[live_index - self._earlier_moves]
        state = self.state.rewound_to(step.after)
        viewer = viewer_of(self.rules, state, person)
        view = view_of(self.rules, state, viewer, SeatStory(self.log, viewer, step.log_end))
        return view, _past(self.log, step, step.entry.person, viewer).summary

    def found(self, at: int, *, ready: bool = False, solo: FoundSolo | None = None) -> Decision:
        """The first entry, which seats the host and may add the ready-made opening or a solo game's."""
        turn = self._turn(self.state, ONLOOKER, Chance(self._rng()))
        (solo or Found()).decide(turn)
        turn.me = viewer_of(self.rules, turn.table, HOST)
        self.rules.found(turn)
        if ready:
            self.rules.ready(turn)
        return self._decision(turn, Entry(FORMAT_VERSION, turn.entry, at, HOST, "setup", _told(turn)))

    def decide(self, person: str, request: Request, at: int) -> Decision:
        """Work a move out, or raise a Refusal. Nothing changes until its step is taken."""
        view = self.view(person, request.acting)
        if view.me is ONLOOKER:
            raise Illegal("You no longer have a seat at this table.")
        move = vetted(request.move, view)
        if isinstance(move, Overrule):
            turn, move = self._overruling(move, view, request.supply)
        else:
            turn = self._turn(self.state, view.me, self._chance(request.supply))
            turn.last_move, turn.undone_move = view.last_move, view.undone_move
            move.decide(turn)
            if move.entry == "move" and turn.told:
                answer_as_house(turn)
        chance = turn.chance
        chance.finish()
        if not turn.told:
            raise Illegal("That would change nothing.")
        rerun = None
        if chance.draws or turn.verdicts:
            fields, drawn, verdicts = msgspec.to_builtins(move), tuple(chance.draws), tuple(turn.verdicts)
            rerun = Rerun(saved_name(type(move)), fields, turn.me.person, turn.me.acting, drawn, verdicts)
        revealed = chance.used or turn.revealed
        typed = chance.was_typed or (isinstance(request.move, Overrule) and self._live[-1].entry.typed)
        entry = Entry(FORMAT_VERSION, turn.entry, at, person, move.entry, _told(turn), revealed, typed, rerun)
        return self._decision(turn, entry)

    def follow(self, entry: Entry[Event]) -> Step:
        """Work out what an entry does to the table, without changing anything."""
        base = self.state
        match entry.told[0].what:
            case Undone():
                if self._earlier_moves and len(self._live) < 2:
                    self._recall()
                base = base.rewound_to(self._live[-1].before)
            case Redone():
                base = base.rewound_to(self._undone[-1][0].after)
            case Overruled():
                base = base.rewound_to(self._live[-1].base)
        after = base
        for told in entry.told:
            after = after.after(told.what)
        if entry.kind in ("talk", "admin") and (after.game is not base.game or after.desk is not base.desk):
            raise ValueError("Only a move may change the game, or undo would lose the change.")
        records = records_of(entry)
        log_end = len(self.log) + sum(not record.line.amends for record in records)
        return Step(entry, self.state, base, after, records, log_end)

    def take(self, step: Step) -> None:
        entry = step.entry
        self.state, self.entries = step.after, entry.number
        self.log.extend(step.records)
        if isinstance(entry.told[0].what, Undone):
            voided = self._live.pop()
            self._undone.append((voided, entry.person))
            self.log.undone.add(voided.entry.number)
            self.log.overruled.discard(_overruled_by(voided))
        elif isinstance(entry.told[0].what, Redone):
            self._make_live(self._undone.pop()[0])
        elif entry.kind == "move":
            self._undone.clear()
            self._make_live(step)
        self._moves_made += entry.kind == "move" or entry.revealed

    def saved(self) -> Saved:
        """All that `restore` needs, for a checkpoint whose archive holds the log's full pages."""
        log = copy(self.log)
        log.archive_to(None)
        live = self._live[-_MOVES_KEPT:]
        return (
            self.state,
            log,
            self.entries,
            live,
            self.live_moves - len(live),
            self._undone,
            self._moves_made,
        )

    def restore(self, saved: Saved, archive: Archive) -> None:
        state, self.log, self.entries, self._live, self._earlier_moves, self._undone, self._moves_made = saved
        self.state = msgspec.structs.replace(state, name=self.state.name)
        self.log.archive_to(archive)

    def _recall(self) -> None:
        assert self.recall_history is not None
        self._live, self._earlier_moves = self.recall_history()._live, 0

    def _make_live(self, step: Step) -> None:
        self._live.append(step)
        if self.recall_history and len(self._live) > 2 * _MOVES_KEPT:
            self._earlier_moves += len(self._live) - _MOVES_KEPT
            del self._live[:-_MOVES_KEPT]
        self.log.undone.discard(step.entry.number)
        if overruled := _overruled_by(step):
            self.log.overruled.add(overruled)

    def _rng(self) -> Random | None:
        # Counting every move ever made keeps undo and reopening from repeating a roll.
        return None if self.seed is None else Random(f"{self.seed}:{self._moves_made}")

    def _chance(self, supply: Supply, replay: tuple[Draw, ...] = ()) -> Chance:
        ask = supply.then == "default" and bool(supply.typed.strip() or self.state.roster.real_chance)
        return Chance(self._rng(), supply.typed, ask=ask, replay=replay)

    def _turn(self, state: TableState, me: Viewer, chance: Chance) -> Turn:
        return Turn(self.rules, state, me, SeatStory(self.log, me), chance, self.entries + 1)

    def _overruling(self, overrule: Overrule, view: View, supply: Supply) -> tuple[Turn, Move]:
        """Work the newest move out again, from where it began, with one thing changed."""
        step = self._live[-1]
        rerun = step.entry.rerun
        assert rerun is not None, "an overruling is barred unless the last move drew or judged"
        known = {saved_name(move): move for move in moves_of(self.rules)}
        try:
            move = msgspec.convert(rerun.fields, known[rerun.move])
        except (KeyError, msgspec.ValidationError):
            raise Illegal("That move cannot be worked out again. Undo it and make it anew.") from None
        event, draws, rulings = overrule.amend(view)
        base = self.state.rewound_to(step.base)
        mover = viewer_of(self.rules, base, rerun.person, rerun.acting)
        turn = self._turn(base, view.me if mover is ONLOOKER else mover, self._chance(supply, draws))
        turn.rulings = rulings
        turn.emit(event, EVERYONE if _is_public(step.entry) else GM_ONLY)
        move.decide(turn)
        return turn, move

    def _decision(self, turn: Turn, entry: Entry[Event]) -> Decision:
        # The table follows the entry as read back, so play and reopening cannot differ.
        body = encode_entry(entry)
        warnings = list(dict.fromkeys(turn.chance.warnings + turn.warnings))
        return Decision(self.follow(decode_entry(self.rules, body)), body, warnings)


def _told(turn: Turn) -> tuple[Told[Event], ...]:
    return tuple(Told(event, audience) for event, audience in turn.told)


def _is_public(entry: Entry[Event]) -> bool:
    return all(told.to.everyone for told in entry.told)


def _overruled_by(step: Step) -> int:
    first = step.entry.told[0].what
    return first.target if isinstance(first, Overruled) else 0


def _past(log: Log, step: Step, person: str, viewer: Viewer) -> PastMove:
    def summary(reader: Viewer) -> str:
        lines = [
            each.line
            for each in step.records
            if each.audience.includes(reader) and not log.is_withdrawn(each)
        ]
        results = [line for line in lines if line.kind == "result"]
        return shortened(_SENTENCE_END.split((results or lines)[0].text)[0], 60).rstrip(".") if lines else ""

    rerun = step.entry.rerun if viewer.gm else None
    draws, verdicts = (rerun.draws, rerun.verdicts) if rerun else ((), ())
    entry = step.entry
    return PastMove(
        entry.number,
        person,
        summary(viewer),
        summary(ONLOOKER),
        entry.revealed,
        _is_public(entry),
        draws,
        verdicts,
    )
