"""The cast pane, and a threat's card in the sheet pane."""

from rich.text import Text

from matinee.games.bust.hand import KING
from matinee.games.bust.state import BUSTER, JOKERS, SURGE_READY, Hero, State, Threat
from matinee.games.bust.telling import hero_marks, threat_health
from matinee.games.bust.wording import difficulty, rank_name
from matinee.games.core.view import View
from matinee.text import counted
from screens.game import CastRow
from screens.widgets.layout import Lines, joined, spread, voice, wrap, wrap_all

# From this width, each character has a line of numbers.
_ROOMY = 23
_HARMS = {
    "harmful": "A bust against it wounds.",
    "ongoing": "A bust makes it harder, and successes wear it down.",
    "once": "One success settles it.",
}


def draw_cast(view: View[State], width: int) -> list[CastRow]:
    state = view.game
    rows = [CastRow(_hero(view, hero, width), hero.id) for hero in state.heroes.values()]
    if not rows:
        rows.append(CastRow([Text("Nobody yet.", "dim")]))
    elif width < _ROOMY:
        rows.insert(0, CastRow([spread(Text("Characters", "dim"), Text("Aces", "dim"), width)]))
    if state.threats:
        rows.append(CastRow([spread(Text("Threats", "dim"), Text("cards", "dim"), width)]))
        threats = sorted(state.threats.values(), key=lambda threat: threat.out)
        rows += [CastRow(_threat(threat, width), threat.id) for threat in threats]
    # A character's Jokers are shown under their name.
    places = {"on table": JOKERS - len(state.jokers), f"with {BUSTER}": state.jokers.count(BUSTER)}
    jokers = [Text(f"{counted(held, 'Joker')} {place}", "dim") for place, held in places.items() if held]
    return [*rows, *(CastRow(wrap(each, width, 1)) for each in jokers)]


def _hero(view: View[State], hero: Hero, width: int) -> Lines:
    name = Text(hero.name, "dim strike" if hero.out else voice(hero.name))
    condition, player = hero.condition, view.player_name(hero.id)
    penalty = f" +{condition.injury}" if not hero.out and not hero.furious else ""
    marks = [
        *([Text(hero.health.upper() + penalty, "bold bad")] if condition.injury else []),
        *(Text(mark, "accent") for mark in hero_marks(view.game, hero)),
    ]
    surge = f"surge {hero.surge_meter}/{SURGE_READY}" if hero.sheet.suit else ""
    if width >= _ROOMY:
        numbers = Text(f" {counted(hero.aces, 'Ace')}  {surge}", "dim")
        lines = [spread(name, Text(player, "dim"), width), numbers]
    else:
        lines = [spread(name, Text(str(hero.aces), "dim"), width)]
        marks += [Text(surge, "dim")] if condition.surge and not hero.surge_ready else []
    return [*lines, *(wrap(joined(" ", Text(", ").join(marks)), width, 1) if marks else [])]


def _threat(threat: Threat, width: int) -> Lines:
    if threat.out:
        return [spread(Text(threat.name, "dim strike"), Text("out", "dim"), width)]
    cards = threat.cards + sum(edge.cards for edge in threat.edges) - threat.injury
    name = Text(f"({threat.name})", "dim italic") if threat.hidden else Text(threat.name)
    wounds = "●" * threat.injury + "○" * (threat.endurance - threat.injury) + " " if threat.injury else ""
    return [spread(name, joined((wounds, "bad"), str(cards)), width)]


def draw_threat(threat: Threat, state: State, width: int) -> Lines:
    setbacks = [(state.heroes[id].name, cards) for id, cards in threat.setbacks.items() if id in state.heroes]
    lines: list[Text | str] = [
        joined((counted(threat.cards, "card"), "bold"), (f"  {difficulty(threat.cards)}", "dim")),
        Text(
            threat_health(threat) or f"Out at {counted(threat.endurance, 'level')} of harm.",
            "bad" if threat.injury else "",
        ),
        _HARMS[threat.harm],
        *(f"{edge.name}: +{counted(edge.cards, 'card')}" for edge in threat.edges),
        *([f"Distinctions: {threat.points:+} points"] if threat.points else []),
        *(
            f"{trick}: each {rank_name(KING - at)} explodes"
            for at, trick in enumerate(threat.tricks, start=1)
        ),
        *(f"{name} is set back {counted(cards, 'card')}." for name, cards in setbacks),
        *(["Inanimate: it cannot be fooled."] if threat.inanimate else []),
        *([Text("Hidden until it is faced, or you /reveal it.", "warn")] if threat.hidden else []),
    ]
    return wrap_all(lines, width, 2)
