"""A scene played alone. With no GM to judge what applies, these limits of ours stand in."""

from collections.abc import Sequence

from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View
from matinee.games.leftovers.rules.ladder import stepped
from matinee.games.leftovers.rules.pools import Source, merged, named, sources_of
from matinee.games.leftovers.sheet import HORRIFIC, HUMAN, KNOWN_TRAITS, LADDER, MOST_TRAITS, Die
from matinee.games.leftovers.state import Character, Part, Side, State, Terms, Trial
from matinee.text import fold

BOLD_SURCHARGE = 2
# A hero who loses a scene while this Horrific does not come back.
BRINK: Die = "d10"


def trial_of(view: View[State]) -> Trial | None:
    adventure = view.desk.adventure
    return view.game.trial if adventure and adventure.now else None


def at_the_brink(horrific: Die) -> bool:
    return LADDER.index(horrific) >= LADDER.index(BRINK)


def plain_pool(hero: Character, trait: str) -> tuple[Part, ...]:
    """A Trait with the Tools that go with it, which cost nothing."""
    tools = (tool for tool in hero.sheet.tools if fold(tool.trait) == fold(trait))
    return (Part("trait", trait), *(Part("tool", tool.name) for tool in tools))


def open_to(state: State, trial: Trial) -> list[Source]:
    """What the hero can put into a pool now, with the steady way's Trait first."""
    hero = state.characters[trial.hero]
    traits = [
        Source("trait", way.trait, hero.sheet.rating(way.trait), way.deed)
        for way in (trial.steady, trial.bold)
    ]
    # A Tool that has a Trait joins by itself, so there is nothing to choose.
    closed = {*trial.spent, *(Part("tool", tool.name) for tool in hero.sheet.tools if tool.trait)}
    others = (each for each in sources_of(hero, ()) if each.kind != "trait")
    return [*traits, *(each for each in others if Part(each.kind, each.name) not in closed)]


def terms_of(state: State, trial: Trial, parts: Sequence[Part], purpose: str = "") -> Terms:
    hero, traits = state.characters[trial.hero], named(parts, "trait")
    trait = traits[0].name if traits else trial.steady.trait
    way = next((way for way in (trial.steady, trial.bold) if fold(way.trait) == fold(trait)), None)
    if way is None:
        raise Illegal(f"The ways open now are {trial.steady.trait} and, boldly, {trial.bold.trait}.")
    for part in parts:
        if part.steps or part.kind == "loose":
            raise Illegal("There is no GM here to grant steps or loose dice.")
        if part in trial.spent:
            again = "A Graft helps once a scene" if part.kind == "graft" else "Lying low restores your Bonds"
            raise Illegal(f"{part.name} is spent. {again}.")
        if part == Part("nature", HORRIFIC) and not named(parts, "graft"):
            raise Illegal("Playing alone, you roll Horrific only when you use a Graft.")
    for tool in hero.sheet.tools:
        if Part("tool", tool.name) in parts and tool.trait and fold(tool.trait) != fold(trait):
            raise Illegal(f"{tool.name} helps only with {tool.trait}.")
    pool = merged(plain_pool(hero, trait), parts)
    target = trial.target + BOLD_SURCHARGE * (way is trial.bold)
    return Terms(Side(hero.id, pool), target, purpose=purpose or way.deed)


def improvements(hero: Character) -> dict[str, Die]:
    """What a step can be spent on, and the die that it would bring: Human, then Traits from the best down."""
    sheet = hero.sheet
    healed = {HUMAN: stepped(sheet.human, 1)} if sheet.human and sheet.horrific != LADDER[0] else {}
    rated = {name: stepped(sheet.traits[name], 1) for name in sheet.best_traits}
    growing = {name: die for name, die in rated.items() if die != sheet.traits[name] and name != HUMAN}
    unrated = [name for name in KNOWN_TRAITS if not sheet.rating(name) and len(sheet.traits) < MOST_TRAITS]
    return healed | growing | dict.fromkeys(unrated, LADDER[0])
