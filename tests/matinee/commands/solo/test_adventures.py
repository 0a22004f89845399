"""What an adventure does in any game. Scenes are ended by decree, so that no game's dice matter."""

import re

import pytest
from msgspec.structs import replace

from matinee.commands.moves.solo import ODDS, FoundSolo
from matinee.commands.moves.solo.house import as_house
from matinee.commands.moves.solo.scenes import close_scene
from matinee.commands.moves.solo.stakes import FRIEND, THREAD, finale_points, following, upset_chance
from matinee.commands.moves.solo.starting import WantedGoal, own_goal
from matinee.files.exports import render
from matinee.files.exports.story import book_of
from matinee.games.core.characters import save_character
from matinee.games.core.moves import Move
from matinee.games.core.story_tables import plot_of, story_tables
from tests.support.solo import ADVENTURE_GAMES, adventure
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop

each_game = pytest.mark.parametrize("game", ADVENTURE_GAMES)


class Win(Move, frozen=True):
    def decide(self, turn):
        with as_house(turn):
            close_scene(turn, "won")


class Injure(Move, frozen=True):
    def decide(self, turn):
        hero = turn.state.party[0]
        save_character(turn, replace(hero, condition=replace(hero.condition, injury=2)))


def win(table):
    table.do(Win())
    table.type("/aftermath")


def lose(table):
    table.type("/withdraw", "/aftermath")


def take(table, purpose):
    """Take a way of this kind. If a thread breaks in, that is taken back and the way is tried again."""
    number = [way.purpose for way in adventure(table).ways].index(purpose) + 1
    table.type(f"/onward {number}")
    if adventure(table).taken.purpose != purpose:
        table.type("/undo")
        take(table, purpose)


def finish(table, end_scene):
    end_scene(table)
    while not adventure(table).over:
        table.type("/onward")
        end_scene(table)


def desk(table):
    return table.view().desk


@pytest.fixture
def alone():
    return Tabletop("leftovers", solo=True)


@each_game
def test_every_lead_opens_the_finale_and_winning_it_tells_the_goals_ending(game):
    table = Tabletop(game, solo=True)
    finish(table, win)
    now = adventure(table)
    assert now.leads == now.leads_needed and not now.out_of_time
    assert any(now.told(plot_of(game, now.goal).won) in line for line in table.story())
    assert table.replayed() == table.ledger.state


@each_game
def test_losses_fill_the_clock_and_the_villain_returns_as_an_enemy(game):
    table = Tabletop(game, solo=True)
    finish(table, lose)
    lost = adventure(table)
    assert lost.out_of_time and len(lost.ends) == (lost.clock_size + 1) // 2 + 1
    assert "/sequel" in table.refusal("/onward")
    threads = following(desk(table)).threads
    table.type("/sequel")
    assert (adventure(table).number, adventure(table).hero) == (2, lost.hero)
    assert lost.goal.villain.lower() in [
        page.key for page in desk(table).career.people(desk(table).pages, "enemy")
    ]
    assert threads and following(desk(table)).threads == threads


@each_game
def test_a_way_shows_the_chance_that_its_first_choice_then_has(game):
    table, compared = Tabletop(game, solo=True), 0
    win(table)
    for number, way in [*enumerate(adventure(table).ways, 1)] * 2:
        before = len(table.story())
        table.type(f"/onward {number}")
        if not re.search("lucky break|than planned|Interrupted", "".join(table.story()[before:])):
            assert way.odds in f"{table.prompt().text} {table.prompt().choices[0].label}"
            compared += 1
        table.type("/undo")
    assert compared


@each_game
def test_a_challenge_of_ones_own_leaves_the_scene_as_it_was(game):
    table = Tabletop(game, solo=True)
    before = adventure(table), table.state.characters, table.prompt()
    for odds, about in (("easy", 85), ("desperate", 25)):
        table.type(f"/try Pick the lock odds {odds}")
        shown = re.search(r"tries “Pick the lock” at (\d+)%", table.story()[-1])
        assert abs(int(shown[1]) - about) <= 15
    assert (adventure(table), table.state.characters, table.prompt()) == before


def test_a_favour_makes_a_friend_who_eases_the_finale_and_is_in_it(alone):
    win(alone)
    before = finale_points(desk(alone), adventure(alone))
    take(alone, "favour")
    win(alone)
    (friend,) = following(desk(alone)).friends
    assert finale_points(desk(alone), adventure(alone)) == before + FRIEND
    alone.type("/onward")
    finish(alone, win)
    name = friend.title.removeprefix("The ")
    assert any(line.startswith("* Friend: ") and name in line for line in alone.story())


