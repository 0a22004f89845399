"""The two Jokers: earning them, playing them, and the fate card."""

from typing import Annotated

from matinee.games.bust.events import JokersMoved
from matinee.games.bust.moves.queue import dequeue
from matinee.games.bust.state.table import BUSTER, JOKERS, State
from matinee.games.bust.text.table import holder_name
from matinee.games.core.cards import FULL_DECK, face
from matinee.games.core.events import Announced, Said
from matinee.games.core.kinds import Context, Option, Pick, Prose
from matinee.games.core.moves import Arg, Move
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

LIFE_CARD, DEATH_CARD = "AH", "AS"


def earn_joker(turn: Turn[State], holder: str, reason: str) -> bool:
    """Take one from the table, or send one back if the other side has both. Say whether one moved."""
    state = turn.state
    name, held = holder_name(state, holder), state.jokers
    if len(held) < JOKERS:
        turn.emit(
            JokersMoved((*held, holder), note=f"{name} earns a Joker: {reason}.", rule="jokers"), EVERYONE
        )
    elif all((each == BUSTER) != (holder == BUSTER) for each in held):
        note = f"{holder_name(state, held[-1])} loses a Joker to the table: {reason}."
        turn.emit(JokersMoved(held[:-1], note=note, rule="jokers"), EVERYONE)
    else:
        return False
    return True


def turn_fate_card(turn: Turn[State]) -> None:
    card = turn.chance.card(FULL_DECK, "The fate card")
    turn.emit(Announced(note=f"The fate card is {face(card)}.", rule="fate-card"), EVERYONE)
    characters = sorted(
        turn.state.characters.values(),
        key=lambda character: (character.out, turn.state.jokers.count(character.id)),
    )
    if card == DEATH_CARD:
        earn_joker(turn, BUSTER, "the death card")
    elif card == LIFE_CARD and characters:
        earn_joker(turn, characters[0].id, "the life card")


def _holders(context: Context) -> list[Option]:
    """Those whose Joker I may play. With no name given, it is the first."""
    view = context.view.of(State)
    mine = [each for each in dict.fromkeys(view.game.jokers) if view.me.runs(each)]
    mine.sort(key=lambda holder: holder != (view.me.acting or BUSTER))
    return [Option(each, BUSTER if each == BUSTER else view.name_of(each)) for each in mine]


def _challenged(context: Context) -> list[Option]:
    return [
        Option(each.character, context.view.name_of(each.character)) for each in context.game(State).pending
    ]


class PlayJoker(Move, frozen=True):
    """Play a Joker, and say what luck it brings, to you or to anyone."""

    word = "joker"
    example = "/joker Mara so A laundry cart is passing underneath."
    holder: Annotated[str, Arg(Pick("holder", _holders), "whose Joker")] = ""
    skips: Annotated[
        str, Arg(Pick("character", _challenged), "whose waiting challenge it replaces", key="skips")
    ] = ""
    luck: Annotated[str, Arg(Prose("TEXT", 4000), "what happens", key="so")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return (
            None if _holders(Context(view, {})) else "You hold no Joker. They are earned with /award or /buy."
        )

    def decide(self, turn: Turn[State]) -> None:
        holder = self.holder or _holders(Context(turn.view(), {}))[0].value
        held, name = list(turn.state.jokers), holder_name(turn.state, holder)
        held.remove(holder)
        whose = "the" if self.skips in ("", holder) else f"{holder_name(turn.state, self.skips)}'s"
        instead = f" in place of {whose} challenge" if self.skips else ""
        turn.emit(JokersMoved(tuple(held), note=f"{name} plays a Joker{instead}.", rule="jokers"), EVERYONE)
        if self.skips:
            dequeue(turn, self.skips)
        if self.luck:
            turn.emit(
                Said(BUSTER, self.luck) if holder == BUSTER else Said(name, self.luck, holder), EVERYONE
            )


MOVES = (PlayJoker,)
