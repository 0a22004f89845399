"""What a solo hero carries from scene to scene, and from movie to movie."""

from random import Random

from msgspec.structs import replace

from matinee.games.bsu.events import ClichesRested, DiceCleared, SequelBegun
from matinee.games.bsu.moves.characters import rewrite
from matinee.games.bsu.moves.injury import add_temporary, set_karma
from matinee.games.bsu.moves.scenes import bring_into_sequel
from matinee.games.bsu.moves.solo import ClaimReward, earns_a_cliche
from matinee.games.bsu.rules.cliches import cliches_of
from matinee.games.bsu.rules.random_sheets import ideas
from matinee.games.bsu.rules.solo_scenes import still_spent
from matinee.games.bsu.sheet import LEAD_STARS, MOST_CLICHES
from matinee.games.bsu.state import Character, State
from matinee.games.core.adventure import Adventure
from matinee.games.core.characters import save_character
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import mark_used
from matinee.games.core.turn import Turn
from matinee.text import fold, listed

# How many resting Cliches come back between scenes.
RETURNING = 2


def make_a_lead(turn: Turn[State], hero: Character) -> None:
    """By the rules a hero has three stars, and a Cliche for each. With fewer, the first wound would kill."""
    sheet = hero.sheet
    unused = [each for each in ideas().cliches if not hero.has_cliche(each)]
    dealt = turn.chance.rng.sample(unused, max(0, LEAD_STARS - len(sheet.cliches)))
    lead = replace(sheet, stars=max(sheet.stars, LEAD_STARS), cliches=(*sheet.cliches, *dealt))
    if lead != sheet:
        added = f" The studio adds {listed(f'“{each}”' for each in dealt)}." if dealt else ""
        rewrite(turn, hero, lead, f"A hero has three stars, and a Cliche for each.{added}", "stars")


def catch_breath(turn: Turn[State], hero: Character) -> None:
    """Temporary Cliches that were played are gone, and those that have rested longest come back."""
    held = {each.spending(hindering=False): each for each in cliches_of(turn.state, hero)}
    played = [held[each] for each in still_spent(turn.state, hero) if each in held]
    if gone := {each.name for each in played if each.source == "temporary"}:
        kept = tuple(each for each in hero.temporary if each not in gone)
        save_character(turn, replace(hero, temporary=kept))
    resting = [each for each in played if each.source != "temporary"]
    still = tuple(each.spending(hindering=False) for each in resting[RETURNING:])
    if still != turn.state.resting:
        turn.emit(ClichesRested(still), EVERYONE)


def lie_low(turn: Turn[State], hero: Character) -> None:
    catch_breath(turn, hero)
    turn.emit(DiceCleared(), EVERYONE)
    turn.emit(ClichesRested((), note="Every Cliche is fresh again.", rule="solo", tone="good"), EVERYONE)
    if hero.karma:
        set_karma(turn, turn.state.characters[hero.id], 0, f"{hero.name} is patched up")
    give_an_edge(turn, turn.state.characters[hero.id])


def give_an_edge(turn: Turn[State], hero: Character) -> None:
    unused = [each for each in ideas().edges if not hero.has_cliche(each)]
    if unused and len(hero.temporary) < MOST_CLICHES:
        add_temporary(turn, hero, turn.chance.rng.choice(turn.table.desk.career.freshest(unused, str)))
        mark_used(turn, turn.state.characters[hero.id].temporary[-1])


def begin_sequel(turn: Turn[State], hero: Character) -> None:
    turn.emit(SequelBegun(turn.state.movie + 1, "", announced=False), EVERYONE)
    turn.emit(ClichesRested(()), EVERYONE)
    if not hero.dead:
        bring_into_sequel(turn, hero)


def rewards(state: State, adventure: Adventure) -> Prompt:
    hero = state.characters[adventure.hero]
    # The same ones must be offered each time that the prompt is drawn.
    rng = Random(f"{hero.name} {adventure.number} {adventure.goal.title}")
    if earns_a_cliche(state, hero):
        text = "The sequel brings a new Cliche. Which?"
        unused = [each for each in ideas().cliches if not hero.has_cliche(each)]
        offers = [*hero.temporary[-1:], *rng.sample(unused, 2)][:2]
    else:
        text = "The sequel has the budget for a new Tool. Which?"
        owned = {fold(each.name) for each in hero.sheet.tools}
        tools = [each.name for each in ideas().tools if each.cliches and fold(each.name) not in owned]
        offers = rng.sample(tools, min(2, len(tools)))
    choices = (Choice(each, ClaimReward(each)) for each in offers)
    return Prompt(text, (*choices, Choice("write one", Draft(ClaimReward))))
