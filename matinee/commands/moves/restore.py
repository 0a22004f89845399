"""Bringing back someone who was retired, dismissed or left behind by a scene."""

from collections import Counter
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
    """Of several with one name, the last to leave has the plain name. Earlier ones are numbered from 2."""
    view, alike = context.view, Counter[str]()
    for each in view.desk.departures.absent(view.cast):
        if _mine_to_restore(view, each):
            who = each.who
            alike[name := fold(who.name)] += 1
            label = who.name if alike[name] == 1 else f"{who.name} ({alike[name]})"
            role = view.player_name(who.id) if who.playable else view.rules.npc_noun
            notes = ("hidden" if who.hidden else role, f"left scene {each.scene}" * bool(each.scene))
            yield Option(who.id, label, ", ".join(filter(None, notes)))


class Restore(Move, frozen=True):
    """Bring back someone who was retired, dismissed or left behind by a scene, as they were."""

    word = "restore"
    example = "/restore {hero}"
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
        departed = next(
            each for each in turn.table.desk.departures.absent(view.cast) if each.who.id == self.name
        )
        name = departed.who.name
        if any(fold(each.name) == fold(name) for each in view.cast):
            raise Illegal(f"Someone else is called {name} now. Rename or remove them first.")
        turn.check_name(name)
        game_of(view).restore(turn, departed.member, f"{name} returns.")


MOVES = (Restore,)
EVENTS = ()
