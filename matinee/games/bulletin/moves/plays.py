"""Playing the Event cards, and rerolling one that has nobody to be played on."""

from typing import Annotated, ClassVar

from matinee.games.bulletin.events.cards import (
    BackstoryBegan,
    Eliminated,
    Entered,
    HookPlayed,
    MeanwhileBegan,
    MiscPlayed,
    Switched,
)
from matinee.games.bulletin.events.chapters import Rerolled
from matinee.games.bulletin.moves.fields import (
    Legal,
    Newcomer,
    all_columns,
    card_options,
    character_in_play,
    entry_column,
)
from matinee.games.bulletin.moves.speaking import SpeakersMove, breathe
from matinee.games.bulletin.rules.cards import CARD_FOR_DIE, MISC_NEWS, card_text, dead_cards, place_of
from matinee.games.bulletin.rules.cast_limits import (
    destinations,
    is_dead,
    why_no_adding,
    why_no_backstory,
    why_no_eliminating,
    why_no_meanwhile,
    why_not_added,
    why_not_eliminated,
    why_not_switched,
    why_not_switched_to,
)
from matinee.games.bulletin.state import ROLES, Backstory, CardName, Column, State, act_name
from matinee.games.core.kinds import Context, Option, Prose
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Malformed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted, listed


class Play(SpeakersMove, frozen=True):
    card: ClassVar[CardName]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if reason := super().barred(view):
            return reason
        state = view.game
        if all(card.name != cls.card for card in state.hand(state.up).values()):
            return f"{state.author(state.up).name} holds no {cls.card} card."
        if state.turn.events >= state.turn.spent + state.turn.breaths_left:
            return "Each Event takes a breath, and this turn has none to spare. Keep it for your next turn."
        if is_dead(state, cls.card):
            asks = f"{act_name(state.act)}: {card_text(cls.card, state.act)}"
            return f"This {cls.card} has no legal target ({asks}). Keep it for later, or /reroll it."
        return cls.why_not_now(state)

    @classmethod
    def why_not_now(cls, state: State) -> str | None:
        return None

    def _played(self, state: State) -> tuple[int, int, str]:
        """The fields that every card's event begins with."""
        return place_of(self.card, state.hand(state.up)), state.turn.number, state.author(state.up).name


class Cast(Play, frozen=True):
    """Play CAST to add someone to the story: a stock character, or anyone you invent."""

    word = "cast"
    example = "/cast Baron Krupt as villain"
    card = "CAST"
    character: Annotated[str, Arg(Newcomer(why_not_added), "any name, or one that /stock describes")]
    column: Annotated[Column, Arg(entry_column(why_not_added), key="as")]

    @classmethod
    def why_not_now(cls, state: State) -> str | None:
        return why_no_adding(state)

    def make(self, turn: Turn[State]) -> None:
        returning = self.character in turn.state.eliminated
        turn.emit(Entered(*self._played(turn.state), self.character, self.column, returning), EVERYONE)


class Eliminate(Play, frozen=True):
    """Play CAST to eliminate someone, from Act II on."""

    word = "eliminate"
    example = "/eliminate Krupt"
    card = "CAST"
    character: Annotated[str, Arg(character_in_play(why_not_eliminated))]

    @classmethod
    def why_not_now(cls, state: State) -> str | None:
        if any(not why_not_eliminated(state, name) for name in state.in_play):
            return None
        return why_no_eliminating(state) or "There is no Neutral or Villain to eliminate. /cast one."

    def make(self, turn: Turn[State]) -> None:
        turn.emit(Eliminated(*self._played(turn.state), self.character), EVERYONE)


def _why_not_there(context: Context, column: Column) -> str | None:
    state, name = context.game(State), context.value("character", "")
    return why_not_switched_to(state, name, column) if name in state.in_play else None


class Switch(Play, frozen=True):
    """Play SWITCH to move someone to the next column."""

    word = "switch"
    example = "/switch Vesper"
    card = "SWITCH"
    character: Annotated[str, Arg(character_in_play(why_not_switched))]
    column: Annotated[
        Column | None,
        Arg(
            Legal("column", all_columns, _why_not_there),
            "where they go, if they could go either way",
            key="to",
        ),
    ] = None

    def make(self, turn: Turn[State]) -> None:
        state = turn.state
        columns = [self.column] if self.column else destinations(state, self.character)
        if len(columns) > 1:
            either = listed((f"“to {ROLES[column]}”" for column in columns), "or")
            raise Malformed(f"{self.character} could go either way. Add {either}.")
        was = state.in_play[self.character]
        turn.emit(Switched(*self._played(state), self.character, was, columns[0]), EVERYONE)


