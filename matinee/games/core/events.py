"""The base of the events that a table's file holds, and the events that any game may emit."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.edits import Edit, edited
from matinee.games.core.game_state import BaseCharacter, CastState, CharacterT, GameState, PendingT
from matinee.games.core.seats import Roster
from matinee.games.core.story import Line, LineKind, Tone


class Event(Struct, frozen=True, forbid_unknown_fields=True, tag_field="event"):
    """Something that happened. A subclass names its own `tag`, which is part of the file format.

    An event holds its outcome and all that its wording needs. Neither `apply` nor `lines` draws anything or
    calls on a game's `rules`, so a table reads the same after a rule is corrected.
    """

    # Which part of the table's state `apply` takes and returns.
    part: ClassVar[Literal["game", "desk", "roster", "papers", "macros"]] = "game"

    # `Any`, since a subclass takes the state of its own game.
    def apply(self, state: Any) -> Any:
        return state

    def lines(self) -> Sequence[Line]:
        return ()


class Said(Event, frozen=True, tag="said"):
    speaker: str
    text: str
    character: str | None = None

    def lines(self) -> Sequence[Line]:
        return [Line("speech", self.text, self.speaker)]


class SaidAside(Event, frozen=True, tag="aside"):
    speaker: str
    text: str

    def lines(self) -> Sequence[Line]:
        return [Line("aside", self.text, self.speaker)]


class Assigned(Event, frozen=True, tag="assigned"):
    """A character is given to a player's seat, or left with no player."""

    part = "roster"
    character: str
    seat: str | None

    def apply(self, state: Roster) -> Roster:
        control = {
            character: seat for character, seat in state.control.items() if character != self.character
        }
        return replace(state, control=control | ({self.character: self.seat} if self.seat else {}))


class NoteEvent(Event, frozen=True, kw_only=True, omit_defaults=True):
    """An event that the story tells of in one sentence, if at all. The sentence is saved as it was worded."""

    note: str = ""
    # The id of the rule that the rules screen opens at.
    rule: str = ""
    tone: Tone = ""
    # Bookkeeping stays out of an exported story.
    bookkeeping: bool = False

    @property
    def npc(self) -> str:
        """The name of the NPC whom it is about, if any."""
        return ""

    def lines(self) -> Sequence[Line]:
        if not self.note:
            return ()
        kind: LineKind = "system" if self.bookkeeping else "note"
        return [Line(kind, self.note, tone=self.tone, rule=self.rule, npc=self.npc)]


class Announced(NoteEvent, frozen=True, tag="announced"):
    """A sentence in the story, which changes nothing."""


class CharacterSaved(NoteEvent, Generic[CharacterT], frozen=True, tag="character-saved"):
    """A character joins the cast, or is replaced whole. A game lists it as `CharacterSaved[Character]`."""

    character: CharacterT

    @property
    def npc(self) -> str:
        return self.character.name if self.character.npc else ""

    def apply(self, state: CastState[CharacterT]) -> CastState[CharacterT]:
        return state.with_character(self.character)


class CharacterChanged(NoteEvent, frozen=True, tag="character-changed"):
    character: str
    edits: tuple[Edit, ...]
    npc_name: str = ""

    @property
    def npc(self) -> str:
        return self.npc_name

    def apply(self, state: CastState) -> CastState:
        return state.with_character(edited(state.characters[self.character], self.edits))


class CharacterLeft(NoteEvent, frozen=True, tag="character-left"):
    character: str

    def apply(self, state: GameState) -> GameState:
        return state.without_character(self.character)


class PendingSet(NoteEvent, Generic[PendingT], frozen=True, tag="pending-set"):
    """A request is made, or moves on a step and keeps its place. A game lists it with its own request."""

    request: PendingT

    def apply(self, state: CastState[BaseCharacter, PendingT]) -> CastState[BaseCharacter, PendingT]:
        by_key = {each.key: each for each in (*state.pending, self.request)}
        return replace(state, pending=tuple(by_key.values()))


class PendingClosed(NoteEvent, frozen=True, tag="pending-closed"):
    """A request is answered, replaced or called off."""

    key: str

    def apply(self, state: CastState) -> CastState:
        return replace(state, pending=tuple(each for each in state.pending if each.key != self.key))
