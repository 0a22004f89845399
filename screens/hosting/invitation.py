"""Asking whom to invite, and showing the message to send them."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from matinee.commands.moves.people import free_characters
from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.hosting.commands import InviteFriend
from matinee.hosting.invites import Invitation
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.dialog import Reader
from screens.widgets.fields import ChoiceField, Field, TextField
from screens.widgets.lines import Hint, Lines, wrap_all


class InviteForm(MoveForm[Any]):
    title = "Invite a friend"
    verb = "make the invite"

    def __init__(self, chair: Chair[Any]) -> None:
        super().__init__(chair)
        self._name = TextField("Their name", help="Someone invited before gets a new code for the same seat.")
        self._seat = ChoiceField("They will", [Option("player", "play"), Option("spectator", "watch")])
        self._character = ChoiceField(
            "As",
            lambda: [
                Option("", "they choose"),
                *(Option(each.id, each.name) for each in free_characters(chair.view)),
            ],
        )

    def fields(self) -> Sequence[Field]:
        return [self._name, self._seat, *[self._character] * (self._seat.value == "player")]

    def summary(self, width: int, height: int) -> Lines:
        hosting = self.chair.window.hosting
        route = hosting and hosting.route_of(self.chair.session.table)
        if not route:
            return []
        listening = Text(f"Listening on {route.listening()}. /host changes that.", "good")
        return wrap_all(filter(None, (listening, Text(route.warning(), "warn"))), width)

    def move(self) -> Move:
        character = self._character.value if self._character in self.fields() else ""
        return InviteFriend(self._name.value, self._seat.value, character)


class InvitationBox(Reader):
    """It has no border, so that the message can also be selected with the mouse."""

    bare = True

    def __init__(self, invitation: Invitation, *, served: bool) -> None:
        super().__init__("", self._text)
        self._invitation = invitation
        self._warnings = [
            *invitation.warnings,
            *["The table is not open yet: /host opens it."] * (not served),
        ]
        self._copied = False

    def hints(self) -> Sequence[Hint]:
        return [("c", "copy"), *super().hints()]

    async def press(self, key: str) -> None:
        if key == "c":
            self.window.copy(self._invitation.message)
            self._copied = True
        else:
            await super().press(key)

    def _text(self, width: int) -> Lines:
        invitation = self._invitation
        message = Text(invitation.message)
        message.highlight_words((invitation.line, invitation.code), "key")
        heading = f"Send this to {invitation.player} alone. The code is shown only this once."
        if self._copied:
            heading = "Copied. If nothing pastes, hold Shift (Fn on a Mac) and select it with the mouse."
        warnings = (Text(warning, "warn") for warning in self._warnings)
        return wrap_all([Text(heading, "title"), *warnings, Text("─" * width, "border"), message], width)
