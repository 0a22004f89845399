"""Karma, being hurt, and death."""

from typing import Annotated, Any

from msgspec.structs import replace

from matinee.games.bsu.events import MemberChanged
from matinee.games.bsu.kinds import ABLE_MEMBER, CLICHE, LIVING_MEMBER, living, member_kind
from matinee.games.bsu.sheet import MOST_CLICHES
from matinee.games.bsu.state import Member, State
from matinee.games.bsu.wording import karma_of
from matinee.games.core.kinds import Flag, Prose
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.story import Tone
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

SAY_ANYWAY = "Add “anyway” to go ahead."


def change(turn: Turn[State], member: Member, note: str = "", rule: str = "", tone: Tone = "") -> None:
    turn.emit(MemberChanged(member, note, rule, tone), member.audience)


def set_karma(turn: Turn[State], member: Member, karma: int, cause: str) -> None:
    """`cause` opens the sentence, which goes on to the new Karma and what comes of it."""
    now = member.with_karma(karma)
    note = f"{cause}: {karma_of(now)}."
    if now.dead != member.dead:
        note += (
            f" Fate catches up, and {now.name} is dead." if now.dead else f" {now.name} is alive after all!"
        )
    change(turn, now, note, "karma", "bad" if now.dead else "")


def hurt(turn: Turn[State], member: Member, leaves: str = "", *, out: bool = False) -> None:
    set_karma(turn, member, member.karma + 1, f"{member.name} takes the hit")
    member = turn.state.cast[member.id]
    if member.dead:
        return
    if leaves and not member.has_cliche(leaves) and len(member.temporary) < MOST_CLICHES:
        add_temporary(turn, member, leaves)
    if out:
        put_out(turn, turn.state.cast[member.id])


def add_temporary(turn: Turn[State], member: Member, cliche: str) -> None:
    now = replace(member, temporary=(*member.temporary, cliche))
    change(turn, now, f"{member.name} gains the temporary Cliche “{cliche}”.", "cliches")


def put_out(turn: Turn[State], member: Member) -> None:
    change(turn, replace(member, out=True), f"{member.name} is out of action.", "damage")


def deaths_at_stake(members: list[Member]) -> list[Member]:
    """The heroes whom one more Karma would kill. An extra's death needs no second thought."""
    return [each for each in members if each.on_last_chance and not each.extra]


class NeedsCast(Move, frozen=True):
    who = Who.GM

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        anyone = any(not each.dead for each in view.game.cast.values())
        return None if anyone else "Nobody is in the picture yet. /character and /extra bring someone in."


class GiveKarma(NeedsCast, frozen=True):
    """Give a Karma point for surviving what should have killed."""

    word = "karma"
    character: Annotated[str, Arg(LIVING_MEMBER)]
    anyway: Annotated[bool, Arg(Flag(), "even if it kills, or follows a wound", key="anyway")] = False
    reason: Annotated[str, Arg(Prose("REASON", 200), "what they survived; it comes last", key="for")] = ""

    def decide(self, turn: Turn[State]) -> None:
        member, action = living(turn.state.cast[self.character]), turn.state.action
        roller = action.roller(member.id) if action else None
        doubts = []
        if roller and roller.fate == "hurt":
            doubts.append(
                f"{member.name} has just had Karma for being hurt, and one incident gives one point."
            )
        if deaths_at_stake([member]):
            doubts.append(f"This Karma will kill {member.name}.")
        if doubts and not self.anyway:
            raise Unconfirmed(f"{' '.join(doubts)} Give it?", SAY_ANYWAY, replace(self, anyway=True))
        reason = f" ({self.reason})" if self.reason else ""
        set_karma(turn, member, member.karma + 1, f"{member.name} cheats death{reason}")


class Hurt(NeedsCast, frozen=True):
    """Record that someone is hurt, with no damage roll."""

    word = "hurt"
    character: Annotated[str, Arg(LIVING_MEMBER)]
    leaves: Annotated[str, Arg(CLICHE, "a temporary Cliche, such as Bloodied", key="leaving")] = ""
    knockout: Annotated[bool, Arg(Flag(), "it puts them out of action", key="knockout")] = False
    anyway: Annotated[bool, Arg(Flag(), "even if it kills", key="anyway")] = False

    def decide(self, turn: Turn[State]) -> None:
        member = living(turn.state.cast[self.character])
        if deaths_at_stake([member]) and not self.anyway:
            raise Unconfirmed(f"This will kill {member.name}. Go on?", SAY_ANYWAY, replace(self, anyway=True))
        hurt(turn, member, self.leaves, out=self.knockout)


class PutOut(NeedsCast, frozen=True):
    """Take someone out of action, until /back or the next scene."""

    word = "out"
    character: Annotated[str, Arg(ABLE_MEMBER)]

    def decide(self, turn: Turn[State]) -> None:
        member = living(turn.state.cast[self.character])
        if member.out:
            raise Illegal(f"{member.name} is out of action already.")
        put_out(turn, member)


class BringBack(Move, frozen=True):
    """Put someone back in action."""

    word = "back"
    who = Who.GM
    character: Annotated[str, Arg(member_kind(lambda member: member.out and not member.dead))]

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        anyone = any(each.out and not each.dead for each in view.game.cast.values())
        return None if anyone else "Nobody is out of action."

    def decide(self, turn: Turn[State]) -> None:
        member = living(turn.state.cast[self.character])
        if not member.out:
            raise Illegal(f"{member.name} is not out of action.")
        change(turn, replace(member, out=False), f"{member.name} is back in action.", "damage")


MOVES = (GiveKarma, Hurt, PutOut, BringBack)
