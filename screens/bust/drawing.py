"""A hand as real cards, with its working and its outcome underneath."""

from collections.abc import Mapping
from functools import lru_cache

from rich.text import Text

from matinee.games.bust.state.hand import PLAYED_KING, Dealt, Hand
from matinee.games.bust.text.hands import how_judged, tone_of, working
from matinee.games.core.cards import face
from screens.widgets.cards import CardFace, draw_cards
from screens.widgets.lines import Lines, flowed, joined, wrap, wrap_all

# Room for the largest cards and two captions.
_ROLL_ROWS = 9
# The cells and rows inside a card's back, largest first.
_BACKS = ((7, 5), (5, 3), (3, 2))
# What a played Ace is called under the card that it took out. The smallest cards have four cells for it.
_PLAYED = {"trick": "trick", "split": "split"}
_PLAYED_IN_BRIEF = {"trick": "×Ace", "split": "×2nd"}


def _face(dealt: Dealt, played: Mapping[str, str]) -> CardFace:
    captions = []
    if dealt.card == PLAYED_KING:
        captions.append(Text("King", "bad"))
    elif dealt.explodes:
        captions.append(Text("BOOM", "bold bad"))
    elif dealt.ace:
        captions.append(Text("Ace", "bold good"))
    elif dealt.drawn:
        captions.append(Text("+1", "warn"))
    if dealt.aced_by:
        by = played.get(dealt.aced_by) or f"×{face(dealt.aced_by)}"
        captions.append(Text(by, "good"))
    return CardFace(dealt.card, captions, spent=bool(dealt.aced_by))


@lru_cache(maxsize=16)
def draw_hand(hand: Hand, width: int, height: int, progress: float = 1.0) -> Lines:
    """While `progress` is short of 1, only the first cards are down, and none is aced yet.

    Every seat draws the same hand, so the lines are shared and must not be changed.
    """
    if not hand.cards:
        return wrap(Text("Outmatched: no cards are dealt.", "dim"), width)
    for played in (_PLAYED, _PLAYED_IN_BRIEF):
        faces = [_face(dealt, played) for dealt in hand.cards]
        lines = draw_cards(faces, width, height)
        if not any("…" in line.plain for line in lines):
            break
    if progress >= 1:
        return lines
    down = [CardFace(each.card, [Text()] * len(each.captions)) for each in faces]
    shown = round(max(line.cell_len for line in lines) * progress)
    return [line[:shown] for line in draw_cards(down, width, height)]


def draw_backs(cards: int, width: int, height: int) -> Lines:
    """A hand that is yet to be dealt, face down, if there is room for it."""
    for cells, rows in _BACKS:
        inside = joined(("│", "card-edge"), ("░" * cells, "card-red"), ("│", "card-edge"))
        back = [
            Text(f"╭{'─' * cells}╮", "card-edge"),
            *[inside] * rows,
            Text(f"╰{'─' * cells}╯", "card-edge"),
        ]
        if len(lines := flowed([back] * cards, width)) <= height:
            return lines
    return []


def verdict(outcome: str) -> Text:
    return Text(outcome.upper(), f"bold {tone_of(outcome) or 'warn'}")


def draw_working(hand: Hand, outcome: str, width: int) -> Lines:
    judged, sums = how_judged(hand, outcome), working(hand)
    called = joined(verdict(outcome), (f" ({judged})" if judged else "", "dim"))
    return wrap_all([sums, called], width)


def draw_roll(hand: Hand, width: int) -> Lines:
    return [*draw_hand(hand, width, _ROLL_ROWS), *draw_working(hand, hand.outcome, width)]
