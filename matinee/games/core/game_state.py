"""What the state of a game is built on: its characters, and the requests that wait for an answer."""

from typing import Generic, Self

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from matinee.games.core.seats import EVERYONE, GM_ONLY, Audience, CastEntry, Viewer


class GameState(Struct, frozen=True):
    """The base of a game's own state. Shared code stores it, and uses only these methods."""

    def cast(self) -> list[CastEntry]:
        """Everyone who can be spoken as, opposition included."""
        raise NotImplementedError

    def member(self, character: str) -> object:
        """All that is known of someone in the cast, for `Game.restore` to bring back."""
        raise NotImplementedError

    def without_character(self, character: str) -> Self:
        """The state once someone in the cast has left, with whatever depended on them gone too."""
        raise NotImplementedError


class BaseSheet(Struct, frozen=True, forbid_unknown_fields=True):
    """A character as its player wrote it, apart from its state in play. Its fields are a file's keys."""

    name: str


SheetT = TypeVar("SheetT", bound=BaseSheet, default=BaseSheet, covariant=True)


class BaseCharacter(Struct, Generic[SheetT], frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: str
    sheet: SheetT
    # One of the GM's own, whom no player can take. A game may call them threats or extras.
    npc: bool = False
    hidden: bool = False

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.hidden else EVERYONE


class Pending(Struct, frozen=True, forbid_unknown_fields=True):
    """A request that waits for an answer, such as a roll that the GM has called for."""

    @property
    def key(self) -> str:
        """A request takes the place of any that has the same key."""
        raise NotImplementedError


CharacterT = TypeVar("CharacterT", bound=BaseCharacter, default=BaseCharacter)
PendingT = TypeVar("PendingT", bound=Pending, default=Pending)


class CastState(GameState, Generic[CharacterT, PendingT], frozen=True):
    """The state of a game whose characters have sheets."""

    characters: dict[str, CharacterT] = {}
    # Oldest first.
    pending: tuple[PendingT, ...] = ()

    @property
    def party(self) -> list[CharacterT]:
        return [each for each in self.characters.values() if not each.npc]

    @property
    def npcs(self) -> list[CharacterT]:
        return [each for each in self.characters.values() if each.npc]

    def cast(self) -> list[CastEntry]:
        return [
            CastEntry(each.id, each.name, each.audience, not each.npc) for each in self.characters.values()
        ]

    def member(self, character: str) -> object:
        return self.characters[character]

    def characters_seen_by(self, viewer: Viewer) -> dict[str, CharacterT]:
        return {id: each for id, each in self.characters.items() if each.audience.includes(viewer)}

    def with_character(self, character: CharacterT) -> Self:
        return replace(self, characters=self.characters | {character.id: character})

    def without_character(self, character: str) -> Self:
        return replace(self, characters={id: each for id, each in self.characters.items() if id != character})
