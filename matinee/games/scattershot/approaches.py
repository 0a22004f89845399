"""In a solo scene: what the hero can try, and how Matinee's side meets it. These rules are ours."""

from fractions import Fraction

from matinee.games.core.adventure import Adventure
from matinee.games.core.odds import percent
from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.view import View
from matinee.games.scattershot.bargains import A_POINT_OR_TWO, Sell, for_sale
from matinee.games.scattershot.extras import residual_on
from matinee.games.scattershot.ideas import FIGHT, ideas
from matinee.games.scattershot.mib import Modifier, success_in
from matinee.games.scattershot.resolving import attempt_of, odds_of, side_of
from matinee.games.scattershot.rounds import why_no_action
from matinee.games.scattershot.state import ACTIONS_A_ROUND, Member, State
from matinee.games.scattershot.uses import Use, quoted
from matinee.games.scattershot.wording import short_name

# The Residual modifier that each concession costs the hero.
STRAIN = "Strain"
_POOR_FIT = 2


def foe_in(state: State) -> Member | None:
    return next((member for member in state.members.values() if member.extra), None)


def _suited(adventure: Adventure) -> tuple[str, ...]:
    return ideas().suited_to(adventure.now.kind) if adventure.now else ()


def resistance(state: State, adventure: Adventure, foe: Member, ability: str) -> Use | None:
    """A foe does better against what does not suit the scene, and against what it has just seen.

    In a fight it keeps its last action to attack with, and so does not resist.
    """
    if state.fight and state.fight.actions_of(foe.id).left < ACTIONS_A_ROUND:
        return None
    tried = [result.actor.ability for result in state.results if result.attempt.target == foe.id]
    modifiers = [] if ability in _suited(adventure) else [Modifier("poor fit", _POOR_FIT)]
    modifiers += [Modifier("seen it", 1)] if tried[-1:] == [ability] else []
    return Use(foe.id, rating=foe.sheet.rating, modifiers=tuple(modifiers))


def _approaches(state: State, adventure: Adventure, foe: Member) -> list[tuple[str, Fraction]]:
    """The hero's Ratings that suit the scene, best first, each with its chance."""
    hero = state.members[adventure.hero]
    names = [rated.name for rated in hero.sheet.ratings if rated.name in _suited(adventure)]

    def chance(name: str) -> Fraction:
        attempt = attempt_of(state, Use(hero.id, name), Use(foe.id))
        use = resistance(state, adventure, foe, name)
        resistor = side_of(state, use, hero.id) if use else None
        return success_in(odds_of(state, attempt, resistor))

    return sorted(((name, chance(name)) for name in names), key=lambda pair: -pair[1])


def next_try(view: View[State]) -> Prompt | None:
    """The hero's best ways forward with their chances."""
    state, adventure, foe = view.game, view.desk.adventure, foe_in(view.game)
    if adventure is None or adventure.now is None or foe is None or adventure.hero not in view.me.characters:
        return None
    if state.fight and why_no_action(view, adventure.hero):
        return Prompt("No action is left.", (Choice("pass", "/pass"), *_sales(view, foe)))
    word, against = "attack" if adventure.now.kind == FIGHT else "check", f"vs {quoted(foe.name)}"
    choices = [
        Choice(f"{name} {percent(chance)}", f"/{word} {quoted(name)} {against}")
        for name, chance in _approaches(state, adventure, foe)
    ] or [Choice(word, f"/{word}", form=True)]
    if state.fight:
        scripts = state.members[adventure.hero].sheet.scripts[:1]
        choices += [Choice("flurry", f"/flurry {quoted(each.name)} {against}") for each in scripts]
    return Prompt(
        f"What does {short_name(view.name_of(adventure.hero))} try?", (*choices, *_sales(view, foe))
    )


def _sales(view: View[State], foe: Member) -> list[Choice]:
    result = for_sale(view)
    if result is None or Sell.barred(view) or result.secret:
        return []
    spare = min(result.spare, A_POINT_OR_TWO)
    edge = f"advantage {spare}" if view.game.is_fighting(foe.id) else f"residual Shaken -{spare}"
    choices = [] if result.sold else [Choice(f"sell: foe -{spare}", f"/sell {edge} on {quoted(foe.name)}")]
    if not result.sold and residual_on(view.game.members[result.actor.character], STRAIN) < 0:
        choices.append(Choice(f"sell: shed {STRAIN}", f"/sell residual {STRAIN} +1"))
    return choices
