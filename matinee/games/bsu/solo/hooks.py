"""The Director's part in a solo adventure."""

from fractions import Fraction

from msgspec.structs import replace

from matinee.games.bsu.events import Resolved, Rolled, SceneryLeft, Stood
from matinee.games.bsu.moves.characters import RandomCharacter
from matinee.games.bsu.moves.results import StageSetPiece, settle
from matinee.games.bsu.moves.rolls import roll
from matinee.games.bsu.moves.solo import damage_roll, earns_a_cliche
from matinee.games.bsu.rules.matching import PERSONAL_DICE, best_match, succeeds
from matinee.games.bsu.rules.solo_scenes import earned_a_bonus, progress_of, stock_for, trouble_of
from matinee.games.bsu.solo import career, opposition
from matinee.games.bsu.solo.chances import lone_chance
from matinee.games.bsu.state import Action, State
from matinee.games.bsu.text.rolls import spelt
from matinee.games.core.adventure import FINAL_ACT, Adventure, Drawn, SceneEnd, SoloScene
from matinee.games.core.adventure_events import AdventureSet
from matinee.games.core.characters import remove_character, save_character
from matinee.games.core.prompts import Prompt
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.solo import Outcome, Solo, fresh_text, mark_clock, measured, narrate
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

# A hero with more Cliches than usual, counting the Role and Tools, meets harder odds for each.
_USUAL_CLICHES, _FEWEST_CLICHES, _PER_CLICHE = 5, 4, Fraction(4, 100)
# The Drama Dice and the rerolls that a challenge of the player's own may have.
_TRIES = ((3, 0), (3, 1), (3, 2), (3, 3), (3, 4), (4, 3), (4, 5), (4, 7))


def _mark(turn: Turn[State], adventure: Adventure, action: Action) -> SceneEnd | None:
    assert adventure.now
    stock, progress = stock_for(adventure.now.kind), progress_of(action, adventure.hero)
    if end := mark_clock(turn, progress=progress, trouble=trouble_of(action, adventure.hero)):
        return end
    narrate(turn, fresh_text(turn, stock.gains if progress else stock.setbacks))
    if earned_a_bonus(action, adventure.hero):
        turn.emit(Drawn("Awesome", "Every Cliche is fresh again.", "good"), EVERYONE)
    return None


def _close(turn: Turn[State], adventure: Adventure, end: SceneEnd) -> None:
    assert adventure.now
    hero = turn.state.characters[adventure.hero]
    if turn.state.scenery:
        turn.emit(SceneryLeft(tuple(turn.state.scenery)), EVERYONE)
    if end != "won":
        turn.play(replace(damage_roll(turn, adventure), now=True))
        return
    if hero.id in turn.state.set_piece_for:
        turn.play(StageSetPiece(character=hero.id))
        if adventure.now.act != FINAL_ACT:
            career.give_an_edge(turn, hero)
    for foe in turn.state.npcs:
        save_character(turn, replace(foe, out=True))


class BlowingStuffUpSolo(Solo[State]):
    clocked = True
    leads_needed = 5
    clock_size = 9
    tilt = -25

    def make_hero(self, turn: Turn[State]) -> str:
        turn.play(RandomCharacter())
        return list(turn.state.characters)[-1]

    def equip(self, turn: Turn[State], adventure: Adventure) -> None:
        career.make_a_lead(turn, turn.state.characters[adventure.hero])

    def oppose(self, turn: Turn[State], hero: str, scene: SoloScene, chance: Fraction) -> Fraction:
        if not scene.kind:
            return opposition.match_for_director(turn, hero, scene.foe, chance)
        sheet = measured(turn, turn.state.characters[hero].sheet)
        cliches = 1 + len(sheet.cliches) + sum(len(tool.cliches) for tool in sheet.tools)
        spare = max(cliches, _FEWEST_CLICHES) - _USUAL_CLICHES
        return opposition.set_the_scene(turn, scene, chance - spare * _PER_CLICHE)

    def respond(self, turn: Turn[State], adventure: Adventure) -> SceneEnd | None:
        action, told, end = turn.state.open_action, {type(event) for event, _ in turn.told}, None
        if action and Stood in told:
            settle(turn, action, "neither")
        elif action and Rolled in told and action.kind != "damage":
            opposition.open_the_action(turn, turn.state.characters[adventure.hero])
        settled = next((event.action for event, _ in turn.told if isinstance(event, Resolved)), None)
        if settled and settled.kind != "damage" and (end := _mark(turn, adventure, settled)):
            _close(turn, adventure, end)
        return "fallen" if turn.state.characters[adventure.hero].dead else end

    def rest(self, turn: Turn[State], adventure: Adventure, coming: SoloScene | None) -> None:
        for foe in turn.state.npcs:
            remove_character(turn, foe.id)
        between = career.catch_breath if coming else career.begin_sequel
        between(turn, turn.state.characters[adventure.hero])

    def recover(self, turn: Turn[State], adventure: Adventure) -> None:
        career.lie_low(turn, turn.state.characters[adventure.hero])

    def attempt(self, turn: Turn[State], hero: str, kind: str, chance: Fraction) -> Outcome:
        dice, rerolls = min(_TRIES, key=lambda each: abs(lone_chance(*each) - chance))
        name = turn.state.characters[hero].name
        drama = roll(turn, dice)
        hands = [roll(turn, PERSONAL_DICE, name)]
        while not succeeds(match := best_match(drama + hands[-1])) and len(hands) <= rerolls:
            kept = tuple(face for face in hands[-1] if face == match.face)
            if len(kept) == PERSONAL_DICE:
                break
            hands.append(kept + roll(turn, PERSONAL_DICE - len(kept), name))
        working = f"Drama {spelt(drama)} · {name} {' → '.join(map(spelt, hands))}: {match}"
        return Outcome(succeeds(match), lone_chance(dice, rerolls), working)

    def reward(self, turn: Turn[State], adventure: Adventure) -> None:
        if adventure.ends[-1] == "won" or earns_a_cliche(turn.state, turn.state.characters[adventure.hero]):
            turn.emit(AdventureSet(replace(adventure, earned=adventure.earned + 1)), GM_ONLY)

    def purchases(self, view: View[State]) -> Prompt | None:
        adventure = view.desk.adventure
        return career.rewards(view.game, adventure) if adventure and adventure.earned else None

    def hint(self, view: View[State]) -> str:
        action = view.game.open_action
        if action is None and view.game.action is None:
            return "Enter rolls. Fill Progress before Trouble fills. Type to narrate."
        if action is None:
            return f"A played Cliche rests. Only {career.RETURNING} come back between scenes."
        if action.kind == "damage":
            return "Two alike and you are unhurt. When Karma reaches your stars, you die."
        if view.game.previous:
            return "Quads make two progress. F4 lets you pick the Cliche and the dice."
        return "Get three alike, and the best set. A nudge or reroll costs a Cliche."
