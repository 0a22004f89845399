"""Making and changing characters and extras, and what they carry."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from random import Random
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.bsu.events import MemberChanged
from matinee.games.bsu.harm import add_temporary, change
from matinee.games.bsu.kinds import CLICHE, CLICHES, MY_MEMBER, TOOL, TOOLS, living, member_kind
from matinee.games.bsu.sheet import (
    LEAD_STARS,
    LONGEST_CLICHE,
    LONGEST_NOTES,
    MOST_STARS,
    Sheet,
    Tool,
    checked,
    distinct,
    warnings_of,
)
from matinee.games.bsu.state import Member, State
from matinee.games.bsu.wording import introduction
from matinee.games.core.kinds import Context, Flag, Name, Number, Prose
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.rulebook import shipped
from matinee.games.core.seats import GM_ONLY
from matinee.games.core.turn import LARGEST_CAST, Turn
from matinee.games.core.view import View
from matinee.text import LONGEST_NAME, fold, listed

MOST_EXTRAS_AT_ONCE = 20

_ROLE = Arg(Name("ROLE", LONGEST_CLICHE), "their purpose in the story, which works as a Cliche", key="role")
_STARS = Arg(Number(0, MOST_STARS, "Stars"), "how much they matter", key="stars")
_ACTOR = Arg(Name("ACTOR"), "who plays them", key="actor")
_CLICHES = Arg(CLICHES, "one for each star; quote any that holds a comma or a keyword", key="cliches")
_TOOLS = Arg(TOOLS, "each with any Cliches in brackets", key="tools")
_NOTES = Arg(Prose("NOTES", LONGEST_NOTES), "anything else; it comes last", key="notes")


class Ideas(Struct, frozen=True, forbid_unknown_fields=True):
    first_names: tuple[str, ...]
    surnames: tuple[str, ...]
    roles: tuple[str, ...]
    cliches: tuple[str, ...]
    tools: tuple[Tool, ...]


@cache
def ideas() -> Ideas:
    return shipped("bsu", "ideas.toml", Ideas)


def random_sheet(rng: Random, taken: Sequence[str] = ()) -> Sheet:
    stock, used = ideas(), set(map(fold, taken))
    names = [f"{first} {last}" for first in stock.first_names for last in stock.surnames]
    name = rng.choice([each for each in names if fold(each) not in used])
    cliches, tools = rng.sample(stock.cliches, LEAD_STARS), rng.sample(stock.tools, 2)
    return Sheet(name, rng.choice(stock.roles), cliches=tuple(cliches), tools=tuple(tools))


def _claim_name(turn: Turn[State], name: str, keeping: str | None = None) -> None:
    """Refusing a player the name of a hidden extra would give the extra away, so the extra takes a number."""
    turn.check_name(name, keeping)
    cast = {fold(each.name): each for each in turn.state.cast.values() if each.id != keeping}
    if namesake := cast.get(fold(name)):
        stem = namesake.name[: LONGEST_NAME - len(f" #{LARGEST_CAST}")]
        free = next(each for number in count(2) if fold(each := f"{stem} #{number}") not in cast)
        renamed = replace(namesake, sheet=replace(namesake.sheet, name=free))
        turn.emit(
            MemberChanged(renamed, f"Your hidden {namesake.name} is now {free}.", bookkeeping=True), GM_ONLY
        )


def add_member(turn: Turn[State], sheet: Sheet, *, extra: bool = False, hidden: bool = False) -> None:
    member = Member(turn.new_id(), checked(sheet), extra, hidden)
    _claim_name(turn, member.name)
    change(turn, member, f"{'Enter' if extra else 'Starring'} {introduction(member)}.", "characters")
    turn.warnings += warnings_of(member.sheet, turn.state.most_stars)
    if not extra:
        turn.claim(member.id)


def rewrite(
    turn: Turn[State], member: Member, sheet: Sheet, note: str = "", rule: str = "characters"
) -> None:
    old, sheet = member.sheet, checked(sheet)
    differing = [name for name in Sheet.__struct_fields__ if getattr(old, name) != getattr(sheet, name)]
    if not differing:
        raise Illegal(f"That changes nothing on {member.name}'s sheet.")
    if sheet.stars != old.stars and not turn.me.gm:
        raise Illegal("Only the Director changes stars once a character is in the movie.")
    if sheet.name != old.name:
        _claim_name(turn, sheet.name, member.id)
    now = replace(member, sheet=sheet)
    bookkeeping = not note
    note = note or f"{old.name}'s sheet changes: {listed(differing)}."
    if not now.dead and now.karma >= now.fatal_karma:
        now, note = replace(now, dead=True), f"{note} Fate catches up, and {now.name} is dead."
    turn.emit(
        MemberChanged(now, note, rule, bookkeeping=bookkeeping and now.dead == member.dead), now.audience
    )
    known = warnings_of(old, turn.state.most_stars)
    turn.warnings += [each for each in warnings_of(sheet, turn.state.most_stars) if each not in known]
    if sheet.stars < old.stars:
        turn.warnings.append("By the rules, stars never fall.")


class NewCharacter(Move, frozen=True):
    """Make a character: a name, a Role, and a Cliche for each star."""

    word = "character"
    name: Annotated[str, Arg(Name())]
    role: Annotated[str, _ROLE]
    stars: Annotated[int, _STARS] = LEAD_STARS
    actor: Annotated[str, _ACTOR] = ""
    cliches: Annotated[tuple[str, ...], _CLICHES] = ()
    tools: Annotated[tuple[Tool, ...], _TOOLS] = ()
    notes: Annotated[str, _NOTES] = ""

    def decide(self, turn: Turn[State]) -> None:
        add_member(
            turn, Sheet(self.name, self.role, self.stars, self.actor, self.cliches, self.tools, self.notes)
        )


class RandomCharacter(Move, frozen=True):
    """Have central casting send over a hero."""

    word = "random"
    name: Annotated[str, Arg(Name(), "if you have one in mind")] = ""

    def decide(self, turn: Turn[State]) -> None:
        sheet = random_sheet(turn.chance.rng, [each.name for each in turn.view().cast])
        add_member(turn, replace(sheet, name=self.name or sheet.name))


class SaveSheet(Move, frozen=True):
    """Save a whole sheet, as a new character's unless one is named."""

    sheet: Sheet
    character: str = ""
    # The sheet that the editing began from, so that a change made meanwhile is not lost unawares.
    basis: Sheet | None = None

    def decide(self, turn: Turn[State]) -> None:
        if not self.character:
            add_member(turn, self.sheet)
            return
        member = turn.state.cast[MY_MEMBER.check(self.character, Context(turn.view(), {}))]
        if self.basis and self.basis != member.sheet:
            question = f"{member.name}'s sheet has changed meanwhile. Save over that?"
            raise Unconfirmed(question, "Save again to do so.", replace(self, basis=member.sheet))
        rewrite(turn, member, self.sheet)


