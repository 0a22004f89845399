"""Playing the Event cards, and rerolling one that has nobody to be played on."""

from typing import Annotated, ClassVar

from matinee.games.bulletin import card_events, limits
from matinee.games.bulletin.casting import Newcomer, entry_column, in_play
from matinee.games.bulletin.chapter_events import Rerolled
from matinee.games.bulletin.drafting import card_options, place_of
from matinee.games.bulletin.moves import Legal, all_columns
from matinee.games.bulletin.speaking import SpeakersMove, breathe
from matinee.games.bulletin.state import COLUMNS, Backstory, CardName, Column, Novel
from matinee.games.bulletin.wording import CARD_FOR_DIE, ROLES, act_name, card_text
from matinee.games.core.kinds import Context, Prose
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Malformed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted, listed


class Play(SpeakersMove, frozen=True):
    card: ClassVar[CardName]

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        if reason := super().barred(view):
            return reason
        novel = view.game
        if all(card.name != cls.card for card in novel.hand(novel.up).values()):
            return f"{novel.author(novel.up).name} holds no {cls.card} card."
        if novel.turn.events >= novel.turn.spent + novel.turn.breaths_left:
            return "Each Event takes a breath, and this turn has none to spare."
        if limits.is_dead(novel, cls.card):
            asks = f"{act_name(novel.act)}: {card_text(cls.card, novel.act)}"
            return f"This {cls.card} has no legal target ({asks}). Keep it for later, or /reroll it."
        return cls.why_not_now(novel)

    @classmethod
    def why_not_now(cls, novel: Novel) -> str | None:
        return None

    def _played(self, novel: Novel) -> tuple[int, int, str]:
        """The fields that every card's event begins with."""
        return place_of(self.card, novel.hand(novel.up)), novel.turn.number, novel.author(novel.up).name


class Cast(Play, frozen=True):
    """Play CAST to add someone to the story: a stock character, or anyone you invent."""

    word = "cast"
    card = "CAST"
    character: Annotated[str, Arg(Newcomer(limits.why_not_added), "a stock character, or any name")]
    column: Annotated[Column, Arg(entry_column(limits.why_not_added), key="as")]

    @classmethod
    def why_not_now(cls, novel: Novel) -> str | None:
        return limits.why_no_adding(novel)

    def make(self, turn: Turn[Novel]) -> None:
        returning = self.character in turn.state.eliminated
        turn.emit(
            card_events.Entered(*self._played(turn.state), self.character, self.column, returning), EVERYONE
        )


class Eliminate(Play, frozen=True):
    """Play CAST to eliminate someone, from Act II on."""

    word = "eliminate"
    card = "CAST"
    character: Annotated[str, Arg(in_play(limits.why_not_eliminated))]

    @classmethod
    def why_not_now(cls, novel: Novel) -> str | None:
        if any(not limits.why_not_eliminated(novel, name) for name in novel.cast):
            return None
        return limits.why_no_eliminating(novel) or "There is no Neutral or Villain to eliminate. /cast one."

    def make(self, turn: Turn[Novel]) -> None:
        turn.emit(card_events.Eliminated(*self._played(turn.state), self.character), EVERYONE)


def destinations(novel: Novel, name: str) -> list[Column]:
    return [column for column in COLUMNS if not limits.why_not_switched_to(novel, name, column)]


def _why_not_there(context: Context, column: Column) -> str | None:
    novel, name = context.view.game, context.values.get("character", "")
    return limits.why_not_switched_to(novel, name, column) if name in novel.cast else None


class Switch(Play, frozen=True):
    """Play SWITCH to move someone to the next column."""

    word = "switch"
    card = "SWITCH"
    character: Annotated[str, Arg(in_play(limits.why_not_switched))]
    column: Annotated[
        Column | None, Arg(Legal("column", all_columns, _why_not_there), "needed if there are two", key="to")
    ] = None

    def make(self, turn: Turn[Novel]) -> None:
        novel = turn.state
        columns = [self.column] if self.column else destinations(novel, self.character)
        if len(columns) > 1:
            either = listed((f"“to {ROLES[column]}”" for column in columns), "or")
            raise Malformed(f"{self.character} could go either way. Add {either}.")
        was = novel.cast[self.character]
        turn.emit(card_events.Switched(*self._played(novel), self.character, was, columns[0]), EVERYONE)


