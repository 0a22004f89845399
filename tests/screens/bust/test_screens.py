"""Bust by key presses. `write` types names and cards, which are not counted as presses."""

import pytest
from msgspec.structs import replace

from matinee.games.bust.moves.characters import SaveSheet
from matinee.games.bust.moves.npcs import AddThreat
from matinee.games.bust.rules.hand import score
from matinee.games.bust.state.hand import Terms
from matinee.games.core.cards import read_cards
from screens.bust.drawing import draw_hand, draw_roll
from tests.support.playing import playing
from tests.support.tabletop import AWKWARD_TEXTS


def results(player):
    return player.state.shown_play.results


def character(player, name="Mara"):
    return next(each for each in player.state.characters.values() if each.name.startswith(name))


async def go_to(player, label):
    for _ in range(24):
        if player.window.top.focused.label == label:
            return
        await player.window.press("tab")
    raise AssertionError(f"The form has no row called {label}.")


async def fill(player, **rows):
    """Type into rows of the open form. A newline takes a pick, and a space ticks."""
    for label, text in rows.items():
        await go_to(player, label.replace("_", " "))
        await player.write(text)
        assert not player.error
    return player.screen


async def test_a_first_hand_and_another_like_it_take_two_keys_each():
    async with playing("bust") as gm:
        await gm.line("/set Dock cards 8")
        screen = await gm.press("c", "enter")
        first = results(gm)[0]
        assert (first.who, first.against, first.hand.terms.traits) == ("Mara Voss", "Dock boss", 10)
        assert first.outcome.upper() in screen and "narrates" in screen and "cards left" in screen
        await gm.press("z")
        assert gm.state.play is None
        await gm.line("/play Dex 2 for Dive with Diving cautious")
        await gm.press("c", "enter")
        again = results(gm)[0]
        assert (again.who, again.against, again.hand.terms.traits) == ("Dex Okafor", "Dive", 8)
        assert (again.hand.terms.approach, len(gm.state.seen) >= 4) == ("cautious", True)


async def test_what_a_buster_does_most_takes_few_keys():
    async with playing("bust") as gm:

        async def presses(*steps):
            """Odd steps are keys, and even ones typed names."""
            before = gm.presses
            for at, step in enumerate(steps):
                await (gm.write(step) if at % 2 else gm.press(*step.split()))
            assert not gm.error and not gm.window.dialogs
            return gm.presses - before

        assert await presses("c tab", "zombie", "enter enter") == 4
        assert results(gm)[0].against == "Zombie"
        assert await presses("t", "goblin", "enter c enter") == 4
        assert results(gm)[0].against == "Goblin"
        assert await presses("i", "dex", "enter enter") == 3
        assert character(gm, "Dex").health == "hurt"
        await gm.line("/play Mara 0 ace Heave")
        assert await presses("w", "daring", "enter") == 2
        assert character(gm).aces == character(gm).sheet.aces


async def test_the_books_samurai_fight_with_its_cards_typed_in():
    async with playing("bust", ready=False) as gm:
        for line in (
            "/character Samurai suit hearts",
            "/trait Katana 8 (Neck Cut*, Leg Cut*, Double Slice*) tag",
            "/trait Bushido 9 (Fighting Spirit*) tag",
            "/trait Swift 6 (Reactions*) character broad",
            "/real on",
        ):
            await gm.line(line)
        await gm.press("t")
        await fill(gm, Name="Ninja", Cards="5", Count="3", Points="3", Tricks="Eviscerate, Blind")
        await gm.press("enter")

        async def deal(*hands):
            await gm.press("enter")
            for cards in hands:
                assert "Real cards" in gm.screen
                await gm.write(cards + "\n")
            assert not gm.window.dialogs
            return [(each.hand.terms.cards, each.hand.result, each.outcome) for each in results(gm)]

        await gm.press("c")
        await fill(
            gm,
            Against="all\n",
            Traits="k b ",
            Aces="neck\nleg\ndou\n",
            Drags="Shuriken 1 on Ninja A\n",
            Style="ex",
            More="poi\n---",
        )
        assert await deal(
            "6H 5C 8H 5S 9H 4D 7S 4S", "6C 7H JS 5D KH AH 10C 4C QH 6D", "9C 3D 7D KC 5H AS 10H 4H 2H"
        ) == [
            (8, 16, "minor success"),
            (7, 26, "minor bust"),
            (8, -14, "spectacular success"),
        ]
        await gm.press("c")
        await go_to(gm, "Drags")
        await gm.press("backspace")
        await fill(gm, Aces="fight\n", Style="g", Approach="z")
        assert await deal("3H JH 8S AD JD 2C 6C 10D", "6S 2S QS JC 3S 9S 3C 10S AC") == [
            (6, -6, "spectacular success"),
            (7, 8, "decisive success"),
        ]
        await gm.press("c")
        await fill(gm, Style="ex", Approach="b")
        assert await deal("10C 7S QC 2D") == [(3, -6, "spectacular success")]
        assert not gm.state.standing
        assert (character(gm, "Sam").health, character(gm, "Sam").condition.aces_spent) == (
            "hurt",
            {"Katana": 3, "Bushido": 1},
        )


