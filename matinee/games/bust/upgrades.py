"""How events saved in an earlier format become today's. The rules in here are frozen copies."""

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


def _hand(event: Json) -> None:
    result = event["result"]
    if hand := result.get("hand"):
        result.update(ranges=_ranges(hand["terms"]), rule=_rule(hand))


def _ranges(terms: Json) -> list[str]:
    aces_to, highest = terms.get("aces_to", 1), _JACK - 1 if terms.get("read_and_weep") else _KING
    exploding = _RANKS[terms.get("explode_from", _KING) - 1 : highest]
    aces = [f"A-{aces_to} are Aces"] if aces_to > 1 else []
    if exploding == ("K",):
        return aces
    return [*aces, f"{' '.join(exploding)} explode" if exploding else "no card explodes"]


def _rule(hand: Json) -> str:
    terms = hand["terms"]
    if terms["cards"] <= 0:
        return "outmatched"
    if hand["banded"] == "impasse" or (terms.get("stretched") and hand["shifts"]):
        return "impasse"
    return "approaches" if terms.get("approach", "balanced") != "balanced" and hand["shifts"] else "degrees"


UPGRADES = {
    1: Upgrade(
        events={
            "bust.told": retagged("announced"),
            "bust.sheet": _sheet,
            "bust.left": retagged("character-left", id="character"),
            "bust.queued": _queued,
            "bust.unqueued": _bookkeeping("pending-closed", character="key"),
            "bust.hand": _hand,
            **{tag: _bookkeeping(tag) for tag in ("bust.shuffled", "bust.linked", "bust.house")},
        }
    )
}