class TellBackstory(Play, frozen=True):
    """Play BACKSTORY to begin a flashback, or in Act III a Villain's monologue."""

    word = "backstory"
    card = "BACKSTORY"
    character: Annotated[str, Arg(in_play(limits.why_no_backstory))]

    def make(self, turn: Turn[Novel]) -> None:
        novel = turn.state
        backstory = Backstory(
            "monologue" if novel.act == 3 else "flashback", self.character, novel.turn.number
        )
        turn.emit(card_events.BackstoryBegan(*self._played(novel), backstory), EVERYONE)


class Meanwhile(Play, frozen=True):
    """Play MEANWHILE to cut to someone else in this Location."""

    word = "meanwhile"
    card = "MEANWHILE"
    character: Annotated[str, Arg(in_play(limits.why_no_meanwhile))]

    def make(self, turn: Turn[Novel]) -> None:
        turn.emit(card_events.MeanwhileBegan(*self._played(turn.state), self.character), EVERYONE)


class Misc(Play, frozen=True):
    """Play MISC: by Act, a change of weather, a new objective, or a desperate act or catastrophe."""

    word = "misc"
    card = "MISC"
    what: Annotated[str, Arg(Prose("WHAT", 200), "a few words, for the synopsis of a turn told aloud")] = ""

    def make(self, turn: Turn[Novel]) -> None:
        turn.emit(card_events.MiscPlayed(*self._played(turn.state), turn.state.act, self.what), EVERYONE)


class Hook(Play, frozen=True):
    """Play the Hook to end the Chapter: on the line just spoken, or if there is none, on the next."""

    word = "hook"
    card = "HOOK"
    last_line: Annotated[str, Arg(Prose("LINE"), "one more breath to end on")] = ""

    @classmethod
    def why_not_now(cls, novel: Novel) -> str | None:
        if left := novel.events_left:
            waiting = listed(f"{novel.author(card.holder).name}'s {card.name}" for card in left)
            return f"The Hook waits for every other Event. {counted(len(left), 'is', 'are')} left: {waiting}."
        if novel.last_event_turn == novel.turn.number:
            return "The Hook waits for a turn after the one with the last Event."
        return None

    def make(self, turn: Turn[Novel]) -> None:
        turn.emit(card_events.HookPlayed(*self._played(turn.state)), EVERYONE)
        if self.last_line:
            breathe(turn, self.last_line)


def dead_cards(novel: Novel) -> list[CardName]:
    names = dict.fromkeys(card.name for card in novel.hand(novel.up).values())
    return [name for name in names if limits.is_dead(novel, name)]


def _why_no_reroll(context: Context, card: CardName) -> str | None:
    dead = limits.is_dead(context.view.game, card)
    return None if dead else f"Only an Event with no legal target is rerolled, and this {card} can be played."


_DEAD_CARD = Legal(
    "card", lambda at: card_options(at.view.game, at.view.game.hand(at.view.game.up)), _why_no_reroll
)


class Reroll(SpeakersMove, frozen=True):
    """Reroll an Event of yours that has no legal target, until it is one that has."""

    word = "reroll"
    draws = True
    card: Annotated[CardName | None, Arg(_DEAD_CARD, "left out, the first that is dead")] = None

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        none = "Only an Event with no legal target is rerolled, and you hold none."
        return super().barred(view) or (None if dead_cards(view.game) else none)

    def make(self, turn: Turn[Novel]) -> None:
        novel = turn.state
        was = now = self.card or dead_cards(novel)[0]
        dice: list[int] = []
        while limits.is_dead(novel, now):
            dice.append(turn.chance.die(6, f"In place of the dead {now}"))
            now = CARD_FOR_DIE[dice[-1]]
        place, name = place_of(was, novel.hand(novel.up)), novel.author(novel.up).name
        turn.emit(Rerolled(place, name, was, now, novel.act, tuple(dice)), EVERYONE)


PLAYS: tuple[type[Play], ...] = (Cast, Eliminate, Switch, TellBackstory, Meanwhile, Misc, Hook)
MOVES = (*PLAYS, Reroll)
