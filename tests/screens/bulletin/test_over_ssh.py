import pytest

from tests.matinee.games.bulletin.tables import secrets_of
from tests.support.ssh import hosted

pytestmark = pytest.mark.slow

NAMES = ("Ana", "Ben", "Cy")


async def test_three_seats_set_up_and_tell_a_chapter_and_no_unused_location_leaks():
    async with hosted("bulletin", ready=False, seed=1) as party:
        seats = {}
        for name in NAMES:
            seats[name] = await party.join(name, None)
            await seats[name].line(f"/author {name}")
            await seats[name].sees(f"{name} ({name[:2]}) takes up a pen")
        ana, ben, cy = seats.values()

        async def play(guest, awaits, *lines):
            await guest.sees(awaits)
            for line in lines:
                await guest.line(line)

        await ana.line("/themes mythos")
        await play(ben, "Do you agree to Mythos?", "")
        await play(cy, "Ben agrees", "")
        await play(ana, "What is the book called?", "/title The Test")
        for name, guest in seats.items():
            await play(guest, "secret Location 1 of 4", *secrets_of(name))
            await guest.sees(f"{name} has written four")
        await play(ana, "Ana goes first", "")
        for number in range(2, 10):
            # Ben and Cy each give up one Location, and everything after is a return.
            await play(
                seats[NAMES[(number - 1) % 3]],
                f"where is Chapter {number}?",
                "1" if number < 4 else "/chapter Epp",
            )

        await play(cy, "Roll its Events", "/roll = 1 2 3 4 5")
        for name, card in zip(NAMES * 2, ("cast", "switch", "backstory", "misc", "meanwhile"), strict=False):
            await play(seats[name], f"{name}, draft an Event", f"/draft {card}")
        await play(ana, "open Chapter 1", "/cast The Eel as vil", "The Eel slid in.")
        await ben.sees("The Eel slid in.")
        await ben.send("He had a change")
        await cy.sees("Ben", "typing")
        await ben.press("f2")
        await play(ana, "The Eel slid in. [Awesome from Ben]", "/misc", "It rained.", "/pass")
        await ben.sees("Ben, you have 4 breaths")
        await ben.send(" of heart.\r")
        await play(ben, "3 breaths", "/switch Eel", "/meanwhile Miranda", "Miranda sighed.", "/pass")
        await play(cy, "Cy, you have", "/backstory Miranda", "She had been young.", "/pass")
        await play(ana, "Ana, you have 5 breaths", "/return", "/pass")
        await play(ben, "Ben, you have 4 breaths", "/pass")
        await play(cy, "Play the HOOK", "/hook The lights went out.")
        for guest in seats.values():
            await guest.sees("Next is Chapter 2: Attic of neb")
        await ana.line("/read")
        await ana.press("right")
        await ana.sees("He had a change of heart.")

        await ana.press("escape")
        await ana.sees("Next is Chapter 2")
        await ben.line("/ooc That is all.")
        for guest in seats.values():
            await guest.sees("That is all.")
        unused = {author.name: author.unused_locations for author in party.table.ledger.state.game.authors}
        assert list(map(len, unused.values())) == [4, 3, 3]
        for name, guest in seats.items():
            for owner, locations in unused.items():
                assert owner == name or not any(each in guest.text_received for each in locations)
            assert unused[name][0] in guest.text_received
