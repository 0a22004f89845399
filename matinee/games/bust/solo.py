"""Matinee as the Buster of a solo game.

A scene is an obstacle and then a foe, each faced until one side gives way. Matinee picks the traits that fit,
and the player may change them.
"""

import re
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from matinee.games.bust.challenge import Challenge, Edge, Plan, Stakes
from matinee.games.bust.events import (
    JokersMoved,
    Left,
    Queued,
    Resolved,
    ThreatSet,
    Told,
    Unqueued,
    change,
    save_sheet,
)
from matinee.games.bust.harm import adjust_injury
from matinee.games.bust.jokers import earn_joker
from matinee.games.bust.odds import chance_to_succeed, odds
from matinee.games.bust.reckoning import bouts
from matinee.games.bust.rewards import Award
from matinee.games.bust.sheet import Sheet
from matinee.games.bust.solo_choices import SPELL_STRENGTH, awaited
from matinee.games.bust.state import Hero, State, Threat
from matinee.games.bust.suggestions import ideas, random_sheet
from matinee.games.bust.telling import plan_told, stakes_told
from matinee.games.bust.threats import bring_on
from matinee.games.core.adventure import Adventure, SceneEnd, SoloScene
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Solo
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

# An episode's kind, such as "sneak (the searchlights) then fight".
KIND = re.compile(r"(\w+) \((.+)\) then (\w+)")
SHOWDOWN = 3
OBSTACLE_SETBACKS, FOE_SETBACKS = 2, 3
# A full sheet has an Ace for every hand of a short tale, which would leave nothing to decide.
STARTING_ACES = 5
_MOST_CARDS = 13
_DISTINCTIONS = (0, 1, -1, 2, -2, 3, -3)
_JOKER_LEVELS = 2
_LEVELS_MENDED = 2
# The prompts are of trains, rooftops and revolvers.
_SETTINGS = ("modern", "pulp")


def fitting_plan(sheet: Sheet, trouble: str) -> Plan:
    """The two best traits for a kind of trouble, or others at half, and a flaw that gets in the way."""
    fitting = ideas().trouble[trouble]
    ranked = sorted(sheet.traits, key=lambda trait: -trait.value)
    chosen = [trait for trait in ranked if trait.name in fitting][:2]
    spare = [trait for trait in (sheet.dominant_trait, *ranked) if trait and trait not in chosen]
    power = next((trait.name for trait in chosen if trait.power == "super"), "")
    return Plan(
        traits=tuple(trait.name for trait in chosen),
        halves=tuple(dict.fromkeys(trait.name for trait in spare))[: 2 - len(chosen)],
        flaws=tuple(flaw.name for flaw in sheet.flaws if flaw.name in fitting)[:1],
        cast=power,
        strength=SPELL_STRENGTH if power else 0,
    )


