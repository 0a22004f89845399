"""A mending: overruling an earlier move, and replaying the later ones with the same cards and dice."""

from collections.abc import Sequence
from random import Random

import msgspec

from matinee.commands.moves import moves_of
from matinee.commands.moves.overrule import Overrule
from matinee.commands.moves.solo import answer_as_house
from matinee.engine.entries import Mending, Part, Place, Rerun, Told, rerun_of
from matinee.engine.log import Log, SeatStory
from matinee.engine.past import is_public, lines_of, past_of
from matinee.engine.played import Played
from matinee.games.core.chance import Chance, Draw, Supply
from matinee.games.core.events import Announced, Event
from matinee.games.core.game import AnyGame
from matinee.games.core.moves import Move, saved_name, vetted
from matinee.games.core.refusals import Illegal, Refusal, Unconfirmed
from matinee.games.core.seats import EVERYONE, GM_ONLY, ONLOOKER
from matinee.games.core.state import TableState, viewer_of
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted, listed


def saved_move(rules: AnyGame, rerun: Rerun, before: TableState) -> Move:
    known = {saved_name(move): move for move in moves_of(rules)}
    try:
        return msgspec.convert(rerun.fields_at(before), known[rerun.move])
    except (KeyError, msgspec.ValidationError):
        raise Illegal("That move cannot be worked out again. Undo it and make it again.") from None


