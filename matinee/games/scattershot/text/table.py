"""The table as plain lines."""

from collections.abc import Sequence

from matinee.games.core.view import View
from matinee.games.scattershot.rules.rounds import place_name, scope_warning
from matinee.games.scattershot.state import (
    Character,
    House,
    Place,
    State,
)
from matinee.games.scattershot.text.rolls import headline
from matinee.text import counted


def house_lines(house: House) -> dict[str, str]:
    """Each setting in a sentence."""
    return {
        "threshold": f"The Critical Juncture Threshold is {house.threshold}.",
        "own_mib": "In a contest the actor must also make their own roll."
        if house.own_mib
        else "The RMIB decides a contest, so a miss can beat a worse miss.",
        "free_skills": f"A point is charged for every {counted(house.free_skills, 'Free skill')}."
        if house.free_skills
        else "Free skills cost nothing, however many.",
        "shift_cost": f"Five places on the UE Chart cost {counted(house.shift_cost, 'point')}.",
        "defender_blow": "A defender who wins by the Threshold lands a Telling Blow."
        if house.defender_blow
        else "Only the actor in a contest can land a Telling Blow.",
    }


def order_words(view: View[State], order: Sequence[Place]) -> str:
    return ", then ".join(place_name(view, place) for place in order)


def condition_of(view: View[State], character: Character) -> list[str]:
    """A character's modifiers and other state in play, in words."""
    fight, facts = view.game.fight, ["hidden"] if character.hidden else []
    if fight and character.id in fight.fighters:
        facts.append(counted(fight.actions_of(character.id).left, "action"))
        held = (each for each in fight.advantages if each.holder == character.id)
        facts += [f"Advantage {each.points} over {view.name_of(each.over)}" for each in held]
    return [*facts, *(f"{each.name} {each.amount:+}" for each in character.residuals)]


def density_words(state: State) -> str:
    return "Mechanical play" if state.fight else f"{state.density.title()} play"


def table_lines(view: View[State]) -> list[str]:
    state, fight = view.game, view.game.fight
    lines = [f"{density_words(state)}. {house_lines(state.house)['threshold']}"]
    for character in state.characters.values():
        player = view.player_name(character.id)
        ratings = [f"{each.name} {each.rating}" for each in character.sheet.ratings]
        ratings += [] if character.sheet.rating is None else [f"Rating {character.sheet.rating}"]
        facts = "; ".join(filter(None, [", ".join(ratings), *condition_of(view, character)]))
        lines.append(character.name + (f" ({player})" if player else "") + (f": {facts}" if facts else ""))
    if fight:
        lines.append(
            f"Round {fight.round} at {fight.scope} Scope, started by {fight.started_by}: "
            f"{order_words(view, fight.order)}."
        )
        lines += filter(None, [scope_warning(view)])
    lines += [f"UE Chart, {facet}: {', '.join(entries)}" for facet, entries in state.chart.items()]
    return lines + [f"Last roll: {headline(result)}" for result in state.results[-1:]]
