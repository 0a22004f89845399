"""How events saved in an earlier format become today's. The rules and words in here are frozen copies."""

from matinee.games.core.upgrades import Json, Upgrade, rename_keys
from matinee.text import listed

_SETS = ("Failure", "Double", "Trips", "Quads", "Full Set")
_CHART = ("something bad", "near miss", "success", "success with a bonus", "something awesome")
_TONES = ("bad", "", "good", "good", "good")
_FLAVOURS = {
    "fight": ("That will bruise.", "Nothing but air.", "It lands.", "Down they go.", "Show it twice."),
    "shootout": ("Click. Empty.", "The scenery suffers.", "A hit.", "Two for one.", "One bullet does it."),
    "chase": ("Wipeout.", "Neck and neck.", "By a length.", "Eat dust.", "On two wheels, backwards."),
    "escape": ("Caught.", "Not clear yet.", "By a whisker.", "Room to spare.", "Without looking back."),
    "fall": (
        "Pavement.",
        "Hanging by a hand.",
        "Cardboard boxes!",
        "On both feet.",
        "Into the driving seat.",
    ),
    "montage": (
        "It all comes apart.",
        "The song ends too soon.",
        "All done.",
        "And then some.",
        "Key change!",
    ),
}


def _character(event: Json) -> None:
    rename_keys(event["member"], extra="npc")
    rename_keys(event, member="character")["event"] = "character-saved"


def _left(event: Json) -> list[Json]:
    """An id does not say whether it is a character's or scenery's, and each event ignores the other kind."""
    scenery = {"event": "bsu.scenery-left", "ids": event["ids"], "note": event["note"]}
    return [scenery, *({"event": "character-left", "character": id} for id in event["ids"])]


def _moves_the_scene_on(action: Json) -> bool:
    return not action["secret"] and action["kind"] != "damage"


def _rolled(event: Json) -> None:
    event["set_piece_lapses"] = _moves_the_scene_on(event["action"])


def _resolved(event: Json) -> None:
    event.update(results=_results(event["action"]), carries_over=_moves_the_scene_on(event["action"]))


def _outcome(event: Json) -> None:
    who = f"{event['name']}, to {event['about']}" if event["about"] else event["name"]
    event["result"] = _on_the_chart(who, event["match"], "action")


def _house(event: Json) -> None:
    stars = "four" if event["house"]["fourth_star"] else "three"
    relief = "an action" if event["house"]["relief_cap"] else "each time"
    note = f"House rules: {stars} stars at most, and a weakness sheds one Karma {relief}."
    event.update(note=note, rule="house", bookkeeping=True)


def _results(action: Json) -> list[Json]:
    kind, rollers = action["kind"], action["rollers"]
    if kind == "damage":
        return [
            {"text": f"{each['name']} is hurt.", "tone": "bad"}
            if each["fate"] == "hurt"
            else {"text": f"{each['name']} shrugs it off.", "tone": "good"}
            for each in rollers
        ]
    if any(each["side"] for each in rollers):
        return [_opposed(kind, rollers)]
    return [_on_the_chart(each["name"], each["match"], kind) for each in rollers]


def _opposed(kind: str, rollers: list[Json]) -> Json:
    ahead = [each for each in rollers if each["fate"] != "beaten"]
    side, winners = ahead[0]["side"], listed(each["name"] for each in ahead)
    sets = (each["match"] for each in rollers if each["side"] == side)
    match = max(sets, key=lambda each: (each["size"], each["face"]))
    tie, row = f"{winners} tie on {_set_name(match)}", match["size"] - 1
    if ahead[0]["fate"] == "stalemate":
        return {"text": f"{tie}, and nothing changes.", "tone": ""}
    if any(each["side"] != side for each in ahead):
        return {"text": f"{tie}: {_CHART[row]} for each.", "tone": _TONES[row]}
    ending = "s" if len(ahead) == 1 else ""
    verb = f"beat{ending}" if match["size"] >= 3 else f"edge{ending} out"
    losers = listed(each["name"] for each in rollers if each["fate"] == "beaten")
    mutual = not side or kind in ("fight", "shootout", "chase")
    return _on_the_chart(f"{winners} {verb} {losers}", match, kind if mutual else "action")


def _on_the_chart(who: str, match: Json, kind: str) -> Json:
    row = match["size"] - 1
    flavour = f" {_FLAVOURS[kind][row]}" if kind in _FLAVOURS else ""
    return {"text": f"{who}: {_set_name(match)}, {_CHART[row]}.{flavour}", "tone": _TONES[row]}


def _set_name(match: Json) -> str:
    name: str = _SETS[match["size"] - 1]
    if not 1 <= match["face"] <= 6:
        return name
    return f"{name} {match['face']}s" if name == "Double" else f"{name} of {match['face']}s"


UPGRADES = {
    1: Upgrade(
        events={
            "bsu.character": _character,
            "bsu.left": _left,
            "bsu.rolled": _rolled,
            "bsu.resolved": _resolved,
            "bsu.outcome": _outcome,
            "bsu.house": _house,
        }
    )
}
