"""Putting dice on the table: actions and damage rolls."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu.events import Rolled
from matinee.games.bsu.moves.fields import (
    ABLE_CHARACTER,
    CLICHE,
    LIVING_CHARACTER,
    MOST_IN_AN_ACTION,
    DiceFaces,
)
from matinee.games.bsu.moves.injury import SAY_ANYWAY, NeedsCast
from matinee.games.bsu.moves.results import settle
from matinee.games.bsu.rules.karma import deaths_at_stake, living
from matinee.games.bsu.rules.matching import (
    DOUBLE,
    FEWEST_DRAMA_DICE,
    MOST_DRAMA_DICE,
    PERSONAL_DICE,
    best_match,
    drama_kept,
    new_drama_dice,
)
from matinee.games.bsu.rules.sides import needs_tie_break
from matinee.games.bsu.sheet import LONGEST_CLICHE
from matinee.games.bsu.state import (
    DRAMA,
    SIDES,
    STUNTS,
    Action,
    Character,
    Faces,
    Roller,
    Spent,
    State,
    Stunt,
    ToolInUse,
)
from matinee.games.bsu.text.results import tie_question
from matinee.games.bsu.text.rolls import names_of
from matinee.games.core.kinds import Context, Flag, Many, Name, Option, Prose, Words
from matinee.games.core.moves import Arg, secretly_flag
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.turn import Turn
from matinee.text import best_matches

_SIDE = Many(ABLE_CHARACTER, MOST_IN_AN_ACTION)
_NOW = Arg(Flag(), "resolve it at once, with no Cliches", key="now")


def roll(turn: Turn[State], count: int, name: str = "") -> Faces:
    """A character's Personal Dice, or with no name Drama Dice."""
    return turn.chance.dice(
        [SIDES] * count, f"{name}'s Personal Dice" if name else "Drama Dice", run_together=True
    )


def _check_table_is_clear(state: State, *, secret: bool) -> None:
    # A secret roll may be made in the middle of the table's action.
    for action in (state.open_secret, None if secret else state.open_action):
        if action:
            which = "Your secret roll" if action.secret else "An action"
            raise Illegal(f"{which} is still under way. /resolve ends it, and /cut calls it off.")


def _all_personal(rollers: Sequence[Roller]) -> tuple[tuple[str, int], ...]:
    return tuple((each.id, at) for each in rollers for at in range(len(each.personal)))


def _tools_at_hand(context: Context) -> list[Option]:
    cast = context.game(State).characters
    named: tuple[str, ...] = context.value("characters", ())
    characters = (cast[id] for id in named if id in cast)
    return [Option(tool.name, tool.name, each.name) for each in characters for tool in each.sheet.tools]


