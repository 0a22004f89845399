"""Admiral Bulletin: the list of its parts. The authors are its playable characters."""

from matinee.games.bulletin.events import by_post, cards, chapters, edits, setup
from matinee.games.bulletin.moves import (
    characters,
    deadlines,
    drafting,
    editing,
    game_sheet,
    looks,
    plays,
    shortcuts,
    speaking,
    themes,
    threads,
)
from matinee.games.bulletin.moves.plain_lines import move_for_plain_line
from matinee.games.bulletin.prompts import prompt_for
from matinee.games.bulletin.rules.authors import default_author
from matinee.games.bulletin.rules.creation import warnings_of
from matinee.games.bulletin.sheet import EXAMPLE, GUIDE, Sheet
from matinee.games.bulletin.state import FEWEST_AUTHORS, State
from matinee.games.bulletin.text.book import book_of
from matinee.games.bulletin.text.sheets import sheet_sections
from matinee.games.bulletin.text.table import table_lines
from matinee.games.bulletin.upgrades import UPGRADES
from matinee.games.bulletin.view import view_for
from matinee.games.core.game import Game
from matinee.games.core.prompts import Step
from matinee.games.core.sheet_format import SheetFormat
from matinee.games.core.view import View

_FAMILIES = (
    speaking,
    plays,
    threads,
    drafting,
    characters,
    themes,
    game_sheet,
    shortcuts,
    deadlines,
    editing,
    looks,
)


class Bulletin(Game[State]):
    key = "bulletin"
    gm_title = ""
    introduction = (
        "You are writing a pulp novel together. On your turn, each line that you type spends one of four "
        "breaths, and so does Aloud, for a line that you say. Play your Event cards by their numbers above "
        "the prompt, and then narrate them. While you wait, draft your next line, and award Awesome when "
        "someone else's delights you. /ooc is table talk, which stays out of the book. /read opens the "
        "book, where you can edit any line or reward an earlier one."
    )
    player_steps = (
        Step(speaking.Pass, "end your turn"),
        Step(speaking.Award, "reward a good line"),
        Step(looks.Read, "read the book so far"),
    )
    character_noun = "author"
    start = State()
    moves = tuple(move for family in _FAMILIES for move in family.MOVES)
    events = (*setup.EVENTS, *chapters.EVENTS, *cards.EVENTS, *by_post.EVENTS, *edits.EVENTS)
    upgrades = UPGRADES
    sheets = SheetFormat(Sheet, GUIDE, warnings_of, characters.AddAuthorFromSheet, sheet_sections)
    character_move = characters.AddAuthor

    view = staticmethod(view_for)
    default_actor = staticmethod(default_author)
    ready = staticmethod(shortcuts.open_ready_made)
    look = staticmethod(table_lines)
    prompt = staticmethod(prompt_for)
    narration = staticmethod(move_for_plain_line)
    restore = staticmethod(characters.restore)
    book = staticmethod(book_of)
    missed_deadline = staticmethod(deadlines.missed_deadline)

    def deadline(self, state: State) -> int:
        return state.deadline

    def chapter(self, state: State) -> str:
        begun = state.sheet[: state.chapter]
        return f"Chapter {len(begun)}: {begun[-1].location}" if begun else ""

    def awaits(self, view: View[State]) -> bool:
        state = view.game
        # A step that waits on nobody in particular can be taken by any author.
        authors = state.awaited or (state.present if len(state.authors) >= FEWEST_AUTHORS else ())
        return state.stage != "end" and any(author.id in view.me.characters for author in authors)

    def example_sheet(self) -> Sheet:
        return EXAMPLE

    def sheet_of(self, view: View[State], character: str) -> Sheet:
        # The view holds no Locations for someone else's author.
        author = view.game.author(character)
        return Sheet(author.name, author.initials, author.unused_locations)


GAME = Bulletin()
