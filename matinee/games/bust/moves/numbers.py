"""The numbers that the Buster's console shows and changes."""

from collections.abc import Iterator

from msgspec.structs import replace

from matinee.games.bust.events import JokersMoved, ThreatSet
from matinee.games.bust.moves.challenge_fields import MOST_POINTS
from matinee.games.bust.moves.conditions import change
from matinee.games.bust.moves.injury import adjust_injury
from matinee.games.bust.moves.queue import tidy_queue
from matinee.games.bust.rules.hand import HIGHEST_RATING
from matinee.games.bust.rules.magic import magic_traits
from matinee.games.bust.state.characters import OUT, Character
from matinee.games.bust.state.table import BUSTER, JOKERS, State
from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

LARGEST_TALLY = 999_999


def numbers_of(view: View[State]) -> list[ConsoleNumber]:
    return list(_numbers(view.game))


def _numbers(state: State) -> Iterator[ConsoleNumber]:
    free = JOKERS - len(state.jokers)
    for character in state.characters.values():
        condition, jokers, base = (
            character.condition,
            state.jokers.count(character.id),
            character.surge_meter - character.condition.surge,
        )
        numbers = {
            "injury": (condition.injury, 0, max(OUT + character.furious, condition.injury)),
            "aces": (character.aces, 0, character.sheet.aces),
            "surge": (character.surge_meter, base, LARGEST_TALLY),
            "DP": (condition.development, 0, LARGEST_TALLY),
            "style": (condition.style, 0, LARGEST_TALLY),
            "jokers": (jokers, 0, jokers + free),
        }
        for label, (value, low, high) in numbers.items():
            yield ConsoleNumber(character.id, character.name, label, value, low, high, key=label)
        for trait in magic_traits(character):
            yield ConsoleNumber(
                character.id,
                character.name,
                f"{trait.name} charges",
                character.charges_in(trait),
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
        for id, setbacks in threat.setbacks.items():
            if id in state.characters and threat.has_beaten(id):
                label = f"setbacks for {state.characters[id].name}"
                yield ConsoleNumber(
                    threat.id, threat.name, label, setbacks, 0, setbacks, "Threats", f"setbacks {id}"
                )
    for character in state.characters.values():
        for trait in (each for each in character.sheet.traits if each.aces):
            label, left = f"{trait.name} Aces", character.aces_in(trait)
            yield ConsoleNumber(
                character.id,
                character.name,
                label,
                left,
                0,
                trait.aces,
                "Aces by trait",
                f"aces {trait.name}",
                minor=True,
            )


def set_number(turn: Turn[State], number: ConsoleNumber, value: int) -> None:
    state, owner, key = turn.state, number.owner, number.key
    note = f"The Buster sets {number.owner_name}'s {number.label} to {value}, from {number.value}."
    if key == "injury":
        adjust_injury(turn, owner, value - number.value, "By the Buster's word, ")
    elif key == "jokers":
        holders = (*(each for each in state.jokers if each != owner), *[owner] * value)
        turn.emit(JokersMoved(holders, note=note, rule="jokers"), EVERYONE)
    elif threat := state.threats.get(owner):
        name, _, character = key.partition(" ")
        changed = threat.setbacks | {character: value} if character else value
        turn.emit(ThreatSet(replace(threat, **{name: changed}), note=note), threat.audience)
        tidy_queue(turn)
    else:
        change(turn, owner, note, "", **_changes(state.characters[owner], number, value))


def _changes(character: Character, number: ConsoleNumber, value: int) -> dict[str, object]:
    match number.key.split(" ", 1):
        case ["aces"]:
            return {"aces_spent": _spent_to_leave(character, value)}
        case ["aces", trait]:
            return {"aces_spent": character.condition.aces_spent | {trait: number.high - value}}
        case ["charges", trait]:
            return {"charges_spent": character.condition.charges_spent | {trait: number.high - value}}
        case ["surge"]:
            return {"surge": value - number.low}
    return {"development" if number.key == "DP" else "style": value}


def _spent_to_leave(character: Character, aces: int) -> dict[str, int]:
    """Aces go back to the trait that has spent most, and come out of the one that holds most."""
    left = {trait.name: character.aces_in(trait) for trait in character.sheet.traits}
    full = {trait.name: trait.aces for trait in character.sheet.traits}
    for _ in range(aces - character.aces):
        left[max(left, key=lambda name: full[name] - left[name])] += 1
    for _ in range(character.aces - aces):
        left[max(left, key=left.__getitem__)] -= 1
    return {name: full[name] - left[name] for name in left if left[name] < full[name]}
