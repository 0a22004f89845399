"""Which Cliches a character can draw on, and the uses that the dice allow."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from matinee.games.bsu.events import Way
from matinee.games.bsu.matching import SIDES, Faces
from matinee.games.bsu.state import DRAMA, Action, Member, Roller, Spent, State
from matinee.games.core.view import View
from matinee.text import counted, fold


class Cliche(NamedTuple):
    name: str
    # "Role", "own", "temporary", or the name of a Tool or of scenery.
    source: str
    holder: str
    # Only a character's own weakness sheds Karma.
    personal: bool = False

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
        return action.showing(self.pool, tuple(new.get(*die) for die in enumerate(action.pool(self.pool))))


def cliches_of(state: State, member: Member) -> list[Cliche]:
    sheet, id = member.sheet, member.id
    return [
        *(Cliche(name, "own", id, personal=True) for name in sheet.cliches),
        Cliche(sheet.role, "Role", id, personal=True),
        *(Cliche(name, "temporary", id, personal=True) for name in member.temporary),
        *(Cliche(name, tool.name, id) for tool in sheet.tools for name in tool.cliches),
        *(
            Cliche(name, each.name, each.id if each.kind == "vehicle" else id)
            for each in state.scenery.values()
            if not each.crew or id in each.crew
            for name in each.cliches
        ),
    ]


def unspent(state: State, member: Member, *, hindering: bool) -> list[Cliche]:
    spent = state.open_action.spent if state.open_action else ()
    return [each for each in cliches_of(state, member) if each.spending(hindering=hindering) not in spent]


def within_reach(view: View[State], *, hindering: bool) -> list[Member]:
    """Whose Cliches I may play: my own characters', and against their opponents, those opponents' too."""
    action = view.game.open_action
    rollers = action.rollers if action else ()
    my_sides = {each.side for each in rollers if view.me.runs(each.id)}
    reached = (each for each in rollers if view.me.runs(each.id) or (hindering and my_sides - {each.side}))
    return [view.game.cast[each.id] for each in reached if each.personal and not view.game.cast[each.id].dead]


def next_to_play(view: View[State], *, hindering: bool = False) -> Member | None:
    """Whose dice I most likely mean: whoever I act as or has priority, or to hinder, whoever leads."""
    action = view.game.open_action
    reach = {each.id: each for each in within_reach(view, hindering=hindering)}
    if action is None:
        return None
    likely = [each.id for each in (action.leaders if hindering else action.priority)]
    order = (*likely, view.me.acting, *reach) if hindering else (view.me.acting, *likely, *reach)
    members = [reach[id] for id in order if id in reach]
    members.sort(key=lambda each: hindering and each.id in view.me.characters)
    able = [each for each in members if unspent(view.game, each, hindering=hindering)]
    return next(iter(able or members), None)


def why_not_use(action: Action, member: Member, use: Use) -> str | None:
    if use.pool == DRAMA and not action.drama:
        return "A damage roll has no Drama Dice."
    if use.pool == DRAMA and not member.stars:
        return f"{member.name} has no stars, and so can reroll only Personal Dice."
    if not use.dice:
        return "Choose at least one die."
    if use.way == "drama" and len(use.dice) > member.stars:
        most = counted(member.stars, "Drama Die", "Drama Dice")
        return f"{member.name} has {counted(member.stars, 'star')}, and so can reroll {most} at most."
    if use.step and len(use.dice) > 1:
        return "A nudge moves a single Drama Die."
    if use.step and not 1 <= use.faces(action)[0] + use.step <= SIDES:
        return f"A {use.faces(action)[0]} cannot go {use.way}: dice do not wrap round."
    return None


def uses_of(action: Action, member: Member, ways: Sequence[Way]) -> Iterator[Use]:
    """Every legal use in these ways, but only one of those that differ just in which equal die they take."""
    for way in ways:
        places = range(len(action.pool(Use(member.id, way, ()).pool)))
        uses = (Use(member.id, way, dice) for count in places for dice in combinations(places, count + 1))
        legal = (use for use in uses if not why_not_use(action, member, use))
        yield from {tuple(sorted(use.faces(action))): use for use in legal}.values()


def obvious_dice(roller: Roller, *, hindering: bool) -> tuple[int, ...]:
    """The Personal Dice to reroll when none is named: those outside the set, or to hinder those in it."""
    faces = enumerate(roller.personal)
    dice = tuple(at for at, face in faces if (face == roller.match.face) == hindering)
    return dice or (tuple(range(len(roller.personal))) if hindering else ())
