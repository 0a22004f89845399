"""A play on the stage: its hands as they lie, or as their cards are turned."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.bust.state.table import Result
from matinee.games.bust.text.hands import working
from matinee.games.bust.text.rolls import particulars, summed
from screens.bust.drawing import draw_hand, draw_running_total, draw_working, verdict
from screens.widgets.lines import Lines, fit, joined, wrap

# A framed card and two captions.
_SMALL_HAND = 6
_LARGE_HAND = 9
# With its working, outcome and effects.
_LEAST_RESULT = 11


def rows_needed(results: Sequence[Result], width: int) -> int:
    """For the newest hand to have framed cards."""
    hand = results[-1].hand
    cards = draw_hand(hand, width, _SMALL_HAND) if hand else []
    return len(results) - 1 + len(cards) + len(_under_cards(results[-1], width))


def draw_play(results: Sequence[Result], width: int, height: int, turned: int | None = None) -> Lines:
    """The newest hand in full. Each earlier one has a line, and its cards too if there is room.

    With `turned`, the newest hand is still being dealt, and no outcome is shown.
    """
    share = min((height - _LEAST_RESULT) // max(1, len(results) - 1) - 1, _SMALL_HAND)
    earlier = []
    for result in results[:-1]:
        cards = draw_hand(result.hand, width, share) if result.hand and result.hand.cards else []
        earlier += [_in_brief(result, width, judged=turned is None), *(cards if len(cards) <= share else [])]
    heading = [Text(f"v {results[-1].against}", "bold")] if len(earlier) >= len(results) else []
    above = [*earlier, *heading]
    return [*above, *_result(results[-1], width, height - len(above), turned)]


def _in_brief(result: Result, width: int, *, judged: bool) -> Text:
    if not judged:
        total = f": {result.hand.total} in cards" if result.hand else ""
        return Text(f"v {result.against}{total}", "dim")
    sums = f" {working(result.hand).rpartition(', ')[2]}" if result.hand else ""
    return fit(joined(f"v {result.against}: ", verdict(result.outcome), (sums, "dim")), width)


def _under_cards(result: Result, width: int) -> Lines:
    narrates = (f"{result.narrator} narrates." if result.narrator else "", "bold accent")
    after = wrap(joined(*(f"{each} " for each in result.effects), narrates), width)
    if result.hand is None:
        return [
            *wrap(joined(verdict(result.outcome), (" as the Buster records it", "dim")), width),
            *after,
        ]
    return [*draw_working(result.hand, result.outcome, width), *after]


def _result(result: Result, width: int, height: int, turned: int | None) -> Lines:
    hand, below = result.hand, _under_cards(result, width)
    if hand is None:
        return below
    notes = [
        *(["The deck ran out, and was shuffled."] if result.reshuffled else []),
        *particulars(result),
        *([f"Rating: {summed(result.rating)}"] if len(result.rating) > 1 else []),
    ]
    details = [wrap(Text(note, "dim"), width, 2) for note in notes]
    room = height - len(below)
    # Short of room, shrink the cards first, and then drop details to keep the cards' frames.
    card_rows = min(max(room - sum(map(len, details)), min(room, _SMALL_HAND)), _LARGE_HAND * 2)
    cards = draw_hand(hand, width, card_rows, turned)
    if turned is not None:
        return [*cards, *draw_running_total(hand, turned, width)]
    lines = [*cards, *below]
    for detail in details:
        lines += detail if len(lines) + len(detail) <= height else []
    return lines
