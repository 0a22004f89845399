"""What an adventure's scenes cost, and the chances that their opposition is made to."""

from fractions import Fraction
from typing import NamedTuple

from matinee.games.core.adventure import Adventure, Purpose, WayOn
from matinee.games.core.desk import Desk
from matinee.games.core.pages.page import Page
from matinee.games.core.solo import solo_of

# Points of chance. An adventure starts easily and ends hard.
_BY_ACT = {1: 8, 2: 0, 3: -8}
_BY_PURPOSE: dict[Purpose, int] = {"press": -8, "thread": 4, "favour": 4}
ALTERED = 8
# In the finale, for each of these.
FRIEND, ENEMY, THREAD, MISSING_LEAD, TOO_LATE = 8, -5, -5, -4, -4
MOST_PEOPLE, MOST_THREADS = 2, 3
_LEAST_CHANCE, _MOST_CHANCE = 15, 95


class Following(NamedTuple):
    """Who and what will follow the hero into the finale."""

    friends: list[Page]
    enemies: list[Page]
    threads: list[Page]


def following(desk: Desk) -> Following:
    friends, enemies = (desk.career.people(desk.pages, each)[:MOST_PEOPLE] for each in ("friend", "enemy"))
    newest_threads = list(reversed(desk.pages.open_threads[-MOST_THREADS:]))
    return Following(friends, enemies, newest_threads)


def finale_points(desk: Desk, adventure: Adventure) -> int:
    friends, enemies, threads = following(desk)
    return (
        FRIEND * len(friends)
        + ENEMY * len(enemies)
        + THREAD * len(threads)
        + MISSING_LEAD * (adventure.leads_needed - adventure.leads)
        + TOO_LATE * adventure.out_of_time
    )


def chance_for(game: str, desk: Desk, way: WayOn, altered: int = 0) -> Fraction:
    adventure = desk.adventure
    assert adventure is not None
    points = adventure.chance + solo_of(game).tilt + _BY_ACT[way.scene.act] + altered
    points += finale_points(desk, adventure) if way.purpose == "finale" else _BY_PURPOSE.get(way.purpose, 0)
    return Fraction(max(_LEAST_CHANCE, min(points, _MOST_CHANCE)), 100)


def time_taken(purpose: Purpose, *, won: bool) -> int:
    """Segments of the villain's clock."""
    return 2 if not won else int(purpose != "press")


def upset_chance(adventure: Adventure) -> int:
    """In ten, that the next scene is altered or interrupted. It grows with losses, and as time runs out."""
    return min(2 + adventure.ends.count("lost") + (2 * adventure.clock >= adventure.clock_size), 6)
