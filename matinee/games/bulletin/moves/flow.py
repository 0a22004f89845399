"""What follows by itself after a move: turns pass, Chapters open and close, and the absent are played for."""

from msgspec.structs import replace

from matinee.games.bulletin.events.chapters import (
    AwesomeAwarded,
    CardHandedOn,
    ChapterEnded,
    ChapterOpened,
    Drafted,
    EventsRolled,
    ThreadsClosed,
    TurnBegan,
)
from matinee.games.bulletin.events.setup import ChapterPlaced, LocationUsed, LocationWritten, ThemesSettled
from matinee.games.bulletin.moves.solo import place_next_chapter, set_the_scene
from matinee.games.bulletin.rules.cards import CARD_FOR_DIE, stranded_cards
from matinee.games.bulletin.rules.cast_limits import must_be_in_play, why_not_standing
from matinee.games.bulletin.rules.ideas import ideas
from matinee.games.bulletin.rules.setting import STOCK
from matinee.games.bulletin.state import (
    EPPINGS,
    EVENT_DICE,
    LOCATIONS_EACH,
    MOST_AWESOME,
    Author,
    Card,
    Column,
    State,
    Themes,
)
from matinee.games.core.events import Announced
from matinee.games.core.seats import EVERYONE, Audience
from matinee.games.core.turn import Turn
from matinee.text import fold


def carry_on(turn: Turn[State]) -> None:
    """Move the game along until it waits for someone who is here."""
    while _step_unaided(turn):
        pass


def _step_unaided(turn: Turn[State]) -> bool:
    state = turn.state
    step, awaited = state.step, state.awaited
    if step == "story":
        return _move_story_on(turn, awaited[0])
    if step == "themes" and state.proposal and not awaited:
        settle_themes(turn, state.proposal.themes)
    elif step == "sheet" and (awaited[0].away or awaited[0].auto == "all"):
        place_any_chapter(turn)
    elif step == "roll" and len(state.sheet) == state.chapter:
        place_next_chapter(turn)
    elif step == "draft" and not state.hand(""):
        _open_chapter(turn)
    elif step == "draft" and _is_dealt_to(state, awaited[0]):
        draft_any(turn)
    else:
        return False
    return True


def _is_dealt_to(state: State, drafter: Author) -> bool:
    return drafter.away or drafter.auto != "off" or len({card.name for card in state.hand("").values()}) == 1


def _move_story_on(turn: Turn[State], speaker: Author) -> bool:
    state = turn.state
    if state.turn.hooked and (speaker.away or not state.turn.owes_a_breath):
        end_chapter(turn)
        if state.solo and speaker.awesome < MOST_AWESOME:
            turn.emit(AwesomeAwarded(speaker.id, state.spoken[-1].entry, "Matinee"), EVERYONE)
    elif speaker.away or not state.turn.breaths_left:
        begin_turn(turn, state.next_present(speaker.id))
    elif stranded := stranded_cards(state):
        for place, card in stranded.items():
            was, heir = state.author(card.holder), state.next_present(card.holder)
            turn.emit(CardHandedOn(place, card.name, was.name, heir.id, heir.name), EVERYONE)
    else:
        return False
    return True


def settle_themes(turn: Turn[State], themes: Themes) -> None:
    """Fix the Themes, and with them the opening cast. Anyone starring whom they still allow stays."""
    before, after = turn.state, replace(turn.state, themes=themes)
    cast: dict[str, Column] = {name: "pro" for name in STOCK if must_be_in_play(after, name)}
    for name, column in before.in_play.items():
        if not must_be_in_play(before, name) and not why_not_standing(after, name, column):
            cast.setdefault(name, column)
    turn.emit(ThemesSettled(themes, cast), EVERYONE)


def write_location(turn: Turn[State], author: Author, location: str) -> None:
    turn.emit(LocationWritten(author.id, location), Audience(characters=(author.id,)))


def count_locations(turn: Turn[State], author: Author) -> None:
    written = turn.state.author(author.id).written
    if written == LOCATIONS_EACH:
        news = Announced(note=f"{author.name} has written four secret Locations.", rule="locations")
    else:
        news = Announced(note=f"{author.name} has {written} of {LOCATIONS_EACH} Locations.", bookkeeping=True)
    turn.emit(news, EVERYONE)


def fresh_location(turn: Turn[State], author: Author) -> str:
    # Only this author's list is avoided. Avoiding the others' would tell what is on them.
    state = turn.state
    known = (*state.author(author.id).unused_locations, *(chapter.location for chapter in state.sheet))
    taken = set(map(fold, known))
    return turn.chance.rng.choice([each for each in ideas().locations if fold(each) not in taken])


def place_chapter(turn: Turn[State], location: str) -> None:
    author = turn.state.awaited[0]
    if location in author.unused_locations:
        turn.revealed = True
        turn.emit(LocationUsed(author.id, location), Audience(characters=(author.id,)))
    number = len(turn.state.sheet) + 1
    turn.emit(ChapterPlaced(number, location, author.id, author.initials), EVERYONE)


def place_any_chapter(turn: Turn[State]) -> None:
    state = turn.state
    author, used = state.awaited[0], [fold(chapter.location) for chapter in state.sheet]
    new = [location for location in author.unused_locations if fold(location) not in used]
    if not state.sheet:
        place_chapter(turn, EPPINGS)
    else:
        place_chapter(turn, turn.chance.rng.choice(new) if new else fresh_location(turn, author))


def roll_events(turn: Turn[State]) -> None:
    number = turn.state.chapter + 1
    dice = turn.chance.dice([6] * EVENT_DICE, f"Events for Chapter {number}")
    owner = turn.state.sheet[number - 1].author
    holder = owner if turn.state.solo else ""
    cards = (*(Card(CARD_FOR_DIE[die], die, holder) for die in dice), Card("HOOK", holder=holder))
    turn.emit(EventsRolled(number, cards, owner), EVERYONE)


def draft(turn: Turn[State], place: int) -> None:
    state = turn.state
    author, following = state.author(state.up), state.right_of(state.up)[0]
    drafted = Drafted(place, state.cards[place].name, author.id, author.name, following.id)
    turn.emit(drafted, EVERYONE)


def draft_any(turn: Turn[State]) -> None:
    draft(turn, min(turn.state.hand("")))


def _open_chapter(turn: Turn[State]) -> None:
    state = turn.state
    chapter = state.sheet[state.chapter - 1]
    act = state.act if state.opens_an_act(state.chapter) else 0
    turn.emit(ChapterOpened(state.chapter, chapter.location, act), EVERYONE)
    set_the_scene(turn)
    begin_turn(turn, state.author(chapter.author))


def end_chapter(turn: Turn[State]) -> None:
    state = turn.state
    turn.emit(ChapterEnded(state.chapter, state.chapter == state.length), EVERYONE)
    if state.backstories or state.meanwhiles:
        turn.emit(ThreadsClosed(), EVERYONE)


def begin_turn(turn: Turn[State], author: Author) -> None:
    turn.emit(TurnBegan(turn.state.turn.number + 1, author.id, author.awesome), EVERYONE)
