"""Bust's smaller forms: a threat, an award and the house rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict
from rich.text import Text

from matinee.games.bust.moves.challenge_fields import MOST_POINTS
from matinee.games.bust.moves.house import House
from matinee.games.bust.moves.npcs import MOST_COPIES, AddThreat
from matinee.games.bust.moves.rewards import Award
from matinee.games.bust.rules.acting import character_for
from matinee.games.bust.rules.difficulty import difficulty
from matinee.games.bust.rules.hand import HIGHEST_RATING
from matinee.games.bust.rules.lists import sample_threats
from matinee.games.bust.rules.rewards import REASONS
from matinee.games.bust.state.table import State
from matinee.games.bust.text.table import threat_told
from matinee.games.core.kinds import Option
from matinee.games.core.refusals import Malformed, Refusal
from matinee.text import ranked
from screens.bust.challenge_rows import HARMS
from screens.bust.picking import EdgesField
from screens.table.chair import Chair
from screens.table.move_form import AutoForm, MoveForm
from screens.widgets.dialog import Dialog
from screens.widgets.fields import ChoiceField, Field, NumberField, TextField, YesNoField
from screens.widgets.lines import Hint, Lines, flowed, joined, wrap
from screens.widgets.picker import Item, Picker


class ThreatForm(MoveForm[State]):
    """Shows how the threat is understood, and leaves the cursor on it for the next challenge."""

    title = "Threat"
    verb = "add"

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        self._before = set(chair.view.game.threats)
        self._name = TextField(
            "Name", help="A few letters of one from the list, or any name and its cards: “Bear 5”"
        )
        self._cards = NumberField(
            "Cards", None, 0, HIGHEST_RATING, "2 a thug, 4 an assassin, 6 an ogre", describe=difficulty
        )
        self._count = NumberField("Count", 1, 1, MOST_COPIES, "Several are lettered A, B, C")
        self._edges = EdgesField(chair, "Edges", "Its weapons and armour")
        self._tricks = TextField(
            "Tricks", help="Up to three fatal ones, with commas: Queens explode, then Jacks, then 10s"
        )
        self._points = NumberField(
            "Points", 0, -MOST_POINTS, MOST_POINTS, "A small distinction: up to 3 for a fine specimen"
        )
        self._harm = ChoiceField(
            "A bust", [Option(None, "as usual"), *HARMS], None, "What losing to it costs"
        )
        self._inanimate = YesNoField("Inanimate", help="A thing outnumbers nobody, and cannot be fooled")
        self._hidden = YesNoField("Hidden", help="Only you see it, until it is faced or revealed")
        self.keep_draft(chair.drafts, "bust threat", self.fields())

    def fields(self) -> Sequence[Field]:
        return [
            self._name,
            self._cards,
            self._count,
            self._edges,
            self._tricks,
            self._points,
            self._harm,
            self._inanimate,
            self._hidden,
        ]

    def move(self) -> AddThreat:
        if not self._name.value.strip():
            raise Malformed("The threat needs a name.")
        return AddThreat(
            self._name.value.strip(),
            self._cards.value,
            self._count.value,
            self._harm.value,
            tuple(edge for edge, _ in self._edges.edges),
            self._points.value,
            tuple(filter(None, map(str.strip, self._tricks.value.split(",")))),
            self._inanimate.value,
            self._hidden.value,
        )

    def summary(self, width: int, height: int) -> Lines:
        try:
            move = self.move().spelt_out()
            threat = move.model()
        except Refusal:
            found = ranked(self._name.value, sample_threats().values(), lambda each: each.name)
            names = [[joined(each.name, (f" {each.cards}", "accent"))] for each in found]
            # The form offers its last two fields' rows too, and they matter more than the list's tail.
            return flowed(names, width, 2)[: max(1, height - 2)] or [
                Text("Not on the list, so give its cards.", "dim")
            ]
        copies = f" × {move.count}" if move.count > 1 else ""
        return wrap(joined((threat.name, "bold"), f"{copies}: {threat_told(threat)}"), width)

    def finish(self) -> None:
        new = (
            each.id
            for each in self.chair.view.game.standing
            if each.id not in self._before and not each.hidden
        )
        self.chair.selected = next(new, self.chair.selected)
        super().finish()


class AwardPicker(Picker):
    """The book's reasons, for the character under the cursor or whoever played last."""

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        items = [Item(key, reason.label, reason.prize) for key, reason in REASONS.items()]
        super().__init__("", items, self._award)
        self._chair = chair
        self._name(given.get("character") or chair.selected or "")

    def _name(self, id: str) -> None:
        character = character_for(self._chair.view, id)
        self._character, self.title = character.id, f"Award to ‹ {character.name} ›"

    async def _award(self, reason: str) -> None:
        # Still open if it is refused, so that the reason shows here and another can be picked.
        self.window.open(self)
        await self._chair.send(Award(reason, self._character), self.close)

    def hints(self) -> Sequence[Hint]:
        return [("enter", "award"), ("↑↓", "reason"), ("←→", "character"), ("escape", "close")]

    async def press(self, key: str) -> None:
        ids = list(self._chair.view.game.characters)
        if key in ("left", "right") and self._character in ids:
            self._name(ids[(ids.index(self._character) + (1 if key == "right" else -1)) % len(ids)])
        else:
            await super().press(key)


def house_form(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
    return AutoForm(chair, House, asdict(House.as_they_are(chair.view.game.house)) | dict(given))
