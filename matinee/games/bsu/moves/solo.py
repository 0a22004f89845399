"""The moves of a player who has no Director."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu.events import Stood
from matinee.games.bsu.moves.cliches import play
from matinee.games.bsu.moves.results import InAction
from matinee.games.bsu.moves.rolls import RollDamage, StartAction
from matinee.games.bsu.rules.cliches import Use, unspent
from matinee.games.bsu.rules.creation import checked, room_for_cliches, sheet_for_sequel
from matinee.games.bsu.rules.random_sheets import ideas
from matinee.games.bsu.rules.results import fated
from matinee.games.bsu.rules.solo_scenes import (
    damage_is_due,
    fresh_cliches,
    lucky_cliches,
    progress_of,
    still_spent,
    stock_for,
)
from matinee.games.bsu.sheet import LONGEST_CLICHE, Tool
from matinee.games.bsu.state import STUNTS, Character, State
from matinee.games.core.adventure import Adventure
from matinee.games.core.characters import save_character
from matinee.games.core.kinds import Name
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import adventure_in, has_earnings, spend_earned
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold

_NOT_SOLO = "That is for a scene of a solo game. At this table the Director calls the action."


class RollOn(Move, frozen=True):
    """Playing alone, roll the next action, or the damage roll that is due."""

    word = "roll"
    draws = True

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not (view.desk.adventure and view.desk.adventure.now):
            return f"{_NOT_SOLO} /dice rolls any dice."
        return "These dice are not settled yet. /stand ends the action." if view.game.open_action else None

    def decide(self, turn: Turn[State]) -> None:
        adventure, last = turn.table.desk.adventure, turn.state.action
        assert adventure and adventure.now
        if damage_is_due(last, adventure.hero):
            damage_roll(turn, adventure).decide(turn)
            return
        foes = tuple(each.id for each in turn.state.npcs if each.able)
        kind = next(each for each in STUNTS if each == adventure.now.kind)
        spent = still_spent(turn.state, turn.state.characters[adventure.hero])
        StartAction((adventure.hero,), foes, kind, spent=spent).decide(turn)
        # Nobody is there to hear the Director's reminders.
        turn.warnings.clear()


def damage_roll(turn: Turn[State], adventure: Adventure) -> RollDamage:
    assert adventure.now
    wound = turn.chance.rng.choice(stock_for(adventure.now.kind).wounds)
    hero = turn.state.characters[adventure.hero]
    luck = (each.spending(hindering=False) for each in lucky_cliches(turn.state, hero))
    return RollDamage((hero.id,), wound, anyway=True, spent=(*still_spent(turn.state, hero), *luck))


class Stand(InAction, frozen=True):
    """Playing alone, leave the dice as they lie, and end the action."""

    word = "stand"
    draws = True

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not (view.desk.adventure and view.desk.adventure.now):
            return _NOT_SOLO
        return None if view.game.open_action else "No dice are on the table. /roll rolls them."

    def decide(self, turn: Turn[State]) -> None:
        self.action_in(turn)
        turn.emit(Stood(), EVERYONE)


class PlayOut(InAction, frozen=True):
    """Playing alone, spend the next Cliches in hand on these uses, and stand if that wins."""

    draws = True
    uses: tuple[Use, ...]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return Stand.barred(view)

    def decide(self, turn: Turn[State]) -> None:
        action, hero = self.action_in(turn), adventure_in(turn).hero
        for use in self.uses:
            state, character = turn.state, turn.state.characters[use.character]
            hindering = use.way == "hinder"
            cliches = (
                unspent(state, character, hindering=True) if hindering else fresh_cliches(state, character)
            )
            if not cliches:
                raise Illegal(f"{character.name} has no Cliche left.")
            play(turn, action, character, cliches[0], use)
            action = turn.state.open_action or action
        settled = fated(action, "neither")
        if progress_of(settled, hero) or settled.rollers[0].fate == "unharmed":
            turn.emit(Stood(), EVERYONE)


def earns_a_cliche(state: State, hero: Character) -> bool:
    """Whether the sequel will leave room for one."""
    return bool(room_for_cliches(sheet_for_sequel(state, hero)))


class ClaimReward(Move, frozen=True):
    """After a solo ending, name the Cliche that comes with the fourth star, or in later movies a new Tool."""

    word = "reward"
    example = "/reward Never looks at explosions"
    name: Annotated[str, Arg(Name("NAME", LONGEST_CLICHE), "a Cliche if you have room for one, or a Tool")]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if has_earnings(view):
            return None
        return "You have no reward to claim now. One is earned and claimed at the end of a solo adventure."

    def decide(self, turn: Turn[State]) -> None:
        hero = turn.state.characters[adventure_in(turn).hero]
        sheet = sheet_for_sequel(turn.state, hero)
        if earns_a_cliche(turn.state, hero):
            star = "a fourth star, and " * (sheet.stars > hero.stars)
            sheet, gain = (
                replace(sheet, cliches=(*sheet.cliches, self.name)),
                f"{star}the Cliche “{self.name}”",
            )
        else:
            known = (each for each in ideas().tools if each.cliches and fold(each.name) == fold(self.name))
            tool = next(known, Tool(self.name, (self.name,)))
            sheet, gain = replace(sheet, tools=(*sheet.tools, tool)), f"a new Tool: {tool}"
        temporary = tuple(each for each in hero.temporary if fold(each) != fold(self.name))
        spend_earned(turn, hero.id, 1)
        rewarded = replace(hero, sheet=checked(sheet), temporary=temporary)
        save_character(turn, rewarded, f"{hero.name} will return, with {gain}.", "sequel", tone="good")


MOVES = (RollOn, Stand, PlayOut, ClaimReward)
