"""Bringing back someone who was retired, dismissed or left behind by a scene."""

from collections.abc import Iterator
from typing import Annotated

from matinee.games.core.departures import Departed
from matinee.games.core.game import game_of
from matinee.games.core.kinds import Context, Option, Pick
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold


def _mine_to_restore(view: View, departed: Departed) -> bool:
    # A character who leaves stays with their seat, and so comes back to their player.
    player, me = view.roster.player_of(departed.who.id), view.me
    return me.gm or (me.host and not view.rules.gm_title) or (player is not None and player.id == me.person)


def _restorable(context: Context) -> Iterator[Option]:
    """Of several with one name, the last to leave."""
    view, names = context.view, set()
    for id, each in view.desk.departures.absent(view.cast).items():
        if _mine_to_restore(view, each) and (name := fold(each.who.name)) not in names:
            names.add(name)
            note = view.player_name(id) if each.who.playable else view.rules.npc_noun
            yield Option(id, each.who.name, "hidden" if each.who.hidden else note)


class Restore(Move, frozen=True):
    """Bring back someone who was retired, dismissed or left behind by a scene, as they were."""

    word = "restore"
    name: Annotated[str, Arg(Pick("absent character", _restorable, "NAME"))]

    @classmethod
    def barred(cls, view: View) -> str | None:
        if next(_restorable(Context(view, {})), None):
            return None
        return (
            "Nobody has left the cast."
            if view.me.gm
            else f"No {view.rules.character_noun} of yours has left."
        )

    def decide(self, turn: Turn) -> None:
        view = turn.view()
        departed = turn.table.desk.departures.absent(view.cast)[self.name]
        name = departed.who.name
        if any(fold(each.name) == fold(name) for each in view.cast):
            raise Illegal(f"Someone else is called {name} now. Rename them, or take them out, first.")
        turn.check_name(name)
        game_of(view).restore(turn, departed.member, f"{name} returns.")


MOVES = (Restore,)
EVENTS = ()
