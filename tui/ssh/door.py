"""Finding out who a caller is, and seating them. Nothing of any table is sent until they are known."""

import asyncio
from collections.abc import Container
from contextlib import suppress
from typing import Literal

from matinee.commands.moves.people import HOST, Admit, Rename, free_characters, unused_person_name
from matinee.games.core.moves import Request
from matinee.games.core.refusals import Illegal
from matinee.hosting import guest_book
from matinee.hosting.guest_book import Invite
from matinee.session import Session
from matinee.storage.store import Table
from matinee.text import clean
from tui.ssh import limits
from tui.ssh.caller import Caller
from tui.ssh.link import Link

NOT_HOSTED = "Your table is not being hosted just now. Ask your host when to come back."
STRAY_CODES = {
    "own": "You are in already, so your code was not needed. It was not shown to anyone.",
    "other": "That code is for another seat, and was not shown to anyone. Use the line in its invite.",
}
_LONGEST_ANSWER = 100
_FIRST_LINE_SECONDS = 1


async def identify(caller: Caller, link: Link, hosted: Container[str]) -> Invite:
    """The invite that the caller's key or code stands for. `hosted` has the UUIDs of the open tables."""
    known = None
    if caller.fingerprint:
        known = await asyncio.to_thread(guest_book.invite_with_key, caller.fingerprint, caller.login)
    elif caller.password:
        known = await asyncio.to_thread(guest_book.invite_with_code, caller.password)
    # A script may use one key for several seats, so its code comes before its key.
    if known and not link.term and guest_book.code_letters(await link.peek_line(_FIRST_LINE_SECONDS)):
        known = None
    if known and known.table_uuid in hosted:
        return known
    if known:
        link.say(NOT_HOSTED, error=True)
    invite = await _ask_for_code(link)
    if invite.table_uuid not in hosted:
        raise Illegal(NOT_HOSTED)
    if caller.fingerprint:
        await asyncio.to_thread(guest_book.remember_key, caller.fingerprint, caller.login, invite)
    return invite


async def _ask_for_code(link: Link) -> Invite:
    link.say("Welcome to Matinee.\nType your invite's code, and press Enter.", error=True)
    for _ in range(limits.MOST_CODE_TRIES):
        typed = await _answer(link)
        if invite := await asyncio.to_thread(guest_book.invite_with_code, typed):
            return invite
        if guest_book.code_letters(typed):
            await asyncio.sleep(limits.WRONG_CODE_SECONDS)
            link.say("That code is wrong, or has been replaced.", error=True)
        else:
            link.say("A code is twelve consonants: xxxx-xxxx-xxxx.", error=True)
    raise Illegal("Too many tries. Connect again, or ask your host for a new invite.")


async def _answer(link: Link) -> str:
    """Read a code. An empty line does not count as a try."""
    while True:
        link.write("Code: " if link.term else "", error=True)
        if typed := clean(await link.read_line(_LONGEST_ANSWER)).strip():
            return guest_book.printed_code_in(typed) or typed
        await asyncio.sleep(1 / limits.LINES_A_SECOND)


async def seat(table: Table, invite: Invite) -> None:
    """Give the invite's holder a seat, unless they have one."""
    view = table.ledger.view(HOST)
    roster, name = view.roster, invite.name
    if invite.person == HOST and view.me.name == (view.rules.gm_title or "Host"):
        with suppress(Illegal):
            await table.submit(HOST, Request(Rename(name)))
    elif not roster.role_of(invite.person):
        # They may have been removed since their code was checked.
        if invite not in await asyncio.to_thread(guest_book.invites_to, invite.table_uuid):
            raise Illegal("Your invite has been taken back. Ask your host for a new one.")
        view = table.ledger.view(HOST)
        known = roster.people.get(invite.person)
        name = known.name if known else unused_person_name(view.roster, name)
        free = invite.role == "player" and any(each.id == invite.character for each in free_characters(view))
        await table.submit(
            HOST, Request(Admit(invite.person, name, invite.role, invite.character if free else None))
        )


async def stray_code(line: str, session: Session) -> Literal["own", "other"] | None:
    """The invite whose code is in a line, if any.

    A guest let in by their key may type their code out of habit, and it must not be posted.
    """
    if not guest_book.code_letters(line):
        return None
    if invite := await asyncio.to_thread(guest_book.invite_with_code, line):
        return (
            "own"
            if (invite.table_uuid, invite.person) == (session.table.about.uuid, session.person)
            else "other"
        )
    # A code with one slip gives most of the real one away. "Hmmmmmmmmmmm" is only talk.
    return "own" if guest_book.printed_code_in(line) else None
