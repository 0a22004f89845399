"""The stage: challenges that wait, the newest play, and what is left in the deck."""

from rich.text import Text

from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.rules.waiting import foremost_challenge, odds_bar
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.table import Play, Result, State
from matinee.games.bust.text.table import plan_told, ranks_left, stakes_told, step_told
from matinee.games.core.cards import FULL_DECK, SUIT_SIGNS
from matinee.games.core.view import View
from matinee.text import counted, listed
from screens.bust.deck import draw_pack, draw_ranks
from screens.bust.drawing import cards_to_turn, draw_backs
from screens.bust.invitation import BESIDE_THE_CAST, draw_invitation
from screens.bust.play import draw_play, rows_needed
from screens.panes.pane import PaneContent
from screens.panes.stage import Stage
from screens.widgets.lines import Lines, centred, joined, spread, wrap, wrap_all

_CHART_ROWS = 12
_PACK_WIDTH = 40
# From this width the cards lie in the middle of the stage.
_BROAD_STAGE = 60
_SECONDS_A_CARD, _LONGEST_DEAL = 0.28, 1.5


class Cards(Stage[State]):
    # The table before the deal that is being shown.
    _before = State()
    # The play that lay here while the chart was off. The chart may cover that one, but never a newer.
    _seen_play: Play | None = None

    def animation_seconds(self, before: View[State], after: View[State]) -> float:
        cards = sum(
            cards_to_turn(each.hand) for each in _results(after.game)[_old_hands(before.game, after.game) :]
        )
        if cards:
            self._before = before.game
        return min(cards * _SECONDS_A_CARD, _LONGEST_DEAL)

    def content(self, view: View[State], width: int, height: int) -> PaneContent:
        state, results, challenge = view.game, _results(view.game), foremost_challenge(view)
        has_odds = challenge and not odds_bar(view) and (challenge.step != "set" or view.desk.adventure)
        if not self.table.charting:
            self._seen_play = state.shown_play
        elif has_odds and state.shown_play is self._seen_play:
            results = ()
        # The deck would give away the cards that are still face down.
        counted_from = self._before if self.progress < 1 else state
        queue, deck = _surroundings(view, results, counted_from, width, height)
        title, room, broad = "Stage", height - len(queue) - len(deck), width >= _BROAD_STAGE
        foot = f"{counted(len(FULL_DECK) - len(counted_from.seen), 'card')} left" * (width >= BESIDE_THE_CAST)
        if results:
            results, turned = self._dealt_so_far(state)
            title = _title(results[-1], secret=state.secret_play is not None)
            body = draw_play(results, width, room)
        elif challenge:
            body, foot = self._coming(view, challenge, width, room), self.chart_hint if has_odds else foot
        else:
            # Nothing has been dealt, so the deck has nothing to tell.
            return draw_invitation(self, width, height)._replace(foot=foot)
        if (state.seen or broad) and room - len(body) > len(SUIT_SIGNS) and width >= _PACK_WIDTH:
            deck = draw_pack(frozenset(counted_from.seen), tuple(ranks_left(counted_from)))
        # Placed by the finished hand, so that its cards do not shift as they are turned.
        margin = " " * ((width - max((line.cell_len for line in body), default=0)) // 2 * broad)
        above = [Text()] * min((height - len(queue) - len(deck) - len(body)) // 2, 1 if results else height)
        if results and turned is not None:
            body = draw_play(results, width, room, turned)
        lines = [*queue, *above * broad, *(joined(margin, line) for line in body)]
        if (spare := height - len(lines) - len(deck)) >= 0:
            lines += [*[Text()] * spare, *(centred(line, width) if broad else line for line in deck)]
        return PaneContent(title, lines, foot)

    def _dealt_so_far(self, state: State) -> tuple[tuple[Result, ...], int | None]:
        """The hands up to the one in play, and how many of its cards are up. The result turns the last."""
        results, old = _results(state), _old_hands(self._before, state)
        counts = [cards_to_turn(each.hand) for each in results[old:]]
        turned = int(self.progress * sum(counts))
        for place, cards in enumerate(counts, start=old + 1):
            if turned < cards:
                return results[:place], turned
            turned -= cards
        return results, None

    def _coming(self, view: View[State], challenge: Challenge, width: int, height: int) -> Lines:
        """The hand about to be dealt, face down, with its odds once the traits are known."""
        from matinee.games.bust.odds import forecast
        from screens.bust.chart import draw_chances, draw_forecast, draw_terms

        hands, above = bouts(view.game, challenge), _at_stake(view, challenge, width)
        if challenge.step == "set" and not view.desk.adventure:
            below = wrap(f"{stakes_told(view.game, challenge)}.", width)
        elif odds_bar(view):
            below = draw_terms(hands, width)
        else:
            told, terms = forecast(view.game, challenge, hands), draw_terms(hands, width)
            if self.table.charting:
                return [*terms, *draw_forecast(told, width, min(height - len(terms), _CHART_ROWS))]
            caveats = wrap_all((Text(each, "dim italic") for each in told.caveats), width)
            below = [*terms, *draw_chances(told, width), *caveats]
        return [*above, *draw_backs(hands[0].terms.cards, width, height - len(above) - len(below)), *below]


def _results(state: State) -> tuple[Result, ...]:
    return state.shown_play.results if state.shown_play else ()


def _old_hands(before: State, after: State) -> int:
    """How many of the play's hands were on the table already, as after a pause or an overrule."""
    was, now = ([each.hand for each in _results(state)] for state in (before, after))
    return len(was) if now[: len(was)] == was else 0


def _surroundings(
    view: View[State], results: tuple[Result, ...], counted_from: State, width: int, height: int
) -> tuple[Lines, Lines]:
    """The queue and the deck, cut back as far as it takes to leave room for the hand's cards."""
    state = view.game
    # In an adventure, the one challenge is always named above the prompt.
    queue = [] if view.desk.adventure else _queue(view, width, detailed=True)
    deck = draw_ranks(tuple(ranks_left(counted_from)), width) if state.seen else []
    if not results:
        return queue, deck
    needed = rows_needed(results, width)
    # A lone challenge is named above the prompt as well.
    brief = _queue(view, width, detailed=False) if len(state.pending) > 1 else []
    fitting = (each for each in ((queue, deck), (brief, deck)) if needed + sum(map(len, each)) <= height)
    return next(fitting, (brief, []))


def _title(result: Result, *, secret: bool) -> str:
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


def _at_stake(view: View[State], challenge: Challenge, width: int) -> Lines:
    """In an adventure, what the hand is for. A small story pane has no room for it."""
    if (adventure := view.desk.adventure) is None:
        return []
    plan = plan_told(view.game, challenge)
    told = [
        Text(adventure.now.text if adventure.now else "", "italic"),
        Text(f"{plan[0].upper()}{plan[1:]}.", "accent"),
    ]
    return wrap_all(told, width)
