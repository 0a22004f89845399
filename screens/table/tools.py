"""The keys and boxes that every table has, whatever its game."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any

from matinee.commands.moves.dice import RollDice
from matinee.commands.moves.looks import Help, Rules, Search
from matinee.commands.moves.overrule import Overrule
from matinee.commands.moves.scenes import NewScene, NextScene, Prepare
from matinee.commands.moves.talk import Mend, my_lines
from matinee.commands.moves.undo import Redo, Undo
from matinee.games.core.kinds import Option, Pick
from matinee.games.core.moves import Arg, Look, Move, Who
from screens.game import Action, FormMaker
from screens.table.chair import Chair
from screens.widgets.dialog import Confirm, Dialog
from screens.window import Window
from themes import check_theme, theme_names

if TYPE_CHECKING:
    from screens.table.page import TablePage


class OpenConsole(Look, frozen=True):
    """Every number, note and counter on one screen."""

    word = "console"
    who = Who.GM


class OpenHistory(Look, frozen=True):
    """Step back through the moves."""

    word = "history"


class ChooseLook(Look, frozen=True):
    """Choose your theme, ASCII and animation."""

    word = "theme"
    theme: Annotated[str, Arg(Pick("theme", lambda _: [Option(name, name) for name in theme_names()]))] = ""


COMMANDS = (OpenConsole, OpenHistory, ChooseLook)

# Most sittings open few of these, so each is imported when it is first wanted.
_BOXES: Mapping[type[Move], str] = {
    Help: "screens.table.help:HelpReader",
    Rules: "screens.console.rules:RulesReader",
    Search: "screens.console.search:StorySearch",
    OpenConsole: "screens.console.board:Board",
    OpenHistory: "screens.console.history:History",
    Prepare: "screens.console.prep:SceneForm",
    Overrule: "screens.console.overrule:OverruleForm",
    ChooseLook: "screens.table.look:look_form",
}


def _box(page: "TablePage", where: str) -> Dialog:
    module, _, name = where.partition(":")
    dialog: Dialog = getattr(import_module(module), name)(page)
    return dialog


def forms(page: "TablePage") -> dict[type[Move], FormMaker]:
    def maker(where: str) -> FormMaker:
        return lambda chair, fields: _box(page, where)

    return {Mend: _mend_form, **{move: maker(where) for move, where in _BOXES.items()}}


async def take_theme(window: Window, chosen: ChooseLook) -> None:
    check_theme(chosen.theme)
    window.preferences["theme"] = chosen.theme


def _mend_form(chair: Chair[Any], fields: Mapping[str, Any]) -> Dialog:
    from screens.table.mend import MendForm

    return MendForm(chair, my_lines(chair.view))


def press_anywhere(page: "TablePage", key: str) -> bool:
    where = {"f1": _BOXES[Help], "f3": _BOXES[Rules], "ctrl+p": "screens.table.help:Palette"}.get(key)
    if where:
        box = _box(page, where)
        if not any(type(dialog) is type(box) for dialog in page.window.dialogs):
            page.window.open(box)
    return bool(where)


def actions(page: "TablePage") -> list[Action]:
    def has_gm(chair: Chair[Any]) -> bool:
        return bool(chair.view.rules.gm_title)

    def is_gm(chair: Chair[Any]) -> bool:
        return chair.view.me.gm

    def enlarge(chair: Chair[Any]) -> None:
        page.panes.enlarged = not page.panes.enlarged

    def screen_off(chair: Chair[Any]) -> None:
        page.toggle_players_view()

    async def undo(chair: Chair[Any]) -> None:
        last = chair.view.last_move
        move = Undo(target=last.entry if last else None)
        if last and not last.summary and chair.session.screened:
            chair.open(Confirm("Undo a move that the players cannot see?", lambda: chair.send(move)))
        else:
            await chair.send(move)

    def choose_scene(chair: Chair[Any]) -> None:
        chair.open_form(NextScene, {"scene": next((scene.id for scene in chair.view.desk.prepared), "")})

    def reveal_unseen(chair: Chair[Any]) -> None:
        chair.open(Confirm("Reveal the next prepared scene?", lambda: chair.send(NextScene())))

    def is_screened(chair: Chair[Any]) -> bool:
        return chair.session.screened

    return [
        Action("v", "own view", run=screen_off, when=is_screened),
        Action("N", "next scene", run=reveal_unseen, when=is_screened, in_footer=False),
        Action("z", "undo", Undo, undo),
        Action("Z", "redo", Redo, lambda chair: chair.send(Redo())),
        Action(
            "N", "next scene", NextScene, choose_scene, lambda chair: is_gm(chair) and not is_screened(chair)
        ),
        Action("n", "scene", NewScene, when=is_gm),
        Action("g", "console", OpenConsole, when=is_gm),
        Action("r", "rules", Rules),
        Action("o", "overrule", Overrule, when=is_gm),
        Action("d", "dice", RollDice, when=has_gm, in_footer=False),
        Action("m", "mend", Mend, in_footer=False),
        Action("f", "find", Search, in_footer=False),
        Action("h", "history", OpenHistory, in_footer=False),
        Action(
            "v",
            "players’ view",
            run=screen_off,
            when=lambda chair: is_gm(chair) and not is_screened(chair),
            in_footer=False,
        ),
        Action("x", "enlarge the pane", run=enlarge, in_footer=False),
        Action("?", "help", Help, in_footer=False),
    ]
