"""Starting an adventure: a new table's first, and each sequel."""

from typing import Annotated

from msgspec import Struct

from matinee.commands.moves.pages.fields import Title
from matinee.commands.moves.people import HOST, HOUSE, Found, Seated
from matinee.commands.moves.solo.epilogue import tell_epilogue
from matinee.commands.moves.solo.house import (
    NOT_SOLO,
    HouseSeated,
    as_house,
    change_adventure,
    keep_page,
    measure_hero,
    set_standing,
)
from matinee.commands.moves.solo.scenes import open_scene
from matinee.commands.moves.solo.stakes import following
from matinee.commands.moves.solo.ways import LONGEST_WAY, opening_way
from matinee.games.core.adventure import Adventure, Drawn, Goal, as_template, fill_prompt
from matinee.games.core.adventure_events import AdventureBegun, AdventureSet, MemoryTurned, Told
from matinee.games.core.characters import remove_character
from matinee.games.core.events import Assigned
from matinee.games.core.game import game_of
from matinee.games.core.game_state import BaseSheet
from matinee.games.core.kinds import Context, Option, Prose, checked_name
from matinee.games.core.moves import Arg, Move
from matinee.games.core.seats import EVERYONE, GM_ONLY, Person, Seat
from matinee.games.core.solo import adventure_in, mark_used, solo_of
from matinee.games.core.state import viewer_of
from matinee.games.core.story_tables import plot_of, story_tables
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import clean_line, fold, listed

# The chance, in percent, that a try in the middle of an adventure is made to have.
ODDS = {"gentle": 78, "fair": 68, "grim": 58}
GOAL_TEXT = Prose("GOAL", 1000)


class WantedGoal(Struct, frozen=True):
    """A title alone picks the written goal of that name, or names one that is dealt. A text is one's own."""

    title: str = ""
    text: str = ""
    villain: str = ""
    prize: str = ""


def own_goal(text: str, villain: str = "", prize: str = "") -> WantedGoal:
    """A short goal is its own title."""
    text = GOAL_TEXT.checked(text)
    villain, prize = (checked_name(each) if each.strip() else "" for each in (villain, prize))
    title = clean_line(text).rstrip(".") if len(text) <= LONGEST_WAY else ""
    return WantedGoal(title, text, villain, prize)


def choose_goal(turn: Turn, wanted: WantedGoal) -> Goal:
    tables, career, rng = story_tables(turn.rules.key), turn.table.desk.career, turn.chance.rng
    if wanted.text:
        assert tables.own_goal is not None
        villain = checked_name(wanted.villain or rng.choice(career.freshest(tables.villains, str)))
        mark_used(turn, villain)
        title = wanted.title or tables.own_goal.title
        text = as_template(wanted.text + "." * wanted.text[-1].isalnum())
        return Goal(title, f"{text} {tables.own_goal.text}", villain, wanted.prize)
    named = [each for each in tables.goal if fold(each.title) == fold(wanted.title)]
    plot = rng.choice(named or career.freshest(tables.goal, lambda each: each.title))
    mark_used(turn, plot.title)
    return Goal(plot.title if named else wanted.title or plot.title, plot.text, plot.villain, plot.prize)


def _set_out(turn: Turn, goal: Goal, chance: int, number: int) -> None:
    solo = solo_of(turn.rules.key)
    adventure = Adventure(
        "",
        "your hero",
        goal,
        chance,
        clocked=solo.clocked,
        number=number,
        leads_needed=solo.leads_needed,
        clock_size=solo.clock_size,
        threat=plot_of(turn.rules.key, goal).threat,
    )
    turn.emit(AdventureSet(adventure), GM_ONLY)
    turn.emit(AdventureBegun(number, goal.title), EVERYONE)


def take_as_hero(turn: Turn, hero: str) -> None:
    turn.emit(Assigned(hero, turn.table.roster.seats_of(HOST)[0].id), EVERYONE)
    change_adventure(turn, hero=hero, hero_name=turn.view().name_of(hero))


def _deal_hero(turn: Turn) -> None:
    take_as_hero(turn, solo_of(turn.rules.key).make_hero(turn))
    change_adventure(turn, called=adventure_in(turn).hero_name.split()[0])


def open_adventure(turn: Turn, *, new_hero: bool = True) -> None:
    """Tell the goal, and open the first scene."""
    change_adventure(turn, hero_name=turn.view().name_of(adventure_in(turn).hero))
    adventure = adventure_in(turn)
    if new_hero:
        measure_hero(turn)
    text = fill_prompt(adventure.goal.text, adventure.hero_name, adventure.goal)
    turn.emit(Told("Goal", text), EVERYONE)
    set_standing(turn, keep_page(turn, adventure.goal.villain, text, "npc"), "villain")
    labels = ("Still friends", "Still enemies", "Still open")
    for label, pages in zip(labels, following(turn.table.desk), strict=True):
        if pages:
            turn.emit(Drawn(label, f"{listed([each.title for each in pages])}."), EVERYONE)
    solo_of(turn.rules.key).equip(turn, adventure)
    open_scene(turn, opening_way(turn))


