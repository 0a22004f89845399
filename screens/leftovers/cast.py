"""The survivors and threats as the panes show them: a row each, and a whole sheet."""

from collections.abc import Collection, Sequence

from rich.text import Text

from matinee.games.core.view import View
from matinee.games.leftovers import wording
from matinee.games.leftovers.ladder import LADDER, Die
from matinee.games.leftovers.notation import in_hand
from matinee.games.leftovers.sheet import Sheet
from matinee.games.leftovers.state import Being, State, Trial
from screens.game import CastRow
from screens.leftovers.drawing import KIND_STYLES
from screens.table.chair import Chair
from screens.widgets.layout import Lines, fit, flowed, joined, spread, voice, wrap, wrap_all


def my_selected(chair: Chair[State]) -> Being | None:
    """The one under the cast's cursor if I run them, or else my own."""
    view = chair.view
    selected = view.game.beings.get(chair.selected or "")
    mine = (being for being in view.game.beings.values() if view.me.runs(being.id))
    return selected if selected and view.me.runs(selected.id) else in_hand(view) or next(mine, None)


def _natures(sheet: Sheet, *, short: bool) -> Text:
    """The two dice either side of a gauge, which fills from the Horrific end."""
    horrific = LADDER.index(sheet.horrific) + 1 if sheet.human else len(LADDER) + 1
    human = (f"{sheet.human or '–'} " if short else f"Human {sheet.human or 'none'} ", "good")
    gauge = ("░" * (len(LADDER) + 1 - horrific), "good"), ("█" * horrific, "curtain")
    return joined(human, *gauge, (f" {sheet.horrific}" + ("" if short else " Horrific"), "curtain"))


def _cast_row(view: View[State], being: Being, width: int) -> CastRow:
    name = Text(being.name, "dim italic" if being.hidden else "bold" if being.threat else voice(being.name))
    vigor = f"Vig {wording.counter_value(being, 'Vigor')}" if "Vigor" in being.counters else ""
    if being.threat:
        strength = f"T{being.target}" if being.target else vigor or being.sheet.horrific
        return CastRow([spread(name, Text("hidden" if being.hidden else strength, "dim"), width)], being.id)
    hurt = being.counters.get("Vigor", 0) < being.sheet.counters.get("Vigor", 0)
    natures = _natures(being.sheet, short=True)
    vigor = vigor if natures.cell_len + len(vigor) < width else vigor.replace("Vig ", "V")
    numbers = spread(natures, Text(vigor, "bold bad" if hurt else "dim"), width)
    player = Text("" if view.desk.tale else view.player_name(being.id), "dim")
    return CastRow([spread(name, player, width), numbers], being.id)


def _unspent_row(hero: Being, trial: Trial, width: int) -> CastRow:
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


def sheet_lines(being: Being, spent: Collection[str], width: int) -> Lines:
    def usable(die: Die, name: str, kind: str, about: str) -> Text:
        return (
            _rated(die, name, "dim", "spent")
            if name in spent
            else _rated(die, name, KIND_STYLES[kind], about)
        )

    sheet = being.sheet
    lines = [
        *(wrap(Text(sheet.concept, "italic"), width) if sheet.concept else []),
        _natures(sheet, short=False),
    ]
    numbers = {"Target": being.target} if being.target else {}
    counts = [*numbers.items(), *((name, wording.counter_value(being, name)) for name in being.counters)]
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


def cast_rows(view: View[State], width: int) -> list[CastRow]:
    game = view.game
    rows = [_cast_row(view, being, width) for being in game.survivors]
    if game.trial and (hero := game.beings.get(game.trial.hero)):
        rows.append(_unspent_row(hero, game.trial, width))
    if game.threats:
        rows += [] if game.trial else [CastRow([Text("Threats", "dim")])]
        rows += [_cast_row(view, being, width) for being in game.threats]
    return rows or [CastRow(wrap(Text("Nobody has survived yet.", "dim"), width))]
