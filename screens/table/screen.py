"""The screen of a table: a header, four panes, what the table awaits, and the command line."""

from collections.abc import Mapping
from importlib import import_module
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import OptionList

from matinee.commands.moves.looks import Help, Rules
from matinee.commands.moves.macros import RunMacro
from matinee.commands.moves.solo import hint_of, prompt_of
from matinee.commands.moves.talk import Say
from matinee.games.core.aside import Aside
from matinee.games.core.game import game_of
from matinee.games.core.kinds import Option
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Refusal
from matinee.games.core.view import View
from matinee.hosting.commands import add_session_commands
from matinee.hosting.prompts import people_prompt
from matinee.session import Session
from matinee.storage.store import Change
from matinee.text import shortened
from screens.actions import S
from screens.base_app import BaseApp
from screens.controller import Controller, Given
from screens.dialogs.dialog import Reader
from screens.dialogs.picker import Picker
from screens.forms.move_form import FormMaker
from screens.hosting.company import Company
from screens.page import TableChanged
from screens.panes.panes import STAGE, STORY, Panes
from screens.table.awaiting import Awaiting
from screens.table.command_line import CommandLine
from screens.table.commands import COMMANDS, ChooseLook
from screens.table.forms import table_forms
from screens.table.header import TableHeader
from screens.table.keyed_screen import KeyedScreen
from screens.table.offers import Offers
from screens.table.playback import Playback
from screens.table.sending import Sender
from screens.widgets.drawing import Drawing, content_of
from screens.widgets.footer import KeyFooter
from screens.widgets.lines import joined

_LINE_KINDS: Mapping[type[Move], str] = {Say: "narration", Aside: "table talk"}


