"""A character's sheet in words, for plain mode and for the screens to colour."""

from collections.abc import Sequence

from matinee.games.bust.rules.creation import checked, spendings
from matinee.games.bust.rules.notation import write_tricks
from matinee.games.bust.sheet import GROUP_TITLES, SUIT_MEANINGS, Budgets, Flaw, Sheet, Trait
from matinee.games.bust.state.characters import POWER_UPS, SURGE_READY, Character
from matinee.games.bust.state.table import State
from matinee.games.core.sheet_format import Section, sections_of
from matinee.text import counted, fold, listed

_MOST_CHANGES_NAMED = 8


def suit_words(sheet: Sheet) -> str:
    return f"{sheet.suit.capitalize()} ({SUIT_MEANINGS[sheet.suit]})" if sheet.suit else "no suit"


def trait_remarks(character: Character, trait: Trait) -> list[str]:
    """What sets a trait apart, after its breadth."""
    power = {
        "none": "",
        "super": "super power",
        "magic": f"magic, {counted(character.charges_in(trait), 'charge')}",
    }
    remarks = (
        trait.breadth,
        power[trait.power],
        "dominant" if trait is character.sheet.dominant_trait else "",
    )
    return [remark for remark in remarks if remark]


def trait_line(character: Character, trait: Trait) -> str:
    left = character.aces_in(trait)
    aces = counted(left, "Ace") if left == trait.aces else f"Aces {left} of {trait.aces}"
    tricks = f": {write_tricks(trait.tricks)}" if trait.tricks else ""
    return f"{trait.name} {trait.value} ({', '.join([*trait_remarks(character, trait), aces])}){tricks}"


def standing(character: Character, state: State) -> list[str]:
    """How the character stands in play, as short phrases."""
    condition, suit = character.condition, character.sheet.suit
    surge = f"surge {character.surge_meter} of {SURGE_READY}"
    if condition.power_up:
        surge = condition.power_up
    elif suit and character.surge_ready:
        surge = f"{POWER_UPS[suit]} is ready"
    jokers = state.jokers.count(character.id)
    phrases = (
        character.health,
        f"Aces {character.aces} of {character.sheet.aces}",
        f"{counted(condition.aces_owed, 'Ace')} to regain" if condition.aces_owed else "",
        surge if suit else "",
        f"development {condition.development}",
        f"style {condition.style}",
        counted(jokers, "Joker") if jokers else "",
    )
    return [phrase for phrase in phrases if phrase]


def sheet_particulars(character: Character) -> list[tuple[str, str]]:
    """The labelled lines at the foot of a sheet, less those that are empty."""
    sheet, condition = character.sheet, character.condition
    progress = f" ({counted(condition.episodes, 'episode')} played)" if condition.episodes else ""
    progress = " (resolved)" if condition.resolved == sheet.issue else progress
    stores = (
        f"{item.name} ({item.trait}, {item.charges} of {item.capacity} charges)" for item in condition.items
    )
    lines = (
        ("Flaws", ", ".join(f"{flaw.name} {flaw.value}" for flaw in sheet.flaws)),
        ("Issue", sheet.issue and sheet.issue + progress),
        ("Consequence", sheet.consequence),
        ("Equipment", ", ".join((*sheet.equipment, *stores))),
        ("Notes", sheet.notes),
    )
    return [(label, text) for label, text in lines if text]


def sheet_lines(character: Character, state: State) -> list[str]:
    sheet = character.sheet
    lines = [f"{sheet.name}, {sheet.tag}" if sheet.tag else sheet.name, sheet.concept]
    lines.append(
        " · ".join([f"Bust {state.bust_of(character)}", suit_words(sheet), *standing(character, state)])
    )
    for group, title in GROUP_TITLES.items():
        lines += [f"{title}:"] if sheet.traits_in(group) else []
        lines += [f"  {trait_line(character, trait)}" for trait in sheet.traits_in(group)]
    lines += [f"{label}: {text}" for label, text in sheet_particulars(character)]
    return [line for line in lines if line]


def changes_between(old: Sheet, new: Sheet, budgets: Budgets) -> str:
    """What an edit did, so that the Buster can see a value move."""
    changes = [f"now called {new.name}"] if new.name != old.name else []
    changes += _rated_changes(old.traits, new.traits) + _rated_changes(old.flaws, new.flaws)
    if new.bust != old.bust:
        changes.append("the table's bust value" if new.bust is None else f"bust value {new.bust}")
    parts = ("tag", "concept", "suit", "dominant", "issue", "consequence", "equipment", "notes")
    if reworded := [part for part in parts if getattr(old, part) != getattr(new, part)]:
        changes.append(f"{listed(reworded).replace('dominant', 'dominant trait')} changed")
    if len(changes) > _MOST_CHANGES_NAMED:
        changes[_MOST_CHANGES_NAMED:] = [f"{len(changes) - _MOST_CHANGES_NAMED} more"]
    moved = (
        now for was, now in zip(spendings(old, budgets), spendings(new, budgets), strict=True) if now != was
    )
    totals = ", ".join(f"{title} {spent} of {budget}" for title, spent, budget in moved)
    return (", ".join(changes) or "put in a new order") + (f" ({totals})" if totals else "")


def _rated_changes(old: Sequence[Trait | Flaw], new: Sequence[Trait | Flaw]) -> list[str]:
    before = {fold(each.name): each for each in old}
    changes = []
    for each in new:
        was = before.pop(fold(each.name), None)
        if was is None:
            changes.append(f"{each.name} {each.value} added")
        elif was.value != each.value:
            changes.append(f"{each.name} from {was.value} to {each.value}")
        elif was != each:
            changes.append(f"{each.name} changed")
    return changes + [f"{each.name} removed" for each in before.values()]


def sheet_sections(sheet: Sheet) -> list[Section]:
    character = Character("", checked(sheet))
    sheet = character.sheet
    bust = "The table's bust value" if sheet.bust is None else f"Bust {sheet.bust}"
    about = (sheet.tag, sheet.concept, f"{bust} · {suit_words(sheet)} · {counted(sheet.aces, 'Ace')}")
    return sections_of(
        {
            "Character": [line for line in about if line],
            **{
                title: [trait_line(character, trait) for trait in sheet.traits_in(group)]
                for group, title in GROUP_TITLES.items()
            },
            **{label: text.split("\n") for label, text in sheet_particulars(character)},
        }
    )
