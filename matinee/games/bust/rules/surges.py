"""The surge chart, and what each power-up does."""

from matinee.games.bust.state.hand import Hand

# By the rating, then by how many cards are of the suit.
SURGES = {
    2: {2: 1},
    3: {3: 4},
    4: {3: 2, 4: 8},
    5: {4: 6, 5: 12},
    6: {4: 4, 5: 10, 6: 16},
    7: {5: 6, 6: 12, 7: 18},
}
EFFECTS = {
    "Cold Fury": "wounds cost nothing until the fifth level, and those dealt are a level worse",
    "In The Zone": "fights and athletic feats are a card easier",
    "Read And Weep": "no court card explodes, and busts are a degree milder",
    "Deadly Deceit": "the next play against anything that can be fooled is 2 cards easier",
}


def surge_points(hand: Hand, suit_letter: str) -> int:
    row = min(hand.terms.cards, max(SURGES))
    matches = sum(dealt.card[-1] == suit_letter for dealt in hand.cards)
    return SURGES.get(row, {}).get(min(matches, row), 0)
