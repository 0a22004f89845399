"""People, the seats that they hold, and who may see what."""

from typing import Literal

from msgspec import Struct

Role = Literal["gm", "player", "spectator"]
_ROLES_BY_RANK: tuple[Role, ...] = ("gm", "player", "spectator")


class Person(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    # A host can invite and remove people, but sees no more secrets than their seat allows.
    host: bool = False


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    person: str
    role: Role


class Viewer(Struct, frozen=True):
    """A person as the rules see them: all their seats together, and whom they act as."""

    person: str
    name: str
    role: Role
    host: bool = False
    characters: frozenset[str] = frozenset()
    acting: str | None = None
    # The name of an NPC who is not in the cast, if they speak as one.
    voice: str = ""

    @property
    def gm(self) -> bool:
        return self.role == "gm"

    def runs(self, character: str) -> bool:
        return self.gm or character in self.characters


ONLOOKER = Viewer("", "", "spectator")


class Audience(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Who is shown an event. With nothing marked, nobody is."""

    everyone: bool = False
    gm: bool = False
    people: tuple[str, ...] = ()
    # Whoever controls these now, so that a secret follows a character to a new player.
    characters: tuple[str, ...] = ()

    def includes(self, viewer: Viewer) -> bool:
        return (
            self.everyone
            or (self.gm and viewer.gm)
            or viewer.person in self.people
            or not viewer.characters.isdisjoint(self.characters)
        )


EVERYONE = Audience(everyone=True)
GM_ONLY = Audience(gm=True)


class CastEntry(Struct, frozen=True):
    """What shared code knows of a character, in any game. Only playable ones can be handed to a player."""

    id: str
    name: str
    audience: Audience
    playable: bool = True

    @property
    def hidden(self) -> bool:
        return not self.audience.everyone


class Roster(Struct, frozen=True):
    """Who belongs at the table. Undo never touches it."""

    people: dict[str, Person] = {}
    seats: dict[str, Seat] = {}
    # Character id to seat id. A character that is not here is free.
    control: dict[str, str] = {}
    real_chance: bool = False
    paused: bool = False

    def seats_of(self, person: str) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.person == person]

    def role_of(self, person: str) -> Role | None:
        """The highest role among a person's seats, or None for someone who holds none."""
        held = {seat.role for seat in self.seats_of(person)}
        return next((role for role in _ROLES_BY_RANK if role in held), None)

    def player_of(self, character: str) -> Person | None:
        seat = self.seats.get(self.control.get(character, ""))
        return self.people[seat.person] if seat else None
