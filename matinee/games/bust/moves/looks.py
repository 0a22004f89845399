"""Commands that only read: sheets, ideas, odds and the deck."""

from collections.abc import Sequence
from typing import Annotated

from matinee.games.bust.moves.challenge_fields import Whole, amended
from matinee.games.bust.rules.acting import character_for, in_hand, no_character
from matinee.games.bust.rules.challenges import repeated, settled
from matinee.games.bust.rules.waiting import odds_bar
from matinee.games.bust.sheet import GROUP_TITLES, Sheet
from matinee.games.bust.state.challenge import Challenge, Stakes
from matinee.games.bust.state.table import State
from matinee.games.bust.text.sheets import sheet_lines
from matinee.games.bust.text.table import deck_told
from matinee.games.core.cards import FULL_DECK, SUIT_NAMES, face
from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.kinds import Words
from matinee.games.core.moves import Arg, Look, Who
from matinee.games.core.view import View

_TRAITS_SUGGESTED = 10


class ShowSheet(Look, frozen=True):
    """Read a character's sheet."""

    word = "sheet"
    example = "/sheet Mara"
    character: Annotated[str, Arg(ANY_CHARACTER, "with no name, yours, or else everyone's")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.game.characters else "There are no characters yet. /character makes one."

    def answer(self, view: View[State]) -> Sequence[str]:
        chosen = view.game.characters.get(self.character) or in_hand(view)
        characters = [chosen] if chosen else view.game.characters.values()
        return [line for character in characters for line in (*sheet_lines(character, view.game), "")][:-1]


class Suggest(Look, frozen=True):
    """List ideas for a character."""

    word = "suggest"
    example = "/suggest traits"
    part: Annotated[str, Arg(Words("part", ("tags", "traits", "flaws", "issues")))] = "tags"

    def answer(self, view: View[State]) -> Sequence[str]:
        from matinee.games.bust.rules.random_sheets import ideas

        stock, character = ideas(), in_hand(view)
        if self.part == "tags":
            return [f"{tag.name}: {tag.concept}" for tag in stock.tag]
        if self.part == "flaws":
            return [flaw.name for flaw in stock.flaw]
        if self.part == "issues":
            return [f"{issue.name}. Consequence: {issue.consequence}." for issue in stock.issue]
        # Each can be typed as it stands.
        return [
            f"/trait {idea.name} 5 ({idea.tricks}) {group} {'broad' if idea.broad else 'narrow'}"
            + ("" if idea.power == "none" else f" {idea.power}")
            for group in GROUP_TITLES
            for idea in stock.traits_for(character.sheet if character else Sheet(""), group)[
                :_TRAITS_SUGGESTED
            ]
        ]


class ShowOdds(Whole, Look, frozen=True):
    """The exact odds of the challenge that is waiting, or of any that you describe as for /play."""

    word = "odds"
    example = "/odds Mara vs Dock boss with Brawling"
    who = Who.PLAYERS

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return odds_bar(view) or no_character(view)

    def answer(self, view: View[State]) -> Sequence[str]:
        from matinee.games.bust.text.odds import odds_told

        state, character = view.game, character_for(view, self.character)
        before = Challenge(character.id, Stakes())
        if not self.foes and self.cards is None:
            habit = state.habits.get(character.id)
            before = state.challenge_of(character.id) or (repeated(state, habit) if habit else before)
        return odds_told(state, settled(state, amended(before, self)))


class CountCards(Look, frozen=True):
    """Count the cards: what is left of each rank, and what has been dealt."""

    word = "deck"

    def answer(self, view: View[State]) -> Sequence[str]:
        dealt = [card for card in FULL_DECK if card in view.game.seen]
        suits = {
            name: [face(card) for card in dealt if card[-1] == suit] for suit, name in SUIT_NAMES.items()
        }
        return [
            deck_told(view.game),
            *(f"{name} dealt: {' '.join(cards)}" for name, cards in suits.items() if cards),
        ]
