"""Bust's results and challenges in words, for the story and for plain mode."""

from collections.abc import Iterable

from matinee.games.bust.hand import KING, PLAYED_KING, Dealt, Hand, Terms, how_judged, tone_of, working
from matinee.games.bust.state import Result, Threat
from matinee.games.core.cards import RANKS, face
from matinee.games.core.story import Line
from matinee.text import counted, listed

LADDER = (
    "certainty",
    "walkover",
    "simple",
    "easy",
    "moderate",
    "hard",
    "very hard",
    "immense",
    "herculean",
    "ridiculous",
    "absurd",
    "oh God",
)


def difficulty(cards: int) -> str:
    return LADDER[max(-1, min(cards, 10)) + 1]


def nameless(cards: int) -> str:
    """What a challenge is called when it has no foe and no deed."""
    word = difficulty(cards)
    if cards < 1:
        return f"a {word}"
    return (
        "an “oh God” challenge"
        if word == LADDER[-1]
        else f"{'an' if word[0] in 'aei' else 'a'} {word} challenge"
    )


def summed(parts: Iterable[tuple[str, int]]) -> str:
    """Named numbers as a sum: "Thug 2, Knife +2, hurt -1"."""
    return ", ".join(f"{name} {value:{'+' if at else ''}}" for at, (name, value) in enumerate(parts))


def card_name(card: str) -> str:
    return "played King" if card == PLAYED_KING else face(card)


def _card_told(dealt: Dealt) -> str:
    by = {"trick": "a trick", "split": "a split Ace"}.get(dealt.aced_by) or (
        dealt.aced_by and face(dealt.aced_by)
    )
    notes = [
        *(["explodes"] if dealt.explodes else []),
        *(["as an Ace"] if dealt.ace and dealt.value > 1 else []),
        *([f"aced by {by}"] if by else []),
    ]
    return card_name(dealt.card) + (f" ({', '.join(notes)})" if notes else "")


def cards_told(hand: Hand) -> str:
    return " ".join(map(_card_told, hand.cards)) or "nothing is dealt"


def aftermath(result: Result) -> str:
    return " ".join([*result.effects, f"{result.narrator} narrates." if result.narrator else ""]).strip()


def particulars(result: Result) -> list[str]:
    """What was brought to a hand, in phrases."""
    points = ", ".join(f"{name} {value:+}" for name, value in result.points)
    dealt = result.hand if result.hand and result.hand.cards else None
    ranges = ranges_told(dealt.terms) if dealt else []
    return [
        *([f"Played {listed(result.tricks)}"] if result.tricks else []),
        *([f"With {points or 'no trait'}"] if points or dealt else []),
        *([", ".join(ranges)] if ranges else []),
    ]


def _rule_behind(result: Result) -> str:
    hand = result.hand
    if hand is None:
        return "degrees"
    terms = hand.terms
    reasons = {
        "outmatched": terms.cards <= 0,
        "impasse": hand.banded == "impasse" or (terms.stretched and bool(hand.shifts)),
        "approaches": terms.approach != "balanced" and bool(hand.shifts),
    }
    return next((rule for rule, applies in reasons.items() if applies), "degrees")


def result_line(result: Result) -> Line:
    hand, detail = result.hand, []
    if hand:
        judged = how_judged(hand, result.outcome)
        rating = f" ({summed(result.rating)})" if len(result.rating) > 1 else ""
        reshuffled = " (the deck ran out, and was shuffled)" if result.reshuffled else ""
        detail = [
            f"{counted(hand.terms.cards, 'card')}{rating}: {cards_told(hand)}{reshuffled}",
            ". ".join([working(hand) + (f" ({judged})" if judged else ""), *particulars(result)]) + ".",
        ]
    deed = f" ({result.deed})" if result.deed else ""
    text = f"{result.who} v {result.against}{deed}: {result.outcome}. {aftermath(result)}".strip()
    return Line(
        "result", text, detail="\n".join(detail), tone=tone_of(result.outcome), rule=_rule_behind(result)
    )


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
        *([f"{threat.points:+} points"] if threat.points else []),
        *([f"fatal: {listed(threat.tricks)}"] if threat.tricks else []),
        *([{"ongoing": "ongoing", "once": "one hand"}[threat.harm]] if threat.harm != "harmful" else []),
        *(["hidden"] if threat.hidden else []),
    ]
    return ", ".join(parts)
