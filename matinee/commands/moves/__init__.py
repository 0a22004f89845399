"""The moves and events that every table has, whatever its game."""

from functools import cache

from matinee.commands.moves import (
    console,
    dice,
    disclose,
    looks,
    macros,
    oracle,
    overrule,
    pages,
    people,
    restore,
    scenes,
    sessions,
    solo,
    talk,
    undo,
)
from matinee.games.core.desk import SceneOpened
from matinee.games.core.events import (
    Announced,
    Assigned,
    CharacterChanged,
    CharacterLeft,
    Event,
    PendingClosed,
    Said,
)
from matinee.games.core.game import AnyGame
from matinee.games.core.moves import Move, Who

_MODULES = (
    talk,
    scenes,
    restore,
    sessions,
    macros,
    console,
    pages,
    dice,
    disclose,
    undo,
    overrule,
    oracle,
    solo,
    people,
    looks,
)

FRAME_EVENTS: tuple[type[Event], ...] = (
    Said,
    Announced,
    CharacterChanged,
    CharacterLeft,
    PendingClosed,
    Assigned,
    SceneOpened,
    *(event for module in _MODULES for event in module.EVENTS),
)


@cache
def moves_of(rules: AnyGame, *, alone: bool = False) -> tuple[type[Move], ...]:
    """The game's own moves, then the shared ones that it does not replace.

    A game with no GM has none of the GM's. At a solo table, a GM's command gives its word up to a solo one.
    """
    solo_words = {move.word for move in solo.MOVES if alone}
    own = [move for move in rules.moves if not (move.who is Who.GM and move.word in solo_words)]
    frame = (move for module in _MODULES if rules.gm_title or module is not solo for move in module.MOVES)
    own_words = {move.word for move in own if move.word}
    usable = (move for move in frame if rules.gm_title or move.who not in (Who.GM, Who.GM_OR_ALONE))
    return (*own, *(move for move in usable if move.word not in own_words))
