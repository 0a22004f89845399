"""Charges of magic: spending, resting, and storing them in items. The book calls a charge a play."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bust.challenge import Plan
from matinee.games.bust.events import change
from matinee.games.bust.fields import Mine
from matinee.games.bust.picks import MAGIC, hero_for, item_options
from matinee.games.bust.sheet import HIGHEST_VALUE, Trait
from matinee.games.bust.state import Hero, Item, State
from matinee.games.core.kinds import Name, Number
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted, fold, listed

STRENGTHS = ("standard", "strong", "intense", "overwhelming")
MOST_ITEMS = 20


def magic_traits(hero: Hero) -> list[Trait]:
    return [trait for trait in hero.sheet.traits if trait.power == "magic"]


def _drawn_on(hero: Hero, trait: str, charges: int) -> dict[str, int]:
    spent = hero.condition.charges_spent
    return spent | {trait: spent.get(trait, 0) + charges}


def pay_for_spell(turn: Turn[State], id: str, plan: Plan) -> None:
    hero = turn.state.heroes[id]
    trait = hero.sheet.trait(plan.cast)
    if trait is None or trait.power != "magic":
        return
    spell = f"{hero.name}'s {STRENGTHS[plan.strength - 1]} spell leaves"
    if item := next((each for each in hero.condition.items if each.name == plan.source), None):
        left = item.charges - plan.strength
        items = tuple(replace(item, charges=left) if each is item else each for each in hero.condition.items)
        change(turn, id, f"{spell} {counted(left, 'charge')} in {item.name}.", "magic", items=items)
    else:
        note = f"{spell} {counted(hero.charges_in(trait) - plan.strength, 'charge')} of {trait.name}."
        change(turn, id, note, "magic", charges_spent=_drawn_on(hero, trait.name, plan.strength))


def _weary(view: View[State]) -> list[Hero]:
    mine = (view.game.heroes[each.id] for each in view.mine)
    return [hero for hero in mine if any(hero.condition.charges_spent.values())]


class Rest(Move, frozen=True):
    """Get charges of magic back: one for each hour of sleep, or all with a new day."""

    word = "rest"
    character: Mine = ""
    hours: Annotated[int, Arg(Number(0, 24, "Hours"), "with none, a day passes")] = 0

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if _weary(view) else "Nobody of yours has spent any magic."

    def decide(self, turn: Turn[State]) -> None:
        resting = [hero for hero in _weary(turn.view()) if self.character in ("", hero.id)]
        if not resting:
            raise Illegal(f"{turn.state.heroes[self.character].name} has spent no magic. /heal mends wounds.")
        for hero in resting:
            spent = hero.condition.charges_spent
            still = {name: n - self.hours for name, n in spent.items() if self.hours and n > self.hours}
            now = listed(
                f"{trait.name} {max(0, trait.value - still.get(trait.name, 0))}"
                for trait in magic_traits(hero)
            )
            how = f"sleeps for {counted(self.hours, 'hour')}" if self.hours else "wakes to a new day"
            change(turn, hero.id, f"{hero.name} {how}. Charges: {now}.", "magic", charges_spent=still)


class Store(Move, frozen=True, kw_only=True):
    """Move charges of magic into an item. The Buster makes the item, by saying what it holds."""

    word = "store"
    character: Mine = ""
    charges: Annotated[int, Arg(Number(0, HIGHEST_VALUE, "Charges"))]
    item: Annotated[str, Arg(Name("ITEM", suggest=item_options), key="in")]
    trait: Annotated[str, Arg(MAGIC, "which magic, if there are several", key="of")] = ""
    capacity: Annotated[
        int, Arg(Number(0, HIGHEST_VALUE, "Capacity"), "the most that it holds", key="holds")
    ] = 0

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        casters = any(magic_traits(view.game.heroes[each.id]) for each in view.mine)
        return None if casters else "Nobody of yours has a magic trait."

    def decide(self, turn: Turn[State]) -> None:
        hero = hero_for(turn.view(), self.character)
        others = [each for each in hero.condition.items if fold(each.name) != fold(self.item)]
        old = next((each for each in hero.condition.items if each not in others), None)
        wanted = self.trait or (old.trait if old else "")
        trait = next((each for each in magic_traits(hero) if wanted in ("", each.name)), None)
        if trait is None:
            raise Illegal(f"{hero.name} has no such magic to store.")
        if (self.capacity or old is None) and not turn.me.gm:
            raise Illegal("The Buster makes an item, and says how much it holds.")
        if old and old.charges and old.trait != trait.name:
            raise Illegal(f"{old.name} still holds charges of {old.trait}.")
        if len(others) >= MOST_ITEMS:
            raise Illegal(f"{hero.name} has {MOST_ITEMS} items of magic, which is the limit.")
        old = old or Item(self.item, trait.name, 0, self.charges)
        item = Item(old.name, trait.name, old.charges + self.charges, self.capacity or old.capacity)
        if self.charges > hero.charges_in(trait):
            raise Illegal(f"{trait.name} has {counted(hero.charges_in(trait), 'charge')} left.")
        if item.charges > item.capacity:
            raise Illegal(f"{item.name} holds {counted(item.capacity, 'charge')} at most.")
        held = f"{item.charges} of {counted(item.capacity, 'charge')}"
        note = f"{hero.name}'s {item.name} holds {held} of {trait.name}."
        change(
            turn,
            hero.id,
            note,
            "magic",
            items=(*others, item),
            charges_spent=_drawn_on(hero, trait.name, self.charges),
        )


MOVES = (Rest, Store)
