"""A character's sheet in words, for plain mode and for the screens to colour."""

from collections.abc import Sequence
from typing import Annotated, Any

from matinee.games.bust.notation import write_tricks
from matinee.games.bust.sheet import GROUP_TITLES, SUIT_MEANINGS, Budgets, Flaw, Sheet, Trait, spendings
from matinee.games.bust.state import POWER_UPS, SURGE_READY, Hero, State
from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.kinds import Words
from matinee.games.core.moves import Arg, Look
from matinee.games.core.view import View
from matinee.text import counted, fold, listed

_MOST_CHANGES_NAMED = 8
_TRAITS_SUGGESTED = 10


def hero_in_hand(view: View[State]) -> Hero | None:
    """Whose sheet a line changes when it names nobody: the character acted as, or the only one run."""
    mine = [each.id for each in view.mine]
    chosen = view.me.acting if view.me.acting in mine else mine[0] if len(mine) == 1 else None
    return view.game.heroes[chosen] if chosen else None


def suit_words(sheet: Sheet) -> str:
    return f"{sheet.suit.capitalize()} ({SUIT_MEANINGS[sheet.suit]})" if sheet.suit else "no suit"


def trait_remarks(hero: Hero, trait: Trait) -> list[str]:
    """What sets a trait apart, after its breadth."""
    power = {
        "none": "",
        "super": "super power",
        "magic": f"magic, {counted(hero.charges_in(trait), 'charge')}",
    }
    remarks = (trait.breadth, power[trait.power], "dominant" if trait is hero.sheet.dominant_trait else "")
    return [remark for remark in remarks if remark]


def trait_line(hero: Hero, trait: Trait) -> str:
    left = hero.aces_in(trait)
    aces = counted(left, "Ace") if left == trait.aces else f"Aces {left} of {trait.aces}"
    tricks = f": {write_tricks(trait.tricks)}" if trait.tricks else ""
    return f"{trait.name} {trait.value} ({', '.join([*trait_remarks(hero, trait), aces])}){tricks}"


def standing(hero: Hero, state: State) -> list[str]:
    """How the character stands in play, as short phrases."""
    condition, suit = hero.condition, hero.sheet.suit
    surge = f"surge {hero.surge_meter} of {SURGE_READY}"
    if condition.power_up:
        surge = condition.power_up
    elif suit and hero.surge_ready:
        surge = f"{POWER_UPS[suit]} is ready"
    jokers = state.jokers.count(hero.id)
    phrases = (
        hero.health,
        f"Aces {hero.aces} of {hero.sheet.aces}",
        f"{counted(condition.aces_owed, 'Ace')} to regain" if condition.aces_owed else "",
        surge if suit else "",
        f"development {condition.development}",
        f"style {condition.style}",
        counted(jokers, "Joker") if jokers else "",
    )
    return [phrase for phrase in phrases if phrase]


def particulars(hero: Hero) -> list[tuple[str, str]]:
    """The labelled lines at the foot of a sheet, less those that are empty."""
    sheet, condition = hero.sheet, hero.condition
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


def sheet_lines(hero: Hero, state: State) -> list[str]:
    sheet = hero.sheet
    lines = [f"{sheet.name}, {sheet.tag}" if sheet.tag else sheet.name, sheet.concept]
    lines.append(" · ".join([f"Bust {state.bust_of(hero)}", suit_words(sheet), *standing(hero, state)]))
    for group, title in GROUP_TITLES.items():
        lines += [f"{title}:"] if sheet.traits_in(group) else []
        lines += [f"  {trait_line(hero, trait)}" for trait in sheet.traits_in(group)]
    lines += [f"{label}: {text}" for label, text in particulars(hero)]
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


class ShowSheet(Look, frozen=True):
    """Read a character's sheet."""

    word = "sheet"
    character: Annotated[str, Arg(ANY_CHARACTER, "yours, or else everyone's")] = ""

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return None if view.game.heroes else "There are no characters yet. /character makes one."

    def answer(self, view: View[State]) -> Sequence[str]:
        chosen = view.game.heroes.get(self.character) or hero_in_hand(view)
        heroes = [chosen] if chosen else view.game.heroes.values()
        return [line for hero in heroes for line in (*sheet_lines(hero, view.game), "")][:-1]


class Suggest(Look, frozen=True):
    """List ideas for a character."""

    word = "suggest"
    part: Annotated[str, Arg(Words("part", ("tags", "traits", "flaws", "issues")))] = "tags"

    def answer(self, view: View[State]) -> Sequence[str]:
        from matinee.games.bust.suggestions import ideas

        stock, hero = ideas(), hero_in_hand(view)
        if self.part == "tags":
            return [f"{tag.name}: {tag.concept}" for tag in stock.tag]
        if self.part == "flaws":
            return [flaw.name for flaw in stock.flaw]
        if self.part == "issues":
            return [f"{issue.name}. Consequence: {issue.consequence}." for issue in stock.issue]
        # Each can be typed as it stands.
        return [
            f"/trait {idea.name} 5 ({idea.tricks}) {group} {'broad' if idea.broad else 'narrow'}"
            + ("" if idea.power == "none" else f" {idea.power}")
            for group in GROUP_TITLES
            for idea in stock.traits_for(hero.sheet if hero else Sheet(""), group)[:_TRAITS_SUGGESTED]
        ]