class Mender:
    """Works out one mending. `moves` are the move to overrule and all that came after it."""

    def __init__(
        self, rules: AnyGame, log: Log, seed: int | None, view: View, moves: Sequence[Played]
    ) -> None:
        self._rules, self._log, self._seed, self._view, self._moves = rules, log, seed, view, moves
        self._state = moves[0].base
        self._notes: list[Told[Event]] = []
        self._told: list[Told[Event]] = []
        self._parts: list[Part] = []
        self._kept: list[tuple[int, Place]] = []
        self._struck: list[Place] = []
        self._changed: set[int] = set()
        # Moves that changed the game, and whose fields the first format did not keep.
        self._not_remade: list[int] = []
        self.preview: list[str] = []
        self.warnings: list[str] = []

    def mend(self, overrule: Overrule, supply: Supply) -> tuple[tuple[Told[Event], ...], Mending]:
        target, *later = self._moves
        note, draws, rulings = overrule.amend(self._view)
        public = is_public(target.told)
        self._notes.append(Told(note, EVERYONE if public else GM_ONLY))
        self.preview.append(note.lines()[0].text)
        self._remake(target, draws, rulings, supply)
        for move in later:
            try:
                self._follow(move)
            except Refusal as refusal:
                self._drop(move, str(refusal))
        if self._not_remade:
            moves = f"move{'s' * (len(self._not_remade) > 1)} {listed(map(str, self._not_remade))}"
            self.preview.append(
                f"An earlier Matinee saved too little of {moves} to work out again. The result stands,"
                " so check it afterwards."
            )
        if same := sum(move.number not in self._changed for move in later):
            self.preview.append(f"Unchanged: {counted(same, 'later move')}.")
        if not public and any(is_public(move.told) for move in later if move.number in self._changed):
            self._notes.insert(1, Told(Announced(note=f"{note.by} overrules an earlier move."), EVERYONE))
        notes = len(self._notes)
        kept = tuple((notes + index, place) for index, place in self._kept)
        return (*self._notes, *self._told), Mending(notes, tuple(self._parts), kept, tuple(self._struck))

    def _follow(self, move: Played) -> None:
        if move.rerun:
            rulings = {each.about: each.outcome for each in move.rerun.verdicts if each.overruled}
            self._remake(move, move.rerun.draws, rulings, None)
            return
        if any(line.amends in self._changed for each in move.told for line in each.what.lines()):
            raise Illegal("It tells of a result that has changed.")
        state = self._state
        try:
            for each in move.told:
                state = state.after(each.what)
        except (LookupError, ValueError, TypeError, AttributeError, AssertionError, StopIteration):
            # An event is valid only for the state that its move was made on.
            raise Illegal("What it acted on is gone.") from None
        if state.game != self._state.game:
            self._not_remade.append(move.number)
        self._state = state
        self._add(move, move.told, None, move.typed)

    def _remake(
        self, old: Played, draws: Sequence[Draw], rulings: dict[str, str], supply: Supply | None
    ) -> None:
        """Only the overruled move has a `supply`. A later one draws whatever more it needs."""
        assert old.rerun is not None
        state = old.base.rewound_to(self._state)
        mover = viewer_of(self._rules, state, old.rerun.person, old.rerun.acting)
        mover = self._view.me if mover is ONLOOKER else mover
        # Seeded by the move, so that each preview and the confirmed change draw the same, even after
        # reopening.
        rng = Random(f"{old.at if self._seed is None else self._seed}:mending:{old.number}")
        typed = supply.typed if supply else ""
        ask = supply is not None and supply.asks(self._view.roster.real_chance)
        chance = Chance(rng, typed, ask=ask, replay=draws, picks=old.rerun.picks)
        story = SeatStory(self._log, mover, old.log_start)
        turn = Turn(self._rules, state, mover, story, chance, old.number)
        turn.rulings = rulings
        move = saved_move(self._rules, old.rerun, state)
        if supply is None and mover.acting != old.rerun.acting:
            raise Illegal("The character who made it can no longer act.")
        (move if supply else vetted(move, turn.view())).decide(turn)
        if turn.told:
            answer_as_house(turn)
        chance.finish()
        if not turn.told:
            raise Illegal("It would change nothing.")
        self._state = turn.table
        # Seats are never rewound, so a character is not handed out a second time.
        handed = [each.what for each in old.told if each.what.part == "roster"]
        told = tuple(Told(event, to) for event, to in turn.told if event not in handed)
        self._add(old, told, rerun_of(move, state, turn), old.typed or chance.was_typed)
        if chance.fresh:
            shown = " ".join(draw.said for draw in chance.fresh)
            self.preview.append(f"Move {old.number} needs more, and draws {shown}.")
        if supply is None:
            self.preview += [f"Move {old.number}: {warning}" for warning in chance.warnings]
        else:
            self.warnings = list(dict.fromkeys(chance.warnings + turn.warnings))

    def _add(self, old: Played, told: Sequence[Told[Event]], rerun: Rerun | None, typed: bool) -> None:
        gone = [(each, place) for each, place in zip(old.told, old.places, strict=True) if each.what.lines()]
        new = []
        for each in told:
            if lines := list(each.what.lines()):
                same = next(
                    (was for was in gone if was[0].to == each.to and list(was[0].what.lines()) == lines), None
                )
                if same:
                    gone.remove(same)
                    self._kept.append((len(self._told), same[1]))
                else:
                    new.append(each)
            self._told.append(each)
        self._parts.append(Part(old.number, old.at, old.person, len(told), typed, rerun))
        self._struck += [place for _, place in gone]
        if gone or new:
            self._changed.add(old.number)
            self.preview.append(f"Move {old.number} changes.")
            for label, events in (("Was", [each for each, _ in gone]), ("Now", new)):
                self.preview += [f"  {label}: {line.text}" for line in lines_of(events, self._view.me)]

    def _drop(self, move: Played, reason: str) -> None:
        past = past_of(move, self._view.me)
        self._changed.add(move.number)
        self._struck += move.places
        self.preview.append(f"Move {move.number} no longer fits: “{past.summary}”. {reason}")
        if past.public_summary:
            note = Announced(note=f"“{past.public_summary}” no longer fits, and is dropped.")
            self._notes.append(Told(note, EVERYONE))


def agreement(overrule: Overrule, view: View, supply: Supply, preview: Sequence[str], newest: int) -> Refusal:
    """The question to put to the GM, whose yes holds only while `newest` is the newest move."""
    agreed = msgspec.structs.replace(overrule, agree=newest)
    stale = ["Someone has moved since you looked."] if overrule.agree else []
    drawn = f" = {supply.typed.strip()}" if supply.typed.strip() else ""
    question = "\n".join([*stale, *preview, "Mend it?"])
    return Unconfirmed(question, f"Type {agreed.line(view)}{drawn}", agreed)
