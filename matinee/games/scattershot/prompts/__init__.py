"""Whom the table awaits, and what they can answer."""

from matinee.games.core.pending import answers_for, awaited_name
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.view import View
from matinee.games.scattershot.moves.bargains import Accept, Buy, Decline, LetStand, Sell
from matinee.games.scattershot.moves.characters import NewCharacter
from matinee.games.scattershot.moves.checks import Allow, Attack, Check, Resist
from matinee.games.scattershot.moves.flurries import Continue, Interrupt, StartFlurry, scripts_of
from matinee.games.scattershot.moves.junctures import Aloud, Describe
from matinee.games.scattershot.moves.mechanical_play import Pass
from matinee.games.scattershot.prompts.solo import solo_prompt
from matinee.games.scattershot.rules.bargains import for_sale, near_miss
from matinee.games.scattershot.rules.checks import Use, side_of
from matinee.games.scattershot.rules.flurries import riposter
from matinee.games.scattershot.rules.junctures import juncture_in_hand, wounds
from matinee.games.scattershot.rules.likeliest import likeliest_defence
from matinee.games.scattershot.rules.rounds import place_name
from matinee.games.scattershot.rules.waiting import on_offer
from matinee.games.scattershot.state import State
from matinee.games.scattershot.text.rolls import TITLES, juncture_words
from matinee.text import counted, listed, shortened


def prompt_for(view: View[State]) -> Prompt | None:
    """What this seat must answer; or else the most pressing thing that another must."""
    if alone := solo_prompt(view):
        return alone
    found = (ask(view) for ask in (_engagement, _offer, _juncture, _flurry, _turn, _near_miss, _no_character))
    prompts = [prompt for prompt in found if prompt]
    if view.game.engagement or on_offer(view):
        return prompts[0]
    return next((prompt for prompt in prompts if prompt.choices), prompts[0] if prompts else None)


def _engagement(view: View[State]) -> Prompt | None:
    attempt = view.game.engagement
    if attempt is None:
        return None
    engages = f"{attempt.actor.name} engages {attempt.target_name}."
    if not answers_for(view, attempt.target):
        return Prompt(f"{engages} Waiting for {awaited_name(view, attempt.target)}.")
    use, choices = likeliest_defence(view.game, attempt), []
    if side := use and side_of(view.game, use):
        label = f"{shortened(side.ability, 16) or 'Rating'} {side.rating}"
        defence = Use(side.character, side.ability, None if side.ability else side.rating)
        choices.append(Choice(label, Resist(defence)))
    choices += [Choice("another way", Draft(Resist)), Choice("do not resist", Allow())]
    return Prompt(
        f"{engages} {'Forfeit an action to defend?' if attempt.in_turn else 'Resist?'}", tuple(choices)
    )


def _offer(view: View[State]) -> Prompt | None:
    result = on_offer(view)
    if result is None or result.offered is None:
        return None
    offers = f"{result.offered.name} offers: {listed(result.offered.concessions)}."
    if not view.me.gm:
        return Prompt(f"{offers} The {view.rules.gm_title} answers for the group.")
    return Prompt(f"{offers} Does the group accept?", (Choice("yes", Accept()), Choice("no", Decline())))


def _juncture(view: View[State]) -> Prompt | None:
    if not view.game.junctures:
        return None
    result, juncture = juncture_in_hand(view) or view.game.junctures[0]
    title, what = TITLES[juncture.outcome], juncture_words(juncture)
    if not answers_for(view, juncture.character):
        return Prompt(f"{title}! Waiting for {awaited_name(view, juncture.character)} to describe {what}.")
    choices = [Choice("with a Disadvantage" if wounds(juncture) else "write it", Draft(Describe))]
    choices.append(Choice("said aloud", Aloud()))
    if result is for_sale(view) and not Sell.barred(view):
        choices.append(Choice("sell first", Draft(Sell)))
    return Prompt(f"{title}! Type {what}.", tuple(choices))


def _flurry(view: View[State]) -> Prompt | None:
    result = view.game.flurry
    if result is None or (flurry := result.attempt.flurry) is None:
        return None
    mine = answers_for(view, result.actor.character)
    onward = [
        Choice(shortened(flurry.parts[flurry.at + 1], 20), Continue()),
        Choice("break off", Interrupt()),
    ]
    text = f"{result.actor.name}'s {flurry.name} has {counted(flurry.left, 'part')} to come."
    return Prompt(text, (*(onward if mine else ()), *_bargains(view), *_riposte(view)))


def _riposte(view: View[State]) -> list[Choice]:
    defender = riposter(view.game)
    if not (defender and answers_for(view, defender)):
        return []
    script = next(option.value for option in scripts_of(view) if option.value[0] == defender)
    return [Choice("riposte", Draft(StartFlurry, {"script": script}))]


def _bargains(view: View[State]) -> list[Choice]:
    result = near_miss(view)
    if result and result.loser and answers_for(view, result.loser.character) and not result.offered:
        return [Choice("buy the defence" if result.succeeded else "buy a success", Draft(Buy))]
    return []


def _turn(view: View[State]) -> Prompt | None:
    state, fight = view.game, view.game.fight
    if fight is None or (state.flurry and not answers_for(view, state.flurry.actor.character)):
        return None
    up = f"Round {fight.round}: {place_name(view, fight.place)}'s turn"
    mine = [character for character in fight.place.characters if answers_for(view, character)]
    if not mine:
        return Prompt(f"{up}.", (*_bargains(view), *_riposte(view)))
    able = [state.characters[character] for character in mine if fight.actions_of(character).left]
    choices = [Choice("attack", Draft(Attack))] if able else []
    if any(character.sheet.scripts for character in able):
        choices.append(Choice("flurry", Draft(StartFlurry)))
    choices += [Choice("check", Draft(Check))] if able else []
    choices.append(Choice("pass", Pass()))
    if state.exchange is for_sale(view) and not Sell.barred(view):
        choices.append(Choice("sell", Draft(Sell)))
    return Prompt(
        f"{up}." if able else f"{up}, with no action left.", (*choices, *_bargains(view), *_riposte(view))
    )


def _near_miss(view: View[State]) -> Prompt | None:
    result = near_miss(view)
    if result is None or result.loser is None or not (choices := _bargains(view)):
        return None
    short = f"{result.loser.name} is only {counted(result.price, 'point')} short."
    return Prompt(short, (*choices, Choice("let it stand", LetStand())))


def _no_character(view: View[State]) -> Prompt | None:
    if view.game.characters or view.me.role == "spectator":
        return None
    return Prompt("The cast is empty.", (Choice("make a character", Draft(NewCharacter)),))
