"""The Ratings on a sheet that is being edited: a field for each, and one that adds another."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ClassVar

import msgspec
from textual.binding import Binding, BindingType

from matinee.games.core.kinds import Option
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Illegal
from matinee.games.scattershot.odds import chance_at
from matinee.games.scattershot.rules.creation import kinds_of_rating, lowest_rating
from matinee.games.scattershot.sheet import HIGHEST_RATING, Rated, Sheet, Stat
from matinee.games.scattershot.text.sheets import cost_words, kind_words
from matinee.text import clean_line, fold
from screens.fields.number import NumberField
from screens.fields.text import TextField

_ROOM_FOR_WORDS = 64
_INITIALS = sorted({kind_words(each)[0].lower() for each in kinds_of_rating("", 1)})


class RatingField(NumberField):
    """An extra's Ratings are not `priced`, since no points bought them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "next_kind('')", "kind", id="rating.kind"),
        *(
            Binding(f"{key},{key.upper()}", f"next_kind('{key}')", "kind", show=False, id=f"rating.{key}")
            for key in _INITIALS
        ),
    ]

    def __init__(self, rated: Rated, *, priced: bool) -> None:
        help = "Space or a letter changes the kind: Easy, Difficult, Stat, Free…" if priced else ""
        self._kind, self._priced = rated, priced
        super().__init__(
            rated.name, rated.rating, lowest_rating(rated), HIGHEST_RATING, help, describe=self._cost
        )

    @property
    def rated(self) -> Rated:
        rating = self.value or 0
        return self._kind if rating == self._kind.rating else self._kind.at(rating)

    def snapshot(self) -> object:
        return self.rated

    def on_resize(self) -> None:
        self.redraw()

    def action_next_kind(self, initial: str) -> None:
        """Space goes on from the kind that it has; so does a letter, if that kind starts with it."""
        now, kinds = kind_words(self.rated), kinds_of_rating(self._kind.name, self.rated.points)
        names = [kind_words(each) for each in kinds]
        at = names.index(now) + 1 if now in names and fold(now).startswith(initial) else 0
        kind = next(each for each in kinds[at:] + kinds[:at] if fold(kind_words(each)).startswith(initial))
        with self.changing():
            self._kind, self.low = kind, lowest_rating(kind)
            self.value = kind.rating

    def _cost(self, rating: int) -> str:
        rated, chance = self.rated, percent(chance_at(rating))
        if not self._priced and isinstance(rated, Stat):
            return chance
        if self.app.size.width >= _ROOM_FOR_WORDS:
            return f"{cost_words(rated)} · {chance}"
        return kind_words(rated) + (f" {rated.points}p" if rated.points else "")


class AddRatingField(TextField):
    """It holds the fields above it, and keeps them in its own draft, since a Rating can have any name."""

    def __init__(
        self, sheet: Sheet, known: Sequence[str], new: Callable[[str], Rated], *, priced: bool
    ) -> None:
        self._new, self._priced = new, priced
        self.rating_fields = self._rows_of(sheet)
        super().__init__(
            "Add a Rating",
            help="Our text lists no Stats or abilities, so invent them. Enter adds it.",
            suggest=lambda: [Option(name, name) for name in known if not self._has(name)],
            placeholder="Fencing, Flight, Nerve…",
        )

    @property
    def ratings(self) -> list[Rated]:
        return [row.rated for row in self.rating_fields]

    @property
    def draft(self) -> object:
        return msgspec.to_builtins((self.value, Sheet("").with_ratings(self.ratings)))

    @draft.setter
    def draft(self, draft: object) -> None:
        with suppress(msgspec.ValidationError):
            self.value, sheet = msgspec.convert(draft, tuple[str, Sheet])
            self.rating_fields = self._rows_of(sheet)

    def add_row(self) -> RatingField:
        """For the name that has been typed."""
        name = clean_line(self.value)
        if self._has(name):
            raise Illegal(f"{name} is on the sheet already.")
        self.rating_fields.append(RatingField(self._new(name), priced=self._priced))
        self.value = ""
        self.post_message(self.Changed(self))
        return self.rating_fields[-1]

    def remove_row(self, row: RatingField) -> None:
        self.rating_fields.remove(row)
        self.post_message(self.Changed(self))

    def _has(self, name: str) -> bool:
        return any(fold(row.label) == fold(name) for row in self.rating_fields)

    def _rows_of(self, sheet: Sheet) -> list[RatingField]:
        ratings: tuple[Rated, ...] = (*sheet.stats, *sheet.abilities)
        return [RatingField(each, priced=self._priced) for each in ratings]
