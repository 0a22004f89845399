"""What Matinee brings to a book written alone: each Chapter's Location and opening, and ideas on the way."""

from matinee.games.bulletin.chapter_events import SceneSet
from matinee.games.bulletin.lore import shuffled_for
from matinee.games.bulletin.setup_events import ChapterPlaced
from matinee.games.bulletin.state import EPPINGS, Novel
from matinee.games.core.adventure import SoloScene, fill_prompt
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import story_tables
from matinee.games.core.turn import Turn

HERO = "Bulletin"


def _scenes(act: int) -> list[SoloScene]:
    return [scene for scene in story_tables("bulletin").scene if scene.act == act]


def place_next_chapter(turn: Turn[Novel]) -> None:
    """After Eppings, a scene's title is its Location. None is chosen until the Chapter before has ended."""
    novel = turn.state
    number, author = novel.chapter + 1, novel.authors[novel.chapter % len(novel.authors)]
    location = turn.chance.rng.choice(_scenes(novel.act_of(number))).title if novel.chapter else EPPINGS
    turn.emit(ChapterPlaced(number, location, author.id, author.initials), EVERYONE)


def set_the_scene(turn: Turn[Novel]) -> None:
    novel = turn.state
    if (premise := novel.premise) is None:
        return
    if novel.chapter == 1:
        turn.emit(SceneSet(premise.title, fill_prompt(premise.text, HERO, premise)), EVERYONE)
    scenes = _scenes(novel.act)
    here = [scene for scene in scenes if scene.title == novel.sheet[-1].location]
    scene = turn.chance.rng.choice(here or scenes)
    turn.emit(SceneSet("To begin", fill_prompt(scene.text, HERO, premise)), EVERYONE)


def passing_idea(novel: Novel) -> str:
    """A twist to take or leave, and another with each paragraph. A Chapter's first has its opening."""
    opening = not any(card.played for card in novel.cards)
    if novel.premise is None or novel.stage != "story" or opening:
        return ""
    twists = shuffled_for(novel.premise.title + novel.authors[0].name, story_tables("bulletin").twists)
    return fill_prompt(twists[novel.turn.number % len(twists)], HERO, novel.premise)
