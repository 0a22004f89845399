"""Inviting someone to a table, in a message for a friend who has never opened a terminal."""

import secrets
from collections.abc import Iterator
from typing import NamedTuple

from matinee.commands.moves.people import HOST, HOUSE, check_person_name
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import Role
from matinee.games.core.view import View
from matinee.hosting import guest_book
from matinee.hosting.guest_book import Invite
from matinee.hosting.host_key import host_fingerprint
from matinee.hosting.routes import Route
from matinee.text import fold


def ssh_line(user: str, host: str, port: int) -> str:
    return f"ssh -p {port} {user}@{host}"


class Invitation(NamedTuple):
    table: str
    game: str
    player: str
    role: Role
    user: str
    host: str
    port: int
    fingerprint: str
    code: str
    # For the host, and not part of the message.
    warnings: tuple[str, ...]

    @property
    def line(self) -> str:
        return ssh_line(self.user, self.host, self.port)

    @property
    def message(self) -> str:
        return "\n".join(
            (
                f"{self.player}, come and {'watch' if self.role == 'spectator' else 'play'} {self.game} "
                f"at “{self.table}”. There is nothing to install.",
                "",
                "1. Open Terminal (Mac, Linux) or PowerShell (Windows).",
                "2. Paste this line and press Enter:",
                f"   {self.line}",
                "3. The first time, type yes if it shows this fingerprint:",
                f"   {self.fingerprint}",
                f"4. Type your code and press Enter. Keep it to yourself: {self.code}",
                "",
                f"On a phone, use an SSH app: host {self.host}, port {self.port}, user {self.user}.",
                "If it asks for a passphrase, that is your own SSH key's. Enter alone skips it.",
                "To come back, do the same again.",
            )
        )


def invite(
    view: View, table_uuid: str, route: Route, name: str, role: Role, character: str | None = None
) -> Invitation:
    """A new code for the seat of whoever has that name, or for a new seat. "gm" is the host's own seat."""
    host, port = route.advertised()
    roster, invites = view.roster, guest_book.invites_to(table_uuid)
    # The name on an invite comes first, since a guest can change the one that they go by.
    names = [
        *((each.person, each.name) for each in invites),
        *((k, v.name) for k, v in roster.people.items()),
    ]
    person = next((key for key, known in names if fold(known) == fold(name)), None)
    if role == "gm" and person not in (None, HOST):
        raise Illegal(f"{name} already has an invite or a seat. /handover gives them the GM's.")
    if role != "gm" and person == HOST:
        raise Illegal(f"{name} is the host's own seat, which takes a gm invite. Or choose another name.")
    if person == HOUSE:
        raise Illegal(f"{name} is Matinee's own seat. Choose another name.")
    if person is None:
        person = HOST if role == "gm" else secrets.token_hex(4)
        check_person_name(view, person, name)
    # Whoever holds a seat's code can read its whispers.
    if person in roster.people and not view.me.host:
        raise Illegal("Only the host can give a new code to someone who has already joined.")
    issued, code = guest_book.issue(Invite(table_uuid, person, name, role, character))
    title, fingerprint = view.rules.listing.title, host_fingerprint()
    return Invitation(
        table=view.table_name,
        game=title,
        player=name,
        role=roster.role_of(person) or role,
        user=issued.login,
        host=host,
        port=port,
        fingerprint=fingerprint,
        code=code,
        warnings=tuple(filter(None, (route.warning(), *_surprises(view, issued, invites)))),
    )


def _surprises(view: View, new: Invite, earlier: list[Invite]) -> Iterator[str]:
    """What an invite does, or does not do, that whoever asked for it may not expect."""
    roster = view.roster
    if any(each.person == new.person for each in earlier):
        yield f"The earlier code for {new.name}’s seat no longer works."
    if new.person == HOST:
        yield "This code opens the host’s own seat, with all that it sees."
    elif role := roster.role_of(new.person):
        if fold(now := roster.people[new.person].name) != fold(new.name):
            yield f"{new.name} now goes by {now}."
        if new.character or (role == "spectator") != (new.role == "spectator"):
            yield f"{new.name} keeps the seat that they have. /give or /remove changes it."
    elif new.character:
        for each in earlier:
            if each.character == new.character and each.person not in (new.person, *roster.people):
                yield f"{each.name} is invited as {view.name_of(new.character)} too. First to join gets it."
