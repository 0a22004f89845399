"""The table page: a header, the panes, what the table awaits, and the prompt."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from matinee.commands.moves.solo import hint_of, prompt_of
from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.refusals import Malformed
from matinee.games.core.view import View
from matinee.hosting.commands import add_session_commands
from matinee.session import Session
from matinee.storage.store import Change
from screens.game import Action, load_screen
from screens.hosting.company import Company
from screens.table import margins, tools
from screens.table.chair import Chair
from screens.table.panes import CAST, PANE_NAMES, STAGE, STORY, Panes
from screens.table.prompt import CommandLine
from screens.widgets.dialog import Page
from screens.widgets.layout import Hint, Lines, fit, hand_out_voices, joined, overlaid
from screens.widgets.picker import Item, Picker
from screens.window import Window

_ANIMATION_FRAMES, _FRAME_SECONDS = 8, 0.04
_LEAST_PANE_ROWS = 3
_ROW_KEYS = {"up": -1, "k": -1, "down": 1, "j": 1}
_PAGE_KEYS = {"pageup": -5, "pagedown": 5}


class TablePage(Page):
    def __init__(
        self, session: Session, window: Window, after_leaving: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        self.window, self._after_leaving = window, after_leaving
        self.chair: Chair[Any] = Chair(session, window)
        self.screen = load_screen(session.table.about.game)(self.chair)
        self.mood = session.table.about.game
        self.company = Company(self.chair)
        self.panes, self.prompt = Panes(self.screen), CommandLine(self.chair)
        self._other_prompt: CommandLine | None = None
        self.actions = [*self.screen.actions, *tools.actions(self), *self.company.actions]
        self.chair.forms.update({**tools.forms(self), **self.company.forms, **self.screen.forms})
        self.chair.handlers[tools.ChooseLook] = partial(tools.take_theme, window)
        session.commands.add(*tools.COMMANDS)
        add_session_commands(session, local=window.local)
        # A GM starts on the keys. Everyone else just starts typing.
        self.typing = not self.chair.view.me.gm or bool(self.prompt.text)
        self._seen = self.chair.view
        self._story_end = self._seen.story.end
        self._body: tuple[tuple[object, ...], View[Any], Lines] | None = None
        self._animation: asyncio.Task[None] | None = None
        self._unsubscribe = session.table.subscribe(self._table_changed)
        self.company.arrive()

    @property
    def notice(self) -> str:
        return self.chair.notice

    async def leave(self) -> None:
        self._end_animation()
        self._unsubscribe()
        self.chair.session.leave()
        if self._after_leaving:
            await self._after_leaving()

    def toggle_players_view(self) -> None:
        """Each view has its own prompt, since the lines in a history may be secret."""
        self.chair.session.screened = not self.chair.session.screened
        self.prompt, self._other_prompt = self._other_prompt or CommandLine(self.chair), self.prompt

    def draw(self, width: int, height: int) -> Lines:
        view = self.chair.view
        players = (each.name for each in view.cast if each.playable and each.audience.everyone)
        hand_out_voices((view.rules.gm_title, *players))
        note = self.screen.prompt_note(view, self.prompt.text)
        focused = self.typing and not self.window.dialogs
        prompt = self.prompt.draw(width, focused=focused, note=note, invitation=self.screen.invitation(view))
        cue = margins.cue_lines(self._cue(), hint_of(view), width, height // 3, typing=self.typing)
        message = margins.message_lines(self.error, self.chair.notice, width)[: height // 3]
        below = [*cue, *message, *prompt][-(height - 1 - _LEAST_PANE_ROWS) :]
        header = margins.header(view, self.company.status(width), width, screened=self.chair.session.screened)
        lines = [header, *self._panes(view, width, height - 1 - len(below)), *below]
        # Completions float over the panes, so that typing a command does not lay them out at every key.
        offers = self.prompt.draw_offers(width - 2) if focused and not message else []
        floating = [fit(joined(" ", line), width, "panel") for line in offers]
        floating = [fit("─" * width, width, "border"), *floating][-(height - len(prompt)) :] if offers else []
        return overlaid(lines, floating, 0, height - len(prompt) - len(floating))

    def hints(self) -> Sequence[Hint]:
        offered = [action for action in self.actions if action.in_footer and action.offered(self.chair)]
        if not self.typing:
            return [*((action.key, action.label) for action in offered), ("?", "help")]
        anywhere = [(action.key, action.label) for action in offered if len(action.key) > 1]
        if self.prompt.text.startswith("/"):
            return [("enter", "send"), ("tab", "complete"), ("escape", "clear"), ("f1", "help")]
        first = [("enter", "send")] if self.prompt.text else [("/", "command")]
        return [*first, *anywhere, ("escape", "keys"), ("ctrl+p", "menu"), ("f1", "help")]

    def paste(self, text: str) -> None:
        self.typing = True
        self.prompt.paste(text)

    async def press_anywhere(self, key: str) -> bool:
        self._end_animation()
        self.chair.notice = ""
        self.chair.selected = self.chair.selected if self.typing else self.panes.selected(self.chair.view)
        self.chair.session.table.presence.keep_soon()
        await self.screen.notice_key(key)
        return tools.press_anywhere(self, key)

    async def press(self, key: str) -> None:
        if (len(key) > 1 or not self.typing) and await self.act(key):
            return
        if key in _PAGE_KEYS:
            self._scroll(
                self.panes.current if self.panes.single or not self.typing else STORY, _PAGE_KEYS[key]
            )
        elif self.typing:
            await self._press_in_prompt(key)
        else:
            self._press_in_panes(key)

    def key_for(self, label: str) -> str:
        """The key that an action is on, which the settings file may have moved."""
        return next((action.key for action in self.actions if action.label == label), "")

    async def act(self, key: str) -> bool:
        """Run the action on a key, if there is one. One that is not offered says why."""
        bound = [action for action in self.actions if action.key == key and action.when(self.chair)]
        if bound:
            await self.run(next((action for action in bound if action.offered(self.chair)), bound[0]))
        return bool(bound)

    async def run(self, action: Action) -> None:
        if action.run is None:
            assert action.move is not None, "an action has a move or a function"
            self.chair.open_form(action.move)
        elif (pending := action.run(self.chair)) is not None:
            await pending

    async def click(self, tag: str, value: str) -> None:
        if tag in ("pane", "cast"):
            self.typing, self.panes.current = False, CAST if tag == "cast" else int(value)
            self.chair.selected = value if tag == "cast" else self.chair.selected
        elif tag == "prompt":
            self.typing = True
        elif tag == "choice":
            await self._choose(int(value))
        elif tag == "item" and int(value) < len(offered := self.prompt.completions()):
            self.prompt.set(offered[int(value)].line)
        elif tag == "press":
            await self.window.press(value)

    async def scroll(self, direction: int, tags: dict[str, str]) -> None:
        self._scroll(int(tags.get("pane", STORY)), direction)

    async def _press_in_prompt(self, key: str) -> None:
        if key == "enter":
            if not self.prompt.take_chosen():
                await self._send()
        elif key == "escape" and self.prompt.text.startswith("/"):
            self.prompt.put_away(
                self.prompt.text, secret=self.chair.session.commands.is_secret(self.prompt.text)
            )
            self.typing = not self.chair.view.me.gm
        elif key == "escape":
            self.typing = False
        elif not self.prompt.press(key) and not self.prompt.text.startswith("/"):
            self._turn_pane(key)

    def _press_in_panes(self, key: str) -> None:
        if key in ("enter", "/"):
            self.typing = True
            if key == "/":
                self.prompt.start_command()
        elif key == " " and (cue := self._cue()) and cue.choices:
            items = [Item(choice, choice.label) for choice in cue.choices]
            self.window.open(Picker(cue.text, items, self._answer))
        elif key in ("1", "2", "3", "4"):
            self.panes.current = int(key)
        elif key in _ROW_KEYS:
            self._scroll(self.panes.current, _ROW_KEYS[key])
        elif key in ("escape", "end"):
            self.panes.story.follow_end()
            self.panes.enlarged, self.panes.current = False, self.panes.current if key == "end" else STAGE
            self.chair.refresh()
        else:
            self._turn_pane(key)

    def _turn_pane(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self.panes.current = (self.panes.current - (0 if key == "tab" else 2)) % len(PANE_NAMES) + 1

    def _scroll(self, pane: int, rows: int) -> None:
        self.panes.scroll(pane, self.chair.view, rows)
        self.chair.refresh()

    async def _send(self) -> None:
        line, cue = self.prompt.text, self._cue()
        numbers = [str(number) for number in range(1, len(cue.choices) + 1)] if cue else []
        if numbers and line.strip() in ("", *numbers):
            await self._choose(int(line.strip() or 1) - 1)
            self.prompt.set("")
            self.typing = not self.chair.view.me.gm
        elif numbers and re.fullmatch("[0-9]", line.strip()):
            raise Malformed(f"There is no choice {line.strip()}.")
        elif line.strip():
            secret = self.chair.session.commands.is_secret(line)
            await self.chair.type(line, lambda: self.prompt.put_away(line, secret=secret))
            self.panes.story.follow_end()
            self.chair.refresh()

    async def _choose(self, index: int) -> None:
        if (cue := self._cue()) and index < len(cue.choices):
            await self._answer(cue.choices[index])

    async def _answer(self, choice: Choice) -> None:
        await self.chair.choose(choice)

    def _cue(self) -> Prompt | None:
        view = self.chair.view
        return self.company.cue() or prompt_of(view)

    def _panes(self, view: View[Any], width: int, height: int) -> Lines:
        chair, panes = self.chair, self.panes
        key = (
            width,
            height,
            self.typing,
            panes.current,
            panes.enlarged,
            chair.selected,
            chair.progress,
            chair.refreshes,
        )
        if self._body is None or self._body[0] != key or self._body[1] is not view:
            self._body = (key, view, panes.draw(view, width, height, focused=not self.typing))
        return self._body[2]

    def _table_changed(self, change: Change) -> None:
        if change == "entry":
            before, self._seen = self._seen, self.chair.view
            self._follow_news(before, self._seen)
            self.company.entry_made()
        self.window.redraw()

    def _follow_news(self, before: View[Any], after: View[Any]) -> None:
        news = [shown.line.kind for shown in islice(after.story.forward(self._story_end), 50)]
        self._story_end = after.story.end
        if "result" in news:
            self.panes.rewind_stage()
        # With room for one pane, it shows whichever has the news, unless the person went elsewhere.
        if (
            news
            and self.panes.single
            and self.panes.current in (STAGE, STORY)
            and not self.panes.story.anchor
        ):
            self.panes.current = STAGE if "result" in news and "heading" not in news else STORY
        if self.window.animated and self.screen.animates(before, after):
            self._end_animation()
            self.chair.progress = 0.0
            self._animation = asyncio.create_task(self._animate())

    async def _animate(self) -> None:
        for frame in range(1, _ANIMATION_FRAMES + 1):
            await asyncio.sleep(_FRAME_SECONDS)
            self.chair.progress = frame / _ANIMATION_FRAMES
            self.window.redraw()

    def _end_animation(self) -> None:
        if self._animation:
            self._animation.cancel()
        self._animation, self.chair.progress = None, 1.0
