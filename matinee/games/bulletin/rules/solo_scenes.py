"""The scenes and twists of a book written alone."""

from matinee.games.bulletin.rules.ideas import shuffled_for
from matinee.games.bulletin.state import State
from matinee.games.core.adventure import SoloScene, fill_prompt
from matinee.games.core.story_tables import story_tables

HERO = "Bulletin"


def scenes_of(act: int) -> list[SoloScene]:
    return [scene for scene in story_tables("bulletin").scene if scene.act == act]


def passing_idea(state: State) -> str:
    """A twist to take or leave, and another with each paragraph. A Chapter's first has its opening."""
    opening = not any(card.played for card in state.cards)
    if state.premise is None or state.stage != "story" or opening:
        return ""
    twists = shuffled_for(state.premise.title + state.authors[0].name, story_tables("bulletin").twists)
    return fill_prompt(twists[state.turn.number % len(twists)], HERO, state.premise)
