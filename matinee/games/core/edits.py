"""What differs between two values, so that an event can hold a change and not the whole that it is in."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

T = TypeVar("T")
# Names of fields, keys and indexes, from the outside in.
Path = tuple[str | int, ...]

# Shorter text is saved whole.
_SHORTEST_SPLICED = 80
# Comparing takes time by the product of the lengths, so very long lists are only trimmed at their ends.
_MOST_COMPARISONS = 4_000_000


class Edit(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    path: Path
    value: Any
    # With a span, the value takes the place of only those items or characters.
    span: tuple[int, int] | None = None


def edits_between(before: T, after: T) -> tuple[Edit, ...]:
    return tuple(_edits(before, after, ()))


def edited(value: T, edits: Sequence[Edit]) -> T:
    changed = value
    for edit in edits:
        changed = _with_edit(changed, edit.path, edit)
    return msgspec.convert(msgspec.to_builtins(changed), type(value))


def changed_spans(before: Sequence[Hashable], after: Sequence[Hashable]) -> list[tuple[int, int, int, int]]:
    """Where they differ: start and end in one, then in the other. Last first, so none moves another."""
    from difflib import SequenceMatcher

    head, tail = _common_ends(before, after)
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    if not 0 < len(old) * len(new) <= _MOST_COMPARISONS:
        return [(head, head + len(old), head, head + len(new))] if old or new else []
    return [
        (head + start, head + end, head + first, head + last)
        for change, start, end, first, last in reversed(SequenceMatcher(None, old, new).get_opcodes())
        if change != "equal"
    ]


def _common_ends(before: Sequence[Any], after: Sequence[Any]) -> tuple[int, int]:
    """How many items they share at the start, and how many more at the end."""

    def shared(one: Sequence[Any], other: Sequence[Any]) -> int:
        unlike = (at for at, (left, right) in enumerate(zip(one, other, strict=False)) if left != right)
        return next(unlike, min(len(one), len(other)))

    head = shared(before, after)
    return head, shared(before[head:][::-1], after[head:][::-1])


def _edits(before: Any, after: Any, path: Path) -> Iterator[Edit]:
    alike = type(before) is type(after)
    # Compared as JSON, in which the order of keys counts.
    if alike and msgspec.json.encode(before) == msgspec.json.encode(after):
        return
    if alike and isinstance(after, Struct):
        for name in after.__struct_fields__:
            yield from _edits(getattr(before, name), getattr(after, name), (*path, name))
    elif alike and isinstance(after, dict) and list(after)[: len(before)] == list(before):
        for key, item in after.items():
            yield from _edits(before.get(key, msgspec.UNSET), item, (*path, key))
    elif alike and isinstance(after, tuple):
        yield from _item_edits(before, after, path)
    elif alike and isinstance(after, str) and len(after) >= _SHORTEST_SPLICED:
        yield from _text_edits(before, after, path)
    else:
        yield Edit(path, msgspec.to_builtins(after))


def _item_edits(before: tuple[object, ...], after: tuple[object, ...], path: Path) -> Iterator[Edit]:
    old, new = ([msgspec.json.encode(item) for item in items] for items in (before, after))
    for start, end, first, last in changed_spans(old, new):
        if end - start == last - first:
            for at, item in enumerate(after[first:last], start):
                yield from _edits(before[at], item, (*path, at))
        else:
            yield Edit(path, msgspec.to_builtins(after[first:last]), (start, end))


def _text_edits(before: str, after: str, path: Path) -> Iterator[Edit]:
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    offsets = [0, *accumulate(map(len, old))]
    for start, end, first, last in changed_spans(old, new):
        was, now = "".join(old[start:end]), "".join(new[first:last])
        head, tail = _common_ends(was, now)
        yield Edit(path, now[head : len(now) - tail], (offsets[start] + head, offsets[end] - tail))


def _with_edit(value: Any, path: Path, edit: Edit) -> Any:
    if not path:
        if edit.span is None:
            return edit.value
        start, end = edit.span
        return value[:start] + type(value)(edit.value) + value[end:]
    key, rest = path[0], path[1:]
    if isinstance(value, dict):
        return value | {key: _with_edit(value.get(key), rest, edit)}
    if isinstance(key, int):
        return (*value[:key], _with_edit(value[key], rest, edit), *value[key + 1 :])
    return replace(value, **{key: _with_edit(getattr(value, key), rest, edit)})
