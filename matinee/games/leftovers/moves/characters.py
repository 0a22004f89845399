"""Making characters and changing their sheets, from a form or by typed lines."""

from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar

from msgspec.structs import replace

from matinee.games.core.characters import (
    ANYONE_I_RUN,
    MY_CHARACTER,
    BaseSaveSheet,
    NeedsCharacter,
    add_character,
    remove_character,
    require_change,
    save_character,
    warn_of_new,
)
from matinee.games.core.kinds import Many, Name, Prose
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers.events import TraitsListed
from matinee.games.leftovers.moves.attempts import follow_sheets
from matinee.games.leftovers.moves.fields import (
    COUNTS,
    NO_CHARACTER,
    NONE,
    RATINGS,
    TARGET,
    TRAIT,
    DieKind,
    DielessName,
    in_hand,
)
from matinee.games.leftovers.rules.creation import (
    TRAIT_SPREAD,
    against_spread,
    blank_sheet,
    checked,
    warnings_of,
)
from matinee.games.leftovers.rules.ladder import counterpart, read_rating
from matinee.games.leftovers.rules.random_sheets import random_sheet
from matinee.games.leftovers.sheet import BOND_TITLES, LONGEST_LINE, LONGEST_NOTES, MOST_TRAITS, Die, Sheet
from matinee.games.leftovers.state import Character, State
from matinee.games.leftovers.text.sheets import changes_between, graft_words, natures_words, trait_list_words
from matinee.text import fold, listed

T = TypeVar("T")
Ratings = tuple[tuple[str, str | None], ...]
Counts = tuple[tuple[str, int | None], ...]

HumanField = Annotated[str, Arg(DieKind(or_none=True), "its die; Horrific follows", key="human")]
HorrificField = Annotated[str, Arg(DieKind(), "its die; Human follows", key="horrific")]
TraitsField = Annotated[Ratings, Arg(RATINGS, "such as Strong d8, Driver d6", key="traits")]
CountersField = Annotated[Counts, Arg(COUNTS, "such as Vigor 8, or one of your own", key="counters")]
ConceptField = Annotated[str, Arg(Name("TEXT", LONGEST_LINE), "who they are", key="concept")]
NotesField = Annotated[str, Arg(Prose("TEXT", LONGEST_NOTES), "they come last", key="notes")]
OwnerField = Annotated[str, Arg(ANYONE_I_RUN, "whose sheet", key="for")]


LEAVING = "{name} leaves the story."


def owner(turn: Turn[State], named: str) -> Character:
    if character := turn.state.characters.get(named) or in_hand(turn.view()):
        return character
    raise Illegal("Whose sheet? Name them, or choose with /as NAME.")


def add_survivor(turn: Turn[State], sheet: Sheet) -> None:
    survivor = Character(turn.new_id(), checked(sheet))
    add_character(turn, survivor, f"{survivor.name} joins the survivors: {natures_words(sheet)}.", "natures")
    turn.warnings += warnings_of(survivor.sheet, turn.state.traits)


def rewrite(turn: Turn[State], old: Character, sheet: Sheet) -> None:
    """Save a changed sheet. A new Graft on it is taken in play, and a new name is carried into Bonds."""
    before, sheet = old.sheet, checked(sheet, creature=old.npc)
    require_change(old, sheet)
    if fold(sheet.name) != fold(before.name):
        turn.check_name(sheet.name, old.id)
    marks = {
        name: now for name, now in old.marks.items() if sheet.counters.get(name) == before.counters.get(name)
    }
    had = {fold(graft.name) for graft in before.grafts}
    new_grafts = [graft for graft in sheet.grafts if fold(graft.name) not in had]
    changes = changes_between(before, sheet)
    news, rule = f"{old.name}'s sheet: {changes}{'' if changes.endswith('”') else '.'}", ""
    fresh = old.fresh_graft if any(graft.name == old.fresh_graft for graft in sheet.grafts) else ""
    if len(sheet.grafts) > len(before.grafts):
        fresh, rule = new_grafts[-1].name, "grafts"
        if replace(sheet, grafts=before.grafts) == before:
            news = f"{old.name} takes a Graft: {listed(map(graft_words, new_grafts))}."
    if sheet.natures != before.natures or sheet.human is None or sheet.horrific == "d12":
        fresh = ""
    save_character(
        turn, replace(old, sheet=sheet, marks=marks, fresh_graft=fresh), news, rule, bookkeeping=not rule
    )
    if sheet.name != before.name and not old.hidden:
        _rename_in_bonds(turn, before.name, sheet.name)
    titles = BOND_TITLES.values()
    follow_sheets(turn, {f"{title} {before.name}": f"{title} {sheet.name}" for title in titles})
    if not old.npc:
        warn_of_new(turn, warnings_of(before, turn.state.traits), warnings_of(sheet, turn.state.traits))


