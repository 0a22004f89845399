"""What the table awaits at each step, as a sentence and choices for one seat."""

from collections.abc import Callable

from matinee.games.bulletin.moves.characters import AddAuthor, ComeBack, GoFirst
from matinee.games.bulletin.moves.drafting import DraftCard, Roll
from matinee.games.bulletin.moves.fields import card_options
from matinee.games.bulletin.moves.game_sheet import PlaceChapter, SetTitle, StrikeLocation, WriteLocation
from matinee.games.bulletin.moves.looks import Read
from matinee.games.bulletin.moves.plays import PLAYS, Cast, Eliminate, Hook, Misc, Play, Reroll
from matinee.games.bulletin.moves.shortcuts import Auto, QuickStart
from matinee.games.bulletin.moves.speaking import Pass, SpeakAloud
from matinee.games.bulletin.moves.themes import NO_THEMES, Agree, ProposeThemes, Star, Veto
from matinee.games.bulletin.moves.threads import Cut, Return
from matinee.games.bulletin.rules.authors import alone
from matinee.games.bulletin.rules.cards import dead_cards
from matinee.games.bulletin.rules.cast_limits import is_dead
from matinee.games.bulletin.rules.ideas import title_ideas
from matinee.games.bulletin.rules.locations import my_locations
from matinee.games.bulletin.rules.threads import MAIN_STORY, endable, other_threads
from matinee.games.bulletin.state import (
    BREATHS,
    EPPINGS,
    FEWEST_AUTHORS,
    LOCATIONS_EACH,
    MOST_AUTHORS,
    Author,
    AutoPicks,
    State,
    Step,
)
from matinee.games.bulletin.text.terms import sentence, themes_text
from matinee.games.core.moves import why_not
from matinee.games.core.prompts import Choice, Draft, Prompt
from matinee.games.core.view import View
from matinee.text import counted, listed

_ALOUD = Choice("Aloud", SpeakAloud())
_JOIN = Choice("Join as an author", Draft(AddAuthor))
_SKIP = Choice("Skip the line", SpeakAloud())
_QUICK_START = Choice("Quick start", QuickStart())


def prompt_for(view: View[State]) -> Prompt:
    state, me = view.game, view.me
    awaited = state.awaited
    mine = next((author for author in awaited if author.id == me.acting), None)
    prompt = _MY_STEPS[state.step](view, mine) if mine else _others_step(view, awaited)
    if me.role == "spectator":
        return Prompt("The authors are gathering." if state.step == "authors" else prompt.text)
    if me.characters and state.stage != "end" and all(state.author(each).away for each in me.characters):
        return Prompt("You are marked away, so your turns are skipped.", (Choice("I am back", ComeBack()),))
    if not me.characters and state.step != "authors" and state.stage != "end":
        room = len(state.authors) < MOST_AUTHORS
        return Prompt(prompt.text, (_JOIN,) if room else ())
    return prompt


def _others_step(view: View[State], awaited: list[Author]) -> Prompt:
    state, names = view.game, listed(author.name for author in awaited)
    match state.step:
        case "authors":
            return _gathering(view)
        case "themes" if state.proposal:
            text = f"Waiting for {names} to agree to {themes_text(state.proposal.themes)}"
            choices = Choice("Propose others", Draft(ProposeThemes)), Choice("Withdraw", Veto("themes"))
            # In a game played over days the vote is slow, so writing Locations now saves a round of waiting.
            ahead = (
                () if why_not(WriteLocation, view) else (Choice("Write a Location", Draft(WriteLocation)),)
            )
            return Prompt(sentence(text), (*choices, *ahead))
        case "starring":
            choices = Choice("Choose one", Draft(Star)), Choice("Surprise us", Auto())
            return Prompt("A Spinoff needs a Protagonist. Who stars in it?", choices)
        case "title":
            ideas = (Choice(title, SetTitle(title)) for title in title_ideas(view)[:2])
            ask = "Type the book's title, or take one." if alone(view) else "What is the book called?"
            other = Choice("More ideas" if alone(view) else "Write our own", Draft(SetTitle))
            return Prompt(ask, (*ideas, other))
        case "locations":
            return Prompt(f"Waiting for secret Locations from {names}.", _striking(view))
        case "sheet":
            return Prompt(f"{names} is choosing the Location of Chapter {len(state.sheet) + 1}.")
        case "roll":
            text = sentence(f"Next is Chapter {state.chapter + 1}: {state.sheet[state.chapter].location}")
            return Prompt(text, (Choice("Roll its Events", Roll()),))
        case "draft":
            return Prompt(f"{names} is drafting an Event.")
        case "story":
            return Prompt(f"{names} is speaking, with {counted(state.turn.breaths_left, 'breath')} left.")
    return Prompt(f"“{state.title}” is finished.", (Choice("Read it", Read()),))


