"""The form that any move gets from its own definition."""

from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

from matinee.commands.grammar import Fields
from matinee.games.core.kinds import Context, File, Flag, Many, Name, Number, Option, Pick, Prose
from matinee.games.core.moves import Move, Param, help_of, params_of
from matinee.games.core.refusals import Malformed, Refusal
from screens.controller import Controller, Given
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField, YesNoField
from screens.fields.number import NumberField
from screens.fields.pick import PickField
from screens.fields.text import PathField, ProseField, TextField
from screens.forms.move_form import MoveForm, S
from screens.widgets.lines import Lines, wrap

_MOST_CHOICES_IN_A_ROW = 6


class DerivedForm(MoveForm[S]):
    def __init__(self, table: Controller[S], move: type[Move], given: Given) -> None:
        super().__init__(table)
        self._move, self._given = move, dict(given)
        self.heading = move.word.capitalize()
        self.by_name: dict[str, AnyField] = {}
        self._known_contexts: dict[str, Context] = {}
        for param in params_of(move):
            self.by_name[param.name] = self._field_for(param)
        fresh = [field for name, field in self.by_name.items() if name not in given]
        self.current = next(iter(fresh), None)
        if not given:
            self.keep_draft(table.drafts, f"form {move.word}", fresh)
            self._known_contexts.clear()

    def fields(self) -> Sequence[AnyField]:
        return list(self.by_name.values())

    def summary(self, width: int, height: int) -> Lines:
        return wrap(Text(help_of(self._move), "dim"), width)

    def changed(self, field: AnyField) -> None:
        self._known_contexts.clear()

    def move(self) -> Move:
        values = dict(self._given)
        for param in params_of(self._move):
            values.pop(param.name, None)
            try:
                value = self._value(param, values)
                if value is None and param.required:
                    raise Malformed(f"{param.label} is needed.")
            except Refusal:
                self.current = self.by_name[param.name]
                raise
            if value is not None:
                values[param.name] = value
        return self._move(**values)

    def _value(self, param: Param, earlier: Fields) -> object:
        """None when the field is left empty."""
        field = self.by_name[param.name]
        if isinstance(field, TextField | ProseField):
            return (
                param.kind.read(field.value, Context(self.table.view, earlier))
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

    def _context_of(self, param: Param) -> Context:
        """Cached, since each field's options depend on every earlier field's value, and those on theirs."""
        known = self._known_contexts.get(param.name)
        if known is None or known.view is not self.table.view:
            values: Fields = {}
            params = params_of(self._move)
            for earlier in params[: params.index(param)]:
                with suppress(Refusal):
                    if (value := self._value(earlier, values)) is not None:
                        values[earlier.name] = value
            known = self._known_contexts[param.name] = Context(self.table.view, values)
        return known

    def _field_for(self, param: Param) -> AnyField:
        kind, label, help = param.kind, param.label, param.help[:1].upper() + param.help[1:]
        start = self._given.get(param.name, None if param.required else param.default)

        def options() -> Sequence[Option[object]]:
            return kind.options(self._context_of(param))

        def choices() -> Sequence[Option[object]]:
            found = options()
            needs_blank = not param.required and all(each.value != param.default for each in found)
            return [Option(None, "–"), *found] if needs_blank else found

        def read(text: str) -> Sequence[object]:
            """Whatever the typed command would take, such as `everyone`."""
            with suppress(Refusal):
                value = kind.read(text, self._context_of(param))
                return value if isinstance(kind, Many) else [value]
            return ()

        if isinstance(kind, Flag):
            return YesNoField(label, bool(start), help)
        if isinstance(kind, Number):
            number = start if isinstance(start, int) else max(kind.low, 0) if param.required else None
            return NumberField(label, number, kind.low, kind.high, help, optional=param.default is None)
        if isinstance(kind, Many) and isinstance(kind.item, Pick):
            picked = start if isinstance(start, tuple) else ()
            several = PickField(label, options, picked, help, most=kind.most, repeats=kind.repeats, read=read)
            if not picked and param.required and any(each.value == self.table.selected for each in options()):
                several.value, several.guessed = [self.table.selected], True
            return several
        if isinstance(kind, Pick):
            if (
                start is None
                and param.required
                and any(each.value == self.table.selected for each in options())
            ):
                start = self.table.selected
            if len(options()) > _MOST_CHOICES_IN_A_ROW:
                return PickField(
                    label, options, [] if start in (None, "") else [start], help, most=1, read=read
                )
            return ChoiceField(label, choices, start, help)
        text = kind.write(start, self._context_of(param)) if start else ""
        if isinstance(kind, Prose):
            return ProseField(label, text, help)
        if isinstance(kind, File) and self.table.app.local and not options():
            return PathField(label, text, help)
        blank = "" if isinstance(kind, Name) else param.help or kind.placeholder
        return TextField(label, text, help, suggest=options, placeholder=blank)
