"""From the fields of a half-filled challenge to its preview, and to the move that takes it a step on."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from matinee.games.bust.moves.challenge_fields import amended
from matinee.games.bust.moves.challenges import Confirm, Deal, Defend, Propose, SetChallenge
from matinee.games.bust.moves.plays import Play
from matinee.games.bust.rules.challenges import settled
from matinee.games.bust.rules.waiting import needs_confirming, undeclared_rival
from matinee.games.bust.state.challenge import Challenge, Stakes
from matinee.games.bust.state.table import State
from matinee.games.core.moves import Move
from matinee.games.core.pending import answers_for
from matinee.games.core.refusals import Illegal, Refusal
from matinee.games.core.view import View

Fields = Mapping[str, object]
# The Buster deals now, confirms, or sets it with or without confirming. A paused play is dealt or broken off.
NextStep = Literal["now", "confirm", "set", "waive", "deal", "defend"]

_MOVES: dict[NextStep, type[Move]] = {
    "now": Play,
    "confirm": Confirm,
    "set": SetChallenge,
    "waive": SetChallenge,
    "deal": Deal,
    "defend": Defend,
}


def next_steps(view: View[State], character: str, teammates: Sequence[str]) -> list[NextStep]:
    """How a challenge can go on from here, the likeliest first."""
    pending = view.game.challenge_of(character)
    if pending and pending.faced:
        return ["deal", "defend"]
    theirs: list[NextStep] = ["set", "waive"] if view.game.house.confirming else ["waive"]
    if teammates:
        return theirs
    if answers_for(view, character):
        return ["now"]
    return ["confirm", "now"] if pending and pending.step != "set" else [*theirs, "now"]


def next_move(
    view: View[State], character: str, step: NextStep, preview: Callable[[], Challenge]
) -> type[Move]:
    """The move for a step. A player deals if nobody has to confirm, and otherwise proposes."""
    pending = view.game.challenge_of(character)
    if view.me.gm or (pending and pending.faced):
        return _MOVES[step]
    if pending is None:
        return Propose
    try:
        free = not needs_confirming(pending, preview()) and not undeclared_rival(view, pending)
    except Refusal:
        free = pending.waived or pending.step == "agreed"
    return Deal if free else Propose


def previewed(view: View[State], character: str, values: Fields, teammates: Sequence[str]) -> Challenge:
    """The challenge that the fields describe. A player's fields are laid over the one that the Buster set."""
    if character not in view.game.characters:
        raise Illegal("That character has left the cast.")
    pending = view.game.challenge_of(character)
    if pending and pending.faced:
        return pending
    kind = Deal if pending and not view.me.gm else Play
    move = _made(kind, {"allies": len(teammates) if values["foes"] else None, **values})
    return settled(view.game, amended(pending or Challenge(character, Stakes()), move))


def move_from(
    kind: type[Move], pending: Challenge | None, values: Fields, teammates: Sequence[str], step: NextStep
) -> Move:
    """The move, with only the fields that its sender may set."""
    if pending and pending.faced:
        return _made(kind, {name: values[name] for name in ("character", "revision")})
    if pending and kind is Propose:
        stakes = pending.stakes
        values = {**values, **{name: getattr(stakes, name) for name in ("foes", "cards", "what", "named")}}
    return _made(kind, {**values, "characters": (values["character"], *teammates), "waive": step == "waive"})


def _made(kind: type[Move], values: Fields) -> Move:
    return kind(**{name: value for name, value in values.items() if name in kind.__struct_fields__})
