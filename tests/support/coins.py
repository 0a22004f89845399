"""A tiny game, for testing the frame apart from any real one."""

from typing import Annotated

from msgspec import Struct, field
from msgspec.structs import replace

from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.events import Event
from matinee.games.core.game import Game
from matinee.games.core.game_state import GameState
from matinee.games.core.kinds import Flag, Many, Name, Number, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.numbers import ConsoleNumber
from matinee.games.core.seats import EVERYONE, GM_ONLY, CastEntry
from matinee.games.core.story import Line


class Gambler(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    coins: int
    hidden: bool


class Purses(GameState, frozen=True):
    gamblers: dict[str, Gambler] = field(default_factory=dict)

    def cast(self):
        return [
            CastEntry(id, each.name, GM_ONLY if each.hidden else EVERYONE)
            for id, each in self.gamblers.items()
        ]


class Entered(Event, frozen=True, tag="coins.entered"):
    gambler: Gambler

    def apply(self, state):
        return Purses(state.gamblers | {self.gambler.id: self.gambler})

    def lines(self):
        return [Line("note", f"{self.gambler.name} has {self.gambler.coins}.")]


class Enter(Move, frozen=True):
    """Bring in a gambler."""

    word = "enter"
    name: Annotated[str, Arg(Name())]
    coins: Annotated[int, Arg(Number(0, 9, "Coins"), "to start with", key="coins")] = 0
    hidden: Annotated[bool, Arg(Flag(), key="hidden")] = False

    def decide(self, turn):
        turn.check_name(self.name)
        gambler = Gambler(turn.new_id(), self.name, self.coins, self.hidden)
        turn.emit(Entered(gambler), GM_ONLY if self.hidden else EVERYONE)
        turn.claim(gambler.id)


class Toss(Move, frozen=True):
    """Roll a die for each gambler: 4 or more wins a coin, and a 6 rolls again."""

    word = "toss"
    who = Who.GM
    draws = True
    gamblers: Annotated[tuple[str, ...], Arg(Many(ANY_CHARACTER))]
    mood: Annotated[str, Arg(Words("mood", ("calm", "wild")), bare=True)] = "calm"

    def decide(self, turn):
        for gambler in map(turn.state.gamblers.get, self.gamblers):
            total = shown = turn.chance.die(6, gambler.name)
            while shown == 6:
                shown = turn.chance.die(6, gambler.name)
                total += shown
            won = turn.verdict(gambler.name, "win" if total >= 4 else "loss") == "win"
            audience = GM_ONLY if gambler.hidden else EVERYONE
            turn.emit(Entered(replace(gambler, coins=gambler.coins + won)), audience)


class Coins(Game):
    key = "bust"
    gm_title = "Banker"
    moves = (Enter, Toss)
    events = (Entered,)
    outcomes = ("win", "loss")
    threat_move = Enter

    start = Purses()

    def view(self, state, viewer):
        return Purses({id: each for id, each in state.gamblers.items() if viewer.gm or not each.hidden})

    def look(self, view):
        return [f"{each.name}: {each.coins}" for each in view.game.gamblers.values()]

    def numbers(self, view):
        return [
            ConsoleNumber(each.id, each.name, "coins", each.coins, 0, 99)
            for each in view.game.gamblers.values()
        ]

    def set_number(self, turn, figure, value):
        turn.emit(Entered(replace(turn.state.gamblers[figure.owner], coins=value)), EVERYONE)


COINS = Coins()
