"""The table in words: challenges that wait, the cast, the deck."""

from collections import Counter

from matinee.games.bust.rules.hand import cards_left
from matinee.games.bust.rules.rating import threat_rating
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.characters import POWER_UPS, SURGE_READY, Character, Threat
from matinee.games.bust.state.hand import KING, Terms
from matinee.games.bust.state.table import JOKERS, HouseRules, State
from matinee.games.core.cards import RANKS
from matinee.games.core.view import View
from matinee.text import counted, listed


def stakes_told(state: State, challenge: Challenge) -> str:
    """Such as "Thug A at 3 cards and Thug B at 4 cards (A-2 are Aces)"."""
    stakes, hands = challenge.stakes, bouts(state, challenge)
    foes = listed(f"{each.against} at {counted(each.terms.cards, 'card')}" for each in hands)
    named = challenge.step != "set" or challenge.plan.traits or challenge.plan.halves
    flags = {
        "yes or no": stakes.yes_no,
        "stretched impasse": stakes.stretched,
        "sneaking": stakes.sneak,
        "inanimate": stakes.inanimate,
        "foolable": stakes.foolable,
    }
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


def character_marks(state: State, character: Character) -> list[str]:
    """What is unusual about a character just now, other than their wounds."""
    condition, jokers = character.condition, state.jokers.count(character.id)
    ready = (
        f"{POWER_UPS[character.sheet.suit]} ready" if character.surge_ready and character.sheet.suit else ""
    )
    marks = [
        condition.power_up or ready,
        "unseen" * condition.unseen,
        counted(jokers, "Joker") * bool(jokers),
    ]
    return [mark for mark in marks if mark]


def character_told(state: State, character: Character) -> str:
    condition = character.condition
    parts = [
        character.health,
        counted(character.aces, "Ace"),
        *([f"surge {character.surge_meter} of {SURGE_READY}"] if character.sheet.suit else []),
        f"{condition.development} DP",
        f"{condition.style} style",
        *(
            f"{trait.name} {counted(character.charges_in(trait), 'charge')}"
            for trait in character.sheet.traits
            if trait.power == "magic"
        ),
        *character_marks(state, character),
    ]
    return ", ".join(parts)


def threat_health(threat: Threat) -> str:
    if threat.out:
        return "out"
    if not threat.injury:
        return ""
    share = f"{threat.injury} of {threat.endurance}"
    return f"{threat.health} ({share})" if threat.harm == "harmful" else f"{share} steps done"


def setbacks_told(state: State, threat: Threat) -> list[str]:
    """Where the threat stands with each character whom it has set back."""
    return [
        f"has beaten {each.name}"
        if threat.has_beaten(each.id)
        else f"now {counted(threat_rating(threat, each.id), 'card')} for {each.name}"
        for each in state.characters.values()
        if threat.setbacks.get(each.id)
    ]


def threat_now(state: State, threat: Threat) -> str:
    parts = [threat_told(threat), threat_health(threat), *setbacks_told(state, threat)]
    return "out" if threat.out else ", ".join(filter(None, parts))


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


def rank_name(rank: int) -> str:
    return RANKS[rank - 1]


def ranges_told(terms: Terms) -> list[str]:
    """Which cards act as Aces and which explode, where that is not as usual."""
    exploding = [rank_name(rank) for rank in range(1, KING + 1) if terms.explodes(rank)]
    aces = [f"A-{terms.aces_to} are Aces"] if terms.aces_to > 1 else []
    if exploding == ["K"]:
        return aces
    return [*aces, f"{' '.join(exploding)} explode" if exploding else "no card explodes"]


def threat_told(threat: Threat) -> str:
    parts = [
        counted(threat.cards, "card"),
        *(f"{edge.name} +{edge.cards}" for edge in threat.edges),
        *(f"{edge.name} -{edge.cards}" for edge in threat.drags),
        *([f"{threat.points:+} points"] if threat.points else []),
        *([f"fatal: {listed(threat.tricks)}"] if threat.tricks else []),
        *([{"ongoing": "ongoing", "once": "one hand"}[threat.harm]] if threat.harm != "harmful" else []),
        *(["hidden"] if threat.hidden else []),
    ]
    return ", ".join(parts)


def holder_name(state: State, holder: str) -> str:
    return state.characters[holder].name if holder in state.characters else "The Buster"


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


def table_lines(view: View[State]) -> list[str]:
    state = view.game
    return [
        *(f"{each.name}: {character_told(state, each)}" for each in state.characters.values()),
        *(f"Threat: {threat.name}, {threat_now(state, threat)}" for threat in state.threats.values()),
        *(f"{view.name_of(each.character)} faces {challenge_told(state, each)}" for each in state.pending),
        jokers_told(state),
        deck_told(state),
        *([house_told(state.house)] if state.house != HouseRules() else []),
    ]
