"""Hands and their results in words. Events use this, so it reads only what a result holds."""

from collections.abc import Iterable
from functools import lru_cache

from matinee.games.bust.state.hand import PLAYED_KING, Dealt, Hand
from matinee.games.bust.state.table import Result
from matinee.games.bust.text.hands import how_judged, tone_of, working
from matinee.games.core.cards import face
from matinee.games.core.story import Line
from matinee.text import counted, listed


def summed(parts: Iterable[tuple[str, int]]) -> str:
    """Named numbers as a sum: "Thug 2, Knife +2, hurt -1"."""
    return ", ".join(f"{name} {value:{'+' if at else ''}}" for at, (name, value) in enumerate(parts))


def card_name(card: str) -> str:
    return "played King" if card == PLAYED_KING else face(card)


@lru_cache(maxsize=1024)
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
    """The traits, edges and other modifiers of a hand, in phrases."""
    dealt = result.hand is not None and bool(result.hand.cards)
    phrases = [f"Played {listed(result.tricks)}"] if result.tricks else []
    if result.points:
        phrases.append("With " + ", ".join(f"{name} {value:+}" for name, value in result.points))
    elif dealt:
        phrases.append("With no trait")
    if dealt and result.ranges:
        phrases.append(", ".join(result.ranges))
    return phrases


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
    return Line("result", text, detail="\n".join(detail), tone=tone_of(result.outcome), rule=result.rule)
