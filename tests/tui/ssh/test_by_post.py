"""A book written by guests who are never connected at the same time."""

import io
import re
import zipfile

import pytest

from tests.support.ssh import fetched, hosted, piped

pytestmark = pytest.mark.slow


async def test_three_guests_write_a_chapter_across_a_restart_and_one_takes_it_home():
    async with hosted("bulletin", ready=False) as party:
        codes = {name: party.invite(name).code for name in ("Ana", "Ben", "Cy")}

        async def visit(name, *lines, awaited):
            status, out, errors = await piped(party, "\n".join((codes[name], *lines)))
            assert status == 0 and "Here with you" not in out, out + errors
            assert awaited in out.partition("/quit leaves.")[2], out
            return out

        await visit("Ana", "/author Ana", "/auto cards", awaited="You need an author")
        await visit("Ben", "/author Ben", "/auto all", awaited="You need an author")
        await visit(
            "Cy", "/author Cy", "/auto all", "/themes mythos", "/title Salt", awaited="/help location"
        )
        await visit("Ana", "1", *(f"/location Cellar {letter}" for letter in "WXYZ"), awaited="Do you agree")
        await visit("Ben", "1", "1", awaited="Ben, type secret Location 1 of 4")
        await visit("Cy", "1", awaited="Cy, type secret Location 1 of 4")
        lines = "/auto all", "/roll = 5 5 5 5 5", "/misc", "It rained.", "/misc", "It *poured*.", "/pass"
        await visit("Ana", *lines, awaited="Ana goes first")

        await party.close()
        await party.open()
        out = await visit(
            "Ben", "/misc", "It hailed.", "/misc", "It froze.", "/pass", awaited="Ben, you have"
        )
        assert re.search(r"While you were away:\n(.+\n)+Ana: It rained", out) and out.count("It rained.") == 1
        await visit("Cy", "/misc", "It thawed.", "/pass", awaited="Cy, you have")
        await visit("Ana", "/pass", awaited="Ana, you have")
        assert "It rained." not in await visit("Ben", "/pass", awaited="Ben, you have")
        await visit("Cy", "/hook The dam gave way.", awaited="Next is Chapter 2")

        status, book, _ = await fetched(party, "export epub", codes["Ben"])
        with zipfile.ZipFile(io.BytesIO(book)) as epub:
            text = b"".join(map(epub.read, epub.namelist())).decode()
        assert status == 0 and all(each in text for each in ("<em>poured</em>", "It froze.", "dam gave way"))
        unused = party.table.ledger.state.game.authors[0].unused_locations
        assert unused and not any(each in text for each in unused)
