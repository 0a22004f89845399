"""What is left in the deck: by rank, or card by card."""

from functools import lru_cache

from rich.text import Text

from matinee.games.core.cards import RANKS, SUIT_SIGNS
from screens.widgets.lines import Lines, joined


@lru_cache(maxsize=8)
def draw_ranks(counts: tuple[tuple[str, int], ...], width: int) -> Lines:
    """How many of each rank are left. One that has lost no card is faint."""
    line = Text(" ").join(Text(f"{rank}:{left}", _count_style(left)) for rank, left in counts)
    if line.cell_len <= width:
        return [line]
    cells = min(3, width // len(RANKS))
    ranks = Text(
        "".join(f"{rank if cells > 2 else rank.replace('10', 'T'):>{cells}}" for rank in RANKS), "dim"
    )
    return [ranks, joined(*((f"{left:>{cells}}", _count_style(left)) for _, left in counts))]


def _count_style(left: int) -> str:
    return "dim" if left == len(SUIT_SIGNS) else "accent" if left else "bold bad"


@lru_cache(maxsize=4)
def draw_pack(seen: frozenset[str], counts: tuple[tuple[str, int], ...]) -> Lines:
    """Every card that is left, since a surge is counted in suits."""
    suits = [
        joined(
            (sign, "bad" if suit in "HD" else "bold"),
            *((f"{'·':>3}", "dim") if rank + suit in seen else f"{rank:>3}" for rank in RANKS),
        )
        for suit, sign in SUIT_SIGNS.items()
    ]
    return [
        *suits,
        joined(" ", *((f"{left:>3}", _count_style(left)) for _, left in counts)),
    ]
