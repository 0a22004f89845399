"""A guest's copy of the story, and what they are told on coming back."""

import io
import zipfile
from subprocess import CompletedProcess

import pytest

from matinee.hosting import notices
from tests.support.ssh import fetched, piped
from tui.ssh import export, limits


@pytest.fixture
def exports_made(monkeypatch):
    """Stands in for the process that makes a copy, with more bytes than a channel holds."""
    made = []

    async def run_module(*arguments):
        made.append(arguments)
        return CompletedProcess(arguments, 0, bytes(range(256)) * 12_000, b"")

    monkeypatch.setattr(export, "run_module", run_module)
    return made


@pytest.mark.slow
async def test_a_guest_is_shown_the_line_and_gets_the_public_story_while_still_seated(party, new_key):
    key, gm = new_key(), party.invite("Sam", role="gm")
    await piped(party, f"{gm.code}\n/note The butler did it.\nFog rolls in.\n")
    ana = await party.join("Ana", "Mara", key=key)
    await ana.line("/whisper gm I am the butler.")
    await ana.line("/export")
    line = f"ssh -p {party.route.port} ana@127.0.0.1 export epub > book.epub"
    await ana.sees(f'cmd /c "{line}"')
    await ana.press("c", "w", "escape")
    await ana.sees_no("cmd /c")
    assert ana.copied == [line, f'cmd /c "{line}"']

    status, book, _ = await fetched(party, "export epub", user="ana", key=key)
    with zipfile.ZipFile(io.BytesIO(book)) as epub:
        text = b"".join(map(epub.read, epub.namelist()))
    assert status == 0 and b"Fog rolls in." in text and b"butler" not in text
    status, story, _ = await fetched(party, "export", gm.code)
    assert status == 0 and story.startswith(b"# Salvage") and b"butler" not in story
    await ana.line("Still here.")
    await ana.sees("Mara Voss  Still here.")


async def test_a_copy_needs_a_listed_request_a_code_and_a_seat_and_is_rationed(
    party, exports_made, monkeypatch
):
    monkeypatch.setattr(limits, "MOST_EXPORTS", 1)
    code = party.invite("Ana").code

    async def refusal(command, typed):
        status, output, errors = await fetched(party, command, typed)
        assert (status, output) == (1, b"") and "Salvage" not in errors
        return errors

    assert "Join the table once" in await refusal("export md", code)
    await piped(party, code)
    assert "That code is wrong" in await refusal("export md", "bcdf-bcdf-bcdf")
    assert "md, html or epub" in await refusal("export md --secrets", code)
    assert not exports_made
    # Even to a terminal, the prompt and the echo stay out of the file.
    status, content, errors = await fetched(party, "export EPUB", code, "-tt")
    assert (status, content) == (0, bytes(range(256)) * 12_000) and "Code:" in errors
    assert "Try again in 5 minutes" in await refusal("export md", code)
    assert exports_made == [("tui", "export", str(party.path.resolve()), "--format", "epub")]


async def test_plain_mode_tells_what_was_missed_once_and_in_words_and_then_what_awaits(party, monkeypatch):
    gm, ana = party.invite("Sam", role="gm").code, party.invite("Ana", "Mara").code
    await piped(party, f"{ana}\nI wait.\n/quit\n")
    await piped(party, f"{gm}\nThe tide turns.\n/play Dex 1 = 5S\n/challenge Mara 3\n")
    _, out, _ = await piped(party, ana)
    assert "While you were away:\n" in out and "I wait." not in out
    assert out.count("The tide turns.") == 1 and "5 of spades" in out.lower() and "♠" not in out
    assert out.splitlines()[-2].startswith("Mara Voss must face")
    assert "Nothing has happened since you left. The last lines were:" in (await piped(party, ana))[1]
    monkeypatch.setattr(notices, "_MOST_MISSED", 2)
    await piped(party, f"{gm}\nOne.\nTwo.\nThree.\n")
    assert "away (the last 2 lines):\nBuster: Two.\nBuster: Three.\n" in (await piped(party, ana))[1]
