"""Whom the table awaits, and what they can answer."""

from itertools import islice

from matinee.games.bust.challenge import Challenge
from matinee.games.bust.negotiation import undeclared_rival
from matinee.games.bust.reckoning import bouts
from matinee.games.bust.rewards import depleted, owed_aces
from matinee.games.bust.state import State
from matinee.games.bust.telling import stakes_told, step_told
from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.view import View
from matinee.text import listed

_MOST_CHOICES = 9


def cue(view: View[State]) -> Prompt | None:
    state = view.game
    mine = (found for challenge in state.queue if (found := _question(view, challenge)))
    if question := next(mine, None) or _owed_ace(view):
        return question
    if state.queue:
        return Prompt(f"Waiting: {listed(_waiting(view, each) for each in state.queue)}.")
    if not view.mine and view.me.role == "player":
        making = (Choice("make one", "/character", form=True), Choice("roll one up", "/random"))
        return Prompt("You need a character.", making)
    if state.seized:
        return Prompt("The Buster has the initiative. React to what happens.")
    return Prompt("Your success: type how it goes.") if _my_turn_to_narrate(view) else None


def answers_for(view: View[State], character: str) -> bool:
    """The Buster may act for anyone, but is asked only about characters that no other person plays."""
    player = view.roster.player_of(character)
    return player.id == view.me.person if player else view.me.gm


def _typed(name: str) -> str:
    return name if name.isalpha() or any(quote in name for quote in '"“”') else f'"{name}"'


def _question(view: View[State], challenge: Challenge) -> Prompt | None:
    state, name = view.game, view.name_of(challenge.character)
    who, stakes = _typed(name), stakes_told(state, challenge)
    seen = f"{who} seen {challenge.revision}"
    if challenge.step == "proposed" and view.me.gm:
        choices = (
            Choice("confirm", f"/confirm {seen}"),
            Choice("with style", f"/confirm {seen} style 2"),
            Choice("change", f"/confirm {who}", form=True),
            Choice("withdraw", f"/cancel {who}"),
        )
        return Prompt(f"{name} proposes.", choices)
    rival = undeclared_rival(view, challenge)
    if rival and answers_for(view, rival.id):
        return Prompt(
            f"{name} takes on {rival.name}.",
            (Choice("declare traits and Kings", f"/oppose {who}", form=True),),
        )
    if challenge.step == "proposed" or not answers_for(view, challenge.character):
        return None
    if challenge.faced:
        choices_now = (Choice("deal", f"/deal {seen}"), Choice("break off and defend", f"/defend {who}"))
        return Prompt(f"{name} is still to face {bouts(state, challenge)[0].against}.", choices_now)
    if challenge.step == "set":
        # In plain mode the line is all that shows how traits are named.
        dominant = state.heroes[challenge.character].sheet.dominant_trait
        usual = f" with {_typed(dominant.name)}" if dominant else ""
        word = "deal" if challenge.waived or view.me.gm else "propose"
        return Prompt(
            f"{name} must face {stakes}.",
            (Choice("choose traits and Aces", f"/{word} {who}{usual}", form=True),),
        )
    if rival:
        return None
    return Prompt(
        f"{name} may deal against {stakes}.",
        (Choice("deal", f"/deal {seen}"), Choice("Aces and odds", f"/deal {who}", form=True)),
    )


def _waiting(view: View[State], challenge: Challenge) -> str:
    if challenge.step == "agreed" and (rival := undeclared_rival(view, challenge)):
        return f"{rival.name} to declare"
    return f"{view.name_of(challenge.character)} {step_told(challenge)}"


def _owed_ace(view: View[State]) -> Prompt | None:
    hero = next((each for each in owed_aces(view) if answers_for(view, each.id)), None)
    if hero is None:
        return None
    choices = (
        Choice(each.label, f"/regain {_typed(hero.name)} {_typed(each.label)}") for each in depleted(hero)
    )
    return Prompt(f"Which trait gets {hero.name}'s Ace?", tuple(islice(choices, _MOST_CHOICES)))


def _my_turn_to_narrate(view: View[State]) -> bool:
    play = view.game.play
    if view.me.gm or not play or not play.results or play.results[-1].narrator != view.me.name:
        return False
    kinds = (shown.line.kind for shown in islice(view.story.backward(), 20))
    return next((kind for kind in kinds if kind in ("speech", "result")), "") == "result"
