"""Whom the table awaits, and what they can answer."""

from collections.abc import Iterator
from itertools import islice

from matinee.games.bust.moves.challenge_fields import amended
from matinee.games.bust.moves.challenges import Cancel, Confirm, Deal, Defend, Oppose, Propose
from matinee.games.bust.moves.characters import NewCharacter, RandomCharacter
from matinee.games.bust.moves.fields import trick_options
from matinee.games.bust.moves.jokers import PlayJoker
from matinee.games.bust.moves.rewards import Regain, depleted, owed_aces
from matinee.games.bust.moves.surges import Vent
from matinee.games.bust.rules.challenges import settled
from matinee.games.bust.rules.defaults import first_plan
from matinee.games.bust.rules.magic import magic_traits
from matinee.games.bust.rules.solo_scenes import SPELL_STRENGTH, solo_challenge
from matinee.games.bust.rules.terms import bouts
from matinee.games.bust.rules.waiting import undeclared_rival
from matinee.games.bust.state.challenge import Challenge
from matinee.games.bust.state.characters import POWER_UPS
from matinee.games.bust.state.table import State
from matinee.games.bust.text.table import stakes_told, step_told
from matinee.games.core.odds import percent
from matinee.games.core.pending import answers_for
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.view import View
from matinee.text import counted, listed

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
    hand = bouts(view.game, challenge)[0]
    sentence = f"{hand.against}: {counted(hand.terms.cards, 'card')}."
    return Prompt(sentence, tuple(_solo_choices(view.game, challenge)))


def _solo_choices(state: State, challenge: Challenge) -> Iterator[Choice]:
    from matinee.games.bust.odds import chance_to_succeed, odds

    hero, plan = state.characters[challenge.character], challenge.plan
    who = hero.id

    def dealing(label: str, move: Deal) -> Choice:
        changed = settled(state, amended(challenge, move))
        chance = chance_to_succeed(odds(bouts(state, changed)[0].terms, state.seen))
        return Choice(f"{label} {percent(chance)}", move)

    # Those that are always on offer come first, so that their numbers never change.
    yield dealing("deal", Deal(who))
    yield Choice("zealous", Deal(who, approach="zealous"))
    yield Choice("cautious", Deal(who, approach="cautious"))
    for trick in trick_options(hero):
        trait = hero.sheet.trait(trick.value[0])
        if trait and trait.name in (*plan.traits, *plan.halves) and hero.aces_in(trait):
            yield dealing(f"Ace: {trick.value[1]}", Deal(who, aces=((trick.value, None),)))
            break
    for trait in magic_traits(hero)[:1]:
        if hero.charges_in(trait) >= SPELL_STRENGTH:
            yield dealing("spell", Deal(who, cast=trait.name, strength=SPELL_STRENGTH))
    if hero.surge_ready and hero.sheet.suit and not hero.condition.power_up:
        yield Choice(POWER_UPS[hero.sheet.suit], Vent(who))
    if hero.id in state.jokers:
        yield Choice("Joker", PlayJoker(holder=who, skips=who))
    yield Choice("traits", Draft.of(Deal(who)))
