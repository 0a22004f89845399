"""The challenge form by key presses. `write` types names and cards, which are not counted as presses."""

import pytest

from tests.screens.bust.filling import character, fill, go_to, results, type_in
from tests.support.playing import playing


async def test_what_a_buster_does_most_takes_few_keys():
    async with playing("bust") as gm:

        async def presses(*steps):
            """Odd steps are keys, and even ones typed names."""
            before = gm.presses
            for at, step in enumerate(steps):
                await (gm.write(step) if at % 2 else gm.press(*step.split()))
            assert not gm.error and not gm.dialog
            return gm.presses - before

        await gm.line("/set Dock cards 8")
        assert await presses("c enter") == 2
        first = results(gm)[0]
        assert (first.who, first.against, first.hand.terms.traits) == ("Mara Voss", "Dock boss", 10)
        assert all(words in gm.screen for words in (first.outcome.upper(), "narrates", "cards left"))
        await gm.press("z")
        assert gm.state.play is None
        await gm.line("/play Dex 2 for Dive with Diving cautious")
        assert await presses("c enter") == 2
        again = results(gm)[0]
        assert (again.who, again.against, again.hand.terms.traits) == ("Dex Okafor", "Dive", 8)
        assert (again.hand.terms.approach, len(gm.state.seen) >= 4) == ("cautious", True)
        assert await presses("c tab", "zombie", "enter enter") == 4
        assert results(gm)[0].against == "Zombie"
        assert await presses("t", "goblin", "enter c enter") == 4
        assert results(gm)[0].against == "Goblin"
        assert await presses("i", "perp", "enter enter") == 3
        assert character(gm, "Perp").health == "hurt"
        await gm.line("/play Mara 0 ace Heave")
        assert await presses("w", "daring", "enter") == 2
        assert character(gm).aces == character(gm).sheet.aces


async def test_foes_and_traits_are_typed_alike_and_come_back_after_an_undo():
    async with playing("bust") as gm:
        await gm.press("c")
        assert "Cousin A, Cousin B" in await fill(gm, Against="Cousins\n", Traits="dock\nweather\n-")
        await gm.press("enter")
        played = gm.state.play.challenge
        assert [each.against for each in results(gm)] == ["Cousin A", "Cousin B"]
        assert (played.plan.traits[1:], len(played.plan.halves)) == (("Dockside Brawling",), 1)
        await gm.press("z", "c", "enter")
        assert gm.state.play.challenge == played

        await gm.press("c", "tab")
        await gm.write("nobody\n")
        assert "No foe here is called “nobody”" in gm.error and "nobody" in gm.dialog.current.editor.text
        await gm.press("escape", "escape")
        await gm.line("/play Mara vs Dock outcome spectacular bust")
        await gm.press("ctrl+r", "enter")
        assert (results(gm)[0].who, results(gm)[0].against) == ("Dex Okafor", "Dock boss")


@pytest.mark.slow
async def test_the_odds_take_one_line_follow_every_change_and_can_be_off_for_players():
    async with playing("bust") as gm:
        screen = await gm.press("c")
        assert [line.strip("│ ") for line in screen.split("\n") if "%" in line] == [
            "59% success  31% bust  +1 Ace: 90%"
        ]
        assert "29 or less wins" in screen
        assert "90% success" in await fill(gm, Aces="heave\n")
        screen = await gm.press("ctrl+t")
        assert "as it is  90%" in screen and "spectacular bust" in screen
        assert "Dec Sig Min Imp" in await gm.resize(40, 16)
        await gm.resize(80, 24)
        assert "not exact" in await fill(gm, Against=",cous\n")
        await gm.press("ctrl+t", "escape")
        ana = await gm.admit("Ana", "Mara")
        assert "% success" in await ana.press("f2")
        await gm.line("/house odds off")
        assert "%" not in ana.screen + await ana.press("ctrl+t") and "4 cards" in ana.screen
        await ana.press("enter")
        assert "%" not in ana.screen and gm.screen.count("% success") == 1
        assert "Spec" not in gm.screen and "Spec" in await gm.press("ctrl+t")


@pytest.mark.slow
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
                assert "Real cards" in gm.screen and gm.dialog.line.value == ""
                await type_in(gm, cards + "\n")
            assert not gm.dialog
            return [(each.hand.terms.cards, each.hand.result, each.outcome) for each in results(gm)]

        await gm.press("c")
        await fill(
            gm,
            Against="all\n",
            Traits="kat\nbush\n",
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


@pytest.mark.slow
async def test_two_players_propose_and_the_buster_confirms_each():
    async with playing("bust") as gm:
        ana, ben = await gm.admit("Ana", "Mara"), await gm.admit("Ben", "Dex")
        await gm.press("c")
        await fill(gm, More="team\ndex\n")
        await gm.press("enter")
        await ben.press("enter", "enter")
        await ana.press("enter")
        await fill(ana, Aces="low\n")
        await ana.press("enter")
        assert "1. Mara Voss v Dock boss" in gm.screen and "2. Dex Okafor v Dock boss" in ben.screen
        await gm.press("c", "right", "enter", "c")
        await fill(gm, Flaws=" \n")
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


@pytest.mark.slow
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


@pytest.mark.slow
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


async def test_the_form_tells_someone_from_something():
    async with playing("bust") as gm:

        async def cards(**fields):
            await gm.press("c")
            await fill(gm, **fields, Cast="t")
            await gm.press("enter")
            return results(gm)[0].hand.terms.cards

        await gm.line("/play Jonah 3 for Raise the wreck outcome impasse")
        assert await cards() == 3
        assert await cards(Against="The guard 4\n") == 3
        assert await cards() == 3
        assert await cards(Against="The lock 5\n", More="inanim\n") == 5
        await gm.line("/play Jonah 3 outcome impasse")
        assert await cards(More="foolable\n") == 2
