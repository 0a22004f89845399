"""Matinee as the Buster of a solo game.

A scene is an obstacle and then a foe, each faced until one side gives way. Matinee picks the traits that fit,
and the player may change them.
"""

from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from matinee.games.bust.events import JokersMoved, Resolved, ThreatSet
from matinee.games.bust.moves.characters import add_sheet
from matinee.games.bust.moves.conditions import change
from matinee.games.bust.moves.injury import adjust_injury
from matinee.games.bust.moves.jokers import earn_joker
from matinee.games.bust.moves.npcs import bring_on
from matinee.games.bust.moves.queue import dequeue, enqueue
from matinee.games.bust.moves.rewards import Award
from matinee.games.bust.odds import chance_to_succeed, odds
from matinee.games.bust.rules.defaults import first_plan
from matinee.games.bust.rules.random_sheets import ideas, random_sheet
from matinee.games.bust.rules.solo_scenes import fitting_plan, solo_challenge, things_in, troubles_of
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.state.challenge import Challenge, Edge, Plan, Stakes
from matinee.games.bust.state.characters import Character, Threat
from matinee.games.bust.state.table import State
from matinee.games.bust.text.table import plan_told, stakes_told
from matinee.games.core.adventure import Adventure, SceneEnd, SoloScene
from matinee.games.core.events import Announced, CharacterLeft
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Solo
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

SHOWDOWN = 3
OBSTACLE_SETBACKS, FOE_SETBACKS = 2, 3
# A full sheet has an Ace for every hand of a short adventure, which would leave nothing to decide.
STARTING_ACES = 5
_MOST_CARDS = 13
_DISTINCTIONS = (0, 1, -1, 2, -2, 3, -3)
_JOKER_LEVELS = 2
_LEVELS_MENDED = 2
# The prompts are of trains, rooftops and revolvers.
_SETTINGS = ("modern", "pulp")


def _matched(
    state: State, hero: Character, model: Threat, plan: Plan, chance: Fraction
) -> tuple[Threat, Fraction]:
    """The threat with the cards and small distinction that come nearest to a chance, and its exact chance."""
    challenge = Challenge(hero.id, Stakes(foes=(model.id,)), plan)

    def made(cards: int, points: int) -> tuple[Threat, Fraction]:
        threat = replace(model, cards=cards, points=points)
        hand = bouts(replace(state, threats={threat.id: threat}), challenge)[0]
        return threat, chance_to_succeed(odds(hand.terms, state.seen))

    # Each card lowers the chance, so only the ratings on either side of it can be nearest.
    harder = next((cards for cards in range(1, _MOST_CARDS) if made(cards, 0)[1] <= chance), _MOST_CARDS)
    trials = (made(cards, points) for points, cards in product(_DISTINCTIONS, (max(harder - 1, 1), harder)))
    return min(trials, key=lambda trial: abs(trial[1] - chance))


def _queue(turn: Turn[State], challenge: Challenge) -> None:
    enqueue(turn, replace(challenge, step="agreed", waived=True))


def _set_next_play(turn: Turn[State], hero: Character, scene: SoloScene) -> None:
    state, (first, _, then) = turn.state, troubles_of(scene)
    threat = state.standing[0]
    at_foe = threat is [*state.threats.values()][-1]
    plan = fitting_plan(hero.sheet, then if at_foe else first)
    stakes = Stakes(foes=(threat.id,), unarmed=scene.act < SHOWDOWN)
    last = state.habits.get(hero.id)
    if last and last.stakes.foes == stakes.foes:
        plan = replace(plan, traits=last.plan.traits, halves=last.plan.halves, flaws=last.plan.flaws)
        return _queue(turn, Challenge(hero.id, stakes, plan))
    if not at_foe:
        return _queue(turn, Challenge(hero.id, stakes, plan))
    # An obstacle that was overcome is still on the table, and one that was given up is not.
    ahead = len(state.threats) > 1
    tilt = ((Edge("Upper hand" if ahead else "Wrong-footed", 1, opening=True), None),)
    challenge = Challenge(
        hero.id, replace(stakes, edges=tilt) if ahead else replace(stakes, drags=tilt), plan
    )
    how = "has the upper hand" if ahead else "is wrong-footed"
    note = f"{hero.name} {how}. Next: {threat.name}, {plan_told(state, challenge)}."
    turn.emit(Announced(note=note, rule="solo"), EVERYONE)
    return _queue(turn, challenge)


