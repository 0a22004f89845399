"""Rolls and results in words. Events use these, so they read only what a result has stored."""

import re

from matinee.games.scattershot.state import (
    CATASTROPHE,
    FAILURE,
    SUCCESS,
    TELLING_BLOW,
    Attempt,
    Juncture,
    Result,
    Side,
)

TITLES = {
    TELLING_BLOW: "Telling Blow",
    SUCCESS: "success",
    FAILURE: "failure",
    CATASTROPHE: "Catastrophic Failure",
}
_BEFORE_A_NAME = re.compile(
    "a|an|the|big|old|brother|sister|mother|father|bishop|admiral|captain|lieutenant|sergeant|doctor|dr|judge"
    "|lady|lord|sir|madame|baron|count|viscount|dowager|maestra|bosun"
)


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def short_name(name: str) -> str:
    """One word of a name, passing over a title. A lettered extra needs all of its name."""
    words = name.split()
    if len(words[-1]) == 1:
        return name
    return words[-1] if _BEFORE_A_NAME.fullmatch(words[0].lower()) else words[0]


def mid_sentence(name: str) -> str:
    """“The barber” loses its capital, and “The Eel” keeps it."""
    return re.sub("^(The|An?)(?= [a-z])", lambda article: article[0].lower(), name)


def rating_words(side: Side) -> str:
    return f"{side.ability or 'Rating'} {side.rating}" + (" (default)" if side.default else "")


def terms_of(side: Side) -> str:
    """`Fencing 13 -2 range = 11`"""
    modifiers = "".join(f" {modifier}" for modifier in side.all_modifiers)
    return rating_words(side) + (f"{modifiers} = {side.modified}" if modifiers else "")


def roll_words(side: Side) -> str:
    return f"{terms_of(side)}, rolls {'+'.join(map(str, side.faces))}: MIB {signed(side.mib)}"


def attempt_words(attempt: Attempt) -> str:
    actor, flurry = attempt.actor, attempt.flurry
    what = actor.ability
    if flurry:
        what = f"{flurry.name} {flurry.at + 1} of {len(flurry.parts)}, {flurry.parts[flurry.at]}"
    return (
        actor.name
        + (f" ({what})" if what else "")
        + (f" v {mid_sentence(attempt.target_name)}" if attempt.target else "")
        + (f", for {attempt.purpose}" if attempt.purpose else "")
    )


def margin_words(result: Result) -> str:
    return "" if result.margin is None else f"{'RMIB' if result.contested else 'MIB'} {signed(result.margin)}"


def outcome_words(result: Result) -> str:
    if result.outcome == SUCCESS and result.margin == 0:
        return "just made it"
    if result.outcome == FAILURE and result.attempt.in_turn and result.resistor:
        return "fended off"
    return TITLES[result.outcome]


def headline(result: Result) -> str:
    outcome = ", ".join(filter(None, [outcome_words(result), margin_words(result)]))
    blow = f" {result.attempt.target_name} lands a Telling Blow." if result.defender_blow else ""
    return f"{attempt_words(result.attempt)}: {outcome}.{blow}"


def working(result: Result) -> str:
    if not result.actor.faces:
        return "Recorded with no roll."
    if result.resistor:
        how = "Forfeits: " if result.attempt.in_turn else "resists: "
        return f"{roll_words(result.actor)}. {result.resistor.name} {how}{roll_words(result.resistor)}."
    if result.attempt.standing is not None:
        return f"{roll_words(result.actor)}, against a Residual MIB of {signed(result.attempt.standing)}."
    return roll_words(result.actor) + (", unresisted." if result.attempt.target else ".")


def juncture_words(juncture: Juncture) -> str:
    """What has to be described."""
    if juncture.outcome == CATASTROPHE:
        return f"{mid_sentence(juncture.name)}'s fantastic mistake"
    return f"how this is a turning point for {mid_sentence(juncture.name) or 'the story'}"
