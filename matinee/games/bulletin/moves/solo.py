"""What Matinee brings to a book written alone: each Chapter's Location and opening."""

from matinee.games.bulletin.events.chapters import SceneSet
from matinee.games.bulletin.events.setup import ChapterPlaced
from matinee.games.bulletin.rules.solo_scenes import HERO, scenes_of
from matinee.games.bulletin.state import EPPINGS, State
from matinee.games.core.adventure import fill_prompt
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn


def place_next_chapter(turn: Turn[State]) -> None:
    """After Eppings, a scene's title is its Location. None is chosen until the Chapter before has ended."""
    state = turn.state
    number, author = state.chapter + 1, state.authors[state.chapter % len(state.authors)]
    location = turn.chance.rng.choice(scenes_of(state.act_of(number))).title if state.chapter else EPPINGS
    turn.emit(ChapterPlaced(number, location, author.id, author.initials), EVERYONE)


def set_the_scene(turn: Turn[State]) -> None:
    state = turn.state
    if (premise := state.premise) is None:
        return
    if state.chapter == 1:
        turn.emit(SceneSet(premise.title, fill_prompt(premise.text, HERO, premise)), EVERYONE)
    scenes = scenes_of(state.act)
    here = [scene for scene in scenes if scene.title == state.sheet[-1].location]
    scene = turn.chance.rng.choice(here or scenes)
    turn.emit(SceneSet("To begin", fill_prompt(scene.text, HERO, premise)), EVERYONE)
