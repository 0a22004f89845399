"""Bust's panes, keys and forms."""

from collections.abc import Mapping
from typing import ClassVar

from matinee.games.bust.moves.challenges import Propose
from matinee.games.bust.moves.characters import EditCharacter, NewCharacter
from matinee.games.bust.moves.house import House
from matinee.games.bust.moves.injury import Heal, Injure
from matinee.games.bust.moves.jokers import PlayJoker
from matinee.games.bust.moves.npcs import AddThreat
from matinee.games.bust.moves.plays import Play
from matinee.games.bust.moves.rewards import Award, Buy
from matinee.games.bust.moves.solo import Describe
from matinee.games.bust.moves.surges import Vent
from matinee.games.bust.state.characters import Threat
from matinee.games.bust.state.table import State
from matinee.games.core.moves import Move
from matinee.games.core.view import View
from screens.actions import Action
from screens.bust.cast import Cast, CharacterSheet, sheet_of
from screens.bust.stage import Cards
from screens.controller import Controller
from screens.dialogs.dialog import Reader
from screens.forms.move_form import FormMaker
from screens.panes.panes import Panes
from screens.table.keys import is_gm, is_player
from screens.table.screen import TableScreen


def _read_sheet(table: Controller[State]) -> None:
    title = sheet_of(table.view.game, table.selected, 76).title
    table.open(Reader(title, lambda width: sheet_of(table.view.game, table.selected, width).lines))


def _threat_to_edit(table: Controller[State]) -> Threat | None:
    return table.view.game.threats.get(table.selected or "") if is_gm(table) else None


class BustScreen(TableScreen[State]):
    CSS_PATH = "bust.tcss"
    ACTIONS = (
        Action("c", "challenge", Play, when=is_gm),
        Action("c", "challenge", Propose, when=is_player, in_footer=False),
        Action("f2", "challenge", Propose, when=is_player),
        Action("f2", "challenge", Play, when=is_gm, in_footer=False),
        Action("a", "add a character", NewCharacter, when=lambda table: not table.view.mine, in_footer=False),
        Action("t", "threat", AddThreat),
        Action("w", "award", Award),
        Action("p", "power up", Vent),
        Action("J", "Joker", PlayJoker),
        Action("b", "buy", Buy),
        Action("s", "sheet", run=_read_sheet, when=lambda table: table.view.cast),
        Action("i", "injure", Injure, in_footer=False),
        Action("H", "heal", Heal, in_footer=False),
        Action("a", "add a character", NewCharacter, when=lambda table: table.view.mine, in_footer=False),
        Action("e", "edit a sheet", EditCharacter, "edit_selected", in_footer=False),
        Action(
            "e", "edit a threat", run="edit_selected", when=_threat_to_edit, in_footer=False, gives_way=True
        ),
        Action("u", "house rules", House, in_footer=False),
    )
    line_kinds: ClassVar = {Describe: "narration, for style"}
    _last_play: object = None

    def make_panes(self) -> Panes[State]:
        return Panes(Cast(self.table), Cards(self.table), CharacterSheet(self.table))

    def forms(self) -> Mapping[type[Move], FormMaker]:
        from screens.bust.forms import FORMS

        return FORMS

    def action_start_roll(self) -> None:
        self.table.open_form(Play if is_gm(self.table) else Propose)

    def action_edit_selected(self) -> None:
        if threat := _threat_to_edit(self.table):
            from screens.bust.forms.threat import ThreatEditor

            self.table.open(ThreatEditor(self.table, threat))
        else:
            self.table.open_form(EditCharacter)

    def show_view(self, view: View[State]) -> None:
        """After a play of my own making, the cursor rests on whoever made it, for the next key to act on."""
        play, last = view.game.play, view.last_move
        is_mine = last and last.person == view.me.person and not view.undone_move
        if play and play is not self._last_play and is_mine:
            self.table.selected = play.challenge.character
        self._last_play = play
        super().show_view(view)


SCREEN = BustScreen
