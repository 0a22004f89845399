"""Reading an entry of any format. An older one is upgraded in memory, and its file is never rewritten."""

from collections.abc import Callable
from functools import cache
from typing import get_origin

import msgspec
from msgspec.structs import force_setattr

from matinee.commands.moves import FRAME_EVENTS
from matinee.engine.entries import Entry, Told, decoder_of, json_of
from matinee.engine.format import FORMAT_VERSION, format_of, opening_of
from matinee.games.core.events import Event
from matinee.games.core.game import AnyGame
from matinee.games.core.upgrades import Json, Upgrade, retagged

_TODAYS_OPENING = opening_of(FORMAT_VERSION)


def _dice_as_throws(event: Json) -> None:
    """Format 1 had only sums: each term was some dice, or with no sides a plain number."""
    parts, dice = [], []
    for term in event.pop("terms"):
        faces = " ".join(map(str, term["faces"]))
        parts += ["+" if term["sign"] > 0 else "-", f"[{faces}]" if term["sides"] else faces]
        dice += [{"sides": term["sides"], "face": face} for face in term["faces"] if term["sides"]]
    working = " ".join(parts).removeprefix("+ ")
    event["throws"] = [{"total": event.pop("total"), "working": working, "dice": dice}]


# By the format that each starts from. A game lists its own in the same way.
FRAME_UPGRADES = {
    1: Upgrade(
        events={
            "tale": retagged("adventure", tale="adventure"),
            "tale-ended": retagged("adventure-ended"),
            "dice": _dice_as_throws,
            "prompted": retagged("drawn"),
        }
    )
}


def read_entry(rules: AnyGame, body: bytes) -> Entry[Event]:
    return reader_of(rules, format_of(body))(body)


@cache
def reader_of(rules: AnyGame, version: int) -> Callable[[bytes], Entry[Event]]:
    if version > FORMAT_VERSION:
        raise ValueError(f"An entry of format {version} is in a file of an earlier one.")
    return _OlderFormat(rules, version).read if version < FORMAT_VERSION else decoder_of(rules)


class _OlderFormat:
    def __init__(self, rules: AnyGame, version: int) -> None:
        self._decode, self._opening = decoder_of(rules), len(opening_of(version))
        self._steps = [
            upgrades[start]
            for start in range(version, FORMAT_VERSION)
            for upgrades in (FRAME_UPGRADES, rules.upgrades)
            if start in upgrades
        ]
        self._completions = {kind: each for step in self._steps for kind, each in step.completions.items()}
        tags = {tag for step in self._steps for tag in step.events}
        kinds = (get_origin(kind) or kind for kind in (*FRAME_EVENTS, *rules.events))
        self._changed_events = {kind for kind in kinds if kind.__struct_config__.tag in tags}
        self._changed_moves = {name for step in self._steps for name in step.moves}

    def read(self, body: bytes) -> Entry[Event]:
        """Most entries need no upgrade, and reading them as today's is several times as quick."""
        try:
            entry = self._decode(_TODAYS_OPENING + body[self._opening :])
        except msgspec.ValidationError:
            return self._upgraded(body)
        if entry.rerun and entry.rerun.move in self._changed_moves:
            return self._upgraded(body)
        for told in entry.told:
            if (kind := type(told.what)) in self._changed_events:
                return self._upgraded(body)
            if kind in self._completions:
                self._complete(told)
        return entry

    def _upgraded(self, body: bytes) -> Entry[Event]:
        saved = json_of(body)
        for step in self._steps:
            upgrade_entry(saved, step)
        entry = self._decode(msgspec.json.encode(saved | {"format": FORMAT_VERSION}))
        for told in entry.told:
            if type(told.what) in self._completions:
                self._complete(told)
        return entry

    def _complete(self, told: Told[Event]) -> None:
        # Nothing else holds it yet.
        force_setattr(told, "what", self._completions[type(told.what)](told.what))


def upgrade_entry(entry: Json, upgrade: Upgrade) -> None:
    told = []
    for each in entry["told"]:
        change = upgrade.events.get(each["what"]["event"])
        events = change(each["what"]) if change else None
        told += [each] if events is None else [{"what": event, "to": each["to"]} for event in events]
    entry["told"] = told
    if (rerun := entry.get("rerun")) and rerun["move"] in upgrade.moves:
        upgrade.moves[rerun["move"]](rerun)
