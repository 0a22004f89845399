"""The numbers that the GM's console shows and changes."""

from typing import NamedTuple


class ConsoleNumber(NamedTuple):
    """A number that the GM's console shows and changes in place. Labels are unique for an owner."""

    owner: str
    owner_name: str
    label: str
    value: int
    low: int
    high: int
    group: str = "Party"
    # For the game's own use in `set_number`.
    key: str = ""
    # Whether its group is seldom used, and so is listed after the notes on the console.
    minor: bool = False
