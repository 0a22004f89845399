"""What every game does with its cast: naming, adding, changing, revealing and removing characters."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from matinee.games.core.edits import edits_between
from matinee.games.core.events import CharacterChanged, CharacterLeft, CharacterSaved, NoteEvent
from matinee.games.core.game_state import BaseCharacter, BaseSheet, CastState
from matinee.games.core.kinds import Context, Flag, Option, Pick
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.page_events import PageChanged
from matinee.games.core.pages.changes import NumbersKept
from matinee.games.core.pages.npcs import page_of
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.seats import CastEntry
from matinee.games.core.story import Tone
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold

T = TypeVar("T", bound=BaseSheet)


def cast_options(view: View, keep: Callable[[CastEntry], object]) -> list[Option]:
    """A hidden NPC may share its name with a newcomer, and is then marked so that it can be named."""
    public = {fold(each.name) for each in view.cast if not each.hidden}
    return [
        Option(
            each.id,
            each.name + " (hidden)" * (each.hidden and fold(each.name) in public),
            "hidden" if each.hidden else view.player_name(each.id) if each.playable else view.rules.npc_noun,
        )
        for each in view.cast
        if keep(each)
    ]


def cast_pick(noun: str, keep: Callable[[View, CastEntry], object], placeholder: str = "") -> Pick:
    """A field that names one of the cast."""

    def options(context: Context) -> list[Option]:
        return cast_options(context.view, lambda each: keep(context.view, each))

    return Pick(noun, options, placeholder)


# The first two offer only players' characters. The others offer NPCs too.
ANY_CHARACTER = cast_pick("character", lambda view, each: each.playable)
MY_CHARACTER = cast_pick(
    "character of yours", lambda view, each: each.playable and view.me.runs(each.id), "CHARACTER"
)
ANYONE = cast_pick("character", lambda view, each: True)
ANYONE_I_RUN = cast_pick("character of yours", lambda view, each: view.me.runs(each.id), "CHARACTER")


def hidden_flag(help: str) -> Arg:
    return Arg(Flag(), help, key="hidden")


def save_character(
    turn: Turn,
    character: BaseCharacter,
    note: str = "",
    rule: str = "",
    *,
    tone: Tone = "",
    bookkeeping: bool = False,
) -> None:
    """Record a character as they now are, and tell whoever can see them."""
    state = turn.state
    assert isinstance(state, CastState)
    saved: NoteEvent = CharacterSaved(character)
    if old := state.characters.get(character.id):
        saved = CharacterChanged(character.id, edits_between(old, character), saved.npc)
    turn.emit(replace(saved, note=note, rule=rule, tone=tone, bookkeeping=bookkeeping), character.audience)


def add_character(turn: Turn, character: BaseCharacter, note: str = "", rule: str = "") -> None:
    """Bring someone new into the cast. A player who makes a character gets to play them."""
    turn.check_name(character.name)
    save_character(turn, character, note, rule)
    if not character.npc:
        turn.claim(character.id)


def reveal_character(turn: Turn, character: BaseCharacter, note: str, rule: str = "") -> None:
    turn.revealed = True
    save_character(turn, replace(character, hidden=False), note, rule)


def remove_character(turn: Turn, character: str, note: str = "") -> None:
    """Take someone out of the cast. In the note, {name} stands for their name."""
    leaving = next(each for each in turn.state.cast() if each.id == character)
    npcs = turn.rules.npc_format
    if npcs and (page := page_of(leaving, turn.table.desk.pages, turn.state.cast())):
        kept = NumbersKept(page.id, character, npcs.numbers_of(turn.state.member(character)))
        # This event adds nothing to the story. With a narrower audience, the whole move would count as
        # secret.
        turn.emit(PageChanged(kept), leaving.audience)
    turn.emit(CharacterLeft(character, note=note.replace("{name}", leaving.name)), leaving.audience)


def unused_names(candidates: Iterable[str], taken: Iterable[str]) -> Iterator[str]:
    used = set(map(fold, taken))
    return (name for name in candidates if fold(name) not in used)


def warn_of_new(turn: Turn, before: Sequence[str], after: Sequence[str]) -> None:
    """Pass on only those warnings about a sheet that its latest change has caused."""
    turn.warnings += [warning for warning in after if warning not in before]


def require_change(character: BaseCharacter, sheet: BaseSheet) -> None:
    if sheet == character.sheet:
        raise Illegal(f"That changes nothing on {character.name}'s sheet.")


class NeedsCharacter(Move, frozen=True):
    """A move for someone who can act for at least one character."""

    without_character: ClassVar[str] = "You have no character yet. /character makes one, and so does /random."

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return None if any(view.me.runs(each.id) for each in view.cast) else cls.without_character


class BaseSaveSheet(Move, Generic[T], frozen=True):
    """Save a whole sheet, as a new character's unless one is named."""

    sheet: T
    character: str = ""
    # The sheet as it was when editing began, to detect a change that someone else made meanwhile.
    basis: T | None = None

    def decide(self, turn: Turn[Any]) -> None:
        if not self.character:
            self.add(turn)
            return
        state: CastState[BaseCharacter[T]] = turn.state
        old = state.characters.get(ANYONE_I_RUN.check(self.character, Context(turn.view(), {})))
        if old is None:
            raise Illegal("That character has no sheet.")
        if self.basis is not None and self.basis != old.sheet:
            changes = self.changes(turn, self.basis, old.sheet)
            question = (
                f"{old.name}'s sheet has changed meanwhile{changes and f' ({changes})'}. Save over that?"
            )
            raise Unconfirmed(question, "Save again to do so.", replace(self, basis=old.sheet))
        self.rewrite(turn)

    def add(self, turn: Turn[Any]) -> None:
        raise NotImplementedError

    def rewrite(self, turn: Turn[Any]) -> None:
        raise NotImplementedError

    def changes(self, turn: Turn[Any], before: T, after: T) -> str:
        """What differs between two sheets, in a few words."""
        return ""


class BaseReveal(Move, frozen=True):
    """Show the table hidden NPCs. A game gives the field that names them, and how each one enters."""

    word = "reveal"
    who = Who.GM

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return None if any(each.hidden for each in view.cast) else f"No {view.rules.npc_noun} is hidden."

    def decide(self, turn: Turn[Any]) -> None:
        for character in self.named() or [each.id for each in turn.state.cast() if each.hidden]:
            self.reveal(turn, character)

    def named(self) -> Sequence[str]:
        """With nobody named, all who are hidden are revealed."""
        raise NotImplementedError

    def reveal(self, turn: Turn[Any], character: str) -> None:
        raise NotImplementedError


def hidden_pick(noun: str) -> Pick:
    return cast_pick(f"hidden {noun}", lambda view, each: each.hidden)
