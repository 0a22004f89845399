"""Reading an entry of any format. An older one is upgraded in memory, and its file is never rewritten."""

import re
from collections.abc import Iterable
from functools import cache
from re import Pattern

import msgspec

from matinee.engine.entries import Entry, decode_entry, json_of
from matinee.engine.format import FORMAT_VERSION, format_of, in_todays_format
from matinee.games.core.events import Event
from matinee.games.core.game import AnyGame
from matinee.games.core.upgrades import Json, Upgrade, retagged

_PARTS = msgspec.json.Decoder(dict[str, msgspec.Raw])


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
    version = format_of(body)
    if version == FORMAT_VERSION:
        return decode_entry(rules, body)
    if version > FORMAT_VERSION:
        raise ValueError(f"An entry of format {version} is in a file of an earlier one.")
    steps, changed_event, changed_move = _upgrades_since(rules, version)
    # Looking for names is much quicker than decoding, and most of most entries needs no change.
    if changed_move.search(body):
        saved, untouched = json_of(body), {}
    elif changed_event.search(body):
        untouched = _PARTS.decode(body)
        saved = json_of(b'{"told":%b}' % untouched["told"])
    else:
        return decode_entry(rules, in_todays_format(body))
    for step in steps:
        upgrade_entry(saved, step)
    return decode_entry(rules, msgspec.json.encode({**untouched, **saved, "format": FORMAT_VERSION}))


@cache
def _upgrades_since(rules: AnyGame, version: int) -> tuple[list[Upgrade], Pattern[bytes], Pattern[bytes]]:
    """The steps in order, with patterns for the events and for the moves that they change."""
    steps = [
        upgrades[start]
        for start in range(version, FORMAT_VERSION)
        for upgrades in (FRAME_UPGRADES, rules.upgrades)
        if start in upgrades
    ]
    events = _any_of("event", (tag for step in steps for tag in step.events))
    return steps, events, _any_of("move", (name for step in steps for name in step.moves))


def _any_of(key: str, names: Iterable[str]) -> Pattern[bytes]:
    choices = "|".join(map(re.escape, names))
    return re.compile((f'{key}": ?"(?:{choices})"' if choices else r"\A(?!)").encode())


def upgrade_entry(entry: Json, upgrade: Upgrade) -> None:
    told = []
    for each in entry["told"]:
        change = upgrade.events.get(each["what"]["event"])
        events = change(each["what"]) if change else None
        told += [each] if events is None else [{"what": event, "to": each["to"]} for event in events]
    entry["told"] = told
    if (rerun := entry.get("rerun")) and rerun["move"] in upgrade.moves:
        upgrade.moves[rerun["move"]](rerun)
