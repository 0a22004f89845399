"""Which Cliches a character can draw on, and the uses that the dice allow."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from matinee.games.bsu.rules.matching import with_faces
from matinee.games.bsu.state import (
    DRAMA,
    SIDES,
    Action,
    Character,
    Faces,
    Roller,
    Spent,
    State,
    ToolInUse,
    Way,
)
from matinee.games.core.view import View
from matinee.text import counted, fold


class Cliche(NamedTuple):
    name: str
    # "Role", "own", "temporary", or the name of a Tool or of scenery.
    source: str
    holder: str
    # Only a character's own weakness sheds Karma.
    personal: bool = False
    # It belongs to a Tool or a vehicle, which has to be used for it to count.
    needs_use: bool = False

    def tool_brought_into(self, action: Action) -> ToolInUse | None:
        tool = ToolInUse(self.holder, self.source)
        return tool if self.needs_use and tool not in action.tools else None

    def spending(self, *, hindering: bool) -> Spent:
        return Spent(self.holder, self.source, fold(self.name), hindering)


class Use(NamedTuple):
    """What a Cliche does, to which dice of which character, each die known by its place in its pool."""

    character: str
    way: Way
    dice: tuple[int, ...]

    @property
    def pool(self) -> str:
        return self.character if self.way in ("personal", "hinder") else DRAMA

    @property
    def step(self) -> int:
        return {"up": 1, "down": -1}.get(self.way, 0)

    def faces(self, action: Action) -> Faces:
        return tuple(action.pool(self.pool)[at] for at in self.dice)

    def landing(self, action: Action, faces: Faces) -> Action:
        new = dict(zip(self.dice, faces, strict=True))
        return with_faces(
            action, self.pool, tuple(new.get(*die) for die in enumerate(action.pool(self.pool)))
        )


def cliches_of(state: State, character: Character) -> list[Cliche]:
    sheet, id = character.sheet, character.id
    return [
        *(Cliche(name, "own", id, personal=True) for name in sheet.cliches),
        Cliche(sheet.role, "Role", id, personal=True),
        *(Cliche(name, "temporary", id, personal=True) for name in character.temporary),
        *(Cliche(name, tool.name, id, needs_use=True) for tool in sheet.tools for name in tool.cliches),
        *(
            Cliche(
                name, each.name, each.id if each.kind == "vehicle" else id, needs_use=each.kind == "vehicle"
            )
            for each in state.scenery.values()
            if not each.crew or id in each.crew
            for name in each.cliches
        ),
    ]


def unspent(state: State, character: Character, *, hindering: bool) -> list[Cliche]:
    spent = state.open_action.spent if state.open_action else ()
    return [each for each in cliches_of(state, character) if each.spending(hindering=hindering) not in spent]


def why_not_use(action: Action, character: Character, use: Use) -> str | None:
    if use.pool == DRAMA and not action.drama:
        return "A damage roll has no Drama Dice."
    if use.pool == DRAMA and not character.stars:
        return f"{character.name} has no stars, and so can reroll only Personal Dice."
    if not use.dice:
        return "Choose at least one die to change."
    if use.way == "drama" and len(use.dice) > character.stars:
        most = counted(character.stars, "Drama Die", "Drama Dice")
        return f"{character.name} has {counted(character.stars, 'star')}, and so can reroll {most} at most."
    if use.step and len(use.dice) > 1:
        return "A nudge moves a single Drama Die."
    if use.step and not 1 <= use.faces(action)[0] + use.step <= SIDES:
        return f"A {use.faces(action)[0]} cannot go {use.way}: dice do not wrap round."
    return None


def uses_of(action: Action, character: Character, ways: Sequence[Way]) -> Iterator[Use]:
    """Every legal use in these ways, but only one of those that differ just in which equal die they take."""
    for way in ways:
        places = range(len(action.pool(Use(character.id, way, ()).pool)))
        uses = (Use(character.id, way, dice) for count in places for dice in combinations(places, count + 1))
        legal = (use for use in uses if not why_not_use(action, character, use))
        yield from {tuple(sorted(use.faces(action))): use for use in legal}.values()


def obvious_dice(roller: Roller, *, hindering: bool) -> tuple[int, ...]:
    """The Personal Dice to reroll when none is named: those outside the set, or to hinder those in it."""
    faces = enumerate(roller.personal)
    dice = tuple(at for at, face in faces if (face == roller.match.face) == hindering)
    return dice or (tuple(range(len(roller.personal))) if hindering else ())


def resting_cliches(state: State) -> tuple[Spent, ...]:
    """Playing alone, what is spent stays so from one action to the next."""
    return state.action.spent if state.action else state.resting


def spent_in_sight(view: View[State], character: Character) -> tuple[Spent, ...]:
    """What has been spent in a character's action."""
    if view.desk.adventure:
        return resting_cliches(view.game)
    action = view.game.open_action
    return action.spent if action and action.roller(character.id) else ()
