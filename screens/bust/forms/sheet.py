"""The character screen, for making a character and for changing one later."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace
from rich.text import Text

from matinee.games.bust.moves.characters import SaveSheet
from matinee.games.bust.rules.acting import in_hand
from matinee.games.bust.rules.creation import checked, with_stars
from matinee.games.bust.rules.notation import read_tricks, write_tricks
from matinee.games.bust.rules.random_sheets import rerolled
from matinee.games.bust.sheet import Sheet
from matinee.games.bust.state.table import State
from matinee.text import clean_all, counted
from screens.bust.editor_drawing import draw_help, draw_rows, draw_totals
from screens.bust.editor_rows import Draft, RatedRow, Row, Rows
from screens.table.chair import Chair
from screens.widgets.dialog import Ask, Dialog
from screens.widgets.fields import Field
from screens.widgets.lines import Hint, Lines, filled, joined, window_on, wrap

_ROW_STEPS = {"up": -1, "down": 1, "pageup": -6, "pagedown": 6}
_CELL_STEPS = {"enter": 1, "tab": 1, "shift+tab": -1}
_MOST_UNDOS = 50
# From this height, long text is shown whole even while it is not in hand.
_TALL = 30
# The box keeps this much room, so that it holds still while a sheet is filled in.
_FULL_SHEET_ROWS = 27


class _Buttons(Row):
    def __init__(self) -> None:
        self.save = Field("Save", "Enter saves the character. Any of it can be changed later.")
        self.random = Field("Random", "Enter makes a whole character. A name or Tag that you chose stays.")
        self.restart = Field("Reset", "Enter drops all that is not saved.")
        super().__init__(self.save)

    @property
    def cells(self) -> Sequence[Field]:
        return [self.save, self.random, self.restart]


class CharacterEditor(Dialog):
    """Enter goes on to the next field, so that a newcomer cannot save half a sheet by accident."""

    width = 104

    def __init__(
        self, chair: Chair[State], character: str = "", given: Mapping[str, Any] | None = None
    ) -> None:
        self.chair, self.character = chair, character
        self.title = chair.view.name_of(character) if character else "New character"
        self._buttons = _Buttons()
        self._draft_name = f"bust character {character}".strip()
        self._earlier: list[Draft] = []
        self._rolled = Sheet("")
        # Traits whose player has been asked for a star.
        self._asked: set[str] = set()
        self._top = 0
        self._notice = ""
        draft = self._saved()
        with suppress(KeyError, msgspec.ValidationError):
            draft = msgspec.convert(clean_all(chair.drafts[self._draft_name]), Draft)
            self._notice = "Here is your unsaved draft. Reset, below, drops it."
        typed = {name: value for name, value in (given or {}).items() if name in Sheet.__struct_fields__}
        self._load(replace(draft, sheet=replace(draft.sheet, **typed)))

    def draw(self, width: int, height: int) -> Lines:
        row = self._row
        lines, first, last = draw_rows(self.rows, self.focus, width, in_full=height >= _TALL)
        buttons = Text(" ").join(
            Text(f"[{cell.label}]", f"{'selected' if cell is self.focus else 'bold'} @button:{at}")
            for at, cell in enumerate(self._buttons.cells)
        )
        bar = draw_totals(self.rows, buttons, width)
        help_height = min(5, max(2, height // 6))
        help = draw_help(row, self.focus, width, help_height)
        if self._notice:
            help = wrap(Text(self._notice, "warn"), width)
        room = max(1, min(height - help_height - len(bar) - 1, max(len(lines), _FULL_SHEET_ROWS)))
        if row is self._buttons:
            first = last = self._top
        shown, self._top = window_on(lines, first, last, room, self._top)
        more = " ↓ more " if self._top + room < len(lines) else ""
        rule = joined(("─" * (width - len(more)), "border"), (more, "dim"))
        return [*filled(shown, width, room), rule, *filled(help, width, help_height), *bar]

    def hints(self) -> Sequence[Hint]:
        row = self._row
        enter = self.focus.label.lower() if row is self._buttons else "next"
        return [
            ("enter", enter),
            *([] if enter == "save" else [("ctrl+s", "save")]),
            *self.focus.hints(),
            *(
                [("ctrl+x", "remove")]
                if isinstance(row, RatedRow) and not row.blank
                else [("ctrl+r", "random")]
            ),
            *([("ctrl+z", "undo")] if self._earlier else []),
            ("escape", "back"),
        ]

    def paste(self, text: str) -> None:
        if (row := self._row) is not self._buttons:
            self.focus.paste(text)
            self._settle(row)

    async def press(self, key: str) -> None:
        row, self._notice = self._row, ""
        if key == "enter" and row is self._buttons:
            await self._push(self.focus)
        elif key in ("ctrl+s", "ctrl+r"):
            await self._push(self._buttons.save if key == "ctrl+s" else self._buttons.random)
        elif key == "ctrl+x" and isinstance(row, RatedRow) and not row.blank:
            self._remove(row)
        elif key == "ctrl+z" and self._earlier:
            self._load(self._earlier.pop())
        elif key in _ROW_STEPS:
            self._step_row(row, _ROW_STEPS[key])
        elif key in _CELL_STEPS or (row is self._buttons and key in ("left", "right")):
            cells = [cell for each in self._all for cell in each.cells]
            step = _CELL_STEPS.get(key, 1 if key == "right" else -1)
            self._go(cells[(cells.index(self.focus) + step) % len(cells)])
        elif key == "escape":
            self.close()
            if self._draft_name in self.chair.drafts:
                self.chair.notice = "The sheet is not saved. Your draft will be there when you open it again."
        elif row is not self._buttons:
            was = self.focus.value
            self.focus.press(key)
            if key == "right" and self.focus is row.field and self.focus.value != was:
                self.rows.follow_suggestion(row, was)
            self._settle(row)

    async def click(self, tag: str, value: str) -> None:
        if tag == "row" and int(value) < len(self._all):
            self._go(self._all[int(value)].field)
        elif tag == "button":
            await self._push(self._buttons.cells[int(value)])
        else:
            await super().click(tag, value)

    @property
    def _all(self) -> list[Row]:
        return [*self.rows.all, self._buttons]

    @property
    def _row(self) -> Row:
        return next(row for row in self._all if self.focus in row.cells)

    def _saved(self) -> Draft:
        character = self.chair.view.game.characters.get(self.character)
        if character is None:
            return Draft(Sheet(""))
        return Draft(character.sheet, tuple(trait.name for trait in character.sheet.traits), character.sheet)

    def _load(self, draft: Draft) -> None:
        self.rows = Rows(draft, lambda: self.chair.view.game.house)
        self.focus: Field = self.rows.name
        self._top = 0
        self._keep_draft()

    def _settle(self, row: Row) -> None:
        # Emptying a nameless trait's tricks leaves it only a name to type.
        self.focus = self.focus if self.focus in row.cells else row.field
        self.rows.tidy(keeping=row)
        self._keep_draft()

    def _keep_draft(self) -> None:
        draft = self.rows.draft
        if draft.sheet == (draft.basis or Sheet("")):
            self.chair.drafts.pop(self._draft_name, None)
        else:
            self.chair.drafts[self._draft_name] = msgspec.json.decode(msgspec.json.encode(draft))

    def _go(self, field: Field) -> None:
        self.focus.settle()
        self.focus = field
        self._settle(self._row)

    def _step_row(self, row: Row, step: int) -> None:
        rows = self._all
        at = rows.index(row) + step
        target = rows[at % len(rows) if abs(step) == 1 else max(0, min(at, len(rows) - 1))]
        # Between traits the column is kept, so that values can be balanced with the arrows alone.
        column = (
            row.cells.index(self.focus) if isinstance(row, RatedRow) and isinstance(target, RatedRow) else 0
        )
        self._go(target.cells[min(column, len(target.cells) - 1)])

    def _remember(self) -> None:
        self._earlier = [*self._earlier, self.rows.draft][-_MOST_UNDOS:]

    def _remove(self, row: RatedRow) -> None:
        self._remember()
        following = self._all[self._all.index(row) + 1]
        self.rows.rated.remove(row)
        self._go(following.field)
        self._notice = f"{row.name.value} is removed. ctrl+z brings it back."

    async def _push(self, button: Field) -> None:
        if button is self._buttons.save:
            return await self._save()
        self._remember()
        if button is self._buttons.restart:
            return self._load(self._saved())
        view = self.chair.view
        taken = [each.name for each in view.cast]
        sheet, self._rolled = rerolled(
            Random(), view.game.house.budgets, taken, self.rows.sheet, self._rolled
        )
        self._load(Draft(sheet, (), self.rows.basis))
        self.focus = self._buttons.save
        # The best of a random character may be cut short or below the fold.
        self._notice = f"{sheet.concept} Issue: {sheet.issue}."
        return None

    async def _save(self) -> None:
        self.focus.settle()
        draft = self.rows.draft
        if not draft.sheet.name.strip():
            self._go(self.rows.name)
        sheet = checked(draft.sheet)
        if sheet == draft.basis:
            return self._finish()
        for row in self.rows.trait_rows:
            trait = row.trait
            as_saved = draft.basis is not None and trait in draft.basis.traits
            if trait.needs_star and not as_saved and trait.name not in self._asked:
                return self._ask_for_star(row)
        renamed = {old: trait.name for old, trait in zip(draft.origins, sheet.traits, strict=True) if old}
        return await self.chair.send(SaveSheet(sheet, self.character, draft.basis, renamed), self._finish)

    def _ask_for_star(self, row: RatedRow) -> None:
        trait = row.trait

        async def star(ask: Ask, text: str) -> None:
            ask.close()
            self._asked.add(trait.name)
            row.tricks.value = write_tricks(with_stars(trait, read_tricks(text)))
            self._keep_draft()
            await self._save()

        self._go(row.tricks)
        question = (
            f"{trait.name} holds {counted(trait.aces, 'Ace')}, and an Ace is played with a starred trick. "
            "Which move shall be starred? Leave it empty for none."
        )
        self.chair.open(Ask("Star a trick", question, star, write_tricks(trait.tricks[:1])))

    def _finish(self) -> None:
        self.chair.drafts.pop(self._draft_name, None)
        self.close()


def new_character(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
    return CharacterEditor(chair, given=given)


def edit_character(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
    """Opens on the character named, or under the cursor, or acted as; or else on the first that I run."""
    mine = [each.id for each in chair.view.mine]
    usual = in_hand(chair.view)
    wanted = (given.get("character"), chair.selected, usual and usual.id)
    return CharacterEditor(chair, next((str(id) for id in wanted if id in mine), mine[0]), given)
