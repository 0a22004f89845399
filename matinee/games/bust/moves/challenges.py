"""A challenge passed between seats: it is set, proposed for, confirmed and dealt."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bust.moves.challenge_fields import (
    Cards,
    Foes,
    Mine,
    Planning,
    Setting,
    What,
    Whole,
    amended,
)
from matinee.games.bust.moves.dealing import close_play, play_out, staged
from matinee.games.bust.moves.fields import PARTY, flaw_options, trait_options, trick_options
from matinee.games.bust.moves.queue import dequeue, enqueue
from matinee.games.bust.rules.acting import character_for, no_character
from matinee.games.bust.rules.challenges import repeated, settled
from matinee.games.bust.rules.terms import rival_of, still_to_face
from matinee.games.bust.rules.waiting import awaited, my_queue, needs_confirming, unbegun, undeclared_rival
from matinee.games.bust.state.challenge import Challenge, Opposition, Stakes, TrickOf
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.table import State
from matinee.games.bust.text.table import plan_told, stakes_told
from matinee.games.core.kinds import Context, Flag, Many, Option, Pick
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import listed


def _nothing_waits(view: View[State]) -> str | None:
    if my_queue(view):
        return None
    return f"No challenge is waiting. {'/challenge sets' if view.me.gm else '/propose offers'} one."


class SetChallenge(Setting, frozen=True, kw_only=True):
    """Set a challenge for one or several characters, whose players then name traits and deal."""

    word = "challenge"
    example = "/challenge Mara 3 for Jump the gap"
    who = Who.GM
    characters: Annotated[
        tuple[str, ...], Arg(PARTY, "who faces it, or all; several against one threat are allies")
    ]
    cards: Cards = None
    waive: Annotated[bool, Arg(Flag(), "let them deal without your confirming their traits", key="waive")] = (
        False
    )

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return no_character(view)

    def challenge(self, view: View[State]) -> Challenge:
        """The challenge that the first of the characters would get."""
        waived = self.waive or not view.game.house.confirming
        challenge = amended(Challenge(self.characters[0], Stakes(), waived=waived), self)
        if self.allies is not None or not challenge.stakes.foes:
            return challenge
        return replace(challenge, stakes=replace(challenge.stakes, allies=len(self.characters) - 1))

    def decide(self, turn: Turn[State]) -> None:
        shared = staged(turn, self.challenge(turn.view()))
        names = listed(turn.state.characters[id].name for id in self.characters)
        note = f"{names} must face {stakes_told(turn.state, shared)}."
        for id in self.characters:
            challenge = settled(turn.state, replace(shared, character=id))
            enqueue(
                turn,
                challenge,
                note if id == self.characters[-1] else "",
                "teamwork" if shared.stakes.allies else "challenges",
            )


class Propose(Planning, frozen=True):
    """Name the traits and Aces for your challenge, or offer a challenge of your own."""

    word = "propose"
    example = "/propose Mara with Boat Handling, Weather Eye"
    cards: Cards = None
    foes: Foes = ()
    what: What = ""
    named: bool = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return no_character(view)

    def challenge(self, view: View[State]) -> Challenge:
        character = character_for(view, self.character)
        if not view.game.challenge_of(character.id) and not self.revision:
            return amended(Challenge(character.id, Stakes()), self)
        before = unbegun(awaited(view, character.id, self.revision))
        challenge = amended(before, self)
        return replace(challenge, waived=before.waived and challenge.stakes == before.stakes)

    def decide(self, turn: Turn[State]) -> None:
        challenge = staged(turn, self.challenge(turn.view()))
        name = turn.state.characters[challenge.character].name
        note = f"{name} takes on {stakes_told(turn.state, challenge)}, {plan_told(turn.state, challenge)}."
        enqueue(turn, replace(challenge, step="agreed" if challenge.waived else "proposed"), note, "traits")


class Confirm(Whole, frozen=True):
    """Agree to a player's traits, with any changes or a style bonus."""

    word = "confirm"
    example = "/confirm style 2"
    who = Who.GM

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return _nothing_waits(view)

    def challenge(self, view: View[State]) -> Challenge:
        return amended(unbegun(awaited(view, self.character, self.revision)), self)

    def decide(self, turn: Turn[State]) -> None:
        challenge = staged(turn, self.challenge(turn.view()))
        before, name = (
            turn.state.challenge_of(challenge.character),
            turn.state.characters[challenge.character].name,
        )
        if before and before.step == "set" and challenge.plan == before.plan:
            note = f"{name} may name any traits and deal, against {stakes_told(turn.state, challenge)}."
            enqueue(turn, replace(challenge, waived=True), note)
            return
        terms = f": {stakes_told(turn.state, challenge)}, {plan_told(turn.state, challenge)}"
        note = f"The Buster confirms {name}'s play{'' if challenge == before else terms}."
        enqueue(turn, replace(challenge, step="agreed", waived=False), note, "traits")


