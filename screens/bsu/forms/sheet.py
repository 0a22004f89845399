"""Making or changing a character, with a line for each Cliche that the stars grant."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from random import Random
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.binding import Binding, BindingType

from matinee.games.bsu.moves.characters import SaveSheet
from matinee.games.bsu.moves.fields import TOOLS, written_tools
from matinee.games.bsu.rules.creation import room_for_cliches, star_limit, warnings_of
from matinee.games.bsu.rules.damage import resist_odds
from matinee.games.bsu.rules.karma import fatal_karma
from matinee.games.bsu.rules.random_sheets import ideas, random_sheet
from matinee.games.bsu.sheet import MOST_STARS, STAR_MEANINGS, Sheet
from matinee.games.bsu.state import Character, State
from matinee.games.core.kinds import Context, Option
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Illegal
from matinee.text import counted
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.field import Field
from screens.fields.number import NumberField
from screens.fields.text import ProseField, TextField
from screens.forms.sheet_editor import SheetEditor
from screens.widgets.lines import Lines, joined, wrap_all


def _options(things: Iterable[object]) -> list[Option]:
    return [Option(name, name) for name in map(str, things)]


class CharacterEditor(SheetEditor[State, Sheet]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r", "fill", "fill the blanks", id="bsu.sheet.fill")
    ]
    save_move = SaveSheet

    def __init__(self, table: Controller[State], character: Character | None) -> None:
        super().__init__(table, character, "A new character")
        sheet, stock = character.sheet if character else Sheet("", ""), ideas()
        self.name_field = TextField("Name", sheet.name, "The one that the villain shouts.")
        self.role = TextField(
            "Role", sheet.role, "Their job in the story. It works as a Cliche.", suggest=_options(stock.roles)
        )
        self.stars = NumberField(
            "Stars", sheet.stars, 0, MOST_STARS, "How much they matter.", describe=STAR_MEANINGS.__getitem__
        )
        help = "A short phrase. A weakness is useful too: it sheds Karma."
        self.cliches = [
            TextField(f"Cliche {number}", cliche or "", help, suggest=_options(stock.cliches))
            for number, (cliche, _) in enumerate(zip_longest(sheet.cliches, range(MOST_STARS)), start=1)
        ]
        help = "With commas, and Cliches in brackets: Pistol (Hair Trigger), Fists"
        self.tools = TextField("Tools", written_tools(sheet.tools), help, suggest=_options(stock.tools))
        self.actor = TextField("Actor", sheet.actor, "Who plays them.", placeholder="optional")
        self.notes = ProseField("Notes", sheet.notes, "Anything else.", placeholder="optional")
        self.begin()

    @property
    def _star_count(self) -> int:
        return self.stars.value or 0

    def _with_cliches(self, cliches: Iterable[TextField]) -> list[AnyField]:
        stars = [self.stars] if self.character is None or self.table.view.me.gm else []
        return [self.name_field, self.role, *stars, *cliches, self.tools, self.actor, self.notes]

    def parts(self) -> Sequence[AnyField]:
        return self._with_cliches(
            each
            for at, each in enumerate(self.cliches)
            if at < self._star_count or each.value or each is self.current
        )

    def drafted_fields(self) -> Sequence[AnyField]:
        return self._with_cliches(self.cliches)

    def _without_tools(self) -> Sheet:
        """Half-typed Tools cannot be read, and the summary has no need of them."""
        cliches = tuple(field.value for field in self.cliches if field.value.strip())
        return Sheet(
            self.name_field.value,
            self.role.value,
            self._star_count,
            self.actor.value,
            cliches,
            (),
            self.notes.value,
        )

    def sheet(self) -> Sheet:
        tools = self.character.sheet.tools if self.character else ()
        # Left alone, the Tools stay exactly as they were, whatever punctuation their names hold.
        if self.tools.value != written_tools(tools):
            tools = TOOLS.read(self.tools.value, Context(self.table.view, {}))
        return replace(self._without_tools(), tools=tools)

    def unspent(self) -> str:
        room = room_for_cliches(self._without_tools())
        return counted(room, "Cliche") if room else ""

    def summary(self, width: int, height: int) -> Lines:
        sheet = self._without_tools()
        left = f"{unspent} to write. " if (unspent := self.unspent()) else ""
        resists = percent(resist_odds(sheet.stars))
        facts = f"Dies at Karma {fatal_karma(sheet.stars)}. Resists damage {resists} of the time."
        warnings = (Text(each, "warn") for each in warnings_of(sheet, star_limit(self.table.view.game)))
        return wrap_all([*warnings, joined((left, "warn"), (facts, "dim"))], width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.character is None if action == "fill" else super().check_action(action, parameters)

    def action_fill(self) -> None:
        sheet = random_sheet(Random(), [each.name for each in self.table.view.cast])
        written = {field.value for field in self.cliches}
        ideas_for = {
            self.name_field: sheet.name,
            self.role: sheet.role,
            self.tools: written_tools(sheet.tools),
        }
        blank = [field for field in self.cliches[: self._star_count] if not field.value]
        ideas_for |= zip(blank, (each for each in sheet.cliches if each not in written), strict=False)
        for field, idea in ideas_for.items():
            field.value = field.value or idea
        self.post_message(Field.Changed(self.name_field))


def new_sheet_form(table: Controller[State], given: Given) -> CharacterEditor:
    return CharacterEditor(table, None)


def edit_sheet_form(table: Controller[State], given: Given) -> CharacterEditor:
    view, cast = table.view, table.view.game.characters
    order = (given.get("character"), table.selected, view.me.acting, *cast)
    character = next((cast[id] for id in order if id in cast and view.me.runs(id)), None)
    if character is None:
        raise Illegal("You have no character yet.")
    return CharacterEditor(table, character)
