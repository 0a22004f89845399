from random import Random

import pytest

from matinee.games.bulletin.game import GAME
from matinee.games.bulletin.moves.speaking import SpeakAloud
from matinee.games.bulletin.moves.threads import Cut
from matinee.games.bulletin.state import EPPINGS
from matinee.games.core.adventure import fill_prompt
from matinee.games.core.kinds import Context
from matinee.games.core.moves import params_of
from matinee.games.core.story_tables import story_tables
from tests.support.tabletop import Tabletop

PROMPTS = story_tables("bulletin")


def take(table, choice, rng):
    """Take a prompt's choice, filling any form from what it offers."""
    if not choice.form:
        return table.choose(choice)
    move, values = choice.answer.move, {}
    for param in params_of(move):
        values[param.name] = rng.choice(param.kind.options(Context(table.view(), values))).value
    return table.do(move(**values))


def test_it_opens_with_a_title_a_villain_a_hand_and_a_prompt():
    table = Tabletop("bulletin", solo=True)
    state = table.state
    assert (state.step, len(state.hand(state.up))) == ("story", 6)
    assert state.title.startswith("Admiral Bulletin and the ")
    assert state.column("vil") == [state.premise.villain]
    assert [chapter.location for chapter in state.sheet] == [EPPINGS]
    assert table.story()[-2].startswith(f"* {state.premise.title}: ")


@pytest.mark.parametrize("seed", range(20))
def test_the_prompt_alone_leads_to_the_end_and_no_location_is_known_early(seed):
    table, rng = Tabletop("bulletin", solo=True, seed=seed), Random(seed)
    for _ in range(200):
        state = table.state
        if state.step == "end":
            break
        assert len(state.sheet) == state.chapter + (state.step == "roll")
        choices = GAME.prompt(table.view()).choices
        take(table, rng.choice(choices) if seed % 2 and rng.random() < 0.5 else choices[0], rng)
    book = GAME.book(table.view())
    assert [block.text for block in book.blocks if block.kind in ("part", "end")] == [
        *("Act I", "Act II", "Act III"),
        "The End",
    ]
    assert sum("[Awesome from Matinee]" in line for line in table.story()) == 3
    assert table.replayed() == table.ledger.state


def test_a_friend_who_joins_drafts_from_the_next_chapter():
    table = Tabletop("bulletin", solo=True)
    table.type("/author Ben")
    while table.state.step != "draft":
        choices = GAME.prompt(table.view()).choices
        onward = [each for each in choices if not isinstance(each.answer, SpeakAloud | Cut)]
        take(table, choices[0] if table.state.turn.owes_a_breath else onward[0], Random(1))
    assert (table.state.chapter, table.state.awaited[0].name) == (2, "Ben")


def test_every_prompt_fills_and_there_are_enough_for_ten_books():
    assert len(PROMPTS.goal) >= 12 and len(PROMPTS.twists) >= 24
    assert all(sum(scene.act == act for scene in PROMPTS.scene) >= 11 for act in (1, 2, 3))
    for goal in PROMPTS.goal:
        for text in (goal.text, *PROMPTS.twists, *(scene.text for scene in PROMPTS.scene)):
            assert "{" not in fill_prompt(text, "Bulletin", goal)


def test_the_book_begins_with_the_prompts_that_the_author_wrote_on_from():
    table = Tabletop("bulletin", solo=True)
    table.type("Bulletin sighed.")
    opening, first = GAME.book(table.view()).blocks[2:4]
    assert (opening.kind, first.text) == ("synopsis", "Bulletin sighed.")
    assert opening.text.startswith(fill_prompt(table.state.premise.text, "Bulletin", table.state.premise))
    assert opening.text.endswith(table.story()[-2].removeprefix("* To begin: "))