class TableScreen(KeyedScreen[S]):
    """Each game's `screen.py` has a subclass, named `SCREEN`, that gives `ACTIONS` and `make_panes`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "write", "narrate", show=False, id="table.write"),
        Binding("slash", "command", "command", show=False, id="table.command"),
        Binding("space", "answer", "answer", show=False, id="table.answer"),
        Binding("escape", "leave_line", "keys", id="table.leave_line"),
        Binding("escape", "back", "back", show=False, id="table.back"),
        Binding("tab", "turn(1)", "next pane", show=False, id="table.next_pane"),
        Binding("shift+tab", "turn(-1)", "previous pane", show=False, id="table.previous_pane"),
        Binding("pageup", "page(-5)", "page up", show=False, id="table.page_up"),
        Binding("pagedown", "page(5)", "page down", show=False, id="table.page_down"),
    ]
    AUTO_FOCUS = ""
    # What a plain line is called, by the move that the game makes of it.
    line_kinds: ClassVar[Mapping[type[Move], str]] = {}

    def __init__(self, session: Session, app: BaseApp) -> None:
        super().__init__()
        self.table = table = Controller[S](session, app, self)
        session.commands.add(*COMMANDS)
        add_session_commands(session, local=app.local)
        table.handlers[ChooseLook] = self._take_theme
        table.handlers[RunMacro] = lambda macro: table.run_macro(macro.name)
        self.company = Company(table)
        self.panes = self.make_panes()
        self.header, self.awaiting, self.offers = TableHeader(table), Awaiting(), Offers()
        self.line = CommandLine(table, self.offers)
        self._sender = Sender(table, self.line, self.awaiting, self.line_becomes)
        self._shared_forms = table_forms(self.make_panes, self._show_line)
        self._playback = Playback(table, self.panes, self.show_view)
        self._unsubscribe = session.table.subscribe(self._table_changed)

    # What a game gives.

    def make_panes(self) -> Panes[S]:
        raise NotImplementedError

    def forms(self) -> Mapping[type[Move], FormMaker]:
        """The game's hand-made forms. Import them here, so that a table opens without them."""
        return {}

    def action_start_roll(self) -> None:
        """Open the game's usual form for a roll or a hand."""

    def action_edit_selected(self) -> None:
        """Edit whoever is under the cast's cursor, be they a character or the GM's."""

    def invitation(self, view: View[S]) -> str:
        """What the empty command line asks for, where that is not narration."""
        return ""

    def line_label(self, view: View[S], draft: str) -> str:
        """What the command line calls a plain line."""
        return self.line_becomes(draft)

    def line_note(self, view: View[S], draft: str) -> Text | None:
        """A few cells at the right of the command line, such as a length gauge."""
        return None

    # The screen itself.

    @property
    def typing(self) -> bool:
        return self.focused is self.line.editor

    def compose(self) -> ComposeResult:
        # A GM starts outside the prompt, where letters are shortcuts. Everyone else starts in it.
        self._show_margins(typing=not self.table.view.me.gm or bool(self.line.text))
        yield from (self.header, self.panes, self.awaiting, self.message_line, self.line, KeyFooter())

    def on_mount(self) -> None:
        self._give_keys(typing=not self.table.view.me.gm or bool(self.line.text))
        if self.app.local:
            try:
                self.rebind_keys()
            except Refusal as refusal:
                self.message_line.say(f"{refusal} The usual keys hold for now.", error=True)
        self.company.arrive()

    def on_unmount(self) -> None:
        self._unsubscribe()
        self.table.session.leave()

    def has_own_form(self, move: type[Move]) -> bool:
        return move is Help or move in self._shared_forms or move in self.forms()

    def make_form(self, move: type[Move], given: Given) -> Screen[None]:
        from screens.forms.derived import DerivedForm

        if move is Help:
            return self._help()
        maker = self.forms().get(move) or self._shared_forms.get(move)
        return maker(self.table, given) if maker else DerivedForm(self.table, move, given)

    def line_becomes(self, text: str) -> str:
        view = self.table.view
        move = (
            Aside(text) if view.me.role == "spectator" else game_of(view).narration(view, text) or Say(text)
        )
        return {**_LINE_KINDS, **self.line_kinds}.get(type(move), "narration")

    def refresh_panes(self) -> None:
        self._playback.show_latest()

    def show_view(self, view: View[S]) -> None:
        self.panes.show(view)
        self.header.redraw()
        self._show_margins(typing=self.typing)
        self.refresh_bindings()

    def before_input(self, event: events.Event) -> None:
        super().before_input(event)
        if self._playback.animating:
            self._playback.finish()
        if not self.typing and self.app.screen is self:
            self.table.selected = self.panes.cast.cursor
        self.company.note_progress()

    def show_help(self) -> None:
        if not any(
            isinstance(screen, Reader) and screen.heading == "Help" for screen in self.app.screen_stack
        ):
            self.table.open(self._help())

    def show_rules(self) -> None:
        rules = self.make_form(Rules, {})
        if not any(type(screen) is type(rules) for screen in self.app.screen_stack):
            self.table.open(rules)

    def on_table_changed(self, event: TableChanged) -> None:
        if event.change == "entry":
            # Under a whole screen the panes wait, and catch up as it closes.
            if self.is_current:
                self._playback.follow_news()
            self.company.entry_made()
        else:
            self.header.redraw()
        if event.change == "trouble":
            self.company.tell_of_trouble()

    def on_resize(self) -> None:
        self._show_margins(typing=self.typing)

    def on_screen_resume(self) -> None:
        # /as may have changed whom I act as, and that saves no entry to announce it.
        if not self._playback.animating and self.table.view is not self._playback.shown:
            self._playback.follow_news()

    @on(events.DescendantFocus)
    @on(CommandLine.Edited)
    def _follow_line(self) -> None:
        self._sender.note_edit()
        self._show_margins(typing=self.typing)

    async def on_editor_submitted(self) -> None:
        with self.app.refusals_shown():
            if self.line.take_chosen():
                return
            self.offers.hide()
            if await self._sender.send() and self.table.view.me.gm:
                self._give_keys(typing=False)
            self.panes.story.follow_end()
            self._playback.follow_news()

    async def on_drawing_clicked(self, event: Drawing.Clicked) -> None:
        if event.tag == "choice" and (choice := self.awaiting.numbered.get(int(event.value))):
            with self.app.refusals_shown():
                await self.table.choose(choice)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.line.action_complete()

    def on_key(self, event: events.Key) -> None:
        """An unbound letter starts a line in the prompt, so that the rest of the word runs no shortcuts."""
        bound = any(key == event.character for key, _ in self.live_keys()) or event.key in ("j", "k")
        if not self.typing and event.is_printable and (event.character or "").isalpha() and not bound:
            event.stop()
            self.action_write()
            self.line.editor.insert(event.character or "")

    def on_paste(self, event: events.Paste) -> None:
        if not self.typing:
            self.action_write()
            self.line.editor.post_message(events.Paste(event.text))

    def action_write(self) -> None:
        self._give_keys(typing=True)

    def action_command(self) -> None:
        self.action_write()
        self.line.start_command()

    def action_answer(self) -> None:
        if (prompt := self.awaiting.prompt) and prompt.choices:
            self.table.open(
                Picker(prompt.text, [Option(each, each.label) for each in prompt.choices], self.table.choose)
            )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.typing if action == "leave_line" else super().check_action(action, parameters)

    def action_leave_line(self) -> None:
        is_command = self.line.text.startswith("/")
        if is_command:
            self.line.put_away(self.line.text, secret=self.table.session.commands.is_secret(self.line.text))
        self._give_keys(typing=is_command and not self.table.view.me.gm)

    def action_back(self) -> None:
        self.panes.story.follow_end()
        self.panes.enlarged, self.panes.current = False, STAGE
        self.panes.stage.put_free_roll_away()
        self.panes.show_stage(self.panes.stage.view)

    def action_turn(self, step: int) -> None:
        self.panes.action_turn(step)

    def action_page(self, rows: int) -> None:
        self.panes.by_number[self.panes.current if self.panes.cramped else STORY].scroll_by(rows)

    def action_enlarge(self) -> None:
        self.panes.enlarged = not self.panes.enlarged

    def action_players_view(self) -> None:
        # Whatever is open above the table may show secrets.
        self._close_all_above()
        self.table.session.screened = not self.table.session.screened
        self.line.take_up_draft()
        self.refresh_panes()

    def _close_all_above(self) -> None:
        while self.app.screen is not self:
            self.app.pop_screen()

    def _give_keys(self, *, typing: bool) -> None:
        self.set_focus(self.line.editor if typing else self.panes, scroll_visible=False)

    def _show_margins(self, *, typing: bool) -> None:
        view, text = self._playback.shown, self.line.text
        prompt = people_prompt(view) or prompt_of(view) or self.company.session_prompt(view)
        self.awaiting.show(prompt, hint_of(view), typing=typing)
        usual = "to write, / for a command" if self.app.size.width >= 56 else "to write"
        invitation = self.invitation(view) or f"Type {usual}" if typing else f"Enter {usual}"
        is_command = text.startswith("/") and not text.startswith("//")
        becomes = joined("command" if is_command else self.line_label(view, text.strip() or "…"))
        if chosen := next(
            (each for n, each in self.awaiting.numbered.items() if str(n) == text.strip()), None
        ):
            becomes = joined(shortened(chosen.label, 20))
        elif note := self.line_note(view, text):
            becomes = joined(becomes, " ", note)
        self.line.label(view.speaker, invitation, content_of(becomes, self.app.inks))

    def _help(self) -> Reader:
        from screens.table.help import TableHelp

        return TableHelp(self.table, self.live_keys(), typing=self.typing)

    def _show_line(self, position: int) -> None:
        self._close_all_above()
        self.panes.current = STORY
        self.panes.story.jump_to(position)

    async def _take_theme(self, chosen: ChooseLook) -> None:
        self.app.tell_of_theme(chosen.theme)
        self.app.preferences["theme"] = chosen.theme
        self.app.apply_look()

    def _table_changed(self, change: Change) -> None:
        """This runs in the store's task, so it only posts."""
        # Any message to Textual's blank screen, at the bottom, has it repaint the whole of the top one.
        for screen in self.table.app.screen_stack[1:]:
            screen.post_message(TableChanged(change))


def table_screen(session: Session, app: BaseApp) -> TableScreen:
    """The screen of whichever game the table plays, in that game's own look."""
    game = session.table.about.game
    app.usual_theme = game
    app.apply_look()
    screen: TableScreen = import_module(f"screens.{game}.screen").SCREEN(session, app)
    return screen
