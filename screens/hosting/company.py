"""The other people at the table: their keys, their place in the header, and news of them."""

from rich.text import Text
from textual.screen import Screen

from matinee.commands.moves.people import PAUSE_NEWS, Take, nobody_else
from matinee.commands.moves.sessions import NextSession
from matinee.commands.moves.solo import prompt_of
from matinee.games.core.moves import Look, Move, Who, vetted
from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.view import View
from matinee.hosting.commands import InviteFriend, Pause, Resume, TakeHome, WhoIsHere
from matinee.hosting.notices import BellRinger, session_offer, what_was_missed
from screens.actions import Action
from screens.controller import Controller, Given
from screens.dialogs.dialog import Reader
from screens.forms.move_form import FormMaker
from screens.widgets.lines import voice


class OpenHosting(Look, frozen=True):
    """Open the table to friends over SSH, change how they reach it, or stop."""

    word = "host"
    who = Who.GM_OR_HOST


class Company:
    def __init__(self, table: Controller) -> None:
        self._table = table
        self._bell = BellRinger(table.session)
        self._paused = table.view.roster.paused
        table.handlers |= {
            InviteFriend: self._invite,
            WhoIsHere: self._list_people,
            TakeHome: self._take_home,
        }
        if table.app.hosting:
            table.session.commands.add(OpenHosting)
        self._missed = what_was_missed(table.session)
        self._offer, self._move_on_arrival = session_offer(table.session), table.view.last_move

    def session_prompt(self, view: View) -> Prompt | None:
        """The offer of a new game session stands until the next move."""
        if not self._offer or view.last_move != self._move_on_arrival:
            return None
        return Prompt(self._offer, (Choice("start it", NextSession()),), has_default=False)

    def arrive(self) -> None:
        """The table's screen has just been shown."""
        # What the game awaits keeps its place above the command line.
        if self._offer and prompt_of(self._table.view):
            self._table.app.tell(self._offer)
        if self._missed:
            from screens.hosting.catching_up import CatchingUp

            self._table.open(CatchingUp(self._missed))
        self.note_progress()

    def entry_made(self) -> None:
        """Someone's move or talk has just been saved."""
        app = self._table.app
        # A guest's connection may have died unnoticed, so only a key press proves that they have read the
        # screen.
        if app.local:
            self.note_progress()
        was_paused, self._paused = self._paused, self._table.view.roster.paused
        # A box fades the header, and may cover what the table awaits.
        if self._paused != was_paused and app.screen.is_modal:
            app.tell(PAUSE_NEWS if self._paused else "")
        if self._bell.is_due():
            app.bell()

    def tell_of_trouble(self) -> None:
        if self._table.view.me.host:
            self._table.app.tell(self._table.session.table.trouble, error=True)
            self._table.app.bell()

    def note_progress(self) -> None:
        session = self._table.session
        session.table.presence.caught_up(session.person, session.table.ledger.entries)

    async def _invite(self, asked: InviteFriend) -> None:
        from screens.hosting.invitation import InvitationBox

        table = self._table
        invitation = await vetted(asked, table.view).invitation(table.session)
        table.open(InvitationBox(invitation, served=_is_served(table)))

    async def _take_home(self, asked: TakeHome) -> None:
        from screens.hosting.taking_home import ExportBox

        self._table.open(ExportBox(await vetted(asked, self._table.view).lines(self._table.session)))

    async def _list_people(self, asked: WhoIsHere) -> None:
        self._table.open(Reader("At the table", await asked.run(self._table.session)))


def company_status(table: Controller, width: int) -> Text | None:
    """The text at the right of the header."""
    session, roster = table.session, table.view.roster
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
    return Text("open to friends", "good") if _is_served(table) else None


def _has_company(table: Controller) -> bool:
    return not nobody_else(table.view)


def _is_served(table: Controller) -> bool:
    hosting = table.app.hosting
    return not table.app.local or bool(hosting and hosting.route_of(table.session.table))


def _lets_people_in(table: Controller) -> bool:
    return (table.view.me.gm or table.view.me.host) and (not table.app.local or bool(table.app.hosting))


def _host_form(table: Controller, given: Given) -> Screen[None]:
    from screens.hosting.route_form import RouteForm

    return RouteForm(table)


def _invite_form(table: Controller, given: Given) -> Screen[None]:
    from screens.hosting.invitation import InviteForm

    return _host_form(table, {}) if table.app.hosting and not _is_served(table) else InviteForm(table)


def _character_picker(table: Controller, given: Given) -> Screen[None]:
    from screens.hosting.choosing import CharacterPicker

    return CharacterPicker(table)


COMPANY_FORMS: dict[type[Move], FormMaker] = {
    OpenHosting: _host_form,
    InviteFriend: _invite_form,
    Take: _character_picker,
}
COMPANY_ACTIONS: list[Action] = [
    Action("f9", "resume", Resume, lambda table: table.send(Resume()), when=_has_company),
    Action("f8", "pause", Pause, lambda table: table.send(Pause()), when=_has_company),
    Action("I", "invite", InviteFriend, when=_lets_people_in),
    Action(
        "W", "who is here", WhoIsHere, lambda table: table.send(WhoIsHere()), _has_company, in_footer=False
    ),
]
