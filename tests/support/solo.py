"""Playing a solo adventure in memory, by the choices that it offers."""

from matinee.games.listing import GAMES

_MOST_STEPS = 400
ADVENTURE_GAMES = [key for key, listing in GAMES.items() if listing.rolls]


def adventure(table):
    return table.view().desk.adventure


def first_choice(table, choices):
    return choices[0]


def random_choice(rng):
    return lambda table, choices: rng.choice(choices)


def play_out(table, choose=first_choice):
    """Play to the end of the epilogue. Returns how many times there was more than one thing to choose."""
    decisions = 0
    for _ in range(_MOST_STEPS):
        if adventure(table).over and not adventure(table).aftermath_due:
            return decisions
        offered = table.prompt().choices
        decisions += len(offered) > 1
        table.choose(choose(table, [each for each in offered if not each.form] or offered))
    raise AssertionError("the adventure does not end")


def go_to_sequel(table):
    """Spend what was earned on the first things offered, and begin the next adventure."""
    while not (choice := table.prompt().choices[0]).form and choice.label != "sequel":
        table.choose(choice)
    table.type("/sequel")
    if not adventure(table).hero:
        table.type("/hero")
