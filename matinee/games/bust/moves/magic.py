"""Charges of magic: spending, resting, and storing them in items. The book calls a charge a play."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bust.moves.challenge_fields import Mine
from matinee.games.bust.moves.conditions import change
from matinee.games.bust.moves.fields import MAGIC, item_options
from matinee.games.bust.rules.acting import character_for
from matinee.games.bust.rules.magic import STRENGTHS, magic_traits
from matinee.games.bust.sheet import HIGHEST_VALUE
from matinee.games.bust.state.challenge import Plan
from matinee.games.bust.state.characters import Character, Item
from matinee.games.bust.state.table import State
from matinee.games.core.kinds import Name, Number
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted, fold, listed

MOST_ITEMS = 20


def _drawn_on(character: Character, trait: str, charges: int) -> dict[str, int]:
    spent = character.condition.charges_spent
    return spent | {trait: spent.get(trait, 0) + charges}


def pay_for_spell(turn: Turn[State], id: str, plan: Plan) -> None:
    character = turn.state.characters[id]
    trait = character.sheet.trait(plan.cast)
    if trait is None or trait.power != "magic":
        return
    spell = f"{character.name}'s {STRENGTHS[plan.strength - 1]} spell leaves"
    if item := next((each for each in character.condition.items if each.name == plan.source), None):
        left = item.charges - plan.strength
        items = tuple(
            replace(item, charges=left) if each is item else each for each in character.condition.items
        )
        change(turn, id, f"{spell} {counted(left, 'charge')} in {item.name}.", "magic", items=items)
    else:
        note = f"{spell} {counted(character.charges_in(trait) - plan.strength, 'charge')} of {trait.name}."
        change(turn, id, note, "magic", charges_spent=_drawn_on(character, trait.name, plan.strength))


def _weary(view: View[State]) -> list[Character]:
    mine = (view.game.characters[each.id] for each in view.mine)
    return [character for character in mine if any(character.condition.charges_spent.values())]


class Rest(Move, frozen=True):
    """Get charges of magic back: one for each hour of sleep, or all with a new day."""

    word = "rest"
    example = "/rest Jonah 3"
    character: Mine = ""
    hours: Annotated[int, Arg(Number(0, 24, "Hours"), "hours of sleep; with no number, a day passes")] = 0

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if _weary(view) else "None of your characters has spent any magic."

    def decide(self, turn: Turn[State]) -> None:
        resting = [character for character in _weary(turn.view()) if self.character in ("", character.id)]
        if not resting:
            raise Illegal(
                f"{turn.state.characters[self.character].name} has spent no magic. /heal mends wounds."
            )
        for character in resting:
            spent = character.condition.charges_spent
            still = {name: n - self.hours for name, n in spent.items() if self.hours and n > self.hours}
            now = listed(
                f"{trait.name} {max(0, trait.value - still.get(trait.name, 0))}"
                for trait in magic_traits(character)
            )
            how = f"sleeps for {counted(self.hours, 'hour')}" if self.hours else "wakes to a new day"
            change(
                turn, character.id, f"{character.name} {how}. Charges: {now}.", "magic", charges_spent=still
            )


class Store(Move, frozen=True, kw_only=True):
    """Move charges of magic into an item. The Buster makes the item, by saying what it holds."""

    word = "store"
    example = "/store Jonah 2 in Amulet holds 5"
    character: Mine = ""
    charges: Annotated[int, Arg(Number(0, HIGHEST_VALUE, "Charges"))]
    item: Annotated[str, Arg(Name("ITEM", suggest=item_options), key="in")]
    trait: Annotated[str, Arg(MAGIC, "which magic, if there are several", key="of")] = ""
    capacity: Annotated[
        int, Arg(Number(0, HIGHEST_VALUE, "Capacity"), "the most that it holds", key="holds")
    ] = 0

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        casters = any(magic_traits(view.game.characters[each.id]) for each in view.mine)
        return None if casters else "None of your characters has a magic trait."

    def decide(self, turn: Turn[State]) -> None:
        character = character_for(turn.view(), self.character)
        others = [each for each in character.condition.items if fold(each.name) != fold(self.item)]
        old = next((each for each in character.condition.items if each not in others), None)
        wanted = self.trait or (old.trait if old else "")
        trait = next((each for each in magic_traits(character) if wanted in ("", each.name)), None)
        if trait is None:
            raise Illegal(f"{character.name} has no such magic to store.")
        if (self.capacity or old is None) and not turn.me.gm:
            raise Illegal("The Buster makes an item, and says how much it holds.")
        if old and old.charges and old.trait != trait.name:
            raise Illegal(f"{old.name} still holds charges of {old.trait}.")
        if len(others) >= MOST_ITEMS:
            raise Illegal(f"{character.name} has {MOST_ITEMS} items of magic, which is the limit.")
        old = old or Item(self.item, trait.name, 0, self.charges)
        item = Item(old.name, trait.name, old.charges + self.charges, self.capacity or old.capacity)
        if self.charges > character.charges_in(trait):
            raise Illegal(f"{trait.name} has {counted(character.charges_in(trait), 'charge')} left.")
        if item.charges > item.capacity:
            raise Illegal(f"{item.name} holds {counted(item.capacity, 'charge')} at most.")
        held = f"{item.charges} of {counted(item.capacity, 'charge')}"
        note = f"{character.name}'s {item.name} holds {held} of {trait.name}."
        change(
            turn,
            character.id,
            note,
            "magic",
            items=(*others, item),
            charges_spent=_drawn_on(character, trait.name, self.charges),
        )


MOVES = (Rest, Store)
