"""The table in words: sheets, odds and advice."""

from collections.abc import Sequence
from typing import Annotated

from matinee.games.bsu import wording
from matinee.games.bsu.cliches import next_to_play, unspent
from matinee.games.bsu.kinds import ANY_MEMBER
from matinee.games.bsu.matching import spelt
from matinee.games.bsu.state import Member, State
from matinee.games.core.moves import Arg, Look
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View


def cast_line(member: Member) -> str:
    return ", ".join([wording.introduction(member), wording.karma_of(member), *wording.condition(member)])


def sheet_lines(member: Member) -> list[str]:
    sheet = member.sheet
    lists = {"Cliches": sheet.cliches, "Temporary": member.temporary, "Tools": tuple(map(str, sheet.tools))}
    parts = (f"{label}: {'; '.join(items)}" for label, items in lists.items() if items)
    return [cast_line(member), f"Role: {sheet.role}", *parts, *filter(None, [sheet.notes])]


def table_lines(state: State) -> list[str]:
    lines = [*map(cast_line, state.cast.values()), *map(wording.scenery_line, state.scenery.values())]
    if action := state.open_action:
        lines += [wording.billing(action) + (" (secret)" if action.secret else ""), wording.working(action)]
        for member in (state.cast[each.id] for each in action.rollers):
            left = "; ".join(each.name for each in unspent(state, member, hindering=False))
            lines.append(f"{member.name} can still play: {left or 'nothing'}")
    elif state.carried:
        lines.append(f"Drama Dice carried over: {spelt(state.carried)}")
    return lines or ["Nobody is in the picture yet. /character makes someone, and so does /random."]


class ShowSheet(Look, frozen=True):
    """Read a character's sheet."""

    word = "sheet"
    character: Annotated[str, Arg(ANY_MEMBER, "by default yours, or every hero's")] = ""

    def answer(self, view: View[State]) -> Sequence[str]:
        cast = view.game.cast
        chosen = cast.get(self.character or view.me.acting or "")
        members = [chosen] if chosen else [each for each in cast.values() if not each.extra]
        return [line for each in members for line in ("", *sheet_lines(each))][1:] or table_lines(view.game)


class ShowBest(Look, frozen=True):
    """Show which use of a Cliche gives the best chance."""

    word = "best"
    character: Annotated[str, Arg(ANY_MEMBER, "by default yours, or whoever has priority")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return (
            None if view.game.open_action else "No action is under way. /odds gives the next one's chances."
        )

    def answer(self, view: View[State]) -> Sequence[str]:
        from matinee.games.bsu.advice import advice_lines

        state, action = view.game, view.game.open_action
        assert action is not None
        member = state.cast.get(self.character) or next_to_play(view) or state.cast[action.rollers[0].id]
        if not action.roller(member.id):
            raise Illegal(f"{member.name} is not in this action.")
        return advice_lines(state, action, member)


class ShowOdds(Look, frozen=True):
    """Give the exact odds of the next action and of a damage roll, or of the dice on the table."""

    word = "odds"

    def answer(self, view: View[State]) -> Sequence[str]:
        if view.game.open_action:
            return ShowBest().answer(view)
        from matinee.games.bsu.advice import next_action_lines

        return next_action_lines(view.game.carried)


MOVES = (ShowSheet, ShowBest, ShowOdds)
