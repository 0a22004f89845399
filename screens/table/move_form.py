"""Forms that send a move: the base for hand-made ones, and one made from any move's definition."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from rich.text import Text

from matinee.games.core.game_state import GameState
from matinee.games.core.kinds import Context, Flag, Many, Name, Number, Option, Pick, Prose
from matinee.games.core.moves import Move, Param, help_of, params_of
from matinee.games.core.refusals import Malformed, Refusal
from screens.table.chair import Chair
from screens.widgets.fields import ChoiceField, Field, NumberField, TextField, YesNoField
from screens.widgets.form import Form
from screens.widgets.layout import Lines, wrap
from screens.widgets.pick_field import PickField

V = TypeVar("V", bound=GameState)

_MOST_CHOICES_IN_A_ROW = 6


class MoveForm(Form, Generic[V]):
    """A subclass gives `fields` and `move`. It reads `chair.view` afresh, as other seats may have moved."""

    def __init__(self, chair: Chair[V]) -> None:
        self.chair = chair

    def move(self) -> Move:
        """The move that the fields make now, or a Refusal."""
        raise NotImplementedError

    def drawn(self) -> str:
        """Real cards or dice, if the form has a field for them."""
        return ""

    async def submit(self) -> None:
        await self.chair.send(self.move(), self.finish, drawn=self.drawn())


class AutoForm(MoveForm[Any]):
    def __init__(self, chair: Chair[Any], move: type[Move], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        self._move, self._given = move, dict(given)
        self.title = move.word.capitalize()
        self._fields: dict[Param, Field] = {}
        self._contexts: dict[Param, Context] = {}
        for param in params_of(move):
            self._fields[param] = self._field_for(param)
        fresh = [field for param, field in self._fields.items() if param.name not in given]
        self.focus = next(iter(fresh), None)
        if not given:
            self.keep_draft(chair.drafts, f"form {move.word}", fresh)
            self._contexts.clear()

    def fields(self) -> Sequence[Field]:
        return list(self._fields.values())

    def summary(self, width: int, height: int) -> Lines:
        return wrap(Text(help_of(self._move), "dim"), width)

    def move(self) -> Move:
        values = dict(self._given)
        for param, field in self._fields.items():
            values.pop(param.name, None)
            try:
                value = self._value(param, field, values)
                if value is None and param.required:
                    raise Malformed(f"{param.label} is needed.")
            except Refusal:
                self.focus = field
                raise
            if value is not None:
                values[param.name] = value
        return self._move(**values)

    def _value(self, param: Param, field: Field, values: Mapping[str, Any]) -> Any:
        """None when the field is left empty."""
        if isinstance(field, TextField):
            return (
                param.kind.read(field.value, Context(self.chair.view, values))
                if field.value.strip()
                else None
            )
        if isinstance(field, PickField):
            return (
                (tuple(field.value) or None)
                if isinstance(param.kind, Many)
                else next(iter(field.value), None)
            )
        return field.value

    def changed(self, field: Field) -> None:
        self._contexts.clear()

    def _context(self, before: Param) -> Context:
        """Kept, since each field's options depend on every earlier field's value, and those on theirs."""
        if before in self._contexts and self._contexts[before].view is self.chair.view:
            return self._contexts[before]
        values: dict[str, Any] = {}
        for param, field in self._fields.items():
            if param is before:
                break
            with suppress(Refusal):
                if (value := self._value(param, field, values)) is not None:
                    values[param.name] = value
        self._contexts[before] = Context(self.chair.view, values)
        return self._contexts[before]

    def _field_for(self, param: Param) -> Field:
        kind, label, help = param.kind, param.label, param.help[:1].upper() + param.help[1:]
        start: Any = self._given.get(param.name, None if param.required else param.default)

        def options() -> Sequence[Option[Any]]:
            return kind.options(self._context(param))

        def choices() -> Sequence[Option[Any]]:
            found = options()
            needs_blank = not param.required and all(each.value != param.default for each in found)
            return [Option(None, "–"), *found] if needs_blank else found

        if isinstance(kind, Flag):
            return YesNoField(label, bool(start), help)
        if isinstance(kind, Number):
            start = max(kind.low, 0) if start is None and param.required else start
            number = NumberField(label, start, kind.low, kind.high, help)
            number.optional = param.default is None
            return number
        if isinstance(kind, Many) and isinstance(kind.item, Pick):
            return PickField(label, options, start or (), help, most=kind.most, repeats=kind.repeats)
        if isinstance(kind, Pick):
            if start is None and any(each.value == self.chair.selected for each in options()):
                start = self.chair.selected if param.required else None
            if len(options()) > _MOST_CHOICES_IN_A_ROW:
                return PickField(label, options, [] if start is None else [start], help, most=1)
            return ChoiceField(label, choices, start, help)
        text = kind.write(start, self._context(param)) if start else ""
        blank = "" if isinstance(kind, Name) else param.help or kind.placeholder
        return TextField(
            label, text, help, suggest=options, rows=5 if isinstance(kind, Prose) else 1, blank=blank
        )
