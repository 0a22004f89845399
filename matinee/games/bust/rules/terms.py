"""From a challenge to the terms of each of its hands. Nothing here draws or changes anything."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from matinee.games.bust.rules.difficulty import difficulty, nameless
from matinee.games.bust.rules.hand import AVERAGE_CARD, HIGHEST_PRIMED_ACE, LOWEST_EXPLODING
from matinee.games.bust.rules.lists import sample_threats
from matinee.games.bust.rules.rating import Foe, Part, arms_count, harm_of, modifiers
from matinee.games.bust.sheet import Trait
from matinee.games.bust.state.challenge import (
    LONGEST_BURST,
    AimedAce,
    Challenge,
    Harm,
    Opposition,
    Stakes,
    TrickOf,
)
from matinee.games.bust.state.characters import Character, Threat
from matinee.games.bust.state.hand import KING, Terms
from matinee.games.bust.state.table import State

MOST_SPECIAL_RANKS = 7


class Bout(NamedTuple):
    """One hand of a play, ready to deal."""

    foe: Foe
    against: str
    harm: Harm
    terms: Terms
    rating: tuple[Part, ...]
    points: tuple[Part, ...]
    aces: tuple[TrickOf, ...]
    splits: tuple[TrickOf, ...]
    # A split Ace is spent with the first of its two hands.
    spent: tuple[TrickOf, ...]


def foe_of(state: State, id: str) -> Foe:
    return state.threats.get(id) or state.characters.get(id) or sample_threats().get(id)


def rival_of(state: State, challenge: Challenge) -> Character | None:
    return next((state.characters[foe] for foe in challenge.stakes.foes if foe in state.characters), None)


def has_won(foe: Foe, character: str, stakes: Stakes) -> bool:
    """Whether a threat has beaten the character at an ongoing challenge, which is then closed to them."""
    return isinstance(foe, Threat) and foe.has_beaten(character) and harm_of(stakes, foe) == "ongoing"


def still_to_face(state: State, challenge: Challenge) -> list[str]:
    """The foes whose hands are yet to be dealt. A challenge with no foe has one hand, against ""."""
    if not challenge.stakes.foes:
        return [] if challenge.faced else [""]
    waiting = (id for id in challenge.stakes.foes if id not in challenge.faced)
    standing = (foe for id in waiting if (foe := foe_of(state, id)) and not foe.out)
    return [foe.id for foe in standing if not has_won(foe, challenge.character, challenge.stakes)]


def bouts(state: State, challenge: Challenge) -> list[Bout]:
    """Each hand still to come, as things stand. A wound in one changes those after it."""
    return [bout(state, challenge, id) for id in still_to_face(state, challenge)]


def bout(state: State, challenge: Challenge, foe_id: str) -> Bout:
    character, foe = state.characters[challenge.character], foe_of(state, foe_id)
    stakes, plan = challenge.stakes, challenge.plan
    opposition = (challenge.opposition if isinstance(foe, Character) else None) or Opposition()
    base, remainder = _base(state, challenge, foe)
    everyone = [foe_of(state, id) for id in stakes.foes if foe_of(state, id)]
    rating = (base, *_nonzero(modifiers(character, challenge, foe, everyone)))
    traits = _traits(state, character, challenge)
    flaws = [(flaw.name, flaw.value) for name in plan.flaws if (flaw := character.sheet.flaw(name))]
    adjust = [
        ("distinctions", stakes.points + remainder + (foe.points if isinstance(foe, Threat) else 0)),
        ("burst", -min(plan.shots, LONGEST_BURST) if plan.shots > 1 else 0),
        *(_rival_points(state, foe, opposition) if isinstance(foe, Character) else ()),
    ]
    foes = stakes.foes or ("",)
    aces = tuple(trick for trick, aim in _aimed(plan.aces, foes) if aim == foe_id)
    pairs = [(trick, _pair(aim, foes)) for trick, aim in plan.splits]
    splits = tuple(trick for trick, pair in pairs if foe_id in pair)
    spent = aces + tuple(trick for trick, pair in pairs if foe_id == pair[0])
    untrained = not traits and not stakes.specialised and not stakes.resist
    fatal = len(foe.tricks) if isinstance(foe, Threat) and arms_count(stakes) else 0
    widened = stakes.exploding + fatal + untrained + max(0, opposition.flair - 1)
    terms = Terms(
        _total(rating),
        state.bust_of(character),
        -_total(traits),
        _total(flaws),
        _total(adjust),
        len(aces),
        len(splits),
        len(opposition.kings),
        min(max(1, stakes.style) + stakes.primed, HIGHEST_PRIMED_ACE),
        max(KING - widened, LOWEST_EXPLODING),
        plan.approach,
        stakes.yes_no,
        stakes.stretched,
        character.condition.power_up == "Read And Weep",
        isinstance(foe, Character) and foe.condition.power_up == "Read And Weep",
    )
    against = foe.name if foe else stakes.what or nameless(base[1])
    points = (*traits, *flaws, *_nonzero(adjust))
    return Bout(foe, against, harm_of(stakes, foe), terms, rating, points, aces, splits, spent)


def too_wild(terms: Terms) -> bool:
    return terms.aces_to + KING + 1 - terms.explode_from > MOST_SPECIAL_RANKS


def value_of(state: State, character: Character, trait: Trait) -> int:
    return (
        character.charges_in(trait) if state.house.casting_drains and trait.power == "magic" else trait.value
    )


def _base(state: State, challenge: Challenge, foe: Foe) -> tuple[Part, int]:
    """The rating that a hand starts from, and the points left over from a rival's bust value."""
    cards = challenge.stakes.cards
    if foe is None:
        return (difficulty(cards or 0), cards or 0), 0
    if cards is not None or isinstance(foe, Threat):
        return (foe.name, foe.cards if cards is None and isinstance(foe, Threat) else cards or 0), 0
    cards = round(state.bust_of(foe) / AVERAGE_CARD)
    return (foe.name, cards), state.bust_of(foe) - cards * AVERAGE_CARD


