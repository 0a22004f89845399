"""What a lone player is asked before each deal, and the style bonus for describing it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from matinee.games.bust.challenge import Challenge
from matinee.games.bust.events import Queued
from matinee.games.bust.magic import magic_traits
from matinee.games.bust.picks import trick_options
from matinee.games.bust.reckoning import bouts
from matinee.games.bust.settling import settled
from matinee.games.bust.state import POWER_UPS, State
from matinee.games.core.events import Said
from matinee.games.core.kinds import Prose
from matinee.games.core.moves import Arg, Move
from matinee.games.core.odds import percent
from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted

WORDS_FOR_STYLE = 6
SPELL_STRENGTH = 2


def awaited(view: View[State]) -> Challenge | None:
    """The challenge that Matinee has set the hero of a tale."""
    adventure = view.desk.adventure
    return (
        view.game.pending(adventure.hero)
        if adventure and adventure.now and adventure.hero in view.me.characters
        else None
    )


def cue(view: View[State]) -> Prompt | None:
    if (challenge := awaited(view)) is None:
        return None
    hand = bouts(view.game, challenge)[0]
    sentence = f"{hand.against}: {counted(hand.terms.cards, 'card')}."
    return Prompt(sentence, tuple(_choices(view.game, challenge)))


def _choices(state: State, challenge: Challenge) -> Iterator[Choice]:
    from matinee.games.bust.odds import chance_to_succeed, odds

    hero, plan = state.heroes[challenge.character], challenge.plan
    who = f'"{hero.name}"' if '"' not in hero.name else hero.name

    def dealing(label: str, words: str = "", **changes: object) -> Choice:
        changed = settled(state, replace(challenge, plan=replace(plan, **changes)))
        chance = chance_to_succeed(odds(bouts(state, changed)[0].terms, state.seen))
        return Choice(f"{label} {percent(chance)}", f"/deal {who} {words}".strip())

    # Those that are always on offer come first, so that their numbers never change.
    yield dealing("deal")
    yield Choice("zealous", f"/deal {who} zealous")
    yield Choice("cautious", f"/deal {who} cautious")
    for trick in trick_options(hero):
        trait = hero.sheet.trait(trick.value[0])
        if trait and trait.name in (*plan.traits, *plan.halves) and hero.aces_in(trait):
            yield dealing(f"Ace: {trick.value[1]}", f"ace {trick.label}", aces=((trick.value, None),))
            break
    for trait in magic_traits(hero)[:1]:
        if hero.charges_in(trait) >= SPELL_STRENGTH:
            words = f"cast {trait.name} strength {SPELL_STRENGTH}"
            yield dealing("spell", words, cast=trait.name, strength=SPELL_STRENGTH)
    if hero.surge_ready and hero.sheet.suit and not hero.condition.power_up:
        yield Choice(POWER_UPS[hero.sheet.suit], f"/power {who}")
    if hero.id in state.jokers:
        yield Choice("Joker", f"/joker {who} skips {who}")
    yield Choice("traits", f"/deal {who}", form=True)


class Describe(Move, frozen=True):
    """Narrate in a solo game, for a style bonus in the coming play."""

    text: Annotated[str, Arg(Prose())]

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        if (challenge := awaited(view)) is None:
            raise Illegal("No challenge of a solo game is waiting.")
        turn.emit(Said(view.name_of(challenge.character), self.text, challenge.character), EVERYONE)
        styled = replace(challenge, stakes=replace(challenge.stakes, style=2), revision=turn.entry)
        turn.emit(Queued(styled, note="Style: 2s act as Aces in this play.", rule="style"), EVERYONE)


def narration(view: View[State], text: str) -> Move | None:
    challenge = awaited(view)
    earns = challenge and not challenge.stakes.style and view.me.acting == challenge.character
    # Some scripts put no spaces between words.
    return Describe(text) if earns and max(len(text.split()), len(text) // 5) >= WORDS_FOR_STYLE else None


MOVES = (Describe,)
