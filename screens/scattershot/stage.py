"""The stage: whose turn it is, and the roll that is awaited or has just been made."""

from rich.text import Text

from matinee.games.core.odds import percent
from matinee.games.core.view import View
from matinee.games.scattershot.moves.fields import characters_of
from matinee.games.scattershot.odds import chance_at, odds_of, success_in
from matinee.games.scattershot.rules.bargains import for_purchase, for_sale, spare_points, why_not_buy
from matinee.games.scattershot.rules.checks import carrying, side_of
from matinee.games.scattershot.rules.likeliest import likeliest_defence
from matinee.games.scattershot.rules.rounds import place_name, scope_warning
from matinee.games.scattershot.state import INDIVIDUAL, Attempt, Fight, Flurry, Result, State
from matinee.games.scattershot.text.rolls import (
    attempt_words,
    margin_words,
    mid_sentence,
    outcome_words,
    short_name,
)
from matinee.games.scattershot.text.table import density_words
from matinee.text import counted, listed
from screens.panes.pane import PaneContent
from screens.panes.stage import Stage
from screens.scattershot.cast import action_pips
from screens.scattershot.drawing import (
    DICE_ROWS,
    WIDEST_GAUGE,
    draw_gauge,
    draw_result,
    draw_sides,
    modifier_lines,
    outcome_tone,
)
from screens.widgets.dice import LANDING_SECONDS, DieFace, draw_dice
from screens.widgets.lines import Lines, beside, centred, fit, flowed, joined, spread, wrap, wrap_all
from screens.widgets.odds import draw_odds, draw_odds_columns

_CHARTED_RATINGS = range(6, 19)
# A heading, the figures and the labels.
_CHART_TEXT_ROWS = 3
_TALLEST_BARS = 4
_ROOMY_STAGE = 20
_PARTIAL_RULES = "Our text is partial, so your table supplies the rest: /rules lacks"
_PARTIAL_IN_BRIEF = "partial rules: /rules lacks"


