"""The cast pane and the sheet."""

from rich.text import Text

from matinee.games.core.odds import percent
from matinee.games.core.view import View
from matinee.games.scattershot.odds import chance_at
from matinee.games.scattershot.rules.creation import warnings_of
from matinee.games.scattershot.rules.likeliest import likeliest_first
from matinee.games.scattershot.sheet import Rated
from matinee.games.scattershot.state import ACTIONS_A_ROUND, Actions, Character, State
from matinee.games.scattershot.text.sheets import kind_words, points_words
from screens.panes.cast import CastPane, CastRow, SheetPane
from screens.panes.pane import PaneContent
from screens.scattershot.drawing import name_and_number
from screens.widgets.lines import Lines, Styled, fit, flowed, joined, spread, voice, wrap, wrap_all

_ROOM_FOR_RANKS = 34


def action_pips(actions: Actions) -> str:
    return ("●" * actions.left + "×" * actions.forfeited).ljust(ACTIONS_A_ROUND, "○")


def _marks(view: View[State], character: Character) -> Styled:
    fight = view.game.fight
    if character.hidden:
        return "hidden", "dim italic"
    if fight is None:
        general = "" if character.sheet.rating is None else str(character.sheet.rating)
        return general if view.desk.adventure else view.player_name(character.id) or general, "dim"
    if character.id not in fight.fighters:
        return "out", "dim"
    up = character.id in fight.place.characters
    return action_pips(fight.actions_of(character.id)), "accent" if up else "dim"


def _standing(view: View[State], character: Character) -> list[Styled]:
    fight = view.game.fight
    held = [each for each in fight.advantages if each.holder == character.id] if fight else []
    return [
        *((f"▲{each.points} {view.name_of(each.over)}", "good") for each in held),
        *((str(each), "good" if each.amount > 0 else "bad") for each in character.residuals),
    ]


def _character(
    character: Character,
    colour: str,
    marks: Styled,
    standing: list[Styled],
    solo: bool,
    brief: bool,
    width: int,
) -> Lines:
    name = Text(character.name, "dim italic" if character.hidden else colour)
    details = [Text(*each) for each in standing]
    if solo:
        details = flowed([[each] for each in details], width - 1, 1)
    if not (details or character.npc or brief or solo):
        best = likeliest_first(character)[:1]
        details = [fit(name_and_number(each.name, each.rating, width - 1), width - 1, "dim") for each in best]
    return [spread(name, Text(*marks), width), *(fit(Text(" ") + line, width) for line in details)]


class Cast(CastPane[State]):
    def rows(self, view: View[State], width: int) -> list[CastRow]:
        def row(character: Character) -> CastRow:
            marks, standing = _marks(view, character), _standing(view, character)
            colour, short = voice(character.name), brief or bool(game.fight)
            return self.row(character.id, _character, character, colour, marks, standing, solo, short, width)

        game, solo = view.game, bool(view.desk.adventure)
        # A crowd gives up the line with each one's best Rating, so that more of it is in sight.
        brief = 2 * len(game.party) + len(game.npcs) + bool(game.npcs) > self.size.height
        party = [row(character) for character in game.party]
        # A solo scene's foe stays in the state, so that the last roll can still be shown.
        gone = view.desk.adventure and not view.desk.adventure.now
        extras = [] if gone else [row(character) for character in game.npcs]
        heading = [] if solo else [CastRow([Text("Extras", "dim")])]
        party = party or [CastRow(wrap(Text("No characters yet.", "dim"), width))]
        return [*party, *heading, *extras] if extras else party


def _rating_line(rated: Rated, width: int, *, priced: bool) -> Text:
    numbers = joined((f"{rated.rating:>3}", "bold"), (f" {percent(chance_at(rated.rating)):>4}", "dim"))
    if priced and width >= _ROOM_FOR_RANKS:
        kind = kind_words(rated).partition(",")[0].removeprefix("Stat")
        points = f"{rated.points}p" if rated.points else ""
        numbers = joined((f"{kind[: max(6, width - 28)]} {points:>3}", "dim"), numbers)
    return spread(rated.name, numbers, min(width, 56))


def _sheet_lines(view: View[State], character: Character, width: int) -> Lines:
    sheet = character.sheet
    head = [Text(sheet.concept, "italic")] if sheet.concept else []
    head += [] if character.npc else [Text(points_words(sheet, view.game.house.free_skills), "dim")]
    ratings = [_rating_line(each, width, priced=not character.npc) for each in sheet.abilities]
    stats = [_rating_line(each, width, priced=not character.npc) for each in sheet.stats]
    if sheet.rating is not None:
        stats.append(spread("Anything else", Text(f"{sheet.rating:>3}     ", "bold"), min(width, 56)))
    scripts = (
        joined(each.name, (f" ({each.art}): {', '.join(each.parts)}", "dim")) for each in sheet.scripts
    )
    sections = {
        "Now": [Text(*each) for each in _standing(view, character)],
        "Spent until you lie low": wrap_all(character.spent, width, 2),
        "Abilities": ratings,
        "Ratings" if character.npc else "Stats": stats,
        "Flurries": wrap_all(scripts, width, 2),
        "Disadvantages": wrap_all(sheet.disadvantages, width, 2),
        "Notes": wrap_all(
            [*sheet.notes.splitlines(), *(Text(each, "warn") for each in warnings_of(sheet))], width
        ),
    }
    lines = wrap_all(head, width)
    for heading, body in sections.items():
        lines += [*([Text()] if lines else []), Text(heading, "title"), *body] if body else []
    return lines


class RatingsSheet(SheetPane[State]):
    def sheet(self, view: View[State], character: str | None, width: int) -> PaneContent:
        if chosen := view.game.characters.get(character or ""):
            return PaneContent(chosen.name + " · hidden" * chosen.hidden, _sheet_lines(view, chosen, width))
        return PaneContent(
            "Sheet", wrap(Text("A character's Ratings show here. /character makes one.", "dim"), width)
        )
