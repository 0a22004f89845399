"""The cast list and the sheet."""

from rich.cells import cell_len
from rich.text import Text

from matinee.games.bsu.rules.cliches import Cliche, cliches_of, spent_in_sight
from matinee.games.bsu.rules.creation import room_for_cliches
from matinee.games.bsu.rules.damage import resist_odds
from matinee.games.bsu.rules.karma import fatal_karma, on_last_chance
from matinee.games.bsu.sheet import STAR_MEANINGS
from matinee.games.bsu.state import Character, State
from matinee.games.bsu.text.rolls import names_of
from matinee.games.core.odds import percent
from matinee.games.core.view import View
from matinee.text import counted
from screens.bsu.drawing import stars
from screens.panes.cast import CastPane, CastRow, SheetPane
from screens.panes.pane import PaneContent
from screens.widgets.lines import Lines, joined, spread, voice, wrap, wrap_all


def _karma(character: Character) -> Text:
    tone = "bad" if on_last_chance(character) and character.karma else "warn" if character.karma else "dim"
    return Text("●" * character.karma + "○" * (fatal_karma(character.stars) - character.karma), tone)


def _flag(character: Character) -> Text:
    if character.dead or character.out:
        return Text("DEAD" if character.dead else "OUT", "bold bad")
    return Text("hidden", "warn") if character.hidden else Text()


def _character(character: Character, colour: str, player: str, brief: bool, width: int) -> Lines:
    name = Text(character.name, "dim strike" if character.dead else colour)
    if (brief or character.npc) and not character.karma:
        return [spread(name, _flag(character) or stars(character.stars), width)]
    under = joined((" Karma ", "dim"), _karma(character), " ", _flag(character) or Text(player, "dim"))
    return [spread(name, stars(character.stars), width), under]


class Cast(CastPane[State]):
    def rows(self, view: View[State], width: int) -> list[CastRow]:
        """In a crowd, only those who have Karma get a line for it."""
        if len(view.cast) <= self.size.height:
            rows = self._rows(view, width, brief=False)
            if sum(len(row.lines) for row in rows) <= self.size.height:
                return rows
        return self._rows(view, width, brief=True)

    def _rows(self, view: View[State], width: int, *, brief: bool) -> list[CastRow]:
        """Playing alone, the clocks need the rows of the heading and the scenery."""

        def row(character: Character) -> CastRow:
            player = "" if view.desk.adventure else view.player_name(character.id)
            return self.row(character.id, _character, character, voice(character.name), player, brief, width)

        cast = view.game.characters.values()
        rows = [row(each) for each in cast if not each.npc]
        if extras := [row(each) for each in cast if each.npc]:
            rows += extras if view.desk.adventure else [CastRow([Text("Extras", "dim")]), *extras]
        for each in () if view.desk.adventure else view.game.scenery.values():
            kind = Text(each.kind, "dim")
            fits = cell_len(each.name) + kind.cell_len < width
            lines = [spread(each.name, kind, width)] if fits else wrap(joined(each.name, " ", kind), width, 1)
            rows.append(CastRow(lines, each.id))
        return rows or [CastRow(wrap(Text("Nobody yet.", "dim"), width))]


def _cliche_line(view: View[State], character: Character, cliche: Cliche) -> Text:
    spent = spent_in_sight(view, character)
    helped, hindered = (cliche.spending(hindering=way) in spent for way in (False, True))
    notes = [cliche.source] * (cliche.source not in ("own", cliche.name))
    notes += ["played"] * helped + ["has hindered"] * hindered
    name = (cliche.name, "dim strike" if helped else "")
    return joined(("• ", "accent"), name, (f"  {', '.join(notes)}", "dim"))


def _sheet(view: View[State], selected: str | None, width: int) -> PaneContent:
    state = view.game
    if scenery := state.scenery.get(selected or ""):
        crew = [state.characters[id] for id in scenery.crew if id in state.characters]
        aboard = [f"Aboard: {names_of(crew)}"] if crew else []
        listing: list[Text | str] = [
            Text(scenery.kind.capitalize(), "dim"),
            *(f"• {each}" for each in scenery.cliches),
            *aboard,
        ]
        return PaneContent(scenery.name, wrap_all(listing, width, 2))
    character = state.characters.get(selected or "")
    if character is None:
        return PaneContent(
            "Sheet", wrap(Text("/character makes a character, and so does /random.", "dim"), width)
        )
    sheet = character.sheet
    lines: Lines = [joined((sheet.role, "bold"), " ", stars(sheet.stars), " ", _flag(character))]
    billing = f"Played by {sheet.actor}" if sheet.actor else STAR_MEANINGS[sheet.stars].capitalize()
    resisting = (f"  resists damage {percent(resist_odds(sheet.stars))}", "dim")
    lines += [Text(billing, "dim italic"), joined("Karma ", _karma(character), resisting)]
    lines += [Text(), Text("Cliches", "title")]
    lines += [_cliche_line(view, character, each) for each in cliches_of(state, character)]
    if room := room_for_cliches(sheet):
        lines.append(Text(f"Room for {counted(room, 'more Cliche')}.", "warn"))
    if sheet.tools:
        lines += [Text(), Text("Tools", "title"), Text(", ".join(tool.name for tool in sheet.tools))]
    notes = [Text(), *wrap(Text(sheet.notes, "italic"), width)] if sheet.notes else []
    return PaneContent(character.name, wrap_all(lines, width, 2) + notes)


class CharacterSheet(SheetPane[State]):
    def sheet(self, view: View[State], character: str | None, width: int) -> PaneContent:
        return _sheet(view, character, width)
