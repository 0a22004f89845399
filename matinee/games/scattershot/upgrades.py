"""How events saved in an earlier format become today's. The rules in here are frozen copies."""

from matinee.games.core.upgrades import Json, Upgrade, rename_keys, retagged


def _saved(event: Json) -> None:
    rename_keys(event["member"], extra="npc")
    rename_keys(event, member="character")
    event.update(event="character-saved", bookkeeping=event["event"] == "scattershot.sheet")


def _engaged(event: Json) -> None:
    _total(event["attempt"]["actor"])
    rename_keys(event, attempt="request")
    event.update(event="pending-set", bookkeeping=True)


def _disengaged(event: Json) -> None:
    event.update(event="pending-closed", key="engagement")


def _passed(event: Json) -> None:
    event["bookkeeping"] = True


def _rolled(event: Json) -> None:
    _judge(event)
    audience = event["result"]["attempt"].get("audience", {"everyone": True})
    event["density"] = "specific" if audience.get("everyone") else None


def _judge(event: Json) -> None:
    result = event["result"]
    result["succeeded"] = result["outcome"] in ("telling blow", "success")
    for side in filter(None, (result["attempt"]["actor"], result["resistor"])):
        _total(side)


def _total(side: Json) -> None:
    modifiers = (*side.get("modifiers", ()), *side.get("carried", ()))
    side["modified"] = side["rating"] + sum(modifier["amount"] for modifier in modifiers)
    if side.get("faces"):
        side["mib"] = side["modified"] - sum(side["faces"])


UPGRADES = {
    1: Upgrade(
        events={
            "scattershot.member": _saved,
            "scattershot.sheet": _saved,
            "scattershot.dismissed": retagged("character-left"),
            "scattershot.engaged": _engaged,
            "scattershot.disengaged": _disengaged,
            "scattershot.passed": _passed,
            "scattershot.rolled": _rolled,
            "scattershot.amended": _judge,
            "scattershot.bought": _judge,
            "scattershot.sold": _judge,
        }
    )
}
