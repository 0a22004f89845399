"""Playing alone: Matinee calls the actions, plays the opposition's Cliches and keeps the clocks."""

from fractions import Fraction

from msgspec.structs import replace

from matinee.games.bsu import harm, odds
from matinee.games.bsu.casting import RandomCharacter
from matinee.games.bsu.cliches import Cliche, Use, line_for, play, unspent
from matinee.games.bsu.events import Left, Resolved, SetPieceStaged, Stood
from matinee.games.bsu.matching import FULL_SET, TRIPS
from matinee.games.bsu.opposition import FINAL_ACT, face_with, stock_for
from matinee.games.bsu.resolving import InAction, settle
from matinee.games.bsu.rolling import RollDamage, StartAction
from matinee.games.bsu.scenery import AddPlace
from matinee.games.bsu.state import STUNTS, Action, Member, SetPiece, State
from matinee.games.core.game import Choice, Cue
from matinee.games.core.moves import Move
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import Solo, mark_clock
from matinee.games.core.tale import Episode, Prompted, SceneEnd, Tale
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

# The opposition keeps a Cliche back unless it moves the odds by this much.
_WORTH_A_CLICHE = Fraction(1, 4)
_REWARDS = ("On a Roll", "Now It's Personal", "Theme Tune Playing", "Nothing Left to Lose", "Warmed Up")
_NOT_SOLO = "That is for a scene of a solo game. At this table the Director calls the action."


def _damage_is_due(action: Action | None, hero: str) -> bool:
    """After a Failure, or being beaten by a success."""
    roller = action.roller(hero) if action and action.settled and action.kind != "damage" else None
    if action is None or roller is None:
        return False
    best = action.standing(action.leaders[0])
    return best.outcome == "failure" or (roller.fate == "beaten" and best.succeeds)


def _earned_a_bonus(action: Action, hero: str) -> bool:
    roller = action.roller(hero)
    return bool(roller and roller.fate == "chart" and roller.match.size > TRIPS)


class RollOn(Move, frozen=True):
    """Playing alone, roll the next action, or the damage roll that is due."""

    word = "roll"
    draws = True

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not (view.desk.tale and view.desk.tale.now):
            return f"{_NOT_SOLO} /dice rolls any dice."
        return "These dice are not settled yet. /stand ends the action." if view.game.open_action else None

    def decide(self, turn: Turn[State]) -> None:
        tale, last = turn.table.desk.tale, turn.state.action
        assert tale and tale.now
        spent = list(last.spent if last else ())
        if last and _earned_a_bonus(last, tale.hero):
            spent = [each for each in spent if each.holder != tale.hero or each.hindering]
        if _damage_is_due(last, tale.hero):
            replace(_damage_roll(turn, tale), spent=tuple(spent)).decide(turn)
            return
        foes = tuple(each.id for each in turn.state.cast.values() if each.extra and each.able)
        kind = next(each for each in STUNTS if each == tale.now.kind)
        StartAction((tale.hero,), foes, kind, spent=tuple(spent)).decide(turn)
        # Nobody is there to hear the Director's reminders.
        turn.warnings.clear()


def _damage_roll(turn: Turn[State], tale: Tale) -> RollDamage:
    assert tale.now
    wound = turn.chance.rng.choice(stock_for(tale.now.kind).wounds)
    return RollDamage((tale.hero,), wound, anyway=True)


class Stand(InAction, frozen=True):
    """Playing alone, leave the dice as they lie. The opposition may answer before the action ends."""

    word = "stand"
    draws = True

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not (view.desk.tale and view.desk.tale.now):
            return _NOT_SOLO
        return None if view.game.open_action else "No dice are on the table. /roll rolls them."

    def decide(self, turn: Turn[State]) -> None:
        self.action_in(turn)
        turn.emit(Stood(), EVERYONE)


def _gain(action: Action, use: Use) -> Fraction:
    now, then = (odds.prospect(action, use.character, each) for each in (None, use))
    return (then.success - then.defeat) - (now.success - now.defeat)


