"""Typed lines made at random from what a seat is offered."""

from matinee.commands.moves.people import HOST
from matinee.games.core.kinds import Context, Flag, Many, Number
from matinee.games.core.moves import params_of
from matinee.games.core.refusals import Refusal

# These change who may do what, or draw on solo play, and have tests of their own.
_LEFT_OUT = ("give", "take", "handover", "match", "twist", "prompt")


def random_line(rng, move, view):
    words, values = [f"/{move.word}"], {}
    for param in sorted(params_of(move), key=lambda param: not param.positional):
        if not param.required and rng.random() < 0.6:
            continue
        kind, context = param.kind, Context(view, values)
        if isinstance(kind, Flag):
            text = ""
        elif options := kind.options(context):
            count = rng.randint(1, min(3, len(options))) if isinstance(kind, Many) else 1
            text = ", ".join(option.label for option in rng.sample(list(options), count))
        elif isinstance(kind, Number):
            text = str(rng.randint(max(kind.low, -2), min(kind.high, max(kind.low, 0) + 8)))
        else:
            text = rng.choice([f"Word{rng.randrange(1000)}", str(rng.randrange(5))])
        words += [param.key, text]
        try:
            values[param.name] = kind.read(text, context)
        except Refusal:
            continue
    return " ".join(word for word in words if word)


def play_at_random(table, rng, tries, people=(HOST,), words=None):
    """Try random lines from the offered commands, and return those that were accepted."""
    accepted = []
    for _ in range(tries):
        by = rng.choice(people)
        offered = table.commands(by).offers()
        offers = [move for move in offered if (move.word in words if words else move.word not in _LEFT_OUT)]
        if not offers:
            continue
        line = random_line(rng, rng.choice(offers), table.view(by))
        try:
            table.type(line, by=by)
        except Refusal:
            continue
        accepted.append(line)
    return accepted