class Dice(Stage[State]):
    # The table as it was before the dice that are now landing.
    _before: View[State] | None = None

    def animation_seconds(self, before: View[State], after: View[State]) -> float:
        if not any(result.actor.faces for result in _made_since(before, after)):
            return 0
        self._before = before
        return LANDING_SECONDS

    def rows_wanted(self, view: View[State], width: int, height: int) -> int | None:
        """A tall window gives the rest to the story, unless the cast needs it."""
        wanted = max(_ROOMY_STAGE, 2 * len(view.cast) + 3)
        return wanted if wanted < height * 3 // 5 else None

    def content(self, view: View[State], width: int, height: int) -> PaneContent:
        before = self._before if self.progress < 1 else None
        landing = _made_since(before, view) if before else []
        # Whose turn comes next, and whether the fight goes on, may follow from the roll.
        setting = before if before and before.game.fight else view
        state, fight = view.game, setting.game.fight
        margin, width = " " * ((width - WIDEST_GAUGE) // 2), min(width, WIDEST_GAUGE)
        top = _turn_lines(setting, fight, width) if fight else []
        room = height - len(top)
        foot = f"{density_words(setting.game)} · threshold {state.house.threshold}"
        # Alone, the foe attacks in the same breath as the hero's roll, which must stay in sight.
        if state.engagement and not landing and not view.desk.adventure:
            title, earlier, foot = _title(state.engagement), state.results, self.chart_hint
            body = _awaited(state, state.engagement, width, room, chart=self.table.charting)
        elif state.results:
            # Of a flurry that is rolled right through, only the first part is certain to be rolled.
            result = landing[0] if landing else state.results[-1]
            title, earlier = _title(result.attempt), state.results[: state.results.index(result)]
            body = _rolled(view, result, width, room, self.progress)
        else:
            (title, body, note), earlier = self._before_any_roll(view, width, room), ()
            foot = note or foot
        gap = [Text()] if top and len(body) < room else []
        lines = [*top, *gap, *body]
        if earlier and (spare := height - len(lines) - 2) > 0:
            lines += [
                Text(),
                Text("Earlier", "dim"),
                *(_in_brief(each, width) for each in earlier[::-1][:spare]),
            ]
        above = [Text()] * bool(margin and len(lines) < height and not top)
        return PaneContent(title, [*above, *(joined(margin, line) for line in lines)], foot)

    def _before_any_roll(self, view: View[State], width: int, height: int) -> PaneContent:
        title, step = view.desk.scene_title or "Stage", self._first_step(view)
        if self.table.charting and (chart := _chances_by_rating(width, height)):
            return PaneContent(title, chart, self.chart_hint)
        if opening := self.opening([step], width, height):
            return opening._replace(foot="" if view.desk.adventure else _PARTIAL_IN_BRIEF)
        return PaneContent(title, _idle(view, step, width, height))

    def _first_step(self, view: View[State]) -> Text:
        if view.me.role == "spectator":
            return Text("The dice will land here.")
        if not characters_of(view, mine=True):
            if view.me.gm:
                return self.hint("make a character", "makes a character.")
            return joined(("/character", "key"), " makes a character.")
        if view.desk.adventure:
            return Text("Choose a way below.")
        typing = not view.me.gm
        attack = self.hint("attack", "attacks", typing=typing)
        if fight := view.game.fight:
            return joined(f"{fight.started_by} started it. ", attack, ", twice a turn.")
        return joined(self.hint("check", "checks a Rating, and ", typing=typing), attack, ".")


def _made_since(before: View[State], after: View[State]) -> list[Result]:
    seen = {result.id for result in before.game.results}
    return [result for result in after.game.results if result.id not in seen]


def _title(attempt: Attempt) -> str:
    words = attempt.actor.name + (f" v {mid_sentence(attempt.target_name)}" if attempt.target else "")
    secret = "" if attempt.audience.everyone else "secret"
    return " · ".join(filter(None, [secret, words, attempt.purpose]))


def _turn_lines(view: View[State], fight: Fight, width: int) -> Lines:
    lead = Text(f"Round {fight.round} " + ("" if fight.scope == INDIVIDUAL else f"({fight.scope}) "), "bold")
    # A narrow window has no cast pane to show the actions in.
    up = fight.place.characters
    pips = f" {action_pips(fight.actions_of(up[0]))}" if len(up) == 1 else ""
    spare = width - lead.cell_len - len(pips)
    room = max(3, (spare - 2) // len(fight.order) - 2)
    names = [place_name(view, place) for place in fight.order]
    if sum(Text(name).cell_len + 3 for name in names) > spare:
        names = [short_name(name) for name in names]
    if sum(Text(name).cell_len + 3 for name in names) > spare:
        names = [fit(name, min(Text(name).cell_len, room)).plain for name in names]
    chips = [
        Text(f"[{name}{pips}]", "selected") if place.id == fight.turn else Text(name, "dim")
        for name, place in zip(names, fight.order, strict=True)
    ]
    lines = wrap(lead + Text(" › ", "dim").join(chips), width)
    return lines + (
        [fit("Outnumbered: consider a larger /scope.", width, "warn")] if scope_warning(view) else []
    )


def _script_line(flurry: Flurry, width: int) -> Text:
    parts = [
        Text(f"[{part}]", "bold accent") if at == flurry.at else Text(part, "dim")
        for at, part in enumerate(flurry.parts)
    ]
    line = joined((f"{flurry.name}: ", "italic"), Text(" › ", "dim").join(parts))
    short = joined(f"Part {flurry.at + 1} of {len(parts)}: ", parts[flurry.at])
    return line if line.cell_len <= width else short


def _awaited(state: State, attempt: Attempt, width: int, height: int, *, chart: bool) -> Lines:
    actor = carrying(state, attempt.actor, attempt.target)
    script = [_script_line(attempt.flurry, width)] if attempt.flurry else []
    odds = odds_of(state, attempt, None)
    chances = [f"{percent(success_in(odds))} unresisted"]
    use = likeliest_defence(state, attempt)
    if resistor := use and side_of(state, use, actor.character):
        odds = odds_of(state, attempt, resistor)
        chances.append(f"{percent(success_in(odds))} v {resistor.ability or 'Rating'} {resistor.modified}")
    below = [
        *modifier_lines([actor], width),
        *wrap(joined(("Succeeds ", "dim"), ", ".join(chances)), width),
        *(draw_odds(odds, width, outcome_tone) if chart else []),
    ]
    lines = [*script, *draw_sides([actor], width, height - len(script) - len(below)), *below]
    return below if chart and len(lines) > height else lines


def _rolled(view: View[State], result: Result, width: int, height: int, progress: float) -> Lines:
    script = [_script_line(result.attempt.flurry, width)] if result.attempt.flurry else []
    after = wrap_all(_bargaining(view, result, width), width)
    picture = draw_result(
        result, width, max(height - len(script) - len(after), min(height - len(script), 6)), progress
    )
    return [*script, *picture, *(after if progress >= 1 else [Text()] * len(after))]


def _bargaining(view: View[State], result: Result, width: int) -> list[Text]:
    lines = [Text(f"Sold for {listed(result.sold)}.", "italic")] if result.sold else []
    if result.bought:
        lines.append(Text(f"{result.bought.name} pays: {listed(result.bought.concessions)}.", "italic"))
    if view.desk.adventure and not view.desk.adventure.now:
        return lines
    ways = []
    if result is for_sale(view) and spare_points(result):
        ways.append(joined(("/sell", "key"), (f" up to {counted(spare_points(result), 'point')}", "dim")))
    if result is for_purchase(view) and not why_not_buy(result):
        what = "the defence " if result.succeeded else ""
        ways.append(joined(("/buy", "key"), (f" {what}for {result.price}", "dim")))
    return lines + flowed([[way] for way in ways], width, 2)


def _in_brief(result: Result, width: int) -> Text:
    tone = "good" if result.succeeded else "bad"
    margin = margin_words(result).rpartition(" ")[2]
    return spread(attempt_words(result.attempt), Text(f"{outcome_words(result)} {margin:>3}", tone), width)


def _idle(view: View[State], advice: Text, width: int, height: int) -> Lines:
    state = view.game
    dice = draw_dice([DieFace(10, None, style="accent")] * 2, width, DICE_ROWS if height >= 6 else 1)
    room = width - dice[0].cell_len - 2
    words = wrap_all(
        [Text("Rating - 2d10 = MIB", "bold"), Text("Roll low: 0 just makes it.", "dim"), advice], room
    )
    gauge = draw_gauge(None, state.house.threshold, width)
    ends = spread(Text("Catastrophic Failure", "bad"), Text("Telling Blow", "good"), gauge.cell_len)
    lines = [*beside([dice, words], 2), Text(), gauge, ends]
    adventure = view.desk.adventure
    scene = adventure and adventure.now
    note = wrap(Text(scene.text, "italic") if scene else Text(_PARTIAL_RULES, "dim italic"), width)
    for block in (_chances_by_rating(width, height - len(lines) - len(note) - 3), note):
        lines += [Text(), *block] if block and len(lines) + len(block) < height else []
    return lines


def _chances_by_rating(width: int, height: int) -> Lines:
    bar_rows = min(height - _CHART_TEXT_ROWS, _TALLEST_BARS)
    if bar_rows < 2:
        return []
    ratings = _CHARTED_RATINGS if width >= len(_CHARTED_RATINGS) * 5 else _CHARTED_RATINGS[::2]
    chances = {str(rating): chance_at(rating) for rating in ratings}
    chart = draw_odds_columns(chances, {each: each for each in chances}, width, bar_rows, lambda _: "accent")
    return [centred(line, width) for line in (*chart, Text("The chance to make each Rating", "dim"))]
