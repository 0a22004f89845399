"""Who sits at the table, and who plays whom."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.events import Assigned, Event
from matinee.games.core.kinds import Context, Name, Option, Pick
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, CastEntry, Person, Role, Roster, Seat
from matinee.games.core.story import Line
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold

# The id of the person at the keyboard where the table was made.
HOST = "host"
# The id of Matinee itself, which holds the GM's seat for someone who plays alone.
HOUSE = "house"
PAUSE_NEWS = "Someone asks for a pause."


class Seated(Event, frozen=True, tag="seated"):
    part = "roster"
    person: Person
    seat: Seat

    def apply(self, state: Roster) -> Roster:
        people, seats = state.people | {self.person.id: self.person}, state.seats | {self.seat.id: self.seat}
        return replace(state, people=people, seats=seats)

    def lines(self) -> Sequence[Line]:
        return () if self.person.id == HOST else [Line("system", f"{self.person.name} takes a seat.")]


class Unseated(Event, frozen=True, tag="unseated"):
    """The person stays in the roster, since the story speaks of them. Their characters are set free."""

    part = "roster"
    person: Person

    def apply(self, state: Roster) -> Roster:
        seats = {key: seat for key, seat in state.seats.items() if seat.person != self.person.id}
        control = {character: seat for character, seat in state.control.items() if seat in seats}
        return replace(state, seats=seats, control=control)

    def lines(self) -> Sequence[Line]:
        return [Line("system", f"{self.person.name} no longer has a seat.")]


class SeatChanged(Event, frozen=True, tag="seat-changed"):
    part = "roster"
    seat: Seat
    # What the story says of it, if anything.
    news: str = ""

    def apply(self, state: Roster) -> Roster:
        return replace(state, seats=state.seats | {self.seat.id: self.seat})

    def lines(self) -> Sequence[Line]:
        return [Line("system", self.news)] if self.news else ()


class Renamed(Event, frozen=True, tag="renamed"):
    part = "roster"
    person: Person
    was: str

    def apply(self, state: Roster) -> Roster:
        return replace(state, people=state.people | {self.person.id: self.person})

    def lines(self) -> Sequence[Line]:
        return [Line("system", f"{self.was} is now called {self.person.name}.")]


class Recast(Event, frozen=True, tag="recast"):
    """Tells the story that a character changed hands. An `Assigned` event makes the change."""

    character: str
    player: str = ""

    def lines(self) -> Sequence[Line]:
        text = f"{self.player} plays {self.character}." if self.player else f"{self.character} is free."
        return [Line("system", text)]


class PauseSignalled(Event, frozen=True, tag="pause-signalled"):
    part = "roster"
    raised: bool

    def apply(self, state: Roster) -> Roster:
        return replace(state, paused=self.raised)

    def lines(self) -> Sequence[Line]:
        return [Line("system", PAUSE_NEWS if self.raised else "Play goes on.")]


def seated(roster: Roster) -> list[Person]:
    holders = {seat.person for seat in roster.seats.values()} - {HOUSE}
    return [person for person in roster.people.values() if person.id in holders]


def free_characters(view: View) -> list[CastEntry]:
    return [each for each in view.cast if each.playable and each.id not in view.roster.control]


def characters_of(view: View, person: str) -> list[CastEntry]:
    """Those handed to a person, apart from any that they run as GM or host."""
    seats = {seat.id for seat in view.roster.seats_of(person)}
    return [each for each in view.cast if view.roster.control.get(each.id) in seats]


def nobody_else(view: View) -> str | None:
    return (
        None if len(seated(view.roster)) > 1 else "Nobody else has a seat. /host opens the table to friends."
    )


def check_person_name(view: View, person: str, name: str) -> None:
    if any(each.id != person and fold(each.name) == fold(name) for each in view.roster.people.values()):
        raise Illegal(f"Someone at this table is already called {name}.")
    if person != HOST and fold(name) == fold(view.rules.gm_title):
        raise Illegal(f"{view.rules.gm_title} is a title at this table. Choose another name.")


def _recast(turn: Turn, character_id: str, person: str | None) -> None:
    character = next(each for each in turn.view().cast if each.id == character_id)
    seat = _player_seat(turn, person).id if person else None
    turn.emit(Assigned(character.id, seat), character.audience)
    turn.emit(
        Recast(character.name, turn.table.roster.people[person].name if person else ""), character.audience
    )


def _player_seat(turn: Turn, person: str) -> Seat:
    """A person's seat as a player, which is made if they only watched or only ran the game."""
    seats = {seat.role: seat for seat in turn.table.roster.seats_of(person)}
    if "player" not in seats:
        seats["player"] = Seat(
            seats["spectator"].id if "spectator" in seats else turn.new_id(), person, "player"
        )
        turn.emit(SeatChanged(seats["player"]), EVERYONE)
    return seats["player"]


class Found(Move, frozen=True):
    """Seat the host at a new table."""

    def decide(self, turn: Turn) -> None:
        gm_title = turn.rules.gm_title
        seat = Seat(turn.new_id(), HOST, "gm" if gm_title else "player")
        turn.emit(Seated(Person(HOST, gm_title or "Host", host=True), seat), EVERYONE)


class Admit(Move, frozen=True):
    """Seat a new person, and hand them a character if one is named."""

    who = Who.GM_OR_HOST
    entry = "admin"
    person: str
    name: Annotated[str, Arg(Name())]
    role: Role = "player"
    character: str | None = None

    def decide(self, turn: Turn) -> None:
        check_person_name(turn.view(), self.person, self.name)
        if turn.table.roster.role_of(self.person):
            raise Illegal(f"{self.name} already has a seat.")
        seat = Seat(turn.new_id(), self.person, self.role)
        turn.emit(Seated(Person(self.person, self.name), seat), EVERYONE)
        if self.character:
            turn.emit(Assigned(self.character, seat.id), EVERYONE)


