"""The character editor, for making a character and for changing one later."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from matinee.games.bust.moves.characters import SaveSheet
from matinee.games.bust.rules.acting import in_hand
from matinee.games.bust.rules.creation import Spendings, checked, spendings, usual_value, with_stars
from matinee.games.bust.rules.notation import read_tricks, write_tricks
from matinee.games.bust.rules.random_sheets import rerolled
from matinee.games.bust.sheet import Sheet
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.table import State
from matinee.games.core.kinds import Option
from matinee.text import counted
from screens.bust.forms.sheet_fields import SheetFields
from screens.bust.forms.sheet_rows import RatedRow
from screens.bust.sheet import draw_budgets
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField, Ask
from screens.fields.choice import ChoiceField
from screens.forms.sheet_editor import Rows, SheetEditor
from screens.widgets.lines import Lines

_ENDINGS = (
    Option("save", "save", "any of it can be changed later"),
    Option("random", "random", "a whole character, keeping a name or Tag that you chose"),
    Option("reset", "reset", "drop all that is not saved"),
)


class CharacterEditor(SheetEditor[State, Sheet]):
    """Enter goes on to the next field, so that a newcomer cannot save half a sheet by accident."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "save", id="sheet.save"),
        Binding("ctrl+z,ctrl+underscore", "bring_back", "undo", priority=True, id="sheet.undo"),
        Binding("ctrl+x", "remove", "remove", priority=True, id="sheet.remove"),
        Binding("ctrl+r", "random", "random", id="sheet.random"),
        Binding("tab", "step(1)", "next", show=False, id="form.next"),
        Binding("up", "row(-1)", "previous row", show=False, id="sheet.up"),
        Binding("down", "row(1)", "next row", show=False, id="sheet.down"),
        Binding("pageup", "row(-6)", "page up", show=False, id="sheet.page_up"),
        Binding("pagedown", "row(6)", "page down", show=False, id="sheet.page_down"),
    ]

    def __init__(self, table: Controller[State], character: Character | None) -> None:
        super().__init__(table, character, "A new character")
        self._saved = character.sheet if character else Sheet("")
        self.lines = SheetFields(self._saved, lambda: table.view.game.house)
        self.ending = ChoiceField("Finish", _ENDINGS, "save")
        # Sheets from before a removal, a random character or a reset, with their rows' origins.
        self._earlier: list[tuple[dict[AnyField, object], dict[RatedRow, str]]] = []
        self._rolled = Sheet("")
        # Traits whose player has been asked for a star.
        self._asked: set[str] = set()
        # A narrow footer has no room for it.
        self.box.border_subtitle = Content("ctrl+s saves")
        self.begin()

    @property
    def uses_ctrl_z(self) -> bool:
        return bool(self._earlier)

    def parts(self) -> Sequence[AnyField | Rows[object]]:
        return [*self.lines.parts, self.ending]

    def sheet(self) -> Sheet:
        return self.lines.sheet()

    def fields(self) -> Sequence[AnyField]:
        self.verb = self.ending.chosen if self.current is self.ending else "next"
        listed = super().fields()
        # An empty row starts at a value that is within the budget.
        for rows, spending in zip(self.lines.sections, self._spendings(), strict=True):
            if not (spare := rows.rated[-1]).named and self.current is not spare.name:
                spare.value.value = usual_value(spending)
        return listed

    def changed(self, field: AnyField) -> None:
        if field is not self.ending:
            self._earlier.clear()

    def summary(self, width: int, height: int) -> Lines:
        return draw_budgets(self._spendings(), self.sheet().aces, width)

    def unspent(self) -> str:
        left = sum(max(0, budget - spent) for _, spent, budget in self._spendings())
        return counted(left, "point") if left else ""

    def move(self) -> SaveSheet:
        old, sheet = self.character, checked(self.sheet())
        renamed = {row.origin: row.trait.name for row in self.lines.trait_rows if row.origin}
        return SaveSheet(sheet, old.id, old.sheet, renamed) if old else SaveSheet(sheet)

    async def submit(self) -> None:
        if not self.lines.name.value.strip():
            self.current = self.lines.name
        checked(self.sheet())
        for row in self.lines.trait_rows:
            trait = row.trait
            if trait.needs_star and trait not in self._saved.traits and trait.name not in self._asked:
                self._ask_for_star(row)
                return
        await super().submit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "remove":
            row = self._row_of(self.current)
            return bool(
                row
                and row.named
                and not row.name.editor.selected_text
                and not row.tricks.editor.selected_text
            )
        return self.uses_ctrl_z if action == "bring_back" else super().check_action(action, parameters)

    async def action_submit(self) -> None:
        if self.current is not self.ending:
            await self.action_step(1)
        elif self.ending.value == "random":
            self.action_random()
        elif self.ending.value == "reset":
            self._remember()
            self.lines.show(self._saved)
            self._go_on_from(self.lines.name)
        else:
            await self.action_save()

    async def action_save(self) -> None:
        await super().action_submit()

    async def action_row(self, step: int) -> None:
        """Between traits the column is kept, so that values can be balanced with the arrows alone."""
        row = self._row_of(self.current)
        heads = [each for each in self.fields() if (its := self._row_of(each)) is None or each is its.name]
        at = heads.index(row.name if row else self.current or heads[0]) + step
        head = heads[at % len(heads) if abs(step) == 1 else max(0, min(at, len(heads) - 1))]
        if row and self.current and (target := self._row_of(head)) and target.named:
            head = target.fields()[: row.fields().index(self.current) + 1][-1]
        self.current = head
        await self.update()

    def action_remove(self) -> None:
        if row := self._row_of(self.current):
            self._remember()
            listed = self.fields()
            self.app.tell(f"{row.name.value} is removed. ctrl+z brings it back.")
            row.show(None)
            row.origin = ""
            self._go_on_from(listed[listed.index(row.fields()[-1]) + 1])

    def action_random(self) -> None:
        self._remember()
        view = self.table.view
        taken = [each.name for each in view.cast]
        sheet, self._rolled = rerolled(Random(), view.game.house.budgets, taken, self.sheet(), self._rolled)
        self.lines.show(sheet, saved=False)
        self._go_on_from(self.ending)
        # The best of a random character may be out of sight.
        self.app.tell(f"{sheet.name}, {sheet.tag}. {sheet.concept}")

    def action_bring_back(self) -> None:
        drafts, origins = self._earlier.pop()
        self.lines.show(Sheet(""))
        for field, draft in drafts.items():
            field.draft = draft
        for row, origin in origins.items():
            row.origin = origin
        self._go_on_from(self.lines.name)

    def _spendings(self) -> Spendings:
        return spendings(self.sheet(), self.table.view.game.house.budgets)

    def _row_of(self, field: AnyField | None) -> RatedRow | None:
        return next((row for row in self.lines.rated if field in row.fields()), None)

    def _remember(self) -> None:
        drafts = {field: field.draft for field in self.drafted_fields()}
        self._earlier.append((drafts, {row: row.origin for row in self.lines.rated}))

    def _go_on_from(self, field: AnyField) -> None:
        """After a change that no field has reported, so that it is drawn and kept in the draft."""
        self.current, self.ending.value = field, "save"
        self.post_message(self.ending.Changed(self.ending))

    def _ask_for_star(self, row: RatedRow) -> None:
        trait = row.trait

        async def star(ask: Ask, text: str) -> None:
            tricks = with_stars(trait, read_tricks(text))
            ask.close()
            self._asked.add(trait.name)
            row.tricks.value = write_tricks(tricks)
            await self.action_save()

        self.current = row.tricks
        question = (
            f"{trait.name} holds {counted(trait.aces, 'Ace')}, and an Ace is played with a starred trick. "
            "Which move shall be starred? Leave it empty for none."
        )
        self.table.open(Ask("Star a trick", question, star, write_tricks(trait.tricks[:1])))


def new_character_form(table: Controller[State], given: Given) -> CharacterEditor:
    return CharacterEditor(table, None)


def edit_character_form(table: Controller[State], given: Given) -> CharacterEditor:
    """Opens on the character named, or under the cursor, or acted as; or else on the first that I run."""
    mine, usual = [each.id for each in table.view.mine], in_hand(table.view)
    wanted = (given.get("character"), table.selected, usual and usual.id)
    return CharacterEditor(
        table, table.view.game.characters[next((str(id) for id in wanted if id in mine), mine[0])]
    )