def _gathering(view: View[State]) -> Prompt:
    count = len(view.game.authors)
    add = (Choice("Add an author", Draft(AddAuthor)),) if count < MOST_AUTHORS else ()
    if add and not view.me.characters and not alone(view):
        return Prompt("Each player is an author. What name will you write under?", (_JOIN,))
    if count >= FEWEST_AUTHORS:
        themes = (
            Choice("Choose Themes", Draft(ProposeThemes)),
            Choice("No Themes", ProposeThemes((NO_THEMES,))),
        )
        choices = (*themes, *add, _QUICK_START) if view.me.characters else add
        return Prompt("If everyone is here, agree on the book's Themes.", choices)
    if alone(view):
        more = f"Type {counted(FEWEST_AUTHORS - count, 'more name')} at least."
        ask = more if count else "Who is writing? Type three to six names, with commas."
        return Prompt(ask, (*add, _QUICK_START))
    return Prompt(
        f"Waiting for {counted(FEWEST_AUTHORS - count, 'more author')} at least.", (*add, _QUICK_START)
    )


def _agreeing(view: View[State], me: Author) -> Prompt:
    proposal = view.game.proposal
    assert proposal is not None
    choices = (
        Choice("Agree", Agree(proposal.number)),
        Choice("Veto", Veto("themes")),
        Choice("Propose others", Draft(ProposeThemes)),
    )
    return Prompt(f"Do you agree to {themes_text(proposal.themes)}?", choices)


def _writing(view: View[State], me: Author) -> Prompt:
    privacy = " Others, look away." if len(view.me.characters) > 1 else ""
    choices = Choice("See ideas", Draft(WriteLocation)), Choice("Fill my list", Auto()), *_striking(view)
    return Prompt(f"{me.name}, type secret Location {me.written + 1} of {LOCATIONS_EACH}.{privacy}", choices)


def _striking(view: View[State]) -> tuple[Choice, ...]:
    return (Choice("Strike one", Draft(StrikeLocation)),) if my_locations(view) else ()


def _placing(view: View[State], me: Author) -> Prompt:
    state, number = view.game, len(view.game.sheet) + 1
    if number == 1:
        elsewhere = [Choice("Start elsewhere", Draft(PlaceChapter))] * state.has_theme("Spinoff Adventure")
        choices = (
            Choice("Initial it", PlaceChapter(EPPINGS)),
            *elsewhere,
            Choice("Draw lots for first", GoFirst()),
        )
        return Prompt(f"{me.name} goes first, and Chapter 1 is at {EPPINGS}", choices)
    if len(view.me.characters) > 1:
        options = [Choice("Uncover my list", Draft(PlaceChapter))]
    else:
        options = [Choice(location, PlaceChapter(location)) for location in my_locations(view)]
        options += [Choice("Return somewhere", Draft(PlaceChapter))] * (number > 2)
    if not my_locations(view) and number == 2:
        options = [Choice("Write a Location", Draft(WriteLocation))]
    choices = (*options, Choice("Choose for me", Auto()), *_from_now_on(view, "Always choose for me", "all"))
    # Enter alone may open a list, but must not give a secret Location away.
    return Prompt(f"{me.name}, where is Chapter {number}?", choices, has_default=choices[0].form)


