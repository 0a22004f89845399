"""Making a foe, or a difficulty, that the hero beats about so often."""

from fractions import Fraction
from statistics import NormalDist, mean

from matinee.games.core.adventure import Drawn, SoloScene
from matinee.games.core.characters import save_character
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Outcome, measured
from matinee.games.core.turn import Turn
from matinee.games.scattershot.moves.npcs import add_extra
from matinee.games.scattershot.moves.rounds import begin_fight, spend_action
from matinee.games.scattershot.odds import chance_at, odds, success_in
from matinee.games.scattershot.odds.solo import Contest
from matinee.games.scattershot.rules.likeliest import likeliest_first
from matinee.games.scattershot.rules.mib import DICE, thrown
from matinee.games.scattershot.rules.random_sheets import FIGHT
from matinee.games.scattershot.rules.solo_scenes import HURT, MORTAL_HURT, mainstays, strength_in, troubles
from matinee.games.scattershot.sheet import HIGHEST_RATING, LOWEST_RATING, MEDIAN, Sheet
from matinee.games.scattershot.state import Character, Modifier, Side, State
from matinee.games.scattershot.text.rolls import roll_words

# Two rolls of 2d10 differ by at most this.
_WIDEST_SWING = 18
# Near enough, the lead in Rating that a contest needs: four d10, with a tie going to the actor.
_LEAD_NEEDED = NormalDist(-0.5, 5.745)


def set_foe(turn: Turn[State], hero: Character, scene: SoloScene, chance: Fraction) -> Fraction:
    """The hero keeps up to a point of being better or worse at this kind of scene than at most."""
    sheet = measured(turn, hero.sheet)
    strength, usual = strength_in(sheet, scene.kind), mean(strength_in(sheet, each) for each in troubles())
    knack = max(-1, min((strength - usual) / 2, 1))
    rating = round(strength - knack - _LEAD_NEEDED.inv_cdf(float(chance)))
    rating = max(LOWEST_RATING, min(rating, HIGHEST_RATING))
    save_character(turn, foe := Character(turn.new_id(), Sheet(scene.foe, rating=rating), npc=True))
    if scene.kind == FIGHT:
        begin_fight(turn, hero.id, [foe.id])
        # The first action goes on squaring up, so that from the start each side attacks once a Round.
        spend_action(turn, hero.id)
        if hero.residual(HURT) <= MORTAL_HURT + 1:
            text = f"Lose a fight at {HURT} {MORTAL_HURT}, and you fall. /withdraw gives it up safely."
            turn.emit(Drawn("Danger", text, "bad"), EVERYONE)
    return Contest(turn.state, hero, foe, scene.kind).steady().chance


def match_extra(turn: Turn[State], hero: Character, name: str, chance: Fraction) -> Fraction:
    """For a GM: an extra matched to the Rating that the character leads with."""
    rating, house = next((each.rating for each in likeliest_first(hero)), MEDIAN), turn.state.house

    def chance_against(against: int) -> Fraction:
        return success_in(odds(rating, house.threshold, against, own_mib=house.own_mib))

    span = range(max(LOWEST_RATING, rating - _WIDEST_SWING), rating + _WIDEST_SWING + 1)
    against = min(span, key=lambda each: (abs(chance_against(each) - chance), abs(each - rating)))
    add_extra(turn, Sheet(name, rating=against))
    return chance_against(against)


def check_at(turn: Turn[State], hero: Character, kind: str, chance: Fraction) -> Outcome:
    best = (mainstays(hero.sheet, each)[0] for each in ([kind] if kind else troubles()))
    rated = max(best, key=lambda each: each.rating)
    needed = min(range(len(DICE), sum(DICE)), key=lambda each: abs(chance_at(each) - chance))
    modifiers = (Modifier("difficulty", needed - rated.rating),) if needed != rated.rating else ()
    side = thrown(Side(hero.id, hero.name, rated.name, rated.rating, modifiers), turn.chance, hero.name)
    return Outcome(side.mib >= 0, chance_at(needed), f"{roll_words(side)}.")
