"""Making a challenge whole and legal, before it is queued, dealt or has its odds worked out."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from matinee.games.bust.challenge import STRONGEST_SPELL, Challenge, Opposition, Plan, Stakes, TrickOf
from matinee.games.bust.hand import ACES_A_PLAY
from matinee.games.bust.picks import EVERY_THREAT
from matinee.games.bust.reckoning import foe_of, rival_of
from matinee.games.bust.state import Hero, State
from matinee.games.core.refusals import Illegal
from matinee.text import counted

MOST_FOES = 12


def settled(state: State, challenge: Challenge) -> Challenge:
    """The challenge as it can be played now, less foes who have fallen and traits no longer on the sheet."""
    hero = state.heroes[challenge.character]
    if hero.out:
        raise Illegal(f"{hero.name} is {hero.health}, and can face nothing. /heal brings them back.")
    if challenge.faced:
        return challenge
    stakes = _stakes(state, hero, challenge.stakes)
    challenge = replace(challenge, stakes=stakes, plan=_plan(hero, challenge.plan, stakes))
    rival, opposition = rival_of(state, challenge), challenge.opposition
    opposition = _opposition(rival, opposition) if rival and opposition else None
    if stakes.in_secret and (
        challenge.plan.aces
        or challenge.plan.splits
        or challenge.plan.cast
        or (opposition and opposition.kings)
    ):
        raise Illegal("A secret hand leaves no trace, so it can spend no Aces or charges.")
    return replace(challenge, opposition=opposition)


def repeated(state: State, challenge: Challenge) -> Challenge:
    """The next play of the same struggle: no opening edges, and nothing that is earned or spent each time."""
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
    )
    opposition = challenge.opposition and Opposition(challenge.opposition.rival)
    return Challenge(
        challenge.character,
        stakes,
        Plan(plan.traits, plan.halves, plan.flaws, approach=plan.approach),
        opposition,
    )


def _stakes(state: State, hero: Hero, stakes: Stakes) -> Stakes:
    in_sight = [threat.id for threat in state.crowd]
    named = dict.fromkeys(id for each in stakes.foes for id in (in_sight if each == EVERY_THREAT else [each]))
    foes = tuple(id for id in named if (foe := foe_of(state, id)) and not foe.out)
    if not foes and (stakes.foes or stakes.cards is None):
        raise Illegal(f"Say what {hero.name} faces: a number of cards, or “vs” and a threat.")
    if hero.id in foes:
        raise Illegal(f"{hero.name} cannot be their own rival.")
    if sum(id in state.heroes for id in foes) > 1:
        raise Illegal("A play can have one rival character. Face the others in turn.")
    if len(foes) > MOST_FOES:
        raise Illegal(f"That is {len(foes)} foes in one play, and the limit is {MOST_FOES}.")
    _check_aims(state, (aim for _, aim in (*stakes.edges, *stakes.drags)), foes)
    return replace(stakes, foes=foes)


def _check_aims(state: State, aims: Iterable[str | None], foes: Sequence[str]) -> None:
    for aim in aims:
        if aim and aim not in foes and (foe := foe_of(state, aim)) and not foe.out:
            raise Illegal(f"{foe.name} is not faced in this play.")


def _plan(hero: Hero, plan: Plan, stakes: Stakes) -> Plan:
    sheet, played = hero.sheet, [trick for trick, _ in (*plan.aces, *plan.splits)]
    _check_tricks(hero, played, "Aces")
    if plan.splits and len(stakes.foes) < 2:
        raise Illegal("An Ace can be split only between two foes of one play.")
    if any(aim and aim not in stakes.foes for _, aim in (*plan.aces, *plan.splits)):
        raise Illegal("An Ace is aimed at someone who is not faced in this play. Name the Aces again.")
    halves = tuple(name for name in plan.halves if sheet.trait(name))
    named = dict.fromkeys([*plan.traits, *(trait for trait, _ in played), plan.cast])
    traits = tuple(name for name in named if sheet.trait(name) and name not in halves)
    flaws = tuple(name for name in plan.flaws if sheet.flaw(name))
    return replace(plan, traits=traits, halves=halves, flaws=flaws, strength=_strength(hero, plan))


def _check_tricks(hero: Hero, tricks: Sequence[TrickOf], noun: str) -> None:
    if len(tricks) > ACES_A_PLAY:
        raise Illegal(f"A play allows {ACES_A_PLAY} {noun} in all, not {len(tricks)}.")
    for name, wanted in Counter(trait for trait, _ in tricks).items():
        trait = hero.sheet.trait(name)
        left = hero.aces_in(trait) if trait else 0
        if wanted > left:
            raise Illegal(f"{name} has {counted(left, 'Ace') if left else 'no Aces'} left.")


def _strength(hero: Hero, plan: Plan) -> int:
    trait = hero.sheet.trait(plan.cast)
    if trait is None:
        if plan.cast or plan.strength or plan.source:
            raise Illegal("Say which magic trait or power is cast.")
        return 0
    if trait.power == "super":
        if plan.source:
            raise Illegal(f"{trait.name} is a power, and needs no charges.")
        return plan.strength or STRONGEST_SPELL
    item = next((each for each in hero.condition.items if each.name == plan.source), None)
    if plan.source and (item is None or item.trait != trait.name):
        raise Illegal(f"{plan.source} holds no charges of {trait.name}.")
    strength, left = plan.strength or 1, item.charges if item else hero.charges_in(trait)
    if strength > left:
        raise Illegal(
            f"{plan.source or trait.name} has {counted(left, 'charge')} left, and that takes {strength}."
        )
    return strength


def _opposition(rival: Hero, opposition: Opposition) -> Opposition:
    _check_tricks(rival, opposition.kings, "Kings")
    names = dict.fromkeys([*opposition.rival, *(trait for trait, _ in opposition.kings)])
    return replace(
        opposition, rival=tuple(name for name in names if rival.sheet.trait(name) or rival.sheet.flaw(name))
    )
