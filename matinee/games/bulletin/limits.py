"""Who may stand in which column, and whom each Event may touch in each Act.

Each `why_not_` function gives the rule's reason against something, or None where it is legal.
"""

from matinee.games.bulletin.lore import STOCK
from matinee.games.bulletin.state import COLUMNS, CardName, Column, Novel
from matinee.games.bulletin.wording import ROLES, a_role, act_name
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


def columns_open_to(novel: Novel, name: str) -> tuple[Column, ...]:
    stock = STOCK.get(name)
    if stock is None or novel.has_theme("Countercannon"):
        return COLUMNS
    # Every stock character's columns run from Pro, so Literary adds the next one along.
    return COLUMNS[: len(stock.columns) + novel.has_theme("Literary")]


def must_be_in_play(novel: Novel, name: str) -> bool:
    return name in STOCK and STOCK[name].must_be_in_play and not novel.has_theme("Spinoff Adventure")


def why_not_standing(novel: Novel, name: str, column: Column) -> str | None:
    """Against a character being in this column under these Themes, however they came there."""
    requires = STOCK[name].requires if name in STOCK else ()
    if requires and not any(map(novel.has_theme, requires)):
        return f"{name} requires the {listed(requires, 'or')} Theme."
    columns = columns_open_to(novel, name)
    return None if column in columns else f"With these Themes, {name} can only be {_any_of(columns)}."


def why_not_entering(novel: Novel, name: str, column: Column) -> str | None:
    if name in novel.cast or fold(name) in map(fold, novel.cast):
        return f"{name} is already in the cast."
    return why_not_standing(novel, name, column)


def why_no_adding(novel: Novel) -> str | None:
    return None if _ADDS[novel.act] else "In Act III nobody new enters: a CAST can only /eliminate."


def why_not_added(novel: Novel, name: str, column: Column) -> str | None:
    if column not in _ADDS[novel.act]:
        return why_no_adding(novel) or f"In Act II a CAST adds {_any_of(_ADDS[2])}, never a Protagonist."
    return why_not_entering(novel, name, column)


def why_no_eliminating(novel: Novel) -> str | None:
    return (
        None if _ELIMINATES[novel.act] else "In Act I nobody is eliminated: a CAST adds someone, with /cast."
    )


def why_not_eliminated(novel: Novel, name: str) -> str | None:
    if must_be_in_play(novel, name):
        return f"{name} must be in play, except in a Spinoff Adventure."
    return why_no_eliminating(novel) or _why_not_among(novel, name, _ELIMINATES, "a CAST eliminates")


def why_not_switched_to(novel: Novel, name: str, column: Column) -> str | None:
    if column not in _SWITCHES[novel.act][novel.cast[name]]:
        return _switch_rule(novel, name)
    return why_not_standing(novel, name, column)


def why_not_switched(novel: Novel, name: str) -> str | None:
    reasons = [why_not_standing(novel, name, column) for column in _SWITCHES[novel.act][novel.cast[name]]]
    return None if None in reasons else next(iter(reasons), _switch_rule(novel, name))


def why_no_backstory(novel: Novel, name: str) -> str | None:
    return _why_not_among(novel, name, _BACKSTORY, "a BACKSTORY belongs to")


def why_no_meanwhile(novel: Novel, name: str) -> str | None:
    return _why_not_among(novel, name, _MEANWHILE, "a MEANWHILE cuts to")


def is_dead(novel: Novel, card: CardName) -> bool:
    """Whether an Event has no legal target right now."""
    if card in ("MISC", "HOOK") or (card == "CAST" and _ADDS[novel.act]):
        return False
    why_not = {
        "CAST": why_not_eliminated,
        "SWITCH": why_not_switched,
        "BACKSTORY": why_no_backstory,
        "MEANWHILE": why_no_meanwhile,
    }[card]
    return all(why_not(novel, name) for name in novel.cast)


def _why_not_among(novel: Novel, name: str, by_act: _ByAct, rule: str) -> str | None:
    columns, standing = by_act[novel.act], novel.cast[name]
    if standing in columns:
        return None
    return f"In {act_name(novel.act)} {rule} {_any_of(columns)}, and {name} is {a_role(standing)}."


def _switch_rule(novel: Novel, name: str) -> str:
    return (
        f"In {act_name(novel.act)} a SWITCH {_SWITCH_RULES[novel.act]}. {name} is {a_role(novel.cast[name])}."
    )


def _any_of(columns: tuple[Column, ...]) -> str:
    return f"a {listed((ROLES[column] for column in columns), 'or')}"
