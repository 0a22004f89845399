"""Making characters and changing their sheets, from a form or by typed lines."""

from itertools import count
from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu.moves.fields import CHARACTER_I_RUN, CLICHES, TOOLS
from matinee.games.bsu.rules.creation import checked, star_limit, warnings_of
from matinee.games.bsu.rules.karma import fatal_karma
from matinee.games.bsu.rules.random_sheets import random_sheet
from matinee.games.bsu.sheet import LEAD_STARS, LONGEST_CLICHE, LONGEST_NOTES, MOST_STARS, Sheet, Tool
from matinee.games.bsu.state import Character, State
from matinee.games.bsu.text.sheets import introduction
from matinee.games.core.characters import (
    BaseSaveSheet,
    NeedsCharacter,
    add_character,
    require_change,
    save_character,
    warn_of_new,
)
from matinee.games.core.kinds import Name, Number, Prose
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import LARGEST_CAST, Turn
from matinee.text import LONGEST_NAME, fold, listed

ROLE_ARG = Arg(
    Name("ROLE", LONGEST_CLICHE), "their purpose in the story, which works as a Cliche", key="role"
)
STARS_ARG = Arg(Number(0, MOST_STARS, "Stars"), "how much they matter", key="stars")
ACTOR_ARG = Arg(Name("ACTOR"), "who plays them", key="actor")
CLICHES_ARG = Arg(CLICHES, "one for each star; quote any that holds a comma or a keyword", key="cliches")
TOOLS_ARG = Arg(TOOLS, "each with any Cliches in brackets", key="tools")
NOTES_ARG = Arg(Prose("NOTES", LONGEST_NOTES), "anything else; it comes last", key="notes")


def _claim_name(turn: Turn[State], name: str, keeping: str | None = None) -> None:
    """Refusing a player the name of a hidden extra would give the extra away, so the extra takes a number."""
    turn.check_name(name, keeping)
    cast = {fold(each.name): each for each in turn.state.characters.values() if each.id != keeping}
    if namesake := cast.get(fold(name)):
        stem = namesake.name[: LONGEST_NAME - len(f" #{LARGEST_CAST}")]
        free = next(each for number in count(2) if fold(each := f"{stem} #{number}") not in cast)
        renamed = replace(namesake, sheet=replace(namesake.sheet, name=free))
        save_character(turn, renamed, f"Your hidden {namesake.name} is now {free}.", bookkeeping=True)


def add_to_cast(turn: Turn[State], sheet: Sheet, *, npc: bool = False, hidden: bool = False) -> None:
    character = Character(turn.new_id(), checked(sheet), npc, hidden)
    _claim_name(turn, character.name)
    add_character(
        turn, character, f"{'Enter' if npc else 'Starring'} {introduction(character)}.", "characters"
    )
    turn.warnings += warnings_of(character.sheet, star_limit(turn.state))


def rewrite(
    turn: Turn[State], character: Character, sheet: Sheet, note: str = "", rule: str = "characters"
) -> None:
    old, sheet = character.sheet, checked(sheet)
    differing = [name for name in Sheet.__struct_fields__ if getattr(old, name) != getattr(sheet, name)]
    require_change(character, sheet)
    if sheet.stars != old.stars and not turn.me.gm:
        raise Illegal("Only the Director changes stars once a character is in the movie.")
    if sheet.name != old.name:
        _claim_name(turn, sheet.name, character.id)
    now = replace(character, sheet=sheet)
    bookkeeping = not note
    note = note or f"{old.name}'s sheet changes: {listed(differing)}."
    if not now.dead and now.karma >= fatal_karma(now.stars):
        now, note = replace(now, dead=True), f"{note} Fate catches up, and {now.name} is dead."
    save_character(turn, now, note, rule, bookkeeping=bookkeeping and now.dead == character.dead)
    limit = star_limit(turn.state)
    warn_of_new(turn, warnings_of(old, limit), warnings_of(sheet, limit))
    if sheet.stars < old.stars:
        turn.warnings.append("By the rules, stars never fall.")


class NewCharacter(Move, frozen=True):
    """Make a character: a name, a Role, and a Cliche for each star."""

    word = "character"
    example = "/character Nova role Night Watchwoman cliches Ex-Army, Afraid of Heights, Always Quips"
    name: Annotated[str, Arg(Name())]
    role: Annotated[str, ROLE_ARG]
    stars: Annotated[int, STARS_ARG] = LEAD_STARS
    actor: Annotated[str, ACTOR_ARG] = ""
    cliches: Annotated[tuple[str, ...], CLICHES_ARG] = ()
    tools: Annotated[tuple[Tool, ...], TOOLS_ARG] = ()
    notes: Annotated[str, NOTES_ARG] = ""

    def decide(self, turn: Turn[State]) -> None:
        add_to_cast(
            turn, Sheet(self.name, self.role, self.stars, self.actor, self.cliches, self.tools, self.notes)
        )


class RandomCharacter(Move, frozen=True):
    """Make a whole hero at random."""

    word = "random"
    example = "/random Nova"
    name: Annotated[str, Arg(Name(), "if you have one in mind")] = ""

    def decide(self, turn: Turn[State]) -> None:
        sheet = random_sheet(turn.chance.rng, [each.name for each in turn.view().cast])
        add_to_cast(turn, replace(sheet, name=self.name or sheet.name))


class SaveSheet(BaseSaveSheet[Sheet], frozen=True):
    """Save a whole sheet, as a new character's unless one is named."""

    def add(self, turn: Turn[State]) -> None:
        add_to_cast(turn, self.sheet)

    def rewrite(self, turn: Turn[State]) -> None:
        rewrite(turn, turn.state.characters[self.character], self.sheet)


class EditCharacter(NeedsCharacter, frozen=True):
    """Change parts of a sheet. A list replaces the old one."""

    word = "edit"
    example = "/edit Dash tools Revolver, Crowbar"
    groups = (
        ("Who they are", ("character", "name", "role", "actor", "notes")),
        ("What they bring to an action", ("stars", "cliches", "tools")),
    )
    character: Annotated[str, Arg(CHARACTER_I_RUN)]
    name: Annotated[str | None, Arg(Name(), "a new name", key="name")] = None
    role: Annotated[str | None, ROLE_ARG] = None
    stars: Annotated[int | None, STARS_ARG] = None
    actor: Annotated[str | None, ACTOR_ARG] = None
    cliches: Annotated[tuple[str, ...] | None, CLICHES_ARG] = None
    tools: Annotated[tuple[Tool, ...] | None, TOOLS_ARG] = None
    notes: Annotated[str | None, NOTES_ARG] = None

    def decide(self, turn: Turn[State]) -> None:
        character = turn.state.characters[self.character]
        given = {
            name: value for name in Sheet.__struct_fields__ if (value := getattr(self, name)) is not None
        }
        rewrite(turn, character, replace(character.sheet, **given))


MOVES = (NewCharacter, RandomCharacter, SaveSheet, EditCharacter)
