"""Dice, actions and scenery in words. Events use these, so nothing here judges."""

from collections.abc import Iterable, Sequence

from matinee.games.bsu.state import Action, Character, Roller, Scenery
from matinee.text import listed


def spelt(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))


def names_of(rollers: Iterable[Roller | Character]) -> str:
    return listed(each.name for each in rollers)


def billing_words(action: Action) -> str:
    """Who is in an action, and of what kind it is."""
    kind = "Damage roll" if action.kind == "damage" else action.kind.capitalize()
    return f"{kind}: {' vs '.join(map(names_of, action.sides))}"


def purpose_words(action: Action) -> str:
    return f"{'from' if action.kind == 'damage' else 'to'} {action.about}" if action.about else ""


def tools_words(names: Iterable[str]) -> str:
    tools = ", ".join(names)
    return f"with {tools}" if tools else ""


def tools_in_use(action: Action) -> str:
    return tools_words(dict.fromkeys(tool.name for tool in action.tools))


def working(action: Action) -> str:
    drama = [f"Drama {spelt(action.drama)}"] if action.drama else []
    return " · ".join([*drama, *(hand_words(action, each) for each in action.rollers)])


def hand_words(action: Action, roller: Roller) -> str:
    return f"{roller.name} {spelt(roller.personal)}".rstrip() + f": {set_name(action, roller)}"


def set_name(action: Action, roller: Roller) -> str:
    if not roller.personal:
        return "no stars, no dice"
    return "no match" if action.kind == "damage" and roller.match.outcome == "failure" else str(roller.match)


def scenery_line(scenery: Scenery) -> str:
    cliches = "" if scenery.cliches == (scenery.name,) else f" ({', '.join(scenery.cliches)})"
    return f"{scenery.kind.capitalize()}: {scenery.name}{cliches}"
