"""The bounds of the book: unanimous Themes, the opening cast and the one variant."""

from collections.abc import Collection
from typing import Annotated

from matinee.games.bulletin.events.setup import (
    AwardsSet,
    Starred,
    ThemesAgreed,
    ThemesProposed,
    ThemesVetoed,
    TitleVetoed,
)
from matinee.games.bulletin.moves.base import AuthorsMove, signature
from matinee.games.bulletin.moves.fields import Newcomer, entry_column
from matinee.games.bulletin.moves.flow import settle_themes
from matinee.games.bulletin.rules.authors import NO_AUTHOR
from matinee.games.bulletin.rules.cast_limits import why_not_entering, why_not_standing
from matinee.games.bulletin.rules.setting import SETTING
from matinee.games.bulletin.rules.titles import title_is_new
from matinee.games.bulletin.state import FEWEST_AUTHORS, Column, State, Themes
from matinee.games.core.kinds import Many, Name, Number, Option, Pick, Words
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View

LARGEST_OPENING_CAST = 12
NO_THEMES = "none"
_THEMES = [Option(name, name, about) for name, about in SETTING.themes.items()]
_THEME = Pick("theme", lambda _: [*_THEMES, Option(NO_THEMES, NO_THEMES, "A good way to start")])


class ProposeThemes(AuthorsMove, frozen=True):
    """Propose the book's Themes, or none. They stand once every author agrees."""

    word = "themes"
    example = "/themes Literary, Steampunk"
    themes: Annotated[tuple[str, ...], Arg(Many(_THEME), "any number of them, or none")]
    canon: Annotated[str, Arg(Name("CANON"), "what a Crossover crosses over with", key="with")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if view.game.stage != "setup":
            return "Themes are fixed once play starts."
        if len(view.game.authors) < FEWEST_AUTHORS:
            return "Themes are chosen by everyone, so first add three to six authors: /author NAME."
        return None if view.me.characters else NO_AUTHOR

    def make(self, turn: Turn[State]) -> None:
        if NO_THEMES in self.themes and len(self.themes) > 1:
            raise Malformed("Choose some Themes or none, not both.")
        if "Crossover" in self.themes and not self.canon:
            raise Malformed("A Crossover names the other canon, as in: Crossover with Sherlock Holmes.")
        if self.canon and "Crossover" not in self.themes:
            raise Malformed("Only the Crossover Theme takes another canon.")
        themes = Themes(tuple(name for name in SETTING.themes if name in self.themes), self.canon)
        if all(turn.me.runs(author.id) for author in turn.state.present):
            settle_themes(turn, themes)
            return
        turn.emit(ThemesProposed(turn.state.proposals_made + 1, signature(turn), themes), EVERYONE)
        turn.emit(ThemesAgreed(tuple(sorted(turn.me.characters))), EVERYONE)


def proposing(names: Collection[str], canon: str) -> ProposeThemes:
    """The move for any set of Themes, even an empty one. Only a Crossover keeps the other canon."""
    return ProposeThemes(tuple(names) or (NO_THEMES,), canon if "Crossover" in names else "")


def latest_themes(state: State) -> Themes:
    """The Themes that a new proposal most likely starts from."""
    return state.proposal.themes if state.proposal else state.themes or Themes()


def _why_no_answer(view: View[State]) -> str | None:
    if view.game.proposal is None:
        return "No Themes are being proposed."
    return None if view.me.characters else NO_AUTHOR


class Agree(AuthorsMove, frozen=True):
    """Agree to the Themes that are proposed."""

    word = "agree"
    proposal: Annotated[
        int, Arg(Number(1, 999_999), "which proposal; refused if a newer one has replaced it")
    ] = 0

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        proposal = view.game.proposal
        if proposal and view.me.characters and view.me.characters <= proposal.agreed:
            return "You have already agreed."
        return _why_no_answer(view)

    def make(self, turn: Turn[State]) -> None:
        if self.proposal not in (0, turn.state.proposals_made):
            raise Illegal("Other Themes have been proposed since. Look at them first.")
        turn.emit(ThemesAgreed(tuple(sorted(turn.me.characters)), signature(turn)), EVERYONE)


class Veto(AuthorsMove, frozen=True):
    """Turn down, or withdraw, the Themes that are proposed or a new title."""

    word = "veto"
    example = "/veto themes"
    what: Annotated[
        str,
        Arg(Words("choice", ("themes", "title")), "which to veto; left out, the Themes if any are proposed"),
    ] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        if not (view.game.proposal or title_is_new(view.game)):
            return "No Themes are being proposed, and there is no new title."
        return None if view.me.characters else NO_AUTHOR

    def make(self, turn: Turn[State]) -> None:
        state = turn.state
        if self.what == "themes" or (state.proposal and not self.what):
            if reason := _why_no_answer(turn.view()):
                raise Illegal(reason)
            turn.emit(ThemesVetoed(signature(turn)), EVERYONE)
        elif title_is_new(state):
            now = (
                f"The book is “{state.former_title}” again."
                if state.former_title
                else "/title gives another."
            )
            note = f"{signature(turn)} vetoes “{state.title}”. {now}"
            turn.emit(TitleVetoed(state.former_title, note=note, rule="setup"), EVERYONE)
        else:
            raise Illegal("There is no new title to veto.")


class Star(AuthorsMove, frozen=True):
    """Add someone to the opening cast. A Spinoff Adventure needs one Protagonist at least."""

    word = "starring"
    example = "/starring Captain Flint as protagonist"
    character: Annotated[str, Arg(Newcomer(why_not_entering), "any name, or one that /stock describes")]
    column: Annotated[Column, Arg(entry_column(why_not_standing), key="as")] = "pro"

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        state = view.game
        if state.stage != "setup":
            return "Once play starts, characters enter only by a CAST Event."
        if state.themes is None:
            return "The Themes decide who may appear, so choose them first: /themes."
        full = len(state.in_play) >= LARGEST_OPENING_CAST and state.column("pro")
        return f"The opening cast is full: the limit is {LARGEST_OPENING_CAST}." if full else None

    def make(self, turn: Turn[State]) -> None:
        turn.emit(Starred(self.character, self.column), EVERYONE)


class SetAwards(AuthorsMove, frozen=True):
    """Choose whether awarded Awesome is spent once, or is permanent and comes back every turn."""

    word = "awards"
    example = "/awards permanent"
    rule: Annotated[str, Arg(Words("rule", ("spent", "permanent")))]

    def make(self, turn: Turn[State]) -> None:
        permanent = self.rule == "permanent"
        if permanent == turn.state.permanent_awards:
            raise Illegal(f"Awards are already {self.rule}.")
        turn.emit(AwardsSet(permanent), EVERYONE)


MOVES = (ProposeThemes, Agree, Veto, Star, SetAwards)
