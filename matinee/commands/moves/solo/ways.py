"""The ways on between scenes: drawing them up, and taking one."""

from msgspec.structs import replace

from matinee.commands.moves.solo.consequences import pass_time
from matinee.commands.moves.solo.house import change_adventure, name_on
from matinee.commands.moves.solo.scenes import filled_scene, open_scene
from matinee.commands.moves.solo.stakes import ALTERED, MOST_PEOPLE, following, upset_chance
from matinee.commands.moves.solo.written import freshest_scene, written_person, written_thread
from matinee.games.core.adventure import FINAL_ACT, Drawn, Purpose, SoloScene, WayOn, capitalised
from matinee.games.core.adventure_events import Told
from matinee.games.core.odds import percent
from matinee.games.core.pages.page import Page
from matinee.games.core.solo import adventure_in, fresh_text, narrate, solo_of
from matinee.games.core.story import Tone
from matinee.games.core.story_tables import Texts, sidelines, story_tables
from matinee.games.core.turn import Turn
from matinee.text import shortened

LONGEST_WAY = 40
_MOST_WAYS = 3
_LIE_LOW = WayOn("rest", SoloScene("", way="Lie low"))


def offer_ways(turn: Turn, last: SoloScene | None = None) -> None:
    """Straight for the goal comes first. `last` is the scene just played, unless the hero then rested."""
    adventure, rng = adventure_in(turn), turn.chance.rng
    played = [last] if last else []
    lost = bool(last) and adventure.ends[-1] != "won"
    worn = lost or solo_of(turn.rules.key).is_worn(turn, adventure)
    rests = [_LIE_LOW] * (worn and adventure.clock + 1 < adventure.clock_size)
    side = [] if adventure.out_of_time else _side_ways(turn)
    if adventure.out_of_time or adventure.leads >= adventure.leads_needed:
        finales = [each for each in story_tables(turn.rules.key).scene if each.act == FINAL_ACT]
        first = freshest_scene(turn, finales)
        second = freshest_scene(turn, (each for each in finales if each != first), [first])
        ways = [*(WayOn("finale", filled_scene(turn, each)) for each in (first, second)), *side, *rests]
    else:
        lead = _lead_scene(turn, played)
        ways = [WayOn("lead", filled_scene(turn, lead))]
        other = _lead_scene(turn, [lead, *played], but=lead)
        second_lead = WayOn("lead" if lost or not last else "press", filled_scene(turn, other))
        spare = [second_lead] * turn.table.desk.career.is_fresh(other.title)
        rng.shuffle(rest := [*side[1:], *spare])
        ways += [*side[:1], *rests, *rest] if side or rests or rest else [second_lead]
    change_adventure(turn, taken=None, ways=tuple(_with_odds(turn, each) for each in ways[:_MOST_WAYS]))


def opening_way(turn: Turn) -> WayOn:
    """Scenes that can only open an adventure are used first, to save the others for later."""
    career, scenes = turn.table.desk.career, story_tables(turn.rules.key).scene
    early = [each for each in scenes if each.act == 1]
    fresh = [each for each in scenes if each.act < FINAL_ACT and career.is_fresh(each.title)]
    pools = (
        [each for each in fresh if not each.way],
        [each for each in fresh if each.act == 1],
        fresh,
        early,
    )
    scene = freshest_scene(turn, next(filter(None, pools)))
    return WayOn("lead", replace(filled_scene(turn, scene), act=1))


def _lead_scene(turn: Turn, unlike: list[SoloScene], but: SoloScene | None = None) -> SoloScene:
    adventure, career = adventure_in(turn), turn.table.desk.career
    scenes = [each for each in story_tables(turn.rules.key).scene if each.way and each.act < FINAL_ACT]
    scenes = [each for each in scenes if not but or each.title != but.title]
    act = 1 if 2 * adventure.leads < adventure.leads_needed else 2
    timely = [each for each in scenes if each.act == act and career.is_fresh(each.title)]
    return replace(freshest_scene(turn, timely or scenes, unlike), act=2)


