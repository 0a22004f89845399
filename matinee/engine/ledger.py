"""A table in memory. It turns moves into entries, and applies entries to the state, with no I/O."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

import msgspec

from matinee.commands.moves.overrule import MOST_MENDED, Overrule, Overruled
from matinee.commands.moves.people import HOST, Found
from matinee.commands.moves.solo import FoundSolo, answer_as_house
from matinee.commands.moves.undo import Redo, Redone, Undo, Undone
from matinee.engine.entries import Entry, Told, decode_entry, encode_entry, rerun_of
from matinee.engine.format import FORMAT_VERSION
from matinee.engine.limits import check_limits
from matinee.engine.log import Archive, Log, SeatStory, records_of
from matinee.engine.mending import Mender, agreement, saved_move
from matinee.engine.past import is_public, past_of, past_of_step
from matinee.engine.played import Played, Step, played_in
from matinee.engine.questions import check_not_lapsed
from matinee.games.core.chance import Chance, Draw, Supply
from matinee.games.core.desk import Desk, SceneOpened, scene_heading
from matinee.games.core.events import Event
from matinee.games.core.game import AnyGame
from matinee.games.core.moves import Move, Request, vetted
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY, ONLOOKER, Roster, Viewer
from matinee.games.core.state import TableState, view_of, viewer_of
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted

_MOVES_KEPT = 60
_REWINDING = frozenset((Undone, Redone, Overruled))


class Decision(NamedTuple):
    step: Step
    body: bytes
    warnings: list[str]


# A ledger's state, log, entry count, live moves, earlier moves, undone moves and moves made.
Saved = tuple[TableState, Log, int, list[Step], int, list[tuple[Step, str]], int]


class Ledger:
    """A table's state and story, with the moves that undo can reach.

    `decide` turns a move into an entry, and `take` applies it.
    """

    def __init__(self, rules: AnyGame, name: str, seed: int | None = None) -> None:
        self.rules, self.seed = rules, seed
        self.state: TableState = TableState(name, Roster(), Desk(), rules.start)
        self.log = Log()
        self.entries = 0
        # The newest live moves (those not undone). Earlier ones are only counted, if they can be read back
        # from the file.
        self._live: list[Step] = []
        self._earlier_moves = 0
        self.recall_history: Callable[[], Ledger] | None = None
        # Each with the person who undid it.
        self._undone: list[tuple[Step, str]] = []
        self._moves_made = 0
        # By person, their newest entry that made, undid or redid a move.
        self._last_moved: dict[str, int] = {}

    def view(self, person: str, acting: str | None = None) -> View:
        viewer = viewer_of(self.rules, self.state, person, acting)
        view = view_of(self.rules, self.state, viewer, SeatStory(self.log, viewer, len(self.log)))
        last = (
            past_of_step(self.log, self._live[-1], self._live[-1].entry.person, viewer)
            if self._live
            else None
        )
        undone = past_of_step(self.log, *self._undone[-1], viewer) if self._undone else None
        view = replace(view, last_move=last, undone_move=undone)
        if not viewer.gm:
            return view
        return replace(view, scene_moves=cache(lambda: [past_of(move, viewer) for move in self._scene()]))

    @property
    def live_moves(self) -> int:
        return self._earlier_moves + len(self._live)

    @property
    def bookmark(self) -> str:
        """The session and scene in play."""
        desk = self.state.desk
        scene = scene_heading(desk.scene_number, desk.scene_title) if desk.scene_number else ""
        parts = (f"Session {desk.session.number}", self.rules.chapter(self.state.game) or scene)
        return ", ".join(filter(None, parts))

    def remembers(self, live_index: int) -> bool:
        return live_index >= self._earlier_moves

    def recall_from(self, live_index: int) -> None:
        """Have the live moves in memory from this one on, which may take reading the whole table."""
        if not self.remembers(live_index):
            self._recall()

    def view_after(self, person: str, live_index: int) -> tuple[View, str]:
        """The table as it stood after one of the live moves, and that move in a few words."""
        self.recall_from(live_index)
        step = self._live[live_index - self._earlier_moves]
        state = self.state.rewound_to(step.after)
        viewer = viewer_of(self.rules, state, person)
        view = view_of(self.rules, state, viewer, SeatStory(self.log, viewer, step.log_end))
        return view, past_of_step(self.log, step, step.entry.person, viewer).summary

    def move_at(self, live_index: int) -> int:
        """The number of the move that stands for one of the live moves, which may have been overruled."""
        self.recall_from(live_index)
        steps = self._live[live_index - self._earlier_moves :]
        first = steps[0].entry.told[0].what
        number = (
            first.target if steps[0].entry.mending and isinstance(first, Overruled) else steps[0].entry.number
        )
        for step in steps[1:]:
            number = step.entry.number if _overruled_by(step) == number else number
        return number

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
        self._check_in_time(person, request)
        move = vetted(request.move, view)
        if isinstance(move, Overrule) and (move.what[0] != self._live[-1].entry.number):
            return self._mending(move, view, request.supply, at)
        if isinstance(move, Overrule):
            turn, move = self._overruling(move, view, request.supply)
        else:
            turn = self._turn(self.state, view.me, self._chance(request.supply))
            turn.last_move, turn.undone_move = view.last_move, view.undone_move
            move.decide(turn)
            if move.entry == "move" and turn.undoable and turn.told:
                answer_as_house(turn)
        chance = turn.chance
        chance.finish()
        if not turn.told:
            raise Illegal("That would change nothing.")
        check_limits(self.state, turn.table, view.me)
        in_play = move.entry == "move" and turn.table.game is not self.state.game
        rerun = rerun_of(move, self.state, turn) if chance.draws or turn.verdicts or in_play else None
        revealed = chance.used or turn.revealed
        typed = chance.was_typed or (isinstance(request.move, Overrule) and self._live[-1].entry.typed)
        kind = move.entry if turn.undoable else "talk"
        entry = Entry(FORMAT_VERSION, turn.entry, at, person, kind, _told(turn), revealed, typed, rerun)
        return self._decision(turn, entry)

    def follow(self, entry: Entry[Event]) -> Step:
        """Work out what an entry does to the table, without changing anything."""
        base, first = self.state, entry.told[0].what
        if type(first) in _REWINDING:
            base = base.rewound_to(self._rewinding(entry))
        after = base
        for told in entry.told:
            after = after.after(told.what)
        if entry.kind in ("talk", "admin") and (after.game is not base.game or after.desk is not base.desk):
            raise ValueError("Only a move may change the game, or undo would lose the change.")
        return Step(entry, self.state, base, after, records_of(entry), len(self.log))

    def take(self, step: Step) -> None:
        entry = step.entry
        self.state, self.entries = step.after, entry.number
        self.log.extend(step.records)
        self._moves_made += entry.kind == "move" or entry.revealed
        if entry.kind == "talk":
            return
        first = type(entry.told[0].what)
        if first is Undone:
            voided = self._live.pop()
            self._undone.append((voided, entry.person))
            self.log.undone.add(voided.entry.number)
            self.log.overruled.discard(_overruled_by(voided))
            if voided.entry.mending:
                self.log.struck.difference_update(voided.entry.mending.struck)
        elif first is Redone:
            self._make_live(self._undone.pop()[0])
        elif entry.kind == "move":
            self._undone.clear()
            self._make_live(step)
        if entry.kind == "move" or first in (Undone, Redone):
            self._last_moved[entry.person] = entry.number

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

    def _check_in_time(self, person: str, request: Request) -> None:
        """Refuse a move whose target has changed since its sender last saw the table."""

        def start(state: TableState, chance: Chance) -> Turn:
            return self._turn(state, viewer_of(self.rules, state, person, request.acting), chance)

        move = request.move
        if isinstance(move, Undo | Redo | Overrule):
            numbered = isinstance(move, Overrule) and (move.move or move.agree)
            others = (entry for who, entry in self._last_moved.items() if who != person)
            if not numbered and 0 < request.seen < max(others, default=0):
                raise Illegal("Someone else moved just before you, so nothing changed. Look, and try again.")
        elif request.asked_at:
            check_not_lapsed(request, self.state.rewound_to(request.asked_at), self.state, start)

    def _rewinding(self, entry: Entry[Event]) -> TableState:
        """The table that an undo, a redo or an overruling goes back to."""
        match entry.told[0].what:
            case Undone():
                if self._earlier_moves and len(self._live) < 2:
                    self._recall()
                return self._live[-1].before
            case Redone():
                return self._undone[-1][0].after
            case Overruled(target=target) if entry.mending:
                return self._played_since(target)[0].base
        return self._live[-1].base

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
        if step.entry.mending:
            self.log.struck.update(step.entry.mending.struck)

    def _played_since(self, number: int) -> list[Played]:
        if self._earlier_moves and self._live[0].entry.number > number:
            self._recall()
        steps = (step for step in self._live if step.entry.number >= number)
        return [move for move in played_in(steps) if move.number >= number]

    def _scene(self) -> list[Played]:
        """The moves that can be overruled, from the one that opened the scene."""
        moves = played_in(self._live)[-MOST_MENDED:]
        for index in reversed(range(len(moves))):
            if any(isinstance(told.what, SceneOpened) for told in moves[index].told):
                return moves[index:]
        if self._earlier_moves and len(moves) < MOST_MENDED:
            self._recall()
            return self._scene()
        return moves

    def _mending(self, overrule: Overrule, view: View, supply: Supply, at: int) -> Decision:
        moves, newest = self._played_since(overrule.what[0]), self._live[-1].entry.number
        mender = Mender(self.rules, self.log, self.seed, view, moves)
        told, mending = mender.mend(overrule, supply)
        if len(moves) > 1 and overrule.agree != newest:
            raise agreement(overrule, view, supply, [*mender.preview, *self._discarding("move")], newest)
        entry = Entry(
            FORMAT_VERSION, self.entries + 1, at, view.me.person, "move", told, True, mending=mending
        )
        return self._decided(entry, mender.warnings)

    def _discarding(self, kind: str) -> list[str]:
        lost = len(self._undone) if kind == "move" else 0
        return [f"{counted(lost, 'undone move')} can no longer be redone."] if lost else []

    def _rng(self) -> Random | None:
        # Counting every move ever made keeps undo and reopening from repeating a roll.
        return None if self.seed is None else Random(f"{self.seed}:{self._moves_made}")

    def _chance(self, supply: Supply, replay: tuple[Draw, ...] = ()) -> Chance:
        ask = supply.asks(self.state.roster.real_chance)
        return Chance(self._rng(), supply.typed, ask=ask, replay=replay)

    def _turn(self, state: TableState, me: Viewer, chance: Chance) -> Turn:
        return Turn(self.rules, state, me, SeatStory(self.log, me), chance, self.entries + 1)

    def _overruling(self, overrule: Overrule, view: View, supply: Supply) -> tuple[Turn, Move]:
        """Work the newest move out again, from where it began, with one thing changed."""
        step = self._live[-1]
        rerun = step.entry.rerun
        assert rerun is not None, "an overruling is barred unless the last move drew or judged"
        event, draws, rulings = overrule.amend(view)
        base = self.state.rewound_to(step.base)
        move = saved_move(self.rules, rerun, base)
        mover = viewer_of(self.rules, base, rerun.person, rerun.acting)
        turn = self._turn(base, view.me if mover is ONLOOKER else mover, self._chance(supply, draws))
        turn.rulings = rulings
        turn.emit(event, EVERYONE if is_public(step.entry.told) else GM_ONLY)
        move.decide(turn)
        return turn, move

    def _decision(self, turn: Turn, entry: Entry[Event]) -> Decision:
        return self._decided(entry, list(dict.fromkeys(turn.chance.warnings + turn.warnings)))

    def _decided(self, entry: Entry[Event], warnings: list[str]) -> Decision:
        # Apply the entry as decoded from its JSON, so that playing and reopening give the same state.
        body = encode_entry(entry)
        warnings = warnings + self._discarding(entry.kind)
        return Decision(self.follow(decode_entry(self.rules, body)), body, warnings)


def _told(turn: Turn) -> tuple[Told[Event], ...]:
    return tuple(Told(event, audience) for event, audience in turn.told)


def _overruled_by(step: Step) -> int:
    first = step.entry.told[0].what
    return first.target if isinstance(first, Overruled) and not step.entry.mending else 0
