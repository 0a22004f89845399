"""Bust, as the frame sees it."""

from collections.abc import Sequence

from matinee.games.bust import (
    creation,
    cues,
    figures,
    harm,
    jokers,
    magic,
    negotiation,
    plays,
    rewards,
    scenes,
    solo_choices,
    surges,
    threats,
)
from matinee.games.bust.events import EVENTS
from matinee.games.bust.hand import OUTCOMES
from matinee.games.bust.state import BUSTER, HouseRules, State
from matinee.games.bust.telling import challenge_told, deck_told, hero_told, jokers_told, threat_now
from matinee.games.core.game import Game
from matinee.games.core.moves import Move
from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.prompts import Prompt
from matinee.games.core.seats import EVERYONE, CastEntry, Viewer
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


class Bust(Game[State, State]):
    key = "bust"
    gm_title = BUSTER
    start = State()
    moves = (
        *plays.MOVES,
        *negotiation.MOVES,
        *threats.MOVES,
        *harm.MOVES,
        *rewards.MOVES,
        *jokers.MOVES,
        *surges.MOVES,
        *magic.MOVES,
        *scenes.MOVES,
        *creation.MOVES,
        *solo_choices.MOVES,
    )
    events = EVENTS
    outcomes = OUTCOMES
    threat_move = threats.AddThreat
    character_move = creation.CHARACTER_MOVE

    def view(self, state: State, viewer: Viewer) -> State:
        return state.seen_by(viewer)

    def cast(self, state: State) -> Sequence[CastEntry]:
        return [
            *(CastEntry(hero.id, hero.name, EVERYONE) for hero in state.heroes.values()),
            *(
                CastEntry(each.id, each.name, each.audience, playable=False)
                for each in state.threats.values()
            ),
        ]

    def ready(self, turn: Turn[State]) -> None:
        from matinee.games.bust.ready import set_up

        set_up(turn)

    def look(self, view: View[State]) -> Sequence[str]:
        state = view.game
        return [
            *(f"{hero.name}: {hero_told(state, hero)}" for hero in state.heroes.values()),
            *(f"Threat: {threat.name}, {threat_now(threat)}" for threat in state.threats.values()),
            *(f"{view.name_of(each.character)} faces {challenge_told(state, each)}" for each in state.queue),
            jokers_told(state),
            deck_told(state),
            *([scenes.house_told(state.house)] if state.house != HouseRules() else []),
        ]

    def cue(self, view: View[State]) -> Prompt | None:
        return solo_choices.cue(view) or cues.cue(view)

    def narration(self, view: View[State], text: str) -> Move | None:
        return solo_choices.narration(view, text)

    def open_scene(self, turn: Turn[State]) -> None:
        scenes.open_scene(turn)

    def figures(self, view: View[State]) -> Sequence[ConsoleNumber]:
        return list(figures.figures(view.game))

    def set_number(self, turn: Turn[State], figure: ConsoleNumber, value: int) -> None:
        figures.set_number(turn, figure, value)


GAME = Bust()
