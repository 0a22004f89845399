"""Playing alone: Matinee calls the actions, plays the opposition's Cliches and keeps the clocks."""

from fractions import Fraction

from msgspec.structs import replace

from matinee.games.bsu import odds
from matinee.games.bsu.events import Resolved, Stood
from matinee.games.bsu.moves.characters import RandomCharacter
from matinee.games.bsu.moves.cliches import play
from matinee.games.bsu.moves.injury import add_temporary, set_karma
from matinee.games.bsu.moves.npcs import AddExtra
from matinee.games.bsu.moves.results import StageSetPiece, settle
from matinee.games.bsu.moves.scenery import AddPlace
from matinee.games.bsu.moves.solo import damage_roll
from matinee.games.bsu.rules.cliches import Cliche, Use, cliches_of, unspent
from matinee.games.bsu.rules.karma import on_last_chance
from matinee.games.bsu.rules.matching import FULL_SET, succeeds
from matinee.games.bsu.rules.solo_scenes import damage_is_due, earned_a_bonus, stock_for
from matinee.games.bsu.sheet import LEAD_STARS
from matinee.games.bsu.state import DRAMA, Action, Character, State
from matinee.games.core.adventure import Adventure, Drawn, SceneEnd, SoloScene
from matinee.games.core.characters import remove_character, save_character
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Solo, mark_clock
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

_MOST_BACKUP = 3
_FINAL_ACT = 3
# The opposition keeps a Cliche back unless it moves the odds by this much.
_WORTH_A_CLICHE = Fraction(1, 4)
_REWARDS = ("On a Roll", "Now It's Personal", "Theme Tune Playing", "Nothing Left to Lose", "Warmed Up")


def _face_with(turn: Turn[State], hero: str, scene: SoloScene, wanted: Fraction) -> Fraction:
    """Add the foe and any backup that come nearest to the chance, and return theirs."""
    stock, mine = stock_for(scene.kind), len(cliches_of(turn.state, turn.state.characters[hero]))
    # Everyone has a Role to play, besides their Cliches.
    chances = {
        (cliches, backup): odds.duel_chance(mine, (cliches + 1, *[1] * backup))
        for cliches in range(LEAD_STARS + 1)
        for backup in range(_MOST_BACKUP + 1)
    }
    cliches, backup = min(chances, key=lambda each: abs(chances[each] - wanted))
    villain = scene.act == _FINAL_ACT
    picked = tuple(turn.chance.rng.sample(stock.cliches, cliches))
    role, stars = ("Main Villain", LEAD_STARS) if villain else (stock.role, cliches)
    # Naming someone who is there already would bring them back as they were, at other odds.
    turn.check_name(scene.foe)
    turn.play(AddExtra(scene.foe, role, stars, picked))
    if backup:
        turn.play(AddExtra("Henchman" if villain else stock.backup, copies=backup))
    return chances[cliches, backup]


def _gain(action: Action, use: Use) -> Fraction:
    now, then = (odds.prospect(action, use.character, each) for each in (None, use))
    return (then.success - then.defeat) - (now.success - now.defeat)


def _nudges_back(action: Action, use: Use) -> bool:
    """Pushing one die to and fro until a side runs out of Cliches makes a dull scene."""
    if not (use.step and action.narrator):
        return False
    return use.faces(action)[0] in (action.drama[at] for pool, at in action.changed if pool == DRAMA)


def _answer(state: State, action: Action) -> tuple[Character, Cliche, Use] | None:
    """The opposition's best play of a Cliche of its own, if one is worth making."""
    plays = [
        (foe, cliche, use)
        for foe in (state.characters[each.id] for each in action.rollers if each.side)
        for cliche in [each for each in unspent(state, foe, hindering=False) if each.personal][:1]
        for use in odds.helping_uses(action, foe)
        if not _nudges_back(action, use)
    ]
    best = max(plays, key=lambda each: _gain(action, each[2]), default=None)
    return best if best and _gain(action, best[2]) >= _WORTH_A_CLICHE else None


def _mark(turn: Turn[State], adventure: Adventure, action: Action) -> SceneEnd | None:
    roller = action.roller(adventure.hero)
    assert roller is not None
    if roller.fate != "chart" or not succeeds(roller.match):
        return mark_clock(turn, trouble=1)
    end = mark_clock(turn, progress=2 if roller.match.size == FULL_SET else 1)
    if not end and earned_a_bonus(action, adventure.hero):
        turn.emit(Drawn("Bonus", f"{roller.name}'s Cliches are all fresh again.", "good"), EVERYONE)
    return end


def _close(turn: Turn[State], adventure: Adventure, end: SceneEnd) -> None:
    assert adventure.now
    hero, rng = turn.state.characters[adventure.hero], turn.chance.rng
    if end != "won":
        if damage_is_due(turn.state.action, hero.id):
            turn.play(replace(damage_roll(turn, adventure), now=True))
        return
    if hero.id in turn.state.set_piece_for:
        turn.play(StageSetPiece(character=hero.id))
    for foe in turn.state.npcs:
        save_character(turn, replace(foe, out=True))
    if adventure.now.act != _FINAL_ACT and (
        fresh := [each for each in _REWARDS if each not in hero.temporary]
    ):
        add_temporary(turn, hero, rng.choice(fresh))


class BlowingStuffUpSolo(Solo[State]):
    clocked = True

    def make_hero(self, turn: Turn[State]) -> str:
        turn.play(RandomCharacter())
        return list(turn.state.characters)[-1]

    def oppose(self, turn: Turn[State], hero: str, scene: SoloScene, chance: Fraction) -> Fraction:
        made = _face_with(turn, hero, scene, chance)
        if scene.kind:
            turn.play(AddPlace(turn.chance.rng.choice(stock_for(scene.kind).scenery)))
        return made

    def respond(self, turn: Turn[State], adventure: Adventure) -> SceneEnd | None:
        action, end = turn.state.open_action, None
        if action and any(isinstance(event, Stood) for event, _ in turn.told):
            if answer := _answer(turn.state, action):
                play(turn, action, *answer)
                return None
            settle(turn, action, "neither")
        settled = next((event.action for event, _ in turn.told if isinstance(event, Resolved)), None)
        if settled and settled.kind != "damage" and (end := _mark(turn, adventure, settled)):
            _close(turn, adventure, end)
        return "fallen" if turn.state.characters[adventure.hero].dead else end

    def rest(self, turn: Turn[State], adventure: Adventure) -> None:
        for foe in turn.state.npcs:
            remove_character(turn, foe.id)
        hero = turn.state.characters[adventure.hero]
        if on_last_chance(hero) and hero.karma:
            set_karma(turn, hero, hero.karma - 1, f"{hero.name} gets patched up")

    def hint(self, view: View[State]) -> str:
        action = view.game.open_action
        if action is None and view.game.action is None:
            return "Succeed three times before trouble reaches three. Type to narrate."
        if action is None:
            return "The Drama Dice stay, and one is added. A played Cliche rests all scene."
        if action.kind == "damage":
            return "Any two alike and you are unhurt. At Karma 3 you die."
        if action.spent:
            return "Stand when you like the dice. The other side may have an answer."
        return "Get three alike from your dice and the Drama Dice, and the best set."


SOLO = BlowingStuffUpSolo()
