"""How events and moves saved in an earlier format become today's. The rules in here are frozen copies."""

from matinee.games.core.upgrades import Json, Upgrade, rename_keys, renamed_fields
from matinee.text import listed

_LADDER = ("d4", "d6", "d8", "d10", "d12")
_TRAITS_IN_THE_BOOK = 18


def _saved(event: Json) -> None:
    rename_keys(event["being"], threat="npc")
    rename_keys(event, being="character", news="note")
    event.update(event="character-saved", bookkeeping=not event["rule"])


def _left(event: Json) -> list[Json]:
    note = f"{event['name']} leaves the story." if event["name"] else ""
    return [{"event": "character-left", "character": event["who"], "note": note}]


def _traits(event: Json) -> None:
    note = f"The Traits at this table: {listed(event['traits']) or 'none'}."
    if len(event["traits"]) < _TRAITS_IN_THE_BOOK:
        note += f" The book has {_TRAITS_IN_THE_BOOK}, and Matinee knows only some of their names."
    event.update(note=note, rule="traits", bookkeeping=True)


def _attempted(event: Json) -> None:
    rename_keys(event, attempt="request", news="note")
    event.update(event="pending-set", rule="asking", bookkeeping=True)


def _closed(event: Json) -> None:
    rename_keys(event, attempt="key", news="note")
    event.update(event="pending-closed", bookkeeping=True)


def _rolled(event: Json) -> None:
    roll = event["staged"]["roll"]
    for pool in filter(None, (roll["pool"], roll.get("rival"))):
        for member in pool["members"]:
            member["die"] = member["rated"] and _stepped(member["rated"], member["part"].get("steps", 0))


def _stepped(die: str, steps: int) -> str:
    return _LADDER[max(0, min(_LADDER.index(die) + steps, len(_LADDER) - 1))]


UPGRADES = {
    1: Upgrade(
        events={
            "leftovers.saved": _saved,
            "leftovers.left": _left,
            "leftovers.traits": _traits,
            "leftovers.attempted": _attempted,
            "leftovers.closed": _closed,
            "leftovers.rolled": _rolled,
        },
        moves={"SaveSheet": renamed_fields(began_from="basis")},
    )
}
