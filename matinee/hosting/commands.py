"""Commands about the people at a table that need more than its rules."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

from matinee.commands.moves.people import (
    FREE_CHARACTER,
    HOST,
    Signal,
    Unseat,
    characters_of,
    free_characters,
    nobody_else,
    seated,
)
from matinee.files.commands import CopyTable, Export, Import, Load, LoadShipped, Paste, Save, ShowToml
from matinee.files.exports import FORMATS
from matinee.games.core.kinds import Context, Name, Option, Words
from matinee.games.core.moves import Arg, Move, Request, Who
from matinee.games.core.refusals import Ambiguous, Illegal, Malformed
from matinee.games.core.seats import Role
from matinee.games.core.view import GameFacts, View
from matinee.session import Session, SessionCommand
from matinee.text import best_matches, fold, listed, shortened

if TYPE_CHECKING:
    from matinee.hosting.invites import Invitation


def _guests(context: Context) -> list[Option]:
    return [Option(each.name, each.name) for each in seated(context.view.roster) if each.id != HOST]


class InviteFriend(SessionCommand, frozen=True):
    """Make an invite to send to one friend. For someone invited before, it replaces their code."""

    word = "invite"
    example = "/invite Ben"
    who = Who.GM_OR_HOST
    name: Annotated[str, Arg(Name(suggest=_guests), "your friend's own name")]
    seat: Annotated[
        Role, Arg(Words("seat", ("player", "spectator", "gm")), "gm is the host's own seat", bare=True)
    ] = "player"
    character: Annotated[str, Arg(FREE_CHARACTER, "otherwise they choose", key="as")] = ""

    async def invitation(self, session: Session) -> "Invitation":
        # Imported late, like the guest book below, so that playing alone never loads them.
        from matinee.hosting.invites import invite
        from matinee.hosting.routes import recalled_route

        uuid = session.table.about.uuid
        if (route := recalled_route(uuid)) is None:
            raise Illegal("An invite needs an address. Host the table first, with /host or `matinee host`.")
        view, character = session.view, self.character or None
        return await asyncio.to_thread(invite, view, uuid, route, self.name, self.seat, character)

    async def run(self, session: Session) -> Sequence[str]:
        invitation = await self.invitation(session)
        return [*invitation.message.split("\n"), "", *invitation.warnings]


async def _invited(session: Session) -> dict[str, str]:
    """The names, by person, of those who have a code."""
    from matinee.hosting.guest_book import invites_to

    return {each.person: each.name for each in await asyncio.to_thread(invites_to, session.table.about.uuid)}


class Remove(SessionCommand, frozen=True):
    """Send a guest away, or take back an invite. Their code and keys stop working."""

    word = "remove"
    example = "/remove Ana"
    who = Who.GM_OR_HOST
    name: Annotated[str, Arg(Name(suggest=_guests))]

    async def run(self, session: Session) -> Sequence[str]:
        from matinee.hosting.guest_book import revoke

        invited = await _invited(session)
        names = invited | {each.id: each.name for each in seated(session.view.roster)}
        names[HOST] = invited.get(HOST, names[HOST])
        found = best_matches(self.name, names, names.__getitem__)
        if not found:
            raise Malformed(
                f"Nobody called “{shortened(self.name)}” has a seat or an invite. /who lists them."
            )
        if len({fold(names[each]) for each in found}) > 1:
            raise Ambiguous(
                f"“{shortened(self.name)}” could be {listed(map(names.__getitem__, found), 'or')}."
            )
        # A guest may have taken the name on someone's invite. The invite goes first, as less is lost by it.
        person = min(found, key=lambda each: bool(session.view.roster.role_of(each)))
        if person == HOST and not (session.view.me.host and HOST in invited):
            raise Illegal("The host cannot be removed.")
        await asyncio.to_thread(revoke, session.table.about.uuid, person)
        if person == HOST:
            return ["The code for the host’s seat no longer works."]
        if not session.view.roster.role_of(person):
            return [f"The invite for {names[person]} is taken back."]
        await session.table.submit(session.person, Request(Unseat(person)))
        return [f"{names[person]} can no longer come in."]


class WhoIsHere(SessionCommand, frozen=True):
    """List who has a seat, whom they play and whether they are here."""

    word = "who"
    who = Who.ANYONE

    async def run(self, session: Session) -> Sequence[str]:
        view, presence = session.view, session.table.presence
        lines = []
        for person in seated(view.roster):
            role = view.roster.role_of(person.id)
            parts = [
                *["host"] * person.host,
                *[f"the {view.rules.gm_title}"] * (role == "gm"),
                *["watching"] * (role == "spectator"),
                *(f"plays {each.name}" for each in characters_of(view, person.id)),
            ]
            state = "typing" if person.id in presence.typing else "here"
            state = state if person.id in presence.here else "away"
            part = ", ".join(parts) or f"no {view.rules.character_noun} yet"
            lines.append(f"{person.name} ({state}): {part}")
        if view.me.gm or view.me.host:
            invited = await _invited(session)
            lines += [f"{name} (invited)" for key, name in invited.items() if not view.roster.role_of(key)]
        free = [each.name for each in free_characters(view)]
        return [*lines, f"Free to play: {listed(free) or 'nobody'}."]


class Pause(SessionCommand, frozen=True):
    """Ask everyone to stop for a moment. Nobody is told who asked, and the table's file does not say."""

    word = "pause"
    who = Who.ANYONE

    @classmethod
    def barred(cls, view: View) -> str | None:
        return (
            "The table is already paused. /resume ends the pause."
            if view.roster.paused
            else nobody_else(view)
        )

    async def run(self, session: Session) -> Sequence[str]:
        return await session.table.submit(HOST, Request(Signal(raised=True)))