def _drafting(view: View[State], me: Author) -> Prompt:
    options = card_options(view.game, view.game.hand(""))
    choices = tuple(Choice(each.label, DraftCard(each.value)) for each in options)
    choices += _from_now_on(view, "Always pick for me", "cards")
    return Prompt(f"{me.name}, draft an Event.", choices, has_default=False)


def _from_now_on(view: View[State], label: str, picks: AutoPicks) -> tuple[Choice, ...]:
    """Offered only when others are at the table, since at one keyboard nobody has to wait."""
    return () if alone(view) else (Choice(label, Auto(picks)),)


def _speaking(view: View[State], me: Author) -> Prompt:
    state = view.game
    if state.turn.hooked:
        text = f"{me.name}, end the Chapter with one last line."
    else:
        text = _teaching(state) if state.solo and state.chapter == 1 else f"{me.name}, {_urging(state)}"
    choices = _speakers_choices(view)
    # Enter alone spends no breath, card or turn. Alone, it may open a list or start a paragraph.
    harmless = state.solo and (choices[0].form or choices[0].answer == Pass())
    return Prompt(text, choices, has_default=harmless)


def _speakers_choices(view: View[State]) -> tuple[Choice, ...]:
    state = view.game
    turn = state.turn
    if turn.hooked:
        return (_SKIP if state.solo else _ALOUD,)
    plays = [_play_choice(state, play) for play in PLAYS if not play.barred(view)]
    rerolls = [Choice(f"Reroll {card}", Reroll(card)) for card in dead_cards(state)]
    returns = [Choice(f"End the {each.form}", Return()) for each in endable(view)[:1]]
    threads = other_threads(state)
    cuts = [
        Choice(f"Cut to {each or MAIN_STORY}" if len(threads) > 1 else "Cut", Cut(each)) for each in threads
    ]
    passing = [] if turn.owes_a_breath else [Choice("New paragraph" if state.solo else "Pass", Pass())]
    if state.solo:
        # The first choice is always one that moves the book along.
        return (*[_SKIP] * turn.owes_a_breath, *plays, *rerolls, *returns, *passing, *cuts)
    return (_ALOUD, *plays, *rerolls, *returns, *cuts, *passing)


def _teaching(state: State) -> str:
    """What a newcomer who is alone needs to know next."""
    if state.turn.untold or state.turn.owes_a_breath:
        return "Now type a line of story in which it happens."
    if not state.events_left:
        waits = state.last_event_turn == state.turn.number
        return "The Hook waits for a new paragraph." if waits else "Play the Hook, and end on a cliffhanger."
    if all(is_dead(state, card.name) for card in state.events_left):
        return "A card with nobody to be played on is rerolled."
    if not any(card.played for card in state.cards):
        return "Type a line of story, or play an Event card. All five must happen."
    return "Four lines make a paragraph. Write on, or play a card."


def _urging(state: State) -> str:
    turn = state.turn
    if turn.owes_a_breath or (turn.untold and turn.spent < BREATHS):
        return "narrate the Event."
    if turn.spent >= BREATHS and not state.permanent_awards:
        return "spend Awesome on a line, or pass."
    playable = [card for card in state.hand(state.up).values() if card.die and not is_dead(state, card.name)]
    if turn.breaths_left == 1 and playable:
        return "last breath: any Event goes first."
    opens = not state.spoken or state.spoken[-1].turn <= state.last_event_turn
    if opens and not any(card.played for card in state.cards) and not turn.spent:
        return f"open Chapter {state.chapter}. Each line is a breath."
    return f"you have {counted(turn.breaths_left, 'breath')}."


def _play_choice(state: State, play: type[Play]) -> Choice:
    if play is Hook:
        return Choice("HOOK: end on that line" if state.turn.spent else "Play the HOOK", Hook())
    verb = {Cast: ": add", Eliminate: ": eliminate"}.get(play, "") if state.act == 2 else ""
    label = f"{play.card}{verb}" if verb or state.solo else f"Play {play.card}"
    return Choice(label, Misc() if play is Misc else Draft(play))


_MY_STEPS: dict[Step, Callable[[View[State], Author], Prompt]] = {
    "themes": _agreeing,
    "locations": _writing,
    "sheet": _placing,
    "draft": _drafting,
    "story": _speaking,
}