def _answer(state: State, action: Action) -> tuple[Member, Cliche, Use] | None:
    """The opposition's best play of a Cliche of its own, if one is worth making."""
    plays = [
        (foe, cliche, use)
        for foe in (state.cast[each.id] for each in action.rollers if each.side)
        for cliche in [each for each in unspent(state, foe, hindering=False) if each.personal][:1]
        for use in odds.helping_uses(action, foe)
    ]
    best = max(plays, key=lambda each: _gain(action, each[2]), default=None)
    return best if best and _gain(action, best[2]) >= _WORTH_A_CLICHE else None


def _mark(turn: Turn[State], tale: Tale, action: Action) -> SceneEnd | None:
    roller = action.roller(tale.hero)
    assert roller is not None
    if roller.fate != "chart" or not roller.match.succeeds:
        return mark_clock(turn, trouble=1)
    end = mark_clock(turn, progress=2 if roller.match.size == FULL_SET else 1)
    if not end and _earned_a_bonus(action, tale.hero):
        turn.emit(Prompted("Bonus", f"{roller.name}'s Cliches are all fresh again.", "good"), EVERYONE)
    return end


def _close(turn: Turn[State], tale: Tale, end: SceneEnd) -> None:
    assert tale.now
    hero, rng = turn.state.cast[tale.hero], turn.chance.rng
    if end != "won":
        if _damage_is_due(turn.state.action, hero.id):
            turn.play(replace(_damage_roll(turn, tale), now=True))
        return
    if hero.id in turn.state.set_piece_for:
        text = rng.choice(stock_for(tale.now.kind).set_pieces)
        turn.emit(SetPieceStaged(SetPiece(hero.id, hero.name, text)), EVERYONE)
    for foe in [each for each in turn.state.cast.values() if each.extra]:
        harm.change(turn, replace(foe, out=True))
    if tale.now.act != FINAL_ACT and (fresh := [each for each in _REWARDS if each not in hero.temporary]):
        harm.add_temporary(turn, hero, rng.choice(fresh))


class _Solo(Solo[State, State]):
    clocked = True

    def make_hero(self, turn: Turn[State]) -> str:
        turn.play(RandomCharacter())
        return list(turn.state.cast)[-1]

    def oppose(self, turn: Turn[State], hero: str, episode: Episode, chance: Fraction) -> Fraction:
        made = face_with(turn, hero, episode, chance)
        if episode.kind:
            turn.play(AddPlace(turn.chance.rng.choice(stock_for(episode.kind).scenery)))
        return made

    def respond(self, turn: Turn[State], tale: Tale) -> SceneEnd | None:
        action, end = turn.state.open_action, None
        if action and any(isinstance(event, Stood) for event, _ in turn.told):
            if answer := _answer(turn.state, action):
                play(turn, action, *answer)
                return None
            settle(turn, action, "neither")
        settled = next((event.action for event, _ in turn.told if isinstance(event, Resolved)), None)
        if settled and settled.kind != "damage" and (end := _mark(turn, tale, settled)):
            _close(turn, tale, end)
        return "fallen" if turn.state.cast[tale.hero].dead else end

    def rest(self, turn: Turn[State], tale: Tale) -> None:
        turn.emit(Left(tuple(each.id for each in turn.state.cast.values() if each.extra)), EVERYONE)
        hero = turn.state.cast[tale.hero]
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


def solo_cue(view: View[State], tale: Tale) -> Cue:
    state, hero = view.game, view.game.cast[tale.hero]
    if action := state.open_action:
        playing, stand = _playing(state, action, hero), Choice("stand", "/stand")
        now = odds.prospect(action, hero.id)
        if now.success:
            return Cue("Safe." if action.kind == "damage" else "Winning.", (stand, *playing))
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
        return Cue(text, (*first, stand, *playing[len(first) :]))
    if _damage_is_due(state.action, hero.id):
        return Cue("That is going to hurt.", (Choice("resist the damage", "/roll"),))
    roll = Choice("roll", "/roll")
    if hero.id in state.set_piece_for:
        return Cue("A set piece is yours!", (Choice("blow something up", "/setpiece", form=True), roll))
    return Cue(f"What does {hero.name} do?", (roll,))


MOVES = (RollOn, Stand)
SOLO = _Solo()
