"""Scattershot's panes, keys and forms."""

from collections.abc import Sequence

from rich.text import Text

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
from matinee.games.scattershot.state import State
from screens.game import Action, CastRow, GameScreen, Pane, lazy_form
from screens.scattershot.cast import draw_cast, draw_sheet
from screens.scattershot.stage import draw_stage
from screens.table.chair import Chair
from screens.widgets.dialog import Reader
from screens.widgets.lines import wrap

_ROOMY_STAGE = 20


def _sheet_pane(view: View[State], selected: str | None, width: int) -> Pane:
    if character := view.game.characters.get(selected or ""):
        return Pane(character.name, draw_sheet(view, character, width))
    return Pane("Sheet", wrap(Text("A character's Ratings show here. /character makes one.", "dim"), width))


def _open_sheet(chair: Chair[State]) -> None:
    def pane(width: int) -> Pane:
        return _sheet_pane(chair.view, chair.selected, width)

    chair.open(Reader(pane(56).title, lambda width: pane(width).lines, 60))


def _runs_someone(chair: Chair[State]) -> bool:
    return bool(characters_of(chair.view, mine=True))


def _engaged(chair: Chair[State]) -> bool:
    return not Resist.barred(chair.view)


def _free_to_roll(chair: Chair[State]) -> bool:
    return _runs_someone(chair) and not _engaged(chair)


def _in_my_flurry(chair: Chair[State]) -> bool:
    return not Continue.barred(chair.view)


class ScattershotScreen(GameScreen[State]):
    introduction = (
        "Say what your character does, and check a Rating: take 2d10 off it, and 0 or more succeeds. That "
        "number is the MIB. If someone resists, their MIB comes off yours. Buy a near miss with concessions, "
        "and sell spare points. At the threshold, usually 7, the story turns. In a fight, ● is an action "
        "left, × one Forfeited to defend, and ▲ Combat Advantage. Our text of the game is partial, so your "
        "table supplies Stats, abilities, modifiers and wounds."
    )
    actions = (
        Action("c", "resist", Resist, when=_engaged),
        Action("f2", "resist", Resist, when=_engaged, in_footer=False),
        Action("c", "check", Check, when=lambda chair: _free_to_roll(chair) and chair.view.me.gm),
        Action("f2", "check", Check, when=lambda chair: _free_to_roll(chair) and not chair.view.me.gm),
        Action("c", "check", Check, when=lambda chair: not chair.view.me.gm, in_footer=False),
        Action("f2", "check", Check, when=lambda chair: chair.view.me.gm, in_footer=False),
        Action("a", "attack", Attack, when=_free_to_roll),
        Action("f4", "attack", Attack, when=lambda chair: _free_to_roll(chair) and not chair.view.me.gm),
        Action("a", "add a character", NewCharacter, when=lambda chair: not _runs_someone(chair)),
        Action("w", "describe", Describe),
        Action("l", "next part", Continue, when=_in_my_flurry),
        Action("l", "flurry", StartFlurry, when=lambda chair: not _in_my_flurry(chair)),
        Action("p", "pass", Pass),
        Action("b", "buy", Buy),
        Action("y", "sell", Sell),
        Action("t", "extra", AddExtra),
        Action("s", "sheet", run=_open_sheet, when=lambda chair: chair.view.cast),
        Action("e", "edit a sheet", EditCharacter, in_footer=False),
        Action("A", "add a character", NewCharacter, in_footer=False),
        Action("F", "start a fight", StartFight, in_footer=False),
        Action("R", "Residual modifier", SetResidual, in_footer=False),
        Action("H", "threshold and house rules", SetHouse, in_footer=False),
    )
    forms = {  # noqa: RUF012
        Check: lazy_form("screens.scattershot.roll_forms", "CheckForm"),
        Attack: lazy_form("screens.scattershot.roll_forms", "AttackForm"),
        StartFlurry: lazy_form("screens.scattershot.roll_forms", "FlurryForm"),
        Resist: lazy_form("screens.scattershot.roll_forms", "ResistForm"),
        Buy: lazy_form("screens.scattershot.bargain_forms", "BuyForm"),
        Sell: lazy_form("screens.scattershot.bargain_forms", "SellForm"),
        Describe: lazy_form("screens.scattershot.bargain_forms", "DescribeForm"),
        SetHouse: lazy_form("screens.scattershot.house_form", "HouseForm"),
        NewCharacter: lazy_form("screens.scattershot.editor", "new_character_form"),
        EditCharacter: lazy_form("screens.scattershot.editor", "edit_form"),
    }

    def cast(self, view: View[State], width: int) -> Sequence[CastRow]:
        return draw_cast(view, width)

    def stage(self, view: View[State], width: int, height: int) -> Pane:
        return draw_stage(view, width, height, self.chair.progress)

    def sheet(self, view: View[State], selected: str | None, width: int) -> Pane:
        return _sheet_pane(view, selected, width)

    def stage_height(self, view: View[State], width: int, height: int) -> int:
        """A tall window gives the rest to the story, unless the cast needs it."""
        wanted = max(_ROOMY_STAGE, 2 * len(view.cast) + 3)
        return min(super().stage_height(view, width, height), wanted)

    def invitation(self, view: View[State]) -> str:
        return "Describe it here" if description_from(view, "") else ""

    def animates(self, before: View[State], after: View[State]) -> bool:
        results, earlier = after.game.results, {result.id for result in before.game.results}
        return bool(results and results[-1].id not in earlier and not after.undone_move)


SCREEN = ScattershotScreen