async def test_the_stage_shows_what_exploded_and_what_aced_what():
    async with playing("bust") as gm:
        screen = await gm.line("/play Mara vs Dock with Tough ace Heave zealous = 9H KS 6D AC 4C")
        for words in ("BOOM", "trick", "×A♣", "10 - 10 traits = 0, 21 under 21", "K:3", "47 cards left"):
            assert words in screen


async def test_a_waiting_challenge_does_not_shrink_the_cards():
    async with playing("bust") as gm:
        ana = await gm.admit("Ana", "Mara")
        await gm.line("/play Dex vs Dock with Quick = 9H KS 6D AC 4C")
        await ana.line("/propose 3 with Tough")
        assert "╭───╮" in gm.screen and "Mara Voss proposes" in gm.screen


async def test_the_form_opens_on_someone_who_can_still_play():
    async with playing("bust") as gm:
        await gm.line("/play Mara vs Dock outcome spectacular bust")
        await gm.press("c", "enter")
        assert (results(gm)[0].who, results(gm)[0].against) == ("Dex Okafor", "Dock boss")


async def test_a_long_text_to_read_out_can_be_scrolled_to_its_end():
    async with playing("bust", size=(45, 20)) as gm:
        await gm.line(f"/prep Fog read {'The fog rolls in. ' * 40}A bell tolls.")
        await gm.line("/next")
        assert "A bell tolls." not in await gm.press("2")
        assert "tolls." in await gm.press(*["down"] * 8)


async def test_the_odds_follow_every_change_and_can_be_off_for_players():
    async with playing("bust") as gm:
        screen = await gm.press("c")
        assert "as it is  59%" in screen and "+1 Ace    90%" in screen and "29 or less wins" in screen
        assert "as it is  90%" in await fill(gm, Aces="heave\n")
        assert "not exact" in await fill(gm, Against=",cous\n")
        await gm.press("escape")
        ana = await gm.admit("Ana", "Mara")
        assert "as it is" in await ana.press("f2")
        await gm.line("/house odds off")
        assert "%" not in ana.screen and "4 cards" in ana.screen
        await ana.press("enter")
        assert "%" not in ana.screen and "%" in gm.screen


async def test_two_players_propose_and_the_buster_confirms_each():
    async with playing("bust") as gm:
        ana, ben = await gm.admit("Ana", "Mara"), await gm.admit("Ben", "Dex")
        await gm.press("c")
        await fill(gm, More="team\nd ")
        await gm.press("enter")
        await ben.press("enter", "enter")
        await ana.press("enter")
        await fill(ana, Aces="low\n")
        await ana.press("enter")
        assert "1. Mara Voss v Dock boss" in gm.screen and "2. Dex Okafor v Dock boss" in ben.screen
        await gm.press("c", "right", "enter", "c")
        await fill(gm, Flaws=" ")
        await gm.press("enter")
        assert [each.step for each in gm.state.pending] == ["agreed", "agreed"]
        await ana.press("2", "enter")
        await fill(ana, Approach="c", More="real\n10H 9H 8H")
        await ana.press("enter")
        terms = results(gm)[0].hand.terms
        assert (terms.cards, terms.traits, terms.tricks, terms.aces_to, terms.approach) == (
            3,
            16,
            1,
            2,
            "cautious",
        )
        await ben.press("enter")
        assert (results(gm)[0].who, results(gm)[0].hand.terms.flaws, gm.state.pending) == (
            "Dex Okafor",
            5,
            (),
        )


async def test_a_change_made_while_the_form_is_open_is_not_confirmed_unseen():
    async with playing("bust") as gm:
        ana = await gm.admit("Ana", "Mara")
        await ana.line("/propose 3 with Weather")
        await gm.press("c")
        await ana.line("/propose with Weather, Tough")
        assert "has changed" in await gm.press("enter")
        await gm.press("enter")
        assert (gm.state.pending[0].step, len(gm.state.pending[0].plan.traits)) == ("agreed", 2)


async def test_a_draft_outlasts_escape_and_a_refusal():
    async with playing("bust") as gm:
        await gm.press("c")
        await fill(gm, Against="Leap the gap 2\n", Edges="Run-up 1\n", More="yes\nreal\n7H 8H")
        assert "too many" in await gm.press("enter")
        await gm.press("escape", "c")
        await go_to(gm, "Real cards")
        await gm.press(*["backspace"] * 3, "enter")
        hand = results(gm)[0].hand
        assert (results(gm)[0].against, hand.total, hand.terms.yes_no) == ("Leap the gap", 7, True)


