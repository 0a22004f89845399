"""A whole play as one move, for a Buster who speaks for both sides."""

from typing import Annotated

from matinee.games.bust.moves.challenge_fields import Whole, amended
from matinee.games.bust.moves.dealing import play_out
from matinee.games.bust.rules.acting import character_for, no_character
from matinee.games.bust.rules.challenges import repeated
from matinee.games.bust.rules.waiting import awaited, unbegun
from matinee.games.bust.state.challenge import Challenge, Stakes
from matinee.games.bust.state.hand import OUTCOMES
from matinee.games.bust.state.table import State
from matinee.games.core.kinds import Flag, Words
from matinee.games.core.moves import Arg, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


class Play(Whole, frozen=True):
    """Set a challenge and deal it at once."""

    word = "play"
    example = "/play Mara vs Dock boss with Brawling"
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
        return amended(Challenge(character_for(view, self.character).id, Stakes()), self)

    def decide(self, turn: Turn[State]) -> None:
        play_out(turn, self.challenge(turn.view()), self.outcome)


class Again(Play, frozen=True):
    """Play a character's last challenge again, without its Aces, style or surprise. Add any changes."""

    word = "again"
    example = "/again zealous"

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return (
            None
            if view.game.newest_plays.keys() & view.game.characters.keys()
            else "Nobody has made a play yet. /play makes one."
        )

    def challenge(self, view: View[State]) -> Challenge:
        character = character_for(view, self.character)
        if character.id not in view.game.newest_plays:
            raise Illegal(f"{character.name} has not made a play yet.")
        challenge = amended(repeated(view.game, view.game.newest_plays[character.id]), self)
        if not challenge.stakes.foes and challenge.stakes.cards is None:
            raise Illegal(f"{character.name}'s last foe is gone. Add “vs” and another.")
        return challenge


MOVES = (Play, Again)
