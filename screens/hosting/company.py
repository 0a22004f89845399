"""The other people at the table, as the table page shows them."""

import asyncio
from collections.abc import Mapping
from typing import Any

from rich.text import Text

from matinee.commands.moves.people import PAUSE_NEWS, Take, nobody_else
from matinee.games.core.moves import Look, Move, Who, vetted
from matinee.games.core.prompts import Prompt
from matinee.hosting.commands import InviteFriend, Pause, Resume, WhoIsHere
from matinee.hosting.notices import BellRinger, what_was_missed
from matinee.hosting.prompts import people_prompt
from screens.game import Action, FormMaker
from screens.hosting.catching_up import CatchingUp
from screens.table.chair import Chair
from screens.widgets.dialog import Dialog, Reader
from screens.widgets.layout import voice


class OpenHosting(Look, frozen=True):
    """Open the table to friends over SSH, change how they reach it, or stop."""

    word = "host"
    who = Who.GM_OR_HOST


class Company:
    def __init__(self, chair: Chair[Any]) -> None:
        self.chair = chair
        self._bell = BellRinger(chair.session)
        self._paused = chair.view.roster.paused
        self.forms: Mapping[type[Move], FormMaker] = {
            OpenHosting: _host_form,
            InviteFriend: _invite_form,
            Take: _character_picker,
        }
        self.actions = [
            Action("f9", "resume", Resume, lambda chair: chair.send(Resume()), when=_has_company),
            Action("f8", "pause", Pause, lambda chair: chair.send(Pause()), when=_has_company),
            Action("I", "invite", InviteFriend, when=_lets_people_in),
            Action("W", "who is here", WhoIsHere, lambda chair: chair.send(WhoIsHere()), _has_company, False),
        ]

    def arrive(self) -> None:
        """The table page has just been made."""
        chair = self.chair
        chair.handlers |= {InviteFriend: self._invite, WhoIsHere: self._list_people}
        if chair.window.hosting:
            chair.session.commands.add(OpenHosting)
        if missed := what_was_missed(chair.session):
            # Showing a page closes every box, so this one opens just after.
            asyncio.get_running_loop().call_soon(self._show, CatchingUp(missed))
        self._note_progress()

    def entry_made(self) -> None:
        """Someone's move or talk has just been saved."""
        self._note_progress()
        self._show_pause_in_any_box()
        if self._bell.is_due():
            self.chair.window.bell()

    def cue(self) -> Prompt | None:
        """Something awaited that comes before the game's own cue."""
        return people_prompt(self.chair.view)

    def status(self, width: int) -> Text | None:
        """The right of the header."""
        session, roster = self.chair.session, self.chair.view.roster
        presence = session.table.presence

        def named(people: set[str], doing: str, style: str) -> Text:
            names = sorted(roster.people[each].name for each in people - {session.person})
            text = Text(", ").join(Text(name, voice(name)) for name in names).append(f" {doing}", style)
            return text if text.cell_len <= width // 3 + 2 else Text(f"{len(names)} {doing}", style)

        if roster.paused:
            return Text(" PAUSED ", "banner")
        if presence.typing - {session.person}:
            return named(presence.typing, "typing…", "accent")
        if presence.here - {session.person}:
            return named(presence.here, "here", "dim")
        return Text("open to friends", "good") if _is_served(self.chair) else None

    def _show(self, dialog: Dialog) -> None:
        self.chair.open(dialog)
        self.chair.window.redraw()

    def _show_pause_in_any_box(self) -> None:
        """A box fades the header and may cover the cue."""
        chair = self.chair
        was_paused, self._paused = self._paused, chair.view.roster.paused
        if self._paused and not was_paused and chair.window.dialogs:
            chair.notice = PAUSE_NEWS
        elif not self._paused and chair.notice == PAUSE_NEWS:
            chair.notice = ""

    def _note_progress(self) -> None:
        # A guest's screen may be dead without our knowing, so only their keys count as proof of reading.
        session = self.chair.session
        if self.chair.window.local:
            session.table.presence.caught_up(session.person, session.table.ledger.entries)

    async def _invite(self, asked: InviteFriend) -> None:
        from screens.hosting.invitation import InvitationBox

        chair = self.chair
        invitation = await vetted(asked, chair.view).invitation(chair.session)
        chair.open(InvitationBox(invitation, served=_is_served(chair)))

    async def _list_people(self, asked: WhoIsHere) -> None:
        self.chair.open(Reader("At the table", await asked.run(self.chair.session), 64))


def _has_company(chair: Chair[Any]) -> bool:
    return not nobody_else(chair.view)


def _is_served(chair: Chair[Any]) -> bool:
    hosting = chair.window.hosting
    return not chair.window.local or bool(hosting and hosting.route_of(chair.session.table))


def _lets_people_in(chair: Chair[Any]) -> bool:
    return (chair.view.me.gm or chair.view.me.host) and (not chair.window.local or bool(chair.window.hosting))


def _host_form(chair: Chair[Any], fields: Mapping[str, Any]) -> Dialog:
    from screens.hosting.route_form import RouteForm

    return RouteForm(chair)


def _invite_form(chair: Chair[Any], fields: Mapping[str, Any]) -> Dialog:
    from screens.hosting.invitation import InviteForm

    return _host_form(chair, {}) if chair.window.hosting and not _is_served(chair) else InviteForm(chair)


def _character_picker(chair: Chair[Any], fields: Mapping[str, Any]) -> Dialog:
    from screens.hosting.choosing import CharacterPicker

    return CharacterPicker(chair)
