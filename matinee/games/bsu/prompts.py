"""What the table awaits, and the moves that answer it."""

from matinee.games.bsu.moves.characters import NewCharacter, RandomCharacter
from matinee.games.bsu.moves.cliches import Hinder, Reroll
from matinee.games.bsu.moves.results import Resolve, StageSetPiece
from matinee.games.bsu.rules.sides import leading_set, needs_tie_break
from matinee.games.bsu.rules.waiting import set_piece_winners, within_reach
from matinee.games.bsu.state import Action, State
from matinee.games.bsu.text.results import state_of_play
from matinee.games.bsu.text.rolls import names_of
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.view import View

_SET_PIECE = Choice("blow something up", Draft(StageSetPiece))


def prompt_for(view: View[State]) -> Prompt | None:
    state, me = view.game, view.me
    if adventure := view.desk.adventure:
        from matinee.games.bsu.solo.choices import solo_prompt

        return solo_prompt(state, adventure) if adventure.now else None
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
