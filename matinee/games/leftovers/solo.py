"""Matinee as the GM of a solo game. Every rule here is our own."""

from fractions import Fraction
from functools import cache
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from matinee.games.core.adventure import Adventure, Drawn, SceneEnd, SoloScene
from matinee.games.core.characters import remove_character, save_character
from matinee.games.core.events import Said
from matinee.games.core.rulebook import shipped
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Solo, mark_clock
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers.events import Rolled, TrialSet
from matinee.games.leftovers.moves.belongings import shift
from matinee.games.leftovers.moves.calls import CallRoll
from matinee.games.leftovers.moves.characters import RandomCharacter, set_target
from matinee.games.leftovers.moves.npcs import AddThreat
from matinee.games.leftovers.odds import odds_of
from matinee.games.leftovers.rules.ladder import all_sides, stepped
from matinee.games.leftovers.rules.pools import named, pool_of
from matinee.games.leftovers.rules.random_sheets import ideas
from matinee.games.leftovers.rules.solo_scenes import BOLD_SURCHARGE, at_the_brink, plain_pool
from matinee.games.leftovers.sheet import GRAFT_SIZES, KNOWN_TRAITS, LADDER, Die, Graft, Sheet
from matinee.games.leftovers.state import SUCCESS, Character, Pool, Roll, Side, State, Trial, Way
from matinee.text import fold

# Two of the hero's best few ways are dealt for each try, and the better of them is the steady one.
_WAYS_IN_PLAY = 4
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


def _ways(state: State, hero: Character, kind: str) -> list[Way]:
    """The ways that suit the hero, best first."""
    ways = [Way(trait, deed) for trait, deed in troubles()[kind].ways.items()]
    ways.sort(key=lambda way: -sum(die + 1 for die in all_sides(_pool(state, hero, way.trait).dice)))
    return ways[:_WAYS_IN_PLAY]


def fairest_target(pools: list[Pool], chance: Fraction) -> tuple[int, Fraction]:
    """The Target that these pools meet, on average, most nearly this often; and how often they do."""
    highest = max(sum(all_sides(pool.dice)) for pool in pools)
    chances = {
        target: sum((odds_of(Roll(pool, target))[SUCCESS] for pool in pools), Fraction(0)) / len(pools)
        for target in range(1, highest + 1)
    }
    return min(chances.items(), key=lambda item: abs(item[1] - chance))


def _deal_ways(turn: Turn[State], hero: Character, kind: str, just_used: str = "") -> tuple[Way, Way]:
    fresh = [way for way in _ways(turn.state, hero, kind) if way.trait != just_used]
    return turn.chance.rng.choice(list(combinations(fresh, 2)))


def _offer_graft(turn: Turn[State], adventure: Adventure, hero: Character, act: int) -> Graft | None:
    size, had = GRAFT_SIZES[act - 1], {fold(graft.name) for graft in hero.sheet.grafts}
    names = [name for name in ideas().grafts[size] if fold(name) not in had]
    if not names or hero.sheet.horrific == LADDER[-1]:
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


def _reward(turn: Turn[State], trial: Trial, trait: str) -> None:
    hero = turn.state.characters[trial.hero]
    rating = hero.sheet.rating(trait)
    if rating != LADDER[-1]:
        traits = {name: die for name, die in hero.sheet.traits.items() if fold(name) != fold(trait)}
        better = stepped(rating, 1) if rating else LADDER[0]
        save_character(turn, replace(hero, sheet=replace(hero.sheet, traits=traits | {trait: better})))
        turn.emit(Drawn("Reward", f"{trait} steps up to {better}.", "good"), EVERYONE)
    if bonds := named(trial.spent, "bond"):
        turn.emit(
            TrialSet(replace(trial, spent=tuple(each for each in trial.spent if each != bonds[0]))), EVERYONE
        )
        turn.emit(Drawn("Reward", f"{bonds[0].name} can be called on again.", "good"), EVERYONE)


class LeftoversSolo(Solo[State]):
    clocked = True

    def make_hero(self, turn: Turn[State]) -> str:
        turn.play(RandomCharacter())
        return turn.state.party[-1].id

    def oppose(self, turn: Turn[State], hero: str, episode: SoloScene, chance: Fraction) -> Fraction:
        state, character = turn.state, turn.state.characters[hero]
        if not episode.kind:
            return self._match(turn, character, episode.foe, chance)
        pools = [
            _pool(state, character, steady.trait)
            for steady, _ in combinations(_ways(state, character, episode.kind), 2)
        ]
        target, made = fairest_target(pools, chance)
        foe = Character(turn.new_id(), Sheet(episode.foe, LADDER[0]), npc=True, target=target)
        save_character(turn, foe)
        spent = tuple(named(state.trial.spent, "bond")) if state.trial else ()
        turn.emit(TrialSet(Trial(hero, target, *_deal_ways(turn, character, episode.kind), spent)), EVERYONE)
        return made

    @staticmethod
    def _match(turn: Turn[State], hero: Character, name: str, chance: Fraction) -> Fraction:
        """For a GM: a Target made for the hero's best Trait and its Tools, and a call to roll them."""
        trait = next(iter([*hero.sheet.best_traits, *turn.state.traits]), KNOWN_TRAITS[0])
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
            turn.emit(TrialSet(replace(trial, offer=None)), EVERYONE)
            if hero.sheet.horrific != LADDER[-1]:
                shift(turn, hero, 1)
            turn.warnings.clear()
            mark_clock(turn, trouble=-1)
        return None

    @staticmethod
    def _after_roll(
        turn: Turn[State], adventure: Adventure, episode: SoloScene, trial: Trial, roll: Roll
    ) -> SceneEnd | None:
        hero, trouble, won = (
            turn.state.characters[trial.hero],
            troubles()[episode.kind],
            roll.outcome == SUCCESS,
        )
        end = (
            mark_clock(turn, progress=1 + (roll.target != trial.target))
            if won
            else mark_clock(turn, trouble=1)
        )
        if end is None:
            # Going by the clock keeps a scene from saying the same thing twice running.
            lines, at = (trouble.gains, adventure.progress) if won else (trouble.setbacks, adventure.trouble)
            turn.emit(
                Said(turn.rules.gm_title, adventure.told(turn.chance.rng.choice(lines[at % 2 :: 2]))),
                EVERYONE,
            )
        spent = (*trial.spent, *(part for part in roll.pool.parts if part.kind in ("bond", "graft")))
        offer = None if won or end else _offer_graft(turn, adventure, hero, episode.act)
        trial = Trial(
            hero.id, trial.target, *_deal_ways(turn, hero, episode.kind, roll.pool.trait), spent, offer
        )
        turn.emit(TrialSet(trial), EVERYONE)
        if end == "won" and adventure.to_come:
            _reward(turn, trial, roll.pool.trait)
        return "fallen" if end == "lost" and at_the_brink(hero.sheet.horrific) else end

    def rest(self, turn: Turn[State], adventure: Adventure) -> None:
        for foe in turn.state.npcs:
            remove_character(turn, foe.id)

    def hint(self, view: View[State]) -> str:
        trial = view.game.trial
        if trial and trial.offer:
            return "A Graft is one more die, but it costs you a step of Human."
        if not view.game.staged:
            return "Enter rolls, or type a number. Fill Progress before Trouble fills."
        if trial and not trial.spent:
            return "A Bond helps once, and a Graft once a scene. F2 mixes any pool."
        return f"The bold way adds {BOLD_SURCHARGE} to the Target, and makes two progress."


SOLO = LeftoversSolo()
