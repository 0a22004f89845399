"""The survivors and threats as the panes show them: a row each, and a whole sheet."""

from collections.abc import Collection, Sequence

from rich.text import Text

from matinee.games.core.view import View
from matinee.games.leftovers.moves.fields import in_hand
from matinee.games.leftovers.sheet import LADDER, Die, Sheet
from matinee.games.leftovers.state import Character, State, Trial
from matinee.games.leftovers.text.sheets import counter_value
from screens.controller import Controller
from screens.leftovers.drawing import KIND_STYLES
from screens.panes.cast import CastPane, CastRow, SheetPane
from screens.panes.pane import PaneContent
from screens.widgets.lines import Lines, fit, flowed, joined, spread, voice, wrap, wrap_all


def my_selected(table: Controller[State]) -> Character | None:
    """The one under the cast's cursor if I run them, or else my own."""
    view = table.view
    selected = view.game.characters.get(table.selected or "")
    mine = (character for character in view.game.characters.values() if view.me.runs(character.id))
    return selected if selected and view.me.runs(selected.id) else in_hand(view) or next(mine, None)


def _natures(sheet: Sheet, *, short: bool) -> Text:
    """The two dice either side of a gauge, which fills from the Horrific end."""
    horrific = LADDER.index(sheet.horrific) + 1 if sheet.human else len(LADDER) + 1
    human = (f"{sheet.human or '–'} " if short else f"Human {sheet.human or 'none'} ", "good")
    gauge = ("░" * (len(LADDER) + 1 - horrific), "good"), ("█" * horrific, "curtain")
    return joined(human, *gauge, (f" {sheet.horrific}" + ("" if short else " Horrific"), "curtain"))


def _character(character: Character, colour: str, player: str, width: int) -> Lines:
    name = Text(character.name, "dim italic" if character.hidden else "bold" if character.npc else colour)
    vigor = f"Vig {counter_value(character, 'Vigor')}" if "Vigor" in character.counters else ""
    if character.npc:
        strength = f"T{character.target}" if character.target else vigor or character.sheet.horrific
        return [spread(name, Text("hidden" if character.hidden else strength, "dim"), width)]
    hurt = character.counters.get("Vigor", 0) < character.sheet.counters.get("Vigor", 0)
    natures = _natures(character.sheet, short=True)
    vigor = vigor if natures.cell_len + len(vigor) < width else vigor.replace("Vig ", "V")
    numbers = spread(natures, Text(vigor, "bold bad" if hurt else "dim"), width)
    return [spread(name, Text(player, "dim"), width), numbers]


def _unspent_row(hero: Character, trial: Trial, width: int) -> CastRow:
    def line(kind: str, names: Sequence[str]) -> Text:
        left = sum(all(part.name != name for part in trial.spent) for name in names)
        return spread(
            f"{kind.title()}s", Text("●" * left + "○" * (len(names) - left), KIND_STYLES[kind]), width
        )

    sheet = hero.sheet
    return CastRow(
        [
            line("bond", [each.name for each in sheet.bonds]),
            line("graft", [each.name for each in sheet.grafts]),
        ]
    )


def _rated(die: Die, name: str, style: str, after: str = "") -> Text:
    return joined((f"{die:>3} ", f"bold {style}"), name, (f" {after}" if after else "", "dim"))


def _sheet_lines(character: Character, spent: Collection[str], width: int) -> Lines:
    def usable(die: Die, name: str, kind: str, about: str) -> Text:
        return (
            _rated(die, name, "dim", "spent")
            if name in spent
            else _rated(die, name, KIND_STYLES[kind], about)
        )

    sheet = character.sheet
    lines = [
        *(wrap(Text(sheet.concept, "italic"), width) if sheet.concept else []),
        _natures(sheet, short=False),
    ]
    numbers = {"Target": character.target} if character.target else {}
    counts = [*numbers.items(), *((name, counter_value(character, name)) for name in character.counters)]
    lines += flowed([[joined((f"{name} ", "dim"), (str(value), "bold"))] for name, value in counts], width, 2)
    traits = [[fit(_rated(sheet.traits[name], name, KIND_STYLES["trait"]), 17)] for name in sheet.best_traits]
    bonds = (
        usable(each.die, each.name, "bond", each.sentence and f"“{each.sentence}”") for each in sheet.bonds
    )
    tools = (_rated(each.die, each.name, KIND_STYLES["tool"], each.trait) for each in sheet.tools)
    grafts = (usable(each.die, each.name, "graft", each.size.title()) for each in sheet.grafts)
    sections = {
        "Traits": flowed(traits, width, 0),
        "Grafts": wrap_all(grafts, width, 4),
        "Tools": wrap_all(tools, width, 4),
        "Bonds": wrap_all(bonds, width, 4),
        "Notes": wrap(sheet.notes, width) if sheet.notes else [],
    }
    for title, section in sections.items():
        lines += [Text(), Text(title, "title"), *section] if section else []
    return lines


class Survivors(CastPane[State]):
    heading = "Survivors"

    def rows(self, view: View[State], width: int) -> list[CastRow]:
        def row(character: Character) -> CastRow:
            player = "" if view.desk.adventure else view.player_name(character.id)
            return self.row(character.id, _character, character, voice(character.name), player, width)

        game = view.game
        rows = [row(character) for character in game.party]
        if game.trial and (hero := game.characters.get(game.trial.hero)):
            rows.append(_unspent_row(hero, game.trial, width))
        if game.npcs:
            rows += [] if game.trial else [CastRow([Text("Threats", "dim")])]
            rows += [row(character) for character in game.npcs]
        return rows or [CastRow(wrap(Text("Nobody has survived yet.", "dim"), width))]


class SurvivorSheet(SheetPane[State]):
    def sheet(self, view: View[State], character: str | None, width: int) -> PaneContent:
        chosen, trial = view.game.characters.get(character or ""), view.game.trial
        if chosen is None:
            return PaneContent("Sheet", wrap(Text("/character makes a survivor.", "dim"), width))
        spent = [part.name for part in trial.spent] if trial and trial.hero == chosen.id else []
        return PaneContent(chosen.name + " · hidden" * chosen.hidden, _sheet_lines(chosen, spent, width))
