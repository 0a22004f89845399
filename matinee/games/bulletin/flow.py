"""What follows by itself after a move: turns pass, Chapters open and close, and the absent are played for."""

from msgspec.structs import replace

from matinee.games.bulletin import chapter_events, prompting, setup_events
from matinee.games.bulletin.limits import must_be_in_play, why_not_standing
from matinee.games.bulletin.lore import STOCK, ideas
from matinee.games.bulletin.state import (
    EPPINGS,
    EVENT_DICE,
    MOST_AWESOME,
    Author,
    Card,
    Column,
    Novel,
    Themes,
)
from matinee.games.bulletin.wording import CARD_FOR_DIE
from matinee.games.core.seats import EVERYONE, Audience
from matinee.games.core.turn import Turn
from matinee.text import fold


def carry_on(turn: Turn[Novel]) -> None:
    """Move the game along until it waits for someone who is here."""
    while _step_unaided(turn):
        pass


def _step_unaided(turn: Turn[Novel]) -> bool:
    novel = turn.state
    step, awaited = novel.step, novel.awaited
    if step == "story":
        return _move_story_on(turn, awaited[0])
    if step == "themes" and novel.proposal and not awaited:
        settle_themes(turn, novel.proposal.themes)
    elif step == "sheet" and awaited[0].away:
        place_any_chapter(turn)
    elif step == "roll" and len(novel.sheet) == novel.chapter:
        prompting.place_next_chapter(turn)
    elif step == "draft" and not novel.hand(""):
        _open_chapter(turn)
    elif step == "draft" and (awaited[0].away or len({card.name for card in novel.hand("").values()}) == 1):
        draft_any(turn)
    else:
        return False
    return True


def _move_story_on(turn: Turn[Novel], speaker: Author) -> bool:
    novel = turn.state
    if novel.turn.hooked and (speaker.away or not novel.turn.owes_a_breath):
        turn.emit(chapter_events.ChapterEnded(novel.chapter, novel.chapter == novel.length), EVERYONE)
        if novel.solo and speaker.awesome < MOST_AWESOME:
            turn.emit(chapter_events.AwesomeAwarded(speaker.id, novel.spoken[-1].entry, "Matinee"), EVERYONE)
    elif speaker.away or not novel.turn.breaths_left:
        begin_turn(turn, novel.next_present(speaker.id))
    elif stranded := _stranded(novel):
        for place, card in stranded.items():
            was, heir = novel.author(card.holder), novel.next_present(card.holder)
            turn.emit(chapter_events.CardHandedOn(place, card.name, was.name, heir.id, heir.name), EVERYONE)
    else:
        return False
    return True


def _stranded(novel: Novel) -> dict[int, Card]:
    """The cards of absent authors, once nothing else keeps the Chapter from ending."""
    away = {author.id for author in novel.authors if author.away}
    if not away:
        return {}
    unplayed = {place: card for place, card in enumerate(novel.cards) if not card.played}
    blocking = {place: card for place, card in unplayed.items() if card.name != "HOOK"} or unplayed
    return blocking if all(card.holder in away for card in blocking.values()) else {}


def settle_themes(turn: Turn[Novel], themes: Themes) -> None:
    """Fix the Themes, and with them the opening cast. Anyone starring whom they still allow stays."""
    before, after = turn.state, replace(turn.state, themes=themes)
    cast: dict[str, Column] = {name: "pro" for name in STOCK if must_be_in_play(after, name)}
    for name, column in before.cast.items():
        if not must_be_in_play(before, name) and not why_not_standing(after, name, column):
            cast.setdefault(name, column)
    turn.emit(setup_events.ThemesSettled(themes, cast), EVERYONE)


def write_location(turn: Turn[Novel], author: Author, location: str) -> None:
    turn.emit(setup_events.LocationWritten(author.id, location), Audience(characters=(author.id,)))


def count_locations(turn: Turn[Novel], author: Author) -> None:
    turn.emit(setup_events.LocationsCounted(author.name, turn.state.author(author.id).written), EVERYONE)


def fresh_location(turn: Turn[Novel], author: Author) -> str:
    # Only this author's list is avoided. Avoiding the others' would tell what is on them.
    novel = turn.state
    known = (*novel.author(author.id).unused_locations, *(chapter.location for chapter in novel.sheet))
    taken = set(map(fold, known))
    return turn.chance.rng.choice([each for each in ideas().locations if fold(each) not in taken])


def place_chapter(turn: Turn[Novel], location: str) -> None:
    author = turn.state.awaited[0]
    turn.revealed |= location in author.unused_locations
    number = len(turn.state.sheet) + 1
    turn.emit(setup_events.ChapterPlaced(number, location, author.id, author.initials), EVERYONE)


def place_any_chapter(turn: Turn[Novel]) -> None:
    novel = turn.state
    author, used = novel.awaited[0], [fold(chapter.location) for chapter in novel.sheet]
    new = [location for location in author.unused_locations if fold(location) not in used]
    if not novel.sheet:
        place_chapter(turn, EPPINGS)
    else:
        place_chapter(turn, turn.chance.rng.choice(new) if new else fresh_location(turn, author))


def roll_events(turn: Turn[Novel]) -> None:
    number = turn.state.chapter + 1
    dice = turn.chance.dice([6] * EVENT_DICE, f"Events for Chapter {number}")
    owner = turn.state.sheet[number - 1].author
    holder = owner if turn.state.solo else ""
    cards = (*(Card(CARD_FOR_DIE[die], die, holder) for die in dice), Card("HOOK", holder=holder))
    turn.emit(chapter_events.EventsRolled(number, cards, owner), EVERYONE)


def draft(turn: Turn[Novel], place: int) -> None:
    novel = turn.state
    author, following = novel.author(novel.up), novel.right_of(novel.up)[0]
    drafted = chapter_events.Drafted(place, novel.cards[place].name, author.id, author.name, following.id)
    turn.emit(drafted, EVERYONE)


def draft_any(turn: Turn[Novel]) -> None:
    draft(turn, min(turn.state.hand("")))


def _open_chapter(turn: Turn[Novel]) -> None:
    novel = turn.state
    chapter = novel.sheet[novel.chapter - 1]
    act = novel.act if novel.opens_an_act(novel.chapter) else 0
    turn.emit(chapter_events.ChapterOpened(novel.chapter, chapter.location, act), EVERYONE)
    prompting.set_the_scene(turn)
    begin_turn(turn, novel.author(chapter.author))


def begin_turn(turn: Turn[Novel], author: Author) -> None:
    turn.emit(chapter_events.TurnBegan(turn.state.turn.number + 1, author.id, author.awesome), EVERYONE)
