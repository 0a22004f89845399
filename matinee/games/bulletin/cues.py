"""What the table awaits at each step, as a sentence and choices for one seat."""

from collections.abc import Callable

from matinee.games.bulletin.drafting import card_options
from matinee.games.bulletin.limits import is_dead
from matinee.games.bulletin.moves import alone
from matinee.games.bulletin.plays import PLAYS, Cast, Eliminate, Hook, Misc, Play, dead_cards
from matinee.games.bulletin.plotting import my_locations, title_ideas
from matinee.games.bulletin.state import (
    BREATHS,
    EPPINGS,
    FEWEST_AUTHORS,
    LOCATIONS_EACH,
    MOST_AUTHORS,
    Author,
    Novel,
    Step,
)
from matinee.games.bulletin.threads import MAIN_STORY, endable, other_threads
from matinee.games.bulletin.wording import sentence, themes_text
from matinee.games.core.prompts import Choice, Prompt
from matinee.games.core.view import View
from matinee.text import counted, listed

_ALOUD = Choice("Aloud", "/aloud")
_JOIN = Choice("Join as an author", "/author", form=True)
_SKIP = Choice("Skip the line", "/aloud")
_QUICK_START = Choice("Quick start", "/quickstart")


def cue_for(view: View[Novel]) -> Prompt:
    novel, me = view.game, view.me
    awaited = novel.awaited
    mine = next((author for author in awaited if author.id == me.acting), None)
    cue = _MY_STEPS[novel.step](view, mine) if mine else _others_step(view, awaited)
    if me.role == "spectator":
        return Prompt("The authors are gathering." if novel.step == "authors" else cue.text)
    if me.characters and novel.stage != "end" and all(novel.author(each).away for each in me.characters):
        return Prompt("You are marked away, so your turns are skipped.", (Choice("I am back", "/back"),))
    if not me.characters and novel.step != "authors" and novel.stage != "end":
        room = len(novel.authors) < MOST_AUTHORS
        return Prompt(cue.text, (_JOIN,) if room else ())
    return cue


def _others_step(view: View[Novel], awaited: list[Author]) -> Prompt:
    novel, names = view.game, listed(author.name for author in awaited)
    match novel.step:
        case "authors":
            return _gathering(view)
        case "themes" if novel.proposal:
            text = f"Waiting for {names} to agree to {themes_text(novel.proposal.themes)}"
            return Prompt(
                sentence(text), (Choice("Propose others", "/themes", form=True), Choice("Withdraw", "/veto"))
            )
        case "starring":
            choices = Choice("Choose one", "/starring", form=True), Choice("Surprise us", "/auto")
            return Prompt("A Spinoff needs a Protagonist. Who stars in it?", choices)
        case "title":
            ideas = (Choice(title, f"/title {title}") for title in title_ideas(view)[:2])
            ask = "Type the book's title, or take one." if alone(view) else "What is the book called?"
            other = Choice("More ideas" if alone(view) else "Write our own", "/title", form=True)
            return Prompt(ask, (*ideas, other))
        case "locations":
            return Prompt(f"Waiting for secret Locations from {names}.", _striking(view))
        case "sheet":
            return Prompt(f"{names} is choosing the Location of Chapter {len(novel.sheet) + 1}.")
        case "roll":
            text = sentence(f"Next is Chapter {novel.chapter + 1}: {novel.sheet[novel.chapter].location}")
            return Prompt(text, (Choice("Roll its Events", "/roll"),))
        case "draft":
            return Prompt(f"{names} is drafting an Event.")
        case "story":
            return Prompt(f"{names} is speaking, with {counted(novel.turn.breaths_left, 'breath')} left.")
    return Prompt(f"“{novel.title}” is finished.", (Choice("Read it", "/read"),))


def _gathering(view: View[Novel]) -> Prompt:
    count = len(view.game.authors)
    add = (Choice("Add an author", "/author", form=True),) if count < MOST_AUTHORS else ()
    if add and not view.me.characters and not alone(view):
        return Prompt("Each player is an author. What name will you write under?", (_JOIN,))
    if count >= FEWEST_AUTHORS:
        themes = Choice("Choose Themes", "/themes", form=True), Choice("No Themes", "/themes none")
        choices = (*themes, *add, _QUICK_START) if view.me.characters else add
        return Prompt("If everyone is here, agree on the book's Themes.", choices)
    if alone(view):
        more = f"Type {counted(FEWEST_AUTHORS - count, 'more name')} at least."
        ask = more if count else "Who is writing? Type three to six names, with commas."
        return Prompt(ask, (*add, _QUICK_START))
    return Prompt(
        f"Waiting for {counted(FEWEST_AUTHORS - count, 'more author')} at least.", (*add, _QUICK_START)
    )


def _agreeing(view: View[Novel], me: Author) -> Prompt:
    proposal = view.game.proposal
    assert proposal is not None
    choices = (
        Choice("Agree", f"/agree {proposal.number}"),
        Choice("Veto", "/veto"),
        Choice("Propose others", "/themes", form=True),
    )
    return Prompt(f"Do you agree to {themes_text(proposal.themes)}?", choices)


