"""Whom the table awaits, and what they can answer."""

from itertools import islice

from matinee.games.bust.moves.challenges import Cancel, Confirm, Deal, Defend, Oppose, Propose
from matinee.games.bust.moves.characters import NewCharacter, RandomCharacter
from matinee.games.bust.moves.rewards import Regain, depleted, owed_aces
from matinee.games.bust.rules.defaults import first_plan
from matinee.games.bust.rules.solo_scenes import solo_challenge
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.rules.waiting import undeclared_rival
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.table import State
from matinee.games.bust.text.table import stakes_told, step_told
from matinee.games.core.adventure import FINAL_ACT
from matinee.games.core.pending import answers_for
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.view import View
from matinee.text import listed

_MOST_CHOICES = 9


def prompt_for(view: View[State]) -> Prompt | None:
    state = view.game
    mine = (found for challenge in state.pending if (found := _question(view, challenge)))
    if question := _solo_prompt(view) or next(mine, None) or _owed_ace(view):
        return question
    if state.pending:
        return Prompt(f"Waiting: {listed(_waiting(view, each) for each in state.pending)}.")
    if not view.mine and view.me.role == "player":
        making = (Choice("make one", Draft(NewCharacter)), Choice("roll one up", RandomCharacter()))
        return Prompt("You need a character.", making)
    if state.seized:
        return Prompt("The Buster has the initiative. React to what happens.")
    return Prompt("Your success: type how it goes.") if _my_turn_to_narrate(view) else None


def _question(view: View[State], challenge: Challenge) -> Prompt | None:
    state, name = view.game, view.name_of(challenge.character)
    who, stakes = challenge.character, stakes_told(state, challenge)
    deal = Choice("deal", Deal(who, revision=challenge.revision))
    if challenge.step == "proposed" and view.me.gm:
        choices = (
            Choice("confirm", Confirm(character=who, revision=challenge.revision)),
            Choice("with style", Confirm(character=who, revision=challenge.revision, style=2)),
            Choice("change", Draft.of(Confirm(character=who))),
            Choice("withdraw", Cancel(who)),
        )
        return Prompt(f"{name} proposes.", choices)
    rival = undeclared_rival(view, challenge)
    if rival and answers_for(view, rival.id):
        return Prompt(
            f"{name} takes on {rival.name}.",
            (Choice("declare traits and Kings", Draft.of(Oppose(who))),),
        )
    if challenge.step == "proposed" or not answers_for(view, challenge.character):
        return None
    if challenge.faced:
        choices_now = (deal, Choice("break off and defend", Defend(who)))
        return Prompt(f"{name} is still to face {bouts(state, challenge)[0].against}.", choices_now)
    if challenge.step == "set":
        # In plain mode, this move's typed line is the only example of how to name traits.
        traits = first_plan(state.characters[who]).traits
        move = Deal if challenge.waived or view.me.gm else Propose
        return Prompt(
            f"{name} must face {stakes}.",
            (Choice("choose traits and Aces", Draft.of(move(who, traits))),),
        )
    if rival:
        return None
    return Prompt(
        f"{name} may deal against {stakes}.",
        (deal, Choice("Aces and odds", Draft.of(Deal(who)))),
    )


def _waiting(view: View[State], challenge: Challenge) -> str:
    if challenge.step == "agreed" and (rival := undeclared_rival(view, challenge)):
        return f"{rival.name} to declare"
    return f"{view.name_of(challenge.character)} {step_told(challenge)}"


def _owed_ace(view: View[State]) -> Prompt | None:
    character = next((each for each in owed_aces(view) if answers_for(view, each.id)), None)
    if character is None:
        return None
    choices = (
        Choice(each.label, Regain(character=character.id, trait=each.value)) for each in depleted(character)
    )
    return Prompt(f"Which trait gets {character.name}'s Ace?", tuple(islice(choices, _MOST_CHOICES)))


def _my_turn_to_narrate(view: View[State]) -> bool:
    play = view.game.play
    if view.me.gm or not play or not play.results or play.results[-1].narrator != view.me.name:
        return False
    kinds = (shown.line.kind for shown in islice(view.story.backward(), 20))
    return next((kind for kind in kinds if kind in ("speech", "result")), "") == "result"


def _solo_prompt(view: View[State]) -> Prompt | None:
    if (challenge := solo_challenge(view)) is None:
        return None
    from matinee.games.bust.prompts.solo import solo_prompt

    scene = view.desk.adventure and view.desk.adventure.now
    return solo_prompt(view.game, challenge, finale=bool(scene and scene.act == FINAL_ACT))
