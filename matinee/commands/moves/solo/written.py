"""Finding what the data files say of a page, and scenes that have not been played lately."""

from collections.abc import Iterable

from matinee.games.core.adventure import SoloScene
from matinee.games.core.pages.page import Page
from matinee.games.core.story_tables import Person, Thread, sidelines
from matinee.games.core.turn import Turn
from matinee.text import fold


def _is_called(page: Page, title: str) -> bool:
    return fold(title) in map(fold, (page.title, *page.formerly))


def written_thread(turn: Turn, page: Page) -> Thread | None:
    threads = sidelines(turn.rules.key).thread
    return next((each for each in threads if _is_called(page, each.scene.title)), None)


def written_person(turn: Turn, page: Page) -> Person | None:
    """Someone renamed is not the person whom the sentences name."""
    return next((each for each in sidelines(turn.rules.key).person if fold(each.name) == page.key), None)


def freshest_scene(turn: Turn, scenes: Iterable[SoloScene], unlike: Iterable[SoloScene] = ()) -> SoloScene:
    """If it can be, of another kind than those given."""
    career, scenes, kinds = turn.table.desk.career, list(scenes), {each.kind_word for each in unlike}
    fresh = [each for each in scenes if career.is_fresh(each.title)]
    varied = [each for each in fresh if each.kind_word not in kinds]
    return turn.chance.rng.choice(career.freshest(varied or scenes, lambda each: each.title))
