"""The rolls that a solo hero is offered, each with its exact chance."""

from fractions import Fraction
from typing import NamedTuple

from matinee.games.scattershot.odds import flurry_chance, odds_of, success_in
from matinee.games.scattershot.rules.checks import Use, attempt_of, side_of
from matinee.games.scattershot.rules.solo_scenes import (
    FLOURISH,
    circumstances,
    mainstays,
    resistance,
    surprise_of,
)
from matinee.games.scattershot.sheet import Rated, Script
from matinee.games.scattershot.state import Character, Modifier, State


class Try(NamedTuple):
    use: Use
    chance: Fraction


class Contest(NamedTuple):
    """The hero and the foe, in a scene of some kind. While the hero is engaged, each try is a defence."""

    state: State
    hero: Character
    foe: Character
    kind: str

    def with_hero(self, hero: Character) -> "Contest":
        return self._replace(state=self.state.with_character(hero), hero=hero)

    def steady(self) -> Try:
        return self._try(mainstays(self.hero.sheet, self.kind)[0])

    def flourish(self) -> Try:
        """It takes the second-best Rating, if there is one that is not far behind."""
        best, *others = mainstays(self.hero.sheet, self.kind)
        near = (each for each in others if each.rating >= best.rating + FLOURISH.amount)
        return self._try(next(near, best), FLOURISH)

    def tricks(self) -> list[Try]:
        """Those unspent that do better than the steady way, best first."""
        unspent = (each for each in self.hero.sheet.ratings if each.name not in self.hero.spent)
        tries, steady = [self._try(each) for each in unspent if surprise_of(each)], self.steady().chance
        return sorted((each for each in tries if each.chance > steady), key=lambda each: -each.chance)

    def flurry(self, script: Script) -> Fraction:
        state, hero = self.state, self.hero
        actor = side_of(state, Use(hero.id, script.art), self.foe.id)
        resistor = side_of(state, resistance(hero, self.foe, self.kind, script.art, script.name), hero.id)
        assert actor and resistor
        return flurry_chance(actor.modified, resistor.modified, len(script.parts), state.house)

    def _try(self, rated: Rated, *modifiers: Modifier) -> Try:
        state, hero, foe = self.state, self.hero, self.foe
        rating, attack = None if rated.name else rated.rating, state.engagement
        if attack and attack.target == hero.id:
            use = Use(hero.id, rated.name, rating, (*modifiers, *circumstances(hero, self.kind, rated.name)))
            return Try(use, 1 - success_in(odds_of(state, attack, side_of(state, use, foe.id))))
        use = Use(hero.id, rated.name, rating, modifiers)
        resistor = side_of(state, resistance(hero, foe, self.kind, rated.name), hero.id)
        return Try(use, success_in(odds_of(state, attempt_of(state, use, Use(foe.id)), resistor)))
