"""The forms for a new threat, and for one that is on the table."""

from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

from matinee.games.bust.moves.challenge_fields import MOST_POINTS
from matinee.games.bust.moves.npcs import MOST_COPIES, AddThreat, SaveThreat
from matinee.games.bust.rules.difficulty import difficulty
from matinee.games.bust.rules.hand import HIGHEST_RATING
from matinee.games.bust.rules.lists import sample_threats
from matinee.games.bust.state.challenge import Edge, Harm
from matinee.games.bust.state.characters import Threat
from matinee.games.bust.state.table import State
from matinee.games.bust.text.table import threat_told
from matinee.games.core.kinds import Context, Option
from matinee.games.core.refusals import Malformed, Refusal
from matinee.text import ranked
from screens.bust.forms.picking import HARMS, EdgesField
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField, YesNoField
from screens.fields.number import NumberField
from screens.fields.text import TextField
from screens.forms.move_form import MoveForm
from screens.widgets.lines import Lines, flowed, joined, wrap

_SAMPLE_ROWS = 7


class _ThreatFields(MoveForm[State]):
    def __init__(self, table: Controller[State], threat: Threat | None) -> None:
        super().__init__(table)
        old = threat or Threat("", "", 0)
        self.name_field = TextField("Name", old.name)
        self.cards = NumberField(
            "Cards",
            threat.cards if threat else None,
            0,
            HIGHEST_RATING,
            "2 a thug, 4 an assassin, 6 an ogre.",
            describe=difficulty,
        )
        self.edges_field = EdgesField("Edges", "Its weapons and armour.", lambda: Context(table.view, {}))
        self.edges_field.load((edge, None) for edge in old.edges)
        self.drags_field = EdgesField("Drags", "Its handicaps.", lambda: Context(table.view, {}))
        self.drags_field.load((edge, None) for edge in old.drags)
        self.tricks_field = TextField(
            "Tricks",
            ", ".join(old.tricks),
            "Up to three fatal ones, with commas: Queens explode, then Jacks, then 10s.",
        )
        self.points = NumberField(
            "Points",
            old.points,
            -MOST_POINTS,
            MOST_POINTS,
            "A small distinction: up to 3 for a fine specimen.",
        )
        harms: list[Option[Harm | None]] = [*([] if threat else [Option(None, "as usual")]), *HARMS]
        self.harm = ChoiceField[Harm | None](
            "A bust", harms, threat.harm if threat else None, "What losing to it costs."
        )
        self.inanimate = YesNoField(
            "Inanimate", old.inanimate, "A thing outnumbers nobody, and cannot be fooled."
        )
        self.hidden = YesNoField("Hidden", old.hidden, "Only you see it, until it is faced or revealed.")
        self.details: list[AnyField] = [
            self.edges_field,
            self.drags_field,
            self.tricks_field,
            self.points,
            self.harm,
            self.inanimate,
        ]

    def _threat_name(self) -> str:
        if not (name := self.name_field.value.strip()):
            self.current = self.name_field
            raise Malformed("The threat needs a name.")
        return name

    @property
    def _edges(self) -> tuple[Edge, ...]:
        return tuple(edge for edge, _ in self.edges_field.value)

    @property
    def _drags(self) -> tuple[Edge, ...]:
        return tuple(edge for edge, _ in self.drags_field.value)

    @property
    def _tricks(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.tricks_field.value.split(","))))


class ThreatForm(_ThreatFields):
    """Shows how the threat is understood, and leaves the cursor on it for the next challenge."""

    heading, verb = "A new threat", "add"

    def __init__(self, table: Controller[State], given: Given) -> None:
        super().__init__(table, None)
        self._before = set(table.view.game.threats)
        self.name_field.help = "A few letters of one from the list, or any name and its cards: “Bear 5”."
        self.copies = NumberField("Count", 1, 1, MOST_COPIES, "Several are lettered A, B, C.")
        self.keep_draft(table.drafts, "bust threat", self.fields())

    def fields(self) -> Sequence[AnyField]:
        return [self.name_field, self.cards, self.copies, *self.details, self.hidden]

    def move(self) -> AddThreat:
        return AddThreat(
            self._threat_name(),
            self.cards.value,
            self.copies.value or 1,
            self.harm.value,
            self._edges,
            self._drags,
            self.points.value or 0,
            self._tricks,
            self.inanimate.chosen,
            self.hidden.chosen,
        )

    def summary(self, width: int, height: int) -> Lines:
        if self.name_field.value.strip():
            with suppress(Refusal):
                move = self.move().spelt_out()
                threat, copies = move.model(), f" × {move.count}" if move.count > 1 else ""
                return wrap(joined((threat.name, "bold"), f"{copies}: {threat_told(threat)}"), width)
        found = ranked(self.name_field.value, sample_threats().values(), lambda each: each.name)
        names = flowed([[joined(each.name, (f" {each.cards}", "accent"))] for each in found], width, 2)
        return names[: min(height, _SAMPLE_ROWS)] or [Text("Not on the list, so give its cards.", "dim")]

    def finish(self) -> None:
        standing = self.table.view.game.standing
        new = (each.id for each in standing if each.id not in self._before and not each.hidden)
        self.table.selected = next(new, self.table.selected)
        super().finish()


class ThreatEditor(_ThreatFields):
    verb = "save"

    def __init__(self, table: Controller[State], threat: Threat) -> None:
        super().__init__(table, threat)
        self.heading, self._threat = threat.name, threat
        self._unchanged = self.move()

    def fields(self) -> Sequence[AnyField]:
        # What the players have seen cannot be hidden again.
        return [self.name_field, self.cards, *self.details, *([self.hidden] if self._threat.hidden else [])]

    def move(self) -> SaveThreat:
        return SaveThreat(
            self._threat.id,
            self._threat_name(),
            self.cards.value or 0,
            self.harm.value or self._threat.harm,
            self._edges,
            self._drags,
            self.points.value or 0,
            self._tricks,
            self.inanimate.chosen,
            self.hidden.chosen,
        )

    async def submit(self) -> None:
        if self.move() == self._unchanged:
            self.finish()
        else:
            await super().submit()
