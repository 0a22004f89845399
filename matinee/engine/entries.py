"""Entries and their JSON form. An entry is one saved step: a row in a table's file."""

import re
import zlib
from collections.abc import Callable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from matinee.commands.moves import FRAME_EVENTS
from matinee.games.core.chance import Draw
from matinee.games.core.characters import BaseSaveSheet
from matinee.games.core.edits import Edit, edited, edits_between
from matinee.games.core.events import Event
from matinee.games.core.game import AnyGame
from matinee.games.core.game_state import BaseSheet, CastState
from matinee.games.core.moves import Move, given_fields, saved_name
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import Audience
from matinee.games.core.state import TableState
from matinee.games.core.turn import Turn
from matinee.games.core.upgrades import Json
from matinee.games.core.view import Verdict
from matinee.text import clean_all

E = TypeVar("E")
# An entry's number, and the index of one of its events.
Place = tuple[int, int]

# JSON escapes and UTF-8 starts that any unsafe character must be written with.
_MAYBE_UNSAFE = re.compile(
    rb"\\[ubfrt]|\x7f|\xc2[\x80-\x9f]|\xd8\x9c|\xe2\x80[\x8e\x8f\xa8-\xae]|\xe2\x81|\xef"
)


class Told(Struct, Generic[E], frozen=True, forbid_unknown_fields=True):
    what: E
    to: Audience


class Rewriting(Struct, frozen=True, forbid_unknown_fields=True):
    """A whole sheet that a move saved, as edits to the sheet that it replaced."""

    # The CRC-32 of that sheet's JSON.
    basis: int
    edits: tuple[Edit, ...]


class Rerun(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What it takes to work a move out again when the GM overrules it. Opening a table never uses it."""

    move: str
    # A JSON object. Leaving it undecoded makes a table quicker to open.
    fields: msgspec.Raw
    person: str
    acting: str | None = None
    draws: tuple[Draw, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    picks: tuple[int, ...] = ()
    # It stands for the fields `sheet` and `basis`.
    rewriting: Rewriting | None = None

    def fields_at(self, before: TableState) -> Json:
        """The move's fields, for making it again on this table."""
        fields = msgspec.json.decode(self.fields, type=Json)
        if self.rewriting is None:
            return fields
        old = _sheet_of(fields["character"], before)
        if old is None or _checksum(old) != self.rewriting.basis:
            raise Illegal("The sheet that it rewrote has changed.")
        return fields | {"sheet": msgspec.to_builtins(edited(old, self.rewriting.edits))}


def _sheet_of(character: str, table: TableState) -> BaseSheet | None:
    found = table.game.characters.get(character) if isinstance(table.game, CastState) else None
    return found.sheet if found else None


def _checksum(sheet: BaseSheet) -> int:
    return zlib.crc32(msgspec.json.encode(sheet))


def rerun_of(move: Move, before: TableState, turn: Turn) -> Rerun:
    given, me, chance, rewriting = set(given_fields(move)), turn.me, turn.chance, None
    if isinstance(move, BaseSaveSheet) and (old := _sheet_of(move.character, before)):
        given -= {"sheet", "basis"}
        rewriting = Rewriting(_checksum(old), edits_between(old, move.sheet))
    fields = {name: value for name, value in msgspec.to_builtins(move).items() if name in given}
    drawn = tuple(chance.draws), tuple(turn.verdicts), tuple(chance.picks)
    encoded = msgspec.Raw(msgspec.json.encode(fields))
    return Rerun(saved_name(type(move)), encoded, me.person, me.acting, *drawn, rewriting)


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A move that was replayed after an overruling, and how many of the entry's events are its own."""

    number: int
    at: int
    person: str
    events: int
    typed: bool = False
    rerun: Rerun | None = None


class Mending(Struct, frozen=True, forbid_unknown_fields=True):
    """How the events of an entry that overrules an earlier move are shared among the moves."""

    # How many events announce it, before those of the parts.
    notes: int
    parts: tuple[Part, ...]
    # Events that the story tells of already, by index, with where it does.
    kept: tuple[tuple[int, Place], ...]
    # Events whose lines no longer hold.
    struck: tuple[Place, ...]

    def spans(self) -> Iterator[tuple[Part, range]]:
        start = self.notes
        for part in self.parts:
            yield part, range(start, start + part.events)
            start += part.events


class Entry(Struct, Generic[E], frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # The format that it was written in. It comes first, so that it can be read before the rest.
    format: int
    number: int
    # Seconds since 1970.
    at: int
    person: str
    kind: Literal["setup", "move", "talk", "admin"]
    told: tuple[Told[E], ...]
    # It showed cards, dice or a secret, so a player cannot undo it.
    revealed: bool = False
    # Its cards or dice were real ones, typed in.
    typed: bool = False
    rerun: Rerun | None = None
    mending: Mending | None = None


@cache
def decoder_of(rules: AnyGame) -> Callable[[bytes], Entry[Event]]:
    """What reads an entry of today's format."""
    any_event = reduce(or_, (*FRAME_EVENTS, *rules.events))
    decode = msgspec.json.Decoder(Entry.__class_getitem__(any_event)).decode  # type: ignore[attr-defined]
    return lambda body: decode(msgspec.json.encode(json_of(body)) if _maybe_unsafe(body) else body)


def encode_entry(entry: Entry[Event]) -> bytes:
    return msgspec.json.encode(entry)


def decode_entry(rules: AnyGame, body: bytes) -> Entry[Event]:
    return decoder_of(rules)(body)


def json_of(body: bytes) -> Json:
    """An entry as plain values, with its text cleaned: the file may have come from anyone."""
    saved = msgspec.json.decode(body, type=Json)
    return clean_all(saved) if _maybe_unsafe(body) else saved


def _maybe_unsafe(body: bytes) -> bool:
    # Looking for the pattern's first bytes alone is ten times as quick, and clears most entries.
    suspect = 0x5C in body or 0x7F in body or 0xC2 in body or 0xD8 in body or 0xE2 in body or 0xEF in body
    return suspect and _MAYBE_UNSAFE.search(body) is not None