def _writing(view: View[Novel], me: Author) -> Prompt:
    privacy = " Others, look away." if len(view.me.characters) > 1 else ""
    choices = Choice("See ideas", "/location", form=True), Choice("Fill my list", "/auto"), *_striking(view)
    return Prompt(f"{me.name}, type secret Location {me.written + 1} of {LOCATIONS_EACH}.{privacy}", choices)


def _striking(view: View[Novel]) -> tuple[Choice, ...]:
    return (Choice("Strike one", "/strike", form=True),) if my_locations(view) else ()


def _placing(view: View[Novel], me: Author) -> Prompt:
    novel, number = view.game, len(view.game.sheet) + 1
    if number == 1:
        elsewhere = [Choice("Start elsewhere", "/chapter", form=True)] * novel.has_theme("Spinoff Adventure")
        choices = (
            Choice("Initial it", f"/chapter {EPPINGS}"),
            *elsewhere,
            Choice("Draw lots for first", "/first"),
        )
        return Prompt(f"{me.name} goes first, and Chapter 1 is at {EPPINGS}", choices)
    if len(view.me.characters) > 1:
        options = [Choice("Uncover my list", "/chapter", form=True)]
    else:
        options = [Choice(location, f"/chapter {location}") for location in my_locations(view)]
        options += [Choice("Return somewhere", "/chapter", form=True)] * (number > 2)
    if not my_locations(view) and number == 2:
        options = [Choice("Write a Location", "/location", form=True)]
    return Prompt(f"{me.name}, where is Chapter {number}?", (*options, Choice("Choose for me", "/auto")))


def _drafting(view: View[Novel], me: Author) -> Prompt:
    options = card_options(view.game, view.game.hand(""))
    return Prompt(
        f"{me.name}, draft an Event.", tuple(Choice(each.label, f"/draft {each.label}") for each in options)
    )


def _speaking(view: View[Novel], me: Author) -> Prompt:
    novel = view.game
    turn = novel.turn
    if turn.hooked:
        return Prompt(f"{me.name}, end the Chapter with one last line.", (_SKIP if novel.solo else _ALOUD,))
    plays = [_play_choice(novel, play) for play in PLAYS if not play.barred(view)]
    rerolls = [Choice(f"Reroll {card}", f"/reroll {card}") for card in dead_cards(novel)]
    returns = [Choice(f"End the {each.form}", "/return") for each in endable(novel)[:1]]
    threads = [thread or MAIN_STORY for thread in other_threads(novel)]
    cuts = [Choice(f"Cut to {each}" if len(threads) > 1 else "Cut", f"/cut {each}") for each in threads]
    passing = [] if turn.owes_a_breath else [Choice("New paragraph" if novel.solo else "Pass", "/pass")]
    if novel.solo:
        # Enter alone takes the first choice, which here is always one that moves the book along.
        skip = [_SKIP] * turn.owes_a_breath
        text = _teaching(novel) if novel.chapter == 1 else f"{me.name}, {_urging(novel)}"
        return Prompt(text, (*skip, *plays, *rerolls, *returns, *passing, *cuts))
    return Prompt(f"{me.name}, {_urging(novel)}", (_ALOUD, *plays, *rerolls, *returns, *cuts, *passing))


def _teaching(novel: Novel) -> str:
    """What a newcomer who is alone needs to know next."""
    if novel.turn.untold or novel.turn.owes_a_breath:
        return "Now type a line of story in which it happens."
    if not novel.events_left:
        waits = novel.last_event_turn == novel.turn.number
        return "The Hook waits for a new paragraph." if waits else "Play the Hook, and end on a cliffhanger."
    if all(is_dead(novel, card.name) for card in novel.events_left):
        return "A card with nobody to be played on is rerolled."
    if not any(card.played for card in novel.cards):
        return "Type a line of story, or play an Event card. All five must happen."
    return "Four lines make a paragraph. Write on, or play a card."


def _urging(novel: Novel) -> str:
    turn = novel.turn
    if turn.owes_a_breath or (turn.untold and turn.spent < BREATHS):
        return "narrate the Event."
    if turn.spent >= BREATHS and not novel.permanent_awards:
        return "spend Awesome on a line, or pass."
    playable = [card for card in novel.hand(novel.up).values() if card.die and not is_dead(novel, card.name)]
    if turn.breaths_left == 1 and playable:
        return "last breath: any Event goes first."
    opens = not novel.spoken or novel.spoken[-1].turn <= novel.last_event_turn
    if opens and not any(card.played for card in novel.cards) and not turn.spent:
        return f"open Chapter {novel.chapter}. Each line is a breath."
    return f"you have {counted(turn.breaths_left, 'breath')}."


def _play_choice(novel: Novel, play: type[Play]) -> Choice:
    if play is Hook:
        return Choice("HOOK: end on that line" if novel.turn.spent else "Play the HOOK", "/hook")
    verb = {Cast: ": add", Eliminate: ": eliminate"}.get(play, "") if novel.act == 2 else ""
    label = f"{play.card}{verb}" if verb or novel.solo else f"Play {play.card}"
    return Choice(label, f"/{play.word}", form=play is not Misc)


_MY_STEPS: dict[Step, Callable[[View[Novel], Author], Prompt]] = {
    "themes": _agreeing,
    "locations": _writing,
    "sheet": _placing,
    "draft": _drafting,
    "story": _speaking,
}
