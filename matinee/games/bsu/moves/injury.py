"""Karma, being hurt, and death."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu.moves.fields import ABLE_CHARACTER, CLICHE, LIVING_CHARACTER, character_kind
from matinee.games.bsu.rules.karma import deaths_at_stake, living, with_karma
from matinee.games.bsu.sheet import MOST_CLICHES
from matinee.games.bsu.state import Character, State
from matinee.games.bsu.text.sheets import karma_words
from matinee.games.core.characters import save_character
from matinee.games.core.kinds import Flag, Prose
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

SAY_ANYWAY = "Add “anyway” to go ahead."


def set_karma(turn: Turn[State], character: Character, karma: int, cause: str) -> None:
    """`cause` opens the sentence, which goes on to the new Karma and what comes of it."""
    now = with_karma(character, karma)
    note = f"{cause}: {karma_words(now)}."
    if now.dead != character.dead:
        note += (
            f" Fate catches up, and {now.name} is dead." if now.dead else f" {now.name} is alive after all!"
        )
    save_character(turn, now, note, "karma", tone="bad" if now.dead else "")


def hurt(turn: Turn[State], character: Character, leaves: str = "", *, out: bool = False) -> None:
    set_karma(turn, character, character.karma + 1, f"{character.name} takes the hit")
    character = turn.state.characters[character.id]
    if character.dead:
        return
    if leaves and not character.has_cliche(leaves) and len(character.temporary) < MOST_CLICHES:
        add_temporary(turn, character, leaves)
    if out:
        put_out(turn, turn.state.characters[character.id])


def add_temporary(turn: Turn[State], character: Character, cliche: str) -> None:
    now = replace(character, temporary=(*character.temporary, cliche))
    save_character(turn, now, f"{character.name} gains the temporary Cliche “{cliche}”.", "cliches")


def put_out(turn: Turn[State], character: Character) -> None:
    save_character(turn, replace(character, out=True), f"{character.name} is out of action.", "damage")


class NeedsCast(Move, frozen=True):
    who = Who.GM

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        anyone = any(not each.dead for each in view.game.characters.values())
        return None if anyone else "There is nobody in the cast yet. /character or /extra adds someone."


class GiveKarma(NeedsCast, frozen=True):
    """Give a Karma point for surviving what should have killed."""

    word = "karma"
    example = "/karma Dash for walking away from the wreck"
    character: Annotated[str, Arg(LIVING_CHARACTER)]
    anyway: Annotated[bool, Arg(Flag(), "even if it kills, or follows a wound", key="anyway")] = False
    reason: Annotated[str, Arg(Prose("REASON", 200), "what they survived; it comes last", key="for")] = ""

    def decide(self, turn: Turn[State]) -> None:
        character, action = living(turn.state.characters[self.character]), turn.state.action
        roller = action.roller(character.id) if action else None
        doubts = []
        if roller and roller.fate == "hurt":
            doubts.append(
                f"{character.name} has just had Karma for being hurt, and one incident gives one point."
            )
        if deaths_at_stake([character]):
            doubts.append(f"This Karma will kill {character.name}.")
        if doubts and not self.anyway:
            raise Unconfirmed(f"{' '.join(doubts)} Give it?", SAY_ANYWAY, replace(self, anyway=True))
        reason = f" ({self.reason})" if self.reason else ""
        set_karma(turn, character, character.karma + 1, f"{character.name} cheats death{reason}")


class Hurt(NeedsCast, frozen=True):
    """Record that someone is hurt, with no damage roll."""

    word = "hurt"
    example = "/hurt Dash leaving Bloodied"
    character: Annotated[str, Arg(LIVING_CHARACTER)]
    leaves: Annotated[str, Arg(CLICHE, "a temporary Cliche, such as Bloodied", key="leaving")] = ""
    knockout: Annotated[bool, Arg(Flag(), "it puts them out of action", key="knockout")] = False
    anyway: Annotated[bool, Arg(Flag(), "even if it kills", key="anyway")] = False

    def decide(self, turn: Turn[State]) -> None:
        character = living(turn.state.characters[self.character])
        if deaths_at_stake([character]) and not self.anyway:
            raise Unconfirmed(
                f"This will kill {character.name}. Go on?", SAY_ANYWAY, replace(self, anyway=True)
            )
        hurt(turn, character, self.leaves, out=self.knockout)


class PutOut(NeedsCast, frozen=True):
    """Take someone out of action, until /back or the next scene."""

    word = "out"
    example = "/out Knuckles"
    character: Annotated[str, Arg(ABLE_CHARACTER)]

    def decide(self, turn: Turn[State]) -> None:
        character = living(turn.state.characters[self.character])
        if character.out:
            raise Illegal(f"{character.name} is out of action already.")
        put_out(turn, character)


class BringBack(Move, frozen=True):
    """Put someone back in action."""

    word = "back"
    example = "/back Knuckles"
    who = Who.GM
    character: Annotated[str, Arg(character_kind(lambda character: character.out and not character.dead))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        anyone = any(each.out and not each.dead for each in view.game.characters.values())
        return None if anyone else "Nobody is out of action."

    def decide(self, turn: Turn[State]) -> None:
        character = living(turn.state.characters[self.character])
        if not character.out:
            raise Illegal(f"{character.name} is not out of action.")
        save_character(turn, replace(character, out=False), f"{character.name} is back in action.", "damage")


MOVES = (GiveKarma, Hurt, PutOut, BringBack)