def _rename_in_bonds(turn: Turn[State], was: str, now: str) -> None:
    for character in turn.state.characters.values():
        taken = {
            (fold(bond.person), bond.kind) for bond in character.sheet.bonds if fold(bond.person) != fold(was)
        }
        bonds = tuple(
            replace(bond, person=now)
            if fold(bond.person) == fold(was) and (fold(now), bond.kind) not in taken
            else bond
            for bond in character.sheet.bonds
        )
        if bonds != character.sheet.bonds and fold(character.name) != fold(now):
            save_character(turn, replace(character, sheet=replace(character.sheet, bonds=bonds)))


def _updated(old: Mapping[str, T], changes: Iterable[tuple[str, T | None]]) -> dict[str, T]:
    """Names keep their spelling and their place. None removes one."""
    new: dict[str, T | None] = dict(old)
    for name, value in changes:
        new[next((each for each in new if fold(each) == fold(name)), name)] = value
    return {name: value for name, value in new.items() if value is not None}


def _rating(word: str | None) -> Die | None:
    return read_rating(word) if word and word != NONE else None


def filled_in(
    sheet: Sheet, human: str = "", horrific: str = "", traits: Ratings = (), counters: Counts = ()
) -> Sheet:
    """The sheet with what a line gave. A Nature given alone moves the other, if there is another."""
    new_human, new_horrific = _rating(human), _rating(horrific)
    if not human and sheet.human:
        new_human = counterpart(new_horrific) if new_horrific else sheet.human
    if new_horrific is None:
        new_horrific = counterpart(new_human) if human and new_human else sheet.horrific
    return replace(
        sheet,
        human=new_human,
        horrific=new_horrific,
        traits=_updated(sheet.traits, ((name, _rating(die)) for name, die in traits)),
        counters=_updated(sheet.counters, counters),
    )


class SheetChange(NeedsCharacter, frozen=True):
    without_character = NO_CHARACTER


class SaveSheet(BaseSaveSheet[Sheet], frozen=True):
    def add(self, turn: Turn[State]) -> None:
        add_survivor(turn, self.sheet)

    def rewrite(self, turn: Turn[State]) -> None:
        rewrite(turn, turn.state.characters[self.character], self.sheet)

    def changes(self, turn: Turn[State], before: Sheet, after: Sheet) -> str:
        return changes_between(before, after)


class NewCharacter(Move, frozen=True):
    """Make a survivor. /trait, /bond, /tool and /graft fill in the rest."""

    word = "character"
    example = "/character Odile human d10 traits Mechanical d12, Driver d10"
    name: Annotated[str, Arg(DielessName())]
    human: HumanField = ""
    horrific: HorrificField = ""
    traits: TraitsField = ()
    counters: CountersField = ()
    concept: ConceptField = ""
    notes: NotesField = ""

    def decide(self, turn: Turn[State]) -> None:
        sheet = filled_in(blank_sheet(self.name), self.human, self.horrific, self.traits, self.counters)
        add_survivor(turn, replace(sheet, concept=self.concept, notes=self.notes))


class RandomCharacter(Move, frozen=True):
    """Make a whole survivor at random, with the starting spread of dice."""

    word = "random"
    example = "/random Odile"
    name: Annotated[str, Arg(Name())] = ""

    def decide(self, turn: Turn[State]) -> None:
        add_survivor(turn, random_sheet(turn.chance.rng, turn.view().game, self.name))


