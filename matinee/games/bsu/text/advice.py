"""Odds in words, and which use of a Cliche is best."""

from collections.abc import Mapping
from fractions import Fraction

from matinee.games.bsu import odds
from matinee.games.bsu.rules.cliches import Use
from matinee.games.bsu.rules.damage import resist_odds
from matinee.games.bsu.rules.matching import new_drama_dice
from matinee.games.bsu.sheet import MOST_STARS
from matinee.games.bsu.state import Action, Character, Faces, State
from matinee.games.bsu.text.rolls import spelt
from matinee.games.core.odds import percent
from matinee.text import counted

_USES_LISTED = 5


def use_in_words(action: Action, use: Use) -> str:
    faces = use.faces(action)
    if use.step:
        return f"nudge Drama {faces[0]} {use.way} to {faces[0] + use.step}"
    roller = action.roller(use.character)
    if use.way == "hinder" and roller:
        return f"hinder {roller.name}, who rerolls {spelt(faces)}"
    return f"reroll {use.way.capitalize()} {spelt(faces)}"


def prospect_in_words(action: Action, chances: odds.Prospect) -> str:
    aim = "to be unharmed" if action.kind == "damage" else "to win" if action.opposed else "to succeed"
    others = {"to tie": chances.tie, "to lose": chances.defeat}
    rest = (f"{percent(chance)} {end}" for end, chance in others.items() if chance)
    better = chances.chart["quads"] + chances.chart["full set"]
    bonus = f" ({percent(better)} Quads or better)" if better and action.kind != "damage" else ""
    return ", ".join([f"{percent(chances.success)} {aim}", *rest]) + bonus


def advice_lines(state: State, action: Action, character: Character) -> list[str]:
    def line(use: Use | None) -> str:
        what = use_in_words(action, use) if use else "leave the dice as they lie"
        return f"{what}: {prospect_in_words(action, odds.prospect(action, character.id, use))}"

    uses = [use for use in odds.advice(state, action, character) if odds.improves(action, character.id, use)]
    ranking = (f"{rank}. {line(use)}" for rank, use in enumerate([*uses[:_USES_LISTED], None], start=1))
    return [f"For {character.name}, if the action ended after one more Cliche:", *ranking]


def _listing(chances: Mapping[str, Fraction]) -> str:
    return ", ".join(f"{outcome} {percent(chance)}" for outcome, chance in chances.items())


def next_action_lines(kept: Faces) -> list[str]:
    new = new_drama_dice(kept)
    dice = f"Drama Dice {spelt(kept)}{' and one more' if new else ''}" if kept else "three new Drama Dice"
    resisting = {counted(stars, "star"): resist_odds(stars) for stars in range(MOST_STARS + 1)}
    return [
        f"The next action, with {dice}, before any Cliche:",
        f"Alone: {_listing(odds.opening_odds(kept))}",
        f"One against one: {_listing(odds.contest_odds(kept, new, 1, 1))}",
        f"Resisting damage: {_listing(resisting)}",
    ]
