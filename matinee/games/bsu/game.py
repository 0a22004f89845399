"""Blowing Stuff Up: the list of its parts."""

from matinee.games.bsu.events import EVENTS
from matinee.games.bsu.moves import (
    belongings,
    characters,
    cliches,
    house,
    injury,
    looks,
    npcs,
    results,
    rolls,
    scenery,
    scenes,
    solo,
    stars,
)
from matinee.games.bsu.moves.kept_npcs import NPC_FORMAT
from matinee.games.bsu.moves.numbers import numbers_of, set_number
from matinee.games.bsu.prompts import prompt_for
from matinee.games.bsu.rules.creation import checked, warnings_of
from matinee.games.bsu.sheet import GUIDE, Sheet
from matinee.games.bsu.state import DAMAGE_OUTCOMES, OUTCOMES, Character, State
from matinee.games.bsu.text.sheets import sheet_sections
from matinee.games.bsu.text.table import table_lines
from matinee.games.bsu.upgrades import UPGRADES
from matinee.games.bsu.view import default_actor, view_for
from matinee.games.core.events import Said
from matinee.games.core.game import Game
from matinee.games.core.prompts import Step
from matinee.games.core.ready import ReadyMade
from matinee.games.core.seats import EVERYONE
from matinee.games.core.sheet_format import SheetFormat
from matinee.games.core.turn import Turn


class Ready(ReadyMade[Sheet], frozen=True):
    extra: tuple[npcs.AddExtra, ...]
    place: scenery.AddPlace

    def open(self, turn: Turn[State]) -> None:
        turn.open_scene(self.scene)
        for move in (*self.extra, self.place):
            turn.play(move)
        # Done last, so that the opening text is what a newcomer sees first.
        turn.emit(Said(turn.rules.gm_title, self.opening), EVERYONE)


class BlowingStuffUp(Game[State]):
    key = "bsu"
    gm_title = "Director"
    introduction = (
        "Everyone shares the Drama Dice and has two Personal Dice. Three alike is a success. "
        "Act out a Cliche to reroll or nudge dice; let one work against you to shed Karma. "
        "The Director starts each action and ends it."
    )
    gm_steps = (
        Step(rolls.StartAction, "start an action: all roll"),
        Step(results.Resolve, "end it, once Cliches are played"),
    )
    player_steps = (
        Step(cliches.Reroll, "play a Cliche to reroll dice"),
        Step(looks.ShowSheet, "read your sheet"),
    )
    npc_noun = "extra"
    start = State()
    moves = (
        *rolls.MOVES,
        *cliches.MOVES,
        *results.MOVES,
        *injury.MOVES,
        *characters.MOVES,
        *npcs.MOVES,
        *belongings.MOVES,
        *scenery.MOVES,
        *stars.MOVES,
        *scenes.MOVES,
        *house.MOVES,
        *solo.MOVES,
        *looks.MOVES,
    )
    events = EVENTS
    award_rules = ("stars", "tools")
    upgrades = UPGRADES
    sheets = SheetFormat(
        Sheet, GUIDE, lambda sheet: warnings_of(checked(sheet)), characters.SaveSheet, sheet_sections
    )
    ready_shape = Ready
    outcomes = (*OUTCOMES, *DAMAGE_OUTCOMES)
    threat_move = npcs.AddExtra
    npc_format = NPC_FORMAT
    scenery_moves = (scenery.AddPlace, scenery.AddVehicle, scenery.AddTask)
    character_move = characters.NewCharacter

    view = staticmethod(view_for)
    default_actor = staticmethod(default_actor)
    look = staticmethod(table_lines)
    prompt = staticmethod(prompt_for)
    open_scene = staticmethod(scenes.strike_set)
    numbers = staticmethod(numbers_of)
    set_number = staticmethod(set_number)

    def wounds(self, character: Character) -> str:
        if not character.able:
            return "dead" if character.dead else "out of action"
        return f"Karma {character.karma}" if character.karma else ""


GAME = BlowingStuffUp()