class NeedsMine(Move, frozen=True):
    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        anyone = any(view.me.runs(id) for id in view.game.cast)
        return None if anyone else "You have no character yet. /character makes one, and so does /random."


class EditCharacter(NeedsMine, frozen=True):
    """Change parts of a sheet. A list replaces the old one."""

    word = "edit"
    character: Annotated[str, Arg(MY_MEMBER)]
    name: Annotated[str | None, Arg(Name(), "a new name", key="name")] = None
    role: Annotated[str | None, _ROLE] = None
    stars: Annotated[int | None, _STARS] = None
    actor: Annotated[str | None, _ACTOR] = None
    cliches: Annotated[tuple[str, ...] | None, _CLICHES] = None
    tools: Annotated[tuple[Tool, ...] | None, _TOOLS] = None
    notes: Annotated[str | None, _NOTES] = None

    def decide(self, turn: Turn[State]) -> None:
        member = turn.state.cast[self.character]
        given = {
            name: value for name in Sheet.__struct_fields__ if (value := getattr(self, name)) is not None
        }
        rewrite(turn, member, replace(member.sheet, **given))


class AddExtra(Move, frozen=True):
    """Bring in anyone of yours, from a nameless goon to the main villain."""

    word = "extra"
    who = Who.GM
    name: Annotated[str, Arg(Name(), "a label is enough, and serves as the Role too")]
    role: Annotated[str, _ROLE] = ""
    stars: Annotated[int, _STARS] = 0
    cliches: Annotated[tuple[str, ...], _CLICHES] = ()
    tools: Annotated[tuple[Tool, ...], _TOOLS] = ()
    copies: Annotated[int, Arg(Number(1, MOST_EXTRAS_AT_ONCE, "Copies"), "how many", key="copies")] = 1
    hidden: Annotated[bool, Arg(Flag(), "only you see them, until /reveal", key="hidden")] = False
    actor: Annotated[str, _ACTOR] = ""

    def decide(self, turn: Turn[State]) -> None:
        cast = {fold(each.name): each for each in turn.state.cast.values()}
        known = cast.get(fold(self.name))
        # A villain who is listed in two prepared scenes is one villain.
        if known and known.extra and known.stars and not known.dead and self.copies == 1:
            self._bring_back(turn, known)
            return
        # Numbering past a hidden extra would give them away, so that name is refused as taken.
        taken = {name for name, each in cast.items() if each.extra and (self.hidden or not each.hidden)}
        plain = [self.name] if self.copies == 1 and fold(self.name) not in taken else []
        numbered = (f"{self.name} #{number}" for number in count(2 if known else 1))
        free = (name for name in numbered if fold(name) not in taken)
        for name in plain or [next(free) for _ in range(self.copies)]:
            sheet = Sheet(name, self.role or self.name, self.stars, self.actor, self.cliches, self.tools)
            add_member(turn, sheet, extra=True, hidden=self.hidden)

    def _bring_back(self, turn: Turn[State], known: Member) -> None:
        if self.hidden:
            turn.emit(MemberChanged(known, f"{known.name} waits in the wings."), GM_ONLY)
        elif known.hidden:
            turn.play(Reveal(known.id))
        else:
            change(turn, known, f"{known.name} is here again.")
        turn.warnings.append(f"{known.name} is in the cast already, and keeps their sheet. /edit changes it.")


