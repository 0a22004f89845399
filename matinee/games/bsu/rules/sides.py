"""The sides in an action: who leads, who ties, who has priority, and who is likely to be in the next."""

from matinee.games.bsu.rules.matching import succeeds
from matinee.games.bsu.state import Action, Match, Roller, State


def standing_of(action: Action, roller: Roller) -> Match:
    """The set that counts for a character: in an opposed action, the best on their side."""
    if not action.opposed:
        return roller.match
    return max(each.match for each in action.rollers if each.side == roller.side)


def leaders_of(action: Action) -> list[Roller]:
    best = max(roller.match for roller in action.rollers)
    return [roller for roller in action.rollers if standing_of(action, roller) == best]


def leading_set(action: Action) -> Match:
    return standing_of(action, leaders_of(action)[0])


def is_tied(action: Action) -> bool:
    return len({roller.side for roller in leaders_of(action)}) > 1


def needs_tie_break(action: Action) -> bool:
    return is_tied(action) and succeeds(leading_set(action))


def priority_of(action: Action) -> list[Roller]:
    """Whoever is doing worst. It is nobody when all are level."""
    worst = min(standing_of(action, roller) for roller in action.rollers)
    losing = [roller for roller in action.rollers if standing_of(action, roller) == worst]
    return [] if len(losing) == len(action.rollers) or action.kind == "damage" else losing


def likely_sides(state: State, selected: str | None, *, newly_selected: bool) -> tuple[list[str], list[str]]:
    """The sides of the last action, or else the selected character against an extra."""
    able = {id: each for id, each in state.characters.items() if each.able}
    chosen = able.get(selected or "")
    sides = [
        [each.id for each in side if each.id in able]
        for side in (state.previous.sides if state.previous else ())
    ]
    if len(sides) in (1, 2) and all(sides) and not (chosen and newly_selected):
        return sides[0], sides[1] if len(sides) > 1 else []
    recent = [able[id] for side in sides for id in side]
    order = [*filter(None, [chosen]), *recent, *(each for each in able.values() if not each.hidden)]
    ours, theirs = (next(([each.id] for each in order if each.npc == npc), []) for npc in (False, True))
    return (ours, theirs) if ours else (theirs, [])
