"""An Admiral Bulletin table: its keys, its panes and what its command line says."""

from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual import events

from matinee.commands.moves.people import HOST
from matinee.commands.moves.talk import Mend
from matinee.games.bulletin.moves.characters import AddAuthor, AddAuthors, ComeBack, MarkAway, Rename
from matinee.games.bulletin.moves.drafting import Roll
from matinee.games.bulletin.moves.game_sheet import SetTitle, WriteLocation
from matinee.games.bulletin.moves.looks import Read
from matinee.games.bulletin.moves.speaking import EASY_BREATH, Award, Pass, Speak
from matinee.games.bulletin.moves.threads import Return
from matinee.games.bulletin.rules.authors import alone, host_lacks_an_author, is_awaited, own_author
from matinee.games.bulletin.rules.awesome import line_to_award
from matinee.games.bulletin.rules.locations import writing_locations
from matinee.games.bulletin.state import Author, State
from matinee.games.bulletin.text.terms import duration_text
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal, Refusal
from matinee.games.core.view import View
from screens.actions import Action
from screens.bulletin.cast import Authors, GameSheet
from screens.bulletin.stage import BookStage
from screens.controller import Controller
from screens.forms.move_form import FormMaker
from screens.page import TableChanged
from screens.panes.panes import Panes
from screens.table.screen import TableScreen
from screens.widgets.lines import joined

_GAUGE_CELLS = 8


async def _award(table: Controller[State]) -> None:
    await table.send(Award(line=line_to_award(table.view)))


def _list_choices(table: Controller[State]) -> None:
    from screens.bulletin.forms.lists import choices_list

    table.open(choices_list(table))


def _list_backstories(table: Controller[State]) -> None:
    from screens.bulletin.forms.lists import one_of

    table.open(one_of(Return, "End whose flashback or monologue?", table, {}))


def _holding_up(table: Controller[State]) -> list[Author]:
    """The awaited authors whose players are not connected. A free one is the host's to run."""
    view, here = table.view, {table.session.person, *table.session.table.presence.here}
    players = ((author, view.roster.player_of(author.id)) for author in view.game.awaited)
    return [author for author, player in players if (player.id if player else HOST) not in here]


def _is_speaking(table: Controller[State]) -> bool:
    return table.view.game.step == "story" and is_awaited(table.view)


def _may_cut_in(table: Controller[State]) -> bool:
    return not _is_speaking(table) and not Return.barred(table.view)


def _begun(table: Controller[State]) -> bool:
    return table.view.game.chapter > 0


class BulletinScreen(TableScreen[State]):
    CSS_PATH = "bulletin.tcss"
    ACTIONS = (
        Action("f2", "Awesome!", Award, _award),
        Action("f4", "cards", Speak, _list_choices, when=_is_speaking),
        Action("f4", "end backstory", Return, _list_backstories, when=_may_cut_in),
        Action("f5", "mend", Mend, when=_begun),
        Action("f6", "pass", Pass, lambda table: table.send(Pass()), in_footer=False),
        Action("f7", "mark away", MarkAway, when=_holding_up),
        Action("f7", "mark away", MarkAway, in_footer=False),
        Action("b", "book", Read, when=_begun),
        Action("a", "away", MarkAway),
        Action(
            "ctrl+r", "start a roll", Roll, lambda table: table.send(Roll()), in_footer=False, gives_way=True
        ),
    )
    line_kinds: ClassVar[Mapping[type[Move], str]] = {
        Speak: "a breath",
        WriteLocation: "a secret Location",
        AddAuthor: "your pen name",
        AddAuthors: "authors",
        SetTitle: "the title",
    }
    _absentees: tuple[Author, ...] = ()

    def make_panes(self) -> Panes[State]:
        return Panes(Authors(self.table), BookStage(self.table), GameSheet(self.table))

    def forms(self) -> Mapping[type[Move], FormMaker]:
        from screens.bulletin.forms import FORMS

        return FORMS

    def action_edit_selected(self) -> None:
        view, author = self.table.view, self.panes.cast.cursor
        if author and not view.me.runs(author):
            raise Illegal(f"{view.name_of(author)} is not your author to rename.")
        self.table.open_form(Rename, {"author": author})

    def invitation(self, view: View[State]) -> str:
        step, awaited = view.game.step, is_awaited(view)
        if writing_locations(view):
            return "Type a Location" if alone(view) else "Type a Location, or /ooc to chat"
        if host_lacks_an_author(view):
            return "Type your name, or /ooc to chat"
        if not awaited and view.me.role == "player" and (gone := _holding_up(self.table)):
            if deadline := view.game.deadline:
                return f"{gone[0].name} is offline. A turn passes after {duration_text(deadline)}"
            return f"{gone[0].name} is offline. {self.key_for('mark away', typing=True)} marks them away"
        if step == "story" and view.me.characters:
            return "Type a line of the story" if awaited else "Draft your next line, or /ooc to chat"
        if step in ("authors", "title") and alone(view):
            return "Type the title" if step == "title" else "Type names: Ana, Ben, Cy"
        return "Type to chat, / for a command"

    def line_label(self, view: View[State], draft: str) -> str:
        waiting = view.game.step == "story" and view.me.role == "player" and not is_awaited(view)
        return "a draft" if waiting else super().line_label(view, draft)

    def line_note(self, view: View[State], draft: str) -> Text | None:
        if view.game.step != "story" or not view.me.characters or not draft or draft.startswith("/"):
            return None
        if len(draft) > EASY_BREATH:
            return Text("breathe!", "warn")
        used = round(len(draft) / EASY_BREATH * _GAUGE_CELLS)
        return joined(("━" * used, "accent"), ("·" * (_GAUGE_CELLS - used), "dim"))

    def before_input(self, event: events.Event) -> None:
        super().before_input(event)
        view = self.table.view
        # Enter is left to answer "I am back", or it would answer the next question too.
        entered = isinstance(event, events.Key) and event.key == "enter"
        if (author := own_author(view.game, view.roster, view.me)) and author.away and not entered:
            self.call_later(self._come_back, author)

    def on_table_changed(self, event: TableChanged) -> None:
        before, self._absentees = self._absentees, tuple(_holding_up(self.table))
        if event.change == "presence" and before != self._absentees:
            self.refresh_panes()

    def on_mount(self) -> None:
        self._absentees = tuple(_holding_up(self.table))

    async def _come_back(self, author: Author) -> None:
        # The key that was pressed must still do its own job, even if this move is refused.
        with suppress(Refusal):
            await self.table.send(ComeBack(author.id))


SCREEN = BulletinScreen
