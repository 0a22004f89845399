"""A challenge passed between seats: it is set, proposed for, confirmed and dealt."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bust.challenge import Challenge, Opposition, Stakes, TrickOf
from matinee.games.bust.events import Queued, Unqueued
from matinee.games.bust.fields import Cards, Foes, Mine, Planning, Setting, What, Whole, amended
from matinee.games.bust.picks import PARTY, flaw_options, hero_for, no_character, trait_options, trick_options
from matinee.games.bust.reckoning import rival_of, still_to_face
from matinee.games.bust.resolving import close_play, play_out, staged
from matinee.games.bust.settling import repeated, settled
from matinee.games.bust.state import Hero, State
from matinee.games.bust.telling import plan_told, stakes_told
from matinee.games.core.kinds import Context, Flag, Many, Option, Pick
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import listed


def my_queue(view: View[State]) -> list[Challenge]:
    return [each for each in view.game.queue if view.me.runs(each.character)]


def _nothing_waits(view: View[State]) -> str | None:
    if my_queue(view):
        return None
    return f"No challenge is waiting. {'/challenge sets' if view.me.gm else '/propose offers'} one."


def awaited(view: View[State], character: str, revision: int = 0) -> Challenge:
    hero = hero_for(view, character)
    challenge = view.game.pending(hero.id)
    if challenge is None:
        raise Illegal(f"No challenge is waiting for {hero.name}.")
    if revision not in (0, challenge.revision):
        raise Illegal(f"{hero.name}'s challenge has changed since you saw it. Look again.")
    return challenge


def unbegun(challenge: Challenge) -> Challenge:
    if challenge.faced:
        raise Illegal("That play has begun. /deal goes on with it, and /defend breaks it off.")
    return challenge


def _queue(turn: Turn[State], challenge: Challenge, note: str, rule: str = "challenges") -> None:
    turn.emit(Queued(replace(challenge, revision=turn.entry), note=note, rule=rule), EVERYONE)


def needs_confirming(agreed: Challenge, wanted: Challenge) -> bool:
    """Whether the plan claims more than the Buster allowed. Aces and the approach are the player's affair."""
    allowed, plan = agreed.plan, wanted.plan
    within = (
        set(plan.traits) <= set(allowed.traits)
        and set(plan.halves) <= {*allowed.traits, *allowed.halves}
        and set(plan.flaws) >= set(allowed.flaws)
        and plan.shots <= allowed.shots
        and plan.cast in ("", allowed.cast)
        and plan.strength <= allowed.strength
    )
    return not agreed.waived and not (agreed.step == "agreed" and within)


def undeclared_rival(view: View[State], challenge: Challenge) -> Hero | None:
    return rival_of(view.game, challenge) if challenge.opposition is None and not challenge.faced else None


class SetChallenge(Setting, frozen=True, kw_only=True):
    """Set a challenge for one or several characters, whose players then name traits and deal."""

    word = "challenge"
    who = Who.GM
    characters: Annotated[tuple[str, ...], Arg(PARTY, "or all; several against a threat are allies")]
    cards: Cards = None
    waive: Annotated[bool, Arg(Flag(), "let them deal without your confirming their traits", key="waive")] = (
        False
    )

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return no_character(view)

    def challenge(self, view: View[State]) -> Challenge:
        """As it is for the first of the characters."""
        waived = self.waive or not view.game.house.confirming
        challenge = amended(Challenge(self.characters[0], Stakes(), waived=waived), self)
        if self.allies is not None or not challenge.stakes.foes:
            return challenge
        return replace(challenge, stakes=replace(challenge.stakes, allies=len(self.characters) - 1))

    def decide(self, turn: Turn[State]) -> None:
        shared = staged(turn, self.challenge(turn.view()))
        names = listed(turn.state.heroes[id].name for id in self.characters)
        note = f"{names} must face {stakes_told(turn.state, shared)}."
        for id in self.characters:
            challenge = settled(turn.state, replace(shared, character=id))
            _queue(
                turn,
                challenge,
                note if id == self.characters[-1] else "",
                "teamwork" if shared.stakes.allies else "challenges",
            )


class Propose(Planning, frozen=True):
    """Name the traits and Aces for your challenge, or offer a challenge of your own."""

    word = "propose"
    cards: Cards = None
    foes: Foes = ()
    what: What = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return no_character(view)

    def challenge(self, view: View[State]) -> Challenge:
        hero = hero_for(view, self.character)
        if not view.game.pending(hero.id) and not self.revision:
            return amended(Challenge(hero.id, Stakes()), self)
        before = unbegun(awaited(view, hero.id, self.revision))
        challenge = amended(before, self)
        return replace(challenge, waived=before.waived and challenge.stakes == before.stakes)

    def decide(self, turn: Turn[State]) -> None:
        challenge = staged(turn, self.challenge(turn.view()))
        name = turn.state.heroes[challenge.character].name
        note = f"{name} takes on {stakes_told(turn.state, challenge)}, {plan_told(turn.state, challenge)}."
        _queue(turn, replace(challenge, step="agreed" if challenge.waived else "proposed"), note, "traits")


