"""What comes and goes in play: Bonds, Tools, Grafts, the pull between the Natures, and counters."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from msgspec.structs import replace

from matinee.games.core.characters import ANYONE_I_RUN, save_character
from matinee.games.core.kinds import Amount, Context, Option, Pick, Prose, Words
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.leftovers.moves.characters import OwnerField, SheetChange, owner, rewrite
from matinee.games.leftovers.moves.fields import BARE_DIE, TRAIT, DielessName, Listed, in_hand
from matinee.games.leftovers.rules.ladder import stepped
from matinee.games.leftovers.rules.random_sheets import ideas
from matinee.games.leftovers.sheet import (
    BOND_TITLES,
    GRAFT_SIZES,
    HIGHEST_COUNT,
    LONGEST_LINE,
    Bond,
    BondKind,
    Die,
    Graft,
    GraftSize,
    Tool,
)
from matinee.games.leftovers.state import Character, State
from matinee.games.leftovers.text.sheets import natures_words
from matinee.text import fold

Item = TypeVar("Item", bound=Bond | Tool | Graft)
DieField = Annotated[Die, Arg(BARE_DIE, "from d4 to d12", bare=True)]
WhoseField = Annotated[str, Arg(ANYONE_I_RUN)]


def _with(items: Sequence[Item], new: Item) -> tuple[Item, ...]:
    return tuple({fold(item.name): item for item in (*items, new)}.values())


def _public_names(context: Context) -> list[str]:
    return [each.name for each in context.view.cast if each.audience.everyone]


class MakeBond(SheetChange, frozen=True):
    """Add a Bond with another character, or change one."""

    word = "bond"
    example = "/bond Pim trust d8 for Deacon"
    person: Annotated[str, Arg(Listed("PERSON", _public_names), "who it is with; they need not be here")]
    kind: Annotated[BondKind, Arg(Words("kind", BOND_TITLES), bare=True)]
    die: DieField
    character: OwnerField = ""
    sentence: Annotated[str, Arg(Prose("SENTENCE", LONGEST_LINE), "the Bond in a sentence", key="saying")] = (
        ""
    )

    def decide(self, turn: Turn[State]) -> None:
        character, bond = owner(turn, self.character), Bond(self.person, self.kind, self.die)
        said = (each.sentence for each in character.sheet.bonds if fold(each.name) == fold(bond.name))
        bond = replace(bond, sentence=self.sentence or next(said, ""))
        rewrite(turn, character, replace(character.sheet, bonds=_with(character.sheet.bonds, bond)))


class TakeTool(SheetChange, frozen=True):
    """Add a Tool, or change one."""

    word = "tool"
    example = "/tool Crowbar d8 trait Strong for Wren"
    name: Annotated[str, Arg(DielessName(suggest=lambda _: [Option(each, each) for each in ideas().tools]))]
    die: DieField
    trait: Annotated[str, Arg(TRAIT, "the Trait that it goes with", key="trait")] = ""
    character: OwnerField = ""

    def decide(self, turn: Turn[State]) -> None:
        character = owner(turn, self.character)
        tied = (each.trait for each in character.sheet.tools if fold(each.name) == fold(self.name))
        tool = Tool(self.name, self.die, self.trait or next(tied, ""))
        rewrite(turn, character, replace(character.sheet, tools=_with(character.sheet.tools, tool)))


def _graft_ideas(context: Context) -> list[Option]:
    return [Option(name, name, size) for size, names in ideas().grafts.items() for name in names]


class TakeGraft(SheetChange, frozen=True):
    """Have part of a Horror grafted on, or change a Graft. A new one may shift your Natures."""

    word = "graft"
    example = "/graft Owl eyes minor d6 for Wren"
    name: Annotated[str, Arg(DielessName(suggest=_graft_ideas))]
    size: Annotated[GraftSize, Arg(Words("size", GRAFT_SIZES), "an eye, a limb, or wings", bare=True)]
    die: DieField
    character: OwnerField = ""

    def decide(self, turn: Turn[State]) -> None:
        character = owner(turn, self.character)
        grafts = _with(character.sheet.grafts, Graft(self.name, self.size, self.die))
        rewrite(turn, character, replace(character.sheet, grafts=grafts))
        if len(grafts) > len(character.sheet.grafts):
            turn.warnings.append(
                "A new Graft heals and toughens. Agree by how much, and record it with /mark."
            )


def shift(turn: Turn[State], character: Character, steps: int) -> None:
    """Move the Natures against each other: forward is more Horrific."""
    sheet, towards = character.sheet, "Horrific" if steps > 0 else "Human"
    if stepped(sheet.horrific, steps) == sheet.horrific:
        why = "Everybody is a little Horrific" if steps < 0 else "The ladder stops at d12"
        raise Illegal(f"{why}: {character.name} is at Horrific {sheet.horrific}.")
    human = stepped(sheet.human, -steps) if sheet.human else None
    sheet = replace(sheet, human=human, horrific=stepped(sheet.horrific, steps))
    news = f"{character.name} grows more {towards}: {natures_words(sheet)}."
    save_character(turn, replace(character, sheet=sheet, fresh_graft=""), news, "natures")


class ShiftNatures(SheetChange, frozen=True):
    """Move your Natures a step towards one of them. After a Graft, “none” keeps them as they are."""

    word = "shift"
    example = "/shift Wren horrific"
    towards: Annotated[str, Arg(Words("Nature", ("horrific", "human", "none")), bare=True)]
    character: WhoseField = ""

    def decide(self, turn: Turn[State]) -> None:
        character = owner(turn, self.character)
        if self.towards != "none":
            shift(turn, character, 1 if self.towards == "horrific" else -1)
        elif character.fresh_graft:
            news = f"{character.name} stays as Human as before."
            save_character(turn, replace(character, fresh_graft=""), news, "grafts")
        else:
            raise Illegal(f"{character.name} has no new Graft to shift their Natures for.")


def _named_or_in_hand(context: Context) -> Character | None:
    view = context.view.of(State)
    return view.game.characters.get(context.value("character", "")) or in_hand(view)


def _belongings(context: Context) -> list[Option[tuple[str, str]]]:
    character = _named_or_in_hand(context)
    if character is None:
        return []
    kinds: dict[str, Sequence[Bond | Tool | Graft]] = {
        "Bond": character.sheet.bonds,
        "Tool": character.sheet.tools,
        "Graft": character.sheet.grafts,
    }
    return [
        *(Option((kind, item.name), item.name, kind) for kind, items in kinds.items() for item in items),
        *(Option(("counter", name), name, "counter") for name in character.counters),
    ]


class Drop(SheetChange, frozen=True, kw_only=True):
    """Lose a Bond, a Tool, a Graft or a counter."""

    word = "drop"
    example = "/drop Wren Tyre iron"
    character: WhoseField = ""
    item: Annotated[tuple[str, str], Arg(Pick("item", _belongings))]

    def decide(self, turn: Turn[State]) -> None:
        character, (kind, name) = owner(turn, self.character), self.item
        if kind == "counter":
            sheet = replace(character.sheet, counters=_without(character.sheet.counters, name))
            news = f"{character.name} no longer counts {name}."
            save_character(
                turn,
                replace(character, sheet=sheet, marks=_without(character.marks, name)),
                news,
                bookkeeping=True,
            )
        else:
            field = f"{kind.lower()}s"
            kept = tuple(item for item in getattr(character.sheet, field) if item.name != name)
            rewrite(turn, character, replace(character.sheet, **{field: kept}))


def _without(counters: dict[str, int], name: str) -> dict[str, int]:
    return {each: value for each, value in counters.items() if each != name}


def _counters(context: Context) -> list[Option]:
    character = _named_or_in_hand(context)
    return (
        [Option(name, name, str(character.counters.get(name, ""))) for name in character.counter_names]
        if character
        else []
    )


def mark(turn: Turn[State], character: Character, counter: str, value: int) -> None:
    was = character.counters.get(counter)
    if not 0 <= value <= HIGHEST_COUNT:
        raise Illegal(f"{character.name}'s {counter} runs from 0 to {HIGHEST_COUNT}, not {value}.")
    if value == was:
        raise Illegal(f"{character.name}'s {counter} is {value} already.")
    news = f"{character.name}'s {counter}" + (
        f" is {value}." if was is None else f" goes from {was} to {value}."
    )
    if was is not None and value < was:
        # A counter that was first set in play has its full value saved on the sheet when it is first reduced.
        full = character.sheet.counters | {counter: character.written.counters[counter]}
        character = replace(character, sheet=replace(character.sheet, counters=full))
    save_character(turn, replace(character, marks=character.marks | {counter: value}), news, "counters")


class Mark(SheetChange, frozen=True, kw_only=True):
    """Record harm or healing, by changing Vigor, Spirit or another counter."""

    word = "mark"
    example = "/mark Wren Vigor -2"
    character: WhoseField = ""
    counter: Annotated[str, Arg(Pick("counter", _counters))]
    change: Annotated[str, Arg(Amount(), "6 sets it, and -2 or +2 changes it")]

    def decide(self, turn: Turn[State]) -> None:
        character = owner(turn, self.character)
        if self.counter not in character.counters and self.change.startswith("-"):
            raise Illegal(f"{character.name} has no {self.counter} yet. Give it a number first, such as 8.")
        # A blow may be larger than what is left.
        value = max(0, Amount.applied(self.change, character.counters.get(self.counter, 0)))
        mark(turn, character, self.counter, value)


MOVES = (MakeBond, TakeTool, TakeGraft, ShiftNatures, Mark, Drop)
