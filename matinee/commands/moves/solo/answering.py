"""After the player's move, and as part of it, Matinee makes the GM's."""

from matinee.commands.moves.solo.house import as_house
from matinee.commands.moves.solo.scenes import close_scene
from matinee.commands.moves.solo.starting import take_as_hero
from matinee.games.core.adventure_events import AdventureSet, Tried
from matinee.games.core.solo import solo_of
from matinee.games.core.turn import Turn


def answer_as_house(turn: Turn) -> None:
    adventure, events = turn.table.desk.adventure, [event for event, _ in turn.told]
    if not adventure or turn.me.gm or any(isinstance(event, AdventureSet | Tried) for event in events):
        return
    if all(event.part != "game" for event in events):
        return
    made = turn.view().mine
    with as_house(turn):
        if not adventure.hero and made:
            take_as_hero(turn, made[-1].id)
        elif adventure.now and (end := solo_of(turn.rules.key).respond(turn, adventure)):
            close_scene(turn, end)
