"""The errors that refuse a request. Each carries a sentence for the person who asked."""


class Refusal(Exception):
    """Nothing was changed, and the message says why."""


class Malformed(Refusal):
    """The words could not be read."""


class Ambiguous(Refusal):
    """The words could mean several things."""


class Illegal(Refusal):
    """The move was understood, and the rules or the seat do not allow it."""


class NeedsChance(Refusal):
    """A real card or die must be typed in before the move can be decided."""


class Lapsed(Refusal):
    """An answer came too late: the table has changed since the question was asked."""


class Unconfirmed(Refusal):
    """The move needs a yes first. `move` is the same move with that yes given."""

    def __init__(self, question: str, how_to_agree: str, move: object) -> None:
        super().__init__(f"{question} {how_to_agree}")
        self.question, self.move = question, move
