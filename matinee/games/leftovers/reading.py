"""Reading the table: sheets, odds, what is on the stage, and who is awaited."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.game import Choice, Cue
from matinee.games.core.moves import Arg, Look, Who
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Illegal, Refusal
from matinee.games.core.view import View
from matinee.games.leftovers import wording
from matinee.games.leftovers.ladder import stepped
from matinee.games.leftovers.notation import ANYONE, in_hand
from matinee.games.leftovers.odds import chances_to_meet, odds_of
from matinee.games.leftovers.pool import merged, planned
from matinee.games.leftovers.rolling import RollLine
from matinee.games.leftovers.state import SUCCESS, Attempt, Being, Part, Roll, State
from matinee.games.leftovers.trial import trial_cue, trial_of


class ShowSheet(Look, frozen=True):
    """Read a survivor's or a threat's sheet."""

    word = "sheet"
    character: Annotated[str, Arg(ANYONE)] = ""

    def answer(self, view: View[State]) -> Sequence[str]:
        if being := view.game.beings.get(self.character) or in_hand(view):
            return wording.sheet_lines(being)
        if not view.game.beings:
            raise Illegal("There is nobody on the table yet. /character or /random makes someone.")
        return [line for being in view.game.beings.values() for line in (*wording.sheet_lines(being), "")][
            :-1
        ]


class ShowTraits(Look, frozen=True):
    """Read the table's list of Traits."""

    word = "traits"

    def answer(self, view: View[State]) -> Sequence[str]:
        return [wording.trait_list_words(view.game.traits)]


class ShowOdds(RollLine, Look, frozen=True):
    """The exact odds of the roll that is waiting, or of any that you describe as for /roll."""

    word = "odds"
    who = Who.ANYONE

    def answer(self, view: View[State]) -> Sequence[str]:
        waiting = first_attempt(view) if self == ShowOdds() else None
        roll = planned(view.game, waiting.terms if waiting else self.read(view).terms)
        heading = f"{roll.pool.name}: {wording.plan_words(roll)}"
        if odds := odds_of(roll):
            return [
                heading,
                *(f"{outcome}: {percent(chance)} ({chance})" for outcome, chance in odds.items()),
            ]
        chances = chances_to_meet(roll.pool).items()
        return [
            heading,
            "Each Target: " + ", ".join(f"{total}: {percent(chance)}" for total, chance in chances),
        ]


def answers_for(view: View[State], attempt: Attempt) -> bool:
    """Whether the attempt waits for me. The GM answers for a character that has no player."""
    return _decides_for(view, attempt.awaited) if attempt.awaited else view.me.gm


def _decides_for(view: View[State], who: str) -> bool:
    return who in view.me.characters or (view.me.gm and not view.player_name(who))


def first_attempt(view: View[State]) -> Attempt | None:
    """The oldest roll that waits for me, or else the oldest."""
    return min(view.game.attempts, key=lambda attempt: not answers_for(view, attempt), default=None)


def plan_of(view: View[State], attempt: Attempt) -> Roll | None:
    """None while a Trait is still to be chosen."""
    try:
        return planned(view.game, attempt.terms)
    except Refusal:
        return None


def chances_by_trait(view: View[State], attempt: Attempt) -> dict[str, Fraction]:
    """For a call that leaves the Trait open, the chance with each rated one, best first."""
    roller, chances = attempt.terms.roller, {}
    for trait in view.game.beings[roller.who].sheet.best_traits if attempt.awaits == "roller" else ():
        side = replace(roller, parts=merged([Part("trait", trait)], roller.parts))
        if plan := plan_of(view, replace(attempt, terms=replace(attempt.terms, roller=side))):
            chances[trait] = odds_of(plan)[SUCCESS]
    return chances


def _name(view: View[State], who: str) -> str:
    return view.game.beings[who].name if who else "The GM"


def attempt_words(view: View[State], attempt: Attempt) -> str:
    terms, plan = attempt.terms, plan_of(view, attempt)
    roller, secret = _name(view, terms.roller.who), "" if attempt.audience.everyone else " in secret"
    if attempt.awaits == "roller":
        return f"{roller} is to roll {wording.terms_words(view.game, terms)}{secret}."
    purpose = wording.purpose_words(terms.purpose)
    if attempt.awaits == "rival":
        trait = f" with {plan.pool.trait}" if plan and plan.pool.trait else ""
        return f"{roller} takes on {_name(view, attempt.awaited)}{trait}{purpose}."
    return f"{roller} offers {wording.terms_words(view.game, terms)}{secret}."


def _attempt_cue(view: View[State], attempt: Attempt) -> Cue:
    text, terms = attempt_words(view, attempt), attempt.terms
    if not answers_for(view, attempt):
        return Cue(f"{text} Waiting for {view.player_name(attempt.awaited) or 'the GM'}.")
    name, rollable = _name(view, attempt.awaited or terms.roller.who), plan_of(view, attempt) is not None
    # An equals sign would otherwise begin the real dice.
    name = f"“{name}”" if "=" in name else name
    cancel = [Choice("call it off", f"/cancel {name}")] if view.me.gm else []
    if attempt.awaited:
        at_once = [Choice("roll as it stands", f"/roll {name}")] if rollable else []
        return Cue(text, (Choice("build the pool", f"/roll {name}", form=True), *at_once, *cancel))
    if rollable and (terms.target is not None or terms.rival is not None):
        change = Choice("change it", f"/confirm {name}", form=True)
        return Cue(text, (Choice("roll it", f"/confirm {name}"), change, *cancel))
    return Cue(text, (Choice("set the Target", f"/confirm {name}", form=True), *cancel))


def _graft_cue(being: Being) -> Cue:
    shifted = Choice(f"Horrific {stepped(being.sheet.horrific, 1)}", f"/shift {being.name} horrific")
    question = f"Does the Graft {being.fresh_graft} make {being.name} more Horrific?"
    return Cue(question, (shifted, Choice("no change", f"/shift {being.name} none")))


def cue_of(view: View[State]) -> Cue | None:
    attempt = first_attempt(view)
    if attempt and answers_for(view, attempt):
        return _attempt_cue(view, attempt)
    for being in view.game.survivors:
        if being.fresh_graft and _decides_for(view, being.id):
            return _graft_cue(being)
    if (trial := trial_of(view)) and view.me.runs(trial.hero):
        return trial_cue(view.game, trial)
    return _attempt_cue(view, attempt) if attempt else None


def table_lines(view: View[State]) -> list[str]:
    game = view.game

    def line(being: Being) -> str:
        player = "threat" if being.threat else view.player_name(being.id) or "free"
        return f"{being.name} ({player}): {wording.summary_words(being)}"

    cast = [line(being) for being in (*game.survivors, *game.threats)]
    rolls = [f"Last roll: {wording.result_words(staged.roll)}" for staged in game.staged]
    # The cue speaks of the first.
    others = [attempt_words(view, attempt) for attempt in game.attempts if attempt != first_attempt(view)]
    return [*(cast or ["Nobody is here yet. /character or /random makes a survivor."]), *rolls, *others]


MOVES = (ShowSheet, ShowOdds, ShowTraits)
