"""Making or changing a character, with a line for each Cliche that the stars grant."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace
from rich.text import Text

from matinee.games.bsu.moves.characters import SaveSheet
from matinee.games.bsu.moves.fields import TOOLS, written_tools
from matinee.games.bsu.rules.creation import star_limit, warnings_of
from matinee.games.bsu.rules.damage import resist_odds
from matinee.games.bsu.rules.karma import fatal_karma
from matinee.games.bsu.rules.random_sheets import ideas, random_sheet
from matinee.games.bsu.sheet import MOST_CLICHES, MOST_STARS, STAR_MEANINGS, Sheet
from matinee.games.bsu.state import Character, State
from matinee.games.core.kinds import Context, Option
from matinee.games.core.moves import Move
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Illegal
from screens.table.chair import Chair
from screens.table.move_form import MoveForm
from screens.widgets.fields import Field, NumberField, TextField
from screens.widgets.lines import Hint, Lines, wrap_all


def _options(names: Sequence[str]) -> list[Option]:
    return [Option(name, name) for name in names]


class CharacterForm(MoveForm[State]):
    verb = "save"

    def __init__(self, chair: Chair[State], character: Character | None = None) -> None:
        super().__init__(chair)
        self._character, stock = character, ideas()
        self.title = character.name if character else "A new character"
        self.name = TextField(
            "Name",
            help="The one that the villain shouts." + ("" if character else " Ctrl+R fills the blanks."),
        )
        self.role = TextField(
            "Role", help="Their job in the story. It works as a Cliche.", suggest=_options(stock.roles)
        )
        self.stars = NumberField(
            "Stars", 0, 0, MOST_STARS, "How much they matter.", describe=STAR_MEANINGS.__getitem__
        )
        cliche_help = "A short phrase. A weakness is useful too: it sheds Karma."
        self.cliches = [
            TextField(f"Cliche {number}", help=cliche_help, suggest=_options(stock.cliches))
            for number in range(1, MOST_CLICHES + 1)
        ]
        tool_help = "Commas between them, and Cliches in brackets: Pistol (Hair Trigger), Fists"
        self.tools = TextField("Tools", help=tool_help, suggest=_options([str(each) for each in stock.tools]))
        self.actor = TextField("Actor", help="Who plays them.", blank="optional")
        self.notes = TextField("Notes", help="Anything else.", rows=3, blank="optional")
        self._fill(character.sheet if character else Sheet("", ""))
        if character is None:
            self.keep_draft(chair.drafts, "bsu character", self._all(self.cliches[:MOST_STARS]))

    def _fill(self, sheet: Sheet) -> None:
        self.name.value, self.role.value, self.stars.value = sheet.name, sheet.role, sheet.stars
        self.actor.value, self.notes.value, self.tools.value = (
            sheet.actor,
            sheet.notes,
            written_tools(sheet.tools),
        )
        for at, field in enumerate(self.cliches):
            field.value = sheet.cliches[at] if at < len(sheet.cliches) else ""

    def _all(self, cliches: Sequence[Field]) -> list[Field]:
        stars = [self.stars] if self._character is None or self.chair.view.me.gm else []
        return [self.name, self.role, *stars, *cliches, self.tools, self.actor, self.notes]

    def fields(self) -> Sequence[Field]:
        numbered = enumerate(self.cliches)
        return self._all(
            [each for at, each in numbered if at < self.stars.value or each.value or each is self.focus]
        )

    def _sheet(self) -> Sheet:
        cliches = tuple(field.value for field in self.cliches if field.value.strip())
        return Sheet(
            self.name.value,
            self.role.value,
            self.stars.value,
            self.actor.value,
            cliches,
            (),
            self.notes.value,
        )

    def summary(self, width: int, height: int) -> Lines:
        stars = self.stars.value
        facts = (
            f"Dies at Karma {fatal_karma(stars)}. Resists damage {percent(resist_odds(stars))} of the time."
        )
        warnings = warnings_of(self._sheet(), star_limit(self.chair.view.game))
        return wrap_all([*(Text(each, "warn") for each in warnings), Text(facts, "dim")], width)

    def hints(self) -> Sequence[Hint]:
        *first, last = super().hints()
        return [*first, *([] if self._character else [("ctrl+r", "fill the blanks")]), last]

    async def press(self, key: str) -> None:
        if key != "ctrl+r" or self._character:
            await super().press(key)
            return
        sheet = random_sheet(Random(), [each.name for each in self.chair.view.cast])
        written = {field.value for field in self.cliches}
        ideas_for = {self.name: sheet.name, self.role: sheet.role, self.tools: written_tools(sheet.tools)}
        blank = [field for field in self.cliches[: self.stars.value] if not field.value]
        ideas_for |= zip(blank, (each for each in sheet.cliches if each not in written), strict=False)
        for field, idea in ideas_for.items():
            field.value = field.value or idea

    def move(self) -> Move:
        old = self._character.sheet if self._character else None
        # Left alone, the Tools stay exactly as they were, whatever punctuation their names hold.
        unchanged = old and self.tools.value == written_tools(old.tools)
        tools = old.tools if old and unchanged else TOOLS.read(self.tools.value, Context(self.chair.view, {}))
        return SaveSheet(
            replace(self._sheet(), tools=tools), self._character.id if self._character else "", old
        )


def new_form(chair: Chair[State], given: Mapping[str, Any]) -> CharacterForm:
    return CharacterForm(chair)


def edit_form(chair: Chair[State], given: Mapping[str, Any]) -> CharacterForm:
    view = chair.view
    order = (given.get("character"), chair.selected, view.me.acting, *view.game.characters)
    character = next(
        (view.game.characters[id] for id in order if id in view.game.characters and view.me.runs(id)), None
    )
    if character is None:
        raise Illegal("You have no character yet.")
    return CharacterForm(chair, character)
