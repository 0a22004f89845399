"""A game session in a few lines, made from one seat's view."""

import re
from collections.abc import Iterable, Sequence

from matinee.games.core.game import game_of
from matinee.games.core.game_state import CastState
from matinee.games.core.sessions import GameSession, SessionStory
from matinee.games.core.story import Shown
from matinee.games.core.view import View
from matinee.text import counted, listed, shortened

_MOST_SCENES = 4
_MOST_OUTCOMES = 4
_MOST_AWARDS = 3
_MOST_NAMED = 8
_LONGEST_QUOTE = 110
# What tells one of several alike from the rest, as in "Thug B" and "Heavy #2".
_COPY_MARK = re.compile(r" (?:[A-Z]|#[0-9]+)$")


def wounds_of(view: View) -> tuple[str, ...]:
    """How the party stands now, as everyone may know it."""
    party = view.game.party if isinstance(view.game, CastState) else []
    wounds = ((each.name, game_of(view).wounds(each)) for each in party if not each.hidden)
    return tuple(f"{name} ({words})" for name, words in wounds if words)


def recap_of(view: View, session: GameSession) -> list[str]:
    """Empty for a session in which nothing has happened."""
    story = [
        shown
        for shown in SessionStory(view.story, session.number).forward()
        if shown.line.kind not in ("system", "aside") and not shown.overruled and not shown.line.session
    ]
    if not story:
        return []
    awarding = game_of(view).award_rules
    awards = [each for each in story if each.line.kind == "note" and each.line.rule in awarding]
    earlier_awards = [f"And {len(awards) - _MOST_AWARDS} more."] * (len(awards) > _MOST_AWARDS)
    speech = [each for each in story if each.line.kind == "speech"]
    topics = {
        "Met": _some_of(_met(view, story)),
        "Wounds": _some_of(wounds_of(view) if session is view.desk.session else session.wounds),
        "Awards": " · ".join([*(_quoted(view, each) for each in awards[-_MOST_AWARDS:]), *earlier_awards]),
        "Open threads": _some_of([page.title for page in view.pages.open_threads()]),
        "Last words": "".join(_quoted(view, each) for each in speech[-1:]),
    }
    return [*_scenes(view, story), *(f"{topic}: {words}" for topic, words in topics.items() if words)]


def _scenes(view: View, story: Sequence[Shown]) -> list[str]:
    """The last few scenes, each with the results on which it ended."""
    scenes: list[tuple[str, list[Shown]]] = []
    for shown in story:
        line = shown.line
        if line.kind == "heading":
            scenes.append((line.text, []))
        # A result with neither is an unfinished roll, or one made with /dice.
        elif line.kind == "result" and (line.tone or line.tag):
            scenes = scenes or [(_heading_before(view, shown), [])]
            scenes[-1][1].append(shown)
    earlier, last = scenes[:-_MOST_SCENES], scenes[-_MOST_SCENES:]
    titles = [heading.partition(": ")[2] or heading for heading, _ in earlier]
    lines = [f"Earlier: {_some_of(titles)}"] if titles else []
    each_has = _MOST_OUTCOMES // max(2, sum(bool(results) for _, results in last))
    for heading, results in last:
        lines += [heading, *(f"  {_quoted(view, each)}" for each in results[-each_has:])]
    return lines


def _heading_before(view: View, shown: Shown) -> str:
    lines = (each.line for each in view.story.backward(shown.position))
    headings = (line.text for line in lines if line.kind == "heading" and not line.session)
    return next((f"{heading}, continued" for heading in headings), "At the start")


def _met(view: View, story: Iterable[Shown]) -> list[str]:
    """The NPCs who entered or spoke before the whole table."""
    party = (*view.cast, *(each.who for each in view.desk.departures.party.values()))
    ours = {each.name for each in party if each.playable} | {view.rules.gm_title, ""}
    ours |= {person.name for person in view.roster.people.values()}
    names = (
        each.line.npc or each.line.speaker * (view.roster.role_of(each.person) == "gm")
        for each in story
        if not each.private
    )
    met = list(dict.fromkeys(name for name in names if name not in ours))
    return list(dict.fromkeys(_COPY_MARK.sub("", name) or name for name in met))


def _quoted(view: View, shown: Shown) -> str:
    line = shown.line
    if line.kind == "speech":
        text = shortened(line.text, _LONGEST_QUOTE) + f" ({line.speaker})" * bool(line.speaker)
    else:
        text = shortened(game_of(view).gist(line.text), _LONGEST_QUOTE)
    return text + " [private]" * shown.private


def _some_of(names: Sequence[str]) -> str:
    more = [counted(len(names) - _MOST_NAMED, "other")] * (len(names) > _MOST_NAMED)
    words = listed([*names[:_MOST_NAMED], *more]) if names else ""
    return f"{words}." if words and not words.endswith((".", "?", "!")) else words
