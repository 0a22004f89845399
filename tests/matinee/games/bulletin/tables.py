"""Tables of Admiral Bulletin at the moments that tests start from."""

from msgspec.structs import replace

from matinee.games.bulletin.state import Card
from tests.support.paths import EXAMPLES
from tests.support.tabletop import Tabletop

EXAMPLE = EXAMPLES / "bulletin.txt"
NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo")


def example_lines():
    lines = EXAMPLE.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def gathered(authors=3, *, guests=False):
    table = Tabletop("bulletin")
    table.type(", ".join(NAMES[:authors]))
    for name in NAMES[:authors] if guests else ():
        table.admit(name, name)
    return table


def secrets_of(name):
    return [f"{place} of {name[::-1].lower()}" for place in ("Attic", "Bog", "Crypt", "Dune")]


def with_locations(authors=3, themes="none"):
    table = gathered(authors)
    table.type(f"/themes {themes}", "The Test")
    for name in NAMES[:authors]:
        table.type(*secrets_of(name))
    return table


def set_up(authors=3, themes="none"):
    table = gathered(authors)
    table.type(f"/themes {themes}", "/quickstart")
    return table


def told(hands, *, chapter=1, cast=None, themes="none", guests=False):
    """Ana is to speak, and the authors hold these cards, as in `told(["CAST MISC", "", "HOOK"])`."""
    table = set_up(themes=themes)
    table.type("/roll = 1 2 3 4 5", *["/auto"] * 5)
    state = table.state
    cards = tuple(
        Card(name, 0 if name == "HOOK" else 1, author.id)
        for author, hand in zip(state.authors, hands, strict=False)
        for name in hand.split()
    )
    state = replace(state, chapter=chapter, cards=cards, in_play=state.in_play | (cast or {}))
    table.ledger.state = replace(table.ledger.state, game=state)
    for name in NAMES[:3] if guests else ():
        table.admit(name, name)
    return table


def up(table):
    return table.state.awaited[0].name


def hands(table):
    state = table.state
    return [[card.name for card in state.hand(author.id).values()] for author in state.authors]
