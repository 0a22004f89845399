"""The table of Blowing Stuff Up: its panes, keys and forms."""

from collections.abc import Mapping

from matinee.games.bsu.moves.characters import EditCharacter, NewCharacter
from matinee.games.bsu.moves.cliches import Hinder, Reroll
from matinee.games.bsu.moves.injury import GiveKarma
from matinee.games.bsu.moves.looks import ShowBest
from matinee.games.bsu.moves.npcs import AddExtra, Reveal
from matinee.games.bsu.moves.results import Resolve, SetFaces, StageSetPiece
from matinee.games.bsu.moves.rolls import RollDamage, StartAction
from matinee.games.bsu.moves.scenery import AddPlace
from matinee.games.bsu.moves.solo import RollOn, Stand
from matinee.games.bsu.moves.stars import RaiseStars
from matinee.games.bsu.rules.sides import needs_tie_break
from matinee.games.bsu.state import State
from matinee.games.core.moves import Move
from matinee.games.core.refusals import Illegal
from screens.actions import Action
from screens.bsu.cast import Cast, CharacterSheet
from screens.bsu.stage import Dice
from screens.controller import Controller
from screens.forms.move_form import FormMaker
from screens.panes.panes import Panes
from screens.table.keys import is_player
from screens.table.screen import TableScreen


def _in_action(table: Controller[State]) -> bool:
    return bool(table.view.game.open_action)


def _between_actions(table: Controller[State]) -> bool:
    return not table.view.game.open_action


async def _resolve(table: Controller[State]) -> None:
    action = table.view.game.open_action
    if action and not needs_tie_break(action):
        await table.send(Resolve(seen=action.revision))
    else:
        table.open_form(Resolve)


class BlowingStuffUpScreen(TableScreen[State]):
    ACTIONS = (
        Action("a", "action", StartAction, when=_between_actions),
        Action("c", "Cliche", Reroll),
        Action("w", "hinder", Hinder),
        Action(
            "f2",
            "stand",
            Stand,
            lambda table: table.send(Stand()),
            when=lambda table: table.view.desk.adventure,
        ),
        Action("f2", "resolve", Resolve, _resolve),
        Action("f4", "Cliche", Reroll, when=is_player),
        Action("y", "best", ShowBest, lambda table: table.send(ShowBest())),
        Action("b", "set piece", StageSetPiece),
        Action("u", "damage", RollDamage, when=_between_actions),
        Action("t", "extra", AddExtra, when=_between_actions),
        Action("a", "secret action", StartAction, when=_in_action, in_footer=False),
        Action("u", "damage", RollDamage, when=_in_action, in_footer=False),
        Action("t", "extra", AddExtra, when=_in_action, in_footer=False),
        Action("e", "end the action, with a preview", Resolve, in_footer=False),
        Action("l", "say how real dice lie", SetFaces, in_footer=False),
        Action("p", "place", AddPlace, in_footer=False),
        Action("s", "edit the sheet", EditCharacter, in_footer=False),
        Action("C", "new character", NewCharacter, in_footer=False),
        Action("K", "Karma", GiveKarma, in_footer=False),
        Action("S", "a rising star", RaiseStars, in_footer=False),
        Action("R", "reveal", Reveal),
        Action(
            "ctrl+r",
            "start a roll",
            run=lambda table: table.send(RollOn()),
            when=lambda table: table.view.desk.adventure and _between_actions(table),
            in_footer=False,
            gives_way=True,
        ),
    )

    def make_panes(self) -> Panes[State]:
        return Panes(Cast(self.table), Dice(self.table), CharacterSheet(self.table))

    def forms(self) -> Mapping[type[Move], FormMaker]:
        from screens.bsu.forms import FORMS

        return FORMS

    def action_start_roll(self) -> None:
        """Only the Director starts an action. Any other roll is a Cliche's."""
        starts = self.table.view.me.gm and _between_actions(self.table)
        self.table.open_form(StartAction if starts else Reroll)

    def action_edit_selected(self) -> None:
        if scenery := self.table.view.game.scenery.get(self.table.selected or ""):
            raise Illegal(f"{scenery.name} is a {scenery.kind}, and has no sheet to edit.")
        self.table.open_form(EditCharacter)


SCREEN = BlowingStuffUpScreen
