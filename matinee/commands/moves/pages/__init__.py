"""The moves of pages, which every table has."""

from matinee.commands.moves.pages import drawing, npcs, reading, showing, writing
from matinee.games.core import page_events

MOVES = (*writing.MOVES, *reading.MOVES, *showing.MOVES, *npcs.MOVES, *drawing.MOVES)
EVENTS = page_events.EVENTS
