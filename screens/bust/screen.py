"""Bust's panes, keys and forms."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.bust.moves.challenges import Confirm, Deal, Propose, SetChallenge
from matinee.games.bust.moves.characters import EditCharacter, NewCharacter
from matinee.games.bust.moves.house import House
from matinee.games.bust.moves.injury import Heal, Injure
from matinee.games.bust.moves.jokers import PlayJoker
from matinee.games.bust.moves.npcs import AddThreat
from matinee.games.bust.moves.plays import Play
from matinee.games.bust.moves.rewards import Award, Buy
from matinee.games.bust.moves.surges import Vent
from matinee.games.bust.state.table import State
from matinee.games.core.view import View
from screens.bust.cast import draw_cast, draw_threat
from screens.bust.sheet import draw_sheet
from screens.bust.stage import draw_stage
from screens.game import Action, CastRow, GameScreen, Pane, lazy_form
from screens.table.chair import Chair
from screens.widgets.dialog import Reader
from screens.widgets.lines import wrap


def _sheet(view: View[State], selected: str | None, width: int) -> Pane:
    state = view.game
    if threat := state.threats.get(selected or ""):
        return Pane(threat.name, draw_threat(threat, state, width))
    if character := state.characters.get(selected or ""):
        return Pane("Sheet", draw_sheet(character, state, width))
    return Pane("Sheet", wrap(Text("There is no character yet. /character makes one.", "dim"), width))


def _read_sheet(chair: Chair[State]) -> None:
    title = _sheet(chair.view, chair.selected, 76).title
    chair.open(Reader(title, lambda width: _sheet(chair.view, chair.selected, width).lines))


def _is_player(chair: Chair[State]) -> bool:
    return not chair.view.me.gm


class BustScreen(GameScreen[State]):
    introduction = (
        "Say what your character does, and the Buster sets a challenge: a number of cards. Add up the "
        "cards and take off your traits. Under the bust value, usually 21, you narrate; over it, the Buster "
        "does. A King explodes (BOOM) and draws a card (+1). An Ace, dealt or played as a trick, takes out "
        "the highest card (×)."
    )
    actions = (
        Action("c", "challenge", Play, when=lambda chair: chair.view.me.gm),
        Action("c", "challenge", Propose, when=_is_player, in_footer=False),
        Action("f2", "challenge", Propose, when=_is_player),
        Action("f2", "challenge", Play, when=lambda chair: chair.view.me.gm, in_footer=False),
        Action("a", "add a character", NewCharacter, when=lambda chair: not chair.view.mine),
        Action("t", "threat", AddThreat),
        Action("w", "award", Award),
        Action("p", "power up", Vent),
        Action("J", "Joker", PlayJoker),
        Action("b", "buy", Buy),
        Action("s", "sheet", run=_read_sheet, when=lambda chair: chair.view.cast),
        Action("i", "injure", Injure, in_footer=False),
        Action("H", "heal", Heal, in_footer=False),
        Action("a", "add a character", NewCharacter, when=lambda chair: chair.view.mine, in_footer=False),
        Action("e", "edit a sheet", EditCharacter, in_footer=False),
        Action("u", "house rules", House, in_footer=False),
    )
    forms = {  # noqa: RUF012
        NewCharacter: lazy_form("screens.bust.editor", "new_character"),
        EditCharacter: lazy_form("screens.bust.editor", "edit_character"),
        **dict.fromkeys(
            (Play, SetChallenge, Propose, Confirm, Deal),
            lazy_form("screens.bust.challenge_form", "ChallengeForm"),
        ),
        AddThreat: lazy_form("screens.bust.boxes", "ThreatForm"),
        Award: lazy_form("screens.bust.boxes", "AwardPicker"),
        House: lazy_form("screens.bust.boxes", "house_form"),
    }

    _noticed: object = None

    def cast(self, view: View[State], width: int) -> Sequence[CastRow]:
        return draw_cast(view, width)

    def stage(self, view: View[State], width: int, height: int) -> Pane:
        return draw_stage(view, width, height, self.chair.progress)

    def sheet(self, view: View[State], selected: str | None, width: int) -> Pane:
        return _sheet(view, selected, width)

    async def notice_key(self, key: str) -> None:
        """After a play of my own making, the cursor rests on whoever made it, for the next key to act on."""
        view = self.chair.view
        play, last = view.game.play, view.last_move
        if play and play is not self._noticed and last and last.person == view.me.person:
            self.chair.selected = play.challenge.character
        self._noticed = play

    def animates(self, before: View[State], after: View[State]) -> bool:
        play, earlier = after.game.shown_play, before.game.shown_play
        return bool(play and play.results and play is not earlier and not after.undone_move)


SCREEN = BustScreen