async def test_magic_rivals_split_aces_and_a_recorded_outcome_are_in_the_form():
    async with playing("bust") as gm:
        await gm.press("c")
        await fill(gm, Who="j", Against="mara\n", Cast="t", Strength="2", Kings="heave\n", More="outc\nmin")
        await gm.press("enter")
        assert results(gm)[0].rating == (("Mara Voss", 3), ("The Drowned", -2))
        assert (character(gm).health, character(gm).condition.aces_spent) == (
            "hurt",
            {"Tough As Tarred Rope": 1},
        )
        await gm.press("c")
        await fill(gm, Who="m", Against="cousin a\ncousin b\n", Aces="bang heads (\n", More="pause\n")
        await gm.press("enter")
        assert [each.hand.terms.splits for each in results(gm)] == [1]
        await gm.press("c", "right", "enter")
        assert gm.state.pending[0].plan.defensive


async def test_the_other_keys():
    async with playing("bust") as gm:
        assert "Foghorn Voice" in await gm.press("s")
        await gm.press("escape", "u")
        await fill(gm, Fate_card="on")
        await gm.press("enter")
        await gm.press("w")
        await gm.write("noble")
        await gm.press("right", "enter")
        assert (gm.state.house.fate_card, gm.state.jokers) == (True, (character(gm, "Dex").id,))
        await gm.line("/set Mara surge 22")
        await gm.line("/set Mara DP 200")
        await gm.press("J", "enter", "p", "enter", "b")
        await fill(gm, Ware="joker\n")
        await gm.press("enter")
        assert (gm.state.jokers, character(gm).condition.power_up) == ((character(gm).id,), "Cold Fury")


async def test_the_players_view_hides_threats_and_secret_hands():
    async with playing("bust", size=(120, 40)) as gm:
        await gm.line("/threat Lurker 5 hidden")
        assert "SECRET" in await gm.line("/play Mara vs Lurker secret")
        screen = await gm.press("v")
        assert "Lurker" not in screen and "52 cards left" in screen


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (160, 50)])
async def test_awkward_names_and_big_hands_fit_every_screen(size):
    async with playing("bust", size=size) as gm:
        for name, each in zip(AWKWARD_TEXTS, gm.state.characters.values(), strict=False):
            await gm.chair.send(SaveSheet(replace(each.sheet, name=name), each.id))
        for name in AWKWARD_TEXTS[4:]:
            await gm.chair.send(AddThreat(name, 13, tricks=tuple(AWKWARD_TEXTS[:3])))
        assert "[/]" in await gm.press("c")
        await fill(gm, Against="all\n", Edges="[STR] 1\n", More="pause\n")
        await gm.press("enter")
        assert "[/]" in gm.screen
        await gm.line("/play 李 20")
        for keys in (["1", *["down"] * 10, "4"], ["w"], ["escape", "s"]):
            assert "hit a bug" not in await gm.press(*keys)


def test_a_roll_is_drawn_with_its_working():
    lines = [
        line.plain for line in draw_roll(score(Terms(2, traits=5, kings=1), read_cards("7H KS 6D 2C")), 60)
    ]
    assert lines[-2:] == ["41 - 5 traits = 36, 15 over 21", "DECISIVE BUST"]


def test_the_smallest_cards_keep_their_captions_whole():
    hand = score(Terms(9, tricks=1, splits=1), read_cards("2H 3H 4H 5H 6H 7H 8H 9H 10H"))
    drawn = "\n".join(line.plain for line in draw_hand(hand, 52, 3))
    assert "×Ace" in drawn and "…" not in drawn


async def test_a_challenge_that_is_set_lies_face_down():
    async with playing("bust") as gm:
        ana = await gm.admit("Ana", "Mara")
        await gm.line("/challenge Mara vs boss")
        assert ana.screen.count("╭─────╮") == 4 and ana.screen.count("│░░░░░│") == 3 * 4
        await gm.line("/award cowardly")
        assert "1 Joker on table" in await gm.line("/dismiss Mooring, Cousin A, Cousin B")
        assert "1 Joker with Buster" in gm.screen


async def test_a_large_stage_has_large_cards_which_hold_still_as_they_are_dealt():
    async with playing("bust", size=(160, 50)) as gm:
        assert gm.screen.count("╭───────╮") == 2 and "♥  A  2  3" in gm.screen
        dealt = await gm.line("/play Mara vs Dock boss with Tough = 9H KS 6D AC 4C")
        gm.chair.progress = 0.5
        assert gm.screen.count("╭───────╮") < dealt.count("╭───────╮")
        assert gm.screen.index("│9      │") == dealt.index("│9      │")
