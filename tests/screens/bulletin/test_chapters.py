from msgspec.structs import replace

from matinee.commands.moves.people import HOST, Admit
from matinee.games.bulletin.rules.ideas import ideas
from matinee.games.bulletin.state import COLUMNS
from matinee.games.core.moves import Request
from tests.screens.bulletin.choosing import choose, command_line, numbers
from tests.support.playing import playing

DRAFTED = ("cast", "misc", "misc", "meanwhile", "hook")


async def test_a_whole_chapter_by_keys_at_80_by_24():
    async with playing("bulletin", ready=False) as host:
        await host.line("Ana, Ben, Cy")
        await choose(host, "Quick start")
        rolled = await host.line("/roll = 1 2 3 4 5")
        assert "●   ●" in rolled and "A Pro's" in rolled and "dead" in rolled
        assert "Ana, draft an Event" in await host.press("enter")
        offered = numbers(host)
        for card in ("CAST", "SWITCH", "BACKSTORY", "MISC", "MEANWHILE"):
            assert numbers(host).items() <= offered.items()
            assert "Miranda" in await choose(host, card)
        assert "Act I · Chapter 1 · Eppings on High St." in host.screen

        assert "● ● ● ●" in await host.press("enter", "enter")
        assert command_line(host).endswith("a breath ") and not host.state.turn.spent
        offered = numbers(host)
        assert "She idolises Miranda" in await choose(host, "Play CAST")
        assert "gap in his diary" in await host.press("down")
        assert "requires the Magic Theme" in await host.write("Robespierre\n")
        await host.press("ctrl+u")
        await host.write("The Eel\nvil\n")
        await host.line("The Eel slid in.")
        assert numbers(host) == {label: offered[label] for label in ("Aloud", "Play MISC", "Pass")}
        assert "The Eel slid in. [Awesome]" in await host.press("f2")
        await choose(host, "Play MISC")
        assert "━━━━····" in await host.paste("x" * 80)
        assert "breathe!" in await host.paste("x" * 100)
        await host.press("enter")
        host.presses = 0
        await choose(host, "Aloud")
        assert (host.presses, host.state.turn.spent) == (2, 3)
        await choose(host, "Aloud")

        assert "Ben, you have 4 breaths" in host.screen
        host.presses = 0
        assert "The Eel  Villain → Neutral" in await choose(host, "Play SWITCH")
        assert [each.label for each in host.dialog.shown] == ["The Eel"]
        await host.press("enter")
        assert (host.presses, host.state.in_play["The Eel"]) == (3, "neu")
        await host.line("He had a change of heart.")
        await choose(host, "Play MEANWHILE")
        await host.write("mir\n")
        assert "›Meanwhile: Miranda" in await host.line("Miranda sighed.")
        await choose(host, "Pass")

        await choose(host, "Play BACKSTORY")
        await host.press("enter")
        assert "Admiral Bulletin's flashback" in await host.line("He had been young.")
        assert "● ● ● ● ★" in await host.press("f6")
        await choose(host, "End the flashback")
        await host.press("f6", "f6")
        await choose(host, "Play the HOOK")
        assert "C H A P T E R   2" in await host.line("Then the lights went out.")
        assert "draft an Event" in await host.press("ctrl+r")
        assert "== Chapter 1: Eppings on High St. ==" in await host.line("/read 1")


async def test_a_draft_outlasts_other_peoples_lines_an_award_a_mend_and_a_card():
    async with playing("bulletin", ready=False) as host:
        for line in ("Ana, Ben, Cy", "/quickstart", "/roll = 5 5 5 5 5", *["/draft misc"] * 2, "/draft hook"):
            await host.line(line)
        ana, ben = await host.admit("Ana", "Ana"), await host.admit("Ben", "Ben")
        assert command_line(ana).endswith("a breath ") and command_line(ben).endswith("a draft ")
        await ben.paste("Suddenly, a")
        assert "It is Ana's turn" in await ben.press("enter")
        await ana.paste("It was a drak")
        assert "Ana" in ben.screen.splitlines()[0] and "typing" in ben.screen
        await ana.line(" night.")
        assert "[Awesome from Ben]" in await ben.press("f2")
        await ana.press("f5", "ctrl+u")
        await ana.paste("It was a dark night.")
        await ana.press("enter")

        assert "Your turn" not in await ben.press("escape", "b", "right")
        await ana.line("And wet.")
        await ana.press("f6")
        assert "Your turn" in ben.screen and "It was a dark night. And wet." in ben.screen

        await ben.press("escape", "enter", "f4", "enter")
        await ben.line(" storm.")
        story = await ben.resize(80, 40)
        assert "It was a dark night. [Awesome from Ben]" in story
        assert "Ben plays MISC" in story and "Ben  Suddenly, a storm." in story


