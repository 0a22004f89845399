"""Telling a person what wants their attention: a bell, and what they missed while away."""

import time
from itertools import islice, takewhile
from typing import NamedTuple

from matinee.games.core.desk import scene_heading
from matinee.games.core.game import game_of
from matinee.games.core.story import Shown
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


def what_was_missed(session: Session) -> Missed | None:
    """What a returning person missed, after a few lines that they did see if it has been a while."""
    view, place = session.view, session.table.presence.place(session.person)
    if not place.seen:
        return None
    story = (shown for shown in view.story.backward() if shown.line.kind != "system")
    recent = list(islice(story, _MOST_MISSED))
    missed = [shown for shown in recent if shown.written_in > place.seen]
    if time.time() - place.seen_at < _RECAP_AFTER_SECONDS:
        news = any(shown.person != session.person for shown in missed)
        return Missed("While you were away", missed[::-1]) if news else None
    earlier = [shown for shown in recent[len(missed) :] if shown.line.kind != "aside"]
    lines = missed + earlier[: max(0, _RECAP_LINES - len(missed))]
    desk = view.desk
    where = scene_heading(desk.scene_number, desk.scene_title) if desk.scene_number else view.table_name
    return Missed(f"Previously, in {where}", lines[::-1]) if lines else None