def _side_ways(turn: Turn) -> list[WayOn]:
    """At most one each for a thread, a stranger and an enemy. The newest page comes first."""
    desk, rng, general = turn.table.desk, turn.chance.rng, sidelines(turn.rules.key)
    _, enemies, threads = following(desk)
    strangers = desk.career.people(desk.pages, "stranger")[:MOST_PEOPLE]
    newest = next(reversed(desk.pages.by_id), "")

    def one_of(pages: list[Page]) -> Page:
        return pages[0] if pages[0].id == newest else rng.choice(pages)

    ways = [_thread_way(turn, one_of(threads))] if threads else []
    if strangers:
        page = one_of(strangers)
        person = written_person(turn, page)
        own = person and desk.career.is_fresh(person.scene.title)
        ways += _person_way(turn, "favour", page, (person.scene,) if person and own else general.favour)
    if enemies:
        ways += _person_way(turn, "feud", one_of(enemies), general.feud)
    rng.shuffle(ways)
    return sorted(ways, key=lambda way: way.about != newest)


def _person_way(turn: Turn, purpose: Purpose, page: Page, scenes: tuple[SoloScene, ...]) -> list[WayOn]:
    fresh = [each for each in scenes if turn.table.desk.career.is_fresh(each.title)]
    if not fresh:
        return []
    scene = filled_scene(turn, freshest_scene(turn, fresh), name_on(page))
    # A name on a page may be longer than one in the cast.
    return [WayOn(purpose, replace(scene, foe=shortened(scene.foe, LONGEST_WAY)), page.id)]


def _thread_way(turn: Turn, page: Page) -> WayOn:
    thread = written_thread(turn, page)
    if thread and turn.table.desk.career.is_fresh(thread.scene.title):
        return WayOn("thread", filled_scene(turn, thread.scene), page.id)
    scene = own_scene(turn, shortened(page.title, LONGEST_WAY))
    return WayOn("thread", replace(scene, way=f"See to “{scene.title}”"), page.id)


def own_scene(turn: Turn, title: str, kind: str = "", foe: str = "") -> SoloScene:
    """A scene whose words are left to the player."""
    troubles = story_tables(turn.rules.key).troubles
    trouble = troubles[kind or turn.chance.rng.choice(list(troubles))]
    return SoloScene(title, "", capitalised(foe or trouble.foe), trouble.kind)


def _with_odds(turn: Turn, way: WayOn) -> WayOn:
    if way.purpose == "rest":
        return way
    with turn.supposing():
        chance = open_scene(turn, way)
    return replace(way, odds=percent(chance))


def take_way(turn: Turn, way: WayOn) -> None:
    if way.purpose == "rest":
        narrate(turn, fresh_text(turn, story_tables(turn.rules.key).rests))
        solo_of(turn.rules.key).recover(turn, adventure_in(turn))
        pass_time(turn, 1)
        offer_ways(turn)
    elif way.purpose == "finale":
        open_scene(turn, way)
    else:
        _open_or_upset(turn, way)


def _open_or_upset(turn: Turn, way: WayOn) -> None:
    """A d10: at or under the chance of an upset the scene is worse than planned, and on a 10 better."""
    tables, roll = story_tables(turn.rules.key), turn.chance.rng.randint(1, 10)
    threads = [each for each in following(turn.table.desk).threads if written_thread(turn, each)]

    def altered(label: str, tone: Tone, texts: Texts, points: int) -> None:
        open_scene(turn, way, Told(label, fresh_text(turn, texts), tone), points)

    if roll == 10:
        altered("A lucky break", "good", tables.breaks, ALTERED)
    elif roll > upset_chance(adventure_in(turn)):
        open_scene(turn, way)
    elif roll % 2 and threads and way.purpose != "thread":
        narrate(turn, fresh_text(turn, tables.interruptions, name_on(threads[-1])))
        open_scene(turn, _thread_way(turn, threads[-1]), Drawn("Interrupted", "This thread would not wait."))
    else:
        altered("Harder than planned", "bad", tables.complications, -ALTERED)
