"""What a solo hero has between scenes and between adventures: Aces, wounds and development points."""

from matinee.games.bust.moves.conditions import change
from matinee.games.bust.moves.injury import adjust_injury
from matinee.games.bust.moves.jokers import earn_joker
from matinee.games.bust.moves.queue import dequeue
from matinee.games.bust.moves.rewards import Buy
from matinee.games.bust.rules.rewards import ACE_PRICE, JOKER_PRICE, rise_price
from matinee.games.bust.sheet import Trait
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.table import JOKERS, State
from matinee.games.core.adventure import FINAL_ACT, Adventure, Drawn, SoloScene
from matinee.games.core.characters import remove_character
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.text import counted, listed

# A full sheet has an Ace for nearly every hand of an adventure, which would leave nothing to decide.
STARTING_ACES = 5
# A veteran has enemies and loose ends, and more to meet them with.
_SEQUEL_ACES = 8
_ACES_FOR_A_REST = 2
# A whole adventure pays as a challenge of this many cards.
_RATING_WON, _RATING_LOST = 11, 8


def _ace_traits(hero: Character) -> list[Trait]:
    """Those that can play an Ace, highest first."""
    able = (trait for trait in hero.sheet.traits if trait.aces and trait.starred)
    return sorted(able, key=lambda trait: -trait.value)


def _give_aces(turn: Turn[State], id: str, most: int, up_to: int) -> list[str]:
    """One at a time to the emptiest of the highest traits, until the hero holds enough. Says where."""
    given = []
    for _ in range(most):
        hero = turn.state.characters[id]
        room = [each for each in _ace_traits(hero)[:STARTING_ACES] if hero.aces_in(each) < each.aces]
        if not room or hero.aces >= up_to:
            break
        trait = min(room, key=hero.aces_in)
        spent = hero.condition.aces_spent | {trait.name: trait.aces - hero.aces_in(trait) - 1}
        change(turn, id, aces_spent=spent)
        given.append(trait.name)
    return given


def fit_out(turn: Turn[State], id: str) -> None:
    """A new hero's Aces are cut down. In a sequel they are made up, and any extra are kept."""
    hero = turn.state.characters[id]
    aces = _SEQUEL_ACES if hero.condition.aces_spent else STARTING_ACES
    if not hero.condition.aces_spent:
        change(turn, id, aces_spent={trait.name: trait.aces for trait in hero.sheet.traits if trait.aces})
    change(turn, id, charges_spent={})
    _give_aces(turn, id, aces, aces)


def patch_up(turn: Turn[State], adventure: Adventure, coming: SoloScene | None) -> None:
    hero = turn.state.characters[adventure.hero]
    if turn.state.challenge_of(hero.id):
        dequeue(turn, hero.id)
    for threat in turn.state.threats:
        remove_character(turn, threat)
    if adventure.ends[-1] == "fallen":
        return
    if injury := hero.condition.injury:
        adjust_injury(turn, hero.id, -max(1, injury - 1), "Patched up, ")
    if coming and coming.act == FINAL_ACT and adventure.leads >= adventure.leads_needed:
        earn_joker(turn, hero.id, "a major objective")


def lie_low(turn: Turn[State], id: str) -> None:
    hero = turn.state.characters[id]
    aces = _give_aces(turn, id, _ACES_FOR_A_REST, hero.sheet.aces)
    change(turn, id, injury=0, fate="", charges_spent={})
    gains = [
        *(["every wound mended"] if hero.condition.injury else []),
        *(["magic restored"] if any(hero.condition.charges_spent.values()) else []),
        *([f"{counted(len(aces), 'Ace')} back, in {listed(dict.fromkeys(aces))}"] if aces else []),
    ]
    turn.emit(Drawn("Rested", f"{'; '.join(gains) or 'there was nothing to mend'}.", "good"), EVERYONE)


def pay_for(turn: Turn[State], adventure: Adventure) -> None:
    hero, won = turn.state.characters[adventure.hero], adventure.ends[-1] == "won"
    points = (_RATING_WON if won else _RATING_LOST) ** 2
    change(turn, hero.id, development=(total := hero.condition.development + points))
    saving = f" Nothing costs less than {ACE_PRICE}." * (total < ACE_PRICE)
    text = f"{points} DP for the adventure, which makes {total}.{saving}"
    turn.emit(Drawn("Earned (our rule)", text, "good"), EVERYONE)
    if won:
        earn_joker(turn, hero.id, "a major objective")


def wares(state: State, hero: Character) -> Prompt | None:
    points = hero.condition.development
    if points < ACE_PRICE:
        return None
    traits = sorted(hero.sheet.traits, key=lambda trait: -trait.value)
    offers = [
        Choice(
            f"raise {each.name} from {each.value} ({price})", Buy(character=hero.id, ware=("rise", each.name))
        )
        for each in traits
        if (price := rise_price(each)) <= points
    ][:1]
    if points >= JOKER_PRICE and len(state.jokers) < JOKERS:
        offers.append(Choice(f"a Joker ({JOKER_PRICE})", Buy(character=hero.id, ware=("joker", ""))))
    return Prompt(f"You have {points} DP to spend.", (*offers, Choice("something else", Draft(Buy))))
