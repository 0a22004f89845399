"""Bust: the list of its parts."""

from matinee.games.bust.events import EVENTS
from matinee.games.bust.moves import (
    challenges,
    characters,
    house,
    injury,
    jokers,
    looks,
    magic,
    npcs,
    plays,
    rewards,
    scenes,
    solo,
    surges,
    traits,
)
from matinee.games.bust.moves.kept_npcs import NPC_FORMAT
from matinee.games.bust.moves.numbers import numbers_of, set_number
from matinee.games.bust.prompts import prompt_for
from matinee.games.bust.rules.creation import checked, warnings_of
from matinee.games.bust.sheet import GUIDE, Budgets, Sheet
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.hand import OUTCOMES
from matinee.games.bust.state.table import BUSTER, State
from matinee.games.bust.text.sheets import sheet_sections
from matinee.games.bust.text.table import table_lines
from matinee.games.bust.upgrades import UPGRADES
from matinee.games.bust.view import view_for
from matinee.games.core.game import Game
from matinee.games.core.prompts import Step
from matinee.games.core.ready import ReadyMade
from matinee.games.core.sheet_format import SheetFormat
from matinee.games.core.turn import Turn


class Ready(ReadyMade[Sheet], frozen=True):
    threat: tuple[npcs.AddThreat, ...]

    def open(self, turn: Turn[State]) -> None:
        super().open(turn)
        for threat in self.threat:
            turn.play(threat)


class Bust(Game[State]):
    key = "bust"
    gm_title = BUSTER
    introduction = (
        "Say what your character does, and the Buster sets a challenge: a number of cards. Add up the "
        "cards and take off your traits. Under the bust value, usually 21, you narrate; over it, the Buster "
        "does. A King explodes (BOOM) and draws a card (+1). An Ace, dealt or played as a trick, takes out "
        "the highest card (×)."
    )
    gm_steps = (
        Step(plays.Play, "set a challenge and deal it"),
        Step(npcs.AddThreat, "put a threat on the table"),
    )
    player_steps = (Step(challenges.Propose, "try something risky"), Step(looks.ShowSheet, "read your sheet"))
    start = State()
    # In the order that help and completion list them.
    moves = (
        *plays.MOVES,
        looks.ShowOdds,
        *challenges.MOVES,
        *npcs.MOVES,
        characters.Retire,
        *injury.MOVES,
        *rewards.MOVES,
        *jokers.MOVES,
        *surges.MOVES,
        *magic.MOVES,
        looks.CountCards,
        *scenes.MOVES,
        house.House,
        characters.NewCharacter,
        characters.EditCharacter,
        traits.SetTrait,
        traits.SetFlaw,
        characters.RandomCharacter,
        characters.SaveSheet,
        looks.ShowSheet,
        looks.Suggest,
        *solo.MOVES,
    )
    events = EVENTS
    upgrades = UPGRADES
    sheets = SheetFormat(
        Sheet,
        GUIDE,
        lambda sheet: warnings_of(checked(sheet), Budgets()),
        characters.SaveSheet,
        sheet_sections,
    )
    ready_shape = Ready
    outcomes = OUTCOMES
    threat_move = npcs.AddThreat
    npc_format = NPC_FORMAT
    character_move = characters.NewCharacter
    award_rules = ("awards", "style", "issues")

    view = staticmethod(view_for)
    look = staticmethod(table_lines)
    prompt = staticmethod(prompt_for)
    narration = staticmethod(solo.narration)
    open_scene = staticmethod(scenes.open_scene)
    restore = staticmethod(npcs.restore)
    numbers = staticmethod(numbers_of)
    set_number = staticmethod(set_number)

    def wounds(self, character: Character) -> str:
        return character.health if character.condition.injury else ""

    def gist(self, text: str) -> str:
        last_sentence = text.rpartition(". ")[2]
        return text.removesuffix(f" {last_sentence}") if text.endswith(" narrates.") else text


GAME = Bust()