def legal_switches(state: State) -> list[Option[Switch]]:
    return [
        Option(Switch(name, column), name, f"{ROLES[standing]} → {ROLES[column]}")
        for name, standing in state.in_play.items()
        for column in destinations(state, name)
    ]


class TellBackstory(Play, frozen=True):
    """Play BACKSTORY to begin a flashback, or in Act III a Villain's monologue."""

    word = "backstory"
    example = "/backstory Miranda"
    card = "BACKSTORY"
    character: Annotated[str, Arg(character_in_play(why_no_backstory))]

    def make(self, turn: Turn[State]) -> None:
        state = turn.state
        backstory = Backstory(
            "monologue" if state.act == 3 else "flashback", self.character, state.turn.number
        )
        turn.emit(BackstoryBegan(*self._played(state), backstory), EVERYONE)


class Meanwhile(Play, frozen=True):
    """Play MEANWHILE to cut to someone else in this Location."""

    word = "meanwhile"
    example = "/meanwhile Miranda"
    card = "MEANWHILE"
    character: Annotated[str, Arg(character_in_play(why_no_meanwhile))]

    def make(self, turn: Turn[State]) -> None:
        turn.emit(MeanwhileBegan(*self._played(turn.state), self.character), EVERYONE)


class Misc(Play, frozen=True):
    """Play MISC: by Act, a change of weather, a new objective, or a desperate act or catastrophe."""

    word = "misc"
    example = "/misc Fog rolls up from the river."
    card = "MISC"
    what: Annotated[str, Arg(Prose("WHAT", 200), "a few words, for the synopsis of a turn told aloud")] = ""

    def make(self, turn: Turn[State]) -> None:
        turn.emit(MiscPlayed(*self._played(turn.state), MISC_NEWS[turn.state.act], self.what), EVERYONE)


class Hook(Play, frozen=True):
    """Play the Hook to end the Chapter: on the line just spoken, or if there is none, on the next."""

    word = "hook"
    example = "/hook Then the lights went out."
    card = "HOOK"
    last_line: Annotated[str, Arg(Prose("LINE"), "one more breath to end on")] = ""

    @classmethod
    def why_not_now(cls, state: State) -> str | None:
        if left := state.events_left:
            waiting = listed(f"{state.author(card.holder).name}'s {card.name}" for card in left)
            return f"The Hook waits for every other Event. {counted(len(left), 'is', 'are')} left: {waiting}."
        if state.last_event_turn == state.turn.number:
            return "The Hook waits for a turn after the one with the last Event."
        return None

    def make(self, turn: Turn[State]) -> None:
        turn.emit(HookPlayed(*self._played(turn.state)), EVERYONE)
        if self.last_line:
            breathe(turn, self.last_line)


def _why_no_reroll(context: Context, card: CardName) -> str | None:
    dead = is_dead(context.game(State), card)
    return None if dead else f"Only an Event with no legal target is rerolled, and this {card} can be played."


_DEAD_CARD = Legal(
    "card", lambda at: card_options(at.game(State), at.game(State).hand(at.game(State).up)), _why_no_reroll
)


class Reroll(SpeakersMove, frozen=True):
    """Reroll an Event of yours that has no legal target, until it is one that has."""

    word = "reroll"
    example = "/reroll switch"
    draws = True
    card: Annotated[CardName | None, Arg(_DEAD_CARD, "left out, your first card with no legal target")] = None

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        none = "Only an Event with no legal target is rerolled, and you hold none."
        return super().barred(view) or (None if dead_cards(view.game) else none)

    def make(self, turn: Turn[State]) -> None:
        state = turn.state
        was = now = self.card or dead_cards(state)[0]
        dice: list[int] = []
        while is_dead(state, now):
            dice.append(turn.chance.die(6, f"In place of the dead {now}"))
            now = CARD_FOR_DIE[dice[-1]]
        place, name = place_of(was, state.hand(state.up)), state.author(state.up).name
        turn.emit(Rerolled(place, name, was, now, card_text(now, state.act), tuple(dice)), EVERYONE)


PLAYS: tuple[type[Play], ...] = (Cast, Eliminate, Switch, TellBackstory, Meanwhile, Misc, Hook)
MOVES = (*PLAYS, Reroll)
