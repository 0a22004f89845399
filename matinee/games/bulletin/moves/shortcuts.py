"""Letting Matinee choose: the step at hand, or the whole of the setup."""

from typing import Annotated

from matinee.games.bulletin.events.by_post import AutoSet
from matinee.games.bulletin.events.setup import Starred, ThemesVetoed, Titled
from matinee.games.bulletin.moves.base import AuthorsMove, signature
from matinee.games.bulletin.moves.characters import add_author
from matinee.games.bulletin.moves.flow import (
    carry_on,
    count_locations,
    draft_any,
    fresh_location,
    place_any_chapter,
    roll_events,
    settle_themes,
    write_location,
)
from matinee.games.bulletin.rules.authors import NO_AUTHOR, acting_author, is_awaited
from matinee.games.bulletin.rules.ideas import full_title, ideas
from matinee.games.bulletin.state import FEWEST_AUTHORS, LOCATIONS_EACH, AutoPicks, State, Themes
from matinee.games.core.characters import unused_names
from matinee.games.core.kinds import Flag, Words
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View


def fill_step(turn: Turn[State], author_id: str | None = None) -> None:
    state = turn.state
    match state.step:
        case "authors" if len(state.authors) < FEWEST_AUTHORS:
            add_author(turn, next(unused_names(ideas().pen_names, (author.name for author in state.authors))))
        case "authors":
            settle_themes(turn, Themes())
        case "themes":
            # Themes must be unanimous, so a proposal that is still open cannot stand.
            turn.emit(ThemesVetoed(signature(turn)), EVERYONE)
        case "starring":
            turn.emit(
                Starred(turn.chance.rng.choice(list(unused_names(ideas().characters, state.in_play))), "pro"),
                EVERYONE,
            )
        case "title":
            turn.emit(Titled(full_title(state, turn.chance.rng.choice(ideas().titles))), EVERYONE)
        case "locations":
            author = state.author(author_id) if author_id else state.awaited[0]
            for _ in range(LOCATIONS_EACH - author.written):
                write_location(turn, author, fresh_location(turn, author))
            count_locations(turn, author)
        case "sheet":
            place_any_chapter(turn)
        case "draft":
            draft_any(turn)


_STANDING_NEWS: dict[AutoPicks, str] = {
    "cards": "Matinee will draft for {name}.",
    "all": "Matinee will place Chapters and draft for {name}.",
    "off": "{name} will make their own picks.",
}


def _choice_awaits(view: View[State]) -> bool:
    step = view.game.step
    return step in ("starring", "title") or (step in ("locations", "sheet", "draft") and is_awaited(view))


class Auto(AuthorsMove, frozen=True):
    """Let Matinee make your next choice or, with “cards”, all your draft picks from now on."""

    word = "auto"
    example = "/auto cards"
    picks: Annotated[
        AutoPicks | None,
        Arg(Words("setting", _STANDING_NEWS), "from now on; all also places your Chapters, from your list"),
    ] = None

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if view.game.stage == "end":
            return "The book is finished. /read shows it."
        return None if view.me.acting or _choice_awaits(view) else NO_AUTHOR

    def make(self, turn: Turn[State]) -> None:
        if self.picks:
            _set_standing_picks(turn, self.picks)
        elif _choice_awaits(turn.view()):
            fill_step(turn, turn.me.acting)
        else:
            raise Illegal("No choice is waiting for you. /auto cards has your draft picks made from now on.")


def _set_standing_picks(turn: Turn[State], picks: AutoPicks) -> None:
    author = acting_author(turn.state, turn.me)
    if author is None:
        raise Illegal(NO_AUTHOR)
    note = _STANDING_NEWS[picks].format(name=author.name)
    if picks == author.auto:
        raise Illegal(f"That is so already: {note}")
    turn.emit(AutoSet(author.id, picks, note=note, rule="by-post"), EVERYONE)


class QuickStart(AuthorsMove, frozen=True):
    """Fill in whatever the setup still lacks: authors, title, Locations and the game sheet."""

    word = "quickstart"
    anyway: Annotated[bool, Arg(Flag(), "even though it chooses for other players", key="anyway")] = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return "The setup is finished." if view.game.step in ("roll", "draft", "story", "end") else None

    def make(self, turn: Turn[State]) -> None:
        if not self.anyway and not all(turn.me.runs(author.id) for author in turn.state.present):
            question = "Fill in the rest of the setup for the other players too?"
            raise Unconfirmed(question, "Type /quickstart anyway.", QuickStart(anyway=True))
        while turn.state.step != "roll":
            fill_step(turn)


def open_ready_made(turn: Turn[State]) -> None:
    """Set a new table up as far as the first line of Chapter 1."""
    turn.play(QuickStart())
    roll_events(turn)
    while turn.state.hand(""):
        draft_any(turn)
    carry_on(turn)


MOVES = (Auto, QuickStart)
