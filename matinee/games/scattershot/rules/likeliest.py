"""What to offer first: the likeliest actor, Rating, target and defence."""

from collections.abc import Sequence

from matinee.games.core.view import View
from matinee.games.scattershot.rules.checks import Use
from matinee.games.scattershot.rules.flurries import riposter
from matinee.games.scattershot.sheet import Ability, Rated
from matinee.games.scattershot.state import Attempt, Character, State


def likeliest_first(character: Character) -> list[Rated]:
    """A character's Ratings, starting with their martial arts and ending with their background."""
    arts = {script.art for script in character.sheet.scripts}

    def preference(rated: Rated) -> tuple[bool, bool]:
        return rated.name not in arts, rated.default or (isinstance(rated, Ability) and rated.rank == "free")

    return sorted(character.sheet.ratings, key=preference)


def likeliest_defence(state: State, attempt: Attempt) -> Use | None:
    """What to offer the target first: like against like, what they used last, or what they lead with."""
    character = state.characters[attempt.target]
    earlier = (each for each in reversed(state.results) if each.attempt.in_turn == attempt.in_turn)
    used = (
        each.resistor.ability for each in earlier if each.resistor and each.attempt.target == character.id
    )
    leading = [rated.name for rated in likeliest_first(character)]
    if character.sheet.rating is not None:
        leading.insert(len(leading) if attempt.in_turn else 0, "")
    like = character.sheet.rated(attempt.actor.ability)
    wanted = [*([like.name] if like else []), *used, *leading]
    return next((Use(character.id, ability) for ability in wanted if ability in leading), None)


def likeliest_actor(view: View[State], selected: str | None = None) -> str | None:
    """The one selected or acted as, unless it is the turn of others who still have an action."""
    fight = view.game.fight
    able = [each for each in fight.place.characters if fight.actions_of(each).left] if fight else []
    wanted = (selected, view.me.acting, *able)
    return next((each for each in wanted if each and view.me.runs(each) and (each in able or not able)), None)


def likeliest_attack(state: State, character: str) -> Use | None:
    """What they last rolled as an action in a fight."""
    actors = (each.actor for each in reversed(state.results) if each.attempt.in_turn)
    last = next((side for side in actors if side.character == character and side.faces), None)
    return Use(character, last.ability) if last else None


def likeliest_targets(state: State, actor: Character | None) -> list[Character]:
    """Everyone else: foes before allies, and among them whoever was fought last."""
    met = [
        character
        for result in reversed(state.results)
        if actor and result.attempt.in_turn and result.attempt.involves(actor.id)
        for character in (result.actor.character, result.attempt.target)
    ]

    def likelihood(other: Character) -> tuple[bool, bool, bool, int]:
        ally = actor is not None and other.npc == actor.npc
        absent = state.fight is not None and not state.is_fighting(other.id)
        return ally, other.hidden, absent, met.index(other.id) if other.id in met else len(met)

    return sorted((each for each in state.characters.values() if each is not actor), key=likelihood)


def likeliest_script(
    view: View[State], scripts: Sequence[tuple[str, str]], selected: str | None = None
) -> tuple[str, str] | None:
    """One of whoever's turn it is; or, out of turn, one of whoever can riposte."""
    wanted = (likeliest_actor(view, selected), riposter(view.game))
    return next((each for who in wanted for each in scripts if each[0] == who), None)
