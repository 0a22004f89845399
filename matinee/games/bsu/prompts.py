"""What the table awaits, and the moves that answer it."""

from msgspec.structs import replace

from matinee.games.bsu.moves.characters import NewCharacter, RandomCharacter
from matinee.games.bsu.moves.cliches import Hinder, Reroll, move_for
from matinee.games.bsu.moves.results import Resolve, StageSetPiece
from matinee.games.bsu.moves.solo import RollOn, Stand
from matinee.games.bsu.rules.cliches import unspent
from matinee.games.bsu.rules.sides import leaders_of, leading_set, needs_tie_break
from matinee.games.bsu.rules.solo_scenes import damage_is_due
from matinee.games.bsu.rules.waiting import set_piece_winners, within_reach
from matinee.games.bsu.state import Action, Character, State
from matinee.games.bsu.text.results import state_of_play
from matinee.games.bsu.text.rolls import names_of
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.view import View
from matinee.text import fold

_SET_PIECE = Choice("blow something up", Draft(StageSetPiece))


def prompt_for(view: View[State]) -> Prompt | None:
    state, me = view.game, view.me
    if adventure := view.desk.adventure:
        return _solo_prompt(state, state.characters[adventure.hero]) if adventure.now else None
    if state.open_action:
        return _action_prompt(view, state.open_action)
    if earned := set_piece_winners(view):
        return Prompt(f"A set piece for {names_of(earned)}!", (_SET_PIECE,))
    if winners := [state.characters[id] for id in state.set_piece_for if not state.characters[id].dead]:
        return Prompt(f"{names_of(winners)} may stage a set piece.")
    mine = [each for each in state.characters.values() if me.runs(each.id) and (me.gm or not each.dead)]
    if not mine and me.role != "spectator":
        making = (Choice("make a character", Draft(NewCharacter)), Choice("a random one", RandomCharacter()))
        return Prompt("The movie needs a star.", making)
    return None


def _action_prompt(view: View[State], action: Action) -> Prompt:
    text, hinder = state_of_play(action), Choice("hinder", Draft(Hinder))
    if view.me.gm and needs_tie_break(action):
        ties = (Choice("both succeed", Resolve("both")), Choice("nothing changes", Resolve("neither")))
        return Prompt(f"A tie on {leading_set(action)}.", ties)
    if view.me.gm:
        return Prompt(text, (Choice("resolve", Resolve()), Choice("Cliche", Draft(Reroll)), hinder))
    if not within_reach(view, hindering=False):
        return Prompt(f"{text} The Director ends the action.")
    playing = (Choice("play a Cliche", Draft(Reroll)), hinder)
    return Prompt(f"Act it out! {text}" if action.narrator in view.me.characters else text, playing)


def _solo_prompt(state: State, hero: Character) -> Prompt:
    if state.open_action:
        return _solo_action_prompt(state, state.open_action, hero)
    if damage_is_due(state.action, hero.id):
        return Prompt("That is going to hurt.", (Choice("resist the damage", RollOn()),))
    roll = Choice("roll", RollOn())
    if hero.id in state.set_piece_for:
        return Prompt("A set piece is yours!", (_SET_PIECE, roll))
    return Prompt(f"What does {hero.name} do?", (roll,))


def _solo_action_prompt(state: State, action: Action, hero: Character) -> Prompt:
    """A screen opens the Cliche box. Plain mode has none, so each draft here is a whole, sound move."""
    from matinee.games.bsu import odds

    helping = []
    if helpers := unspent(state, hero, hindering=False):
        move = move_for(action, helpers[0], odds.best_help(action, hero))
        move = replace(move, character="" if helpers[0].personal else hero.id, seen="")
        helping.append(Choice(f"play a Cliche ({len(helpers)} left)", Draft.of(move)))
    stand, hindering = Choice("stand", Stand()), _solo_hindrances(state, action, hero)
    now = odds.prospect(action, hero.id)
    if now.success:
        return Prompt("Safe." if action.kind == "damage" else "Winning.", (stand, *helping, *hindering))
    behind = "A tie will not do." if now.tie else "Losing!" if now.defeat else "Short of Trips."
    return Prompt("No match!" if action.kind == "damage" else behind, (*helping, stand, *hindering))


def _solo_hindrances(state: State, action: Action, hero: Character) -> list[Choice]:
    choices = []
    foes = [state.characters[each.id] for each in leaders_of(action) if each.side]
    if foes and (faults := unspent(state, foes[0], hindering=True)):
        choices.append(Choice("hinder", Draft.of(Hinder(fold(faults[0].name), character=foes[0].id))))
    weaknesses = [each for each in unspent(state, hero, hindering=True) if each.personal]
    if hero.karma and weaknesses:
        choices.append(Choice("shed Karma", Hinder(fold(weaknesses[-1].name), character=hero.id)))
    return choices
