"""The moves by which someone alone goes from scene to scene."""

from typing import Annotated

from msgspec.structs import replace

from matinee.commands.moves.solo.consequences import follow_scene
from matinee.commands.moves.solo.epilogue import tell_epilogue
from matinee.commands.moves.solo.house import NOT_SOLO, as_house, change_adventure
from matinee.commands.moves.solo.scenes import close_scene, filled_scene, open_scene
from matinee.commands.moves.solo.starting import open_adventure
from matinee.commands.moves.solo.trying import TROUBLE
from matinee.commands.moves.solo.ways import offer_ways, own_scene, take_way
from matinee.games.core.adventure import FINAL_ACT, WayOn
from matinee.games.core.kinds import Name, Number
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.solo import adventure_in
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted


def _tell_aftermath(turn: Turn) -> None:
    adventure = adventure_in(turn)
    assert adventure.taken is not None
    if adventure.over:
        tell_epilogue(turn)
    else:
        follow_scene(turn, adventure.taken)
        offer_ways(turn, adventure.taken.scene)


def _not_between_scenes(view: View) -> str | None:
    adventure = view.desk.adventure
    if adventure is None:
        return NOT_SOLO
    if adventure.now:
        return "This scene is not over yet. /withdraw gives it up."
    if adventure.over and not adventure.aftermath_due:
        return "The tale is over. /sequel starts the next."
    if not adventure.hero:
        return "There is no hero yet. /character builds one, /import brings one in, and /hero deals one."
    absent = not adventure.over and all(each.id != adventure.hero for each in view.cast)
    return f"{adventure.hero_name} has left the story. /undo brings them back." if absent else None


class Aftermath(Move, frozen=True):
    """After a scene of a solo game, hear what comes of it and the ways on. After the last, the epilogue."""

    word = "aftermath"

    @classmethod
    def barred(cls, view: View) -> str | None:
        adventure = view.desk.adventure
        due = adventure and adventure.aftermath_due and adventure.clock_size
        return _not_between_scenes(view) or (
            None if due else "There is nothing more to tell. /onward goes on."
        )

    def decide(self, turn: Turn) -> None:
        with as_house(turn):
            _tell_aftermath(turn)


class Onward(Move, frozen=True):
    """Go on to the next scene of a solo game, by the first of the ways on or by the one numbered."""

    word = "onward"
    example = "/onward 2"
    way: Annotated[int, Arg(Number(1, 9, "The way"))] = 1

    @classmethod
    def barred(cls, view: View) -> str | None:
        return _not_between_scenes(view)

    def decide(self, turn: Turn) -> None:
        adventure = adventure_in(turn)
        with as_house(turn):
            if adventure.to_come:
                change_adventure(turn, to_come=adventure.to_come[1:])
                open_scene(turn, WayOn("lead", filled_scene(turn, adventure.to_come[0])))
            elif not adventure.ends:
                open_adventure(turn)
            elif adventure.over:
                tell_epilogue(turn)
            else:
                take_way(turn, self._chosen(turn))

    def _chosen(self, turn: Turn) -> WayOn:
        if adventure_in(turn).aftermath_due:
            _tell_aftermath(turn)
        ways = adventure_in(turn).ways
        if self.way > len(ways):
            raise Illegal(f"There is no way {self.way}: you have {counted(len(ways), 'way')} on.")
        return ways[self.way - 1]


class Venture(Move, frozen=True):
    """Go on by a way of your own, for a lead or as the finale."""

    word = "venture"
    example = "/venture Rob the depot against the guards"
    title: Annotated[str, Arg(Name("TITLE"), "what you set out to do")]
    foe: Annotated[str, Arg(Name(), "who or what is in the way", key="against")] = ""
    kind: Annotated[str, Arg(TROUBLE, "the kind of trouble; with none, it is dealt", key="kind")] = ""

    @classmethod
    def barred(cls, view: View) -> str | None:
        adventure = view.desk.adventure
        return _not_between_scenes(view) or (
            None
            if adventure and adventure.ways
            else "No ways on are offered now. /aftermath or /onward goes on."
        )

    def decide(self, turn: Turn) -> None:
        adventure = adventure_in(turn)
        with as_house(turn):
            if adventure.ways[0].purpose == "finale":
                scene = own_scene(turn, self.title, self.kind, self.foe or adventure.goal.villain)
                take_way(turn, WayOn("finale", replace(scene, act=FINAL_ACT)))
            else:
                take_way(turn, WayOn("lead", own_scene(turn, self.title, self.kind, self.foe)))


class Withdraw(Move, frozen=True):
    """Give up this scene of a solo game, and count it as lost."""

    word = "withdraw"

    @classmethod
    def barred(cls, view: View) -> str | None:
        adventure = view.desk.adventure
        return None if adventure and adventure.now else "No scene of a solo game is in play."

    def decide(self, turn: Turn) -> None:
        with as_house(turn):
            close_scene(turn, "lost")
