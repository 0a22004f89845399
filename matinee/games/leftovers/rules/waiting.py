"""The rolls that wait for someone: whose they are, and how far they can be planned."""

from matinee.games.core.pending import answers_for, mine_first
from matinee.games.core.refusals import Refusal
from matinee.games.core.view import View
from matinee.games.leftovers.rules.pools import (
    SINGLE,
    named,
    planned,
)
from matinee.games.leftovers.state import Attempt, Character, Roll, Side, State, Terms


def awaits_me(view: View[State], attempt: Attempt) -> bool:
    """Whether the attempt waits for me. The GM answers for a character that has no player."""
    return answers_for(view, attempt.awaited) if attempt.awaited else view.me.gm


def first_attempt(view: View[State]) -> Attempt | None:
    """The oldest roll that waits for me, or else the oldest."""
    return mine_first(view.game.pending, lambda attempt: awaits_me(view, attempt))


def plan_of(view: View[State], attempt: Attempt) -> Roll | None:
    """None while a Trait is still to be chosen."""
    try:
        return planned(view.game, attempt.terms)
    except Refusal:
        return None


def proposals(view: View[State]) -> list[Attempt]:
    return [attempt for attempt in view.game.pending if attempt.awaits == "gm"]


def owed_by(view: View[State], who: str) -> Attempt | None:
    """The oldest roll that waits for this character's pool."""
    return next((attempt for attempt in view.game.pending if who and attempt.awaited == who), None)


def made_by(view: View[State], who: str) -> Attempt | None:
    """The oldest roll of this character's that has yet to reach a rival."""
    theirs = (each for each in view.game.pending if each.terms.roller.who == who and each.awaits != "rival")
    return next(theirs, None) if who else None


def hidden_in(state: State, terms: Terms) -> Character | None:
    sides = (state.characters.get(side.who) for side in (terms.roller, terms.rival) if side)
    return next((character for character in sides if character and character.hidden), None)


def departs(answer: Side, asked: Side) -> bool:
    """Whether an answer takes more than a player may: steps, loose dice, or another Trait or Nature."""

    def grants(side: Side) -> list[tuple[str, str, int]]:
        return sorted(
            (each.kind, each.name, each.steps) for each in side.parts if each.steps or each.kind == "loose"
        )

    fixed = (part for kind in SINGLE for part in named(asked.parts, kind))
    return grants(answer) != grants(asked) or any(part not in answer.parts for part in fixed)
