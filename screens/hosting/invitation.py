"""Asking whom to invite, and showing the message to send them."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from matinee.commands.moves.people import free_characters
from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.seats import Role
from matinee.hosting.commands import InviteFriend
from matinee.hosting.invites import Invitation
from screens.controller import Controller
from screens.dialogs.dialog import Reader
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.text import TextField
from screens.forms.move_form import MoveForm
from screens.widgets.lines import Lines, wrap_all


class InviteForm(MoveForm):
    heading = "Invite a friend"
    verb = "make the invite"

    def __init__(self, table: Controller) -> None:
        super().__init__(table)
        self._typed_name = TextField(
            "Their name", help="Someone invited before gets a new code for the same seat."
        )
        self._seat = ChoiceField[Role]("They will", [Option("player", "play"), Option("spectator", "watch")])
        self._character = ChoiceField(
            "As",
            lambda: [
                Option("", "they choose"),
                *(Option(each.id, each.name) for each in free_characters(table.view)),
            ],
        )

    def fields(self) -> Sequence[AnyField]:
        return [self._typed_name, self._seat, *[self._character] * (self._seat.value == "player")]

    def summary(self, width: int, height: int) -> Lines:
        hosting = self.table.app.hosting
        route = hosting and hosting.route_of(self.table.session.table)
        if not route:
            return []
        listening = Text(f"Listening on {route.listening()}. /host changes that.", "good")
        return wrap_all(filter(None, (listening, Text(route.warning(), "warn"))), width)

    def move(self) -> Move:
        character = self._character.chosen if self._character in self.fields() else ""
        return InviteFriend(self._typed_name.value, self._seat.chosen, character)


class InvitationBox(Reader):
    CSS_PATH = "hosting.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "copy", id="invitation.copy"),
        Binding("Y", "copy", "copy", show=False, id="reader.copy"),
    ]

    def __init__(self, invitation: Invitation, *, served: bool) -> None:
        super().__init__(f"Send this to {invitation.player} alone", self._text)
        self._invitation = invitation
        self._warnings = [
            *invitation.warnings,
            *["The table is not open yet: /host opens it."] * (not served),
        ]

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._invitation.message)
        self.app.tell("Copied. If nothing pastes, select it with Shift held (Fn on a Mac).")

    def _text(self, width: int) -> Lines:
        invitation = self._invitation
        message = Text(invitation.message)
        message.highlight_words((invitation.line, invitation.code), "key")
        once = Text("The code is shown only this once.", "title")
        warnings = (Text(warning, "warn") for warning in self._warnings)
        return wrap_all([once, *warnings, Text("─" * width, "border"), message], width)
