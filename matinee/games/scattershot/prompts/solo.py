"""What a solo hero is asked in a scene. Each choice shows its stakes and its exact chance."""

from msgspec.structs import replace

from matinee.games.core.adventure import CLOCK_SIZE, FINAL_ACT, Adventure, capitalised
from matinee.games.core.moves import Move
from matinee.games.core.odds import percent
from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.view import View
from matinee.games.scattershot.moves.bargains import Buy, LetStand, Sell
from matinee.games.scattershot.moves.checks import Attack, Check, Resist
from matinee.games.scattershot.moves.flurries import StartFlurry
from matinee.games.scattershot.moves.junctures import Aloud, TakeDisadvantage
from matinee.games.scattershot.moves.solo_hero import PressHome, TakeHurt
from matinee.games.scattershot.odds.solo import Contest, Try
from matinee.games.scattershot.rules.bargains import A_POINT_OR_TWO, for_sale, near_miss, spare_points
from matinee.games.scattershot.rules.checks import Use
from matinee.games.scattershot.rules.junctures import juncture_in_hand
from matinee.games.scattershot.rules.rounds import why_no_action
from matinee.games.scattershot.rules.solo_scenes import (
    DISADVANTAGE,
    HURT,
    MORTAL_HURT,
    OPENING,
    STRAIN,
    blow_to_pay,
    foe_in,
    has_disadvantage,
    is_flourish,
    is_pressed,
    stunt_on_offer,
    troubles,
)
from matinee.games.scattershot.state import Modifier, Result, State
from matinee.text import counted, shortened

_LEAST_OPENING, _MOST_OPENING = 2, 3
_LONGEST_RATING = 20


def solo_prompt(view: View[State]) -> Prompt | None:
    """None where the table's ordinary prompt serves."""
    state, adventure, foe = view.game, view.desk.adventure, foe_in(view.game)
    if not (adventure and adventure.now and foe and adventure.hero in view.me.characters):
        return None
    if state.engagement and state.engagement.parties != (foe.id, adventure.hero):
        return None
    contest = Contest(state, state.characters[adventure.hero], foe, adventure.now.kind)
    if blow_to_pay(view):
        return _blow(view, adventure, contest)
    if juncture_in_hand(view):
        return Prompt("Catastrophic Failure! Type your fantastic mistake, or", (Choice("go on", Aloud()),))
    if state.flurry:
        return None
    if result := near_miss(view):
        return _near_miss(view, adventure, contest, result)
    if state.fight and not state.engagement and why_no_action(view, adventure.hero):
        return None
    return _next_try(view, adventure, contest)


def _is_finale(adventure: Adventure) -> bool:
    return adventure.now is not None and adventure.now.act == FINAL_ACT


def _shown(each: Try) -> str:
    return f"{shortened(each.use.ability, _LONGEST_RATING) or 'Rating'} {percent(each.chance)}"


def _carrying(contest: Contest, name: str, amount: int) -> Contest:
    hero = contest.hero
    return contest.with_hero(replace(hero, residuals=(*hero.residuals, Modifier(name, amount))))


def _next_try(view: View[State], adventure: Adventure, contest: Contest) -> Prompt:
    state, hero, foe = contest.state, contest.hero, Use(contest.foe.id)

    def rolling(each: Try) -> Move:
        return Resist(each.use) if state.engagement else (Attack if state.fight else Check)(each.use, foe)

    steady, flourish = contest.steady(), contest.flourish()
    choices = [Choice(_shown(steady), rolling(steady))]
    if adventure.progress < CLOCK_SIZE - 1:
        choices.append(Choice(f"flourish {percent(flourish.chance)} for two", rolling(flourish)))
    sale = None if state.fight or Sell.barred(view) else for_sale(view)
    if sale and not (sale.sold or sale.secret) and spare_points(sale) >= _LEAST_OPENING:
        points = min(spare_points(sale), _MOST_OPENING)
        pressed = _carrying(contest, OPENING, points).steady()
        label = f"press {percent(pressed.chance)}, two trouble if lost"
        choices.append(Choice(label, PressHome(points, pressed.use, foe)))
    spends = [Choice(f"spend {_shown(each)}", rolling(each)) for each in contest.tricks()[:2]]
    scripts = [each for each in hero.sheet.scripts if each.name not in hero.spent]
    if scripts and state.fight and not state.engagement:
        flurry = StartFlurry((hero.id, scripts[0].name), foe, through=True)
        spends.append(Choice(f"spend flurry {percent(contest.flurry(scripts[0]))}", flurry))
    # In the finale there is nothing left to save them for.
    finale = _is_finale(adventure)
    return Prompt(_question(view, adventure, contest), (*spends, *choices) if finale else (*choices, *spends))


def _question(view: View[State], adventure: Adventure, contest: Contest) -> str:
    deeds = troubles()[contest.kind].steady
    deed = deeds[(view.desk.scene_number + adventure.progress + adventure.trouble) % len(deeds)]
    opening = f"{contest.foe.name} attacks! Defend" if contest.state.engagement else capitalised(deed)
    if adventure.progress < CLOCK_SIZE - 1:
        return f"{opening}, or {stunt_on_offer(view).dare}?"
    return f"{opening}: one more wins it."


def _near_miss(view: View[State], adventure: Adventure, contest: Contest, result: Result) -> Prompt:
    hero, price, stock = contest.hero, result.price, troubles()[contest.kind].concessions
    first = 2 * (view.desk.scene_number + adventure.progress)
    concessions = tuple(stock[(first + at) % len(stock)] for at in range(price))
    strain = hero.residual(STRAIN) - price
    wins = adventure.progress + 1 + is_flourish(result, hero.id) >= CLOCK_SIZE
    loses = adventure.trouble + 1 + is_pressed(result, hero.id) >= CLOCK_SIZE
    then = "win the scene" if wins else f"then {_shown(_carrying(contest, STRAIN, -price).steady())}"
    cost = "lose the scene" if loses else f"trouble, then {percent(contest.steady().chance)}"
    buy = Choice(f"buy it: {STRAIN} {strain}, {then}", Buy(concessions))
    stand = Choice(f"let it stand: {cost}", LetStand())
    text = f"Only {counted(price, 'point')} short. It would cost {' and '.join(concessions)}."
    return Prompt(text, (buy, stand) if loses or strain >= -A_POINT_OR_TWO else (stand, buy))


def _blow(view: View[State], adventure: Adventure, contest: Contest) -> Prompt:
    hero, flaw = contest.hero, troubles()[contest.kind].disadvantage
    hurt = _shown(_carrying(contest, HURT, -1).steady())
    total = hero.residual(HURT) - 1
    stakes = ", and a lost fight is your end" if total <= MORTAL_HURT else " until you lie low"
    label = f"{HURT} {total} on all rolls{stakes} ({hurt})"
    choices = [Choice(label, TakeHurt())]
    if not has_disadvantage(hero, flaw):
        flawed = _shown(_carrying(contest, flaw, DISADVANTAGE).steady())
        label = f"{flaw}: {DISADVANTAGE} in {contest.kind} scenes, to keep ({flawed})"
        wiser = total <= MORTAL_HURT or (total < -1 and not _is_finale(adventure))
        choices.insert(0 if wiser else 1, Choice(label, TakeDisadvantage(flaw)))
    asked = "Type how it is a turning point, or just pay." if juncture_in_hand(view) else "What does it cost?"
    return Prompt(f"A Telling Blow against you! {asked}", tuple(choices))
