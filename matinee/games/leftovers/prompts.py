"""Whom the table awaits, and what they can answer."""

from collections.abc import Iterator

from matinee.games.core.odds import percent
from matinee.games.core.pending import answers_for, awaited_name
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.view import View
from matinee.games.leftovers.moves.belongings import ShiftNatures, TakeGraft
from matinee.games.leftovers.moves.calls import CancelRoll, ConfirmRoll
from matinee.games.leftovers.moves.rolls import MakeRoll
from matinee.games.leftovers.odds import odds_of
from matinee.games.leftovers.rules.ladder import stepped
from matinee.games.leftovers.rules.pools import Source, planned
from matinee.games.leftovers.rules.solo_scenes import open_to, terms_of, trial_of
from matinee.games.leftovers.rules.waiting import awaits_me, first_attempt, plan_of
from matinee.games.leftovers.sheet import LADDER
from matinee.games.leftovers.state import SUCCESS, Attempt, Character, Part, State, Trial
from matinee.games.leftovers.text.rolls import short_name
from matinee.games.leftovers.text.table import attempt_words


def _attempt_prompt(view: View[State], attempt: Attempt) -> Prompt:
    text, terms = attempt_words(view, attempt), attempt.terms
    if not awaits_me(view, attempt):
        return Prompt(f"{text} Waiting for {awaited_name(view, attempt.awaited)}.")
    who, rollable = attempt.awaited or terms.roller.who, plan_of(view, attempt) is not None
    cancel = [Choice("call it off", CancelRoll(who))] if view.me.gm else []
    if attempt.awaited:
        at_once = [Choice("roll as it stands", MakeRoll(who))] if rollable else []
        return Prompt(text, (Choice("build the pool", Draft.of(MakeRoll(who))), *at_once, *cancel))
    confirm = ConfirmRoll(who)
    if rollable and (terms.target is not None or terms.rival is not None):
        return Prompt(text, (Choice("roll it", confirm), Choice("change it", Draft.of(confirm)), *cancel))
    return Prompt(text, (Choice("set the Target", Draft.of(confirm)), *cancel))


def _graft_prompt(survivor: Character) -> Prompt:
    shifted = Choice(f"Horrific {stepped(survivor.sheet.horrific, 1)}", ShiftNatures("horrific", survivor.id))
    question = f"Does the Graft {survivor.fresh_graft} make {survivor.name} more Horrific?"
    return Prompt(question, (shifted, Choice("no change", ShiftNatures("none", survivor.id))))


def prompt_for(view: View[State]) -> Prompt | None:
    attempt = first_attempt(view)
    if attempt and awaits_me(view, attempt):
        return _attempt_prompt(view, attempt)
    for character in view.game.party:
        if character.fresh_graft and answers_for(view, character.id):
            return _graft_prompt(character)
    if (trial := trial_of(view)) and view.me.runs(trial.hero):
        return _solo_prompt(view.game, trial)
    return _attempt_prompt(view, attempt) if attempt else None


def _choices(state: State, trial: Trial) -> Iterator[Choice]:
    def rolling(label: str, trait: str, *extras: Source, stakes: str = "") -> list[Choice]:
        parts = [Part("trait", trait), *(Part(each.kind, each.name) for each in extras)]
        chance = odds_of(planned(state, terms_of(state, trial, parts)))[SUCCESS]
        hopeless = stakes and not chance
        return [] if hopeless else [Choice(f"{label} {percent(chance)}{stakes}", MakeRoll(pool=tuple(parts)))]

    steady, bold = trial.steady.trait, trial.bold.trait
    yield from rolling(steady, steady)
    yield from rolling(f"boldly {bold}", bold, stakes=" for two")
    for kind, verb in (("bond", "spend"), ("graft", "use")):
        if unspent := [each for each in open_to(state, trial) if each.kind == kind]:
            best = max(unspent, key=lambda each: LADDER.index(each.die or LADDER[0]))
            yield from rolling(f"{verb} {short_name(Part(best.kind, best.name))}", steady, best)
    if graft := trial.offer:
        yield Choice("take the Graft", TakeGraft(graft.name, graft.size, graft.die, trial.hero))


def _solo_prompt(state: State, trial: Trial) -> Prompt:
    deed = trial.steady.deed
    return Prompt(f"{deed[0].upper()}{deed[1:]}, or {trial.bold.deed}?", tuple(_choices(state, trial)))
