"""Reading a journal into a ledger."""

from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

import msgspec

from matinee.engine.entries import Entry
from matinee.engine.format import FORMAT_VERSION, format_of, opening_of
from matinee.engine.ledger import Ledger
from matinee.games.core.events import Event
from matinee.games.core.game import load_game
from matinee.games.listing import GAMES
from matinee.storage.journal import About, Journal, TableError
from matinee.storage.upgrades import reader_of

# Wraps the entries as they are read, given how many there are, to show progress.
Watch = Callable[[Iterable[bytes], int], Iterable[bytes]]
_BATCH = 100
# Entries that start alike are of one format.
_OPENING = itemgetter(slice(len(opening_of(FORMAT_VERSION))))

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


def follow_bodies(ledger: Ledger, bodies: Iterable[bytes]) -> bool:
    """Apply the next entries, up to any that is not valid, and return whether they all were."""
    entries: list[Entry[Event]] = []
    sound = True
    # Decoding them all first is a quarter quicker than decoding and applying each in turn.
    try:
        for _, group in groupby(bodies, _OPENING):
            alike = list(group)
            entries += map(reader_of(ledger.rules, format_of(alike[0])), alike)
    except _NONSENSE:
        sound = False
    for entry in entries:
        try:
            step = ledger.follow(entry)
        except _NONSENSE:
            return False
        if entry.number != ledger.entries + 1:
            return False
        ledger.take(step)
    return sound


def catch_up(
    ledger: Ledger,
    journal: Journal,
    upto: int | None = None,
    watch: Watch | None = None,
    after_batch: Callable[[int], None] = lambda entries_before: None,
) -> Ledger:
    upto = upto or journal.length()
    bodies = journal.bodies(ledger.entries, upto)
    watched = iter(watch(bodies, upto - ledger.entries)) if watch else bodies
    while batch := list(islice(watched, _BATCH)):
        before = ledger.entries
        if not follow_bodies(ledger, batch):
            raise journal.damaged(ledger.entries + 1)
        after_batch(before)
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
