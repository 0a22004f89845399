"""Blowing Stuff Up, as the frame sees it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.bsu import casting, harm, looks, playing, resolving, rolling, scenery, solo_moves, stardom
from matinee.games.bsu.cues import cue_for
from matinee.games.bsu.events import EVENTS
from matinee.games.bsu.matching import OUTCOMES
from matinee.games.bsu.sheet import MOST_STARS, Sheet
from matinee.games.bsu.state import State
from matinee.games.core.events import Said
from matinee.games.core.game import Game
from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.prompts import Prompt
from matinee.games.core.rulebook import shipped
from matinee.games.core.seats import EVERYONE, CastEntry, Viewer
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted


class Ready(Struct, frozen=True, forbid_unknown_fields=True):
    scene: str
    opening: str
    character: tuple[Sheet, ...]
    extra: tuple[casting.AddExtra, ...]
    place: scenery.AddPlace


def ready_made() -> Ready:
    return shipped("bsu", "ready.toml", Ready)


class BlowingStuffUp(Game[State, State]):
    key = "bsu"
    gm_title = "Director"
    start = State()
    moves = tuple(
        move
        for module in (rolling, playing, resolving, harm, casting, scenery, stardom, solo_moves, looks)
        for move in module.MOVES
    )
    events = EVENTS
    outcomes = (*OUTCOMES, *resolving.DAMAGE_OUTCOMES)
    threat_move = casting.AddExtra
    character_move = casting.NewCharacter

    def view(self, state: State, viewer: Viewer) -> State:
        return state.for_director() if viewer.gm else state.for_players()

    def cast(self, state: State) -> Sequence[CastEntry]:
        return [CastEntry(each.id, each.name, each.audience, not each.extra) for each in state.cast.values()]

    def default_actor(self, state: State, viewer: Viewer) -> str | None:
        mine = [each for each in state.cast.values() if each.id in viewer.characters and not viewer.gm]
        return next((each.id for each in sorted(mine, key=lambda each: each.dead)), None)

    def ready(self, turn: Turn[State]) -> None:
        ready = ready_made()
        for sheet in ready.character:
            casting.add_member(turn, sheet)
        turn.open_scene(ready.scene)
        for move in (*ready.extra, ready.place):
            turn.play(move)
        # Last, so that it is what a newcomer finds on the screen.
        turn.emit(Said(self.gm_title, ready.opening), EVERYONE)

    def look(self, view: View[State]) -> Sequence[str]:
        return looks.table_lines(view.game)

    def cue(self, view: View[State]) -> Prompt | None:
        adventure = view.desk.adventure
        if adventure is None:
            return cue_for(view)
        from matinee.games.bsu.solo import solo_cue

        return solo_cue(view, adventure) if adventure.now else None

    def open_scene(self, turn: Turn[State]) -> None:
        scenery.strike_set(turn)

    def figures(self, view: View[State]) -> Sequence[ConsoleNumber]:
        return [
            ConsoleNumber(
                each.id, each.name, label, value, 0, MOST_STARS, "Extras" if each.extra else "Party"
            )
            for each in sorted(view.game.cast.values(), key=lambda each: each.extra)
            for label, value in (("karma", each.karma), ("stars", each.stars))
        ]

    def set_number(self, turn: Turn[State], figure: ConsoleNumber, value: int) -> None:
        member = turn.state.cast[figure.owner]
        if figure.label == "karma":
            harm.set_karma(turn, member, value, f"The Director rules on {member.name}")
        else:
            note = f"The Director gives {member.name} {counted(value, 'star')}."
            casting.rewrite(turn, member, replace(member.sheet, stars=value), note, "stars")


GAME = BlowingStuffUp()