class Resume(SessionCommand, frozen=True):
    """End the pause. This too is anonymous."""

    word = "resume"
    who = Who.ANYONE

    @classmethod
    def barred(cls, view: View) -> str | None:
        return None if view.roster.paused else "The table is not paused."

    async def run(self, session: Session) -> Sequence[str]:
        return await session.table.submit(HOST, Request(Signal(raised=False)))


class Bell(SessionCommand, frozen=True):
    """Turn on or off a bell for your turn, a whisper to you, or a pause."""

    word = "bell"
    who = Who.ANYONE

    async def run(self, session: Session) -> Sequence[str]:
        place = session.table.presence.place(session.person)
        place.bell = not place.bell
        return [f"Your bell is {'on' if place.bell else 'off'}."]


class ExportLines(NamedTuple):
    line: str

    @property
    def for_windows(self) -> str:
        """Windows PowerShell's own `>` rewrites bytes as text, which ruins an EPUB. cmd's keeps them."""
        return f'cmd /c "{self.line}"'

    @property
    def message(self) -> list[str]:
        return [
            "Paste one of these into another terminal on your own computer.",
            "",
            "On Windows, in PowerShell or Command Prompt:",
            self.for_windows,
            "",
            "On a Mac or Linux:",
            self.line,
            "",
            "Type your code if it asks. The file holds only what everyone saw.",
            "/export html, /export md and /export epub give each kind of file.",
        ]


class TakeHome(SessionCommand, frozen=True):
    """Show the line that saves the public story on your own computer."""

    word = "export"
    example = "/export epub"
    who = Who.ANYONE
    kind: Annotated[str, Arg(Name("KIND"), "epub, html or md")] = "epub"

    async def lines(self, session: Session) -> ExportLines:
        from matinee.hosting.guest_book import invites_to
        from matinee.hosting.invites import ssh_line
        from matinee.hosting.routes import recalled_route

        # A file's name will do, as it does for the host.
        if (kind := self.kind.rpartition(".")[2].lower()) not in FORMATS:
            raise Malformed(f"Write /export, and then {listed(FORMATS, 'or')}.")
        uuid, request = session.table.about.uuid, f"export {kind} > book.{kind}"
        invites, route = await asyncio.to_thread(invites_to, uuid), recalled_route(uuid)
        login = next((each.login for each in invites if each.person == session.person), None)
        if login is None or route is None:
            raise Illegal(f"Put this after the line in your invite: {request}")
        return ExportLines(f"{ssh_line(login, *route.advertised())} {request}")

    async def run(self, session: Session) -> Sequence[str]:
        return (await self.lines(session)).message


COMMANDS = (InviteFriend, Remove, WhoIsHere, Pause, Resume, Bell)


def session_commands(rules: GameFacts, *, local: bool) -> list[type[Move]]:
    """`local` is for the person at the machine that holds the table."""
    load: list[type[Move]] = [Load if local else LoadShipped] if rules.gm_title else []
    return [*COMMANDS, *load, Paste, ShowToml, *((Import, Save, Export, CopyTable) if local else (TakeHome,))]


def add_session_commands(session: Session, *, local: bool) -> None:
    session.commands.add(*session_commands(session.view.rules, local=local))
