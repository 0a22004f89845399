"""Fitting a TOML document to a struct. It forgives case and quoted numbers, and drops nothing silently."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from matinee.files.toml_text import Document, Place, key_form
from matinee.games.core.refusals import Refusal
from matinee.text import fold, listed, shortened

T = TypeVar("T")

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def shaped(document: Document, shape: type[T], data: Any = None, place: Place = ()) -> T:
    """The document, or some `data` at a `place` in it, as a `shape`."""
    fitted = _fit(document, document.data if data is None else data, inspect.type_info(shape), place)
    try:
        return msgspec.convert(fitted, shape)
    except (msgspec.ValidationError, Refusal) as error:
        raise document.fault(place, str(error)) from None


def unknown_key(key: str, known: Iterable[str]) -> str:
    keys = list(known)
    close = get_close_matches(key_form(key)[:60], keys, 1)
    mend = f"Did you mean {close[0]}?" if close else f"The keys here are {listed(keys)}."
    return f"“{shortened(key)}” is not a key here. {mend}"


def truth(value: Any) -> bool | None:
    return value if isinstance(value, bool) else _TRUTHS.get(fold(str(value)))


def _fit(document: Document, value: Any, shape: inspect.Type, place: Place) -> Any:
    name = next((step for step in reversed(place) if isinstance(step, str)), "the file")

    def wrong(wanted: str) -> Refusal:
        found = {"dict": "a table", "list": "a list"}.get(type(value).__name__, f"“{shortened(str(value))}”")
        return document.fault(place, f"{name} must be {wanted}, not {found}.")

    match shape:
        case inspect.Metadata():
            return _fit(document, value, shape.type, place)
        case inspect.UnionType():
            return _fit_any(document, value, shape.types, place)
        case inspect.StructType() | inspect.DictType() if not isinstance(value, dict):
            raise wrong("a table of keys")
        case inspect.StructType():
            return _fit_struct(document, value, shape, place)
        case inspect.DictType():
            items = value.items()
            return {
                key: _fit(document, item, shape.value_type, (*place, key_form(key))) for key, item in items
            }
        case inspect.CollectionType():
            # One item may stand without its list.
            if not isinstance(value, list):
                return [_fit(document, value, shape.item_type, place)]
            if shape.max_length is not None and len(value) > shape.max_length:
                raise document.fault(
                    place, f"{name} has {len(value)} items. The limit is {shape.max_length}."
                )
            return [_fit(document, item, shape.item_type, (*place, at)) for at, item in enumerate(value)]
        case inspect.LiteralType():
            chosen = [each for each in shape.values if key_form(str(each)) == key_form(str(value))]
            if not chosen:
                raise wrong(listed((f'"{each}"' for each in shape.values), "or"))
            return chosen[0]
        case inspect.BoolType():
            if truth(value) is None:
                raise wrong("true or false")
            return truth(value)
        case inspect.IntType():
            digits = re.fullmatch(r"([+-]?[0-9]{1,12})(?:\.0+)?", fold(str(value)))
            low, high = shape.ge, shape.le
            if (
                not digits
                or (low is not None and int(digits[1]) < low)
                or (high is not None and int(digits[1]) > high)
            ):
                raise wrong("a whole number" + ("" if None in (low, high) else f" from {low} to {high}"))
            return int(digits[1])
        case inspect.StrType():
            if not isinstance(value, str) and type(value) is not int:
                raise wrong("text in quotes")
            text = str(value).strip()
            if shape.max_length is not None and len(text) > shape.max_length:
                raise document.fault(
                    place, f"{name} has {len(text):,} characters. The limit is {shape.max_length:,}."
                )
            if shape.min_length and not text:
                raise document.fault(place, f"{name} is empty.")
            return text
    return value


def _fit_any(document: Document, value: Any, shapes: Iterable[inspect.Type], place: Place) -> Any:
    refusals = []
    for shape in shapes:
        if not isinstance(shape, inspect.NoneType):
            try:
                return _fit(document, value, shape, place)
            except Refusal as refusal:
                refusals.append(refusal)
    raise refusals[0]


def _fit_struct(document: Document, table: dict[str, Any], shape: inspect.StructType, place: Place) -> Any:
    fields = {key_form(field.encode_name): field for field in shape.fields}
    fitted: dict[str, Any] = {}
    for key, value in table.items():
        here = (*place, key_form(key))
        field = fields.get(key_form(key))
        if field is None:
            raise document.fault(here, unknown_key(key, fields))
        if field.encode_name in fitted:
            raise document.fault(here, f"“{shortened(key)}” is given twice. Keep one.")
        fitted[field.encode_name] = _fit(document, value, field.type, here)
    for key, field in fields.items():
        if field.required and field.encode_name not in fitted:
            raise document.fault(place, f"{key} is missing. Add a line for it here.")
    return fitted
