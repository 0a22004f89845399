"""Scattershot: the list of its parts."""

from matinee.games.core.game import Game
from matinee.games.core.prompts import Step
from matinee.games.core.ready import ReadyMade
from matinee.games.core.seats import EVERYONE
from matinee.games.core.sheet_format import SheetFormat
from matinee.games.core.turn import Turn
from matinee.games.scattershot.events import EVENTS, HouseSet, StageCleared
from matinee.games.scattershot.moves import (
    bargains,
    characters,
    checks,
    flurries,
    house,
    junctures,
    looks,
    mechanical_play,
    npcs,
    residuals,
    solo_hero,
)
from matinee.games.scattershot.moves.kept_npcs import NPC_FORMAT
from matinee.games.scattershot.moves.numbers import numbers_of, set_number
from matinee.games.scattershot.prompts import prompt_for
from matinee.games.scattershot.rules.creation import checked, warnings_of
from matinee.games.scattershot.sheet import GUIDE, Sheet
from matinee.games.scattershot.state import OUTCOMES, Character, House, State
from matinee.games.scattershot.text.sheets import sheet_sections
from matinee.games.scattershot.text.table import table_lines
from matinee.games.scattershot.upgrades import UPGRADES
from matinee.games.scattershot.view import view_for

_FAMILIES = (
    checks,
    flurries,
    bargains,
    junctures,
    mechanical_play,
    npcs,
    residuals,
    characters,
    house,
    looks,
    solo_hero,
)


class Ready(ReadyMade[Sheet], frozen=True):
    extra: tuple[Sheet, ...]
    hidden: tuple[Sheet, ...]

    def open(self, turn: Turn[State]) -> None:
        for sheet in (*self.extra, *self.hidden):
            npcs.add_extra(turn, sheet, hidden=sheet in self.hidden)
        super().open(turn)


class Scattershot(Game[State]):
    key = "scattershot"
    gm_title = "GM"
    introduction = (
        "Say what your character does, and check a Rating: take 2d10 off it, and 0 or more succeeds. That "
        "number is the MIB. If someone resists, their MIB comes off yours. Buy a near miss with concessions, "
        "and sell spare points. At the threshold, usually 7, the story turns. In a fight, ● is an action "
        "left, × one Forfeited to defend, and ▲ Combat Advantage. Our text of the game is partial, so your "
        "table supplies Stats, abilities, modifiers and wounds."
    )
    gm_steps = (Step(checks.Check, "roll against a Rating"), Step(checks.Attack, "start a fight with a blow"))
    player_steps = (Step(checks.Check, "roll to try something"), Step(checks.Attack, "attack someone"))
    npc_noun = "extra"
    start = State()
    moves = tuple(move for family in _FAMILIES for move in family.MOVES)
    events = EVENTS
    upgrades = UPGRADES
    sheets = SheetFormat(
        Sheet, GUIDE, lambda sheet: warnings_of(checked(sheet)), characters.SaveSheet, sheet_sections
    )
    ready_shape = Ready
    outcomes = OUTCOMES
    award_rules = ("ratings",)
    threat_move = npcs.AddExtra
    npc_format = NPC_FORMAT
    character_move = characters.NewCharacter

    view = staticmethod(view_for)
    look = staticmethod(table_lines)
    narration = staticmethod(junctures.description_from)
    prompt = staticmethod(prompt_for)
    restore = staticmethod(npcs.restore)
    numbers = staticmethod(numbers_of)
    set_number = staticmethod(set_number)

    def found(self, turn: Turn[State]) -> None:
        turn.emit(HouseSet(House(defender_blow=True)), EVERYONE)

    def open_scene(self, turn: Turn[State]) -> None:
        turn.emit(StageCleared(), EVERYONE)

    def wounds(self, character: Character) -> str:
        return ", ".join(f"{each.name} {each.amount}" for each in character.residuals if each.amount < 0)


GAME = Scattershot()
