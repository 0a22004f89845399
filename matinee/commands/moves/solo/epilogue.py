"""How an adventure leaves its people and its threads."""

from matinee.commands.moves.solo.house import (
    add_line,
    change_adventure,
    close_page,
    measure_hero,
    set_standing,
)
from matinee.commands.moves.solo.scenes import last_words, own_or_any
from matinee.commands.moves.solo.stakes import following
from matinee.commands.moves.solo.written import written_thread
from matinee.games.core.adventure import Drawn
from matinee.games.core.adventure_events import AdventureEnded
from matinee.games.core.seats import EVERYONE
from matinee.games.core.solo import adventure_in, fresh_text, narrate, solo_of
from matinee.games.core.story_tables import sidelines, story_tables
from matinee.games.core.turn import Turn


def tell_epilogue(turn: Turn) -> None:
    adventure, desk, general = adventure_in(turn), turn.table.desk, sidelines(turn.rules.key)
    solo, won = solo_of(turn.rules.key), adventure.ends[-1] == "won"
    way = adventure.taken
    if way and way.purpose == "thread" and (fell_in := desk.pages.by_id.get(way.about)):
        close_page(turn, fell_in, won=False)
    friends, enemies, threads = following(turn.table.desk)
    turn.emit(AdventureEnded("The End"), EVERYONE)
    if adventure.ends[-1] == "fallen":
        narrate(turn, fresh_text(turn, story_tables(turn.rules.key).unopposed))
    else:
        people = [own_or_any(turn, page, None, general.friends) for page in friends]
        people += [own_or_any(turn, page, None, general.enemies) for page in enemies]
        narrate(turn, " ".join([last_words(turn), *people]))
    endings = ((page, written_thread(turn, page)) for page in threads)
    loose = [
        own_or_any(turn, page, each.epilogue if each else None, general.loose_ends) for page, each in endings
    ]
    if loose:
        narrate(turn, " ".join(loose))
    for villain in desk.career.people(desk.pages, "villain"):
        set_standing(turn, villain, "gone" if won else "enemy")
        add_line(turn, villain, f"{'Beaten' if won else 'Still at large'} after {adventure.goal.title}.")
    # Otherwise a long career would have no use for favours.
    for friend in desk.career.people(desk.pages, "friend")[1:]:
        set_standing(turn, friend, "stranger")
        turn.emit(Drawn("Quits", f"{friend.title} has repaid your favour, and may ask another."), EVERYONE)
    change_adventure(turn, taken=None)
    if solo.survives(turn, adventure):
        measure_hero(turn)
        solo.reward(turn, adventure_in(turn))
