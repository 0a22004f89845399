"""A whole play as one move, for a Buster who speaks for both sides, and the odds of one."""

from collections.abc import Sequence
from typing import Annotated

from matinee.games.bust.challenge import Challenge, Stakes
from matinee.games.bust.fields import Whole, amended
from matinee.games.bust.hand import OUTCOMES
from matinee.games.bust.negotiation import awaited, unbegun
from matinee.games.bust.picks import hero_for, no_character
from matinee.games.bust.resolving import play_out
from matinee.games.bust.settling import repeated, settled
from matinee.games.bust.state import State
from matinee.games.core.kinds import Flag, Words
from matinee.games.core.moves import Arg, Look, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


class Play(Whole, frozen=True):
    """Set a challenge and deal it at once."""

    word = "play"
    who = Who.GM
    draws = True
    in_secret: Annotated[bool, Arg(Flag(), "only you see the hand, and it changes nothing", key="secret")] = (
        False
    )
    outcome: Annotated[
        str, Arg(Words("outcome", OUTCOMES), "record this, and deal no cards", key="outcome")
    ] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return no_character(view)

    def challenge(self, view: View[State]) -> Challenge:
        if self.revision:
            return amended(unbegun(awaited(view, self.character, self.revision)), self)
        return amended(Challenge(hero_for(view, self.character).id, Stakes()), self)

    def decide(self, turn: Turn[State]) -> None:
        play_out(turn, self.challenge(turn.view()), self.outcome)


class Again(Play, frozen=True):
    """Play a character's last challenge again, without its Aces, style or surprise. Add any changes."""

    word = "again"

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.game.habits.keys() & view.game.heroes.keys() else "Nobody has made a play yet."

    def challenge(self, view: View[State]) -> Challenge:
        hero = hero_for(view, self.character)
        if hero.id not in view.game.habits:
            raise Illegal(f"{hero.name} has not made a play yet.")
        challenge = amended(repeated(view.game, view.game.habits[hero.id]), self)
        if not challenge.stakes.foes and challenge.stakes.cards is None:
            raise Illegal(f"{hero.name}'s last foe is gone. Add “vs” and another.")
        return challenge


def odds_bar(view: View[State]) -> str | None:
    return None if view.me.gm or view.game.house.player_odds else "The Buster has turned the odds off."


class ShowOdds(Whole, Look, frozen=True):
    """The exact odds of the challenge that is waiting, or of any that you describe as for /play."""

    word = "odds"
    who = Who.PLAYERS

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return odds_bar(view) or no_character(view)

    def answer(self, view: View[State]) -> Sequence[str]:
        from matinee.games.bust.forecast import odds_told

        state, hero = view.game, hero_for(view, self.character)
        before = Challenge(hero.id, Stakes())
        if not self.foes and self.cards is None:
            habit = state.habits.get(hero.id)
            before = state.pending(hero.id) or (repeated(state, habit) if habit else before)
        return odds_told(state, settled(state, amended(before, self)))


MOVES = (Play, Again, ShowOdds)
