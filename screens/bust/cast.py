"""The cast pane, and the sheet pane with a character or a threat."""

from rich.text import Text

from matinee.games.bust.rules.difficulty import difficulty
from matinee.games.bust.rules.rating import injury_penalty, threat_rating
from matinee.games.bust.rules.terms import fatal_ranks
from matinee.games.bust.state.characters import SURGE_READY, Character, Threat
from matinee.games.bust.state.table import BUSTER, JOKERS, State
from matinee.games.bust.text.table import character_marks, rank_name, setbacks_told, threat_health
from matinee.games.core.view import View
from matinee.text import counted
from screens.bust.sheet import draw_sheet
from screens.panes.cast import CastPane, CastRow, SheetPane
from screens.panes.pane import PaneContent
from screens.widgets.lines import Lines, Styled, joined, spread, voice, wrap, wrap_all

# From this width, each character has a line of numbers.
_ROOMY = 23
_HARMS = {
    "harmful": "A bust against it wounds.",
    "ongoing": "A bust makes it harder, and successes wear it down.",
    "once": "One success settles it.",
}


class Cast(CastPane[State]):
    def rows(self, view: View[State], width: int) -> list[CastRow]:
        state = view.game
        rows = [self._character_row(view, character, width) for character in state.characters.values()]
        if not rows:
            rows.append(CastRow([Text("Nobody yet.", "dim")]))
        elif width < _ROOMY and not view.desk.adventure:
            rows.insert(0, CastRow([spread(Text("Characters", "dim"), Text("Aces", "dim"), width)]))
        if state.threats and not (view.desk.adventure and view.desk.adventure.now is None):
            rows.append(CastRow([spread(Text("Threats", "dim"), Text("cards", "dim"), width)]))
            threats = sorted(state.threats.values(), key=lambda threat: threat.out)
            threats = state.standing if view.desk.adventure else threats
            rows += [self._threat_row(state, threat, width) for threat in threats]
        if view.desk.adventure:
            # Its clocks need the room.
            return rows
        # A character's Jokers are shown under their name.
        places = {"on table": JOKERS - len(state.jokers), f"with {BUSTER}": state.jokers.count(BUSTER)}
        jokers = [Text(f"{counted(held, 'Joker')} {place}", "dim") for place, held in places.items() if held]
        return [*rows, *(CastRow(wrap(each, width, 1)) for each in jokers)]

    def _character_row(self, view: View[State], character: Character, width: int) -> CastRow:
        adventure = view.desk.adventure
        called = adventure.told("{hero}") if adventure and adventure.called and width < _ROOMY else ""
        shown = called if character.name.startswith(f"{called} ") else character.name
        name, player = (shown, voice(character.name)), view.player_name(character.id)
        marks = character_marks(view.game, character)
        return self.row(character.id, _character, character, name, player, marks, bool(adventure), width)

    def _threat_row(self, state: State, threat: Threat, width: int) -> CastRow:
        facing = tuple(state.characters) if threat.setbacks else ()
        return self.row(threat.id, _threat, threat, facing, width)


class CharacterSheet(SheetPane[State]):
    def sheet(self, view: View[State], character: str | None, width: int) -> PaneContent:
        return sheet_of(view.game, character, width)


def sheet_of(state: State, selected: str | None, width: int) -> PaneContent:
    if threat := state.threats.get(selected or ""):
        return PaneContent(threat.name, draw_threat(threat, state, width))
    if character := state.characters.get(selected or ""):
        return PaneContent("Sheet", draw_sheet(character, state, width))
    return PaneContent("Sheet", wrap(Text("There is no character yet. /character makes one.", "dim"), width))


def _character(
    character: Character, called: Styled, player: str, unusual: list[str], solo: bool, width: int
) -> Lines:
    name, condition = Text(called[0], "dim strike" if character.out else called[1]), character.condition
    penalty = f" +{cards}" if not character.out and (cards := injury_penalty(character)) else ""
    marks = [
        *([Text(character.health.upper() + penalty, "bold bad")] if condition.injury else []),
        *(Text(mark, "accent") for mark in unusual),
    ]
    shows_surge = character.sheet.suit and (width >= _ROOMY or condition.surge)
    surge = f"surge {character.surge_meter}/{SURGE_READY}" if shows_surge else ""
    if width >= _ROOMY:
        numbers = Text(f" {counted(character.aces, 'Ace')}  {surge}", "dim")
        lines = [spread(name, Text(player, "dim"), width), numbers]
    else:
        aces = counted(character.aces, "Ace") if solo else str(character.aces)
        lines = [spread(name, Text(aces, "dim"), width)]
        marks += [Text(surge, "dim")] if condition.surge and not character.surge_ready else []
    return [*lines, *(wrap(joined(" ", Text(", ").join(marks)), width, 1) if marks else [])]


def _threat(threat: Threat, facing: tuple[str, ...], width: int) -> Lines:
    if threat.out:
        return [spread(Text(threat.name, "dim strike"), Text("out", "dim"), width)]
    # Setbacks make a threat harder for some than for others.
    unlike = {threat.setbacks.get(id, 0): id for id in facing}
    ratings = [threat_rating(threat, id) for id in unlike.values() or [""]]
    cards = str(ratings[0]) if min(ratings) == max(ratings) else f"{min(ratings)}–{max(ratings)}"
    name = Text(f"({threat.name})", "dim italic") if threat.hidden else Text(threat.name)
    wounds = "●" * threat.injury + "○" * (threat.endurance - threat.injury) + " " if threat.injury else ""
    return [spread(name, joined((wounds, "bad"), cards), width)]


def draw_threat(threat: Threat, state: State, width: int) -> Lines:
    lines: list[Text | str] = [
        joined((counted(threat.cards, "card"), "bold"), (f"  {difficulty(threat.cards)}", "dim")),
        Text(
            threat_health(threat) or f"Out at {counted(threat.endurance, 'level')} of harm.",
            "bad" if threat.injury else "",
        ),
        _HARMS[threat.harm],
        *(f"{edge.name}: +{counted(edge.cards, 'card')}" for edge in threat.edges),
        *(f"{edge.name}: -{counted(edge.cards, 'card')}" for edge in threat.drags),
        *([f"Distinctions: {threat.points:+} points"] if threat.points else []),
        *(f"{trick}: each {rank_name(rank)} explodes" for trick, rank in fatal_ranks(threat)),
        *(f"{told[0].upper()}{told[1:]}." for told in setbacks_told(state, threat)),
        *(["Inanimate: it cannot be fooled."] if threat.inanimate else []),
        *([Text("Hidden until it is faced, or you /reveal it.", "warn")] if threat.hidden else []),
    ]
    return wrap_all(lines, width, 2)
