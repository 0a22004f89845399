"""Matinee as the GM of a solo game. Every rule here is our own."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.adventure import Adventure, Drawn, SceneEnd, SoloScene
from matinee.games.core.characters import remove_character, save_character
from matinee.games.core.dice import total_odds
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.rulebook import shipped
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import (
    Outcome,
    Solo,
    earn,
    mark_clock,
    measured,
    narrate_clock,
)
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers.events import Rolled, TrialSet
from matinee.games.leftovers.moves.belongings import shift
from matinee.games.leftovers.moves.calls import CallRoll
from matinee.games.leftovers.moves.characters import RandomCharacter, set_target
from matinee.games.leftovers.moves.npcs import AddThreat
from matinee.games.leftovers.moves.solo import Improve
from matinee.games.leftovers.odds import odds_of
from matinee.games.leftovers.rules.creation import STARTING_HUMAN
from matinee.games.leftovers.rules.ladder import all_sides, counterpart, stepped
from matinee.games.leftovers.rules.pools import named, outcome_of, pool_of, thrown
from matinee.games.leftovers.rules.random_sheets import ideas
from matinee.games.leftovers.rules.solo_scenes import BOLD_SURCHARGE, at_the_brink, improvements, plain_pool
from matinee.games.leftovers.sheet import (
    GRAFT_SIZES,
    HUMAN,
    KNOWN_TRAITS,
    LADDER,
    MOST_OF_A_KIND,
    Die,
    Graft,
    Sheet,
)
from matinee.games.leftovers.state import SUCCESS, Character, Pool, Roll, Side, State, Trial, Way
from matinee.games.leftovers.text.rolls import working
from matinee.text import counted, fold

# Two of the hero's best few ways are dealt for each try, and the better of them is the steady one.
_WAYS_IN_PLAY = 4
_SCENES_A_STEP = 3
# The die of the Graft that each act offers. Its size grows likewise.
_GRAFT_DICE: tuple[Die, ...] = ("d6", "d8", "d10")


class Trouble(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of scene: what can be done with each Trait that suits it, and how that may go."""

    ways: dict[str, str]
    gains: tuple[str, ...]
    setbacks: tuple[str, ...]


@cache
def troubles() -> dict[str, Trouble]:
    return shipped("leftovers", "troubles.toml", dict[str, Trouble])


def _pool(state: State, hero: Character, trait: str) -> Pool:
    return pool_of(state, Side(hero.id, plain_pool(hero, trait)))


def _pools(state: State, hero: Character, traits: Iterable[str]) -> dict[str, Pool]:
    return {trait: _pool(state, hero, trait) for trait in traits}


def _best_ways(pools: dict[str, Pool], kind: str) -> list[Way]:
    ways = [Way(trait, deed) for trait, deed in troubles()[kind].ways.items()]
    ways.sort(key=lambda way: -sum(die + 1 for die in all_sides(pools[way.trait].dice)))
    return ways[:_WAYS_IN_PLAY]


def _ways(state: State, hero: Character, kind: str) -> list[Way]:
    """The ways that suit the hero, best first."""
    return _best_ways(_pools(state, hero, troubles()[kind].ways), kind)


def _best_trait(state: State, hero: Character) -> str:
    return next(iter([*hero.sheet.best_traits, *state.traits]), KNOWN_TRAITS[0])


def fairest_target(pools: list[Pool], chance: Fraction) -> tuple[int, Fraction]:
    """The Target that these pools meet, on average, most nearly this often; and how often they do."""
    highest = max(sum(all_sides(pool.dice)) for pool in pools)
    alike = Counter(tuple(sorted(all_sides(pool.dice))) for pool in pools)
    chances, left = {}, Fraction(1)
    totals = [(total_odds(sides), Fraction(count, len(pools))) for sides, count in alike.items()]
    for target in range(1, highest + 1):
        chances[target] = left
        left -= sum(share * odds.get(target, 0) for odds, share in totals)
    return min(chances.items(), key=lambda item: abs(item[1] - chance))


