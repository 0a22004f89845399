"""The table, a sheet and the odds, as plain lines."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from matinee.games.core.moves import Arg, Look
from matinee.games.core.odds import percent
from matinee.games.core.view import View
from matinee.games.scattershot import wording
from matinee.games.scattershot.checks import STANDING
from matinee.games.scattershot.house import house_lines
from matinee.games.scattershot.mib import success_in
from matinee.games.scattershot.resolving import attempt_of, likeliest_defence, odds_of, side_of
from matinee.games.scattershot.rounds import order_words, scope_warning
from matinee.games.scattershot.sheet import Sheet, warnings_of
from matinee.games.scattershot.state import Member, State
from matinee.games.scattershot.uses import MEMBER, Use, Uses, member_in_hand
from matinee.text import counted


def sheet_lines(sheet: Sheet, free_skills_a_point: int = 0, *, extra: bool = False) -> list[str]:
    lines = [sheet.name + (f": {sheet.concept}" if sheet.concept else "")]
    lines += [] if extra else [wording.points_words(sheet, free_skills_a_point)]
    lines += [
        f"  {each.name} {each.rating}" + ("" if extra else f" ({wording.cost_words(each)})")
        for each in sheet.ratings
    ]
    lines += [] if sheet.rating is None else [f"  Anything else {sheet.rating}"]
    lines += [f"Flurry: {each.name} ({each.art}): {', '.join(each.parts)}" for each in sheet.scripts]
    lines += [f"Disadvantage: {each}" for each in sheet.disadvantages]
    return [*lines, *sheet.notes.splitlines(), *warnings_of(sheet)]


def _standing(view: View[State], member: Member) -> list[str]:
    """What play has done to a character."""
    fight, facts = view.game.fight, ["hidden"] if member.hidden else []
    if fight and member.id in fight.fighters:
        facts.append(counted(fight.actions_of(member.id).left, "action"))
        held = (each for each in fight.advantages if each.holder == member.id)
        facts += [f"Advantage {each.points} over {view.name_of(each.over)}" for each in held]
    return [*facts, *(f"{each.name} {each.amount:+}" for each in member.residuals)]


def density_words(state: State) -> str:
    return "Mechanical play" if state.fight else f"{state.density.title()} play"


def table_lines(view: View[State]) -> list[str]:
    state, fight = view.game, view.game.fight
    lines = [f"{density_words(state)}. {house_lines(state.house)['threshold']}"]
    for member in state.members.values():
        player = view.player_name(member.id)
        ratings = [f"{each.name} {each.rating}" for each in member.sheet.ratings]
        ratings += [] if member.sheet.rating is None else [f"Rating {member.sheet.rating}"]
        facts = "; ".join(filter(None, [", ".join(ratings), *_standing(view, member)]))
        lines.append(member.name + (f" ({player})" if player else "") + (f": {facts}" if facts else ""))
    if fight:
        lines.append(
            f"Round {fight.round} at {fight.scope} Scope, started by {fight.started_by}: "
            f"{order_words(view, fight.order)}."
        )
        lines += filter(None, [scope_warning(view)])
    lines += [f"UE Chart, {facet}: {', '.join(entries)}" for facet, entries in state.chart.items()]
    return lines + [f"Last roll: {wording.headline(result)}" for result in state.results[-1:]]


class _OfTheCast(Look, frozen=True):
    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return None if view.game.members else "There is nobody in the cast yet. /character makes someone."


class ShowSheet(_OfTheCast, frozen=True):
    """Read a character's sheet."""

    word = "sheet"
    character: Annotated[str, Arg(MEMBER)] = ""

    def answer(self, view: View[State]) -> Sequence[str]:
        member = member_in_hand(view, self.character)
        now = _standing(view, member)
        lines = sheet_lines(member.sheet, view.game.house.free_skills, extra=member.extra)
        return lines + ([f"Now: {'; '.join(now)}"] if now else [])


class ShowOdds(_OfTheCast, frozen=True):
    """Work out the exact odds of a check or a contest."""

    word = "odds"
    roller: Annotated[Use, Arg(Uses(), "as for /check")]
    target: Annotated[Use | None, Arg(Uses(target=True), "who resists, and with what", key="vs")] = None
    standing: Annotated[int | None, STANDING] = None

    def answer(self, view: View[State]) -> Sequence[str]:
        attempt = replace(attempt_of(view.game, self.roller, self.target), standing=self.standing)
        resists = self.target if self.standing is None else None
        resistor = side_of(view.game, resists, self.roller.character) if resists else None
        if resists and resistor is None and (likeliest := likeliest_defence(view.game, attempt)):
            resistor = side_of(
                view.game, replace(likeliest, modifiers=resists.modifiers), self.roller.character
            )
        chances = odds_of(view.game, attempt, resistor)
        against = "unresisted" if self.standing is None else f"against a Residual MIB of {self.standing}"
        against = f"against {resistor.name}, {wording.terms_of(resistor)}" if resistor else against
        return [
            f"{attempt.actor.name}, {wording.terms_of(attempt.actor)}, {against}: "
            f"{percent(success_in(chances))} to succeed.",
            *(f"  {outcome}: {percent(chance)} ({chance})" for outcome, chance in chances.items()),
        ]


MOVES = (ShowSheet, ShowOdds)
