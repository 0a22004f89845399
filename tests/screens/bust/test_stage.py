"""The hand on the stage."""

import pytest

from matinee.games.bust.rules.hand import score
from matinee.games.bust.state.hand import Terms
from matinee.games.core.cards import read_cards
from screens.bust.drawing import draw_hand, draw_roll, draw_running_total
from tests.support.playing import playing


def text_of(lines):
    return "\n".join(line.plain for line in lines)


def test_a_roll_is_drawn_with_its_working():
    lines = [
        line.plain for line in draw_roll(score(Terms(2, traits=5, kings=1), read_cards("7H KS 6D 2C")), 60)
    ]
    assert lines[-2:] == ["41 - 5 traits = 36, 15 over 21", "DECISIVE BUST"]


def test_the_smallest_cards_keep_their_captions_whole():
    hand = score(Terms(9, tricks=1, splits=1), read_cards("2H 3H 4H 5H 6H 7H 8H 9H 10H"))
    drawn = "\n".join(line.plain for line in draw_hand(hand, 52, 3))
    assert "×Ace" in drawn and "…" not in drawn


def test_cards_turn_one_at_a_time_and_an_explosion_adds_its_card_only_then():
    hand = score(Terms(3, traits=10), read_cards("9H KS 6D AC"))
    steps = [text_of(draw_hand(hand, 52, 7, turned)) for turned in range(4)]
    assert [each.count("│░░░░░│") // 3 for each in steps] == [3, 2, 2, 1]
    assert ["BOOM" in each for each in steps] == [False, False, True, True]
    assert "×A♣" not in steps[3] and "×A♣" in text_of(draw_hand(hand, 52, 7))
    totals = [text_of(draw_running_total(hand, turned, 52)) for turned in range(5)]
    assert totals == [f"{total} so far · 29 or less wins" for total in (0, 9, 22, 28, 15)]


@pytest.mark.slow
async def test_the_stage_shows_the_scene_then_the_cards_face_down_then_what_aced_what():
    async with playing("bust") as gm:
        assert "Your salvage tug" in text_of(gm.page.panes.stage.lines)
        ana = await gm.admit("Ana", "Mara")
        await gm.line("/challenge Mara vs boss")
        assert ana.screen.count("╭───────╮") == 4 and ana.screen.count("│░░░░░░░│") == 5 * 4
        await gm.line("/cancel")
        screen = await gm.line("/play Mara vs Dock with Tough ace Heave zealous = 9H KS 6D AC 4C")
        for words in ("BOOM", "trick", "×A♣", "10 - 10 traits = 0, 21 under 21", "K:3", "47 cards left"):
            assert words in screen
        await ana.line("/propose 3 with Tough")
        assert "╭───╮" in gm.screen and "Mara Voss proposes" in gm.screen
        assert "BOOM" not in await gm.press("ctrl+t") and "Spec" in gm.screen
        assert "DECISIVE SUCCESS" in await gm.line("/play Dex 1 with Diving = QD")
        await gm.line("/award cowardly")
        assert "1 Joker on table" in await gm.line("/dismiss Mooring, Cousin A, Cousin B")
        assert "1 Joker with Buster" in gm.screen


async def test_large_cards_hold_still_as_they_turn_and_nothing_gives_the_result_away():
    async with playing("bust", size=(160, 50)) as gm:
        stage, before = gm.page.panes.stage, gm.view
        assert "A King explodes" in gm.screen
        dealt = await gm.line("/play Mara vs Cousins with Tough = 2H 3H 4H 9H KS 6D AC")
        assert "A:3" in dealt and "45 cards left" in dealt
        assert 1 <= stage.animation_seconds(before, gm.view) <= 1.5
        for progress, seen in ((0, "0 so far"), (0.3, "5 so far"), (0.6, "9 so far"), (0.99, "28 so far")):
            stage.progress = progress
            screen, shown = await gm.settle(), text_of(stage.lines)
            assert seen in shown and "52 cards left" in screen and "A:3" not in shown
            assert not any(word in shown for word in ("SUCCESS", "BUST", "under", "narrates"))
        assert screen.index("│9      │") == dealt.index("│9      │")
        assert "♥  A  ·  ·  ·  5" in await gm.line("/play Mara 1 = 5C")


async def test_a_long_text_to_read_out_can_be_scrolled_to_its_end():
    async with playing("bust", size=(45, 20)) as gm:
        await gm.line(f"/prep Fog read {'The fog rolls in. ' * 40}A bell tolls.")
        await gm.line("/next")
        assert "tolls." not in await gm.press("2")
        assert "tolls." in await gm.press(*["down"] * 8)
