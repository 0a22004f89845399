"""The novel in progress: its authors, game sheet, cast and the Chapter at hand."""

from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from matinee.games.core.adventure import Goal
from matinee.games.core.game_state import GameState
from matinee.games.core.seats import EVERYONE, CastEntry

FEWEST_AUTHORS = 3
MOST_AUTHORS = 6
LOCATIONS_EACH = 4
ACTS = 3
CHAPTERS = 9
BREATHS = 4
EVENT_DICE = 5
MOST_AWESOME = 99
EPPINGS = "Eppings on High St."

Column = Literal["pro", "neu", "vil"]
COLUMNS: tuple[Column, ...] = ("pro", "neu", "vil")
CardName = Literal["CAST", "SWITCH", "BACKSTORY", "MEANWHILE", "MISC", "HOOK"]
AutoPicks = Literal["cards", "all", "off"]
Stage = Literal["setup", "draft", "story", "roll", "end"]
Step = Literal[
    "authors", "themes", "starring", "title", "locations", "sheet", "roll", "draft", "story", "end"
]
NUMERALS = {1: "I", 2: "II", 3: "III"}
ROLES: dict[Column, str] = {"pro": "Protagonist", "neu": "Neutral", "vil": "Villain"}


class Author(Struct, frozen=True):
    id: str
    name: str
    initials: str
    # Pieces that were awarded, beyond the four that every turn has.
    awesome: int = 0
    away: bool = False
    written: int = 0
    # Secret until one goes on the game sheet.
    unused_locations: tuple[str, ...] = ()
    # The choices that they have asked Matinee to make for them.
    auto: AutoPicks = "off"
    # Deadlines missed since their last move.
    missed: int = 0


class Themes(Struct, frozen=True, forbid_unknown_fields=True):
    names: tuple[str, ...] = ()
    # What a Crossover crosses over with.
    canon: str = ""


class Proposal(Struct, frozen=True):
    number: int
    themes: Themes
    agreed: frozenset[str] = frozenset()


class Chapter(Struct, frozen=True):
    location: str
    author: str


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    name: CardName
    # The Hook is not rolled, and has none.
    die: int = 0
    holder: str = ""
    played: bool = False


class Backstory(Struct, frozen=True, forbid_unknown_fields=True):
    form: Literal["flashback", "monologue"]
    character: str
    opened_on_turn: int


class Spoken(Struct, frozen=True):
    """Who spoke a breath. Its words are in the story."""

    entry: int
    author: str
    turn: int
    chapter: int


class StoryTurn(Struct, frozen=True):
    number: int = 0
    # The Awesome that the speaker held as the turn began. Any awarded since waits for the next.
    extra: int = 0
    spent: int = 0
    events: int = 0
    # Whether a card has been played since the last breath.
    untold: bool = False
    # The Hook is down, and the next breath ends the Chapter.
    hooked: bool = False

    @property
    def breaths_left(self) -> int:
        return BREATHS + self.extra - self.spent

    @property
    def owes_a_breath(self) -> bool:
        return self.events > self.spent


