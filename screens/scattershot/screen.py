"""Scattershot's panes, keys and forms."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from matinee.games.core.moves import Move
from matinee.games.core.view import View
from matinee.games.scattershot.moves.bargains import Buy, Sell
from matinee.games.scattershot.moves.characters import EditCharacter, NewCharacter
from matinee.games.scattershot.moves.checks import Attack, Check, Resist
from matinee.games.scattershot.moves.fields import characters_of
from matinee.games.scattershot.moves.flurries import Continue, StartFlurry
from matinee.games.scattershot.moves.house import SetHouse
from matinee.games.scattershot.moves.junctures import Describe, description_from
from matinee.games.scattershot.moves.mechanical_play import Pass, StartFight
from matinee.games.scattershot.moves.npcs import AddExtra
from matinee.games.scattershot.moves.residuals import SetResidual
from matinee.games.scattershot.rules.junctures import juncture_in_hand
from matinee.games.scattershot.state import State
from matinee.games.scattershot.text.rolls import TITLES
from screens.actions import Action
from screens.controller import Controller
from screens.dialogs.dialog import Reader
from screens.forms.move_form import FormMaker
from screens.panes.panes import Panes
from screens.scattershot.cast import Cast, RatingsSheet
from screens.scattershot.stage import Dice
from screens.table.screen import TableScreen


def _runs_someone(table: Controller[State]) -> bool:
    return bool(characters_of(table.view, mine=True))


def _engaged(table: Controller[State]) -> bool:
    return not Resist.barred(table.view)


def _free_to_roll(table: Controller[State]) -> bool:
    return _runs_someone(table) and not _engaged(table)


def _in_my_flurry(table: Controller[State]) -> bool:
    return not Continue.barred(table.view)


class ScattershotScreen(TableScreen[State]):
    ACTIONS = (
        Action("c", "resist", Resist, when=_engaged),
        Action("f2", "resist", Resist, when=_engaged, in_footer=False),
        Action("c", "check", Check, when=lambda table: _free_to_roll(table) and table.view.me.gm),
        Action("f2", "check", Check, when=lambda table: _free_to_roll(table) and not table.view.me.gm),
        Action("c", "check", Check, when=lambda table: not table.view.me.gm, in_footer=False),
        Action("f2", "check", Check, when=lambda table: table.view.me.gm, in_footer=False),
        Action("a", "attack", Attack, when=_free_to_roll),
        Action("f4", "attack", Attack, when=lambda table: _free_to_roll(table) and not table.view.me.gm),
        Action(
            "a", "add a character", NewCharacter, when=lambda table: not _runs_someone(table), in_footer=False
        ),
        Action("w", "describe", Describe),
        Action("l", "next part", Continue, when=_in_my_flurry),
        Action("l", "flurry", StartFlurry, when=lambda table: not _in_my_flurry(table)),
        Action("p", "pass", Pass),
        Action("b", "buy", Buy),
        Action("y", "sell", Sell),
        Action("t", "extra", AddExtra),
        Action("s", "sheet", run="open_sheet", when=lambda table: table.view.cast),
        Action("e", "edit a sheet", EditCharacter, in_footer=False),
        Action("A", "add a character", NewCharacter, in_footer=False),
        Action("F", "start a fight", StartFight, in_footer=False),
        Action("R", "Residual modifier", SetResidual, in_footer=False),
        Action("H", "threshold and house rules", SetHouse, in_footer=False),
    )
    line_kinds: ClassVar[Mapping[type[Move], str]] = {Describe: "a description"}

    def make_panes(self) -> Panes[State]:
        return Panes(Cast(self.table), Dice(self.table), RatingsSheet(self.table))

    def forms(self) -> Mapping[type[Move], FormMaker]:
        from screens.scattershot.forms import FORMS

        return FORMS

    def invitation(self, view: View[State]) -> str:
        owed = juncture_in_hand(view)
        return f"Describe the {TITLES[owed[1].outcome]}" if owed and description_from(view, "") else ""

    def action_start_roll(self) -> None:
        self.table.open_form(Resist if _engaged(self.table) else Check)

    def action_edit_selected(self) -> None:
        self.table.open_form(EditCharacter)

    def action_open_sheet(self) -> None:
        sheet = partial(self.panes.sheet.sheet, self.table.view, self.panes.cast.cursor)
        self.table.open(Reader(sheet(self.size.width).title, lambda width: sheet(width).lines))


SCREEN = ScattershotScreen
