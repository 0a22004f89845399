"""Telling a person what wants their attention: a bell, and what they missed while away."""

import time
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from matinee.commands.moves.sessions import NextSession
from matinee.games.core.desk import scene_heading
from matinee.games.core.game import game_of
from matinee.games.core.moves import why_not
from matinee.games.core.story import Shown
from matinee.games.core.view import View
from matinee.session import Session

_RECAP_AFTER_SECONDS = 6 * 3600
_RECAP_LINES = 8
_MOST_MISSED = 200


class BellRinger:
    """Tells when something new wants a person's attention, if they have asked for a bell."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._heard = session.view

    def is_due(self) -> bool:
        """Call this after each entry."""
        before, view = self._heard, self._session.view
        self._heard, entry = view, self._session.table.ledger.entries
        if not self._session.table.presence.place(view.me.person).bell:
            return False
        news = list(takewhile(lambda shown: shown.written_in == entry, view.story.backward()))
        if view.roster.paused and not before.roster.paused:
            return True
        if any(shown.person == view.me.person for shown in news):
            return False
        prompt, old_prompt = game_of(view).prompt(view), game_of(before).prompt(before)
        whispered = any(shown.private and shown.line.kind == "aside" for shown in news)
        return whispered or bool(prompt and prompt.choices and not (old_prompt and old_prompt.choices))


class Missed(NamedTuple):
    title: str
    lines: list[Shown]
    # A game session in short, which comes before the lines.
    recap: Sequence[str] = ()


def what_was_missed(session: Session) -> Missed | None:
    """What a returning person missed, after a few lines that they did see if it has been a while."""
    view, place = session.view, session.table.presence.place(session.person)
    if not place.seen:
        return None
    story = (shown for shown in view.story.backward() if shown.line.kind != "system")
    recent = list(islice(story, _MOST_MISSED))
    missed = [shown for shown in recent if shown.written_in > place.seen]
    cut = f" (the last {_MOST_MISSED} lines)" if len(missed) == _MOST_MISSED else ""
    lately = time.time() - place.seen_at < _RECAP_AFTER_SECONDS
    desk = view.desk
    # One scene, or a solo adventure, is best taken up from its last few lines.
    is_campaign = desk.session.number > 1 or (desk.scene_number > 1 and desk.adventure is None)
    if not lately and is_campaign and (recapped := _last_session(view, missed)):
        return recapped
    if lately:
        news = any(shown.person != session.person for shown in missed)
        return Missed(f"While you were away{cut}", missed[::-1]) if news else None
    earlier = [shown for shown in recent[len(missed) :] if shown.line.kind != "aside" and not shown.overruled]
    lines = missed + earlier[: max(0, _RECAP_LINES - len(missed))]
    where = scene_heading(desk.scene_number, desk.scene_title) if desk.scene_number else view.table_name
    return Missed(f"Previously, in {where}{cut}", lines[::-1]) if lines else None


def _last_session(view: View, missed: list[Shown]) -> Missed | None:
    """The session that was left off; or if another has begun, the one before it and what has followed."""
    from matinee.commands.recap import recap_of

    before, now = view.desk.sessions[-2:][0], view.desk.session
    begun = next((at for at, shown in enumerate(missed) if shown.line.session), None)
    if begun is None and (recap := recap_of(view, now)):
        return Missed(f"Previously, in {now.heading}", missed[::-1], recap)
    recap = recap_of(view, before)
    since = missed if begun is None else missed[: begun + 1]
    return Missed(f"Previously, in {before.heading}", since[::-1], recap) if recap else None


def session_offer(session: Session) -> str:
    """For whoever may start a game session, on coming to a table that has been left a good while."""
    view = session.view
    if why_not(NextSession, view) or (played := session.table.last_played()) is None:
        return ""
    hours = int(time.time() - played) // 3600
    told = (shown.line for shown in view.story.backward() if shown.line.kind not in ("system", "aside"))
    if hours < _RECAP_AFTER_SECONDS // 3600 or (newest := next(told, None)) is None or newest.session:
        return ""
    gap = f"{hours // 24} days" if hours >= 48 else f"{hours} hours"
    return f"It has been {gap}. /session starts session {view.desk.session.number + 1}."
