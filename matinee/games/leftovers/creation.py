"""Making characters and changing their sheets, from a form or by typed lines."""

from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar

from msgspec.structs import replace

from matinee.games.core.kinds import MY_CHARACTER, Many, Name, Prose
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers import sheet as sheets
from matinee.games.leftovers.attempts import follow_sheets
from matinee.games.leftovers.events import Left, Saved, TraitsListed
from matinee.games.leftovers.ideas import random_sheet
from matinee.games.leftovers.ladder import Die, counterpart, read_rating
from matinee.games.leftovers.notation import (
    COUNTS,
    MINE,
    NONE,
    RATINGS,
    TARGET,
    TRAIT,
    DieKind,
    DielessName,
    in_hand,
)
from matinee.games.leftovers.sheet import Sheet, blank_sheet, checked, warnings_of
from matinee.games.leftovers.state import Being, State
from matinee.games.leftovers.wording import changes_between, graft_words, natures_words
from matinee.text import fold, listed

T = TypeVar("T")
Ratings = tuple[tuple[str, str | None], ...]
Counts = tuple[tuple[str, int | None], ...]

HumanField = Annotated[str, Arg(DieKind(or_none=True), "its die; Horrific follows", key="human")]
HorrificField = Annotated[str, Arg(DieKind(), "its die; Human follows", key="horrific")]
TraitsField = Annotated[Ratings, Arg(RATINGS, "such as Strong d8, Driver d6", key="traits")]
CountersField = Annotated[Counts, Arg(COUNTS, "such as Vigor 8, or one of your own", key="counters")]
ConceptField = Annotated[str, Arg(Name("TEXT", sheets.LONGEST_LINE), "who they are", key="concept")]
NotesField = Annotated[str, Arg(Prose("TEXT", sheets.LONGEST_NOTES), "they come last", key="notes")]
OwnerField = Annotated[str, Arg(MINE, "whose sheet", key="for")]


def owner(turn: Turn[State], character: str) -> Being:
    if being := turn.state.beings.get(character) or in_hand(turn.view()):
        return being
    raise Illegal("Whose sheet? Name them, or choose with /as NAME.")


def add_survivor(turn: Turn[State], sheet: Sheet) -> None:
    being = Being(turn.new_id(), checked(sheet))
    turn.check_name(being.name)
    turn.emit(Saved(being, f"{being.name} joins the survivors: {natures_words(sheet)}.", "natures"), EVERYONE)
    turn.claim(being.id)
    turn.warnings += warnings_of(being.sheet, turn.state.traits)


def rewrite(turn: Turn[State], old: Being, sheet: Sheet) -> None:
    """Save a changed sheet. A new Graft on it is taken in play, and a new name is carried into Bonds."""
    before, sheet = old.sheet, checked(sheet, creature=old.threat)
    if sheet == before:
        raise Illegal(f"That changes nothing on {old.name}'s sheet.")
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
    turn.emit(Saved(replace(old, sheet=sheet, marks=marks, fresh_graft=fresh), news, rule), old.audience)
    if sheet.name != before.name and not old.hidden:
        _rename_in_bonds(turn, before.name, sheet.name)
    titles = sheets.BOND_TITLES.values()
    follow_sheets(turn, {f"{title} {before.name}": f"{title} {sheet.name}" for title in titles})
    if not old.threat:
        known = warnings_of(before, turn.state.traits)
        turn.warnings += [each for each in warnings_of(sheet, turn.state.traits) if each not in known]


def _rename_in_bonds(turn: Turn[State], was: str, now: str) -> None:
    for being in turn.state.beings.values():
        taken = {
            (fold(bond.person), bond.kind) for bond in being.sheet.bonds if fold(bond.person) != fold(was)
        }
        bonds = tuple(
            replace(bond, person=now)
            if fold(bond.person) == fold(was) and (fold(now), bond.kind) not in taken
            else bond
            for bond in being.sheet.bonds
        )
        if bonds != being.sheet.bonds and fold(being.name) != fold(now):
            turn.emit(Saved(replace(being, sheet=replace(being.sheet, bonds=bonds))), being.audience)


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


