"""What a solo table awaits between scenes."""

from matinee.commands.moves.solo.going_on import Aftermath, Onward, Venture
from matinee.commands.moves.solo.stakes import upset_chance
from matinee.commands.moves.solo.starting import DealHero, Sequel
from matinee.games.core.adventure import Adventure, Purpose, WayOn
from matinee.games.core.game import game_of
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.solo import solo_of
from matinee.games.core.view import View

_STAKES: dict[Purpose, str] = {
    "lead": "a lead",
    "press": "a lead, costs no time",
    "thread": "ends a thread",
    "favour": "wins a friend",
    "feud": "ends a feud",
    "rest": "recover, for 1 on the clock",
    "finale": "the finale",
}


def prompt_of(view: View) -> Prompt | None:
    """What the table awaits: between a solo game's scenes the adventure's word, and otherwise the game's."""
    adventure = view.desk.adventure
    if adventure is None or adventure.now:
        return game_of(view).prompt(view)
    if not adventure.ends:
        return _before_the_start(view, adventure)
    if adventure.over and not adventure.aftermath_due:
        return _after_the_end(view, adventure)
    if adventure.ways:
        return _ways_on(adventure)
    if adventure.over:
        return Prompt(f"The adventure is {_outcome(adventure)}.", (Choice("epilogue", Aftermath()),))
    going_on = Choice("go on", Aftermath()) if adventure.clock_size else Choice("next scene", Onward())
    return Prompt(f"The scene is {adventure.ends[-1]}. Say how it ends, or go on.", (going_on,))


def _outcome(adventure: Adventure) -> str:
    return "won" if adventure.ends[-1] == "won" else "lost"


def _before_the_start(view: View, adventure: Adventure) -> Prompt:
    if adventure.hero:
        name = view.name_of(adventure.hero)
        return Prompt(f"Finish {name}'s sheet as you like, and then begin.", (Choice("begin", Onward()),))
    maker = game_of(view).character_move
    assert maker is not None
    choices = (Choice("build a hero", Draft(maker)), Choice("deal one", DealHero()))
    return Prompt("Who is your hero? /import FILE brings in a sheet.", choices)


def way_line(way: WayOn) -> str:
    # In a scene of two parts, the chance is the first part's.
    first, last = way.scene.kind.partition(" ")[0], way.scene.kind_word
    kinds = f"{first} {way.odds} then {last}" if " then " in way.scene.kind else f"{last} {way.odds}"
    odds = f"{kinds}, " if way.odds else ""
    return f"{way.scene.way} ({odds}{_STAKES[way.purpose]})"


def _ways_on(adventure: Adventure) -> Prompt:
    choices = [Choice(way_line(way), Onward(number)) for number, way in enumerate(adventure.ways, 1)]
    if adventure.ways[0].purpose == "finale":
        why = "Time has run out" if adventure.out_of_time else "You have every lead"
        text = f"{why}. How do you face {adventure.goal.villain}?"
    else:
        text = (
            f"Which way? A win takes 1 on the clock, a loss 2. Risk of a snag: {upset_chance(adventure)}0%."
        )
    return Prompt(text, (*choices, Choice("a way of your own", Draft(Venture))))


def _after_the_end(view: View, adventure: Adventure) -> Prompt:
    sequels = (Choice("sequel", Sequel()), Choice("choose its goal", Draft(Sequel)))
    present = any(each.id == adventure.hero for each in view.cast)
    if present and (shop := solo_of(view.rules.key).purchases(view)):
        return Prompt(shop.text, (*shop.choices, *sequels), has_default=False)
    won = f"{adventure.ends.count('won')} of {len(adventure.ends)} scenes won"
    return Prompt(f"The end: {won}. Add a last word, or /export the story.", sequels, has_default=False)


def hint_of(view: View) -> str:
    """A line of teaching, through the first scene of a solo game and at the first choice of ways."""
    adventure = view.desk.adventure
    if adventure is None or adventure.number > 1:
        return ""
    if adventure.ways and len(adventure.ends) == 1:
        return "Get every lead before the clock fills. Friends ease the finale."
    return solo_of(view.rules.key).hint(view) if adventure.now and not adventure.ends else ""
