"""A roll as a picture: the dice, the working, and where the MIB falls between the two Critical Junctures."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rich.cells import cell_len
from rich.text import Text

from matinee.games.core.odds import percent
from matinee.games.scattershot.odds import success_in
from matinee.games.scattershot.rules.junctures import actor_blundered, resistor_blundered
from matinee.games.scattershot.rules.mib import DICE, lost_by_own_mib
from matinee.games.scattershot.state import CATASTROPHE, DEFENDERS_BLOW, TELLING_BLOW, Attempt, Result, Side
from matinee.games.scattershot.text.rolls import (
    TITLES,
    margin_words,
    outcome_words,
    rating_words,
    short_name,
    signed,
    terms_of,
)
from screens.widgets.dice import DieFace, draw_dice, has_landed, tumbling
from screens.widgets.lines import Lines, beside, centred, fit, joined, voice, wrap
from screens.widgets.odds import tone_of

DICE_ROWS = 4
_DICE_CELLS = 13
_NARROWEST_WORDS = 9
_WIDEST_SIDE = 36
WIDEST_GAUGE = 72
_CRITICAL = (TELLING_BLOW, CATASTROPHE)


def _taken_off(fallen: Sequence[int]) -> str:
    return "2d10" if not fallen else f"{fallen[0]} - ?" if len(fallen) < len(DICE) else str(sum(fallen))


def _side_layouts(side: Side, width: int, progress: float, first: int, count: int) -> list[Lines]:
    """Two dice with the roller and the sum, best first. They land from place `first`, among `count` dice."""
    places = range(first, first + len(side.faces))
    fallen = [face for face, at in zip(side.faces, places, strict=True) if has_landed(progress, at, count)]
    # The actor's MIB stands while the resistor's dice roll. The last MIB would give the result away.
    landed = bool(side.faces) and (progress >= 1 or (len(fallen) == len(DICE) and places.stop < count))
    tone = "accent" if not landed else "good" if side.mib >= 0 else "bad"
    dice = [DieFace(sides, None, style=tone) for sides in DICE]
    for at, face in enumerate(side.faces):
        shown = tumbling(face, DICE[at], progress, first + at, count)
        dice[at] = DieFace(DICE[at], shown, style=tone if at < len(fallen) else "dim")
    picture, chips = draw_dice(dice, _DICE_CELLS, DICE_ROWS), draw_dice(dice, _DICE_CELLS, 1)[0]
    mib = Text(f"MIB {signed(side.mib)}" if landed else "", f"bold {tone}")
    subtraction = Text(f"{side.modified} - {_taken_off(fallen)}", "dim")
    ability, room = side.ability or "Rating", width - _DICE_CELLS - 1
    heading = name_and_number(f"{short_name(side.name)}: {ability}", side.rating, width)
    heading.stylize(voice(side.name), 0, len(short_name(side.name)))
    row = Text(" ").join([chips, subtraction, mib])
    layouts = [
        [heading, *picture, Text("  ").join([subtraction, mib])],
        [heading, row if row.cell_len <= width else Text(" ").join([chips, mib])],
    ]
    if room >= _NARROWEST_WORDS:
        name = side.name if cell_len(side.name) <= room else short_name(side.name)
        rating = f"{ability} {side.rating}"
        words = [
            Text(name, voice(side.name)),
            Text(rating if cell_len(rating) <= room else ability),
            subtraction,
            mib,
        ]
        layouts[0] = beside([picture, [fit(line, room) for line in words]], 1)
    return [[fit(line, width) for line in layout] for layout in layouts]


def name_and_number(name: str, number: int, width: int) -> Text:
    """The name is cut before the number is."""
    tail = f" {number}"
    return joined(fit(name, min(cell_len(name), width - len(tail))), tail)


def draw_sides(sides: list[Side], width: int, height: int, progress: float = 1.0) -> Lines:
    share = min((width + 1) // len(sides) - 1, _WIDEST_SIDE)
    count = len(sides) * len(DICE)
    layouts = (_side_layouts(side, share, progress, at * len(DICE), count) for at, side in enumerate(sides))
    large, small = zip(*layouts, strict=True)
    return beside(large if len(large[0]) <= height else small, 1)


def modifier_lines(sides: list[Side], width: int) -> Lines:
    told = []
    for side in sides:
        notes = [*map(str, side.all_modifiers), *([f"{rating_words(side)}"] if side.default else [])]
        if notes:
            told.append((f"{side.name}: " if len(sides) > 1 else "") + ", ".join(notes))
    return wrap(Text("; ".join(told), "warn"), width) if told else []


def terms_line(attempt: Attempt, resistor: Side | None) -> Text:
    """`Fencing 14 -2 range = 12 v Sabre 13`"""
    standing = "" if attempt.standing is None else f"a Residual MIB of {signed(attempt.standing)}"
    against = terms_of(resistor) if resistor else standing
    return joined(terms_of(attempt.actor), (" v " if against else "", "dim"), against)


def chance_line(chances: Mapping[str, Fraction], width: int, *, defending: bool = False) -> Text:
    """The chance of winning, and of each Critical Juncture where the line has room."""
    success = success_in(chances)
    chance, words = (1 - success, "to hold") if defending else (success, "to succeed")
    line = joined((percent(chance), "bold good"), (f" {words}", "bold"))
    tails = (
        {"to suffer a Telling Blow": TELLING_BLOW, "to land a Blow": DEFENDERS_BLOW}
        if defending
        else {TITLES[each]: each for each in _CRITICAL} | {"defender's Blow": DEFENDERS_BLOW}
    )
    for title, outcome in tails.items():
        if tail := chances.get(outcome):
            longer = joined(line, (f" · {percent(tail)} {title}", "dim"))
            line = longer if longer.cell_len <= width else line
    return line


def outcome_tone(outcome: str) -> str:
    return "bad" if outcome == DEFENDERS_BLOW else tone_of(outcome)


def draw_gauge(margin: int | None, threshold: int, width: int) -> Text:
    """A line from one Critical Juncture to the other, with a mark at the margin."""
    low, high = f"-{threshold} ", f" +{threshold}"
    half = (min(width, WIDEST_GAUGE) - len(low) - len(high) - 7) // 2
    cells = [
        *[("█", "bad")] * 3,
        *[("─", "bad")] * half,
        ("┼", "text"),
        *[("─", "good")] * half,
        *[("█", "good")] * 3,
    ]
    if margin is not None:
        reach = half + 2 if abs(margin) >= threshold else -(-abs(margin) * half // threshold)
        cells[half + 3 + (reach if margin > 0 else -reach)] = ("◆", "bold text")
    return joined((low, "dim"), *cells, (high, "dim"))


def verdict_line(result: Result) -> Text:
    critical = result.outcome in _CRITICAL or result.defender_blow
    style = "good" if result.succeeded else "bad"
    words = outcome_words(result).upper()
    line = joined((f" {words} ", f"bold reverse {style}") if critical else (words, f"bold {style}"))
    facts = [margin_words(result)]
    if result.attempt.standing is not None:
        facts.append(f"Residual MIB {signed(result.attempt.standing)}")
    facts += ["unresisted"] if result.attempt.target and not result.contested and result.actor.faces else []
    facts += ["bought"] if result.bought else ["after selling"] if result.sold else []
    facts += ["defender's Telling Blow"] if result.defender_blow else []
    facts += ["own roll missed"] if lost_by_own_mib(result) else []
    if result.succeeded and actor_blundered(result):
        facts.append("two catastrophes" if result.resistor else "with a catastrophe")
    elif resistor_blundered(result):
        facts.append("resistor's catastrophe")
    return line + Text("".join(f" · {fact}" for fact in facts if fact))


def draw_result(result: Result, width: int, height: int, progress: float = 1.0) -> Lines:
    """As much of the picture as the height allows. The working and the verdict are always there."""
    verdict = wrap(verdict_line(result), width) if progress >= 1 else [Text()]
    if not result.actor.faces:
        return [
            centred(Text("Recorded with no roll", "dim"), width),
            *(centred(line, width) for line in verdict),
        ]
    sides = [result.actor, *([result.resistor] if result.resistor else [])]
    below = [*modifier_lines(sides, width), *verdict]
    lines = draw_sides(sides, width, height - len(below), progress)
    if height > len(lines) + len(below):
        below.insert(
            -len(verdict), draw_gauge(_gauged(result) if progress >= 1 else None, result.threshold, width)
        )
    return [*lines, *[Text()] * (height > len(lines) + len(below)), *below]


def _gauged(result: Result) -> int | None:
    """A lost contest stops short of that end, unless it is a Critical Juncture."""
    if result.outcome == CATASTROPHE or result.defender_blow:
        return -result.threshold
    return None if result.margin is None else max(result.margin, min(-1, 1 - result.threshold))


def draw_roll(result: Result, width: int) -> list[Text]:
    return draw_result(result, min(width, 60), 12)