def _deal_ways(turn: Turn[State], hero: Character, kind: str, just_used: str = "") -> tuple[Way, Way]:
    fresh = [way for way in _ways(turn.state, hero, kind) if way.trait != just_used]
    return turn.chance.rng.choice(list(combinations(fresh, 2)))


def _offer_graft(turn: Turn[State], hero: Character, act: int) -> Graft | None:
    size, had = GRAFT_SIZES[act - 1], {fold(graft.name) for graft in hero.sheet.grafts}
    names = [name for name in ideas().grafts[size] if fold(name) not in had]
    if not names or hero.sheet.horrific == LADDER[-1] or len(had) >= MOST_OF_A_KIND:
        return None
    graft, horrific = (
        Graft(turn.chance.rng.choice(names), size, _GRAFT_DICE[act - 1]),
        stepped(hero.sheet.horrific, 1),
    )
    text = f"{graft.name} {graft.die}. It would clear one trouble, and make you Horrific {horrific}."
    if at_the_brink(horrific):
        text += " Lose a scene after that, and you are lost with it."
    turn.emit(Drawn("A Graft is to hand", text), EVERYONE)
    return graft


def _forget_spent(turn: Turn[State]) -> None:
    if trial := turn.state.trial:
        turn.emit(TrialSet(replace(trial, spent=(), offer=None)), EVERYONE)


def _target_for(turn: Turn[State], hero: Character, kind: str, chance: Fraction) -> int:
    """It goes partly by the hero's Traits for every kind of trouble, so that some scenes suit them better."""
    model = replace(hero, sheet=measured(turn, hero.sheet))
    by_trait = _pools(turn.state.with_character(model), model, KNOWN_TRAITS)
    pools = {
        each: [by_trait[steady.trait] for steady, _ in combinations(_best_ways(by_trait, each), 2)]
        for each in troubles()
    }
    usual = [pool for each in pools.values() for pool in each]
    return fairest_target([*usual, *pools[kind] * len(pools)], chance)[0]