class SheetChange(Move, frozen=True):
    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        mine = any(view.me.runs(who) for who in view.game.beings)
        return None if mine else "You have no character yet. /character or /random makes one."


class SaveSheet(Move, frozen=True):
    """Save a whole sheet, as a new survivor's unless a character is named."""

    sheet: Sheet
    character: Annotated[str, Arg(MINE)] = ""
    # The sheet that the editing began from, so that a change made meanwhile is not lost unawares.
    began_from: Sheet | None = None

    def decide(self, turn: Turn[State]) -> None:
        old = turn.state.beings.get(self.character)
        if old is None:
            add_survivor(turn, self.sheet)
        elif self.began_from not in (None, old.sheet):
            question = f"{old.name}'s sheet was changed while you were editing. Save yours over it?"
            raise Unconfirmed(question, "Save it again to do so.", replace(self, began_from=None))
        else:
            rewrite(turn, old, self.sheet)


class MakeCharacter(Move, frozen=True):
    """Make a survivor. /trait, /bond, /tool and /graft fill in the rest."""

    word = "character"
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


class MakeAtRandom(Move, frozen=True):
    """Make a whole survivor at random, with the starting spread of dice."""

    word = "random"
    name: Annotated[str, Arg(Name())] = ""

    def decide(self, turn: Turn[State]) -> None:
        add_survivor(turn, random_sheet(turn.chance.rng, turn.view().game, self.name))


class EditSheet(SheetChange, frozen=True):
    """Change a survivor's or a threat's sheet. A Trait set to none is unrated."""

    word = "edit"
    character: Annotated[str, Arg(MINE)] = ""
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
            rewrite(turn, turn.state.beings[old.id], sheet)


def set_target(turn: Turn[State], being: Being, target: int | None) -> None:
    if not being.threat:
        raise Illegal(f"Only a threat has a Target, and {being.name} is a survivor.")
    news = (
        f"{being.name} is Target {target}." if target else f"{being.name} has no Target, and rolls its dice."
    )
    turn.emit(Saved(replace(being, target=target), news, "threats"), being.audience)


class RateTraits(SheetChange, frozen=True):
    """Rate Traits, such as Strong d8, Driver d6. A Trait set to none is unrated."""

    word = "trait"
    traits: Annotated[Ratings, Arg(RATINGS)]
    character: OwnerField = ""

    def decide(self, turn: Turn[State]) -> None:
        old = owner(turn, self.character)
        rewrite(turn, old, filled_in(old.sheet, traits=self.traits))
        rated = turn.state.beings[old.id].sheet.traits.values()
        if not old.threat and (gap := sheets.against_spread(rated, sheets.TRAIT_SPREAD)):
            turn.warnings.append(f"Against the starting spread: {gap}.")


class Retire(Move, frozen=True):
    """Take a survivor out of the story."""

    word = "retire"
    character: Annotated[str, Arg(MY_CHARACTER)]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.mine else "You have no survivor to retire."

    def decide(self, turn: Turn[State]) -> None:
        if (tale := turn.table.desk.tale) and tale.hero == self.character:
            raise Illegal("This tale needs its hero. /withdraw gives up a scene.")
        turn.emit(Left(self.character, turn.state.beings[self.character].name), EVERYONE)


class ListTraits(Move, frozen=True):
    """Change the table's list of Traits. Matinee knows 13 of the book's 18."""

    word = "traitlist"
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
        if len(traits) > sheets.MOST_TRAITS:
            raise Illegal(f"That makes {len(traits)} Traits, and the limit is {sheets.MOST_TRAITS}.")
        turn.emit(TraitsListed(tuple(traits[key] for key in sorted(traits))), EVERYONE)


MOVES = (MakeCharacter, MakeAtRandom, EditSheet, RateTraits, SaveSheet, Retire, ListTraits)
