"""Scattershot, as the frame sees it."""

from collections.abc import Sequence

from matinee.games.core.game import Game
from matinee.games.core.moves import Move
from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.prompts import Prompt
from matinee.games.core.seats import EVERYONE, CastEntry, Viewer
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot import (
    bargains,
    checks,
    creation,
    events,
    extras,
    fight_events,
    figures,
    flurries,
    house,
    junctures,
    looks,
    mechanical,
)
from matinee.games.scattershot.cues import cue_for
from matinee.games.scattershot.mib import OUTCOMES
from matinee.games.scattershot.state import State, answers_for

_FAMILIES = (checks, flurries, bargains, junctures, mechanical, extras, creation, house, looks)
_EVENTS = (*events.EVENTS, *fight_events.EVENTS)
_STAGE_CLEARED = events.StageCleared()


class Scattershot(Game[State, State]):
    key = "scattershot"
    gm_title = "GM"
    start = State()
    moves = tuple(move for family in _FAMILIES for move in family.MOVES)
    events = _EVENTS
    outcomes = OUTCOMES
    threat_move = extras.AddExtra
    character_move = creation.NewCharacter

    def view(self, state: State, viewer: Viewer) -> State:
        return state.seen_by(viewer)

    def cast(self, state: State) -> Sequence[CastEntry]:
        return [
            CastEntry(each.id, each.name, each.audience, not each.extra) for each in state.members.values()
        ]

    def ready(self, turn: Turn[State]) -> None:
        from matinee.games.scattershot.ready import set_up

        set_up(turn)

    def look(self, view: View[State]) -> Sequence[str]:
        return looks.table_lines(view)

    def narration(self, view: View[State], text: str) -> Move | None:
        """Whoever owes a description gives it by typing it, unless they are speaking as someone else."""
        in_hand = junctures.juncture_in_hand(view)
        if in_hand is None:
            return None
        character = in_hand[1].character
        mine = answers_for(view, character) and not (view.me.gm and view.me.acting)
        return junctures.Describe(text) if mine or character == view.me.acting else None

    def cue(self, view: View[State]) -> Prompt | None:
        return cue_for(view)

    def open_scene(self, turn: Turn[State]) -> None:
        turn.emit(_STAGE_CLEARED, EVERYONE)

    def figures(self, view: View[State]) -> Sequence[ConsoleNumber]:
        return figures.figures_of(view)

    def set_number(self, turn: Turn[State], figure: ConsoleNumber, value: int) -> None:
        figures.set_number(turn, figure, value)


GAME = Scattershot()