def _matched(
    state: State, hero: Hero, model: Threat, plan: Plan, chance: Fraction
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


def _troubles(episode: SoloScene) -> tuple[str, str, str]:
    """The kind of trouble that a scene's obstacle gives, its name, and the kind that its foe gives."""
    found = KIND.fullmatch(episode.kind)
    assert found is not None, "every prompt's kind is tested"
    return found[1], found[2][:1].upper() + found[2][1:], found[3]


def _queue(turn: Turn[State], challenge: Challenge) -> None:
    agreed = replace(challenge, step="agreed", waived=True, revision=turn.entry)
    turn.emit(Queued(agreed), EVERYONE)


def _set_next_play(turn: Turn[State], hero: Hero, episode: SoloScene) -> None:
    state, (first, _, then) = turn.state, _troubles(episode)
    threat = state.standing[0]
    at_foe = threat is [*state.threats.values()][-1]
    plan = fitting_plan(hero.sheet, then if at_foe else first)
    stakes = Stakes(foes=(threat.id,), unarmed=episode.act < SHOWDOWN)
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
    turn.emit(Told(note=note, rule="solo"), EVERYONE)
    return _queue(turn, challenge)


class BustSolo(Solo[State, State]):
    def make_hero(self, turn: Turn[State]) -> str:
        rng = turn.chance.rng
        tag = rng.choice([each for each in ideas().tag if each.names in _SETTINGS])
        sheet = random_sheet(rng, turn.state.house.budgets, tag=tag.name)
        id = save_sheet(turn, None, sheet, note=f"{sheet.name}, {sheet.tag}. {sheet.concept}")
        ranked = sorted((trait for trait in sheet.traits if trait.aces), key=lambda trait: -trait.value)
        spent = {trait.name: trait.aces - (at < STARTING_ACES) for at, trait in enumerate(ranked)}
        change(turn, id, aces_spent=spent)
        return id

    def oppose(self, turn: Turn[State], hero: str, episode: SoloScene, chance: Fraction) -> Fraction:
        facing = turn.state.heroes[hero]
        if facing.out:
            raise Illegal(f"{facing.name} is {facing.health}, and can face nothing.")
        if not episode.kind:
            return self._match(turn, facing, episode.foe, chance)
        first, obstacle, then = _troubles(episode)
        for name, trouble in ((obstacle, first), (episode.foe, then)):
            model = Threat(turn.new_id(), name, 0, "harmful" if trouble == "fight" else "ongoing")
            threat, made = _matched(turn.state, facing, model, fitting_plan(facing.sheet, trouble), chance)
            turn.emit(ThreatSet(threat), EVERYONE)
        _set_next_play(turn, facing, episode)
        return made

    def _match(self, turn: Turn[State], hero: Hero, foe: str, chance: Fraction) -> Fraction:
        """For a Buster, supposing the traits that the character's form will start with."""
        habit, dominant = turn.state.habits.get(hero.id), hero.sheet.dominant_trait
        plan = Plan((dominant.name,) if dominant else ())
        plan = Plan(habit.plan.traits, habit.plan.halves, habit.plan.flaws) if habit else plan
        threat, made = _matched(turn.state, hero, Threat(turn.new_id(), foe, 0), plan, chance)
        stakes = Stakes(foes=tuple(bring_on(turn, threat)))
        state = turn.state
        challenge = Challenge(hero.id, stakes, waived=not state.house.confirming, revision=turn.entry)
        note = f"{hero.name} must face {stakes_told(state, challenge)}."
        turn.emit(Queued(challenge, note=note, rule="challenges"), EVERYONE)
        turn.warnings.append(f"That supposes a play {plan_told(state, replace(challenge, plan=plan))}.")
        return made

    def respond(self, turn: Turn[State], adventure: Adventure) -> SceneEnd | None:
        assert adventure.now is not None
        for other in turn.state.queue:
            if other.character != adventure.hero and other.step != "agreed":
                _queue(turn, other)
        pending, kinds = turn.state.pending(adventure.hero), {type(event) for event, _ in turn.told}
        if not pending and JokersMoved in kinds and Resolved not in kinds:
            adjust_injury(turn, turn.state.standing[0].id, _JOKER_LEVELS, "A stroke of luck. ")
        end = self._ending(turn, adventure.hero, adventure.now)
        if not end and not (pending and pending.waived):
            _set_next_play(turn, turn.state.heroes[adventure.hero], adventure.now)
        return end

    def _ending(self, turn: Turn[State], id: str, episode: SoloScene) -> SceneEnd | None:
        hero, (*obstacles, foe) = turn.state.heroes[id], turn.state.threats.values()
        if hero.out:
            return "fallen" if episode.act == SHOWDOWN or hero.health == "dead" else "lost"
        for obstacle in obstacles:
            if obstacle.setbacks.get(id, 0) >= OBSTACLE_SETBACKS:
                turn.emit(
                    Left(obstacle.id, note="That will have to be done the hard way.", rule="solo"), EVERYONE
                )
        if foe.setbacks.get(id, 0) >= FOE_SETBACKS:
            turn.emit(
                Told(note="That is one setback too many, and the chance is gone.", rule="solo"), EVERYONE
            )
            return "lost"
        if foe.out and episode.act == SHOWDOWN and not foe.tricks:
            note = f"Or so it seems. {foe.name} has one last trick, and now Queens explode too."
            turn.emit(
                ThreatSet(replace(foe, injury=0, tricks=("One Last Trick",)), note=note, rule="solo"),
                EVERYONE,
            )
            return None
        return "won" if foe.out else None

    def rest(self, turn: Turn[State], adventure: Adventure) -> None:
        hero = turn.state.heroes[adventure.hero]
        if turn.state.pending(hero.id):
            turn.emit(Unqueued(hero.id), EVERYONE)
        if injury := hero.condition.injury:
            adjust_injury(turn, hero.id, -max(_LEVELS_MENDED, injury - 1), "Patched up, ")
        emptied = [trait for trait in hero.sheet.traits if trait.aces and not hero.aces_in(trait)]
        if emptied:
            reason = "objective" if adventure.ends[-1] == "won" else "difficult"
            turn.play(Award(reason, hero.id, max(emptied, key=lambda trait: trait.value).name))
        if adventure.ends[-1] == "won" and adventure.to_come[0].act == SHOWDOWN:
            earn_joker(turn, hero.id, "a major objective")

    def hint(self, view: View[State]) -> str:
        state, challenge = view.game, awaited(view)
        if challenge is None:
            return ""
        if state.play is None:
            return "Enter deals. Stay under 21 to win. Cards add up, and traits come off."
        if not state.heroes[challenge.character].condition.style and not challenge.stakes.style:
            return "Type what you do for a style bonus. Six words will earn it."
        if len(state.standing) > 1 or challenge.stakes.edges or challenge.stakes.drags:
            return "An Ace takes out the highest card. You have few, so keep one back."
        return "Each degree costs the loser a card. Zeal adds a degree, win or lose."


SOLO = BustSolo()
