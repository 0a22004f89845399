"""Commands that change nothing: looking, searching, help, and choosing whom to act as."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated

from matinee.commands.moves.console import desk_lines
from matinee.commands.moves.solo import prompt_of
from matinee.games.core.desk import scene_heading
from matinee.games.core.game import game_of
from matinee.games.core.kinds import Context, Name, Number, Option, Pick, Prose
from matinee.games.core.moves import Arg, Look, Who
from matinee.games.core.pages.npcs import standing_for, voices_of
from matinee.games.core.rulebook import rule_lines
from matinee.games.core.story import Shown
from matinee.games.core.view import View
from matinee.text import shortened

_MOST_FOUND = 50


def plain_line(shown: Shown) -> str:
    """A line of the story with no colour or layout."""
    line = shown.line
    text = {
        "heading": f"== {line.text} ==",
        "speech": f"{line.speaker}: {line.text}" if line.speaker else line.text,
        "aside": f"({line.speaker}: {line.text})",
    }.get(line.kind, f"* {line.text}")
    remarks = "".join(f" [{remark}]" for remark in shown.remarks)
    # Indented, so that a second paragraph cannot be mistaken for a line that Matinee wrote.
    return (text + remarks + (f"\n{line.detail}" if line.detail else "")).replace("\n", "\n  ")


def _voices(context: Context) -> list[Option]:
    view = context.view
    mine = [Option(each.id, each.name) for each in view.cast if view.me.runs(each.id)]
    npcs = voices_of(view.pages, view.me, alone=view.desk.adventure is not None).npcs
    away = (
        Option(page.id, page.title, "NPC")
        for page in npcs
        if not (view.me.gm and standing_for(page, view.cast))
    )
    return [*mine, *away, Option("", view.name_of(None), "yourself")]


class ActAs(Look, frozen=True):
    """Speak and act as a character of yours, for one line or from now on. With no name, as yourself."""

    word = "as"
    example = "/as {hero} I try the door."
    who = Who.PLAYERS
    character: Annotated[str, Arg(Pick("character", _voices))] = ""
    line: Annotated[str, Arg(Prose("LINE"), "narration, or a command")] = ""

    def answer(self, view: View) -> Sequence[str]:
        return [f"You speak and act as {view.speaker}."]


class LookAround(Look, frozen=True):
    """Describe the table in words: the scene, the cast and what should happen next."""

    word = "look"

    def answer(self, view: View) -> Sequence[str]:
        desk, prompt = view.desk, prompt_of(view)
        scene = [scene_heading(desk.scene_number, desk.scene_title)] if desk.scene_number else []
        return [*scene, *game_of(view).look(view), *desk_lines(desk), *([prompt.text] if prompt else [])]


class Recap(Look, frozen=True):
    """Read the last lines of the story again."""

    word = "recap"
    example = "/recap 20"
    lines: Annotated[int, Arg(Number(1, 500, "The number of lines"))] = 12

    def answer(self, view: View) -> Sequence[str]:
        recent = [plain_line(shown) for shown in islice(view.story.backward(), self.lines)]
        return recent[::-1] or ["The story has not begun."]


class Search(Look, frozen=True):
    """Find lines in the story, ignoring case and accents."""

    word = "search"
    example = "/search door"
    words: Annotated[str, Arg(Prose("WORDS", 200))]

    def answer(self, view: View) -> Sequence[str]:
        found = [plain_line(shown) for shown in islice(view.story.search(self.words), _MOST_FOUND + 1)]
        more = [f"The newest {_MOST_FOUND} lines that match:"] if len(found) > _MOST_FOUND else []
        return more + found[:_MOST_FOUND][::-1] or [
            f"Nothing in the story mentions “{shortened(self.words)}”."
        ]


class Rules(Look, frozen=True):
    """Look up a rule."""

    word = "rules"
    example = "/rules character"
    words: Annotated[str, Arg(Prose("WORDS", 200))] = ""

    def answer(self, view: View) -> Sequence[str]:
        return rule_lines(view.rules.key, self.words)


class Help(Look, frozen=True):
    """Say how to start, or explain a command or a word."""

    word = "help"
    example = "/help undo"
    command: Annotated[
        str, Arg(Name("WORD"), "a command, a word of the glossary, or: commands, game, glossary")
    ] = ""


class Quit(Look, frozen=True):
    """Leave the table. Everything is already saved."""

    word = "quit"

    def answer(self, view: View) -> Sequence[str]:
        return ()


MOVES = (ActAs, LookAround, Recap, Search, Rules, Help, Quit)
EVENTS = ()
