"""Finding out who a caller is, and seating them. Nothing of any table is sent until they are known."""

import asyncio
from collections.abc import Container

from matinee.files import guest_book
from matinee.files.guest_book import Invite
from matinee.games.core.refusals import Illegal
from matinee.table.ledger import Request
from matinee.table.moves.people import HOST, Admit, Rename, free_characters, unused_person_name
from matinee.table.store import Table
from matinee.text import clean
from tui.ssh import limits
from tui.ssh.caller import Caller
from tui.ssh.link import Link

NOT_HOSTED = "Your table is not being hosted just now. Ask your host when to come back."
_LONGEST_ANSWER = 100


async def identify(caller: Caller, link: Link, hosted: Container[str]) -> Invite:
    """The invite that the caller's key or code stands for. `hosted` has the UUIDs of the open tables."""
    known = None
    if caller.fingerprint:
        known = await asyncio.to_thread(guest_book.invite_with_key, caller.fingerprint, caller.login)
    elif caller.password:
        known = await asyncio.to_thread(guest_book.invite_with_code, caller.password)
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
    link.say("Welcome to Matinee. Type the code from your invite, and press Enter.", error=True)
    for _ in range(limits.MOST_CODE_TRIES):
        link.write("Code: " if link.term else "")
        typed = clean(await link.read_line(_LONGEST_ANSWER))
        if invite := await asyncio.to_thread(guest_book.invite_with_code, typed):
            return invite
        if guest_book.code_letters(typed):
            await asyncio.sleep(limits.WRONG_CODE_SECONDS)
            link.say("That code is wrong, or has been replaced. Check it against your invite.", error=True)
        else:
            link.say("A code is twelve consonants, in three groups of four.", error=True)
    raise Illegal("Too many tries. Ask your host for a new invite.")


async def seat(table: Table, invite: Invite) -> None:
    """Give the invite's holder a seat, unless they have one."""
    view = table.ledger.view(HOST)
    roster, name = view.roster, invite.name
    if invite.person == HOST and view.me.name == (view.rules.gm_title or "Host"):
        if unused_person_name(roster, name) == name:
            await table.submit(HOST, Request(Rename(name)))
    elif not roster.role_of(invite.person):
        # They may have been removed since their code was checked.
        if invite not in await asyncio.to_thread(guest_book.invites_to, invite.table_uuid):
            raise Illegal("Your invite has been taken back.")
        view = table.ledger.view(HOST)
        known = roster.people.get(invite.person)
        name = known.name if known else unused_person_name(view.roster, name)
        free = invite.role == "player" and any(each.id == invite.character for each in free_characters(view))
        await table.submit(
            HOST, Request(Admit(invite.person, name, invite.role, invite.character if free else None))
        )


CODE_NOT_NEEDED = "You are in already, so your code was not needed. It was not shown to anyone."


async def is_a_code(line: str) -> bool:
    """A guest whose key is remembered may type their code out of habit, and it must not become narration."""
    return bool(guest_book.code_letters(line) and await asyncio.to_thread(guest_book.invite_with_code, line))
