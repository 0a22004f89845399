"""Look-up never passes off a procedure of ours as the author's."""

import pytest

from matinee.games.core.rulebook import look_up


@pytest.mark.parametrize(
    ("game", "ours"),
    [
        ("leftovers", "The GM may call for a roll"),
        ("leftovers", "the GM confirms it with a Target"),
        ("bsu", "relief can be capped"),
        ("scattershot", "rolled now"),
        ("scattershot", "stands from earlier"),
        ("scattershot", "counts in all their rolls"),
        ("scattershot", "wins by the threshold"),
    ],
)
def test_our_procedures_are_shown_as_our_rulings(game, ours):
    paragraphs = [each for rule in look_up(game, ours) for each in rule.paragraphs() if ours in each]
    assert [each.partition(":")[0] for each in paragraphs] == ["Our ruling"]


def test_the_leftovers_starting_spread_is_credited_to_a_playtester():
    assert "a playtester's character" in look_up("leftovers", "making a character")[0].text
