"""Playing a Cliche: to reroll, to nudge or to hinder."""

from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu.events import ClichePlayed
from matinee.games.bsu.moves.fields import DiceFaces
from matinee.games.bsu.moves.injury import set_karma
from matinee.games.bsu.moves.results import InAction
from matinee.games.bsu.moves.rolls import roll
from matinee.games.bsu.rules.cliches import (
    Cliche,
    Use,
    cliches_of,
    obvious_dice,
    unspent,
    uses_of,
    why_not_use,
)
from matinee.games.bsu.rules.karma import living, sheds_karma
from matinee.games.bsu.rules.waiting import within_reach
from matinee.games.bsu.state import DRAMA, SIDES, Action, Character, Faces, State, Way
from matinee.games.bsu.text.rolls import spelt
from matinee.games.core.kinds import Context, Number, Offered, Option, Pick, Words
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Ambiguous, Illegal
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold, listed


def _places(pool: Faces, faces: Faces, which: str) -> tuple[int, ...]:
    left = dict(enumerate(pool))
    places = []
    for face in faces:
        at = next((at for at, shown in left.items() if shown == face), None)
        if at is None:
            raise Illegal(f"{which} show {spelt(pool)}, so there is no {spelt(faces)} among them.")
        places.append(at)
        del left[at]
    return tuple(places)


def _cliche_kind(*, hindering: bool) -> Pick:
    def known(context: Context) -> list[Option]:
        state = context.game(State)
        characters = (
            [state.characters[each.id] for each in state.open_action.rollers] if state.open_action else []
        )
        return [
            Option(fold(each.name), each.name)
            for character in characters
            for each in cliches_of(state, character)
        ]

    def offered(context: Context) -> list[Option]:
        options = {
            fold(each.name): Option(
                fold(each.name), each.name, character.name if each.personal else each.source
            )
            for character in within_reach(context.view.of(State), hindering=hindering)
            for each in unspent(context.game(State), character, hindering=hindering)
        }
        return list(options.values())

    return Offered("Cliche", lambda context: dict.fromkeys(known(context)), offered)


def _rollers(context: Context) -> list[Option]:
    action = context.game(State).open_action
    cast = context.game(State).characters
    return [Option(each.id, cast[each.id].name) for each in action.rollers] if action else []


def _choices_of(way: Way) -> Callable[[Context], list[Faces]]:
    def choices(context: Context) -> list[Faces]:
        state, wanted = context.game(State), context.value("cliche", "")
        if state.open_action is None:
            return []
        return [
            use.faces(state.open_action)
            for character in within_reach(context.view.of(State), hindering=way == "hinder")
            if any(fold(each.name) == wanted for each in cliches_of(state, character))
            for use in uses_of(state.open_action, character, [way])
        ]

    return choices


class _ClicheMove(InAction, frozen=True, kw_only=True):
    character: Annotated[
        str, Arg(Pick("character in the action", _rollers), "whose dice, if the Cliche is shared", key="for")
    ] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if view.game.open_action and not within_reach(view, hindering=False):
            return "You have nobody with dice in this action."
        return super().barred(view)

    def choose(self, turn: Turn[State], name: str, *, hindering: bool) -> tuple[Action, Character, Cliche]:
        """The action, whose dice are meant, and the Cliche, if I may play it now."""
        action, state = self.action_in(turn), turn.state
        characters = (state.characters[each.id] for each in action.rollers if self.character in ("", each.id))
        held = [
            (who, each)
            for who in characters
            for each in cliches_of(state, who)
            if fold(each.name) == fold(name)
        ]
        if not held:
            raise Illegal(f"{state.characters[self.character].name} cannot draw on that Cliche.")
        reach = within_reach(turn.view(), hindering=hindering)
        mine = [(who, each) for who, each in held if who in reach]
        if not mine:
            who, cliche = held[0]
            raise Illegal(f"“{cliche.name}” is not yours to play on {living(who).name}'s dice.")
        fresh = [(who, each) for who, each in mine if each.spending(hindering=hindering) not in action.spent]
        if not fresh:
            did = "hindered" if hindering else "helped"
            if turn.table.desk.adventure:
                raise Illegal(f"“{mine[0][1].name}” has already {did}, and is resting until a later scene.")
            raise Illegal(
                f"“{mine[0][1].name}” has already {did} in this action. It is fresh again in the next."
            )
        fresh = [(who, each) for who, each in fresh if who.id == turn.me.acting and not hindering] or fresh
        if len(whose := dict.fromkeys(who.name for who, _ in fresh)) > 1:
            raise Ambiguous(f"Whose dice? Add {listed((f'“for {each}”' for each in whose), 'or')}.")
        return action, *fresh[0]


