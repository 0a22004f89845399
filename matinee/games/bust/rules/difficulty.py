"""The ladder of words for a rating."""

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
