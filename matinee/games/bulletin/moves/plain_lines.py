"""What a line with no slash means at each step of the book."""

from matinee.games.bulletin.moves.characters import AddAuthor, AddAuthors, names_in
from matinee.games.bulletin.moves.game_sheet import SetTitle, WriteLocation
from matinee.games.bulletin.moves.speaking import Speak
from matinee.games.bulletin.rules.authors import alone, host_lacks_an_author
from matinee.games.bulletin.rules.locations import writing_locations
from matinee.games.bulletin.state import State
from matinee.games.core.aside import Aside
from matinee.games.core.moves import Move
from matinee.games.core.view import View


def move_for_plain_line(view: View[State], text: str) -> Move:
    step = view.game.step
    if step == "story":
        return Speak(text)
    if writing_locations(view):
        return WriteLocation(text)
    if step == "authors" and alone(view):
        return AddAuthors(names_in(text))
    if host_lacks_an_author(view):
        return AddAuthor(text)
    if step == "title" and alone(view):
        return SetTitle(text)
    return Aside(text)