class Deal(Planning, frozen=True):
    """Deal the challenge that is waiting, adding any Aces or an approach."""

    word = "deal"
    example = "/deal ace Full Astern"
    draws = True

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return _nothing_waits(view)

    def challenge(self, view: View[State]) -> Challenge:
        before = awaited(view, self.character, self.revision)
        challenge = amended(before, self)
        return challenge if challenge == before else unbegun(challenge)

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        challenge = settled(turn.state, self.challenge(view))
        if not turn.me.gm and not challenge.faced:
            if needs_confirming(awaited(view, challenge.character), challenge):
                raise Illegal("The Buster has yet to confirm those traits. /propose puts them forward.")
            if rival := undeclared_rival(view, challenge):
                raise Illegal(f"{rival.name} has yet to declare, with /oppose.")
        play_out(turn, challenge)


def _opposable(view: View[State]) -> list[tuple[Challenge, Character]]:
    """Challenges in which someone of mine is the rival, those still to be answered first."""
    found = [
        (each, rival) for each in view.game.pending if not each.faced and (rival := rival_of(view.game, each))
    ]
    return sorted(
        (pair for pair in found if view.me.runs(pair[1].id)), key=lambda pair: pair[0].opposition is not None
    )


def _opposing(context: Context) -> Character | None:
    wanted = context.values.get("against")
    return next(
        (rival for each, rival in _opposable(context.view.of(State)) if wanted in (None, "", each.character)),
        None,
    )


def _challengers(context: Context) -> list[Option]:
    return [
        Option(each.character, context.view.name_of(each.character))
        for each, _ in _opposable(context.view.of(State))
    ]


class Oppose(Move, frozen=True):
    """Declare your traits, flaws and Kings, when you are another character's challenge."""

    word = "oppose"
    example = "/oppose with Quick As An Eel"
    against: Annotated[str, Arg(Pick("challenger", _challengers))] = ""
    traits: Annotated[
        tuple[str, ...],
        Arg(
            Many(
                Pick(
                    "trait",
                    lambda context: trait_options(_opposing(context)) + flaw_options(_opposing(context)),
                )
            ),
            "your traits and flaws",
            key="with",
        ),
    ] = ()
    kings: Annotated[
        tuple[TrickOf, ...],
        Arg(
            Many(Pick("trick", lambda context: trick_options(_opposing(context))), repeats=True),
            "Aces, played as Kings",
            key="king",
        ),
    ] = ()

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if _opposable(view) else "None of your characters is the rival in a challenge."

    def decide(self, turn: Turn[State]) -> None:
        challenge, rival = next(
            pair for pair in _opposable(turn.view()) if self.against in ("", pair[0].character)
        )
        opposition = replace(challenge.opposition or Opposition(), rival=self.traits, kings=self.kings)
        challenge = settled(turn.state, replace(challenge, opposition=opposition))
        kings = f", playing {listed(trick for _, trick in self.kings)}" if self.kings else ""
        enqueue(
            turn,
            challenge,
            f"{rival.name} opposes with {listed(self.traits) or 'no trait'}{kings}.",
            "rivals",
        )


class Defend(Move, frozen=True):
    """Break off a paused play and try to get clear. The Buster says if the rest must still be faced."""

    word = "defend"
    example = "/defend Mara"
    character: Mine = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if any(each.faced for each in my_queue(view)):
            return None
        return "No play is paused. Add “pause” to a play against several foes, to stop between hands."

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        paused = awaited(
            view, self.character or next(each.character for each in my_queue(view) if each.faced)
        )
        if not paused.faced:
            raise Illegal("That play has not begun. To change it, /propose again.")
        rest = replace(paused, stakes=replace(paused.stakes, foes=tuple(still_to_face(turn.state, paused))))
        close_play(turn, paused)
        rest = repeated(turn.state, rest)
        rest = replace(rest, plan=replace(rest.plan, approach="cautious", defensive=True), step="proposed")
        name = view.name_of(rest.character)
        note = f"{name} breaks off, and tries to get clear of {stakes_told(turn.state, rest)}."
        enqueue(turn, rest, note, "changing-action")


class Cancel(Move, frozen=True):
    """Withdraw a challenge that is waiting."""

    word = "cancel"
    example = "/cancel Mara"
    character: Mine = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return _nothing_waits(view)

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        challenge = awaited(view, self.character)
        if challenge.faced and not turn.me.gm:
            raise Illegal("That play has begun, so only the Buster can call it off. /defend breaks off.")
        dequeue(turn, challenge.character, f"{view.name_of(challenge.character)}'s challenge is withdrawn.")
        if challenge.faced:
            close_play(turn, challenge)


MOVES = (SetChallenge, Propose, Confirm, Deal, Oppose, Defend, Cancel)
