"""Letting Matinee choose: the step at hand, or the whole of the setup."""

from typing import Annotated

from matinee.games.bulletin import flow
from matinee.games.bulletin.authors import add_author
from matinee.games.bulletin.lore import ideas
from matinee.games.bulletin.moves import AuthorsMove, signature
from matinee.games.bulletin.plotting import full_title
from matinee.games.bulletin.setup_events import Starred, ThemesVetoed, Titled
from matinee.games.bulletin.state import FEWEST_AUTHORS, LOCATIONS_EACH, Novel, Themes
from matinee.games.core.kinds import Flag
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Unconfirmed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold


def _unused(names: tuple[str, ...], taken: list[str]) -> list[str]:
    return [name for name in names if fold(name) not in map(fold, taken)]


def _fill_step(turn: Turn[Novel], author_id: str | None = None) -> None:
    novel = turn.state
    match novel.step:
        case "authors" if len(novel.authors) < FEWEST_AUTHORS:
            add_author(turn, _unused(ideas().pen_names, [author.name for author in novel.authors])[0])
        case "authors":
            flow.settle_themes(turn, Themes())
        case "themes":
            # Themes must be unanimous, so a proposal that is still open cannot stand.
            turn.emit(ThemesVetoed(signature(turn)), EVERYONE)
        case "starring":
            turn.emit(
                Starred(turn.chance.rng.choice(_unused(ideas().characters, [*novel.cast])), "pro"), EVERYONE
            )
        case "title":
            turn.emit(Titled(full_title(novel, turn.chance.rng.choice(ideas().titles))), EVERYONE)
        case "locations":
            author = novel.author(author_id) if author_id else novel.awaited[0]
            for _ in range(LOCATIONS_EACH - author.written):
                flow.write_location(turn, author, flow.fresh_location(turn, author))
            flow.count_locations(turn, author)
        case "sheet":
            flow.place_any_chapter(turn)
        case "draft":
            flow.draft_any(turn)


class Auto(AuthorsMove, frozen=True):
    """Let Matinee make the choice that awaits you: a title, your Locations, a Chapter or a card."""

    word = "auto"

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        step = view.game.step
        mine = any(author.id == view.me.acting for author in view.game.awaited)
        if step in ("starring", "title") or (step in ("locations", "sheet", "draft") and mine):
            return None
        return "No choice that Matinee could make is waiting for you."

    def make(self, turn: Turn[Novel]) -> None:
        _fill_step(turn, turn.me.acting)


class QuickStart(AuthorsMove, frozen=True):
    """Fill in whatever the setup still lacks: authors, title, Locations and the game sheet."""

    word = "quickstart"
    anyway: Annotated[bool, Arg(Flag(), "even though it chooses for other players", key="anyway")] = False

    @classmethod
    def barred(cls, view: View[Novel]) -> str | None:
        return "The setup is finished." if view.game.step in ("roll", "draft", "story", "end") else None

    def make(self, turn: Turn[Novel]) -> None:
        if not self.anyway and not all(turn.me.runs(author.id) for author in turn.state.present):
            question = "Fill in the rest of the setup for the other players too?"
            raise Unconfirmed(question, "Type /quickstart anyway.", QuickStart(anyway=True))
        while turn.state.step != "roll":
            _fill_step(turn)


def open_ready_made(turn: Turn[Novel]) -> None:
    """Set a new table up as far as the first line of Chapter 1."""
    turn.play(QuickStart())
    flow.roll_events(turn)
    while turn.state.hand(""):
        flow.draft_any(turn)
    flow.carry_on(turn)


MOVES = (Auto, QuickStart)
