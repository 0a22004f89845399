"""Opening and closing the scenes of an adventure."""

from fractions import Fraction

from msgspec.structs import replace

from matinee.commands.moves.solo.house import change_adventure, name_on
from matinee.commands.moves.solo.stakes import chance_for, following
from matinee.commands.moves.solo.written import written_person, written_thread
from matinee.games.core.adventure import FINAL_ACT, Drawn, SceneEnd, SoloScene, WayOn, capitalised
from matinee.games.core.adventure_events import AdventureEnded, Told
from matinee.games.core.pages.page import Page
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import adventure_in, fresh_text, mark_used, narrate, solo_of
from matinee.games.core.story import Tone
from matinee.games.core.story_tables import Texts, plot_of, sidelines, story_tables
from matinee.games.core.turn import Turn


def filled_scene(turn: Turn, scene: SoloScene, name: str = "") -> SoloScene:
    adventure = adventure_in(turn)
    texts = {key: adventure.told(getattr(scene, key), name) for key in ("text", "foe", "way", "won", "lost")}
    return replace(scene, **texts | {"foe": capitalised(texts["foe"])})


def open_scene(turn: Turn, way: WayOn, surprise: Drawn | None = None, altered: int = 0) -> Fraction:
    """The way's scene has been filled in. Returns the exact chance of its first try."""
    solo, adventure, scene = solo_of(turn.rules.key), adventure_in(turn), way.scene
    if adventure.ends:
        solo.rest(turn, adventure, scene)
    mark_used(turn, scene.title)
    taken = replace(way, scene=SoloScene(scene.title, kind=scene.kind))
    change_adventure(turn, now=scene, taken=taken, ways=(), progress=0, trouble=0)
    turn.open_scene(scene.title, scene.text)
    if not scene.text:
        turn.emit(Drawn("In the way", f"{scene.foe} ({scene.kind_word})."), EVERYONE)
    if surprise:
        turn.emit(surprise, EVERYONE)
    if way.purpose == "finale":
        _tell_who_follows(turn)
    return solo.oppose(turn, adventure.hero, scene, chance_for(turn.rules.key, turn.table.desk, way, altered))


def own_or_any(turn: Turn, page: Page, own: str | None, others: Texts) -> str:
    """The sentence that was written for this page, unless it has been used; or one that suits any."""
    unused = own and turn.table.desk.career.is_fresh(own)
    return fresh_text(turn, [own] if own and unused else others, name_on(page))


def _tell_who_follows(turn: Turn) -> None:
    (friends, enemies, threads), general = following(turn.table.desk), sidelines(turn.rules.key)

    def tell(label: str, tone: Tone, page: Page, own: str | None, others: Texts) -> None:
        turn.emit(Told(label, own_or_any(turn, page, own, others), tone), EVERYONE)

    for page in threads:
        thread = written_thread(turn, page)
        tell("Loose end", "bad", page, thread.finale if thread else None, general.nags)
    for page in enemies:
        person = written_person(turn, page)
        tell("Enemy", "bad", page, person.hinders if person else None, general.hinders)
    for page in friends:
        person = written_person(turn, page)
        tell("Friend", "good", page, person.helps if person else None, general.helps)


def close_scene(turn: Turn, end: SceneEnd) -> None:
    """What comes of it is left for the aftermath, so that the last roll is seen first."""
    adventure, tables = adventure_in(turn), story_tables(turn.rules.key)
    scene = adventure.now
    assert scene is not None
    over = end == "fallen" or scene.act == FINAL_ACT
    change_adventure(turn, now=None, ends=(*adventure.ends, end), over=over)
    if over and not adventure.clock_size:
        turn.emit(AdventureEnded("The End"), EVERYONE)
        narrate(turn, last_words(turn))
        change_adventure(turn, taken=None)
    elif end == "fallen":
        narrate(turn, last_words(turn))
    elif over:
        plot = plot_of(turn.rules.key, adventure.goal)
        narrate(turn, adventure.told(plot.won if end == "won" else plot.lost))
    elif end == "won":
        narrate(turn, scene.won or fresh_text(turn, tables.won))
    else:
        narrate(turn, scene.lost or fresh_text(turn, tables.lost))


def last_words(turn: Turn) -> str:
    adventure, tables = adventure_in(turn), story_tables(turn.rules.key)
    best = tables.victories if "lost" in adventure.ends else tables.triumphs
    return fresh_text(turn, {"won": best, "lost": tables.defeats, "fallen": tables.falls}[adventure.ends[-1]])
