"""Matinee as the GM. Our text has no damage rules, so scenes end on clocks: that is our rule."""

from fractions import Fraction

from msgspec.structs import replace

from matinee.games.core.adventure import Adventure, SceneEnd, SoloScene
from matinee.games.core.characters import remove_character, save_character
from matinee.games.core.pending import answers_for
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Solo, mark_clock
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.events import AdvantageSet, Amended, Rolled
from matinee.games.scattershot.moves.bargains import Accept, Decline
from matinee.games.scattershot.moves.characters import Raise, add_to_party
from matinee.games.scattershot.moves.checks import Allow, Attack, Resist
from matinee.games.scattershot.moves.junctures import Describe
from matinee.games.scattershot.moves.npcs import add_extra
from matinee.games.scattershot.moves.residuals import put_residual
from matinee.games.scattershot.moves.rounds import begin_fight, pass_turn, step_aside
from matinee.games.scattershot.odds import odds, success_in
from matinee.games.scattershot.rules.bargains import A_POINT_OR_TWO, near_miss, spare_points
from matinee.games.scattershot.rules.checks import Use
from matinee.games.scattershot.rules.junctures import juncture_in_hand
from matinee.games.scattershot.rules.likeliest import likeliest_first
from matinee.games.scattershot.rules.mib import LARGEST_MODIFIER, MOST_MODIFIERS
from matinee.games.scattershot.rules.random_sheets import FIGHT, ideas, random_sheet
from matinee.games.scattershot.rules.solo_scenes import STRAIN, foe_in, resistance
from matinee.games.scattershot.rules.waiting import on_offer
from matinee.games.scattershot.sheet import LOWEST_RATING, MEDIAN, MOST_POINTS, Sheet
from matinee.games.scattershot.state import GM_PLACE, TELLING_BLOW, Result, State

# Two rolls of 2d10 differ by at most this.
_WIDEST_SWING = 18


class ScattershotSolo(Solo[State]):
    clocked = True

    def make_hero(self, turn: Turn[State]) -> str:
        add_to_party(turn, random_sheet(turn.chance.rng))
        return next(reversed(turn.state.characters))

    def oppose(self, turn: Turn[State], hero: str, scene: SoloScene, chance: Fraction) -> Fraction:
        """It is matched to the hero's best Rating for the scene, or else to the one that they lead with."""
        character, house = turn.state.characters[hero], turn.state.house
        suited = [
            each.rating for each in character.sheet.ratings if each.name in ideas().suited_to(scene.kind)
        ]
        rating = max(suited) if suited else next((each.rating for each in likeliest_first(character)), MEDIAN)

        def chance_against(against: int) -> Fraction:
            return success_in(odds(rating, house.threshold, against, own_mib=house.own_mib))

        span = range(max(LOWEST_RATING, rating - _WIDEST_SWING), rating + _WIDEST_SWING + 1)
        against = min(span, key=lambda each: (abs(chance_against(each) - chance), abs(each - rating)))
        add_extra(turn, Sheet(scene.foe, rating=against))
        if scene.kind == FIGHT:
            begin_fight(turn, hero)
        return chance_against(against)

    def respond(self, turn: Turn[State], adventure: Adventure) -> SceneEnd | None:
        if adventure.hero not in turn.state.characters:
            return "fallen"
        _answer_offer(turn, adventure)
        _resist(turn, adventure)
        if any(isinstance(event, Rolled) and event.result.attempt.target for event, _ in turn.told):
            _spend_edges(turn, adventure)
        _describe(turn)
        for result in turn.state.results:
            if _counts(turn, adventure, result) and (end := _book(turn, adventure, result)):
                step_aside(turn, adventure.hero)
                return end
        _take_turn(turn, adventure)
        return None

    def rest(self, turn: Turn[State], adventure: Adventure) -> None:
        hero = turn.state.characters.get(adventure.hero)
        if hero is None:
            raise Illegal(f"{adventure.hero_name} has left the story. /undo brings them back.")
        used = [each.actor.ability for each in turn.state.results if each.actor.character == hero.id]
        practised = [rated for rated in map(hero.sheet.rated, used) if rated and not rated.default]
        if adventure.ends[-1] == "won" and practised and practised[0].points < MOST_POINTS:
            turn.play(Raise(max(practised, key=practised.count).name, 1, hero.id))
        for each in hero.residuals:
            eased = min(0, each.amount + 1) if each.name == STRAIN else 0
            put_residual(turn, turn.state.characters[hero.id], each.name, eased)
        for extra in turn.state.npcs:
            step_aside(turn, extra.id)
            remove_character(turn, extra.id)

    def hint(self, view: View[State]) -> str:
        state, last = view.game, view.game.results[-1] if view.game.results else None
        if state.engagement:
            return "To defend, you Forfeit one of your two actions. It comes out of your next turn."
        if state.junctures:
            return "At the threshold the story turns. Type a sentence, and press Enter."
        if near_miss(view):
            return "Buying turns this around, but each point is -1 Strain on all your later rolls."
        if last and spare_points(last) and last.actor.character in view.me.characters:
            return "Sell spare points to weaken the next roll against you, or just roll on."
        if last:
            return "Each roll won marks Progress, each lost marks Trouble. The first to 3 ends the scene."
        return "Enter rolls 2d10 off your Rating. What is left is your MIB: match theirs to win."