class Unseat(Move, frozen=True):
    """Take a guest's seats away. If one is the GM's, it goes back to the host."""

    who = Who.GM_OR_HOST
    entry = "admin"
    person: str

    def decide(self, turn: Turn) -> None:
        roster = turn.table.roster
        if self.person == HOST:
            raise Illegal("The host cannot be removed.")
        if roster.role_of(self.person) == "gm":
            HandOver(HOST).decide(turn)
        turn.emit(Unseated(roster.people[self.person]), EVERYONE)


def _everyone(context: Context) -> list[Option]:
    return [Option(person.id, person.name) for person in seated(context.view.roster)]


class Give(Move, frozen=True):
    """Hand a character to a player. With nobody named, leave it free for anyone to take."""

    word = "give"
    example = "/give {hero} to Ana"
    who = Who.GM_OR_HOST
    entry = "admin"
    character: Annotated[str, Arg(ANY_CHARACTER)]
    player: Annotated[
        str, Arg(Pick("person", _everyone), "who will play them; a spectator becomes a player", key="to")
    ] = ""

    @classmethod
    def barred(cls, view: View) -> str | None:
        return nobody_else(view)

    def decide(self, turn: Turn) -> None:
        player = turn.table.roster.player_of(self.character)
        if self.player != (player.id if player else ""):
            _recast(turn, self.character, self.player or None)


FREE_CHARACTER = Pick(
    "free character", lambda context: [Option(each.id, each.name) for each in free_characters(context.view)]
)


class Take(Move, frozen=True):
    """Choose a free character to play."""

    word = "take"
    example = "/take {hero}"
    entry = "admin"
    character: Annotated[str, Arg(FREE_CHARACTER)]

    @classmethod
    def barred(cls, view: View) -> str | None:
        if view.me.gm:
            return f"The {view.rules.gm_title} runs everyone already. /as speaks as one of them."
        # A character's player sees their secrets, so nobody may read them all by taking each character in
        # turn.
        if mine := characters_of(view, view.me.person):
            return f"You play {mine[0].name}. The {view.rules.gm_title or 'host'} can /give you another."
        return nobody_else(view) or (
            None if free_characters(view) else f"No {view.rules.character_noun} is free."
        )

    def decide(self, turn: Turn) -> None:
        _recast(turn, self.character, turn.me.person)


def _successors(context: Context) -> list[Option]:
    return [each for each in _everyone(context) if context.view.roster.role_of(each.value) != "gm"]


class HandOver(Move, frozen=True):
    """Make someone else the GM. They will see all of the GM's secrets."""

    word = "handover"
    example = "/handover Ana"
    who = Who.GM_OR_HOST
    entry = "admin"
    person: Annotated[str, Arg(Pick("person", _successors))]

    @classmethod
    def barred(cls, view: View) -> str | None:
        if view.roster.role_of(HOUSE):
            return f"Matinee is the {view.rules.gm_title} of a solo game, so the seat cannot be handed over."
        return nobody_else(view) if view.rules.gm_title else "This game has no GM."

    def decide(self, turn: Turn) -> None:
        roster, title = turn.table.roster, turn.rules.gm_title
        seat = next(seat for seat in roster.seats.values() if seat.role == "gm")
        _player_seat(turn, seat.person)
        # A host who never gave a name is called by the GM's title, which now belongs to someone else.
        if (leaving := roster.people[seat.person]).name == title:
            turn.emit(Renamed(replace(leaving, name=unused_person_name(roster, "Host")), title), EVERYONE)
        news = f"{roster.people[self.person].name} is now the {title}."
        turn.emit(SeatChanged(replace(seat, person=self.person), news), EVERYONE)


def unused_person_name(roster: Roster, wanted: str) -> str:
    taken = {fold(person.name) for person in roster.people.values()}
    names = (f"{wanted[:50]} {number}" if number > 1 else wanted for number in range(1, len(taken) + 2))
    return next(name for name in names if fold(name) not in taken)


class Rename(Move, frozen=True):
    """Change your own name at the table."""

    word = "name"
    example = "/name Sam"
    who = Who.ANYONE
    entry = "admin"
    name: Annotated[str, Arg(Name())]

    def decide(self, turn: Turn) -> None:
        me = turn.table.roster.people[turn.me.person]
        check_person_name(turn.view(), me.id, self.name)
        # Someone with no character speaks under their own name.
        for each in turn.view().cast:
            if fold(each.name) == fold(self.name) and not turn.me.runs(each.id):
                raise Illegal(f"{each.name} is in the cast, and not yours. Choose another name.")
        if self.name != me.name:
            turn.emit(Renamed(replace(me, name=self.name), me.name), EVERYONE)


class Signal(Move, frozen=True):
    """Raise or lower the pause signal. It is always made in the host's name, whoever asked."""

    who = Who.GM_OR_HOST
    entry = "admin"
    raised: bool

    def decide(self, turn: Turn) -> None:
        if self.raised != turn.table.roster.paused:
            turn.emit(PauseSignalled(self.raised), EVERYONE)


MOVES = (Admit, Give, Take, HandOver, Rename)
EVENTS = (Seated, Unseated, SeatChanged, Renamed, Recast, PauseSignalled)
