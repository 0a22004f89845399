"""An Event card being played, and what each does to the story."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.bulletin.state import Backstory, Column, State, a_role
from matinee.games.bulletin.text.marks import Mark
from matinee.games.bulletin.text.terms import sentence
from matinee.games.core.events import Event
from matinee.games.core.story import Line


class CardPlayed(Event, frozen=True):
    place: int
    turn: int
    by: str

    def apply(self, state: State) -> State:
        state = self.change(state.with_card(self.place, played=True))
        turn = replace(state.turn, events=state.turn.events + 1, untold=True)
        return replace(state, turn=turn, last_event_turn=self.turn)

    def change(self, state: State) -> State:
        return state

    def _news(self, card: str, text: str, caption: str = "") -> Sequence[Line]:
        tag = Mark("event", self.turn, caption, sentence(text)).tag
        return [Line("result", f"{self.by} plays {card}: {sentence(text)}", rule=card.lower(), tag=tag)]


class Entered(CardPlayed, frozen=True, tag="bulletin.entered"):
    character: str
    column: Column
    returning: bool = False

    def change(self, state: State) -> State:
        eliminated = {name: column for name, column in state.eliminated.items() if name != self.character}
        return replace(state, in_play=state.in_play | {self.character: self.column}, eliminated=eliminated)

    def lines(self) -> Sequence[Line]:
        verb = "returns" if self.returning else "enters"
        return self._news("CAST", f"{self.character} {verb} as {a_role(self.column)}")


class Eliminated(CardPlayed, frozen=True, tag="bulletin.eliminated"):
    character: str

    def change(self, state: State) -> State:
        cast = dict(state.in_play)
        eliminated = state.eliminated | {self.character: cast.pop(self.character)}
        return replace(state, in_play=cast, eliminated=eliminated)

    def lines(self) -> Sequence[Line]:
        return self._news("CAST", f"{self.character} is eliminated")


class Switched(CardPlayed, frozen=True, tag="bulletin.switched"):
    character: str
    was: Column
    column: Column

    def change(self, state: State) -> State:
        return replace(state, in_play=state.in_play | {self.character: self.column})

    def lines(self) -> Sequence[Line]:
        return self._news(
            "SWITCH", f"{self.character}, once {a_role(self.was)}, is now {a_role(self.column)}"
        )


class BackstoryBegan(CardPlayed, frozen=True, tag="bulletin.backstory-began"):
    backstory: Backstory

    def change(self, state: State) -> State:
        return replace(state, backstories=(*state.backstories, self.backstory))

    def lines(self) -> Sequence[Line]:
        character = self.backstory.character
        if self.backstory.form == "monologue":
            return self._news("BACKSTORY", f"{character} begins a monologue")
        return self._news("BACKSTORY", f"A flashback opens on {character}", f"Flashback: {character}")


class MeanwhileBegan(CardPlayed, frozen=True, tag="bulletin.meanwhile-began"):
    character: str

    def change(self, state: State) -> State:
        threads = tuple(dict.fromkeys((*state.meanwhiles, self.character)))
        return replace(state, meanwhiles=threads, thread=self.character)

    def lines(self) -> Sequence[Line]:
        return self._news("MEANWHILE", f"The scene cuts to {self.character}", "Meanwhile…")


class MiscPlayed(CardPlayed, frozen=True, tag="bulletin.misc-played"):
    # What a MISC does in this Act, and the author's own few words for it.
    news: str
    what: str

    def lines(self) -> Sequence[Line]:
        return self._news("MISC", self.news + (f": {self.what}" if self.what else ""))


class HookPlayed(CardPlayed, frozen=True, tag="bulletin.hook-played"):
    def change(self, state: State) -> State:
        return replace(state, turn=replace(state.turn, hooked=True))

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.by} plays the HOOK.", rule="hook")]


EVENTS = (Entered, Eliminated, Switched, BackstoryBegan, MeanwhileBegan, MiscPlayed, HookPlayed)