def play(turn: Turn[State], action: Action, character: Character, cliche: Cliche, use: Use) -> None:
    if reason := why_not_use(action, character, use):
        raise Illegal(reason)
    hindering, was = use.way == "hinder", use.faces(action)
    now = (
        (was[0] + use.step,)
        if use.step
        else roll(turn, len(was), "" if use.pool == DRAMA else character.name)
    )
    relief = hindering and sheds_karma(turn.state, action, character, cliche)
    brought = cliche.tool_brought_into(action)
    after = replace(
        use.landing(action, now),
        revision=turn.new_id(),
        spent=(*action.spent, cliche.spending(hindering=hindering)),
        relieved=(*action.relieved, character.id) if relief else action.relieved,
        changed=tuple((use.pool, at) for at in use.dice),
        narrator=character.id,
        tools=(*action.tools, brought) if brought else action.tools,
    )
    played = ClichePlayed(
        after, character.name, cliche.name, use.way, was, now, brought.name if brought else ""
    )
    turn.emit(played, action.audience)
    if relief:
        set_karma(turn, character, character.karma - 1, f"{character.name} pays fate back")


def _personal_dice(action: Action, character: Character, faces: Faces, *, hindering: bool) -> tuple[int, ...]:
    roller = action.roller(character.id)
    assert roller is not None
    dice = _places(roller.personal, faces, f"{character.name}'s Personal Dice")
    if dice := dice or obvious_dice(roller, hindering=hindering):
        return dice
    raise Illegal(
        f"{character.name}'s Personal Dice are all in the set. Name dice after “personal” or “drama”."
    )


def _drama_dice(action: Action, faces: Faces) -> tuple[int, ...]:
    return _places(action.drama, faces, "The Drama Dice") if action.drama else ()


_HELPING = Arg(_cliche_kind(hindering=False), "one that fits, and is acted out")


class Reroll(_ClicheMove, frozen=True):
    """Play a Cliche to reroll your Personal Dice, or a Drama Die for each star."""

    word = "reroll"
    example = "/reroll Plays by No Rules personal 1 for Dash"
    draws = True
    cliche: Annotated[str, _HELPING]
    personal: Annotated[
        Faces,
        Arg(
            DiceFaces(_choices_of("personal")),
            "which Personal Dice, by their faces; by default those outside the set",
            key="personal",
        ),
    ] = ()
    drama: Annotated[Faces, Arg(DiceFaces(_choices_of("drama")), "Drama Dice instead", key="drama")] = ()

    def decide(self, turn: Turn[State]) -> None:
        action, character, cliche = self.choose(turn, self.cliche, hindering=False)
        if self.personal and self.drama:
            raise Illegal("One Cliche rerolls Personal Dice or Drama Dice, and never both.")
        if self.drama:
            use = Use(character.id, "drama", _drama_dice(action, self.drama))
        else:
            use = Use(
                character.id, "personal", _personal_dice(action, character, self.personal, hindering=False)
            )
        play(turn, action, character, cliche, use)


class Nudge(_ClicheMove, frozen=True):
    """Play a Cliche to move one Drama Die up or down by one, if you have any stars."""

    word = "nudge"
    example = "/nudge Plays by No Rules 4 up for Dash"
    cliche: Annotated[str, _HELPING]
    face: Annotated[int, Arg(Number(1, SIDES, "The die's face"), "what the Drama Die shows now")]
    way: Annotated[Way, Arg(Words("way", ("up", "down")), bare=True)]

    def decide(self, turn: Turn[State]) -> None:
        action, character, cliche = self.choose(turn, self.cliche, hindering=False)
        play(turn, action, character, cliche, Use(character.id, self.way, _drama_dice(action, (self.face,))))


class Hinder(_ClicheMove, frozen=True):
    """Turn a Cliche against its owner, who rerolls Personal Dice and sheds a Karma point."""

    word = "hinder"
    example = "/hinder Bad Knee for Dash"
    draws = True
    cliche: Annotated[str, Arg(_cliche_kind(hindering=True), "yours, an opponent's, or the scenery's")]
    personal: Annotated[
        Faces,
        Arg(
            DiceFaces(_choices_of("hinder")),
            "which Personal Dice, by their faces; by default those in the set",
            key="personal",
        ),
    ] = ()

    def decide(self, turn: Turn[State]) -> None:
        action, character, cliche = self.choose(turn, self.cliche, hindering=True)
        dice = _personal_dice(action, character, self.personal, hindering=True)
        # With no Director to object, hindering oneself would only be a way to get extra rerolls.
        if turn.table.desk.adventure and not character.npc:
            if not sheds_karma(turn.state, action, character, cliche):
                raise Illegal("Playing alone, you hinder yourself only to shed Karma, with your own Cliche.")
            if set(dice) != set(_personal_dice(action, character, (), hindering=True)):
                raise Illegal("Playing alone, a weakness rerolls your dice in the set, or both if none is.")
            if (helping := cliche.spending(hindering=False)) in action.spent:
                raise Illegal(f"“{cliche.name}” is resting. Playing alone, a weakness takes a fresh Cliche.")
            action = replace(action, spent=(*action.spent, helping))
        play(turn, action, character, cliche, Use(character.id, "hinder", dice))


def move_for(action: Action, cliche: Cliche, use: Use) -> Reroll | Nudge | Hinder:
    name, faces, who, seen = fold(cliche.name), use.faces(action), use.character, action.revision
    if use.step:
        return Nudge(name, faces[0], use.way, character=who, seen=seen)
    if use.way == "drama":
        return Reroll(name, drama=faces, character=who, seen=seen)
    return (Hinder if use.way == "hinder" else Reroll)(name, faces, character=who, seen=seen)


MOVES = (Reroll, Nudge, Hinder)
