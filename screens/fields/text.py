"""Fields that hold words: a line, a file's name, or paragraphs."""

import os
from collections.abc import Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from matinee.commands.file_names import paths_starting
from matinee.games.core.kinds import Option
from matinee.text import ranked
from screens.fields.editor import is_local
from screens.fields.field import Entry, Field
from screens.fields.listing import ListField, Options


class _Words(Field[str]):
    editor: Entry

    @property
    def value(self) -> str:
        return self.editor.text

    @value.setter
    def value(self, value: str) -> None:
        if value != self.value:
            self.editor.set_text(value)
            self.refresh_options()

    @property
    def draft(self) -> object:
        return self.value

    @draft.setter
    def draft(self, draft: object) -> None:
        if isinstance(draft, str):
            self.value = draft

    def _edited(self) -> None:
        self.post_message(self.Changed(self))


class ProseField(_Words):
    def __init__(
        self, label: str, value: str = "", help: str = "", *, placeholder: str = "", id: str | None = None
    ) -> None:
        self.editor = Entry(value, placeholder, self._edited, one_line=False)
        super().__init__(label, self.editor, help, id)


class TextField(ListField[str], _Words):
    """One line. Suggestions are listed with none highlighted, so that Enter still sends what was typed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "suggest", "suggestion", priority=True, id="text.suggest")
    ]

    def __init__(
        self,
        label: str,
        value: str = "",
        help: str = "",
        *,
        suggest: Options[object] = (),
        placeholder: str = "",
        id: str | None = None,
    ) -> None:
        self.editor = Entry(value, placeholder, self._edited, one_line=True)
        self.editor.shared = " "
        super().__init__(label, self.editor, suggest, help, id)
        # The suggestions that the right arrow is stepping through.
        self._stepping: list[str] = []

    @property
    def typing(self) -> bool:
        return bool(self.value)

    def rows(self) -> Sequence[Option[Any]]:
        found = ranked(self.value, self.options, lambda option: option.label)
        return [Option(each.label, each.label, each.note) for each in found if each.label != self.value]

    def take(self, option: Option[Any]) -> None:
        self.editor.rewrite(option.value)
        self.close_list()

    def redraw(self) -> None:
        self.is_open = self.is_open and bool(self.rows())
        super().redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "suggest":
                return self.editor.cursor_at_end_of_text and bool(self._upcoming())
            case "browse_or_tick":
                return not self.typing and bool(self.rows())
        return super().check_action(action, parameters)

    def action_suggest(self) -> None:
        upcoming = self._upcoming()
        self.take(Option(upcoming[0], ""))
        self._stepping = upcoming

    def _upcoming(self) -> list[str]:
        if len(self._stepping) > 1 and self._stepping[0] == self.value:
            return [*self._stepping[1:], self.value]
        texts, lit = [row.value for row in self.rows()], self.lit
        at = texts.index(lit.value) if lit and lit.value in texts else 0
        return texts[at:] + texts[:at]

    def _edited(self) -> None:
        super()._edited()
        self._stepping = []
        if self.value:
            self.open_list(None)
        else:
            self.close_list()


class PathField(TextField):
    """A file's name. The names on this machine are offered only to the person who sits at it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", "complete", priority=True, show=False, id="path.complete")
    ]

    def __init__(
        self,
        label: str,
        value: str = "",
        help: str = "",
        *,
        suffixes: Sequence[str] = (),
        placeholder: str = "",
        id: str | None = None,
    ) -> None:
        super().__init__(label, value, help, placeholder=placeholder, id=id)
        self._suffixes = tuple(suffix.lower() for suffix in suffixes)

    def rows(self) -> Sequence[Option[Any]]:
        if not is_local(self.app):
            return []
        folder = self.value.rfind(os.sep) + 1
        return [Option(path, path[folder:]) for path in paths_starting(self.value, self._suffixes)]

    def take(self, option: Option[Any]) -> None:
        super().take(option)
        if self.value.endswith(os.sep):
            self.open_list(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "complete":
            return self.is_open and len(self._completed()) > len(self.value)
        return super().check_action(action, parameters)

    def action_complete(self) -> None:
        self.editor.rewrite(self._completed())

    def _completed(self) -> str:
        rows = [self.lit] if self.lit else self.rows()
        return os.path.commonprefix([str(row.value) for row in rows])  # noqa: RUF071 (letter by letter is meant)
