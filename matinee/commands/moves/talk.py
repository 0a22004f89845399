"""Narration, table talk and whispers, and correcting or withdrawing a line of them."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated

from matinee.commands.recipients import LISTENER, MOST_LISTENERS, addressed
from matinee.games.core.aside import Aside
from matinee.games.core.events import Event, Said, SaidAside
from matinee.games.core.kinds import Context, Many, Option, Pick, Prose
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, Audience
from matinee.games.core.story import Line, Shown
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import listed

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


class Unsaid(Event, frozen=True, tag="unsaid"):
    target: int
    by: str
    # Who said it, if that was someone else.
    whose: str = ""

    def lines(self) -> Sequence[Line]:
        text = f"{self.by} withdrew a line" + (f" by {self.whose}." if self.whose else ".")
        return [Line("withdrawal", text, amends=self.target)]


class Say(Move, frozen=True):
    """Narrate, as whoever you are acting as."""

    entry = "talk"
    text: Annotated[str, Arg(Prose())]

    def decide(self, turn: Turn) -> None:
        speaker = None if turn.me.voice else turn.me.acting
        # A hidden threat's name is a secret even when it speaks.
        hidden = any(each.id == speaker and not each.audience.everyone for each in turn.view().cast)
        name = "A voice" if hidden else turn.me.voice or turn.view().name_of(speaker)
        turn.emit(Said(name, self.text, None if hidden else speaker), EVERYONE)


class Whisper(Move, frozen=True):
    """Say something that only the people named can read; gm names the GM. Also /w."""

    word = "whisper"
    example = "/whisper Ana: You hear a click behind you."
    aliases = ("w",)
    who = Who.ANYONE
    entry = "talk"
    secret = True
    people: Annotated[
        tuple[str, ...], Arg(Many(LISTENER, MOST_LISTENERS), "gm is the GM; a colon may end the names")
    ]
    text: Annotated[str, Arg(Prose())]

    @classmethod
    def barred(cls, view: View) -> str | None:
        return (
            None
            if LISTENER.options(Context(view, {}))
            else "Nobody else has a seat at this table. /host opens it to friends."
        )

    @classmethod
    def read_start(cls, words: str, view: View) -> tuple[dict[str, object], str]:
        people, message = addressed(words, view)
        return {"people": people}, message

    def decide(self, turn: Turn) -> None:
        names = listed(turn.table.roster.people[each].name for each in self.people)
        turn.emit(Whispered(turn.me.name, names, self.text), Audience(people=(turn.me.person, *self.people)))


def _recent_talk(view: View) -> list[Shown]:
    return [shown for shown in islice(view.story.backward(), _MENDABLE_LINES) if shown.line.is_talk]


def my_lines(view: View) -> list[Shown]:
    """The recent lines that I spoke and so may mend, newest first."""
    return [shown for shown in _recent_talk(view) if shown.person == view.me.person]


class Mend(Move, frozen=True):
    """Correct your last line of narration or talk."""

    word = "mend"
    example = "/mend The door is locked."
    private_or_talk = True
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
        # A correction is seen only by those who can read the original line, so it needs no audience of its
        # own.
        turn.emit(Mended(shown.entry, self.text), EVERYONE)


def _withdrawable(view: View) -> list[Shown]:
    """Newest first. In a solo game, what Matinee says as the GM is not the player's to withdraw."""
    me, title = view.me, view.rules.gm_title
    anyones = me.gm or (me.host and not title)
    return [
        shown
        for shown in _recent_talk(view)
        if (anyones or shown.person == me.person)
        and not (view.desk.adventure and shown.line.speaker == title)
    ]


def _speakers(context: Context) -> list[Option]:
    """Each by their own name, and by any that they narrated under."""
    people, lines = context.view.roster.people, _withdrawable(context.view)
    own = [Option(shown.person, people[shown.person].name) for shown in lines]
    voices = [Option(shown.person, shown.line.speaker) for shown in lines if shown.line.kind == "speech"]
    return list(dict.fromkeys(own + voices))


class Unsay(Move, frozen=True):
    """Withdraw your last line of talk. The GM may name someone else, to withdraw theirs."""

    word = "unsay"
    who = Who.ANYONE
    entry = "talk"
    speaker: Annotated[
        str,
        Arg(
            Pick("speaker", _speakers),
            "whose line; only the GM, or the host where there is none, names someone else",
        ),
    ] = ""

    @classmethod
    def barred(cls, view: View) -> str | None:
        return None if _withdrawable(view) else "You have no recent line to withdraw."

    def decide(self, turn: Turn) -> None:
        person = self.speaker or turn.me.person
        shown = next((each for each in _withdrawable(turn.view()) if each.person == person), None)
        if shown is None:
            raise Illegal("You have no recent line to withdraw. Name someone, to withdraw theirs.")
        whose = "" if person == turn.me.person else turn.table.roster.people[person].name
        # Like a correction, it is seen only by those who could read the original line.
        turn.emit(Unsaid(shown.entry, turn.me.name, whose), EVERYONE)


MOVES = (Aside, Whisper, Mend, Unsay)
EVENTS = (SaidAside, Whispered, Mended, Unsaid)
