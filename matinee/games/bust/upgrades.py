"""How events saved in an earlier format become today's. The rules in here are frozen copies."""

from functools import lru_cache

from msgspec.structs import replace

from matinee.games.bust.events import Resolved
from matinee.games.bust.state.hand import Hand
from matinee.games.core.upgrades import EventUpgrade, Json, Upgrade, rename_keys, retagged

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_JACK, _KING = 11, 13


def _sheet(event: Json) -> None:
    character = {"id": event["character"], "sheet": event.pop("sheet"), "condition": event.pop("condition")}
    event.update(event="character-saved", character=character, bookkeeping=not event.pop("new", False))


def _bookkeeping(tag: str, **new_names: str) -> EventUpgrade:
    return lambda event: rename_keys(event, **new_names).update(event=tag, bookkeeping=True)


def _queued(event: Json) -> None:
    _bookkeeping("pending-set", challenge="request")(event)
    if (stakes := event["request"]["stakes"]).get("sneak"):
        stakes["armed_sneak"] = True


def _with_ranges_and_rule(event: Resolved) -> Resolved:
    if (hand := event.result.hand) is None:
        return event
    terms = hand.terms
    ranges = _ranges(terms.aces_to, terms.explode_from, terms.read_and_weep)
    return replace(event, result=replace(event.result, ranges=ranges, rule=_rule(hand)))


@lru_cache
def _ranges(aces_to: int, explode_from: int, read_and_weep: bool) -> tuple[str, ...]:
    exploding = _RANKS[explode_from - 1 : _JACK - 1 if read_and_weep else _KING]
    aces = (f"A-{aces_to} are Aces",) if aces_to > 1 else ()
    if exploding == ("K",):
        return aces
    return (*aces, f"{' '.join(exploding)} explode" if exploding else "no card explodes")


def _rule(hand: Hand) -> str:
    if hand.terms.cards <= 0:
        return "outmatched"
    if hand.banded == "impasse" or (hand.terms.stretched and hand.shifts):
        return "impasse"
    return "approaches" if hand.terms.approach != "balanced" and hand.shifts else "degrees"


UPGRADES = {
    1: Upgrade(
        events={
            "bust.told": retagged("announced"),
            "bust.sheet": _sheet,
            "bust.left": retagged("character-left", id="character"),
            "bust.queued": _queued,
            "bust.unqueued": _bookkeeping("pending-closed", character="key"),
            **{tag: _bookkeeping(tag) for tag in ("bust.shuffled", "bust.linked", "bust.house")},
        },
        completions={Resolved: _with_ranges_and_rule},
    )
}
