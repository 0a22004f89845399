"""A scene played alone. With no GM to judge what applies, these limits of ours stand in."""

from collections.abc import Iterator, Sequence

from matinee.games.core.game import Choice, Cue
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View
from matinee.games.leftovers.ladder import LADDER, Die
from matinee.games.leftovers.odds import odds_of
from matinee.games.leftovers.pool import Source, merged, named, planned, sources_of
from matinee.games.leftovers.sheet import HORRIFIC
from matinee.games.leftovers.state import SUCCESS, Being, Part, Side, State, Terms, Trial
from matinee.games.leftovers.wording import short_name
from matinee.text import fold

BOLD_SURCHARGE = 2
# A hero who loses a scene while this Horrific does not come back.
BRINK: Die = "d10"


def trial_of(view: View[State]) -> Trial | None:
    tale = view.desk.tale
    return view.game.trial if tale and tale.now else None


def at_the_brink(horrific: Die) -> bool:
    return LADDER.index(horrific) >= LADDER.index(BRINK)


def plain_pool(hero: Being, trait: str) -> tuple[Part, ...]:
    """A Trait with the Tools that go with it, which cost nothing."""
    tools = (tool for tool in hero.sheet.tools if fold(tool.trait) == fold(trait))
    return (Part("trait", trait), *(Part("tool", tool.name) for tool in tools))


def open_to(state: State, trial: Trial) -> list[Source]:
    """What the hero can put into a pool now, with the steady way's Trait first."""
    hero = state.beings[trial.hero]
    traits = [
        Source("trait", way.trait, hero.sheet.rating(way.trait), way.deed)
        for way in (trial.steady, trial.bold)
    ]
    # A Tool that has a Trait joins by itself, so there is nothing to choose.
    closed = {*trial.spent, *(Part("tool", tool.name) for tool in hero.sheet.tools if tool.trait)}
    others = (each for each in sources_of(hero, ()) if each.kind != "trait")
    return [*traits, *(each for each in others if Part(each.kind, each.name) not in closed)]


def terms_of(state: State, trial: Trial, parts: Sequence[Part], purpose: str = "") -> Terms:
    hero, traits = state.beings[trial.hero], named(parts, "trait")
    trait = traits[0].name if traits else trial.steady.trait
    way = next((way for way in (trial.steady, trial.bold) if fold(way.trait) == fold(trait)), None)
    if way is None:
        raise Illegal(f"The ways open now are {trial.steady.trait} and, boldly, {trial.bold.trait}.")
    for part in parts:
        if part.steps or part.kind == "loose":
            raise Illegal("There is no GM here to grant steps or loose dice.")
        if part in trial.spent:
            again = (
                "A Graft helps once a scene" if part.kind == "graft" else "Each scene won restores one Bond"
            )
            raise Illegal(f"{part.name} is spent. {again}.")
        if part == Part("nature", HORRIFIC) and not named(parts, "graft"):
            raise Illegal("Playing alone, you roll Horrific only when you use a Graft.")
    for tool in hero.sheet.tools:
        if Part("tool", tool.name) in parts and tool.trait and fold(tool.trait) != fold(trait):
            raise Illegal(f"{tool.name} helps only with {tool.trait}.")
    pool = merged(plain_pool(hero, trait), parts)
    target = trial.target + BOLD_SURCHARGE * (way is trial.bold)
    return Terms(Side(hero.id, pool), target, purpose=purpose or way.deed)


def _choices(state: State, trial: Trial) -> Iterator[Choice]:
    def rolling(label: str, trait: str, *extras: Source) -> Choice:
        parts = [Part("trait", trait), *(Part(each.kind, each.name) for each in extras)]
        chance = odds_of(planned(state, terms_of(state, trial, parts)))[SUCCESS]
        words = ", ".join(f"{part.kind} {part.name}" for part in parts)
        return Choice(f"{label} {percent(chance)}", f"/roll {words}")

    steady, bold = trial.steady.trait, trial.bold.trait
    yield rolling(steady, steady)
    yield rolling(f"boldly {bold}", bold)
    for kind in ("bond", "graft"):
        if unspent := [each for each in open_to(state, trial) if each.kind == kind]:
            best = max(unspent, key=lambda each: LADDER.index(each.die or LADDER[0]))
            yield rolling(f"+ {short_name(Part(best.kind, best.name))}", steady, best)
    if graft := trial.offer:
        hero = state.beings[trial.hero].name
        yield Choice("take the Graft", f'/graft "{graft.name}" {graft.size} {graft.die} for {hero}')


def trial_cue(state: State, trial: Trial) -> Cue:
    deed = trial.steady.deed
    return Cue(f"{deed[0].upper()}{deed[1:]}, or {trial.bold.deed}?", tuple(_choices(state, trial)))