class EditCharacter(SheetChange, frozen=True):
    """Change a survivor's or a threat's sheet. A Trait set to none is unrated."""

    word = "edit"
    example = "/edit Wren counters Vigor 10"
    groups = (
        ("Who they are", ("character", "name", "concept", "notes")),
        ("Their dice and numbers", ("human", "horrific", "traits", "counters", "target")),
    )
    character: Annotated[str, Arg(ANYONE_I_RUN)] = ""
    name: Annotated[str, Arg(Name(), "a new name", key="name")] = ""
    human: HumanField = ""
    horrific: HorrificField = ""
    traits: TraitsField = ()
    counters: CountersField = ()
    target: Annotated[int | None, Arg(TARGET, "a threat's Target", key="target")] = None
    concept: ConceptField = ""
    notes: NotesField = ""

    def decide(self, turn: Turn[State]) -> None:
        old = owner(turn, self.character)
        sheet = filled_in(old.sheet, self.human, self.horrific, self.traits, self.counters)
        words = {"name": self.name, "concept": self.concept, "notes": self.notes}
        sheet = replace(sheet, **{field: text for field, text in words.items() if text})
        if self.target is not None:
            set_target(turn, old, self.target)
        if sheet != old.sheet or self.target is None:
            rewrite(turn, turn.state.characters[old.id], sheet)


def set_target(turn: Turn[State], character: Character, target: int | None) -> None:
    if not character.npc:
        raise Illegal(f"Only a threat has a Target, and {character.name} is a survivor.")
    news = (
        f"{character.name} is Target {target}."
        if target
        else f"{character.name} has no Target, and rolls its dice."
    )
    save_character(turn, replace(character, target=target), news, "threats")


class RateTraits(SheetChange, frozen=True):
    """Give Traits their dice. A Trait set to none is unrated."""

    word = "trait"
    example = "/trait Strong d10, Stealthy d6 for Wren"
    traits: Annotated[Ratings, Arg(RATINGS)]
    character: OwnerField = ""

    def decide(self, turn: Turn[State]) -> None:
        old = owner(turn, self.character)
        rewrite(turn, old, filled_in(old.sheet, traits=self.traits))
        rated = turn.state.characters[old.id].sheet.traits.values()
        if not old.npc and (gap := against_spread(rated, TRAIT_SPREAD)):
            turn.warnings.append(f"Against the starting spread: {gap}.")


class Retire(Move, frozen=True):
    """Take a survivor out of the story."""

    word = "retire"
    example = "/retire Deacon"
    character: Annotated[str, Arg(MY_CHARACTER)]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.mine else "You have no survivor to retire."

    def decide(self, turn: Turn[State]) -> None:
        if (adventure := turn.table.desk.adventure) and adventure.hero == self.character:
            raise Illegal("This tale needs its hero. /withdraw gives up a scene.")
        remove_character(turn, self.character, LEAVING)


class ListTraits(Move, frozen=True):
    """Change the table's list of Traits. Matinee knows 13 of the book's 18."""

    word = "traitlist"
    example = "/traitlist add Sailing"
    who = Who.GM
    add: Annotated[tuple[str, ...], Arg(Many(Name("TRAIT")), "names to add", key="add")] = ()
    drop: Annotated[tuple[str, ...], Arg(Many(TRAIT), "names to drop; sheets keep theirs", key="drop")] = ()

    def decide(self, turn: Turn[State]) -> None:
        traits = {fold(name): name for name in turn.state.traits}
        if not self.add and not self.drop:
            raise Illegal("Name Traits to add or to drop. /traits reads the list.")
        for name in self.drop:
            if traits.pop(fold(name), None) is None:
                raise Illegal(f"{name} is not on the list.")
        for name in self.add:
            if fold(name) in traits:
                raise Illegal(f"{name} is on the list already.")
            traits[fold(name)] = name
        if len(traits) > MOST_TRAITS:
            raise Illegal(f"That makes {len(traits)} Traits, and the limit is {MOST_TRAITS}.")
        names = tuple(traits[key] for key in sorted(traits))
        turn.emit(
            TraitsListed(names, note=trait_list_words(names), rule="traits", bookkeeping=True), EVERYONE
        )


MOVES = (NewCharacter, RandomCharacter, EditCharacter, RateTraits, SaveSheet, Retire, ListTraits)
