"""Buying a success with concessions, and selling one's spare points."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.characters import ANYONE
from matinee.games.core.kinds import Context, Joined, Many, Name, Number, Option, Pick
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot.events import Amended, Bought, Sold
from matinee.games.scattershot.moves.fields import AMOUNT
from matinee.games.scattershot.moves.residuals import put_residual
from matinee.games.scattershot.moves.rounds import shift_advantage
from matinee.games.scattershot.rules.bargains import (
    A_POINT_OR_TWO,
    MOST_CONCESSIONS,
    PLACES_A_SHIFT,
    YIELD_ADVANTAGE,
    bought_off,
    concessions_for,
    for_purchase,
    for_sale,
    loses_telling_blow,
    spare_points,
    why_not_buy,
)
from matinee.games.scattershot.rules.mib import LARGEST_MODIFIER, with_outcome
from matinee.games.scattershot.rules.waiting import on_offer
from matinee.games.scattershot.state import (
    SUCCESS,
    TELLING_BLOW,
    Purchase,
    Result,
    State,
)
from matinee.games.scattershot.text.rolls import margin_words
from matinee.text import counted, fold, listed


class Buy(Move, frozen=True):
    """Buy a success after a near miss: one concession for each point, if the group accepts."""

    word = "buy"
    example = "/buy she drops her hat"
    concessions: Annotated[
        tuple[str, ...],
        Arg(
            Many(
                Name("CONCESSION", 120, lambda context: concessions_for(context.view.of(State))),
                MOST_CONCESSIONS,
                repeats=True,
            ),
            "such as more time, give ground, yield Advantage",
        ),
    ]
    # The result that a form was opened for.
    answering: str = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return why_not_buy(for_purchase(view))

    def decide(self, turn: Turn[State]) -> None:
        result = _still(for_purchase(turn.view()), self.answering)
        assert result.loser is not None
        if len(self.concessions) != result.price:
            raise Illegal(
                f"{result.loser.name} is {counted(result.price, 'point')} short, so name "
                f"{counted(result.price, 'concession')}, not {len(self.concessions)}. Commas go between them."
            )
        if result.price > A_POINT_OR_TWO:
            turn.warnings.append(f"Buying is meant for a point or two, and this is {result.price}.")
        purchase = Purchase(result.loser.character, result.loser.name, self.concessions)
        if turn.me.gm:
            return _complete(turn, result, purchase)
        # Playing alone, Matinee answers within the same move.
        alone = turn.table.desk.adventure and result.price <= A_POINT_OR_TWO
        note = "" if alone else f"{purchase.name} offers to buy the roll: {listed(self.concessions)}."
        return turn.emit(Amended(replace(result, offered=purchase), note=note), result.attempt.audience)


class LetStand(Move, frozen=True):
    """Let a near miss stand, and do not buy it."""

    word = "stand"

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return Buy.barred(view)

    def decide(self, turn: Turn[State]) -> None:
        result = _still(for_purchase(turn.view()), "")
        turn.emit(Amended(replace(result, offered=None, settled=True)), result.attempt.audience)


def _still(result: Result | None, answering: str) -> Result:
    if result is None or answering not in ("", result.id):
        raise Illegal("Another roll has been made since. Look again.")
    return result


def _complete(turn: Turn[State], result: Result, purchase: Purchase) -> None:
    defence, bought = result.succeeded, bought_off(result, purchase)
    what = "the defence" if defence else "a success"
    note = f"{purchase.name} buys {what}: {listed(purchase.concessions)}. {margin_words(bought)}."
    turn.emit(Bought(bought, note=note), result.attempt.audience)
    yielded = sum(fold(each) in (fold(YIELD_ADVANTAGE), "advantage") for each in purchase.concessions)
    opponent = result.actor.character if defence else result.attempt.target
    if yielded and not result.secret and all(map(turn.state.is_fighting, (opponent, purchase.character))):
        shift_advantage(turn, opponent, purchase.character, yielded)


class _Verdict(Move, frozen=True):
    who = Who.GM

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if on_offer(view) else "Nobody has offered to buy a success."


class Accept(_Verdict, frozen=True):
    """Say that the group accepts the concessions on offer."""

    word = "accept"

    def decide(self, turn: Turn[State]) -> None:
        result = on_offer(turn.view())
        assert result is not None and result.offered is not None
        _complete(turn, result, result.offered)


class Decline(_Verdict, frozen=True):
    """Say that the group does not accept the concessions on offer. Others may be offered."""

    word = "decline"

    def decide(self, turn: Turn[State]) -> None:
        result = on_offer(turn.view())
        assert result is not None and result.offered is not None
        note = f"The group declines {result.offered.name}'s offer."
        turn.emit(Amended(replace(result, offered=None), note=note), result.attempt.audience)


def chart_entries(view: View[State]) -> list[Option[tuple[str, int]]]:
    return [
        Option((facet, at), f"{facet} {entry}")
        for facet, entries in view.game.chart.items()
        for at, entry in enumerate(entries)
    ]


_POINTS = Number(1, LARGEST_MODIFIER, "The points")


class Sell(Move, frozen=True):
    """Sell a success's spare points: for Advantage, a Residual modifier, or a shift on the UE Chart."""

    word = "sell"
    example = "/sell advantage 1"
    advantage: Annotated[int | None, Arg(_POINTS, "Combat Advantage to gain", key="advantage")] = None
    erode: Annotated[int | None, Arg(_POINTS, "their Advantage over you to erode", key="erode")] = None
    residual: Annotated[
        tuple[str, int | None] | None,
        Arg(Joined(Name(), "", AMOUNT), "a bonus for you, or a penalty for them: Winded -1", key="residual"),
    ] = None
    opponent: Annotated[str, Arg(ANYONE, "who takes the penalty, if not the target", key="on")] = ""
    shift: Annotated[
        int | None, Arg(Number(-95, 95, "The shift"), "places on the UE Chart, in fives", key="shift")
    ] = None
    start: Annotated[
        tuple[str, int] | None,
        Arg(
            Pick("entry", lambda context: chart_entries(context.view.of(State))),
            "on your own /chart",
            key="from",
        ),
    ] = None
    effect: Annotated[str, Arg(Name("EFFECT", 200), "what the shift means", key="for")] = ""
    answering: str = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        result = for_sale(view)
        if result and result.offered:
            return "An offer to buy that roll is waiting for the GM."
        return None if result and spare_points(result) else "You have no success with points to spare."

    def cost(self, state: State) -> int:
        shifts = abs(self.shift or 0) // PLACES_A_SHIFT * state.house.shift_cost
        residual = abs(self.residual[1] or 0) if self.residual else 0
        return (self.advantage or 0) + (self.erode or 0) + residual + shifts

    def decide(self, turn: Turn[State]) -> None:
        result, cost = _still(for_sale(turn.view()), self.answering), self.cost(turn.state)
        assert result.margin is not None
        goods = self._goods(turn.state)
        if cost > spare_points(result):
            raise Illegal(f"That costs {cost}, and {result.actor.name} has {spare_points(result)} to spare.")
        if result.secret and (self.advantage or self.erode or self.residual):
            raise Illegal("A secret roll can buy only a shift: anything else would show.")
        sold = replace(result, margin=result.margin - cost, sold=(*result.sold, *goods))
        lessened = loses_telling_blow(result, cost)
        if lessened:
            owed = tuple(each for each in result.owed if each.outcome != TELLING_BLOW)
            sold = replace(with_outcome(sold, SUCCESS), owed=owed)
        note = f"{result.actor.name} sells {counted(cost, 'point')} for {listed(goods)}. {margin_words(sold)}"
        note += ": no longer a Telling Blow." if lessened else "."
        turn.emit(Sold(sold, note=note), result.attempt.audience)
        self._deliver(turn, result)

    def _goods(self, state: State) -> list[str]:
        goods = [f"Advantage {self.advantage}"] if self.advantage else []
        goods += [f"{self.erode} less Advantage against them"] if self.erode else []
        goods += [f"{self.residual[0]} {self.residual[1]:+}"] if self.residual and self.residual[1] else []
        if self.shift:
            goods.append(self._shift_words(state, self.shift))
        elif self.start or self.effect:
            raise Illegal("Say how far the UE Chart shifts, such as shift 5 or shift -5.")
        if not goods:
            raise Illegal("Sell for what? Give advantage, erode, residual or shift.")
        return goods

    def _shift_words(self, state: State, places: int) -> str:
        if places % PLACES_A_SHIFT:
            raise Illegal(f"The UE Chart shifts {PLACES_A_SHIFT} places at a time, not {abs(places)}.")
        meanings = [self.effect] if self.effect else []
        if self.start:
            facet, at = self.start
            entries = state.chart[facet]
            if not 0 <= at + places < len(entries):
                raise Illegal(f"Your chart's {facet} has no entry {places:+} places from {entries[at]}.")
            meanings.insert(0, f"{facet}: {entries[at]} becomes {entries[at + places]}")
        return f"{places:+} on the UE Chart" + (f" ({'; '.join(meanings)})" if meanings else "")

    def _deliver(self, turn: Turn[State], result: Result) -> None:
        seller, opponent = result.actor.character, self.opponent or result.attempt.target
        name, amount = self.residual or ("", 0)
        if not opponent and (self.advantage or self.erode or (amount or 0) < 0):
            raise Illegal("On whom? That roll had no target, so add: on NAME.")
        if self.opponent and turn.state.characters[self.opponent].hidden:
            raise Illegal("That would show a hidden extra. /reveal them first.")
        if self.advantage:
            shift_advantage(turn, seller, opponent, self.advantage)
        if self.erode:
            shift_advantage(turn, opponent, seller, -self.erode)
        if amount:
            character = turn.state.characters[opponent if amount < 0 else seller]
            total = AMOUNT.check(character.residual(name) + amount, Context(turn.view(), {}))
            put_residual(turn, character, name, total)


MOVES = (Buy, LetStand, Accept, Decline, Sell)