def test_a_lost_favour_makes_an_enemy_and_a_feud_ends_it(alone):
    win(alone)
    take(alone, "favour")
    lose(alone)
    assert len(following(desk(alone)).enemies) == 1
    take(alone, "feud")
    win(alone)
    assert not following(desk(alone)).enemies


def test_a_loss_opens_a_thread_which_comes_back_by_name(alone):
    calm = upset_chance(adventure(alone))
    lose(alone)
    (thread,) = following(desk(alone)).threads
    assert upset_chance(adventure(alone)) == calm + 1
    before = finale_points(desk(alone), adventure(alone))
    take(alone, "thread")
    assert adventure(alone).now.title == thread.title
    win(alone)
    assert finale_points(desk(alone), adventure(alone)) == before - THREAD


def test_a_twist_opens_a_thread_and_the_players_own_are_offered(alone):
    alone.type("/twist")
    assert len(following(desk(alone)).threads) == 1
    win(alone)
    alone.type("/onward", "/thread Who paid the driver?", "/clock Rations of 4")
    alone.do(Win())
    alone.type("/close " + following(desk(alone)).threads[1].title, "/aftermath")
    assert desk(alone).counters[0].size == 4
    assert "Who paid the driver?" in [page.title for page in following(desk(alone)).threads]


def test_a_way_of_ones_own_gains_a_lead(alone):
    assert "not over yet" in alone.refusal("/venture Rob the depot")
    win(alone)
    assert "no way 9" in alone.refusal("/onward 9")
    alone.type("/venture Rob the depot against the guards kind sneak")
    assert (adventure(alone).now.title, alone.state.npcs[0].name) == ("Rob the depot", "The guards")
    win(alone)
    assert adventure(alone).leads == 2


@pytest.mark.parametrize("text", [*AWKWARD_TEXTS[:5], "{hero} {0} {x.__class__}"])
def test_a_typed_goal_stays_as_it_was_typed(text):
    table = Tabletop("leftovers", solo=FoundSolo(goal=own_goal(f"Find {text}", text, text)))
    assert any(f"Goal: Find {text}" in line for line in table.story())
    lose(table)
    table.type(f'/venture "{text}"', f"/thread {text} again")
    finish(table, lose)
    assert adventure(table).goal.villain == text


def test_a_goal_is_picked_by_title_or_typed_for_a_sequel():
    table = Tabletop("leftovers", solo=FoundSolo(goal=WantedGoal("overdue")))
    assert adventure(table).goal.villain == "the Librarian"
    assert "not ended" in table.refusal("/sequel")
    finish(table, lose)
    table.type("/sequel Home: Find my brother")
    assert adventure(table).goal.title == "Home"
    assert adventure(table).goal.villain in story_tables("leftovers").villains


def test_a_hero_may_be_built_at_the_table():
    table = Tabletop("leftovers", solo=FoundSolo(building=True))
    assert "no hero yet" in table.refusal("/onward")
    table.type("/character Big Jim", "/trait Strong d12")
    table.choose("begin")
    assert adventure(table).now and adventure(table).told("{hero}") == "Big Jim"


@each_game
def test_gentle_odds_are_better_than_grim(game):
    def first_chance(odds):
        table = Tabletop(game, solo=FoundSolo(ODDS[odds]))
        win(table)
        return float(adventure(table).ways[0].odds.strip("%<>"))

    assert first_chance("gentle") > first_chance("grim")


def test_a_career_exports_as_a_serial(alone):
    titles, first_goal = [], adventure(alone).goal.text.partition("{")[0]
    for _ in range(2):
        titles.append(f"Adventure {adventure(alone).number}: {adventure(alone).goal.title}")
        finish(alone, lose)
        alone.type("/sequel")
    book = book_of(alone.ledger, story_only=True)
    assert [block.text for block in book.with_parts if block.kind == "part"][:2] == titles
    assert book.blocks[1].text.startswith(first_goal) and not any(each.speaker for each in book.blocks)
    assert all(title.partition(": ")[2] in render(book, "html").decode() for title in titles)


def test_only_the_newest_friend_owes_the_hero_in_a_sequel(alone):
    win(alone)
    for _ in range(2):
        take(alone, "favour")
        alone.type("/npc")
        win(alone)
    newest, _ = following(desk(alone)).friends
    alone.type("/onward")
    finish(alone, win)
    alone.type("/sequel")
    assert following(desk(alone)).friends == [newest]
    assert f"* Still friends: {newest.title}." in alone.story()


def test_a_badly_injured_winner_may_lie_low():
    table = Tabletop("bust", solo=True)
    table.do(Win())
    table.do(Injure())
    table.type("/aftermath")
    assert "rest" in [way.purpose for way in adventure(table).ways]
