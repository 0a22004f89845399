"""The GM's extras: bringing them in, revealing them and dismissing them."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Annotated

from matinee.games.core.characters import (
    ANYONE_I_RUN,
    BaseReveal,
    add_character,
    hidden_flag,
    hidden_pick,
    remove_character,
    save_character,
)
from matinee.games.core.kinds import Joined, Many, Name, Number
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.turn import Turn
from matinee.games.scattershot.moves.fields import RATING, CharacterMove
from matinee.games.scattershot.moves.rounds import join_fight, reveal, step_aside
from matinee.games.scattershot.rules.creation import checked
from matinee.games.scattershot.sheet import MEDIAN, Sheet, Stat
from matinee.games.scattershot.state import Character, State


class AddExtra(Move, frozen=True):
    """Bring in an extra, with one Rating for everything and any that differ."""

    word = "extra"
    example = "/extra Footman 9 with Halberd 11"
    who = Who.GM
    name: Annotated[str, Arg(Name())]
    rating: Annotated[int, Arg(RATING, "for anything not listed: 8 to 14 is human")] = MEDIAN
    ratings: Annotated[
        tuple[tuple[str, int | None], ...],
        Arg(Many(Joined(Name("ABILITY"), "", RATING)), "such as Sabre 14, Notice 8", key="with"),
    ] = ()
    count: Annotated[
        int, Arg(Number(1, len(ascii_uppercase), "The count"), "several alike, lettered", key="count")
    ] = 1
    hidden: Annotated[bool, hidden_flag("only you know of them until /reveal")] = False

    def decide(self, turn: Turn[State]) -> None:
        stats = tuple(Stat(name, rating or 0) for name, rating in self.ratings)
        lettered = [f"{self.name} {letter}" for letter in ascii_uppercase[: self.count]]
        for name in lettered if self.count > 1 else [self.name]:
            add_extra(turn, Sheet(name, rating=self.rating, stats=stats), hidden=self.hidden)


def add_extra(turn: Turn[State], sheet: Sheet, *, hidden: bool = False) -> None:
    extra = Character(turn.new_id(), checked(sheet), npc=True, hidden=hidden)
    add_character(turn, extra, f"{extra.name} {'waits unseen' if hidden else 'appears'}.")
    if not hidden:
        join_fight(turn, extra.id, announced=False)


def restore(turn: Turn[State], member: Character, note: str) -> None:
    save_character(turn, member, note)
    if member.npc and not member.hidden:
        join_fight(turn, member.id, announced=False)


class Reveal(BaseReveal, frozen=True):
    """Show a hidden extra to the table."""

    example = "/reveal The Eel"
    extra: Annotated[str, Arg(hidden_pick("extra"))]

    def named(self) -> Sequence[str]:
        return [self.extra]

    def reveal(self, turn: Turn[State], character: str) -> None:
        reveal(turn, character)
        join_fight(turn, character, announced=False)


class Dismiss(CharacterMove, frozen=True):
    """Take extras or characters out of the cast."""

    word = "dismiss"
    example = "/dismiss Ferryman"
    characters: Annotated[tuple[str, ...], Arg(Many(ANYONE_I_RUN))]

    def decide(self, turn: Turn[State]) -> None:
        for character in self.characters:
            step_aside(turn, character)
            remove_character(turn, character, "{name} leaves the story.")


MOVES = (AddExtra, Reveal, Dismiss)
