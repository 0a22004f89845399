"""The numbers that the Buster's console shows and changes."""

from collections.abc import Iterator

from msgspec.structs import replace

from matinee.games.bust.events import JokersMoved, ThreatSet, change
from matinee.games.bust.fields import MOST_POINTS
from matinee.games.bust.hand import HIGHEST_RATING
from matinee.games.bust.harm import adjust_injury, tidy_queue
from matinee.games.bust.magic import magic_traits
from matinee.games.bust.state import BUSTER, JOKERS, OUT, Hero, State
from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn

LARGEST_TALLY = 999_999


def figures(state: State) -> Iterator[ConsoleNumber]:
    free = JOKERS - len(state.jokers)
    for hero in state.heroes.values():
        condition, jokers, base = (
            hero.condition,
            state.jokers.count(hero.id),
            hero.surge_meter - hero.condition.surge,
        )
        numbers = {
            "injury": (condition.injury, 0, max(OUT + hero.furious, condition.injury)),
            "aces": (hero.aces, 0, hero.sheet.aces),
            "surge": (hero.surge_meter, base, LARGEST_TALLY),
            "DP": (condition.development, 0, LARGEST_TALLY),
            "style": (condition.style, 0, LARGEST_TALLY),
            "jokers": (jokers, 0, jokers + free),
        }
        for label, (value, low, high) in numbers.items():
            yield ConsoleNumber(hero.id, hero.name, label, value, low, high, key=label)
        for trait in magic_traits(hero):
            yield ConsoleNumber(
                hero.id,
                hero.name,
                f"{trait.name} charges",
                hero.charges_in(trait),
                0,
                trait.value,
                key=f"charges {trait.name}",
            )
    held = state.jokers.count(BUSTER)
    yield ConsoleNumber(BUSTER, BUSTER, "jokers", held, 0, held + free, key="jokers")
    for threat in state.threats.values():
        for label, low, high in (
            ("injury", 0, threat.endurance),
            ("cards", 0, HIGHEST_RATING),
            ("points", -MOST_POINTS, MOST_POINTS),
        ):
            yield ConsoleNumber(
                threat.id, threat.name, label, getattr(threat, label), low, high, "Threats", label
            )
    for hero in state.heroes.values():
        for trait in (each for each in hero.sheet.traits if each.aces):
            label, left = f"{trait.name} Aces", hero.aces_in(trait)
            yield ConsoleNumber(
                hero.id,
                hero.name,
                label,
                left,
                0,
                trait.aces,
                "Aces by trait",
                f"aces {trait.name}",
                minor=True,
            )


def set_number(turn: Turn[State], figure: ConsoleNumber, value: int) -> None:
    state, owner, key = turn.state, figure.owner, figure.key
    note = f"The Buster sets {figure.owner_name}'s {figure.label} to {value}, from {figure.value}."
    if key == "injury":
        adjust_injury(turn, owner, value - figure.value, "By the Buster's word, ")
    elif key == "jokers":
        holders = (*(each for each in state.jokers if each != owner), *[owner] * value)
        turn.emit(JokersMoved(holders, note=note, rule="jokers"), EVERYONE)
    elif threat := state.threats.get(owner):
        turn.emit(ThreatSet(replace(threat, **{key: value}), note=note), threat.audience)
        tidy_queue(turn)
    else:
        change(turn, owner, note, "", **_changes(state.heroes[owner], figure, value))


def _changes(hero: Hero, figure: ConsoleNumber, value: int) -> dict[str, object]:
    match figure.key.split(" ", 1):
        case ["aces"]:
            return {"aces_spent": _spent_to_leave(hero, value)}
        case ["aces", trait]:
            return {"aces_spent": hero.condition.aces_spent | {trait: figure.high - value}}
        case ["charges", trait]:
            return {"charges_spent": hero.condition.charges_spent | {trait: figure.high - value}}
        case ["surge"]:
            return {"surge": value - figure.low}
    return {"development" if figure.key == "DP" else "style": value}


def _spent_to_leave(hero: Hero, aces: int) -> dict[str, int]:
    """Aces go back to the trait that has spent most, and come out of the one that holds most."""
    left = {trait.name: hero.aces_in(trait) for trait in hero.sheet.traits}
    full = {trait.name: trait.aces for trait in hero.sheet.traits}
    for _ in range(aces - hero.aces):
        left[max(left, key=lambda name: full[name] - left[name])] += 1
    for _ in range(hero.aces - aces):
        left[max(left, key=left.__getitem__)] -= 1
    return {name: full[name] - left[name] for name in left if left[name] < full[name]}
