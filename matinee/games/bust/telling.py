"""The table in words: challenges that wait, the cast, the deck."""

from collections import Counter

from matinee.games.bust.challenge import Challenge
from matinee.games.bust.hand import cards_left
from matinee.games.bust.jokers import holder_name
from matinee.games.bust.reckoning import bouts
from matinee.games.bust.state import JOKERS, POWER_UPS, SURGE_READY, Hero, State, Threat
from matinee.games.bust.wording import ranges_told, threat_told
from matinee.games.core.cards import RANKS
from matinee.text import counted, listed


def stakes_told(state: State, challenge: Challenge) -> str:
    """Such as "Thug A at 3 cards and Thug B at 4 cards (A-2 are Aces)"."""
    stakes, hands = challenge.stakes, bouts(state, challenge)
    foes = listed(f"{each.against} at {counted(each.terms.cards, 'card')}" for each in hands)
    named = challenge.step != "set" or challenge.plan.traits or challenge.plan.halves
    flags = {"yes or no": stakes.yes_no, "stretched impasse": stakes.stretched, "sneaking": stakes.sneak}
    notes = [
        *([stakes.what] if stakes.what and stakes.foes else []),
        *([f"{stakes.points:+} points"] if stakes.points else []),
        # Until traits are named, the ranges would show the penalty for having none.
        *(ranges_told(hands[0].terms) if hands and named else [f"style {stakes.style}"] * (stakes.style > 1)),
        *(flag for flag, raised in flags.items() if raised),
    ]
    return foes + (f" ({', '.join(notes)})" if notes else "")


def plan_told(state: State, challenge: Challenge) -> str:
    plan, hands = challenge.plan, bouts(state, challenge)
    traits = listed([*plan.traits, *(f"half {name}" for name in plan.halves)])
    tricks = [*(trick for (_, trick), _ in plan.aces), *(f"{trick} split" for (_, trick), _ in plan.splits)]
    parts = [
        f"with {traits} for {hands[0].terms.traits}" if traits and hands else "with no trait",
        *([f"despite {listed(plan.flaws)}"] if plan.flaws else []),
        *([f"playing {listed(tricks)}"] if tricks else []),
        *([f"casting at strength {plan.strength}"] if plan.cast else []),
        *([f"firing {plan.shots} shots"] if plan.shots > 1 else []),
        *([plan.approach] if plan.approach != "balanced" else []),
    ]
    return ", ".join(parts)


def step_told(challenge: Challenge) -> str:
    if challenge.faced:
        return "paused"
    return {"set": "to name traits", "proposed": "to be confirmed", "agreed": "to deal"}[challenge.step]


def challenge_told(state: State, challenge: Challenge) -> str:
    plan = "" if challenge.step == "set" else f", {plan_told(state, challenge)}"
    return f"{stakes_told(state, challenge)}{plan}: {step_told(challenge)}"


def hero_marks(state: State, hero: Hero) -> list[str]:
    """What is out of the ordinary about a character just now, health apart."""
    condition, jokers = hero.condition, state.jokers.count(hero.id)
    ready = f"{POWER_UPS[hero.sheet.suit]} ready" if hero.surge_ready and hero.sheet.suit else ""
    marks = [
        condition.power_up or ready,
        "unseen" * condition.unseen,
        counted(jokers, "Joker") * bool(jokers),
    ]
    return [mark for mark in marks if mark]


def hero_told(state: State, hero: Hero) -> str:
    condition = hero.condition
    parts = [
        hero.health,
        counted(hero.aces, "Ace"),
        *([f"surge {hero.surge_meter} of {SURGE_READY}"] if hero.sheet.suit else []),
        f"{condition.development} DP",
        f"{condition.style} style",
        *(
            f"{trait.name} {counted(hero.charges_in(trait), 'charge')}"
            for trait in hero.sheet.traits
            if trait.power == "magic"
        ),
        *hero_marks(state, hero),
    ]
    return ", ".join(parts)


def threat_health(threat: Threat) -> str:
    if threat.out:
        return "out"
    if not threat.injury:
        return ""
    share = f"{threat.injury} of {threat.endurance}"
    return f"{threat.health} ({share})" if threat.harm == "harmful" else f"{share} steps done"


def threat_now(threat: Threat) -> str:
    return "out" if threat.out else ", ".join(filter(None, [threat_told(threat), threat_health(threat)]))


def jokers_told(state: State) -> str:
    free = JOKERS - len(state.jokers)
    places = [*(holder_name(state, each) for each in state.jokers), *([f"{free} on table"] if free else [])]
    return f"Jokers: {', '.join(places)}"


def ranks_left(state: State) -> list[tuple[str, int]]:
    left = Counter(card[:-1] for card in cards_left(state.seen))
    return [(rank, left[rank]) for rank in RANKS]


def deck_told(state: State) -> str:
    counts = ranks_left(state)
    return f"Deck {sum(left for _, left in counts)}: {' '.join(f'{rank}:{left}' for rank, left in counts)}"
