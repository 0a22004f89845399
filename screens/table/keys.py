"""The keys that every table has, whatever its game."""

from itertools import islice

from matinee.commands.moves.dice import RollDice
from matinee.commands.moves.looks import Help, Rules, Search
from matinee.commands.moves.overrule import Overrule
from matinee.commands.moves.pages.reading import ListPages
from matinee.commands.moves.scenes import NewScene, NextScene
from matinee.commands.moves.talk import Mend
from matinee.commands.moves.undo import Redo, Undo
from matinee.games.core.game import game_of
from matinee.games.core.kinds import Option
from matinee.games.core.refusals import Illegal
from matinee.text import shortened
from screens.actions import Action
from screens.base_app import GoHome
from screens.controller import Controller
from screens.dialogs.dialog import Confirm
from screens.dialogs.picker import Picker
from screens.forms.roll_form import CHART_KEY
from screens.hosting.company import COMPANY_ACTIONS
from screens.table.commands import OpenConsole, OpenHistory

_LINES_TO_COPY_FROM = 200


def is_gm(table: Controller) -> bool:
    return table.view.me.gm


def is_player(table: Controller) -> bool:
    return not table.view.me.gm


def _is_screened(table: Controller) -> bool:
    return table.session.screened


def _in_own_view(table: Controller) -> bool:
    return is_gm(table) and not _is_screened(table)


def _has_rolls(table: Controller) -> bool:
    return table.view.rules.listing.rolls


async def _undo(table: Controller) -> None:
    last = table.view.last_move
    move = Undo(target=last.entry if last else None)
    if last and not last.summary and table.session.screened:
        table.open(Confirm("Undo a move that the players cannot see?", lambda: table.send(move)))
    else:
        await table.send(move)


def _choose_scene(table: Controller) -> None:
    table.open_form(NextScene, {"scene": next((scene.id for scene in table.view.desk.prepared), "")})


def _reveal_unseen(table: Controller) -> None:
    table.open(Confirm("Reveal the next prepared scene?", lambda: table.send(NextScene())))


def _new_character(table: Controller) -> None:
    if move := game_of(table.view).character_move:
        table.open_form(move)


def _toggle_chart(table: Controller) -> None:
    table.charting = not table.charting
    table.refresh()


def _copy_a_line(table: Controller) -> None:
    lines = (shown.line for shown in islice(table.view.story.backward(), _LINES_TO_COPY_FROM))
    if not (options := [Option(line.text, shortened(line.text, 70), line.speaker) for line in lines]):
        raise Illegal("The story has no line to copy yet.")
    table.open(Picker("Copy a line", options, table.app.copy_text))


async def _go_home(table: Controller) -> None:
    async def go() -> None:
        table.app.post_message(GoHome())

    if table.session.table.presence.here - {table.session.person}:
        table.open(Confirm("Leaving closes the table for your friends too. Leave?", go))
    else:
        await go()


TABLE_ACTIONS: list[Action] = [
    Action(
        "+", "make a character", run=_new_character, when=lambda table: not table.view.mine, gives_way=True
    ),
    Action("v", "own view", run="players_view", when=_is_screened),
    Action("N", "next scene", run=_reveal_unseen, when=_is_screened, in_footer=False),
    Action("z", "undo", Undo, _undo),
    Action("Z", "redo", Redo, lambda table: table.send(Redo())),
    Action("N", "next scene", NextScene, _choose_scene, _in_own_view),
    Action("n", "scene", NewScene, when=is_gm),
    Action("g", "console", OpenConsole, when=is_gm),
    Action("r", "rules", Rules),
    Action("o", "overrule", Overrule, when=is_gm),
    Action("d", "dice", RollDice, when=_has_rolls, in_footer=False),
    Action("m", "mend", Mend, in_footer=False),
    Action("f", "find", Search, in_footer=False),
    Action("h", "history", OpenHistory, in_footer=False),
    Action("v", "players’ view", run="players_view", when=_in_own_view, in_footer=False),
    Action("x", "enlarge the pane", run="enlarge", in_footer=False),
    Action("+", "make a character", run=_new_character, in_footer=False, gives_way=True),
    Action("E", "edit the selected", run="edit_selected", in_footer=False, gives_way=True),
    Action("ctrl+r", "start a roll", run="start_roll", when=_has_rolls, in_footer=False, gives_way=True),
    Action(CHART_KEY, "chart the odds", run=_toggle_chart, when=_has_rolls, in_footer=False, gives_way=True),
    Action("Y", "copy a line", run=_copy_a_line, in_footer=False, gives_way=True),
    *COMPANY_ACTIONS,
    Action("ctrl+g", "pages", ListPages, gives_way=True),
    Action("q", "home screen", run=_go_home, when=lambda table: table.app.local, in_footer=False),
    Action("?", "help", Help, in_footer=False),
]
