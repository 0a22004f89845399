"""Matinee as the Buster of a solo game. It picks the traits that fit, and the player may change them."""

from fractions import Fraction

from msgspec.structs import replace

from matinee.games.bust.moves.characters import add_sheet
from matinee.games.bust.moves.npcs import bring_on
from matinee.games.bust.moves.queue import enqueue
from matinee.games.bust.rules.defaults import first_plan
from matinee.games.bust.rules.hand import deal
from matinee.games.bust.rules.random_sheets import ideas, random_sheet
from matinee.games.bust.rules.solo_scenes import fitting_plan, solo_challenge, troubles_of
from matinee.games.bust.solo import upkeep
from matinee.games.bust.solo.matching import chance_of, harder, nearest, nearest_for_anyone, terms_against
from matinee.games.bust.solo.scenes import answer, set_stage
from matinee.games.bust.state.challenge import Challenge, Plan, Stakes
from matinee.games.bust.state.characters import Character, Condition, Threat
from matinee.games.bust.state.hand import level_of
from matinee.games.bust.state.table import State
from matinee.games.bust.text.hands import working
from matinee.games.bust.text.rolls import cards_told
from matinee.games.bust.text.table import plan_told, stakes_told
from matinee.games.core.adventure import Adventure, SceneEnd, SoloScene
from matinee.games.core.prompts import Prompt
from matinee.games.core.refusals import Illegal
from matinee.games.core.solo import Outcome, Solo
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import listed

# The story is of trains, rooftops and revolvers.
_SETTINGS = ("modern", "pulp")


def _match(turn: Turn[State], hero: Character, foe: str, chance: Fraction) -> Fraction:
    """For a Buster, supposing the traits that the character's form will start with."""
    habit, plan, seen = turn.state.habits.get(hero.id), first_plan(hero), turn.state.seen
    plan = Plan(habit.plan.traits, habit.plan.halves, habit.plan.flaws) if habit else plan
    threat = Threat(turn.new_id(), foe, 0)
    terms = terms_against(turn.state, hero, threat, plan)
    cards, points = nearest(terms, chance, seen)
    stakes = Stakes(foes=tuple(bring_on(turn, replace(threat, cards=cards, points=points))))
    state = turn.state
    challenge = Challenge(hero.id, stakes, waived=not state.house.confirming)
    enqueue(turn, challenge, f"{hero.name} must face {stakes_told(state, challenge)}.")
    turn.warnings.append(f"That supposes a play {plan_told(state, replace(challenge, plan=plan))}.")
    return chance_of(harder(terms, cards, points), seen)


class BustSolo(Solo[State]):
    leads_needed = 5
    clock_size = 8
    tilt = -6

    def make_hero(self, turn: Turn[State]) -> str:
        rng = turn.chance.rng
        tag = rng.choice([each for each in ideas().tag if each.names in _SETTINGS])
        sheet = random_sheet(rng, turn.state.house.budgets, tag=tag.name)
        return add_sheet(turn, sheet, note=f"{sheet.name}, {sheet.tag}. {sheet.concept}")

    def equip(self, turn: Turn[State], adventure: Adventure) -> None:
        upkeep.fit_out(turn, adventure.hero)

    def oppose(self, turn: Turn[State], hero: str, scene: SoloScene, chance: Fraction) -> Fraction:
        facing = turn.state.characters[hero]
        if facing.out:
            raise Illegal(f"{facing.name} is {facing.health}, and can face nothing.")
        return (
            set_stage(turn, facing, scene, chance) if scene.kind else _match(turn, facing, scene.foe, chance)
        )

    def respond(self, turn: Turn[State], adventure: Adventure) -> SceneEnd | None:
        assert adventure.now is not None
        return answer(turn, adventure.hero, adventure.now)

    def rest(self, turn: Turn[State], adventure: Adventure, coming: SoloScene | None) -> None:
        upkeep.patch_up(turn, adventure, coming)

    def is_worn(self, turn: Turn[State], adventure: Adventure) -> bool:
        return turn.state.characters[adventure.hero].condition.injury > 1

    def recover(self, turn: Turn[State], adventure: Adventure) -> None:
        upkeep.lie_low(turn, adventure.hero)

    def attempt(self, turn: Turn[State], hero: str, kind: str, chance: Fraction) -> Outcome:
        """Yes or no, from a deck of its own."""
        character = replace(turn.state.characters[hero], condition=Condition())
        plan = fitting_plan(character.sheet, troubles_of(kind)[2]) if kind else first_plan(character)
        terms = replace(terms_against(turn.state, character, Threat("try", "", 0), plan), yes_no=True)
        terms = harder(terms, *nearest_for_anyone(terms, chance))
        hand = deal(terms, turn.chance, character.name).hand
        traits = listed([*plan.traits, *(f"half {name}" for name in plan.halves)]) or "no trait"
        told = f"{cards_told(hand)}. {working(hand)}, with {traits}"
        return Outcome(level_of(hand.outcome) < 0, chance_of(terms), told)

    def reward(self, turn: Turn[State], adventure: Adventure) -> None:
        upkeep.pay_for(turn, adventure)

    def purchases(self, view: View[State]) -> Prompt | None:
        adventure = view.desk.adventure
        if adventure is None or adventure.ends[-1] == "fallen":
            return None
        return upkeep.wares(view.game, view.game.characters[adventure.hero])

    def hint(self, view: View[State]) -> str:
        state, challenge = view.game, solo_challenge(view)
        if challenge is None:
            return ""
        if state.play is None:
            bust = state.bust_of(state.characters[challenge.character])
            return f"Enter deals. Stay under {bust} to win. Cards add up, and traits come off."
        if not state.characters[challenge.character].condition.style and not challenge.stakes.style:
            return "Type what you do for a style bonus. Six words will earn it."
        if len(state.standing) > 1 or challenge.stakes.edges or challenge.stakes.drags:
            return "An Ace takes out the highest card. Yours must last the adventure."
        return "Each degree is a step. Zeal adds one, win or lose; caution takes one off."


SOLO = BustSolo()
