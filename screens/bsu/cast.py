"""The cast list and the sheet."""

from rich.cells import cell_len
from rich.text import Text

from matinee.games.bsu import wording
from matinee.games.bsu.cliches import Cliche, cliches_of
from matinee.games.bsu.matching import resist_odds
from matinee.games.bsu.sheet import STAR_MEANINGS
from matinee.games.bsu.state import Member, State
from matinee.games.core.odds import percent
from matinee.games.core.view import View
from matinee.text import counted
from screens.bsu.drawing import stars
from screens.game import CastRow, Pane
from screens.widgets.layout import Lines, joined, spread, voice, wrap, wrap_all


def _karma(member: Member) -> Text:
    tone = "bad" if member.on_last_chance and member.karma else "warn" if member.karma else "dim"
    return Text("●" * member.karma + "○" * (member.fatal_karma - member.karma), tone)


def _flag(member: Member) -> Text:
    if member.dead or member.out:
        return Text("DEAD" if member.dead else "OUT", "bold bad")
    return Text("hidden", "warn") if member.hidden else Text()


def _row(view: View[State], member: Member, width: int) -> CastRow:
    name = Text(member.name, "dim strike" if member.dead else voice(member.name))
    if member.extra and not member.karma:
        return CastRow([spread(name, _flag(member) or stars(member.stars), width)], member.id)
    karma = joined((" Karma ", "dim"), _karma(member))
    player = Text(view.player_name(member.id), "dim")
    under = joined(karma, " ", _flag(member) or player)
    return CastRow([spread(name, stars(member.stars), width), under], member.id)


def cast_rows(view: View[State], width: int) -> list[CastRow]:
    cast = view.game.cast.values()
    rows = [_row(view, each, width) for each in cast if not each.extra]
    if extras := [_row(view, each, width) for each in cast if each.extra]:
        rows += [CastRow([Text("Extras", "dim")]), *extras]
    for each in view.game.scenery.values():
        kind = Text(each.kind, "dim")
        fits = cell_len(each.name) + kind.cell_len < width
        lines = [spread(each.name, kind, width)] if fits else wrap(joined(each.name, " ", kind), width, 1)
        rows.append(CastRow(lines, each.id))
    return rows or [CastRow(wrap(Text("Nobody yet.", "dim"), width))]


def _cliche_line(view: View[State], member: Member, cliche: Cliche) -> Text:
    # Playing alone, a Cliche rests between actions too.
    action = view.game.action if view.desk.adventure else view.game.open_action
    spent = action.spent if action and action.roller(member.id) else ()
    helped, hindered = (cliche.spending(hindering=way) in spent for way in (False, True))
    notes = [cliche.source] * (cliche.source not in ("own", cliche.name))
    notes += ["played"] * helped + ["has hindered"] * hindered
    name = (cliche.name, "dim strike" if helped else "")
    return joined(("• ", "accent"), name, (f"  {', '.join(notes)}", "dim"))


def sheet_pane(view: View[State], selected: str | None, width: int) -> Pane:
    state = view.game
    if scenery := state.scenery.get(selected or ""):
        crew = [state.cast[id] for id in scenery.crew if id in state.cast]
        aboard = [f"Aboard: {wording.names(crew)}"] if crew else []
        listing: list[Text | str] = [
            Text(scenery.kind.capitalize(), "dim"),
            *(f"• {each}" for each in scenery.cliches),
            *aboard,
        ]
        return Pane(scenery.name, wrap_all(listing, width, 2))
    member = state.cast.get(selected or "")
    if member is None:
        return Pane("Sheet", wrap(Text("/character makes a character, and so does /random.", "dim"), width))
    sheet = member.sheet
    lines: Lines = [joined((sheet.role, "bold"), " ", stars(sheet.stars), " ", _flag(member))]
    billing = f"Played by {sheet.actor}" if sheet.actor else STAR_MEANINGS[sheet.stars].capitalize()
    resisting = (f"  resists damage {percent(resist_odds(sheet.stars))}", "dim")
    lines += [Text(billing, "dim italic"), joined("Karma ", _karma(member), resisting)]
    lines += [Text(), Text("Cliches", "title")]
    lines += [_cliche_line(view, member, each) for each in cliches_of(state, member)]
    if (room := sheet.stars - len(sheet.cliches)) > 0:
        lines.append(Text(f"Room for {counted(room, 'more Cliche')}.", "warn"))
    if sheet.tools:
        lines += [Text(), Text("Tools", "title"), Text(", ".join(tool.name for tool in sheet.tools))]
    notes = [Text(), *wrap(Text(sheet.notes, "italic"), width)] if sheet.notes else []
    return Pane(member.name, wrap_all(lines, width, 2) + notes)
