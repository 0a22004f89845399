"""Matinee as the GM. Our text has no rules for damage or experience, so every rule here is ours."""

from fractions import Fraction

from msgspec.structs import replace

from matinee.games.core.adventure import Adventure, Drawn, SceneEnd, SoloScene
from matinee.games.core.characters import remove_character, save_character
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Outcome, Solo, earn
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.moves.characters import Raise, add_to_party
from matinee.games.scattershot.moves.rounds import step_aside
from matinee.games.scattershot.moves.solo_hero import Overcome
from matinee.games.scattershot.rules.bargains import near_miss
from matinee.games.scattershot.rules.random_sheets import random_sheet
from matinee.games.scattershot.rules.solo_scenes import (
    HURT,
    STRAIN,
    blow_to_pay,
    has_disadvantage,
    mainstays,
    troubles,
)
from matinee.games.scattershot.sheet import HIGHEST_RATING
from matinee.games.scattershot.solo.answering import answer
from matinee.games.scattershot.solo.opposition import check_at, match_extra, set_foe
from matinee.games.scattershot.state import Modifier, State
from matinee.text import counted

_SCENES_A_POINT = 2


def _penalties(*amounts: tuple[str, int]) -> tuple[Modifier, ...]:
    return tuple(Modifier(name, amount) for name, amount in amounts if amount < 0)


class ScattershotSolo(Solo[State]):
    clocked = True
    leads_needed = 5
    clock_size = 10
    tilt = 1

    def make_hero(self, turn: Turn[State]) -> str:
        add_to_party(turn, random_sheet(turn.chance.rng))
        return next(reversed(turn.state.characters))

    def equip(self, turn: Turn[State], adventure: Adventure) -> None:
        hero = turn.state.characters[adventure.hero]
        hurt = _penalties((HURT, max(hero.residual(HURT), -1)))
        note = f"{hero.name} sets out still {HURT} -1." if hurt else ""
        save_character(turn, replace(hero, residuals=hurt, spent=()), note)

    def oppose(self, turn: Turn[State], hero: str, scene: SoloScene, chance: Fraction) -> Fraction:
        character = turn.state.characters[hero]
        if scene.kind:
            return set_foe(turn, character, scene, chance)
        return match_extra(turn, character, scene.foe, chance)

    def attempt(self, turn: Turn[State], hero: str, kind: str, chance: Fraction) -> Outcome:
        return check_at(turn, turn.state.characters[hero], kind, chance)

    def respond(self, turn: Turn[State], adventure: Adventure) -> SceneEnd | None:
        return answer(turn, adventure)

    def rest(self, turn: Turn[State], adventure: Adventure, coming: SoloScene | None) -> None:
        for extra in turn.state.npcs:
            step_aside(turn, extra.id)
            remove_character(turn, extra.id)
        hero = turn.state.characters[adventure.hero]
        eased = _penalties((HURT, hero.residual(HURT)), (STRAIN, hero.residual(STRAIN) + 1))
        if eased != hero.residuals:
            save_character(turn, replace(hero, residuals=eased))

    def recover(self, turn: Turn[State], adventure: Adventure) -> None:
        save_character(turn, replace(turn.state.characters[adventure.hero], residuals=(), spent=()))
        text = f"No {HURT} and no {STRAIN}, and every trick will surprise again."
        turn.emit(Drawn("Rested", text, "good"), EVERYONE)

    def reward(self, turn: Turn[State], adventure: Adventure) -> None:
        earn(turn, _SCENES_A_POINT, "point")

    def purchases(self, view: View[State]) -> Prompt | None:
        adventure = view.desk.adventure
        if not (adventure and adventure.earned):
            return None
        hero = view.game.characters[adventure.hero]
        flaws = [
            each.disadvantage for each in troubles().values() if has_disadvantage(hero, each.disadvantage)
        ]
        cures = [Choice(f"heal {HURT}", Overcome(HURT))] * (hero.residual(HURT) < 0)
        cures += [
            Choice(f"overcome {each}", Overcome(each)) for each in hero.sheet.disadvantages if each in flaws
        ]
        used = dict.fromkeys(mainstays(hero.sheet, kind)[0] for kind in troubles())
        raises = [
            Choice(f"{each.name} to {each.rating + 1}", Raise(each.name, 1, hero.id))
            for each in sorted(used, key=lambda each: each.rating)
            if each.name and not each.default and each.rating < HIGHEST_RATING
        ]
        any_other = [Choice("raise any Rating", Draft(Raise))] if hero.sheet.ratings else []
        choices = [*cures, *raises][:2] + any_other
        text = f"You have {counted(adventure.earned, 'point')} to spend."
        return Prompt(text, tuple(choices)) if choices else None

    def hint(self, view: View[State]) -> str:
        state = view.game
        if blow_to_pay(view):
            return "A Disadvantage takes the place of a wound. A point earned removes it."
        if state.junctures:
            return "At the threshold the story turns. Type a sentence, and press Enter."
        if near_miss(view):
            return "Strain counts against every roll. One point lifts after each scene."
        if state.engagement:
            return "Defending Forfeits an action. A defence that holds is progress too."
        if state.results:
            return "What you spend works once an adventure, or again after lying low."
        return "Enter rolls, or type a number. Fill Progress before Trouble fills."


SOLO = ScattershotSolo()
