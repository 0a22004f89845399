"""The chart, and what an action has come to, in words. An event keeps the sentence as it was worded."""

from collections.abc import Mapping

from msgspec.structs import replace

from matinee.games.bsu.rules.damage import resists
from matinee.games.bsu.rules.matching import succeeds
from matinee.games.bsu.rules.sides import leaders_of, leading_set, priority_of, standing_of
from matinee.games.bsu.state import (
    Action,
    Match,
    Outcome,
    Result,
    Stunt,
)
from matinee.games.bsu.text.rolls import names_of
from matinee.games.core.story import Tone

CHART: Mapping[Outcome, str] = {
    "failure": "something bad",
    "double": "near miss",
    "trips": "success",
    "quads": "success with a bonus",
    "full set": "something awesome",
}
# How each kind of action looks on screen, from Failure to Full Set.
_FLAVOURS: Mapping[Stunt, tuple[str, ...]] = {
    "fight": ("That will bruise.", "Nothing but air.", "It lands.", "Down they go.", "Show it twice."),
    "shootout": ("Click. Empty.", "The scenery suffers.", "A hit.", "Two for one.", "One bullet does it."),
    "chase": ("Wipeout.", "Neck and neck.", "By a length.", "Eat dust.", "On two wheels, backwards."),
    "escape": ("Caught.", "Not clear yet.", "By a whisker.", "Room to spare.", "Without looking back."),
    "fall": (
        "Pavement.",
        "Hanging by a hand.",
        "Cardboard boxes!",
        "On both feet.",
        "Into the driving seat.",
    ),
    "montage": (
        "It all comes apart.",
        "The song ends too soon.",
        "All done.",
        "And then some.",
        "Key change!",
    ),
}


def tone_of(match: Match) -> Tone:
    return "good" if succeeds(match) else "bad" if match.outcome == "failure" else ""


def chart_result(who: str, match: Match, kind: Stunt = "action") -> Result:
    """A set read on the chart."""
    flavour = f" {_FLAVOURS[kind][match.size - 1]}" if kind in _FLAVOURS else ""
    return Result(f"{who}: {match}, {CHART[match.outcome]}.{flavour}", tone_of(match))


def results_of(action: Action) -> tuple[Result, ...]:
    """What a settled action came to."""
    if action.kind == "damage":
        return tuple(
            Result(f"{each.name} is hurt.", "bad")
            if each.fate == "hurt"
            else Result(f"{each.name} shrugs it off.", "good")
            for each in action.rollers
        )
    if action.opposed:
        return (_opposed_result(action, action.kind),)
    return tuple(chart_result(each.name, each.match, action.kind) for each in action.rollers)


def solo_result(action: Action) -> Result:
    """In the hero's colours, and with no flavour, since Matinee goes on to say how it looked."""
    result = _opposed_result(action, "action")
    return replace(result, tone="bad") if action.rollers[0].fate == "beaten" else result


def _opposed_result(action: Action, kind: Stunt) -> Result:
    ahead = [each for each in action.rollers if each.fate != "beaten"]
    beaten = [each for each in action.rollers if each.fate == "beaten"]
    match = standing_of(action, ahead[0])
    if ahead[0].fate == "stalemate":
        return Result(f"{names_of(ahead)} tie on {match}, and nothing changes.", "")
    if len({each.side for each in ahead}) > 1:
        return Result(f"{names_of(ahead)} tie on {match}: {CHART[match.outcome]} for each.", tone_of(match))
    verb = ("beat" if succeeds(match) else "edge") + ("s" if len(ahead) == 1 else "")
    who = f"{names_of(ahead)} {verb}{'' if succeeds(match) else ' out'} {names_of(beaten)}"
    # Whatever opposes an escape or a fall is not escaping or falling itself.
    mutual = not ahead[0].side or action.kind in ("fight", "shootout", "chase")
    return chart_result(who, match, kind if mutual else "action")


def state_of_play(action: Action) -> str:
    """Who is ahead in an open action, and who has priority."""
    losing = priority_of(action)
    if losing:
        return f"{names_of(losing)} {'has' if len(losing) == 1 else 'have'} priority."
    if action.kind == "damage":
        exposed = [each for each in action.rollers if not resists(each.match)]
        return f"No match yet for {names_of(exposed)}." if exposed else "A match: no harm so far."
    match = standing_of(action, action.rollers[0])
    return f"Level on {match}." if len(action.rollers) > 1 else f"{match} so far."


def tie_question(action: Action) -> str:
    tied = f"{names_of(leaders_of(action))} tie on {leading_set(action)}"
    return f"{tied}. /resolve both lets each succeed, and /resolve neither changes nothing."