class State(GameState, frozen=True):
    stage: Stage = "setup"
    # In playing order, from the first player.
    authors: tuple[Author, ...] = ()
    themes: Themes | None = None
    proposal: Proposal | None = None
    proposals_made: int = 0
    permanent_awards: bool = False
    # The seconds that the table waits for an absent author, or 0 for no limit.
    deadline: int = 0
    title: str = ""
    # What a veto would bring back, and the Chapter in which it was replaced.
    former_title: str = ""
    titled_in: int = 0
    title_vetoed: bool = False
    # Only a book begun alone has one. It is a Chapter to an Act, and Matinee chooses each Location.
    premise: Goal | None = None
    sheet: tuple[Chapter, ...] = ()
    # The novel's characters, each in their column. The table's `cast` is the authors.
    in_play: dict[str, Column] = field(default_factory=dict)
    eliminated: dict[str, Column] = field(default_factory=dict)
    # The last Chapter whose Events were rolled.
    chapter: int = 0
    cards: tuple[Card, ...] = ()
    # The author who is to draft or to speak.
    up: str = ""
    turn: StoryTurn = StoryTurn()
    last_event_turn: int = 0
    spoken: tuple[Spoken, ...] = ()
    backstories: tuple[Backstory, ...] = ()
    meanwhiles: tuple[str, ...] = ()
    # The Meanwhile thread that the story is following, or "" for the main one.
    thread: str = ""

    @property
    def step(self) -> Step:
        """What the table is waiting for."""
        if self.stage != "setup":
            return self.stage
        if len(self.authors) < FEWEST_AUTHORS or not (self.proposal or self.themes):
            return "authors"
        if self.proposal:
            return "themes"
        if "pro" not in self.in_play.values():
            return "starring"
        # After a veto the title waits until last, so that a line begun as a secret Location stays one.
        if not self.title and (not self.title_vetoed or len(self.sheet) == CHAPTERS):
            return "title"
        if not self.sheet and any(author.written < LOCATIONS_EACH for author in self.present):
            return "locations"
        return "sheet" if len(self.sheet) < CHAPTERS else "roll"

    @property
    def awaited(self) -> list[Author]:
        """The authors on whom the step waits, where it waits on anyone in particular."""
        match self.step:
            case "draft" | "story":
                return [self.author(self.up)]
            case "themes" if self.proposal:
                return [author for author in self.present if author.id not in self.proposal.agreed]
            case "locations":
                return [author for author in self.present if author.written < LOCATIONS_EACH]
            case "sheet":
                return [self.right_of(self.sheet[-1].author)[0] if self.sheet else self.authors[0]]
        return []

    @property
    def act(self) -> int:
        return self.act_of(max(self.chapter, 1))

    @property
    def coming_act(self) -> int:
        """The Act at hand, or between Chapters the next one's."""
        return self.act_of(self.chapter + 1) if self.step == "roll" else self.act

    @property
    def length(self) -> int:
        return ACTS if self.premise else CHAPTERS

    @property
    def solo(self) -> bool:
        return self.premise is not None and len(self.authors) == 1

    @property
    def sheet_is_closed(self) -> bool:
        return self.stage != "setup" or len(self.sheet) == CHAPTERS

    @property
    def present(self) -> list[Author]:
        return [author for author in self.authors if not author.away]

    @property
    def events_left(self) -> list[Card]:
        """The cards that must be played before the Hook."""
        return [card for card in self.cards if not card.played and card.name != "HOOK"]

    def cast(self) -> list[CastEntry]:
        return [CastEntry(author.id, author.name, EVERYONE) for author in self.authors]

    def member(self, character: str) -> Author:
        return self.author(character)

    def without_character(self, character: str) -> Self:
        return replace(self, authors=tuple(each for each in self.authors if each.id != character))

    def act_of(self, chapter: int) -> int:
        return (chapter - 1) * ACTS // self.length + 1

    def opens_an_act(self, chapter: int) -> bool:
        return self.act_of(chapter) > self.act_of(chapter - 1)

    def has_theme(self, name: str) -> bool:
        return self.themes is not None and name in self.themes.names

    def author(self, author_id: str) -> Author:
        return next(author for author in self.authors if author.id == author_id)

    def right_of(self, author_id: str) -> tuple[Author, ...]:
        """Everyone in playing order after this author, who comes last."""
        after = [author.id for author in self.authors].index(author_id) + 1
        return self.authors[after:] + self.authors[:after]

    def next_present(self, author_id: str) -> Author:
        return next(author for author in self.right_of(author_id) if not author.away)

    def hand(self, author_id: str) -> dict[int, Card]:
        """Unplayed cards by their place on the table. With no author, those yet to be drafted."""
        cards = enumerate(self.cards)
        return {place: card for place, card in cards if card.holder == author_id and not card.played}

    def column(self, column: Column) -> list[str]:
        return [name for name, standing in self.in_play.items() if standing == column]

    def with_author(self, author_id: str, **changes: object) -> Self:
        authors = (replace(each, **changes) if each.id == author_id else each for each in self.authors)
        return replace(self, authors=tuple(authors))

    def with_card(self, place: int, **changes: object) -> Self:
        cards = self.cards
        return replace(self, cards=(*cards[:place], replace(cards[place], **changes), *cards[place + 1 :]))


def act_name(act: int) -> str:
    return f"Act {NUMERALS[act]}"


def a_role(column: Column) -> str:
    return f"a {ROLES[column]}"