class Reveal(Move, frozen=True):
    """Show the table an extra who was hidden."""

    word = "reveal"
    who = Who.GM
    character: Annotated[str, Arg(member_kind(lambda member: member.hidden))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if any(each.hidden for each in view.game.cast.values()) else "Nobody is hidden."

    def decide(self, turn: Turn[State]) -> None:
        member, secret = turn.state.cast[self.character], turn.state.open_secret
        if not member.hidden:
            raise Illegal(f"The table has seen {member.name} already.")
        if secret and secret.roller(member.id):
            raise Illegal(f"{member.name} is in your secret roll. /resolve it first.")
        turn.revealed = True
        change(turn, replace(member, hidden=False), f"Enter {introduction(member)}.", "characters")


class AddTemporary(NeedsMine, frozen=True):
    """Give a character a temporary Cliche, such as Bloodied."""

    word = "temporary"
    character: Annotated[str, Arg(MY_MEMBER)]
    cliche: Annotated[str, Arg(CLICHE)]

    def decide(self, turn: Turn[State]) -> None:
        member = living(turn.state.cast[self.character])
        if member.has_cliche(self.cliche):
            raise Illegal(f"{member.name} has the Cliche “{self.cliche}” already.")
        distinct((*member.temporary, self.cliche), "temporary Cliche")
        add_temporary(turn, member, self.cliche)


class GiveTool(NeedsMine, frozen=True):
    """Pick up a Tool, with any Cliches in brackets: Fire axe (In Case of Emergency)."""

    word = "tool"
    character: Annotated[str, Arg(MY_MEMBER)]
    tool: Annotated[Tool, Arg(TOOL)]

    def decide(self, turn: Turn[State]) -> None:
        member = living(turn.state.cast[self.character])
        sheet = replace(member.sheet, tools=(*member.sheet.tools, self.tool))
        rewrite(turn, member, sheet, f"{member.name} picks up {self.tool}.", "tools")


MOVES = (NewCharacter, RandomCharacter, SaveSheet, EditCharacter, AddExtra, Reveal, AddTemporary, GiveTool)
