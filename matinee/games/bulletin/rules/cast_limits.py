"""Who may stand in which column, and whom each Event may touch in each Act.

Each `why_not_` function gives the rule's reason against something, or None where it is legal.
"""

from matinee.games.bulletin.rules.setting import STOCK
from matinee.games.bulletin.state import COLUMNS, ROLES, CardName, Column, State, a_role, act_name
from matinee.text import fold, listed

_ByAct = dict[int, tuple[Column, ...]]

_ADDS: _ByAct = {1: COLUMNS, 2: ("neu", "vil"), 3: ()}
_ELIMINATES: _ByAct = {1: (), 2: ("neu", "vil"), 3: COLUMNS}
_BACKSTORY: _ByAct = {1: ("pro",), 2: ("neu",), 3: ("vil",)}
_MEANWHILE: _ByAct = {1: COLUMNS, 2: ("pro", "neu"), 3: ("pro",)}
_SWITCHES: dict[int, dict[Column, tuple[Column, ...]]] = {
    1: {"pro": (), "neu": ("pro",), "vil": ("neu",)},
    2: {"pro": ("neu",), "neu": ("pro", "vil"), "vil": ("neu",)},
    3: {"pro": (), "neu": ("pro", "vil"), "vil": ()},
}
_SWITCH_RULES = {
    1: "moves a Villain to Neutral, or a Neutral to Protagonist",
    2: "moves a character by one column",
    3: "only resolves a Neutral, as a Protagonist or a Villain",
}


def columns_open_to(state: State, name: str) -> tuple[Column, ...]:
    stock = STOCK.get(name)
    if stock is None or state.has_theme("Countercannon"):
        return COLUMNS
    # Every stock character's columns run from Pro, so Literary adds the next one along.
    return COLUMNS[: len(stock.columns) + state.has_theme("Literary")]


def must_be_in_play(state: State, name: str) -> bool:
    return name in STOCK and STOCK[name].must_be_in_play and not state.has_theme("Spinoff Adventure")


def why_not_standing(state: State, name: str, column: Column) -> str | None:
    """Why these Themes do not allow a character in this column, or None if they do."""
    requires = STOCK[name].requires if name in STOCK else ()
    if requires and not any(map(state.has_theme, requires)):
        return f"{name} requires the {listed(requires, 'or')} Theme."
    columns = columns_open_to(state, name)
    return None if column in columns else f"With these Themes, {name} can only be {_any_of(columns)}."


def why_not_entering(state: State, name: str, column: Column) -> str | None:
    if name in state.in_play or fold(name) in map(fold, state.in_play):
        return f"{name} is already in the cast."
    return why_not_standing(state, name, column)


def why_no_adding(state: State) -> str | None:
    return None if _ADDS[state.act] else "In Act III nobody new enters: a CAST can only /eliminate."


def why_not_added(state: State, name: str, column: Column) -> str | None:
    if column not in _ADDS[state.act]:
        return why_no_adding(state) or f"In Act II a CAST adds {_any_of(_ADDS[2])}, never a Protagonist."
    return why_not_entering(state, name, column)


def why_no_eliminating(state: State) -> str | None:
    return (
        None if _ELIMINATES[state.act] else "In Act I nobody is eliminated: a CAST adds someone, with /cast."
    )


def why_not_eliminated(state: State, name: str) -> str | None:
    if must_be_in_play(state, name):
        return f"{name} must be in play, except in a Spinoff Adventure."
    return why_no_eliminating(state) or _why_not_among(state, name, _ELIMINATES, "a CAST eliminates")


def why_not_switched_to(state: State, name: str, column: Column) -> str | None:
    if column not in _SWITCHES[state.act][state.in_play[name]]:
        return _switch_rule(state, name)
    return why_not_standing(state, name, column)


def why_not_switched(state: State, name: str) -> str | None:
    reasons = [why_not_standing(state, name, column) for column in _SWITCHES[state.act][state.in_play[name]]]
    return None if None in reasons else next(iter(reasons), _switch_rule(state, name))


def why_no_backstory(state: State, name: str) -> str | None:
    return _why_not_among(state, name, _BACKSTORY, "a BACKSTORY belongs to")


def why_no_meanwhile(state: State, name: str) -> str | None:
    return _why_not_among(state, name, _MEANWHILE, "a MEANWHILE cuts to")


def is_dead(state: State, card: CardName) -> bool:
    """Whether an Event has no legal target right now."""
    if card in ("MISC", "HOOK") or (card == "CAST" and _ADDS[state.act]):
        return False
    why_not = {
        "CAST": why_not_eliminated,
        "SWITCH": why_not_switched,
        "BACKSTORY": why_no_backstory,
        "MEANWHILE": why_no_meanwhile,
    }[card]
    return all(why_not(state, name) for name in state.in_play)


def _why_not_among(state: State, name: str, by_act: _ByAct, rule: str) -> str | None:
    columns, standing = by_act[state.act], state.in_play[name]
    if standing in columns:
        return None
    return f"In {act_name(state.act)} {rule} {_any_of(columns)}, and {name} is {a_role(standing)}."


def _switch_rule(state: State, name: str) -> str:
    rule = f"In {act_name(state.act)} a SWITCH {_SWITCH_RULES[state.act]}."
    return f"{rule} {name} is {a_role(state.in_play[name])}."


def _any_of(columns: tuple[Column, ...]) -> str:
    return f"a {listed((ROLES[column] for column in columns), 'or')}"


def destinations(state: State, name: str) -> list[Column]:
    return [column for column in COLUMNS if not why_not_switched_to(state, name, column)]