class BustSolo(Solo[State]):
    def make_hero(self, turn: Turn[State]) -> str:
        rng = turn.chance.rng
        tag = rng.choice([each for each in ideas().tag if each.names in _SETTINGS])
        sheet = random_sheet(rng, turn.state.house.budgets, tag=tag.name)
        id = add_sheet(turn, sheet, note=f"{sheet.name}, {sheet.tag}. {sheet.concept}")
        ranked = sorted((trait for trait in sheet.traits if trait.aces), key=lambda trait: -trait.value)
        spent = {trait.name: trait.aces - (at < STARTING_ACES) for at, trait in enumerate(ranked)}
        change(turn, id, aces_spent=spent)
        return id

    def oppose(self, turn: Turn[State], hero: str, scene: SoloScene, chance: Fraction) -> Fraction:
        facing = turn.state.characters[hero]
        if facing.out:
            raise Illegal(f"{facing.name} is {facing.health}, and can face nothing.")
        if not scene.kind:
            return self._match(turn, facing, scene.foe, chance)
        first, obstacle, then = troubles_of(scene)
        for name, trouble, inanimate in zip(
            (obstacle, scene.foe), (first, then), things_in(scene), strict=True
        ):
            model = Threat(
                turn.new_id(), name, 0, "harmful" if trouble == "fight" else "ongoing", inanimate=inanimate
            )
            threat, made = _matched(turn.state, facing, model, fitting_plan(facing.sheet, trouble), chance)
            turn.emit(ThreatSet(threat), EVERYONE)
        _set_next_play(turn, facing, scene)
        return made

    def _match(self, turn: Turn[State], hero: Character, foe: str, chance: Fraction) -> Fraction:
        """For a Buster, supposing the traits that the character's form will start with."""
        habit, plan = turn.state.habits.get(hero.id), first_plan(hero)
        plan = Plan(habit.plan.traits, habit.plan.halves, habit.plan.flaws) if habit else plan
        threat, made = _matched(turn.state, hero, Threat(turn.new_id(), foe, 0), plan, chance)
        stakes = Stakes(foes=tuple(bring_on(turn, threat)))
        state = turn.state
        challenge = Challenge(hero.id, stakes, waived=not state.house.confirming)
        note = f"{hero.name} must face {stakes_told(state, challenge)}."
        enqueue(turn, challenge, note)
        turn.warnings.append(f"That supposes a play {plan_told(state, replace(challenge, plan=plan))}.")
        return made

    def respond(self, turn: Turn[State], adventure: Adventure) -> SceneEnd | None:
        assert adventure.now is not None
        for other in turn.state.pending:
            if other.character != adventure.hero and other.step != "agreed":
                _queue(turn, other)
        pending, kinds = turn.state.challenge_of(adventure.hero), {type(event) for event, _ in turn.told}
        if not pending and JokersMoved in kinds and Resolved not in kinds:
            adjust_injury(turn, turn.state.standing[0].id, _JOKER_LEVELS, "A stroke of luck. ")
        end = self._ending(turn, adventure.hero, adventure.now)
        if not end and not (pending and pending.waived):
            _set_next_play(turn, turn.state.characters[adventure.hero], adventure.now)
        return end

    def _ending(self, turn: Turn[State], id: str, scene: SoloScene) -> SceneEnd | None:
        hero, (*obstacles, foe) = turn.state.characters[id], turn.state.threats.values()
        if hero.out:
            return "fallen" if scene.act == SHOWDOWN or hero.health == "dead" else "lost"
        for obstacle in obstacles:
            if obstacle.setbacks.get(id, 0) >= OBSTACLE_SETBACKS:
                turn.emit(
                    CharacterLeft(obstacle.id, note="That will have to be done the hard way.", rule="solo"),
                    EVERYONE,
                )
        if foe.setbacks.get(id, 0) >= FOE_SETBACKS:
            turn.emit(
                Announced(note="That is one setback too many, and the chance is gone.", rule="solo"), EVERYONE
            )
            return "lost"
        if foe.out and scene.act == SHOWDOWN and not foe.tricks:
            note = f"Or so it seems. {foe.name} has one last trick, and now Queens explode too."
            turn.emit(
                ThreatSet(replace(foe, injury=0, tricks=("One Last Trick",)), note=note, rule="solo"),
                EVERYONE,
            )
            return None
        return "won" if foe.out else None

    def rest(self, turn: Turn[State], adventure: Adventure) -> None:
        hero = turn.state.characters[adventure.hero]
        if turn.state.challenge_of(hero.id):
            dequeue(turn, hero.id)
        if injury := hero.condition.injury:
            adjust_injury(turn, hero.id, -max(_LEVELS_MENDED, injury - 1), "Patched up, ")
        emptied = [trait for trait in hero.sheet.traits if trait.aces and not hero.aces_in(trait)]
        if emptied:
            reason = "objective" if adventure.ends[-1] == "won" else "difficult"
            turn.play(Award(reason, hero.id, max(emptied, key=lambda trait: trait.value).name))
        if adventure.ends[-1] == "won" and adventure.to_come[0].act == SHOWDOWN:
            earn_joker(turn, hero.id, "a major objective")

    def hint(self, view: View[State]) -> str:
        state, challenge = view.game, solo_challenge(view)
        if challenge is None:
            return ""
        if state.play is None:
            return "Enter deals. Stay under 21 to win. Cards add up, and traits come off."
        if not state.characters[challenge.character].condition.style and not challenge.stakes.style:
            return "Type what you do for a style bonus. Six words will earn it."
        if len(state.standing) > 1 or challenge.stakes.edges or challenge.stakes.drags:
            return "An Ace takes out the highest card. You have few, so keep one back."
        return "Each degree costs the loser a card. Zeal adds a degree, win or lose."


SOLO = BustSolo()
