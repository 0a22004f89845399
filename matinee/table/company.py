"""Commands about the people at a table that need more than its rules, and what a returning person missed."""

import asyncio
import time
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from matinee.games.core.desk import scene_heading
from matinee.games.core.game import Choice, Cue
from matinee.games.core.kinds import Context, Name, Option, Words
from matinee.games.core.moves import Arg, Who, why_not
from matinee.games.core.refusals import Ambiguous, Illegal, Malformed
from matinee.games.core.seats import Role
from matinee.games.core.story import Shown
from matinee.games.core.view import View
from matinee.table.ledger import Request
from matinee.table.moves.people import (
    FREE_CHARACTER,
    HOST,
    Signal,
    Take,
    Unseat,
    characters_of,
    free_characters,
    nobody_else,
    seated,
)
from matinee.table.sitting import Errand, Sitting
from matinee.text import best_matches, fold, listed, shortened

if TYPE_CHECKING:
    from matinee.table.invites import Invitation

_RECAP_AFTER_SECONDS = 6 * 3600
_RECAP_LINES = 8
_MOST_MISSED = 200


def _guests(context: Context) -> list[Option]:
    return [Option(each.name, each.name) for each in seated(context.view.roster) if each.id != HOST]


class InviteFriend(Errand, frozen=True):
    """Make a message that lets one friend in. For someone invited before, it replaces their code."""

    word = "invite"
    who = Who.GM_OR_HOST
    name: Annotated[str, Arg(Name(suggest=_guests), "your friend's own name")]
    seat: Annotated[
        Role, Arg(Words("seat", ("player", "spectator", "gm")), "gm is the host's own seat", bare=True)
    ] = "player"
    character: Annotated[str, Arg(FREE_CHARACTER, "otherwise they choose", key="as")] = ""

    async def invitation(self, sitting: Sitting) -> "Invitation":
        # Imported late, like the guest book below, so that playing alone never loads them.
        from matinee.files.routes import recalled_route
        from matinee.table.invites import invite

        uuid = sitting.table.about.uuid
        if (route := recalled_route(uuid)) is None:
            raise Illegal("An invite needs an address. Host the table first, with /host or `matinee host`.")
        view, character = sitting.view, self.character or None
        return await asyncio.to_thread(invite, view, uuid, route, self.name, self.seat, character)

    async def run(self, sitting: Sitting) -> Sequence[str]:
        invitation = await self.invitation(sitting)
        return [*invitation.message.split("\n"), "", *invitation.warnings]


async def _invited(sitting: Sitting) -> dict[str, str]:
    """The names, by person, of those who have a code."""
    from matinee.files.guest_book import invites_to

    return {each.person: each.name for each in await asyncio.to_thread(invites_to, sitting.table.about.uuid)}


class Remove(Errand, frozen=True):
    """Send a guest away, or take back an invite. Their code and keys stop working."""

    word = "remove"
    who = Who.GM_OR_HOST
    name: Annotated[str, Arg(Name(suggest=_guests))]

    async def run(self, sitting: Sitting) -> Sequence[str]:
        from matinee.files.guest_book import revoke

        invited = await _invited(sitting)
        names = invited | {each.id: each.name for each in seated(sitting.view.roster)}
        names[HOST] = invited.get(HOST, names[HOST])
        found = best_matches(self.name, names, names.__getitem__)
        if not found:
            raise Malformed(
                f"Nobody called “{shortened(self.name)}” has a seat or an invite. /who lists them."
            )
        if len({fold(names[each]) for each in found}) > 1:
            raise Ambiguous(
                f"“{shortened(self.name)}” could be {listed(map(names.__getitem__, found), 'or')}."
            )
        # A guest may have taken the name on someone's invite. The invite goes first, as less is lost by it.
        person = min(found, key=lambda each: bool(sitting.view.roster.role_of(each)))
        if person == HOST and not (sitting.view.me.host and HOST in invited):
            raise Illegal("The host cannot be removed.")
        await asyncio.to_thread(revoke, sitting.table.about.uuid, person)
        if person == HOST:
            return ["The code for the host’s seat no longer works."]
        if not sitting.view.roster.role_of(person):
            return [f"The invite for {names[person]} is taken back."]
        await sitting.table.submit(sitting.person, Request(Unseat(person)))
        return [f"{names[person]} can no longer come in."]


