"""The stage: challenges that wait, the newest play, and what is left in the deck."""

from collections.abc import Sequence
from functools import lru_cache

from rich.text import Text

from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.rules.waiting import foremost_challenge, odds_bar
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.table import Play, Result, State
from matinee.games.bust.text.hands import working
from matinee.games.bust.text.rolls import particulars, summed
from matinee.games.bust.text.table import plan_told, ranks_left, stakes_told, step_told
from matinee.games.core.adventure import Adventure
from matinee.games.core.cards import RANKS, SUIT_SIGNS
from matinee.games.core.view import View
from matinee.text import counted, listed
from screens.bust.drawing import draw_backs, draw_hand, draw_working, verdict
from screens.bust.invitation import BESIDE_THE_CAST, draw_invitation
from screens.game import Pane
from screens.widgets.lines import Lines, centred, fit, joined, spread, wrap, wrap_all

# A framed card and two captions.
_SMALL_HAND = 6
_LARGE_HAND = 9
# With its working, outcome and effects.
_LEAST_RESULT = 11
_LEAST_ODDS_ROWS, _ODDS_ROWS = 5, 12
_PACK_WIDTH = 40
# From this width the cards lie in the middle of the stage.
_BROAD_STAGE = 60


def draw_stage(view: View[State], width: int, height: int, progress: float) -> Pane:
    state, play = view.game, view.game.shown_play
    queue, deck = _surroundings(view, width, height)
    title, room = "Stage", height - len(queue) - len(deck)
    if play and play.results:
        title = _title(play, secret=play is state.secret_play)
        body = _play(play.results, width, room, 1)
    elif (challenge := foremost_challenge(view)) and view.desk.adventure:
        body = _in_an_adventure(view, view.desk.adventure, challenge, width, room)
    elif challenge:
        body = _coming(view, challenge, width, room)
    else:
        body = draw_invitation(view, width, room)
    broad = width >= _BROAD_STAGE
    if (
        (state.seen or broad)
        and room - len(body) > len(SUIT_SIGNS)
        and width >= _PACK_WIDTH
        and progress >= 1
    ):
        deck, room = (
            _pack(frozenset(state.seen), tuple(ranks_left(state))),
            height - len(queue) - len(SUIT_SIGNS) - 1,
        )
    # Placed by the finished hand, so that its cards do not shift as they are dealt.
    margin = " " * ((width - max((line.cell_len for line in body), default=0)) // 2 * broad)
    above = [Text()] * min((room - len(body)) // 2, 1 if play and play.results else height)
    if play and play.results and progress < 1:
        body = _play(play.results, width, room, progress)
    lines = [*queue, *above * broad, *(joined(margin, line) for line in body)]
    if (spare := height - len(lines) - len(deck)) >= 0:
        lines += [*[Text()] * spare, *(centred(line, width) if broad else line for line in deck)]
    left = f"{counted(52 - len(state.seen), 'card')} left" if width >= BESIDE_THE_CAST else ""
    return Pane(title, lines, left)


def _surroundings(view: View[State], width: int, height: int) -> tuple[Lines, Lines]:
    """The queue and the deck, cut back as far as it takes to leave room for the hand's cards."""
    state, play = view.game, view.game.shown_play
    # In an adventure, the one challenge is always named above the prompt.
    queue, deck = (
        [] if view.desk.adventure else _queue(view, width, detailed=True),
        _deck(tuple(ranks_left(state)), width),
    )
    if not play or not play.results or not (hand := play.results[-1].hand):
        return queue, deck
    needed = (
        len(play.results)
        - 1
        + len(draw_hand(hand, width, _SMALL_HAND))
        + len(_under_cards(play.results[-1], width))
    )
    # A lone challenge is named above the prompt as well.
    brief = _queue(view, width, detailed=False) if len(state.pending) > 1 else []
    fitting = (each for each in ((queue, deck), (brief, deck)) if needed + sum(map(len, each)) <= height)
    return next(fitting, (brief, []))


def _title(play: Play, *, secret: bool) -> str:
    result = play.results[-1]
    parts = [*(["SECRET"] if secret else []), f"{result.who} v {result.against}"]
    if result.hand:
        terms = result.hand.terms
        parts += [counted(terms.cards, "card"), *([terms.approach] if terms.approach != "balanced" else [])]
    return " · ".join(parts)


def _queue(view: View[State], width: int, *, detailed: bool) -> Lines:
    state, foremost, lines = view.game, foremost_challenge(view), []
    for place, challenge in enumerate(state.pending, start=1):
        foes = listed(each.against for each in bouts(state, challenge))
        who = joined((f"{place}. ", "dim"), (view.name_of(challenge.character), "bold"), f" v {foes}")
        lines.append(spread(who, Text(step_told(challenge), "warn"), width))
        if detailed and challenge is foremost and challenge.step != "set":
            lines += wrap(Text(f"   {plan_told(state, challenge)}", "dim"), width, 3)
    return lines


def _in_an_adventure(
    view: View[State], adventure: Adventure, challenge: Challenge, width: int, height: int
) -> Lines:
    """What is at stake, which a small story pane has no room for, and then the odds if they fit."""
    plan = plan_told(view.game, challenge)
    told = [
        Text(adventure.now.text if adventure.now else "", "italic"),
        Text(f"{plan[0].upper()}{plan[1:]}.", "accent"),
    ]
    lines = wrap_all(told, width)
    room = height - len(lines) - 1
    if room >= _LEAST_ODDS_ROWS:
        return [*lines, Text(), *_coming(view, challenge, width, room)]
    return [*lines, *draw_backs(bouts(view.game, challenge)[0].terms.cards, width, room + 1)]


def _coming(view: View[State], challenge: Challenge, width: int, height: int) -> Lines:
    """The hand about to be dealt: its terms, and its odds once the traits are known."""
    from matinee.games.bust.odds import forecast
    from screens.bust.chart import draw_forecast, draw_terms

    hands = bouts(view.game, challenge)
    if challenge.step == "set":
        told = wrap(f"{stakes_told(view.game, challenge)}.", width)
        return [Text(), *draw_backs(hands[0].terms.cards, width, height - len(told) - 1), *told]
    lines = draw_terms(hands, width)
    if odds_bar(view):
        return lines
    return [
        *lines,
        *draw_forecast(forecast(view.game, challenge, hands), width, min(height - len(lines), _ODDS_ROWS)),
    ]


@lru_cache(maxsize=8)
def _deck(counts: tuple[tuple[str, int], ...], width: int) -> Lines:
    """How many of each rank are left. One that has lost no card is faint."""
    line = Text(" ").join(Text(f"{rank}:{left}", _count_style(left)) for rank, left in counts)
    if line.cell_len <= width:
        return [line]
    cells = min(3, width // len(RANKS))
    ranks = Text(
        "".join(f"{rank if cells > 2 else rank.replace('10', 'T'):>{cells}}" for rank in RANKS), "dim"
    )
    return [ranks, joined(*((f"{left:>{cells}}", _count_style(left)) for _, left in counts))]


def _count_style(left: int) -> str:
    return "dim" if left == len(SUIT_SIGNS) else "accent" if left else "bold bad"


@lru_cache(maxsize=4)
def _pack(seen: frozenset[str], counts: tuple[tuple[str, int], ...]) -> Lines:
    """Every card that is left, since a surge is counted in suits."""
    suits = [
        joined(
            (sign, "bad" if suit in "HD" else "bold"),
            *((f"{'·':>3}", "dim") if rank + suit in seen else f"{rank:>3}" for rank in RANKS),
        )
        for suit, sign in SUIT_SIGNS.items()
    ]
    return [
        *suits,
        joined(" ", *((f"{left:>3}", _count_style(left)) for _, left in counts)),
    ]


def _play(results: Sequence[Result], width: int, height: int, progress: float) -> Lines:
    """The newest hand in full. Each earlier one has a line, and its cards too if there is room."""
    share = min((height - _LEAST_RESULT) // max(1, len(results) - 1) - 1, _SMALL_HAND)
    earlier = []
    for result in results[:-1]:
        cards = draw_hand(result.hand, width, share, progress) if result.hand and result.hand.cards else []
        earlier += [_in_brief(result, width, progress), *(cards if len(cards) <= share else [])]
    heading = [Text(f"v {results[-1].against}", "bold")] if len(earlier) >= len(results) else []
    above = [*earlier, *heading]
    return [*above, *_result(results[-1], width, height - len(above), progress)]


def _in_brief(result: Result, width: int, progress: float) -> Text:
    if progress < 1:
        return Text(f"v {result.against}", "dim")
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


def _result(result: Result, width: int, height: int, progress: float) -> Lines:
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
    # Details give way to framed cards, and large cards to details.
    card_rows = min(max(room - sum(map(len, details)), min(room, _SMALL_HAND)), _LARGE_HAND * 2)
    cards = draw_hand(hand, width, card_rows, progress)
    if progress < 1:
        return cards
    lines = [*cards, *below]
    for detail in details:
        lines += detail if len(lines) + len(detail) <= height else []
    return lines