class LeftoversSolo(Solo[State]):
    clocked = True
    leads_needed = 5
    clock_size = 10
    tilt = 3

    def make_hero(self, turn: Turn[State]) -> str:
        turn.play(RandomCharacter())
        return turn.state.party[-1].id

    def equip(self, turn: Turn[State], adventure: Adventure) -> None:
        _forget_spent(turn)

    def oppose(self, turn: Turn[State], hero: str, scene: SoloScene, chance: Fraction) -> Fraction:
        state, character = turn.state, turn.state.characters[hero]
        if not scene.kind:
            return self._match(turn, character, scene.foe, chance)
        target = _target_for(turn, character, scene.kind, chance)
        save_character(turn, Character(turn.new_id(), Sheet(scene.foe, LADDER[0]), npc=True, target=target))
        spent = tuple(named(state.trial.spent, "bond")) if state.trial else ()
        # The first try is always by the two best ways, so that its chance is known beforehand.
        steady, bold = _ways(state, character, scene.kind)[:2]
        turn.emit(TrialSet(Trial(hero, target, steady, bold, spent)), EVERYONE)
        return odds_of(Roll(_pool(state, character, steady.trait), target))[SUCCESS]

    def attempt(self, turn: Turn[State], hero: str, kind: str, chance: Fraction) -> Outcome:
        state, character = turn.state, turn.state.characters[hero]
        trait = _ways(state, character, kind)[0].trait if kind else _best_trait(state, character)
        pool = _pool(state, character, trait)
        target, made = fairest_target([pool], chance)
        roll = Roll(thrown(pool, turn.chance, character.name), target)
        return Outcome(outcome_of(roll) == SUCCESS, made, f"{working(roll.pool)}, against Target {target}")

    @staticmethod
    def _match(turn: Turn[State], hero: Character, name: str, chance: Fraction) -> Fraction:
        """For a GM: a Target made for the hero's best Trait and its Tools, and a call to roll them."""
        trait = _best_trait(turn.state, hero)
        target, made = fairest_target([_pool(turn.state, hero, trait)], chance)
        if foe := next((each for each in turn.state.npcs if fold(each.name) == fold(name)), None):
            set_target(turn, foe, target)
        else:
            turn.play(AddThreat(name, target=target))
            foe = turn.state.npcs[-1]
        turn.play(CallRoll((hero.id,), plain_pool(hero, trait), rival=Side(foe.id)))
        return made

    def respond(self, turn: Turn[State], adventure: Adventure) -> SceneEnd | None:
        trial = turn.state.trial
        assert trial and adventure.now
        for event, _ in list(turn.told):
            if isinstance(event, Rolled):
                return self._after_roll(turn, adventure, adventure.now, trial, event.staged.roll)
        hero = turn.state.characters[trial.hero]
        if trial.offer in hero.sheet.grafts:
            turn.emit(TrialSet(replace(trial, offer=None, grafted=True)), EVERYONE)
            if hero.sheet.horrific != LADDER[-1]:
                shift(turn, hero, 1)
            turn.warnings.clear()
            mark_clock(turn, trouble=-1)
        return None

    @staticmethod
    def _after_roll(
        turn: Turn[State], adventure: Adventure, scene: SoloScene, trial: Trial, roll: Roll
    ) -> SceneEnd | None:
        hero, trouble, won = (
            turn.state.characters[trial.hero],
            troubles()[scene.kind],
            roll.outcome == SUCCESS,
        )
        end = (
            mark_clock(turn, progress=1 + (roll.target != trial.target))
            if won
            else mark_clock(turn, trouble=1)
        )
        if end is None:
            lines, at = (trouble.gains, adventure.progress) if won else (trouble.setbacks, adventure.trouble)
            narrate_clock(turn, lines, at)
        spent = (*trial.spent, *(part for part in roll.pool.parts if part.kind in ("bond", "graft")))
        offer = (
            None
            if end or trial.grafted
            else trial.offer or (None if won else _offer_graft(turn, hero, scene.act))
        )
        steady, bold = _deal_ways(turn, hero, scene.kind, roll.pool.trait)
        turn.emit(TrialSet(replace(trial, steady=steady, bold=bold, spent=spent, offer=offer)), EVERYONE)
        return "fallen" if end == "lost" and at_the_brink(hero.sheet.horrific) else end

    def rest(self, turn: Turn[State], adventure: Adventure, coming: SoloScene | None) -> None:
        for foe in turn.state.npcs:
            remove_character(turn, foe.id)

    def recover(self, turn: Turn[State], adventure: Adventure) -> None:
        _forget_spent(turn)
        turn.emit(Drawn("Rested", "Every Bond can be called on again.", "good"), EVERYONE)

    def reward(self, turn: Turn[State], adventure: Adventure) -> None:
        earn(turn, _SCENES_A_STEP, "step")

    def purchases(self, view: View[State]) -> Prompt | None:
        adventure = view.desk.adventure
        if not (adventure and adventure.earned):
            return None
        hero = view.game.characters[adventure.hero]
        scarred = LADDER.index(hero.sheet.horrific) > LADDER.index(counterpart(STARTING_HUMAN))
        offers = [(name, die) for name, die in improvements(hero).items() if scarred or name != HUMAN]
        choices = tuple(Choice(f"{name} to {die}", Improve(name)) for name, die in offers[:2])
        text = f"You have {counted(adventure.earned, 'step')} to spend."
        return Prompt(text, (*choices, Choice("something else", Draft(Improve)))) if choices else None

    def hint(self, view: View[State]) -> str:
        trial = view.game.trial
        if trial and trial.offer:
            return "A Graft is one more die, but it costs you a step of Human."
        if not view.game.staged:
            return "Enter rolls, or type a number. Fill Progress before Trouble fills."
        if trial and not trial.spent:
            return "A Bond helps once an adventure, and a Graft once a scene."
        return f"The bold way adds {BOLD_SURCHARGE} to the Target, and makes two progress."


SOLO = LeftoversSolo()
