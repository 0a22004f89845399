"""What a table with a Director awaits, as a sentence for each seat."""

from matinee.games.bsu import wording
from matinee.games.bsu.cliches import within_reach
from matinee.games.bsu.resolving import set_piece_winners
from matinee.games.bsu.state import Action, State
from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.view import View
from matinee.text import listed


def _action_cue(view: View[State], action: Action) -> Prompt:
    text = wording.state_of_play(action)
    playing = (Choice("play a Cliche", "/reroll", form=True), Choice("hinder", "/hinder", form=True))
    if view.me.gm and action.needs_tie_break:
        ties = (Choice("both succeed", "/resolve both"), Choice("nothing changes", "/resolve neither"))
        return Prompt(f"A tie on {action.standing(action.leaders[0])}.", ties)
    if view.me.gm:
        return Prompt(text, (Choice("resolve", "/resolve"), playing[0]._replace(label="Cliche"), playing[1]))
    if not within_reach(view, hindering=False):
        return Prompt(f"{text} The Director ends the action.")
    return Prompt(f"Act it out! {text}" if action.narrator in view.me.characters else text, playing)


def cue_for(view: View[State]) -> Prompt | None:
    state, me = view.game, view.me
    if state.open_action:
        return _action_cue(view, state.open_action)
    if earned := set_piece_winners(view):
        staging = Choice("blow something up", "/setpiece", form=True)
        return Prompt(f"A set piece for {listed(each.label for each in earned)}!", (staging,))
    if winners := [state.cast[id] for id in state.set_piece_for if not state.cast[id].dead]:
        return Prompt(f"{wording.names(winners)} may stage a set piece.")
    mine = [each for each in state.cast.values() if me.runs(each.id) and (me.gm or not each.dead)]
    if not mine and me.role != "spectator":
        making = (Choice("make a character", "/character", form=True), Choice("a random one", "/random"))
        return Prompt("The movie needs a star.", making)
    return None
