from itertools import product

import pytest
from msgspec.structs import replace

from matinee.commands.completion import completions
from matinee.games.bulletin.rules.cards import CARD_FOR_DIE
from matinee.games.bulletin.rules.cast_limits import columns_open_to, is_dead
from matinee.games.bulletin.rules.setting import STOCK
from matinee.games.bulletin.state import State, Themes
from tests.matinee.games.bulletin.tables import hands, told

CAST = {"Pip": "pro", "Ned": "neu", "Vic": "vil"}
ALL_CARDS = ["CAST SWITCH BACKSTORY MEANWHILE MISC", "HOOK"]


def offered(table, line):
    return [each.label for each in completions(table.commands(), line)]


@pytest.mark.parametrize(
    ("chapter", "word", "targets"),
    [
        (3, "switch", "Ned Vic"),
        (3, "backstory", "Admiral Bulletin Miranda Pip"),
        (3, "meanwhile", "Admiral Bulletin Miranda Pip Ned Vic"),
        (4, "eliminate", "Ned Vic"),
        (4, "switch", "Pip Ned Vic"),
        (6, "backstory", "Ned"),
        (6, "meanwhile", "Admiral Bulletin Miranda Pip Ned"),
        (7, "eliminate", "Pip Ned Vic"),
        (7, "switch", "Ned"),
        (9, "backstory", "Vic"),
        (9, "meanwhile", "Admiral Bulletin Miranda Pip"),
    ],
)
def test_an_event_offers_only_the_targets_of_its_act(chapter, word, targets):
    assert " ".join(offered(told(ALL_CARDS, chapter=chapter, cast=CAST), f"/{word} ")) == targets


@pytest.mark.parametrize(
    ("chapter", "line", "reason"),
    [
        (1, "/eliminate Vic", "In Act I nobody is eliminated"),
        (1, "/switch Ned to vil", "Neutral to Protagonist"),
        (1, "/switch Vic to pro", "Villain to Neutral"),
        (1, "/backstory Ned", "In Act I a BACKSTORY belongs to a Protagonist, and Ned is a Neutral."),
        (1, "/cast robespierre as pro", "Robespierre requires the Magic Theme."),
        (1, "/cast LaChance as pro", "Spiritualism or Magic"),
        (1, "/cast Gear as vil", "Jim Gear can only be a Protagonist or Neutral"),
        (1, "/cast bulletin as vil", "Admiral Bulletin is already in the cast"),
        (1, "/cast VIC as pro", "already in the cast"),
        (1, "/hook", "holds no HOOK"),
        (1, "/reroll", "no legal target"),
        (4, "/cast Zed as pro", "never a Protagonist"),
        (4, "/cast Mimi as neu", "Mimi Songbird can only be a Protagonist"),
        (4, "/eliminate Pip", "eliminates a Neutral or Villain"),
        (4, "/switch Miranda", "Miranda can only be a Protagonist"),
        (4, "/switch Pip to vil", "by one column"),
        (4, "/switch Ned", "either way"),
        (7, "/cast Zed as vil", "In Act III nobody new enters"),
        (7, "/eliminate Miranda", "must be in play"),
        (7, "/switch Vic", "only resolves a Neutral"),
        (7, "/meanwhile Ned", "cuts to a Protagonist"),
    ],
)
def test_a_play_against_a_rule_is_refused_with_the_rule(chapter, line, reason):
    assert reason in told(ALL_CARDS, chapter=chapter, cast=CAST).refusal(line)


def test_a_barred_name_is_not_mistaken_for_a_legal_one_that_it_begins():
    table = told(ALL_CARDS, chapter=7, cast={"Baron": "vil", "Baroness": "neu"})
    assert "Baron is a Villain" in table.refusal("/switch Baron to pro")
    table.type("/switch Bar to pro")
    assert table.state.in_play["Baroness"] == "pro"


@pytest.mark.parametrize(
    ("themes", "widths"),
    [
        ((), [1, 1, 1, 2, 2, 2, 2, 2, 3, 3]),
        (("Literary",), [2, 2, 2, 3, 3, 3, 3, 3, 3, 3]),
        (("Countercannon", "Literary"), [3] * 10),
    ],
)
def test_themes_widen_the_stock_characters_limits(themes, widths):
    state = State(themes=Themes(themes))
    assert [columns_open_to(state, name) for name in STOCK] == [("pro", "neu", "vil")[:n] for n in widths]


def test_countercannon_waives_neither_a_required_theme_nor_being_in_play():
    table = told(ALL_CARDS, chapter=4, cast={"Miranda": "vil", "Ned": "neu"}, themes="counter, steampunk")
    assert "Sci-Fi" in table.refusal("/cast Space Boy as vil")
    assert "must be in play" in table.refusal("/eliminate Miranda")


def test_a_spinoff_can_do_away_with_the_admiral():
    table = told(ALL_CARDS, chapter=7, cast={"Admiral Bulletin": "pro"}, themes="spinoff")
    table.type("/eliminate Admiral")
    assert table.state.eliminated == {"Admiral Bulletin": "pro"}


def test_someone_eliminated_may_return_in_act_two():
    table = told(["CAST CAST", "HOOK"], chapter=5, cast=CAST)
    table.type("/eliminate Vic", "/cast vic as neutral")
    assert table.story()[-1] == "* Ana plays CAST: Vic returns as a Neutral."
    assert table.state.eliminated == {}


def test_a_dead_event_is_rerolled_until_it_can_be_played():
    table = told(["SWITCH BACKSTORY MISC", "HOOK"], chapter=7)
    assert "/reroll" in table.refusal("/switch Miranda")
    assert "can be played" in table.refusal("/reroll misc")
    table.type("/reroll backstory = 2 6 3 4")
    assert hands(table)[0] == ["SWITCH", "MEANWHILE", "MISC"]


def test_911_of_the_7776_first_chapters_need_the_ruling():
    opening = State(themes=Themes(), in_play={"Admiral Bulletin": "pro", "Miranda": "pro"}, chapter=1)

    def can_finish(cards):
        # The best use of a CAST is a Villain, who can be switched twice.
        state = replace(
            opening, in_play=opening.in_play | {f"V{n}": "vil" for n in range(cards.count("CAST"))}
        )
        for card in cards:
            if is_dead(state, card):
                return False
            if card == "SWITCH":
                name = next(name for name, column in state.in_play.items() if column != "pro")
                state = replace(
                    state, in_play=state.in_play | {name: "neu" if state.in_play[name] == "vil" else "pro"}
                )
        return True

    assert sum(not can_finish(cards) for cards in product(CARD_FOR_DIE.values(), repeat=5)) == 911
