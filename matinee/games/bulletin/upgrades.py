"""How events saved in an earlier format become today's. The rules in here are frozen copies."""

from matinee.games.core.upgrades import Json, Upgrade

_LOCATIONS_EACH = 4
# Each by Act.
_CARD_TEXTS = {
    "CAST": ("Add anyone to the cast", "Add or remove a Neu or Vil", "Eliminate someone"),
    "SWITCH": ("Vil to Neu, or Neu to Pro", "Move anyone one column", "A Neu turns Pro or Vil"),
    "BACKSTORY": ("A Pro's flashback", "A Neu's flashback", "A Vil's monologue"),
    "MEANWHILE": ("Cut to anyone", "Cut to a Pro or Neu", "Cut to a Pro"),
    "MISC": ("The weather changes", "The objective changes", "Desperate act or disaster"),
}
_MISC_NEWS = ("The weather changes", "The objective changes", "Things turn desperate")


def _author_dropped(event: Json) -> list[Json]:
    note = f"{event['name']} is no longer an author."
    return [{"event": "character-left", "character": event["author"], "note": note}]


def _locations_counted(event: Json) -> list[Json]:
    name, written = event["name"], event["written"]
    if written == _LOCATIONS_EACH:
        return [
            {"event": "announced", "note": f"{name} has written four secret Locations.", "rule": "locations"}
        ]
    note = f"{name} has {written} of {_LOCATIONS_EACH} Locations."
    return [{"event": "announced", "note": note, "bookkeeping": True}]


def _passed(event: Json) -> list[Json]:
    return [{"event": "announced", "note": f"{event['name']} passes.", "bookkeeping": True}]


def _chapter_placed(event: Json) -> list[Json]:
    used = {"event": "bulletin.location-used", "author": event["author"], "location": event["location"]}
    return [event, used]


def _chapter_ended(event: Json) -> list[Json]:
    return [event, {"event": "bulletin.threads-closed"}]


def _rerolled(event: Json) -> None:
    event["asks"] = _CARD_TEXTS[event["now"]][event.pop("act") - 1]


def _misc_played(event: Json) -> None:
    event["news"] = _MISC_NEWS[event.pop("act") - 1]


UPGRADES = {
    1: Upgrade(
        events={
            "bulletin.author-dropped": _author_dropped,
            "bulletin.locations-counted": _locations_counted,
            "bulletin.passed": _passed,
            "bulletin.chapter-placed": _chapter_placed,
            "bulletin.chapter-ended": _chapter_ended,
            "bulletin.rerolled": _rerolled,
            "bulletin.misc-played": _misc_played,
        }
    )
}
