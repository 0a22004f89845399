"""The table in words: the cast, the last roll and the rolls that wait."""

from matinee.games.core.view import View
from matinee.games.leftovers.rules.waiting import first_attempt, plan_of
from matinee.games.leftovers.state import Attempt, Character, State
from matinee.games.leftovers.text.rolls import purpose_words, result_words, terms_words
from matinee.games.leftovers.text.sheets import summary_words


def _name(view: View[State], who: str) -> str:
    return view.game.characters[who].name if who else "The GM"


def attempt_words(view: View[State], attempt: Attempt) -> str:
    terms, plan = attempt.terms, plan_of(view, attempt)
    roller, secret = _name(view, terms.roller.who), "" if attempt.audience.everyone else " in secret"
    if attempt.awaits == "roller":
        return f"{roller} is to roll {terms_words(view.game, terms)}{secret}."
    purpose = purpose_words(terms.purpose)
    if attempt.awaits == "rival":
        trait = f" with {plan.pool.trait}" if plan and plan.pool.trait else ""
        return f"{roller} takes on {_name(view, attempt.awaited)}{trait}{purpose}."
    return f"{roller} offers {terms_words(view.game, terms)}{secret}."


def table_lines(view: View[State]) -> list[str]:
    game = view.game

    def line(character: Character) -> str:
        player = "threat" if character.npc else view.player_name(character.id) or "free"
        return f"{character.name} ({player}): {summary_words(character)}"

    cast = [line(character) for character in (*game.party, *game.npcs)]
    rolls = [f"Last roll: {result_words(staged.roll)}" for staged in game.staged]
    # The prompt already describes the first.
    others = [attempt_words(view, attempt) for attempt in game.pending if attempt != first_attempt(view)]
    return [*(cast or ["Nobody is here yet. /character or /random makes a survivor."]), *rolls, *others]
