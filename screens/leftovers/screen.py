"""A Leftovers table: its keys, its panes and its forms."""

from collections.abc import Mapping

from matinee.games.core.moves import Move
from matinee.games.leftovers.moves.belongings import MakeBond, Mark, TakeGraft, TakeTool
from matinee.games.leftovers.moves.calls import CallRoll
from matinee.games.leftovers.moves.characters import EditCharacter, NewCharacter, RandomCharacter
from matinee.games.leftovers.moves.npcs import AddThreat, Reveal
from matinee.games.leftovers.moves.rolls import MakeRoll
from matinee.games.leftovers.state import State
from screens.actions import Action
from screens.controller import Controller
from screens.forms.move_form import FormMaker
from screens.leftovers.cast import Survivors, SurvivorSheet, my_selected
from screens.leftovers.stage import Dice
from screens.panes.panes import Panes
from screens.table.keys import is_player
from screens.table.screen import TableScreen


def _has_own(table: Controller[State]) -> bool:
    return my_selected(table) is not None


class LeftoversScreen(TableScreen[State]):
    ACTIONS = (
        Action("c", "roll", MakeRoll, when=_has_own),
        Action("f2", "roll", MakeRoll, when=lambda table: _has_own(table) and is_player(table)),
        Action("a", "ask", CallRoll),
        Action("t", "threat", AddThreat),
        Action("w", "wound", Mark),
        Action("G", "graft", TakeGraft),
        Action("p", "new survivor", NewCharacter, in_footer=False),
        Action("P", "random survivor", RandomCharacter, when=lambda table: not table.view.mine),
        Action("P", "random survivor", RandomCharacter, in_footer=False),
        Action("s", "sheet", EditCharacter),
        Action("e", "edit", EditCharacter, in_footer=False, gives_way=True),
        Action("b", "bond", MakeBond, in_footer=False),
        Action("i", "tool", TakeTool, in_footer=False),
        Action("R", "reveal", Reveal, in_footer=False),
    )

    def make_panes(self) -> Panes[State]:
        return Panes(Survivors(self.table), Dice(self.table), SurvivorSheet(self.table))

    def forms(self) -> Mapping[type[Move], FormMaker]:
        from screens.leftovers.forms import FORMS

        return FORMS

    def action_start_roll(self) -> None:
        self.table.open_form(MakeRoll)

    def action_edit_selected(self) -> None:
        self.table.open_form(EditCharacter)


SCREEN = LeftoversScreen
