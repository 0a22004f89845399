"""Whom the table awaits, and what they can answer."""

from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.view import View
from matinee.games.scattershot.bargains import Sell, for_sale, near_miss, on_offer
from matinee.games.scattershot.flurries import riposter, scripts_of
from matinee.games.scattershot.junctures import juncture_in_hand
from matinee.games.scattershot.mib import TELLING_BLOW
from matinee.games.scattershot.resolving import likeliest_defence, side_of
from matinee.games.scattershot.rounds import place_name
from matinee.games.scattershot.state import State, answers_for, voice_of
from matinee.games.scattershot.uses import quoted
from matinee.games.scattershot.wording import TITLES, juncture_words
from matinee.text import counted, listed, shortened


def cue_for(view: View[State]) -> Prompt | None:
    """What this seat must answer; or else the most pressing thing that another must."""
    # Alone, a near miss is decided before play goes on, since it moves a clock one way or the other.
    rest = (_near_miss, _flurry, _next_try, _turn) if view.desk.adventure else (_flurry, _turn, _near_miss)
    found = (cue(view) for cue in (_engagement, _offer, _juncture, *rest, _no_character))
    cues = [cue for cue in found if cue]
    if view.game.engagement or on_offer(view):
        return cues[0]
    return next((cue for cue in cues if cue.choices), cues[0] if cues else None)


def _engagement(view: View[State]) -> Prompt | None:
    attempt = view.game.engagement
    if attempt is None:
        return None
    engages = f"{attempt.actor.name} engages {attempt.target_name}."
    if not answers_for(view, attempt.target):
        return Prompt(f"{engages} Waiting for {voice_of(view, attempt.target)}.")
    use, choices = likeliest_defence(view.game, attempt), []
    if side := use and side_of(view.game, use):
        label = f"{shortened(side.ability, 16) or 'Rating'} {side.rating}"
        choices.append(Choice(label, f"/resist {quoted(side.ability) or side.rating}"))
    choices += [Choice("another way", "/resist", form=True), Choice("do not resist", "/allow")]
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
    return Prompt(f"{offers} Does the group accept?", (Choice("yes", "/accept"), Choice("no", "/decline")))


def _juncture(view: View[State]) -> Prompt | None:
    if not view.game.junctures:
        return None
    result, juncture = juncture_in_hand(view) or view.game.junctures[0]
    title, what = TITLES[juncture.outcome], juncture_words(juncture)
    if not answers_for(view, juncture.character):
        return Prompt(f"{title}! Waiting for {voice_of(view, juncture.character)} to describe {what}.")
    wounded = juncture.outcome == TELLING_BLOW and juncture.character
    choices = [Choice("with a Disadvantage" if wounded else "write it", "/describe", form=True)]
    choices.append(Choice("go on" if view.desk.adventure else "said aloud", "/aloud"))
    if result is for_sale(view) and not Sell.barred(view):
        choices.append(Choice("sell first", "/sell", form=True))
    return Prompt(f"{title}! Type {what}.", tuple(choices))


def _flurry(view: View[State]) -> Prompt | None:
    result = view.game.flurry
    if result is None or (flurry := result.attempt.flurry) is None:
        return None
    mine = answers_for(view, result.actor.character)
    onward = [
        Choice(shortened(flurry.parts[flurry.at + 1], 20), "/continue"),
        Choice("break off", "/interrupt"),
    ]
    text = f"{result.actor.name}'s {flurry.name} has {counted(flurry.left, 'part')} to come."
    return Prompt(text, (*(onward if mine else ()), *_bargains(view), *_riposte(view)))


def _riposte(view: View[State]) -> list[Choice]:
    defender = riposter(view.game)
    if not (defender and answers_for(view, defender)):
        return []
    script = next(option.label for option in scripts_of(view) if option.value[0] == defender)
    return [Choice("riposte", f"/flurry {quoted(script)}", form=True)]


def _bargains(view: View[State]) -> list[Choice]:
    result = near_miss(view)
    if result and result.loser and answers_for(view, result.loser.character) and not result.offered:
        return [Choice("buy the defence" if result.succeeded else "buy a success", "/buy", form=True)]
    return []


def _turn(view: View[State]) -> Prompt | None:
    state, fight = view.game, view.game.fight
    if fight is None or (state.flurry and not answers_for(view, state.flurry.actor.character)):
        return None
    up = f"Round {fight.round}: {place_name(view, fight.place)}'s turn"
    mine = [character for character in fight.place.characters if answers_for(view, character)]
    if not mine:
        return Prompt(f"{up}.", (*_bargains(view), *_riposte(view)))
    able = [state.members[character] for character in mine if fight.actions_of(character).left]
    choices = [Choice("attack", "/attack", form=True)] if able else []
    if any(member.sheet.scripts for member in able):
        choices.append(Choice("flurry", "/flurry", form=True))
    choices += [Choice("check", "/check", form=True)] if able else []
    choices.append(Choice("pass", "/pass"))
    if state.exchange is for_sale(view) and not Sell.barred(view):
        choices.append(Choice("sell", "/sell", form=True))
    return Prompt(
        f"{up}." if able else f"{up}, with no action left.", (*choices, *_bargains(view), *_riposte(view))
    )


def _near_miss(view: View[State]) -> Prompt | None:
    result = near_miss(view)
    if result is None or result.loser is None or not (choices := _bargains(view)):
        return None
    short = f"{result.loser.name} is only {counted(result.price, 'point')} short."
    return Prompt(short, (*choices, Choice("let it stand", "/stand")))


def _next_try(view: View[State]) -> Prompt | None:
    from matinee.games.scattershot.approaches import next_try

    return next_try(view)


def _no_character(view: View[State]) -> Prompt | None:
    if view.game.members or view.me.role == "spectator":
        return None
    return Prompt("The cast is empty.", (Choice("make a character", "/character", form=True),))
