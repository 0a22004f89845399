"""The table of Blowing Stuff Up: its panes, keys and forms."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from matinee.games.bsu.moves.characters import EditCharacter, NewCharacter
from matinee.games.bsu.moves.cliches import Hinder, Nudge, Reroll
from matinee.games.bsu.moves.injury import GiveKarma
from matinee.games.bsu.moves.looks import ShowBest
from matinee.games.bsu.moves.npcs import AddExtra, Reveal
from matinee.games.bsu.moves.results import Resolve, SetFaces, StageSetPiece
from matinee.games.bsu.moves.rolls import RollDamage, StartAction
from matinee.games.bsu.moves.scenery import AddPlace
from matinee.games.bsu.moves.solo import Stand
from matinee.games.bsu.moves.stars import RaiseStars
from matinee.games.bsu.rules.sides import needs_tie_break
from matinee.games.bsu.state import State
from matinee.games.core.moves import Move
from matinee.games.core.view import View
from screens.bsu.cast import cast_rows, sheet_pane
from screens.bsu.stage import stage_of
from screens.game import Action, CastRow, FormMaker, GameScreen, Pane, lazy_form
from screens.table.chair import Chair

# Three rows of small dice with a line between them, and the pane's border.
_SMALL_TABLE = 13
_LEAST_STORY = 5


def _in_action(chair: Chair[State]) -> bool:
    return bool(chair.view.game.open_action)


def _between_actions(chair: Chair[State]) -> bool:
    return not chair.view.game.open_action


async def _resolve(chair: Chair[State]) -> None:
    action = chair.view.game.open_action
    if action and not needs_tie_break(action):
        await chair.send(Resolve(seen=action.revision))
    else:
        chair.open_form(Resolve)


class BlowingStuffUpScreen(GameScreen[State]):
    introduction = (
        "Everyone shares the Drama Dice and has two Personal Dice. Three alike is a success. "
        "Act out a Cliche to reroll or nudge dice; let one work against you to shed Karma. "
        "The Director starts each action and ends it."
    )
    actions = (
        Action("a", "action", StartAction, when=_between_actions),
        Action("c", "Cliche", Reroll),
        Action("w", "hinder", Hinder),
        Action(
            "f2",
            "stand",
            Stand,
            lambda chair: chair.send(Stand()),
            when=lambda chair: chair.view.desk.adventure,
        ),
        Action("f2", "resolve", Resolve, _resolve),
        Action("f4", "Cliche", Reroll, when=lambda chair: not chair.view.me.gm),
        Action("y", "best", ShowBest, lambda chair: chair.send(ShowBest())),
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
    )
    forms: Mapping[type[Move], FormMaker] = MappingProxyType(
        {
            StartAction: lazy_form("screens.bsu.forms", "ActionForm"),
            RollDamage: lazy_form("screens.bsu.forms", "DamageForm"),
            Resolve: lazy_form("screens.bsu.forms", "ResolveForm"),
            StageSetPiece: lazy_form("screens.bsu.forms", "SetPieceForm"),
            Reroll: lazy_form("screens.bsu.cliche_box", "ClicheBox"),
            Nudge: lazy_form("screens.bsu.cliche_box", "ClicheBox"),
            Hinder: lazy_form("screens.bsu.cliche_box", "hindering_box"),
            NewCharacter: lazy_form("screens.bsu.character_form", "new_form"),
            EditCharacter: lazy_form("screens.bsu.character_form", "edit_form"),
        }
    )

    def cast(self, view: View[State], width: int) -> Sequence[CastRow]:
        return cast_rows(view, width)

    def stage(self, view: View[State], width: int, height: int) -> Pane:
        return stage_of(view, width, height, self.chair.progress)

    def stage_height(self, view: View[State], width: int, height: int) -> int:
        usual = super().stage_height(view, width, height)
        return max(usual, *(rows for rows in (0, _SMALL_TABLE) if rows + _LEAST_STORY <= height))

    def sheet(self, view: View[State], selected: str | None, width: int) -> Pane:
        return sheet_pane(view, selected, width)

    def animates(self, before: View[State], after: View[State]) -> bool:
        was, now = before.game.action, after.game.action
        if after.game.set_piece:
            return after.game.set_piece != before.game.set_piece
        return bool(now and now.changed and (was is None or was.revision != now.revision))


SCREEN = BlowingStuffUpScreen
