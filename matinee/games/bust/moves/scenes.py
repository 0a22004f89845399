"""The deck and the scene: shuffling, linking scenes, and the initiative."""

from typing import Annotated

from matinee.games.bust.events import Linked, Seized, Shuffled, StageCleared
from matinee.games.bust.moves.conditions import change
from matinee.games.bust.moves.jokers import turn_fate_card
from matinee.games.bust.moves.surges import end_power_up
from matinee.games.bust.state.table import BUSTER, State
from matinee.games.core.characters import remove_character
from matinee.games.core.events import Said
from matinee.games.core.kinds import Prose
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


def open_scene(turn: Turn[State]) -> None:
    state = turn.state
    # Whatever was set out before the first scene belongs to it.
    follows_on = state.linked or turn.table.desk.scene_number == 1
    turn.emit(StageCleared(), EVERYONE)
    for threat in state.threats.values():
        if threat.out or not follows_on:
            remove_character(turn, threat.id)
    for character in () if follows_on else state.characters.values():
        if character.condition.power_up:
            end_power_up(turn, character.id)
        if character.condition.unseen:
            change(turn, character.id, unseen=False)
    if state.house.fate_card:
        turn_fate_card(turn)


class Link(Move, frozen=True):
    """Have the next scene follow straight on, keeping threats and power-ups. Again, to unlink it."""

    word = "link"
    who = Who.GM

    def decide(self, turn: Turn[State]) -> None:
        linked = not turn.state.linked
        note = "The next scene follows straight on." if linked else "The next scene starts afresh."
        turn.emit(Linked(linked, note=note, rule="power-ups", bookkeeping=True), EVERYONE)


class Shuffle(Move, frozen=True):
    """Shuffle all 52 cards now, though the rules wait for a new scene."""

    word = "shuffle"
    who = Who.GM

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.game.seen else "No card has been dealt since the shuffle."

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(Shuffled(note="The Buster shuffles the deck.", rule="deck", bookkeeping=True), EVERYONE)


class Seize(Move, frozen=True):
    """Seize the initiative, so that the players must react to what you narrate."""

    word = "seize"
    example = "/seize The crane swings round."
    who = Who.GM
    text: Annotated[str, Arg(Prose(), "what happens")] = ""

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(Seized(note="The Buster seizes the initiative.", rule="initiative"), EVERYONE)
        if self.text:
            turn.emit(Said(BUSTER, self.text), EVERYONE)


MOVES = (Shuffle, Link, Seize)