class FoundSolo(Move, frozen=True):
    """Seat the host alone, with a hero, a goal and an opening."""

    chance: int = ODDS["fair"]
    # What recent adventures at other tables have used, which is passed over while there is more.
    seen: tuple[tuple[str, ...], ...] = ()
    goal: WantedGoal = WantedGoal()
    # With no sheet, one is dealt, unless the player means to build their own.
    sheet: BaseSheet | None = None
    building: bool = False

    def decide(self, turn: Turn) -> None:
        rules, solo = turn.rules, solo_of(turn.rules.key)
        if not rules.gm_title:
            Found().decide(turn)
            turn.me = viewer_of(rules, turn.table, HOST)
            turn.emit(MemoryTurned(self.seen), GM_ONLY)
            solo.begin_without_gm(turn, choose_goal(turn, self.goal))
            return
        turn.emit(Seated(Person(HOST, "Player", host=True), Seat(turn.new_id(), HOST, "player")), EVERYONE)
        turn.emit(HouseSeated(Person(HOUSE, rules.gm_title), Seat(turn.new_id(), HOUSE, "gm")), EVERYONE)
        turn.emit(MemoryTurned(self.seen), GM_ONLY)
        with as_house(turn):
            _set_out(turn, choose_goal(turn, self.goal), self.chance, 1)
            if self.building:
                return
            if self.sheet:
                turn.play(game_of(turn.view()).sheets.adding(self.sheet))
                take_as_hero(turn, turn.state.cast()[-1].id)
            else:
                _deal_hero(turn)
            open_adventure(turn)


class DealHero(Move, frozen=True):
    """In a solo game that has no hero yet, deal one and begin."""

    word = "hero"

    @classmethod
    def barred(cls, view: View) -> str | None:
        if view.desk.adventure is None:
            return NOT_SOLO
        return f"{view.desk.adventure.hero_name} is the hero already." if view.desk.adventure.hero else None

    def decide(self, turn: Turn) -> None:
        with as_house(turn):
            _deal_hero(turn)
            open_adventure(turn)


def _goal_titles(context: Context) -> list[Option]:
    return [
        Option(each.title, each.title, each.villain) for each in story_tables(context.view.rules.key).goal
    ]


class _SequelTitle(Title):
    def __init__(self) -> None:
        super().__init__("TITLE", lambda _: ())

    def check(self, value: str, context: Context) -> str:
        return checked_name(value)

    def options(self, context: Context) -> list[Option]:
        return _goal_titles(context) if context.view.desk.adventure else []


_TITLE = _SequelTitle()


class Sequel(Move, frozen=True):
    """After a solo ending, start the hero's next adventure. With no words, its goal is dealt."""

    word = "sequel"
    example = "/sequel Home: Find my brother"
    title: Annotated[str, Arg(_TITLE, "a written goal, or a name for the adventure")] = ""
    goal: Annotated[str, Arg(GOAL_TEXT, "a goal of your own, after a colon")] = ""

    @classmethod
    def read_start(cls, words: str, view: View) -> tuple[dict[str, object], str]:
        if not words.strip():
            return {}, ""
        title, text = _TITLE.split(words, Context(view, {}))
        return {"title": title}, text

    @classmethod
    def barred(cls, view: View) -> str | None:
        adventure = view.desk.adventure
        if adventure is None:
            return NOT_SOLO
        return None if adventure.over else "This adventure has not ended yet."

    def decide(self, turn: Turn) -> None:
        solo = solo_of(turn.rules.key)
        with as_house(turn):
            if adventure_in(turn).aftermath_due:
                tell_epilogue(turn)
            old = adventure_in(turn)
            present = any(each.id == old.hero for each in turn.state.cast())
            goes_on = present and solo.survives(turn, old)
            if present:
                solo.rest(turn, old, None)
            turn.emit(MemoryTurned(), GM_ONLY)
            _set_out(turn, choose_goal(turn, WantedGoal(self.title, self.goal)), old.chance, old.number + 1)
            if goes_on:
                take_as_hero(turn, old.hero)
                change_adventure(turn, called=old.called, earned=old.earned)
                open_adventure(turn, new_hero=turn.table.desk.career.measure is None)
            elif present:
                remove_character(turn, old.hero, "Someone else must take up what {name} left.")