async def test_a_listener_ends_a_flashback_by_a_key_and_keeps_their_draft():
    async with playing("bulletin", ready=False) as host:
        drafts = [*["/draft backstory"] * 2, "/draft hook"]
        for line in ("Ana, Ben, Cy", "/quickstart", "/roll = 3 3 3 3 3", *drafts):
            await host.line(line)
        ana, ben = await host.admit("Ana", "Ana"), await host.admit("Ben", "Ben")
        assert "end backstory" not in ben.screen
        await ana.line("/backstory Miranda")
        assert "end backstory" in await ben.paste("Suddenly, a")
        assert "Ben ends Miranda's flashback." in await ben.press("f4", "enter")
        assert (ben.state.backstories, ben.page.line.text) == ((), "Suddenly, a")


async def test_an_author_who_drops_out_is_marked_away_and_only_their_own_keys_bring_them_back():
    async with playing("bulletin") as host:
        await host.admit("Cy", "Cora")
        basil = await host.admit("Bob", "Basil")
        assert "F7" not in await host.press("f6")
        host.table.presence.leave("Bob")
        assert "Basil Quill is offline. F7 marks them away" in await host.settle()
        assert "Basil Quill is offline. A turn passes after 2 days" in await host.line("/deadline 2 days")
        assert "Basil Quill is away" in await host.press("f7", "enter")
        host.table.presence.arrive("Bob")
        assert "You are marked away" in basil.screen
        assert "Basil Quill is back" in await basil.press("H")
        assert basil.page.line.text == "H"

        await basil.press("escape", "a", "b", "enter")
        assert "Basil Quill is back" in await basil.press("enter", "ctrl+u")
        await basil.press("escape", "1", "up", "E")
        assert basil.error == "Agnes Thrale is not your author to rename."


async def test_the_hosts_keys_do_not_bring_back_a_leavers_author():
    async with playing("bulletin") as host:
        for name, author in (("Bob", "Basil"), ("Cy", "Cora")):
            await host.table.submit(HOST, Request(Admit(name, name, "player", id_of(host, author))))
        await host.line("/away Agnes")
        await host.line("/title Gone for Good")
        assert [author.away for author in host.state.authors] == [True, False, False]


def id_of(player, name):
    return next(each.id for each in player.view.cast if each.name.startswith(name))


async def test_the_first_choice_and_typing_are_all_that_a_solo_book_needs():
    async with playing("bulletin", solo=True) as me:
        assert "All five must happen" in me.screen and "To begin:" in me.screen
        ideas_seen = 0
        while me.state.step != "end":
            if me.state.turn.owes_a_breath and me.state.step == "story":
                await me.press("enter")
                ideas_seen += "Idea " in await me.line("Something happened.")
                continue
            await choose(me, me.page.awaiting.prompt.choices[0].label)
            while me.dialog:
                await me.press("enter")
        assert ideas_seen and "T H E   E N D" in me.screen


async def test_a_large_cast_leaves_the_story_six_rows_at_80_by_24():
    async with playing("bulletin", solo=True) as me:
        ledger, names = me.table.ledger, ideas().characters[:6]
        cast = me.state.in_play | dict(zip(names, COLUMNS * 2, strict=True))
        crowded = replace(me.state, in_play=cast, meanwhiles=("Miranda",))
        ledger.state = replace(ledger.state, game=crowded.with_card(0, played=True))
        screen = await me.line("Bulletin sighed.")
        story = screen.split("3 Story")[1].split("╰")[0]
        assert story.count("\n") - 1 >= 6
        stage = screen.split("3 Story")[0]
        assert all(text in stage for text in ("Idea", "Meanwhile: Miranda", *(n.split()[-1] for n in names)))


async def test_peoples_text_stays_text():
    async with playing("bulletin", ready=False, size=(120, 40)) as host:
        author, title, villain = "[/]", "[red]x", "[@click=app.quit]x[/]"
        for line in ("/quickstart", "/roll = 1 4 5 5 5", *(f"/draft {each}" for each in DRAFTED)):
            await host.line(line)
        assert "Rename" in await host.press("escape", "E", "ctrl+u")
        await host.paste(author)
        assert f"{author} ›" in await host.press("enter", "enter")
        await host.line("/title")
        assert f"{title}  " in await host.paste(title)
        await host.press("enter")

        await choose(host, "Play CAST")
        await host.paste(villain)
        assert f"{villain} enters as" in await host.press("enter")
        await host.press("enter")
        assert villain in await choose(host, "Play MEANWHILE")
        await host.press("up", "enter")
        assert f"Meanwhile: {villain}" in await host.line("李雷 and O’Neil [STR]")
        book = await host.line("/read")
        assert title in book.splitlines()[0]
        assert f"By {author}, " in book and villain in book and "李雷 and O’Neil [STR]" in book
