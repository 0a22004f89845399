"""Careful Blowing Stuff Up: free hindrances first, sure things over long shots, and no dying."""

from benchmarks.careful import chance_of
from matinee.games.bsu.rules.karma import on_last_chance
from matinee.games.bsu.rules.solo_scenes import fresh_cliches
from matinee.games.core.adventure import CLOCK_SIZE, FINAL_ACT
from tests.support.solo import adventure


def needs_rest(table):
    hero = table.state.party[0]
    return on_last_chance(hero) or not fresh_cliches(table.state, hero)


def choose(table, choices):
    now, hero, action = adventure(table), table.state.party[0], table.state.open_action
    if action is None or action.kind == "damage":
        return choices[0]
    offered = {each.label.split()[0].rstrip(":"): each for each in choices}
    in_hand, stand = len(fresh_cliches(table.state, hero)), offered["stand"]
    if "go" in offered and ("1 Cliche" in offered["go"].label or "progress" not in stand.label):
        return offered["go"]
    if "progress" in stand.label:
        return stand
    pressed = "lose" in stand.label
    if "shed" in offered and on_last_chance(hero) and not (pressed and "nudge" in offered):
        return offered["shed"]
    if "hinder" in offered and (chance_of(offered["hinder"]) >= 25 or "nudge" not in offered):
        return offered["hinder"]
    plenty = in_hand > CLOCK_SIZE - now.progress + (now.now.act != FINAL_ACT)
    if "nudge" in offered and ("twice" not in offered["nudge"].label or pressed or plenty):
        return offered["nudge"]
    if "reroll" in offered and (pressed or chance_of(offered["reroll"]) >= (30 if plenty else 50)):
        return offered["reroll"]
    return stand
