"""The table in plain lines."""

from matinee.games.bulletin.rules.cards import card_text
from matinee.games.bulletin.rules.cast_limits import is_dead
from matinee.games.bulletin.rules.solo_scenes import passing_idea
from matinee.games.bulletin.state import COLUMNS, ROLES, Author, Card, State, act_name
from matinee.games.bulletin.text.book_lines import my_edited_lines
from matinee.games.bulletin.text.terms import backstory_text, duration_text
from matinee.games.core.view import View
from matinee.text import counted, listed


def open_threads(state: State) -> list[str]:
    meanwhiles = (f"Meanwhile: {name}{' (on stage)' * (name == state.thread)}" for name in state.meanwhiles)
    return [*map(backstory_text, state.backstories), *meanwhiles]


def _card(state: State, card: Card) -> str:
    return f"{card.name} ({card_text(card.name, state.act)}{'; no target' * is_dead(state, card.name)})"


def _author(state: State, author: Author) -> str:
    facts = [
        *["away"] * author.away,
        *["picks made by Matinee"] * (author.auto != "off"),
        *[f"{author.awesome} extra Awesome"] * bool(author.awesome),
        *(_card(state, card) for card in state.hand(author.id).values()),
    ]
    return f"{author.name} ({author.initials})" + (f": {', '.join(facts)}" if facts else "")


def table_lines(view: View[State]) -> list[str]:
    state = view.game
    lines = [state.title] if state.title else []
    if state.stage in ("draft", "story"):
        lines.append(
            f"{act_name(state.act)}, Chapter {state.chapter}: {state.sheet[state.chapter - 1].location}"
        )
    if state.themes:
        lines += [f"{ROLES[column]}s: {listed(state.column(column)) or 'none'}" for column in COLUMNS]
    if state.eliminated:
        lines.append(f"Eliminated: {listed(state.eliminated)}")
    lines += [_author(state, author) for author in state.authors]
    if state.deadline and state.stage != "end":
        lines.append(f"Deadline: an absent author's turn passes after {duration_text(state.deadline)}")
    if edited := my_edited_lines(view):
        lines.append(f"Others have edited {counted(len(edited), 'line')} of yours: /edits shows how")
    if pile := state.hand(""):
        lines.append(f"To draft: {', '.join(_card(state, card) for card in pile.values())}")
    return lines + open_threads(state) + [f"Idea: {idea}" for idea in [passing_idea(state)] if idea]
