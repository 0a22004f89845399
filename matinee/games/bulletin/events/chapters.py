"""What happens in a Chapter, from its dice to its Hook."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.bulletin.state import Backstory, Card, CardName, Spoken, State, StoryTurn, act_name
from matinee.games.bulletin.text.marks import ACT_RULE, ALOUD, Mark
from matinee.games.bulletin.text.terms import backstory_text, sentence
from matinee.games.core.events import Event
from matinee.games.core.story import Line
from matinee.text import listed


class EventsRolled(Event, frozen=True, tag="bulletin.events-rolled"):
    chapter: int
    cards: tuple[Card, ...]
    drafter: str

    def apply(self, state: State) -> State:
        return replace(state, stage="draft", chapter=self.chapter, cards=self.cards, up=self.drafter)

    def lines(self) -> Sequence[Line]:
        names = listed(card.name if card.die else "the HOOK" for card in self.cards)
        dice = " ".join(f"[{card.die}]" for card in self.cards if card.die)
        return [Line("result", f"Events for Chapter {self.chapter}: {names}.", detail=dice, rule="events")]


class Drafted(Event, frozen=True, tag="bulletin.drafted"):
    place: int
    card: CardName
    author: str
    name: str
    next_drafter: str

    def apply(self, state: State) -> State:
        return replace(state.with_card(self.place, holder=self.author), up=self.next_drafter)

    def lines(self) -> Sequence[Line]:
        return [Line("system", f"{self.name} drafts {self.card}.")]


class ChapterOpened(Event, frozen=True, tag="bulletin.chapter-opened"):
    number: int
    location: str
    # The Act that opens with it, or 0.
    act: int

    def apply(self, state: State) -> State:
        return replace(state, stage="story")

    def lines(self) -> Sequence[Line]:
        act = [Line("heading", act_name(self.act), rule=ACT_RULE)] if self.act else []
        mark = Mark("chapter", self.number, self.location)
        return [*act, Line("heading", f"Chapter {self.number}: {self.location}", tag=mark.tag)]


class SceneSet(Event, frozen=True, tag="bulletin.scene-set"):
    """Matinee's opening for a Chapter written alone. The author writes on from it, so the book has it too."""

    label: str
    text: str

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.label}: {self.text}", tag=Mark("opening", news=self.text).tag)]


class TurnBegan(Event, frozen=True, tag="bulletin.turn-began"):
    number: int
    author: str
    extra: int

    def apply(self, state: State) -> State:
        return replace(state, up=self.author, turn=StoryTurn(self.number, self.extra))


class Breathed(Event, frozen=True, tag="bulletin.breathed"):
    entry: int
    turn: int
    author: str
    name: str
    # Empty for a breath spoken aloud.
    text: str
    # Whether an awarded piece goes back to the pile for it.
    costs_awesome: bool = False

    def apply(self, state: State) -> State:
        if self.costs_awesome:
            state = state.with_author(self.author, awesome=state.author(self.author).awesome - 1)
        spoken = (*state.spoken, Spoken(self.entry, self.author, self.turn, state.chapter))
        return replace(
            state, spoken=spoken, turn=replace(state.turn, spent=state.turn.spent + 1, untold=False)
        )

    def lines(self) -> Sequence[Line]:
        return [Line("speech", self.text or ALOUD, self.name, tag=Mark("breath", self.turn).tag)]


class AwesomeAwarded(Event, frozen=True, tag="bulletin.awesome-awarded"):
    author: str
    # The entry of the breath that earned it.
    line: int
    # Empty at a shared keyboard, where nobody knows who pressed the key.
    giver: str

    def apply(self, state: State) -> State:
        return state.with_author(self.author, awesome=state.author(self.author).awesome + 1)

    def lines(self) -> Sequence[Line]:
        return [Line("badge", f"Awesome from {self.giver}" if self.giver else "Awesome", amends=self.line)]


class Rerolled(Event, frozen=True, tag="bulletin.rerolled"):
    place: int
    name: str
    was: CardName
    now: CardName
    # What the card now asks, in this Act.
    asks: str
    dice: tuple[int, ...]

    def apply(self, state: State) -> State:
        return state.with_card(self.place, name=self.now, die=self.dice[-1])

    def lines(self) -> Sequence[Line]:
        dice = " ".join(f"[{die}]" for die in self.dice)
        text = f"{self.name} rerolls a dead {self.was} into {self.now}."
        return [Line("result", text, detail=f"{dice} {self.asks}", rule="dead-events")]


class CardHandedOn(Event, frozen=True, tag="bulletin.card-handed-on"):
    place: int
    card: CardName
    was: str
    author: str
    name: str

    def apply(self, state: State) -> State:
        return state.with_card(self.place, holder=self.author)

    def lines(self) -> Sequence[Line]:
        return [Line("note", f"{self.was} is away, so {self.name} takes their {self.card}.", rule="away")]


class BackstoryEnded(Event, frozen=True, tag="bulletin.backstory-ended"):
    turn: int
    backstory: Backstory
    # The author who ended it, if that was not the speaker.
    by: str = ""

    def apply(self, state: State) -> State:
        at = state.backstories.index(self.backstory)
        return replace(state, backstories=state.backstories[:at] + state.backstories[at + 1 :])

    def lines(self) -> Sequence[Line]:
        tag = Mark("shift", self.turn).tag if self.backstory.form == "flashback" else ""
        what = backstory_text(self.backstory)
        text = f"{self.by} ends {what}." if self.by else f"{what} ends."
        return [Line("note", text, rule="backstory", tag=tag)]


class Intercut(Event, frozen=True, tag="bulletin.intercut"):
    turn: int
    thread: str

    def apply(self, state: State) -> State:
        return replace(state, thread=self.thread)

    def lines(self) -> Sequence[Line]:
        text = sentence(f"Cut to {self.thread or 'the main story'}")
        return [Line("note", text, rule="meanwhile", tag=Mark("shift", self.turn).tag)]


class ThreadsClosed(Event, frozen=True, tag="bulletin.threads-closed"):
    """Every flashback, monologue and Meanwhile ends at once."""

    def apply(self, state: State) -> State:
        return replace(state, backstories=(), meanwhiles=(), thread="")


class ChapterEnded(Event, frozen=True, tag="bulletin.chapter-ended"):
    number: int
    last: bool

    def apply(self, state: State) -> State:
        return replace(state, stage="end" if self.last else "roll", cards=())

    def lines(self) -> Sequence[Line]:
        if self.last:
            return [Line("heading", "The End")]
        return [Line("result", f"Chapter {self.number} ends on the Hook.", rule="hook")]


EVENTS = (
    EventsRolled,
    Drafted,
    ChapterOpened,
    SceneSet,
    TurnBegan,
    Breathed,
    AwesomeAwarded,
    Rerolled,
    CardHandedOn,
    BackstoryEnded,
    Intercut,
    ThreadsClosed,
    ChapterEnded,
)
