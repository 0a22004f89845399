"""The stage: challenges that wait, the newest play, and what is left in the deck."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.bust.hand import working
from matinee.games.bust.state import Play, Result, State
from matinee.games.bust.telling import ranks_left, stakes_told, step_told
from matinee.games.bust.wording import ranges_told, summed
from matinee.games.core.view import View
from matinee.text import counted, listed
from screens.bust.drawing import draw_hand, draw_working, verdict
from screens.game import Pane
from screens.widgets.layout import Lines, fit, flowed, spread, wrap, wrap_all

# A framed card and two captions.
_SMALL_HAND = 6
_LARGE_HAND = 9


def draw_stage(view: View[State], width: int, height: int, progress: float) -> Pane:
    state, play = view.game, view.game.shown_play
    queue, deck = _queue(view, width), _deck(state, width)
    if play is None or not play.results:
        title, body = "Stage", [] if queue else wrap_all(_invitation(view), width)
    else:
        title = _title(play, secret=play is state.secret_play)
        body = _play(play.results, width, height - len(queue) - len(deck), progress)
    spare = height - len(queue) - len(body) - len(deck)
    left = f"{counted(52 - len(state.seen), 'card')} left" if width >= 48 else ""
    return Pane(title, [*queue, *body, *[Text()] * spare, *deck] if spare >= 0 else [*queue, *body], left)


def _invitation(view: View[State]) -> list[Text]:
    def key(name: str, rest: str) -> Text:
        return Text.assemble((name, "key"), f"  {rest}")

    aim = [
        Text("Cards add up, and traits take away."),
        Text("Stay under the bust value to tell it your way."),
        Text(),
    ]
    if not view.game.heroes or (view.me.role == "player" and not view.mine):
        return [
            *aim,
            key("a" if view.me.gm else "/character", "make a character"),
            key("/random", "roll one up"),
        ]
    if view.me.gm:
        return [
            *aim,
            key("c", "set a challenge and deal"),
            key("t", "bring on a threat"),
            key("enter", "narrate"),
        ]
    if view.mine:
        return [
            *aim,
            Text("Type what you do, and the Buster sets a challenge."),
            key("F2", "offer one yourself"),
        ]
    return [*aim, Text("No hand has been dealt in this scene.", "dim")]


def _title(play: Play, *, secret: bool) -> str:
    result = play.results[-1]
    parts = [*(["SECRET"] if secret else []), f"{result.who} v {result.against}"]
    if result.hand:
        terms = result.hand.terms
        parts += [counted(terms.cards, "card"), *([terms.approach] if terms.approach != "balanced" else [])]
    return " · ".join(parts)


def _queue(view: View[State], width: int) -> Lines:
    lines = []
    for place, challenge in enumerate(view.game.queue, start=1):
        what = Text.assemble(
            (f"{place}. ", "dim"),
            (view.name_of(challenge.character), "bold"),
            f" v {stakes_told(view.game, challenge)}",
        )
        lines.append(spread(what, Text(step_told(challenge), "warn"), width))
    return lines


def _deck(state: State, width: int) -> Lines:
    """A rank that has lost no card is faint, so that what has gone stands out."""
    counts = [
        [Text(f"{rank}:{left}", "dim" if left == 4 else "accent" if left else "bad strike")]
        for rank, left in ranks_left(state)
    ]
    return flowed(counts, width)


def _play(results: Sequence[Result], width: int, height: int, progress: float) -> Lines:
    """Every hand as cards if there is room; otherwise the earlier ones are a line each."""
    share = height // len(results) - 1
    if len(results) > 1 and share >= _SMALL_HAND + 3:
        blocks = (
            [Text(f"v {each.against}", "bold"), *_result(each, width, share, progress)] for each in results
        )
        lines = [line for block in blocks for line in block]
        if len(lines) <= height:
            return lines
    earlier = [_in_brief(each, width, progress) for each in results[:-1]]
    return [*earlier, *_result(results[-1], width, height - len(earlier), progress)]


def _in_brief(result: Result, width: int, progress: float) -> Text:
    if progress < 1:
        return Text(f"v {result.against}", "dim")
    sums = f" {working(result.hand).rpartition(', ')[2]}" if result.hand else ""
    return fit(Text.assemble(f"v {result.against}: ", verdict(result.outcome), (sums, "dim")), width)


def _result(result: Result, width: int, height: int, progress: float) -> Lines:
    hand = result.hand
    narrates = (f"{result.narrator} narrates." if result.narrator else "", "bold accent")
    after = wrap(Text.assemble(*(f"{each} " for each in result.effects), narrates), width)
    if hand is None:
        return [Text.assemble(verdict(result.outcome), (" as the Buster records it", "dim")), *after]
    below = [*draw_working(hand, result.outcome, width), *after]
    notes = [
        *(["The deck ran out, and was shuffled."] if result.reshuffled else []),
        *([f"Played: {listed(result.tricks)}"] if result.tricks else []),
        *([f"Cards: {summed(result.rating)}"] if len(result.rating) > 1 else []),
        *([f"Points: {summed(result.points)}"] if result.points else []),
        *([", ".join(ranges)] if (ranges := ranges_told(hand.terms)) else []),
    ]
    details = wrap_all((Text(note, "dim") for note in notes), width, 2)
    room = height - len(below)
    # Details give way to framed cards, and large cards to details.
    card_rows = min(max(room - len(details), min(room, _SMALL_HAND)), _LARGE_HAND * 2)
    cards = draw_hand(hand, width, card_rows, progress)
    if progress < 1:
        return cards
    return [*cards, *below, *details[: max(0, room - len(cards))]]
