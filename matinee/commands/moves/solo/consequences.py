"""What comes of a scene: leads, the villain's clock, threads that open and close, and people who change."""

from matinee.commands.moves.pages.npcs import KeepNpc
from matinee.commands.moves.solo.house import add_line, change_adventure, close_page, keep_page, set_standing
from matinee.commands.moves.solo.scenes import own_or_any
from matinee.commands.moves.solo.stakes import MOST_THREADS, time_taken
from matinee.commands.moves.solo.written import written_person
from matinee.games.core.adventure import Drawn, WayOn
from matinee.games.core.adventure_events import Told
from matinee.games.core.career import Standing
from matinee.games.core.pages.page import Page
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import adventure_in, fresh_text, narrate
from matinee.games.core.story import Tone
from matinee.games.core.story_tables import Thread, plot_of, sidelines
from matinee.games.core.turn import Turn

_STANDINGS: dict[Standing, tuple[str, str, Tone]] = {
    "friend": ("A friend", "{} will help in the finale.", "good"),
    "enemy": ("An enemy", "{} will be against you in the finale.", "bad"),
    "gone": ("Feud ended", "{} will trouble you no more.", "good"),
}


def follow_scene(turn: Turn, way: WayOn) -> None:
    won, page = adventure_in(turn).ends[-1] == "won", turn.table.desk.pages.by_id.get(way.about)
    if way.purpose in ("lead", "press"):
        if won:
            _gain_lead(turn)
            _move_the_story_on(turn)
        else:
            _suffer(turn)
    elif page and way.purpose == "thread":
        _close_thread(turn, page, won=won)
    elif page and way.purpose == "favour":
        _change_standing(turn, page, "friend" if won else "enemy")
    elif page and won:
        _change_standing(turn, page, "gone")
    else:
        _suffer(turn)
    pass_time(turn, time_taken(way.purpose, won=won))


def pass_time(turn: Turn, segments: int) -> None:
    adventure = adventure_in(turn)
    size, was = adventure.clock_size, adventure.clock
    if (clock := min(was + segments, size)) == was:
        return
    change_adventure(turn, clock=clock)
    half, full = plot_of(turn.rules.key, adventure.goal).omens
    omen = full if clock == size else half if was < size // 2 <= clock else ""
    if omen:
        narrate(turn, adventure.told(omen))
    turn.emit(Drawn(adventure.threat, f"{clock} of {size} on the clock.", "bad" if omen else ""), EVERYONE)


def _gain_lead(turn: Turn) -> None:
    adventure, desk = adventure_in(turn), turn.table.desk
    if adventure.leads >= adventure.leads_needed:
        return
    change_adventure(turn, leads=adventure.leads + 1)
    lead = adventure.told(plot_of(turn.rules.key, adventure.goal).leads[adventure.leads])
    turn.emit(Told(f"Lead {adventure.leads + 1} of {adventure.leads_needed}", lead, "good"), EVERYONE)
    for villain in desk.career.people(desk.pages, "villain")[:1]:
        add_line(turn, villain, f"- {lead}")


def _move_the_story_on(turn: Turn) -> None:
    """The first lead brings someone to meet, and the second a twist. Later ones may bring either."""
    leads, desk = adventure_in(turn).leads, turn.table.desk
    if leads == 1:
        _meet_someone(turn)
    elif leads == 2:
        open_thread(turn)
    elif leads < adventure_in(turn).leads_needed and not desk.career.people(desk.pages, "stranger"):
        _meet_someone(turn)


def _suffer(turn: Turn) -> None:
    """A loss opens a thread. Sometimes, and whenever none can open, it turns someone against the hero."""
    desk, rng = turn.table.desk, turn.chance.rng
    known = [*desk.career.people(desk.pages, "stranger"), *desk.career.people(desk.pages, "friend")]
    if not (known and rng.randint(1, 3) == 1) and open_thread(turn):
        return
    if known:
        page, person = known[0], written_person(turn, known[0])
        turns = own_or_any(turn, page, person.turns if person else None, sidelines(turn.rules.key).turns)
        narrate(turn, turns)
        _change_standing(turn, page, "enemy")
    else:
        _meet_someone(turn)


def open_thread(turn: Turn) -> bool:
    """Whether there was room for one, and one that has not been used lately."""
    desk = turn.table.desk

    def is_new(thread: Thread) -> bool:
        page = desk.pages.titled(thread.scene.title)
        fresh = desk.career.is_fresh(thread.opens) and desk.career.is_fresh(thread.scene.title)
        return fresh and (page is None or page.closed)

    threads = list(filter(is_new, sidelines(turn.rules.key).thread))
    if not threads or len(desk.pages.open_threads) >= MOST_THREADS:
        return False
    thread = turn.chance.rng.choice(desk.career.freshest(threads, lambda each: each.opens))
    narrate(turn, text := fresh_text(turn, [thread.opens]))
    page = keep_page(turn, thread.scene.title, text, "thread")
    turn.emit(Drawn("New thread", f"{page.title}.", "bad"), EVERYONE)
    return True


def _close_thread(turn: Turn, page: Page, *, won: bool) -> None:
    close_page(turn, page, won=won)
    label = "Thread closed" if won else "Thread closed, badly"
    turn.emit(Drawn(label, f"{page.title}.", "good" if won else "bad"), EVERYONE)
    if not won:
        _suffer(turn)


def _meet_someone(turn: Turn) -> None:
    desk = turn.table.desk
    people = [each for each in sidelines(turn.rules.key).person if not desk.pages.titled(each.name)]
    if not people:
        turn.play(KeepNpc())
        return
    person = turn.chance.rng.choice(desk.career.freshest(people, lambda each: each.meets))
    narrate(turn, text := fresh_text(turn, [person.meets]))
    keep_page(turn, person.name, f"{text}\nWants {adventure_in(turn).told(person.wants)}.", "npc")


def _change_standing(turn: Turn, page: Page, standing: Standing) -> None:
    label, news, tone = _STANDINGS[standing]
    set_standing(turn, page, standing)
    add_line(turn, page, f"{label}, since scene {turn.table.desk.scene_number}.")
    turn.emit(Drawn(label, news.format(page.title), tone), EVERYONE)
