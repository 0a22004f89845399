"""The stage: challenges that wait, the newest play, and what is left in the deck."""

from collections.abc import Sequence
from itertools import islice, takewhile

from rich.text import Text

from matinee.games.bust.challenge import Challenge
from matinee.games.bust.forecast import forecast, odds_bar
from matinee.games.bust.hand import working
from matinee.games.bust.reckoning import bouts
from matinee.games.bust.state import BUSTER, Play, Result, State
from matinee.games.bust.telling import plan_told, ranks_left, stakes_told, step_told
from matinee.games.bust.wording import particulars, summed
from matinee.games.core.view import View
from matinee.text import counted, listed
from screens.bust.chart import draw_forecast, draw_terms
from screens.bust.drawing import draw_hand, draw_working, verdict
from screens.game import Pane
from screens.widgets.layout import Lines, fit, flowed, spread, wrap, wrap_all

# A framed card and two captions.
_SMALL_HAND = 6
_LARGE_HAND = 9
_ODDS_ROWS = 12
_BESIDE_THE_CAST = 48
_RECENT_LINES = 40
_AIM = "Cards add up, and traits take away. Stay under the bust value to tell it your way."


def draw_stage(view: View[State], width: int, height: int, progress: float) -> Pane:
    state, play = view.game, view.game.shown_play
    queue, deck = _queue(view, width), _deck(state, width)
    title, room = "Stage", height - len(queue) - len(deck)
    if play and play.results:
        title = _title(play, secret=play is state.secret_play)
        body = _play(play.results, width, room, progress)
    elif challenge := _foremost(view):
        body = _coming(view, challenge, width, room)
    else:
        body = _invitation(view, width, room)
    spare = height - len(queue) - len(body) - len(deck)
    left = f"{counted(52 - len(state.seen), 'card')} left" if width >= _BESIDE_THE_CAST else ""
    return Pane(title, [*queue, *body, *[Text()] * spare, *deck] if spare >= 0 else [*queue, *body], left)


def _invitation(view: View[State], width: int, height: int) -> Lines:
    """What to press and, as there is room, how the scene opened and how a hand works."""
    keys = wrap_all(_first_keys(view), width)
    # The cast has no pane of its own beside a stage this narrow.
    foes = listed(f"{each.name} {each.cards}" for each in view.game.crowd) if width < _BESIDE_THE_CAST else ""
    under = [*(wrap(Text(f"Threats: {foes}", "dim"), width) if foes else []), *keys]
    room = height - len(under) - 1
    opening = wrap(Text(text, "italic"), width) if (text := _opening(view)) else []
    if len(opening) > room > 0:
        opening = [*opening[: room - 1], fit(Text.assemble(opening[room - 1], " " * width), width)]
    aim = wrap(Text(_AIM, "dim"), width)
    above = [*opening, *(aim if len(opening) + len(aim) <= room else [])]
    return [*above, Text(), *under] if above and room > 0 else under


def _opening(view: View[State]) -> str:
    """The Buster's first words in this scene, unless much has been said since."""
    lines = [shown.line for shown in islice(view.story.backward(), _RECENT_LINES)]
    scene = list(takewhile(lambda line: line.kind != "heading", lines))
    said = [line.text for line in scene if line.kind == "speech" and line.speaker == BUSTER]
    return said[-1] if said and len(scene) < len(lines) else ""


def _first_keys(view: View[State]) -> list[Text]:
    def keys(*pairs: tuple[str, str]) -> list[Text]:
        return [Text("   ").join(Text.assemble((key, "key"), f" {label}") for key, label in pairs)]

    if view.me.role == "spectator":
        return [Text("No hand has been dealt in this scene.", "dim")]
    if not view.mine:
        return keys(("a" if view.me.gm else "/character", "make a character"), ("/random", "roll one up"))
    if view.me.gm:
        return keys(("c", "deal a challenge"), ("t", "add a threat"))
    return [Text("Type what you do, and the Buster sets a challenge.")]


def _title(play: Play, *, secret: bool) -> str:
    result = play.results[-1]
    parts = [*(["SECRET"] if secret else []), f"{result.who} v {result.against}"]
    if result.hand:
        terms = result.hand.terms
        parts += [counted(terms.cards, "card"), *([terms.approach] if terms.approach != "balanced" else [])]
    return " · ".join(parts)


def _foremost(view: View[State]) -> Challenge | None:
    """The waiting challenge that matters most to this seat."""

    def urgency(challenge: Challenge) -> bool:
        return challenge.step == "proposed" if view.me.gm else view.me.runs(challenge.character)

    return max(view.game.queue, key=urgency, default=None)


def _queue(view: View[State], width: int) -> Lines:
    state, foremost, lines = view.game, _foremost(view), []
    for place, challenge in enumerate(state.queue, start=1):
        foes = listed(each.against for each in bouts(state, challenge))
        who = Text.assemble((f"{place}. ", "dim"), (view.name_of(challenge.character), "bold"), f" v {foes}")
        lines.append(spread(who, Text(step_told(challenge), "warn"), width))
        if challenge is foremost and challenge.step != "set":
            lines += wrap(Text(f"   {plan_told(state, challenge)}", "dim"), width, 3)
    return lines


def _coming(view: View[State], challenge: Challenge, width: int, height: int) -> Lines:
    """The hand about to be dealt: its terms, and its odds once the traits are known."""
    hands = bouts(view.game, challenge)
    if challenge.step == "set":
        return [Text(), *wrap(f"{stakes_told(view.game, challenge)}.", width)]
    lines = draw_terms(hands, width)
    if odds_bar(view):
        return lines
    return [
        *lines,
        *draw_forecast(forecast(view.game, challenge, hands), width, min(height - len(lines), _ODDS_ROWS)),
    ]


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
        *([f"Cards: {summed(result.rating)}"] if len(result.rating) > 1 else []),
        *particulars(result),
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
