"""Narration, table talk and whispers, and mending a typo in them."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated

from matinee.games.core.aside import Aside
from matinee.games.core.events import Event, Said, SaidAside
from matinee.games.core.kinds import Context, Option, Pick, Prose
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, Audience
from matinee.games.core.story import Line, Shown
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

_MENDABLE_LINES = 200


class Whispered(Event, frozen=True, tag="whispered"):
    speaker: str
    listener: str
    text: str

    def lines(self) -> Sequence[Line]:
        return [Line("aside", self.text, f"{self.speaker} to {self.listener}")]


class Mended(Event, frozen=True, tag="mended"):
    target: int
    text: str

    def lines(self) -> Sequence[Line]:
        return [Line("mend", self.text, amends=self.target)]


class Say(Move, frozen=True):
    """Narrate, as whoever you are acting as."""

    entry = "talk"
    text: Annotated[str, Arg(Prose())]

    def decide(self, turn: Turn) -> None:
        speaker = turn.me.acting
        # A hidden threat's name is a secret even when it speaks.
        hidden = any(each.id == speaker and not each.audience.everyone for each in turn.view().cast)
        name = "A voice" if hidden else turn.view().name_of(speaker)
        turn.emit(Said(name, self.text, None if hidden else speaker), EVERYONE)


def _listeners(context: Context) -> list[Option]:
    view, roster = context.view, context.view.roster
    people = [
        Option(person.id, person.name) for person in roster.people.values() if roster.role_of(person.id)
    ]
    roles = [Option(seat.person, view.rules.gm_title) for seat in roster.seats.values() if seat.role == "gm"]
    players = [(each, roster.player_of(each.id)) for each in view.cast]
    characters = [Option(player.id, each.name, player.name) for each, player in players if player]
    return [option for option in dict.fromkeys(people + roles + characters) if option.value != view.me.person]


class Whisper(Move, frozen=True):
    """Say something to one person alone."""

    word = "whisper"
    who = Who.ANYONE
    entry = "talk"
    person: Annotated[str, Arg(Pick("person", _listeners))]
    text: Annotated[str, Arg(Prose())]

    @classmethod
    def barred(cls, view: View) -> str | None:
        return None if _listeners(Context(view, {})) else "Nobody else has a seat at this table."

    def decide(self, turn: Turn) -> None:
        listener = turn.table.roster.people[self.person]
        audience = Audience(people=(turn.me.person, listener.id))
        turn.emit(Whispered(turn.me.name, listener.name, self.text), audience)


def my_lines(view: View) -> list[Shown]:
    """The recent lines that I spoke and so may mend, newest first."""
    return [
        shown
        for shown in islice(view.story.backward(), _MENDABLE_LINES)
        if shown.person == view.me.person and shown.line.speaker and shown.line.kind in ("speech", "aside")
    ]


class Mend(Move, frozen=True):
    """Replace your last line, to mend a typo."""

    word = "mend"
    who = Who.ANYONE
    entry = "talk"
    text: Annotated[str, Arg(Prose())]
    # An earlier line of mine, by its entry.
    target: int | None = None

    @classmethod
    def barred(cls, view: View) -> str | None:
        return None if my_lines(view) else "You have no recent line to mend."

    def decide(self, turn: Turn) -> None:
        shown = next((each for each in my_lines(turn.view()) if self.target in (None, each.entry)), None)
        if shown is None:
            raise Illegal("You can mend only your own recent lines.")
        # A mend shows only through the line that it amends, so a private line's mend needs no listeners.
        turn.emit(Mended(shown.entry, self.text), EVERYONE)


MOVES = (Aside, Whisper, Mend)
EVENTS = (SaidAside, Whispered, Mended)
