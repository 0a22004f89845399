"""Actions and their results in words, for the story, the stage and plain mode alike."""

from collections.abc import Iterable, Mapping

from matinee.games.bsu.matching import Match, Outcome, spelt
from matinee.games.bsu.state import Action, Member, Roller, Scenery, Stunt
from matinee.games.core.story import Tone
from matinee.text import counted, listed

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


def names(rollers: Iterable[Roller | Member]) -> str:
    return listed(each.name for each in rollers)


def billing(action: Action) -> str:
    """Who is in an action, and of what kind it is."""
    kind = "Damage roll" if action.kind == "damage" else action.kind.capitalize()
    return f"{kind}: {' vs '.join(map(names, action.sides))}"


def purpose(action: Action) -> str:
    return f"{'from' if action.kind == 'damage' else 'to'} {action.about}" if action.about else ""


def working(action: Action) -> str:
    drama = [f"Drama {spelt(action.drama)}"] if action.drama else []
    return " · ".join([*drama, *(hand(action, each) for each in action.rollers)])


def hand(action: Action, roller: Roller) -> str:
    return f"{roller.name} {spelt(roller.personal)}".rstrip() + f": {set_name(action, roller)}"


def set_name(action: Action, roller: Roller) -> str:
    if not roller.personal:
        return "no stars, no dice"
    return "no match" if action.kind == "damage" and roller.match.size == 1 else str(roller.match)


def tone_of(match: Match) -> Tone:
    return "good" if match.succeeds else "bad" if match.outcome == "failure" else ""


def reading(who: str, match: Match, kind: Stunt = "action") -> str:
    """A set read on the chart."""
    flavour = f" {_FLAVOURS[kind][match.size - 1]}" if kind in _FLAVOURS else ""
    return f"{who}: {match}, {CHART[match.outcome]}.{flavour}"


def results(action: Action) -> list[tuple[str, Tone]]:
    """What a settled action came to."""
    if action.kind == "damage":
        return [
            (f"{each.name} is hurt.", "bad")
            if each.fate == "hurt"
            else (f"{each.name} shrugs it off.", "good")
            for each in action.rollers
        ]
    if not action.opposed:
        return [(reading(each.name, each.match, action.kind), tone_of(each.match)) for each in action.rollers]
    ahead = [each for each in action.rollers if each.fate != "beaten"]
    beaten = [each for each in action.rollers if each.fate == "beaten"]
    match = action.standing(ahead[0])
    if ahead[0].fate == "stalemate":
        return [(f"{names(ahead)} tie on {match}, and nothing changes.", "")]
    if len({each.side for each in ahead}) > 1:
        return [(f"{names(ahead)} tie on {match}: {CHART[match.outcome]} for each.", tone_of(match))]
    verb = ("beat" if match.succeeds else "edge") + ("s" if len(ahead) == 1 else "")
    who = f"{names(ahead)} {verb}{'' if match.succeeds else ' out'} {names(beaten)}"
    # Whatever opposes an escape or a fall is not escaping or falling itself.
    mutual = not ahead[0].side or action.kind in ("fight", "shootout", "chase")
    return [(reading(who, match, action.kind if mutual else "action"), tone_of(match))]


def state_of_play(action: Action) -> str:
    """Who is ahead in an open action, and who has priority."""
    losing = action.priority
    if losing:
        return f"{names(losing)} {'has' if len(losing) == 1 else 'have'} priority."
    if action.kind == "damage":
        exposed = [each for each in action.rollers if each.match.size == 1]
        return f"No match yet for {names(exposed)}." if exposed else "A match: no harm so far."
    match = action.standing(action.rollers[0])
    return f"Level on {match}." if len(action.rollers) > 1 else f"{match} so far."


def karma_of(member: Member) -> str:
    return f"Karma {member.karma} of {member.fatal_karma}"


def condition(member: Member) -> list[str]:
    marks = {"dead": member.dead, "out of action": member.out and not member.dead, "hidden": member.hidden}
    return [word for word, holds in marks.items() if holds]


def _billed(member: Member) -> str:
    return f"{member.sheet.actor} as {member.name}" if member.sheet.actor else member.name


def credits(cast: Iterable[Member]) -> tuple[str, ...]:
    """Everyone seen who has a star, the heroes first."""
    starring = (each for each in cast if each.stars and not each.hidden)
    return tuple(
        f"{_billed(each)}, {each.sheet.role}{', who did not make it' if each.dead else ''}."
        for each in sorted(starring, key=lambda each: (each.extra, -each.stars))
    )


def introduction(member: Member) -> str:
    sheet = member.sheet
    role = "" if sheet.name.startswith(sheet.role) else f", {sheet.role}"
    return f"{_billed(member)}{role} ({counted(sheet.stars, 'star') if sheet.stars else 'no stars'})"


def scenery_line(scenery: Scenery) -> str:
    cliches = "" if scenery.cliches == (scenery.name,) else f" ({', '.join(scenery.cliches)})"
    return f"{scenery.kind.capitalize()}: {scenery.name}{cliches}"
