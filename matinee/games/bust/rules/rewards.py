"""What earns an Ace or a Joker, and what development points buy."""

from typing import Literal, NamedTuple

from matinee.games.bust.sheet import Trait

ACE_PRICE, NEW_TRAIT_PRICE, JOKER_PRICE = 150, 150, 200
STYLE_FOR_A_JOKER = 50


class Reason(NamedTuple):
    label: str
    prize: Literal["an Ace", "a Joker", "the Buster's Joker"]

    @property
    def told(self) -> str:
        """As it reads in the middle of a sentence."""
        if "anything" in self.label:
            return "well played"
        return self.label if self.label.startswith(("Issue", "Tag")) else self.label.lower()


REASONS = {
    "daring": Reason("Cool, clever or daring", "an Ace"),
    "difficult": Reason("Difficult challenge", "an Ace"),
    "tag": Reason("Tag Trait played", "an Ace"),
    "objective": Reason("Objective achieved", "an Ace"),
    "confronted": Reason("Issue confronted", "an Ace"),
    "ace": Reason("Ace for anything worthy", "an Ace"),
    "resolved": Reason("Issue resolved", "a Joker"),
    "major": Reason("Major objective achieved", "a Joker"),
    "odds": Reason("Incredible odds beaten", "a Joker"),
    "noble": Reason("Noble risk or sacrifice", "a Joker"),
    "joker": Reason("Joker for anything worthy", "a Joker"),
    "worsened": Reason("Issue worsened", "the Buster's Joker"),
    "failed": Reason("Failed a major objective", "the Buster's Joker"),
    "humiliated": Reason("Humiliated by a trifle", "the Buster's Joker"),
    "cowardly": Reason("Cowardly or selfish play", "the Buster's Joker"),
    "buster": Reason("Buster for anything worthy", "the Buster's Joker"),
}


def rise_price(trait: Trait) -> int:
    return 150 if trait.value <= 5 else 250 if trait.value <= 10 else 400
