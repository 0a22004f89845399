"""The deck and the scene: shuffling, linking scenes, the initiative, and house rules."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from matinee.games.bust.events import HouseSet, Left, Linked, Seized, Shuffled, StageCleared, change
from matinee.games.bust.hand import HIGHEST_BUST, LOWEST_BUST
from matinee.games.bust.jokers import turn_fate_card
from matinee.games.bust.sheet import HIGHEST_VALUE, Budgets
from matinee.games.bust.state import BUSTER, HouseRules, State
from matinee.games.bust.surges import end_power_up
from matinee.games.bust.telling import deck_told
from matinee.games.core.cards import FULL_DECK, SUIT_NAMES, face
from matinee.games.core.events import Said
from matinee.games.core.kinds import Number, Prose, Words
from matinee.games.core.moves import Arg, Look, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


def open_scene(turn: Turn[State]) -> None:
    state = turn.state
    # Whatever was set out before the first scene belongs to it.
    follows_on = state.linked or turn.table.desk.scene_number == 1
    turn.emit(StageCleared(), EVERYONE)
    for threat in state.threats.values():
        if threat.out or not follows_on:
            turn.emit(Left(threat.id), threat.audience)
    for hero in () if follows_on else state.heroes.values():
        if hero.condition.power_up:
            end_power_up(turn, hero.id)
        if hero.condition.unseen:
            change(turn, hero.id, unseen=False)
    if state.house.fate_card:
        turn_fate_card(turn)


class Link(Move, frozen=True):
    """Have the next scene follow straight on, keeping threats and power-ups. Again, to unlink it."""

    word = "link"
    who = Who.GM

    def decide(self, turn: Turn[State]) -> None:
        linked = not turn.state.linked
        note = "The next scene follows straight on." if linked else "The next scene starts afresh."
        turn.emit(Linked(linked, note=note, rule="power-ups"), EVERYONE)


class Shuffle(Move, frozen=True):
    """Shuffle all 52 cards now, though the rules wait for a new scene."""

    word = "shuffle"
    who = Who.GM

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.game.seen else "No card has been dealt since the shuffle."

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(Shuffled(note="The Buster shuffles the deck.", rule="deck"), EVERYONE)


class CountCards(Look, frozen=True):
    """Count the cards: what is left of each rank, and what has been dealt."""

    word = "deck"

    def answer(self, view: View[State]) -> Sequence[str]:
        dealt = [card for card in FULL_DECK if card in view.game.seen]
        suits = {
            name: [face(card) for card in dealt if card[-1] == suit] for suit, name in SUIT_NAMES.items()
        }
        return [
            deck_told(view.game),
            *(f"{name} dealt: {' '.join(cards)}" for name, cards in suits.items() if cards),
        ]


class Seize(Move, frozen=True):
    """Seize the initiative, so that the players must react to what you narrate."""

    word = "seize"
    who = Who.GM
    text: Annotated[str, Arg(Prose(), "what happens")] = ""

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(Seized(note="The Buster seizes the initiative.", rule="initiative"), EVERYONE)
        if self.text:
            turn.emit(Said(BUSTER, self.text), EVERYONE)


def house_told(house: HouseRules) -> str:
    budgets = house.budgets
    parts = [
        f"bust value {house.bust}",
        f"Tag Traits {budgets.tag_traits}",
        f"Character Traits {budgets.character_traits}",
        f"flaws {budgets.flaws}",
        *(["a fate card opens each scene"] if house.fate_card else []),
        *(["casting drains the trait"] if house.casting_drains else []),
        *([] if house.player_odds else ["players see no odds"]),
        *([] if house.confirming else ["traits need no confirming"]),
    ]
    return f"House rules: {'; '.join(parts)}."


_SWITCH = Words("setting", ("on", "off"))
_BUDGET = Number(0, HIGHEST_VALUE, "A budget")


class House(Move, frozen=True):
    """Change the table's house rules."""

    word = "house"
    who = Who.GM
    bust: Annotated[
        int | None,
        Arg(
            Number(LOWEST_BUST, HIGHEST_BUST, "The bust value"),
            "7 or 14 realistic, 21 heroic, 28 or 35 super",
            key="bust",
        ),
    ] = None
    tag_traits: Annotated[int | None, Arg(_BUDGET, "points of Tag Traits", key="tag")] = None
    character_traits: Annotated[int | None, Arg(_BUDGET, "points of Character Traits", key="character")] = (
        None
    )
    flaws: Annotated[int | None, Arg(_BUDGET, "7 heroic, 14 down to earth", key="flaws")] = None
    fate_card: Annotated[str, Arg(_SWITCH, "turn a fate card as each scene opens", key="fate")] = ""
    casting_drains: Annotated[str, Arg(_SWITCH, "spent charges lower a magic trait too", key="drain")] = ""
    player_odds: Annotated[str, Arg(_SWITCH, "players see the odds", key="odds")] = ""
    confirming: Annotated[str, Arg(_SWITCH, "you confirm traits before each deal", key="confirm")] = ""

    @classmethod
    def as_they_are(cls, house: HouseRules) -> "House":
        budgets = house.budgets
        switches = (house.fate_card, house.casting_drains, house.player_odds, house.confirming)
        fate, drains, odds, confirming = ("on" if each else "off" for each in switches)
        return cls(
            house.bust,
            budgets.tag_traits,
            budgets.character_traits,
            budgets.flaws,
            fate,
            drains,
            odds,
            confirming,
        )

    def decide(self, turn: Turn[State]) -> None:
        old = turn.state.house
        given = {
            name: value for name in self.__struct_fields__ if (value := getattr(self, name)) not in (None, "")
        }
        new = replace(self.as_they_are(old), **given)
        budgets = Budgets(new.tag_traits or 0, new.character_traits or 0, new.flaws or 0)
        switches = (new.fate_card, new.casting_drains, new.player_odds, new.confirming)
        house = HouseRules(new.bust or 0, budgets, *(each == "on" for each in switches))
        if house == old:
            raise Illegal(f"Nothing is changed. {house_told(old)}")
        turn.emit(HouseSet(house, note=house_told(house), rule="house-rules"), EVERYONE)


MOVES = (CountCards, Shuffle, Link, Seize, House)