class WhoIsHere(Errand, frozen=True):
    """List who has a seat, whom they play and whether they are here."""

    word = "who"
    who = Who.ANYONE

    async def run(self, sitting: Sitting) -> Sequence[str]:
        view, presence = sitting.view, sitting.table.presence
        lines = []
        for person in seated(view.roster):
            role = view.roster.role_of(person.id)
            parts = [
                *["host"] * person.host,
                *[f"the {view.rules.gm_title}"] * (role == "gm"),
                *["watching"] * (role == "spectator"),
                *(f"plays {each.name}" for each in characters_of(view, person.id)),
            ]
            state = "typing" if person.id in presence.typing else "here"
            state = state if person.id in presence.here else "away"
            part = ", ".join(parts) or f"no {view.rules.character_noun} yet"
            lines.append(f"{person.name} ({state}): {part}")
        if view.me.gm or view.me.host:
            invited = await _invited(sitting)
            lines += [f"{name} (invited)" for key, name in invited.items() if not view.roster.role_of(key)]
        free = [each.name for each in free_characters(view)]
        return [*lines, f"Free to play: {listed(free) or 'nobody'}."]


class Pause(Errand, frozen=True):
    """Ask everyone to stop for a moment. Nobody is told who asked, and the table's file does not say."""

    word = "pause"
    who = Who.ANYONE

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return "The table is already paused." if view.roster.paused else nobody_else(view)

    async def run(self, sitting: Sitting) -> Sequence[str]:
        return await sitting.table.submit(HOST, Request(Signal(raised=True)))


class Resume(Errand, frozen=True):
    """End the pause. This too is anonymous."""

    word = "resume"
    who = Who.ANYONE

    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return None if view.roster.paused else "The table is not paused."

    async def run(self, sitting: Sitting) -> Sequence[str]:
        return await sitting.table.submit(HOST, Request(Signal(raised=False)))


class Bell(Errand, frozen=True):
    """Turn on or off a bell for your turn, a whisper to you, or a pause."""

    word = "bell"
    who = Who.ANYONE

    async def run(self, sitting: Sitting) -> Sequence[str]:
        place = sitting.table.presence.place(sitting.person)
        place.bell = not place.bell
        return [f"Your bell is {'on' if place.bell else 'off'}."]


COMMANDS = (InviteFriend, Remove, WhoIsHere, Pause, Resume, Bell)


def company_cue(view: View[Any]) -> Cue | None:
    """A pause, or a newcomer's want of a character. Either comes before the game's own cue."""
    if view.roster.paused:
        return Cue("Paused. Nobody need say who asked, or why. /resume when all are ready.")
    if view.me.role != "player" or view.me.host or view.mine:
        return None
    maker = view.rules.character_move
    choices = [] if why_not(Take, view) else [Choice("choose one", "/take", form=True)]
    if maker and maker.word and not why_not(maker, view):
        choices.append(Choice("make your own", f"/{maker.word}", form=True))
        choices.append(Choice("paste a sheet", "/paste", form=True))
    noun = view.rules.character_noun
    wanted = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    return Cue(f"Welcome, {view.me.name}! You need {wanted}.", tuple(choices)) if choices else None


class BellRinger:
    """Tells when something new wants a person's attention, if they have asked for a bell."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._heard = sitting.view

    def is_due(self) -> bool:
        """Call this after each entry."""
        before, view = self._heard, self._sitting.view
        self._heard, entry = view, self._sitting.table.ledger.entries
        if not self._sitting.table.presence.place(view.me.person).bell:
            return False
        news = list(takewhile(lambda shown: shown.entry == entry, view.story.backward()))
        if view.roster.paused and not before.roster.paused:
            return True
        if any(shown.person == view.me.person for shown in news):
            return False
        cue, old_cue = view.rules.cue(view), before.rules.cue(before)
        whispered = any(shown.private and shown.line.kind == "aside" for shown in news)
        return whispered or bool(cue and cue.choices and not (old_cue and old_cue.choices))


class CatchUp(NamedTuple):
    title: str
    lines: list[Shown]


def catch_up(sitting: Sitting) -> CatchUp | None:
    """What a returning person missed, after a few lines that they did see if it has been a while."""
    view, place = sitting.view, sitting.table.presence.place(sitting.person)
    if not place.seen:
        return None
    story = (shown for shown in view.story.backward() if shown.line.kind != "system")
    recent = list(islice(story, _MOST_MISSED))
    missed = [shown for shown in recent if shown.entry > place.seen]
    if time.time() - place.seen_at < _RECAP_AFTER_SECONDS:
        news = any(shown.person != sitting.person for shown in missed)
        return CatchUp("While you were away", missed[::-1]) if news else None
    earlier = [shown for shown in recent[len(missed) :] if shown.line.kind != "aside"]
    lines = missed + earlier[: max(0, _RECAP_LINES - len(missed))]
    desk = view.desk
    where = scene_heading(desk.scene_number, desk.scene_title) if desk.scene_number else view.table_name
    return CatchUp(f"Previously, in {where}", lines[::-1]) if lines else None
