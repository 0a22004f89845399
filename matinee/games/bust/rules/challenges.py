"""Making a challenge whole and legal, before it is queued, dealt or has its odds worked out."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from matinee.games.bust.rules.hand import ACES_A_PLAY
from matinee.games.bust.rules.magic import usual_strength
from matinee.games.bust.rules.terms import foe_of, has_won, rival_of
from matinee.games.bust.state.challenge import (
    Challenge,
    Opposition,
    Plan,
    Stakes,
    TrickOf,
)
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.table import State
from matinee.games.core.refusals import Illegal
from matinee.text import counted

MOST_FOES = 12


def settled(state: State, challenge: Challenge) -> Challenge:
    """The challenge as it can be played now, less foes who have fallen and traits no longer on the sheet."""
    character = state.characters[challenge.character]
    if character.out:
        raise Illegal(
            f"{character.name} is {character.health}, and can face nothing. /heal brings them back."
        )
    if challenge.faced:
        return challenge
    stakes = _stakes(state, character, challenge.stakes)
    challenge = replace(challenge, stakes=stakes, plan=_plan(character, challenge.plan, stakes))
    rival, opposition = rival_of(state, challenge), challenge.opposition
    opposition = _opposition(rival, opposition) if rival and opposition else None
    if stakes.in_secret and (
        challenge.plan.aces
        or challenge.plan.splits
        or challenge.plan.cast
        or (opposition and opposition.kings)
    ):
        raise Illegal("A secret hand changes nothing, so it cannot spend Aces or charges.")
    return replace(challenge, opposition=opposition)


def repeated(state: State, challenge: Challenge) -> Challenge:
    """The same challenge again, without opening edges or anything that is earned or spent each time."""
    stakes, plan = challenge.stakes, challenge.plan
    foes = tuple(id for id in stakes.foes if (foe := foe_of(state, id)) and not foe.out)
    stakes = replace(
        stakes,
        foes=foes,
        cards=stakes.cards if foes or not stakes.foes else None,
        edges=tuple(each for each in stakes.edges if not each[0].opening and each[1] in (None, *foes)),
        drags=tuple(each for each in stakes.drags if not each[0].opening and each[1] in (None, *foes)),
        style=0,
        sneak=False,
        armed_sneak=False,
    )
    opposition = challenge.opposition and Opposition(challenge.opposition.rival)
    return Challenge(
        challenge.character,
        stakes,
        Plan(plan.traits, plan.halves, plan.flaws, approach=plan.approach),
        opposition,
    )


def _stakes(state: State, character: Character, stakes: Stakes) -> Stakes:
    in_sight = [threat.id for threat in state.crowd]
    named = dict.fromkeys(id for each in stakes.foes for id in (in_sight if each == EVERY_THREAT else [each]))
    foes = tuple(id for id in named if (foe := foe_of(state, id)) and not foe.out)
    if not foes and (stakes.foes or stakes.cards is None):
        raise Illegal(f"Say what {character.name} faces: a number of cards, or “vs” and a threat.")
    if character.id in foes:
        raise Illegal(f"{character.name} cannot be their own rival.")
    if sum(id in state.characters for id in foes) > 1:
        raise Illegal("A play can have one rival character. Face the others in turn.")
    if len(foes) > MOST_FOES:
        raise Illegal(f"That is {len(foes)} foes in one play, and the limit is {MOST_FOES}.")
    _check_aims(state, (aim for _, aim in (*stakes.edges, *stakes.drags)), foes)
    if stakes.inanimate and any(id in state.characters for id in foes):
        raise Illegal("A rival character cannot be inanimate.")
    winners = [id for id in foes if has_won(foe_of(state, id), character.id, stakes)]
    if winners and len(winners) == len(foes):
        name = state.threats[winners[0]].name
        raise Illegal(f"{name} has beaten {character.name}. The Buster can lower the setbacks with /set.")
    return replace(stakes, foes=tuple(id for id in foes if id not in winners))


def _check_aims(state: State, aims: Iterable[str | None], foes: Sequence[str]) -> None:
    for aim in aims:
        if aim and aim not in foes and (foe := foe_of(state, aim)) and not foe.out:
            raise Illegal(f"{foe.name} is not faced in this play.")


def _plan(character: Character, plan: Plan, stakes: Stakes) -> Plan:
    sheet, played = character.sheet, [trick for trick, _ in (*plan.aces, *plan.splits)]
    _check_tricks(character, played, "Aces")
    if plan.splits and len(stakes.foes) < 2:
        raise Illegal("An Ace can be split only between two foes of one play.")
    if any(aim and aim not in stakes.foes for _, aim in (*plan.aces, *plan.splits)):
        raise Illegal("An Ace is aimed at someone who is not faced in this play. Name the Aces again.")
    halves = tuple(name for name in plan.halves if sheet.trait(name))
    named = dict.fromkeys([*plan.traits, *(trait for trait, _ in played), plan.cast])
    traits = tuple(name for name in named if sheet.trait(name) and name not in halves)
    flaws = tuple(name for name in plan.flaws if sheet.flaw(name))
    return replace(plan, traits=traits, halves=halves, flaws=flaws, strength=_strength(character, plan))


def _check_tricks(character: Character, tricks: Sequence[TrickOf], noun: str) -> None:
    if len(tricks) > ACES_A_PLAY:
        raise Illegal(f"A play allows {ACES_A_PLAY} {noun} in all, not {len(tricks)}.")
    for name, wanted in Counter(trait for trait, _ in tricks).items():
        trait = character.sheet.trait(name)
        left = character.aces_in(trait) if trait else 0
        if wanted > left:
            raise Illegal(f"{name} has {counted(left, 'Ace') if left else 'no Aces'} left.")


def _strength(character: Character, plan: Plan) -> int:
    trait = character.sheet.trait(plan.cast)
    if trait is None:
        if plan.cast or plan.strength or plan.source:
            raise Illegal("Say which magic trait or power is cast.")
        return 0
    if trait.power == "super":
        if plan.source:
            raise Illegal(f"{trait.name} is a power, and needs no charges.")
        return plan.strength or usual_strength(trait)
    item = next((each for each in character.condition.items if each.name == plan.source), None)
    if plan.source and (item is None or item.trait != trait.name):
        raise Illegal(f"{plan.source} holds no charges of {trait.name}.")
    strength, left = (
        plan.strength or usual_strength(trait),
        item.charges if item else character.charges_in(trait),
    )
    if strength > left:
        raise Illegal(
            f"{plan.source or trait.name} has {counted(left, 'charge')} left, and that takes {strength}."
        )
    return strength


def _opposition(rival: Character, opposition: Opposition) -> Opposition:
    _check_tricks(rival, opposition.kings, "Kings")
    names = dict.fromkeys([*opposition.rival, *(trait for trait, _ in opposition.kings)])
    return replace(
        opposition, rival=tuple(name for name in names if rival.sheet.trait(name) or rival.sheet.flaw(name))
    )


EVERY_THREAT = "all"