def _answer_offer(turn: Turn[State], adventure: Adventure) -> None:
    result = on_offer(turn.view())
    if result is None:
        return
    turn.play(Accept() if result.price <= A_POINT_OR_TWO else Decline())
    hero = turn.state.characters[adventure.hero]
    strain = hero.residual(STRAIN) - result.price
    if result.price <= A_POINT_OR_TWO and len(hero.residuals) < MOST_MODIFIERS:
        put_residual(turn, hero, STRAIN, max(strain, -LARGEST_MODIFIER))


def _resist(turn: Turn[State], adventure: Adventure) -> None:
    attempt = turn.state.engagement
    if attempt and (foe := turn.state.characters[attempt.target]).npc:
        turn.play(
            Resist(use) if (use := resistance(turn.state, adventure, foe, attempt.actor.ability)) else Allow()
        )


def _spend_edges(turn: Turn[State], adventure: Adventure) -> None:
    """What a sale has bought lasts for one roll."""
    for character in list(turn.state.characters.values()):
        kept = tuple(each for each in character.residuals if not character.npc and each.amount < 0)
        if kept != character.residuals:
            save_character(turn, replace(character, residuals=kept))
    for advantage in turn.state.fight.advantages if turn.state.fight else ():
        if advantage.holder == adventure.hero:
            turn.emit(AdvantageSet(replace(advantage, points=0)), EVERYONE)


def _describe(turn: Turn[State]) -> None:
    while (owed := juncture_in_hand(turn.view())) and answers_for(turn.view(), owed[1].character):
        lines = ideas().turning_points if owed[1].outcome == TELLING_BLOW else ideas().mistakes
        turn.play(Describe(turn.chance.rng.choice(lines)))


def _counts(turn: Turn[State], adventure: Adventure, result: Result) -> bool:
    """A roll between the hero and the foe counts once, when the hero has no more chance to buy it."""
    foe = foe_in(turn.state)
    between = foe is not None and result.attempt.involves(foe.id) and result.attempt.involves(adventure.hero)
    return between and not result.clocked and not _hero_may_buy(turn, adventure, result)


def _hero_may_buy(turn: Turn[State], adventure: Adventure, result: Result) -> bool:
    close = near_miss(turn.view())
    return close is result and result.loser is not None and result.loser.character == adventure.hero


def _book(turn: Turn[State], adventure: Adventure, result: Result) -> SceneEnd | None:
    turn.emit(Amended(replace(result, settled=True, clocked=True)), result.attempt.audience)
    won = result.succeeded == (result.actor.character == adventure.hero)
    return mark_clock(turn, progress=int(won), trouble=int(not won))


def _take_turn(turn: Turn[State], adventure: Adventure) -> None:
    """The foe attacks once in its turn, and passes when all that follows from that has been dealt with."""
    state, foe = turn.state, foe_in(turn.state)
    if state.fight is None or foe is None or state.fight.turn != GM_PLACE:
        return
    if (
        state.engagement
        or state.flurry
        or any(_hero_may_buy(turn, adventure, each) for each in state.results)
    ):
        return
    actions = state.fight.actions_of(foe.id)
    can_defend = state.is_fighting(adventure.hero) and state.fight.actions_of(adventure.hero).left
    if actions.left and not actions.taken and can_defend:
        turn.play(Attack(Use(foe.id), Use(adventure.hero)))
    else:
        pass_turn(turn)


SOLO = ScattershotSolo()
