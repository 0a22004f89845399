"""Bust's smaller forms: a threat, an award and the house rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict
from rich.text import Text

from matinee.games.bust.picks import hero_for
from matinee.games.bust.rewards import REASONS, Award
from matinee.games.bust.scenes import House
from matinee.games.bust.state import State
from matinee.games.bust.threats import AddThreat
from matinee.games.bust.wording import threat_told
from matinee.games.core.refusals import Refusal
from screens.table.chair import Chair
from screens.table.move_form import AutoForm
from screens.widgets.dialog import Dialog
from screens.widgets.layout import Hint, Lines, wrap
from screens.widgets.picker import Item, Picker


class ThreatForm(AutoForm):
    """Shows how the threat is understood, and leaves the cursor on it for the next challenge."""

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair, AddThreat, given)
        self._before = set(chair.view.game.threats)

    def summary(self, width: int, height: int) -> Lines:
        focus = self.focus
        try:
            move = self.move()
            assert isinstance(move, AddThreat)
            threat = move.model()
        except Refusal:
            return wrap(Text("Name one from the list, or give your own a name and its cards.", "dim"), width)
        finally:
            self.focus = focus
        return wrap(Text.assemble((threat.name, "bold"), f": {threat_told(threat)}"), width)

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

    def _name(self, character: str) -> None:
        hero = hero_for(self._chair.view, character)
        self._character, self.title = hero.id, f"Award to ‹ {hero.name} ›"

    async def _award(self, reason: str) -> None:
        # Still open if it is refused, so that the reason shows here and another can be picked.
        self.window.open(self)
        await self._chair.send(Award(reason, self._character), self.close)

    def hints(self) -> Sequence[Hint]:
        return [("enter", "award"), ("↑↓", "reason"), ("←→", "character"), ("escape", "close")]

    async def press(self, key: str) -> None:
        ids = list(self._chair.view.game.heroes)
        if key in ("left", "right") and self._character in ids:
            self._name(ids[(ids.index(self._character) + (1 if key == "right" else -1)) % len(ids)])
        else:
            await super().press(key)


def house_form(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
    return AutoForm(chair, House, asdict(House.as_they_are(chair.view.game.house)) | dict(given))