class Confirm(Whole, frozen=True):
    """Agree to a player's traits, with any changes or a style bonus."""

    word = "confirm"
    who = Who.GM

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return _nothing_waits(view)

    def challenge(self, view: View[State]) -> Challenge:
        return amended(unbegun(awaited(view, self.character, self.revision)), self)

    def decide(self, turn: Turn[State]) -> None:
        challenge = staged(turn, self.challenge(turn.view()))
        before, name = turn.state.pending(challenge.character), turn.state.heroes[challenge.character].name
        if before and before.step == "set" and challenge.plan == before.plan:
            note = f"{name} may name any traits and deal, against {stakes_told(turn.state, challenge)}."
            _queue(turn, replace(challenge, waived=True), note)
            return
        terms = f": {stakes_told(turn.state, challenge)}, {plan_told(turn.state, challenge)}"
        note = f"The Buster confirms {name}'s play{'' if challenge == before else terms}."
        _queue(turn, replace(challenge, step="agreed", waived=False), note, "traits")


class Deal(Planning, frozen=True):
    """Deal the challenge that is waiting, adding any Aces or an approach."""

    word = "deal"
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


def _opposable(view: View[State]) -> list[tuple[Challenge, Hero]]:
    """Challenges in which someone of mine is the rival, those still to be answered first."""
    found = [
        (each, rival) for each in view.game.queue if not each.faced and (rival := rival_of(view.game, each))
    ]
    return sorted(
        (pair for pair in found if view.me.runs(pair[1].id)), key=lambda pair: pair[0].opposition is not None
    )


def _opposing(context: Context) -> Hero | None:
    wanted = context.values.get("against")
    return next(
        (rival for each, rival in _opposable(context.view) if wanted in (None, "", each.character)), None
    )


def _challengers(context: Context) -> list[Option]:
    return [
        Option(each.character, context.view.name_of(each.character)) for each, _ in _opposable(context.view)
    ]


class Oppose(Move, frozen=True):
    """Declare your traits, flaws and Kings, when you are another character's challenge."""

    word = "oppose"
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
        return None if _opposable(view) else "Nobody of yours is the rival in a challenge."

    def decide(self, turn: Turn[State]) -> None:
        challenge, rival = next(
            pair for pair in _opposable(turn.view()) if self.against in ("", pair[0].character)
        )
        opposition = replace(challenge.opposition or Opposition(), rival=self.traits, kings=self.kings)
        challenge = settled(turn.state, replace(challenge, opposition=opposition))
        kings = f", playing {listed(trick for _, trick in self.kings)}" if self.kings else ""
        _queue(
            turn,
            challenge,
            f"{rival.name} opposes with {listed(self.traits) or 'no trait'}{kings}.",
            "rivals",
        )


class Defend(Move, frozen=True):
    """Break off a paused play and try to get clear. The Buster says if the rest must still be faced."""

    word = "defend"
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
            raise Illegal("That play has not begun, so it can simply be proposed anew.")
        rest = replace(paused, stakes=replace(paused.stakes, foes=tuple(still_to_face(turn.state, paused))))
        close_play(turn, paused)
        rest = repeated(turn.state, rest)
        rest = replace(rest, plan=replace(rest.plan, approach="cautious", defensive=True), step="proposed")
        name = view.name_of(rest.character)
        note = f"{name} breaks off, and tries to get clear of {stakes_told(turn.state, rest)}."
        _queue(turn, rest, note, "changing-action")


class Cancel(Move, frozen=True):
    """Withdraw a challenge that is waiting."""

    word = "cancel"
    character: Mine = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return _nothing_waits(view)

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        challenge = awaited(view, self.character)
        if challenge.faced and not turn.me.gm:
            raise Illegal("That play has begun, so only the Buster can call it off. /defend breaks off.")
        turn.emit(
            Unqueued(
                challenge.character, note=f"{view.name_of(challenge.character)}'s challenge is withdrawn."
            ),
            EVERYONE,
        )
        if challenge.faced:
            close_play(turn, challenge)


MOVES = (SetChallenge, Propose, Confirm, Deal, Oppose, Defend, Cancel)
