"""Playing alone: Matinee calls the actions, plays the opposition's Cliches and keeps the clocks."""

from fractions import Fraction

from msgspec.structs import replace

from matinee.games.bsu import harm, odds
from matinee.games.bsu.casting import RandomCharacter
from matinee.games.bsu.cliches import Cliche, Use, unspent
from matinee.games.bsu.events import Left, Resolved, Stood
from matinee.games.bsu.matching import FULL_SET
from matinee.games.bsu.opposition import FINAL_ACT, face_with
from matinee.games.bsu.playing import line_for, play
from matinee.games.bsu.resolving import StageSetPiece, settle
from matinee.games.bsu.scenery import AddPlace
from matinee.games.bsu.solo_moves import damage_is_due, damage_roll, earned_a_bonus
from matinee.games.bsu.state import DRAMA, Action, Member, State
from matinee.games.bsu.stock import stock_for
from matinee.games.core.adventure import Adventure, Drawn, SceneEnd, SoloScene
from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Solo, mark_clock
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

# The opposition keeps a Cliche back unless it moves the odds by this much.
_WORTH_A_CLICHE = Fraction(1, 4)
_REWARDS = ("On a Roll", "Now It's Personal", "Theme Tune Playing", "Nothing Left to Lose", "Warmed Up")


def _gain(action: Action, use: Use) -> Fraction:
    now, then = (odds.prospect(action, use.character, each) for each in (None, use))
    return (then.success - then.defeat) - (now.success - now.defeat)


def _nudges_back(action: Action, use: Use) -> bool:
    """Pushing one die to and fro until a side runs out of Cliches makes a dull scene."""
    if not (use.step and action.narrator):
        return False
    return use.faces(action)[0] in (action.drama[at] for pool, at in action.changed if pool == DRAMA)


def _answer(state: State, action: Action) -> tuple[Member, Cliche, Use] | None:
    """The opposition's best play of a Cliche of its own, if one is worth making."""
    plays = [
        (foe, cliche, use)
        for foe in (state.cast[each.id] for each in action.rollers if each.side)
        for cliche in [each for each in unspent(state, foe, hindering=False) if each.personal][:1]
        for use in odds.helping_uses(action, foe)
        if not _nudges_back(action, use)
    ]
    best = max(plays, key=lambda each: _gain(action, each[2]), default=None)
    return best if best and _gain(action, best[2]) >= _WORTH_A_CLICHE else None


def _mark(turn: Turn[State], adventure: Adventure, action: Action) -> SceneEnd | None:
    roller = action.roller(adventure.hero)
    assert roller is not None
    if roller.fate != "chart" or not roller.match.succeeds:
        return mark_clock(turn, trouble=1)
    end = mark_clock(turn, progress=2 if roller.match.size == FULL_SET else 1)
    if not end and earned_a_bonus(action, adventure.hero):
        turn.emit(Drawn("Bonus", f"{roller.name}'s Cliches are all fresh again.", "good"), EVERYONE)
    return end


def _close(turn: Turn[State], adventure: Adventure, end: SceneEnd) -> None:
    assert adventure.now
    hero, rng = turn.state.cast[adventure.hero], turn.chance.rng
    if end != "won":
        if damage_is_due(turn.state.action, hero.id):
            turn.play(replace(damage_roll(turn, adventure), now=True))
        return
    if hero.id in turn.state.set_piece_for:
        turn.play(StageSetPiece(character=hero.id))
    for foe in [each for each in turn.state.cast.values() if each.extra]:
        harm.change(turn, replace(foe, out=True))
    if adventure.now.act != FINAL_ACT and (
        fresh := [each for each in _REWARDS if each not in hero.temporary]
    ):
        harm.add_temporary(turn, hero, rng.choice(fresh))


class _Solo(Solo[State, State]):
    clocked = True

    def make_hero(self, turn: Turn[State]) -> str:
        turn.play(RandomCharacter())
        return list(turn.state.cast)[-1]

    def oppose(self, turn: Turn[State], hero: str, episode: SoloScene, chance: Fraction) -> Fraction:
        made = face_with(turn, hero, episode, chance)
        if episode.kind:
            turn.play(AddPlace(turn.chance.rng.choice(stock_for(episode.kind).scenery)))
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
        return "fallen" if turn.state.cast[adventure.hero].dead else end

    def rest(self, turn: Turn[State], adventure: Adventure) -> None:
        turn.emit(Left(tuple(each.id for each in turn.state.cast.values() if each.extra)), EVERYONE)
        hero = turn.state.cast[adventure.hero]
        if hero.on_last_chance and hero.karma:
            harm.set_karma(turn, hero, hero.karma - 1, f"{hero.name} gets patched up")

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


def _playing(state: State, action: Action, hero: Member) -> list[Choice]:
    """A screen opens the Cliche box. Plain mode has none, so each line there is a whole, sound move."""
    choices = []
    if helpers := unspent(state, hero, hindering=False):
        best = odds.ranked_uses(action, hero.id, odds.helping_uses(action, hero))[0]
        label = f"play a Cliche ({len(helpers)} left)"
        choices.append(Choice(label, line_for(action, helpers[0], best, hero), form=True))
    foes = [state.cast[each.id] for each in action.leaders if each.side]
    if foes and (faults := unspent(state, foes[0], hindering=True)):
        choices.append(Choice("hinder", f"/hinder {faults[0].name} for {foes[0].name}", form=True))
    weaknesses = [each for each in unspent(state, hero, hindering=True) if each.personal]
    if hero.karma and weaknesses:
        choices.append(Choice("shed Karma", f"/hinder {weaknesses[-1].name} for {hero.name}"))
    return choices


def solo_cue(view: View[State], adventure: Adventure) -> Prompt:
    state, hero = view.game, view.game.cast[adventure.hero]
    if action := state.open_action:
        playing, stand = _playing(state, action, hero), Choice("stand", "/stand")
        now = odds.prospect(action, hero.id)
        if now.success:
            return Prompt("Safe." if action.kind == "damage" else "Winning.", (stand, *playing))
        text = (
            "No match!"
            if action.kind == "damage"
            else "A tie will not do."
            if now.tie
            else "Losing!"
            if now.defeat
            else "Short of Trips."
        )
        first = playing[:1] if unspent(state, hero, hindering=False) else []
        return Prompt(text, (*first, stand, *playing[len(first) :]))
    if damage_is_due(state.action, hero.id):
        return Prompt("That is going to hurt.", (Choice("resist the damage", "/roll"),))
    roll = Choice("roll", "/roll")
    if hero.id in state.set_piece_for:
        return Prompt("A set piece is yours!", (Choice("blow something up", "/setpiece", form=True), roll))
    return Prompt(f"What does {hero.name} do?", (roll,))


SOLO = _Solo()