def _traits(state: State, character: Character, challenge: Challenge) -> list[Part]:
    plan = challenge.plan
    shares = [(name, "", 1) for name in plan.traits] + [(name, "half ", 2) for name in plan.halves]
    return [
        (prefix + trait.name, -(value_of(state, character, trait) // divisor))
        for name, prefix, divisor in shares
        if (trait := character.sheet.trait(name))
    ]


def _rival_points(state: State, rival: Character, opposition: Opposition) -> Iterable[Part]:
    for name in opposition.rival:
        if trait := rival.sheet.trait(name):
            yield f"their {name}", value_of(state, rival, trait)
        elif flaw := rival.sheet.flaw(name):
            yield f"their {name}", -flaw.value


def _aimed(aces: Sequence[AimedAce], foes: Sequence[str]) -> list[AimedAce]:
    """Aces with no foe named go one to a hand, in order."""
    loose = [trick for trick, aim in aces if aim not in foes]
    spread = [(trick, foes[at % len(foes)]) for at, trick in enumerate(loose)]
    return [*(ace for ace in aces if ace[1] in foes), *spread]


def _pair(aim: str | None, foes: Sequence[str]) -> Sequence[str]:
    """A split Ace's two foes: its own and the next, or the last two."""
    at = max(0, min(foes.index(aim) if aim in foes else 0, len(foes) - 2))
    return foes[at : at + 2]


def _nonzero(parts: Iterable[Part]) -> list[Part]:
    return [(name, value) for name, value in parts if value]


def _total(parts: Iterable[Part]) -> int:
    return sum(value for _, value in parts)


def fatal_ranks(threat: Threat) -> list[tuple[str, int]]:
    """Each fatal trick, with the rank that it makes explode."""
    return [(trick, KING - at) for at, trick in enumerate(threat.tricks, start=1)]
