"""A hand as real cards, with its working and its outcome underneath."""

from collections.abc import Mapping
from functools import lru_cache

from rich.text import Text

from matinee.games.bust.rules.hand import highest_win, score
from matinee.games.bust.state.hand import PLAYED_KING, Dealt, Hand
from matinee.games.bust.text.hands import how_judged, tone_of, working
from matinee.games.core.cards import face
from screens.widgets.cards import BACK, GAP, CardFace, draw_cards
from screens.widgets.lines import Lines, joined, wrap, wrap_all

# Room for the largest cards and two captions.
_ROLL_ROWS = 9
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


def so_far(hand: Hand, turned: int) -> Hand:
    """The hand as it stood with only this many cards from the deck."""
    return score(hand.terms, [each.card for each in hand.cards if each.card != PLAYED_KING][:turned])


def cards_to_turn(hand: Hand | None) -> int:
    return sum(each.card != PLAYED_KING for each in hand.cards) if hand else 0


@lru_cache(maxsize=32)
def draw_hand(hand: Hand, width: int, height: int, turned: int | None = None) -> Lines:
    """With `turned`, only that many cards are face up, each where it will lie in the finished hand.

    Every seat draws the same hand, so the lines are shared and must not be changed.
    """
    if not hand.cards:
        return wrap(Text("Outmatched: no cards are dealt.", "dim"), width)
    for played in (_PLAYED, _PLAYED_IN_BRIEF):
        faces = [_face(dealt, played) for dealt in hand.cards]
        lines = draw_cards(faces, width, height)
        if not any("…" in line.plain for line in lines):
            break
    if turned is None:
        return lines
    up = so_far(hand, turned).cards
    # A card that an explosion will draw is not on the table until then.
    known = hand.terms.cards + hand.terms.kings + sum(each.explodes for each in up)
    shown = [*(_face(dealt, played) for dealt in up), *[CardFace(BACK)] * (known - len(up))]
    shown += [CardFace(GAP)] * (len(faces) - len(shown))
    # The captions take the rows that they will in the end, so that the cards keep their size.
    most = max(len(each.captions) for each in faces)
    captioned = [
        now._replace(captions=[*now.captions, *[Text()] * (len(last.captions) - len(now.captions))][:most])
        for now, last in zip(shown, faces, strict=False)
    ]
    return draw_cards(captioned, width, height)


def draw_running_total(hand: Hand, turned: int, width: int) -> Lines:
    total = (str(so_far(hand, turned).total), "bold accent")
    return wrap(joined(total, " so far", (f" · {highest_win(hand.terms)} or less wins", "dim")), width)


def draw_backs(cards: int, width: int, height: int) -> Lines:
    """A hand that is yet to be dealt, face down, if there is room for it."""
    lines = draw_cards([CardFace(BACK)] * cards, width, height)
    return lines if len(lines) <= height else []


def verdict(outcome: str) -> Text:
    return Text(outcome.upper(), f"bold {tone_of(outcome) or 'warn'}")


def draw_working(hand: Hand, outcome: str, width: int) -> Lines:
    judged, sums = how_judged(hand, outcome), working(hand)
    called = joined(verdict(outcome), (f" ({judged})" if judged else "", "dim"))
    return wrap_all([sums, called], width)


def draw_roll(hand: Hand, width: int) -> Lines:
    return [*draw_hand(hand, width, _ROLL_ROWS), *draw_working(hand, hand.outcome, width)]
