"""Leftovers: the list of its parts."""

from matinee.games.core.game import Game
from matinee.games.core.prompts import Step
from matinee.games.core.ready import ReadyMade
from matinee.games.core.seats import EVERYONE
from matinee.games.core.sheet_format import SheetFormat
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.leftovers.events import EVENTS, StageCleared
from matinee.games.leftovers.moves import belongings, calls, characters, looks, npcs, rolls, solo
from matinee.games.leftovers.moves.kept_npcs import NPC_FORMAT
from matinee.games.leftovers.moves.numbers import numbers_of, set_number
from matinee.games.leftovers.prompts import prompt_for
from matinee.games.leftovers.rules.creation import checked, warnings_of
from matinee.games.leftovers.sheet import GUIDE, Sheet
from matinee.games.leftovers.state import OUTCOMES, Character, State
from matinee.games.leftovers.text.sheets import sheet_sections
from matinee.games.leftovers.text.table import table_lines
from matinee.games.leftovers.upgrades import UPGRADES
from matinee.games.leftovers.view import view_for


class Ready(ReadyMade[Sheet], frozen=True):
    threat: tuple[npcs.AddThreat, ...]

    def open(self, turn: Turn[State]) -> None:
        for threat in self.threat:
            turn.play(threat)
        # Last, so that the opening is what a newcomer reads first.
        super().open(turn)


class Leftovers(Game[State]):
    key = "leftovers"
    gm_title = "GM"
    introduction = (
        "To do something, roll a Trait die and a Nature die, with any Bond, Tool or Graft that helps, "
        "and try to meet the GM's Target. Matinee has only the basics of Leftovers, so your table "
        "supplies Targets, harm and the rest."
    )
    gm_steps = (
        Step(calls.CallRoll, "ask a player for a roll"),
        Step(rolls.MakeRoll, "roll for anyone yourself"),
    )
    player_steps = (Step(rolls.MakeRoll, "roll to try something"), Step(looks.ShowSheet, "read your sheet"))
    start = State()
    moves = (
        *rolls.MOVES,
        *calls.MOVES,
        *characters.MOVES,
        *belongings.MOVES,
        *npcs.MOVES,
        *looks.MOVES,
        *solo.MOVES,
    )
    events = EVENTS
    award_rules = ("grafts",)
    upgrades = UPGRADES
    sheets = SheetFormat(
        Sheet, GUIDE, lambda sheet: warnings_of(checked(sheet)), characters.SaveSheet, sheet_sections
    )
    ready_shape = Ready
    outcomes = OUTCOMES
    threat_move = npcs.AddThreat
    npc_format = NPC_FORMAT
    character_move = characters.NewCharacter

    view = staticmethod(view_for)
    look = staticmethod(table_lines)
    prompt = staticmethod(prompt_for)
    numbers = staticmethod(numbers_of)
    set_number = staticmethod(set_number)

    def sheet_of(self, view: View[State], character: str) -> Sheet:
        return view.game.characters[character].written

    def open_scene(self, turn: Turn[State]) -> None:
        turn.emit(StageCleared(), EVERYONE)

    def wounds(self, character: Character) -> str:
        whole = character.sheet.counters
        lowered = [(name, now) for name, now in character.marks.items() if now < whole.get(name, now)]
        return ", ".join(f"{name} {now} of {whole[name]}" for name, now in lowered)


GAME = Leftovers()
