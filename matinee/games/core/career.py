"""What lasts from one solo adventure to the next."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from msgspec import Struct, field

from matinee.games.core.pages.page import Page, Shelf
from matinee.games.core.upgrades import Json

T = TypeVar("T")

# How someone with a page stands towards the hero. Those who are "gone" take no further part.
Standing = Literal["stranger", "friend", "enemy", "villain", "gone"]

ADVENTURES_REMEMBERED = 10
# No scene comes twice in this many adventures.
FRESH_FOR = 5
_LONGEST_KEY = 32


class Career(Struct, frozen=True):
    # For each recent adventure, oldest first, the keys of the goal, scenes and sentences that it used.
    seen: tuple[tuple[str, ...], ...] = ((),)
    # By page id. Anyone else is a stranger.
    standing: dict[str, Standing] = field(default_factory=dict)
    # The hero's sheet as the opposition is matched to it. What they gain after that is an edge.
    measure: Json | None = None

    def age(self, text: str) -> int:
        """How many adventures ago a title or a sentence was last used."""
        ages = (age for age, keys in enumerate(reversed(self.seen)) if key_of(text) in keys)
        return next(ages, ADVENTURES_REMEMBERED)

    def is_fresh(self, text: str) -> bool:
        return self.age(text) >= FRESH_FOR

    def freshest(self, items: Iterable[T], text_of: Callable[[T], str]) -> list[T]:
        """Those that have gone unused for longest."""
        aged = [(self.age(text_of(each)), each) for each in items]
        oldest = max((age for age, _ in aged), default=0)
        return [each for age, each in aged if age == oldest]

    def people(self, shelf: Shelf, standing: Standing) -> list[Page]:
        """Newest first."""
        return [page for page in shelf.npcs[::-1] if self.standing.get(page.id, "stranger") == standing]


def key_of(text: str) -> str:
    return text[:_LONGEST_KEY]
