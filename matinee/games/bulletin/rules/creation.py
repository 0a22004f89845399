"""Making an author: their sheet, name and initials."""

from collections.abc import Sequence
from itertools import count

from matinee.games.bulletin.rules.authors import alone
from matinee.games.bulletin.rules.locations import check_location
from matinee.games.bulletin.sheet import Sheet
from matinee.games.bulletin.state import State
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.view import View
from matinee.text import clean_line, fold


def checked(sheet: Sheet) -> Sheet:
    """The sheet with each text on one line, or a Refusal."""
    name, locations = clean_line(sheet.name), tuple(map(clean_line, sheet.locations))
    if not name or not all(locations):
        raise Malformed("A Location is blank." if name else "The name is blank.")
    for index, location in enumerate(locations):
        try:
            check_location(location, locations[:index])
        except Illegal as refusal:
            raise Illegal(f"Location {index + 1}: {refusal}") from None
    return Sheet(name, clean_line(sheet.initials), locations)


def initials_for(state: State, name: str, wanted: str, author: str = "") -> str:
    """The initials asked for, or the first from the name that nobody else signs with."""
    taken = {fold(each.initials) for each in state.authors if each.id != author}
    if wanted and fold(wanted) in taken:
        raise Illegal(f"Another author already signs with {wanted}.")
    words = name.split()
    of_words = ["".join(word[0] for word in words[:3]).upper()] if len(words) > 1 else []
    tries = (wanted, *of_words, words[0][:2].title(), words[0][:3].title())
    numbered = (f"{name[0].upper()}{number}" for number in count(2))
    return next(each for group in (tries, numbered) for each in group if each and fold(each) not in taken)


def warnings_of(sheet: Sheet) -> Sequence[str]:
    """Refuse a sheet that no table would take. An author has no budget, so there is nothing to warn of."""
    checked(sheet)
    return ()


def suggested_name(view: View[State]) -> str:
    """Someone joining in company most likely writes under their own name."""
    taken = fold(view.me.name) in (fold(author.name) for author in view.game.authors)
    return "" if view.me.characters or alone(view) or taken else view.me.name
