"""The threats of a prepared scene: new ones, NPCs who are kept on pages, and those who are here already."""

import re
from collections.abc import Sequence
from typing import cast

from matinee.commands.grammar import Fields, missing_from, read_fields
from matinee.commands.moves.pages.npcs import Enter, bring_on, reveal
from matinee.games.core.events import Announced
from matinee.games.core.game import game_of
from matinee.games.core.kinds import unquoted
from matinee.games.core.moves import Move, given_fields, short_usage_of, vetted
from matinee.games.core.pages.npcs import standing_for
from matinee.games.core.pages.page import Page
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.seats import GM_ONLY, CastEntry
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import fold

_HIDDEN = re.compile(r"(?<!\s)\s++hidden\s*$", re.IGNORECASE)


def _kept(name: str, view: View) -> Page | None:
    """A scene may have been prepared before its NPC was renamed."""
    key, npcs = fold(unquoted(name)).removeprefix("[[").removesuffix("]]"), view.desk.pages.npcs
    found = [page for page in npcs if page.key == key] or [
        page for page in npcs if key in map(fold, page.formerly)
    ]
    return found[0] if found else None


def threat_from(words: str, view: View) -> Move:
    """The move that puts a prepared threat on the table."""
    if page := _kept(_HIDDEN.sub("", words), view):
        return Enter(page.id, bool(_HIDDEN.search(words)))
    move = game_of(view).threat_move
    if move is None:
        raise Illegal(f"{view.rules.listing.title} has no threats to prepare.")
    return whole_move(move, read_fields(move, words, view), view)


def whole_move(move: type[Move], fields: Fields, view: View) -> Move:
    if missing := missing_from(move, fields):
        raise Malformed(f"{missing[0].label} is missing. Write it as for {short_usage_of(move)}")
    return vetted(move(**fields), view)


def headcount(threat: Move) -> int:
    fields = given_fields(threat)
    return cast("int", fields.get("count") or fields.get("copies") or 1)


def put_on_table(turn: Turn, words: str, cast_before: Sequence[CastEntry]) -> None:
    """`cast_before` is the cast as it was before the scene opened."""
    view = turn.view()
    move = threat_from(words, view)
    fields = given_fields(move)
    name, hidden = cast("str", fields.get("name", "")), bool(fields.get("hidden"))
    page = view.pages.get(move.npc) if isinstance(move, Enter) else view.desk.pages.titled(name)
    several = "count" in fields or "copies" in fields
    if page and (standing := standing_for(page, view.cast)) and not several:
        _stay(turn, standing, hidden=hidden)
    elif (
        page and page.kind == "npc" and (isinstance(move, Enter) or page.numbers is not None) and not several
    ):
        turn.play(Enter(page.id, hidden))
        if not isinstance(move, Enter):
            turn.warnings.append(f"{page.title} has the numbers kept on their page, and not the scene's.")
    else:
        table, told = turn.table, len(turn.told)
        try:
            turn.play(move)
        except Illegal:
            turn.table, turn.told[told:] = table, []
            if not _carry_over(turn, fold(name), cast_before, hidden=hidden, several=several):
                raise


def _carry_over(
    turn: Turn, name: str, cast_before: Sequence[CastEntry], *, hidden: bool, several: bool
) -> bool:
    """For a threat that the game refused to add: keep or bring back the one that was here already.

    Returns whether there was one.
    """
    pattern = re.compile(re.escape(name) + (r"(?: [a-z]| #[0-9]+)?" if several else ""))
    here = [each for each in turn.state.cast() if pattern.fullmatch(fold(each.name))]
    for each in here:
        _stay(turn, each, hidden=hidden)
    left, npcs = turn.table.desk.departures.npcs.get(name), game_of(turn.view()).npc_format
    if not here and npcs and left and left.who in cast_before:
        bring_on(turn, npcs.numbers_of(left.member), left.who.name, left.who.id, hidden=hidden)
        return True
    return bool(here)


def _stay(turn: Turn, who: CastEntry, *, hidden: bool) -> None:
    if who.hidden and not hidden:
        reveal(turn, who.id)
    else:
        note = f"{who.name} is on the table already, and stays as they are."
        turn.emit(Announced(note=note, bookkeeping=True), GM_ONLY)
