"""Reading a journal into a ledger."""

from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

import msgspec

from matinee.engine.ledger import Ledger
from matinee.games.core.game import load_game
from matinee.games.listing import GAMES
from matinee.storage.journal import About, Journal, TableError
from matinee.storage.upgrades import read_entry

# Wraps the entries as they are read, given how many there are, to show progress.
Watch = Callable[[Iterable[bytes], int], Iterable[bytes]]


# What an altered entry can raise as it is upgraded, decoded or applied.
_NONSENSE = (
    msgspec.DecodeError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    StopIteration,
    TypeError,
    ValueError,
)


def empty_ledger(about: About, path: Path, seed: int | None = None) -> Ledger:
    if about.game not in GAMES:
        raise TableError(f"{path} is a table of “{about.game}”, a game that this Matinee lacks.")
    return Ledger(load_game(about.game), about.name, seed)


def follow_body(ledger: Ledger, body: bytes) -> bool:
    """Apply the next entry, and return whether it was valid."""
    try:
        entry = read_entry(ledger.rules, body)
        step = ledger.follow(entry)
    except _NONSENSE:
        return False
    if entry.number != ledger.entries + 1:
        return False
    ledger.take(step)
    return True


def catch_up(ledger: Ledger, journal: Journal, upto: int | None = None, watch: Watch | None = None) -> Ledger:
    upto = upto or journal.length()
    bodies: Iterable[bytes] = journal.bodies(ledger.entries, upto)
    for body in watch(bodies, upto - ledger.entries) if watch else bodies:
        if not follow_body(ledger, body):
            raise journal.damaged(ledger.entries + 1)
    return ledger


def with_whole_history(ledger: Ledger, path: Path) -> Ledger:
    """Let a ledger drop its older moves from memory, since it can read them from the file again."""

    def recall() -> Ledger:
        with closing(Journal(path, write=False)) as journal:
            return catch_up(empty_ledger(journal.about, path), journal, ledger.entries)

    ledger.recall_history = recall
    return ledger


def read_table(path: Path, watch: Watch | None = None) -> Ledger:
    """A table as it stands, with every entry verified, whether or not it is being played."""
    with closing(Journal(path, write=False)) as journal:
        return catch_up(with_whole_history(empty_ledger(journal.about, path), path), journal, watch=watch)
