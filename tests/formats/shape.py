"""Every key that a table's file can hold, as text that can be compared with a kept copy."""

import msgspec
from msgspec import inspect

from matinee.commands.moves import FRAME_EVENTS, moves_of
from matinee.engine.entries import Entry
from matinee.games.core.game import load_game
from matinee.games.core.moves import Look, saved_name
from matinee.games.listing import GAMES

PARTS = ("frame", *GAMES)


def saved_moves(game):
    """The moves that an entry may keep for overruling, by the name that it keeps."""
    moves = (move for move in moves_of(load_game(game)) if move.entry == "move")
    return {saved_name(move): move for move in moves if not issubclass(move, Look)}


def shape_of(part):
    if part == "frame":
        shapes = {"entry": Entry[int], **{inspect.type_info(event).tag: event for event in FRAME_EVENTS}}
    else:
        shapes = {inspect.type_info(event).tag: event for event in load_game(part).events}
        shapes |= {f"/{name}": move for name, move in saved_moves(part).items()}
        if npcs := load_game(part).npc_format:
            shapes["numbers of a page"] = npcs.shape
    lines = {line for path, shape in shapes.items() for line in _lines(inspect.type_info(shape), path)}
    return "\n".join(sorted(lines)) + "\n"


def _lines(shape, path):
    if isinstance(shape, inspect.StructType):
        yield f"{path}: {' '.join(map(_key, shape.fields))}".strip()
        for field in shape.fields:
            yield from _lines(field.type, f"{path}.{field.encode_name}")
    inner = [getattr(shape, name, None) for name in ("type", "item_type", "value_type")]
    for each in (*filter(None, inner), *getattr(shape, "types", ()), *getattr(shape, "item_types", ())):
        yield from _lines(each, path)


def _key(field):
    """With its default, since that is how an entry that leaves the key out is read."""
    given = field.default not in (msgspec.NODEFAULT, None, "", (), False)
    return field.encode_name + (f"={msgspec.json.encode(field.default).decode()}" if given else "")