class StartAction(NeedsCast, frozen=True):
    """Roll the Drama Dice, and two Personal Dice for everyone in an action."""

    word = "action"
    example = "/action Dash vs Knuckles fight to throw him off the train"
    groups = (
        ("Who does what", ("characters", "against", "free_for_all", "kind", "tools", "goal")),
        ("How it is rolled", ("fresh", "drama", "now", "secretly")),
    )
    draws = True
    characters: Annotated[tuple[str, ...], Arg(_SIDE, "who acts")]
    against: Annotated[tuple[str, ...], Arg(_SIDE, "who opposes them", key="vs")] = ()
    kind: Annotated[Stunt, Arg(Words("kind", STUNTS), "the kind of action", bare=True)] = "action"
    tools: Annotated[
        tuple[str, ...],
        Arg(Many(Name("TOOL", LONGEST_CLICHE, _tools_at_hand)), "a Tool that the job needs", key="with"),
    ] = ()
    free_for_all: Annotated[bool, Arg(Flag(), "everyone is their own side", key="free-for-all")] = False
    fresh: Annotated[bool, Arg(Flag(), "not ongoing: three new Drama Dice", key="fresh")] = False
    drama: Annotated[
        Faces, Arg(DiceFaces(), "all the Drama Dice, as they lie on a real table", key="drama")
    ] = ()
    now: Annotated[bool, _NOW] = False
    secretly: Annotated[bool, secretly_flag("only you see it")] = False
    goal: Annotated[str, Arg(Prose("GOAL", 200), "what they are trying; it comes last", key="to")] = ""
    # Cliches that are still resting, in a solo game.
    spent: tuple[Spent, ...] = ()

    def decide(self, turn: Turn[State]) -> None:
        characters = self._characters(turn.state)
        hidden = [each for each in characters if each.hidden]
        secret = self.secretly or bool(hidden)
        _check_table_is_clear(turn.state, secret=secret)
        tools = tuple(self._tool(turn.state, name) for name in self.tools)
        kept = self._drama_kept(turn.state)
        drama = kept if self.drama else kept + roll(turn, new_drama_dice(kept))
        rollers = []
        for index, character in enumerate(characters):
            side = index if self.free_for_all else int(character.id in self.against)
            personal = roll(turn, PERSONAL_DICE, character.name)
            rollers.append(Roller(character.id, character.name, side, personal, best_match(drama + personal)))
        changed = (*((DRAMA, at) for at in range(len(kept), len(drama))), *_all_personal(rollers))
        action = Action(
            turn.new_id(), self.kind, drama, tuple(rollers), self.goal, secret, self.spent, changed=changed
        )
        action = replace(
            action, tools=tuple(each for each in self._at_hand(turn.state) if each.name in tools)
        )
        turn.emit(Rolled(action, set_piece_lapses=not secret, tools=tools), action.audience)
        if hidden and not self.secretly:
            turn.warnings.append(
                f"Only you see this roll, because the table has not seen {names_of(hidden)}."
            )
        if self.kind == "shootout" and (unarmed := [each for each in characters if not each.sheet.tools]):
            turn.warnings.append(f"Shooting needs a Tool, and there is none for {names_of(unarmed)}.")
        if self.now and needs_tie_break(action):
            turn.warnings.append(tie_question(action))
        elif self.now:
            settle(turn, action)

    def _characters(self, state: State) -> list[Character]:
        characters = [living(state.characters[id]) for id in (*self.characters, *self.against)]
        for character in characters:
            if character.out:
                raise Illegal(f"{character.name} is out of action. /back ends that.")
            if character.id in self.characters and character.id in self.against:
                raise Illegal(f"{character.name} cannot be on both sides.")
        return characters

    def _drama_kept(self, state: State) -> Faces:
        if self.drama and not FEWEST_DRAMA_DICE <= len(self.drama) <= MOST_DRAMA_DICE:
            raise Illegal(f"An action has from 3 to 5 Drama Dice, not {len(self.drama)}.")
        return self.drama or drama_kept(state, fresh=self.fresh)

    def _at_hand(self, state: State) -> list[ToolInUse]:
        tools = [
            ToolInUse(id, tool.name) for id in self.characters for tool in state.characters[id].sheet.tools
        ]
        return tools + [
            ToolInUse(each.id, each.name)
            for each in state.scenery.values()
            if each.kind == "vehicle" and (not each.crew or not set(each.crew).isdisjoint(self.characters))
        ]

    def _tool(self, state: State, wanted: str) -> str:
        characters = [state.characters[id] for id in self.characters]
        found = best_matches(wanted, [each.name for each in self._at_hand(state)])
        if not found:
            raise Illegal(
                f"The job needs “{wanted}”, which is no Tool of {names_of(characters)}. /tool hands one over."
            )
        return found[0]


class RollDamage(NeedsCast, frozen=True):
    """Roll a die for each star to resist damage. Any match means no serious harm."""

    word = "damage"
    example = "/damage Knuckles from a low bridge"
    draws = True
    characters: Annotated[
        tuple[str, ...], Arg(Many(LIVING_CHARACTER, MOST_IN_AN_ACTION), "who would be hurt")
    ]
    leaves: Annotated[str, Arg(CLICHE, "a temporary Cliche for whoever is hurt", key="leaving")] = ""
    knockout: Annotated[bool, Arg(Flag(), "whoever is hurt is out of action", key="knockout")] = False
    now: Annotated[bool, _NOW] = False
    anyway: Annotated[bool, Arg(Flag(), "even if it could kill a hero", key="anyway")] = False
    cause: Annotated[str, Arg(Prose("CAUSE", 200), "what hits them; it comes last", key="from")] = ""
    # Cliches that are still resting, in a solo game.
    spent: tuple[Spent, ...] = ()

    def decide(self, turn: Turn[State]) -> None:
        characters = [living(turn.state.characters[id]) for id in self.characters]
        secret = characters[0].hidden
        if any(each.hidden != secret for each in characters):
            raise Illegal("A hidden character's damage roll is secret, so roll it apart from the others.")
        _check_table_is_clear(turn.state, secret=secret)
        if (doomed := deaths_at_stake(characters)) and not self.anyway:
            question = f"Being hurt will kill {names_of(doomed)}. Roll?"
            raise Unconfirmed(question, SAY_ANYWAY, replace(self, anyway=True))
        pools = [(each, roll(turn, each.stars, each.name)) for each in characters]
        rollers = tuple(Roller(each.id, each.name, 0, faces, best_match(faces)) for each, faces in pools)
        action = Action(
            turn.new_id(),
            "damage",
            (),
            rollers,
            self.cause,
            secret,
            self.spent,
            changed=_all_personal(rollers),
        )
        action = replace(action, leaves=self.leaves, knocks_out=self.knockout)
        turn.emit(Rolled(action, set_piece_lapses=False), action.audience)
        # One die cannot match, whatever Cliche is played on it.
        if self.now or all(each.stars < DOUBLE for each in characters):
            settle(turn, action)


MOVES = (StartAction, RollDamage)
