"""Whether a move that waited on a question, for real cards or for a yes, still means what it did."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from matinee.engine.entries import Told
from matinee.engine.past import lines_of
from matinee.games.core.chance import Chance
from matinee.games.core.game_state import CastState, Pending
from matinee.games.core.moves import Request
from matinee.games.core.refusals import Lapsed, Refusal, Unconfirmed
from matinee.games.core.state import TableState
from matinee.games.core.turn import Turn

# Starts the sender's turn on some table.
StartTurn = Callable[[TableState, Chance], Turn]


def check_not_lapsed(request: Request, then: TableState, now: TableState, start: StartTurn) -> None:
    """Try the move on the table as it was and as it is, with the same draws.

    Unrelated moves then do not cancel it.
    """
    if then.game is now.game and then.desk is now.desk:
        return
    # What was typed may be mistyped, or may suit only the table as it is now.
    for typed in dict.fromkeys((request.supply.typed, "")):
        meant = start(then, Chance(Random(0), typed))
        with suppress(Refusal):
            meant.play(request.move)
            break
    else:
        return
    actual = start(now, Chance(Random(0), replay=meant.chance.draws, picks=meant.chance.picks))
    answered = [each for each in _pending(then) if each not in _pending(meant.table)]
    try:
        actual.play(request.move)
    except Unconfirmed:
        # It will ask afresh.
        return
    except Refusal:
        raise _lapsed(request) from None
    if _story(meant) != _story(actual) or any(each not in _pending(now) for each in answered):
        raise _lapsed(request)


def _pending(table: TableState) -> tuple[Pending, ...]:
    return table.game.pending if isinstance(table.game, CastState) else ()


def _story(turn: Turn) -> list[tuple[str, str]]:
    lines = lines_of([Told(*each) for each in turn.told], turn.me)
    return [(line.text, line.detail) for line in lines]


def _lapsed(request: Request) -> Lapsed:
    typed = request.supply.typed.strip()
    unused = f"“{typed}” was not used" if typed else "nothing was done"
    return Lapsed(f"The table has changed since you were asked, so {unused}. Look, and make your move again.")
