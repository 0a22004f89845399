from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matinee.commands.free_dice.notation import read_formula
from matinee.commands.free_dice.rolling import roll
from matinee.games.core.chance import Chance
from matinee.games.core.refusals import Refusal
from matinee.storage.upgrades import read_entry
from tests.support.coins import COINS
from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    return Tabletop(COINS)


def rolled(table, line):
    table.type(line)
    return table.story()[-1].removeprefix("* Banker rolls ").replace(" [typed]", "").replace("\n  ", " | ")


class OutOfFaces(Exception):
    pass


class Scripted(Random):
    def __init__(self, faces):
        super().__init__()
        self.faces = iter(faces)

    def randint(self, low, high):
        face = next(self.faces, None)
        if face is None:
            raise OutOfFaces(range(low, high + 1))
        return face


def exact_odds(formula, most_dice=9):
    """The chance of each total, from every way that the roller's dice can fall."""
    odds, ways = Counter(), [((), Fraction(1))]
    while ways:
        faces, chance = ways.pop()
        try:
            throws = roll(read_formula(formula), Chance(Scripted(faces)))
        except OutOfFaces as wanted:
            sides = wanted.args[0]
            ways += [((*faces, face), chance / len(sides)) for face in sides if len(faces) < most_dice]
        else:
            odds[throws[0].total if len(throws) == 1 else tuple(each.total for each in throws)] += chance
    return odds


def counted_by_hand(total, *dice):
    ways = list(product(*dice))
    return {value: Fraction(n, len(ways)) for value, n in Counter(total(*way) for way in ways).items()}


D3, D4, DF = range(1, 4), range(1, 5), (-1, 0, 1)
BY_HAND = {
    "2d4+d3-1": (lambda a, b, c: a + b + c - 1, D4, D4, D3),
    "4d3kh3": (lambda *d: sum(d) - min(d), D3, D3, D3, D3),
    "3d4k": (lambda *d: max(d), D4, D4, D4),
    "2d4kl1": (min, D4, D4),
    "3d4dl1": (lambda *d: sum(d) - min(d), D4, D4, D4),
    "3d4d2": (lambda *d: max(d), D4, D4, D4),
    "3d4dh1": (lambda *d: sum(d) - max(d), D4, D4, D4),
    "2d4ro1": (lambda a, b, c, d: (b if a == 1 else a) + (d if c == 1 else c), D4, D4, D4, D4),
    "d4ro<3": (lambda a, b: b if a < 3 else a, D4, D4),
    "2d3rokh1": (lambda a, b, c, d: max(b if a == 1 else a, d if c == 1 else c), D3, D3, D3, D3),
    "3d4>=3": (lambda *d: sum(face >= 3 for face in d), D4, D4, D4),
    "3d4>3": (lambda *d: d.count(4), D4, D4, D4),
    "3d4<=2": (lambda *d: d.count(1) + d.count(2), D4, D4, D4),
    "3d4<2+1": (lambda *d: d.count(1) + 1, D4, D4, D4),
    "3d4kl2>=3": (lambda *d: sum(face >= 3 for face in sorted(d)[:2]), D4, D4, D4),
    "4dF": (lambda *d: sum(d), DF, DF, DF, DF),
    "d%": (lambda a: a, range(1, 101)),
    "d4+d3*2": (lambda a, b: a + 2 * b, D4, D3),
    "(d4+d3)*2": (lambda a, b: 2 * a + 2 * b, D4, D3),
    "2d4/d3": (lambda a, b, c: (a + b) // c, D4, D4, D3),
    "10-d4-(d3-1)": (lambda a, b: 11 - a - b, D4, D3),
    "-d4+-1": (lambda a: -a - 1, D4),
    "2x 2d3kh1": (lambda a, b, c, d: (max(a, b), max(c, d)), D3, D3, D3, D3),
}


@pytest.mark.parametrize("formula", BY_HAND)
def test_an_operator_agrees_with_a_count_of_every_way_the_dice_can_fall(formula):
    assert exact_odds(formula) == counted_by_hand(*BY_HAND[formula])


@pytest.mark.parametrize(("formula", "least"), [("2d3!", 3), ("2d3!>=2", 2), ("2d3!>2", 3)])
def test_explosions_agree_with_a_count_for_every_total_that_four_throws_of_a_die_can_settle(formula, least):
    def chain(faces):
        return faces[0] + (chain(faces[1:]) if faces[0] >= least else 0) if faces else 100

    by_hand = counted_by_hand(lambda *d: chain(d[:4]) + chain(d[4:]), *[D3] * 8)
    odds, settled = exact_odds(formula, 8), range(4 * least + 2)
    assert [odds[total] for total in settled] == [by_hand.get(total, 0) for total in settled]


@pytest.mark.parametrize(("formula", "faces"), [("2d4r1", (2, 3, 4)), ("2d4r<=2", (3, 4))])
def test_rerolling_leaves_the_other_faces_equally_likely(formula, faces):
    odds = exact_odds(formula, 6)
    settled = {total: chance / sum(odds.values()) for total, chance in odds.items()}
    assert settled == counted_by_hand(lambda a, b: a + b, faces, faces)


@pytest.mark.parametrize(
    ("line", "story"),
    [
        ("4d6kh3 = 5 1 6 3", "4d6kh3: 14 | [5 (1 dropped) 6 3]"),
        ("2D20KL1 + 5 = 17 4", "2d20kl1+5: 9 | [(17 dropped) 4] + 5"),
        ("3d6! = 6 2 3 6 1", "3d6!: 18 | [6! 2 3 6! 1]"),
        ("2d6r1 = 1 4 1 5", "2d6r1: 9 | [(1 rerolled) 4 (1 rerolled) 5]"),
        ("2d6ro = 1 4 1", "2d6ro: 5 | [(1 rerolled) 4 1]"),
        ("3d10 >= 8 = 8 7 0", "3d10>=8: 2 successes | [8✓ 7 10✓]"),
        ("2d10>=8! = 10 3 9", "2d10>=8!: 2 successes | [10!✓ 3 9✓]"),
        ("4df = ++-0", "4dF: 1 | [+1 +1 -1 0]"),
        ("d12+2dF = 12 -1 0", "d12+2dF: 11 | [12] + [-1 0]"),
        ("d% = 00", "d100: 100 | [100]"),
        ("(d8 + 3) × 2 / 4 = 4", "(d8+3)*2/4: 3 | ([4] + 3) * 2 / 4"),
        ("2x2d6 stats = 1 2 3 4", "2x 2d6 for stats: 3, 7 | [1 2] = 3 | [3 4] = 7"),
        ("2d10 please work = 1 2", "2d10 for please work: 3 | [1 2]"),
        ("d6 look for traps in room 3-4 = 1", "d6 for look for traps in room 3-4: 1 | [1]"),
        ("d6 # dodge the B-52 = 1", "d6 for dodge the B-52: 1 | [1]"),
        ('d6 for "the +1 sword" = 1', "d6 for the +1 sword: 1 | [1]"),
        ("d66 = 42", "d66: 42 | [42] (one 66-sided die; d6*10+d6 rolls a d6 for each digit)"),
    ],
)
def test_typed_faces_show_their_working(table, line, story):
    assert rolled(table, f"/dice {line}") == story
    assert table.replayed() == table.ledger.state


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("2d6 for damage +3", "Is “+3” part of the roll?"),
        ("2d6 for damage - 1", "Is “- 1” part of the roll?"),
        ("1d20 + 5 for atk, 1d6 dmg", "Is “1d6” part of the roll?"),
        ("2d6 1d8", "Is “1d8” part of the roll?"),
        ("2d6 3", "Is “3” part of the roll?"),
        ("2d6 x 2", "Is “x 2” part of the roll?"),
        ("4d6 kh3", "Is “kh3” part of the roll?"),
        ("4d6 drop lowest", "Is “drop” part of the roll?"),
        ("d20 with advantage", "part of the roll?"),
        ("d20+5 >= 15", "Is “>= 15” part of the roll?"),
        ("2d6+", "is not dice"),
        ("3d6!!", "is not dice"),
        ("2+2", "is not dice"),
        ("(2d6", "A bracket is not closed"),
        ("2d6kh3", "You cannot keep 3 out of 2"),
        ("2d6dl2", "You cannot drop 2 out of 2"),
        ("d6!>=1", "Every face of a d6 would explode"),
        ("d6r<7", "Every face of a d6 would be rerolled"),
        ("d6r9", "No face of a d6"),
        ("4dF!", "Fudge dice can be kept or dropped"),
        ("21x d6", "from 1 to 20 times"),
        ("20x 6d6", "the limit is 100"),
        ("(" * 5000 + "d6", "5 deep at most"),
        ("d6" + "+1" * 5000, "the limit is 80 characters"),
        ("d6/(d2-1) = 3 1", "divides by zero"),
        ("d6*999999*999999*999999", "too large"),
        ("2dF = + 4", "“4” is not a Fudge die's face"),
        ("d6+dF = + +", "“+1” is not a die's face"),
        ("2d6! = 6 1", "2d6! (die 1, explosion 1): roll d6."),
        ("2d6r1 = 2 1", "2d6r1 (die 2, reroll): roll d6."),
        ("3dF = +", "3dF: roll dF dF, each +, 0 or -."),
        ("2d6! = 5 1 3", "1 die too many"),
    ],
    ids=lambda value: value[:24],
)
def test_a_line_is_rolled_whole_or_refused(table, line, reason):
    assert reason in table.refusal(f"/dice {line}")


def test_extra_dice_stop_at_a_limit_and_the_story_says_so(table):
    assert rolled(table, "/dice d2! = " + "2 " * 201).endswith(
        "2! 2] (stopped at the limit of 200 extra dice)"
    )


@pytest.mark.parametrize(
    ("line", "overruling", "working"),
    [
        ("4d6kh3 = 5 1 6 3", "1 to 4", "[5 4 6 (3 dropped)]"),
        ("2d6!+d6 = 6 6 1 2 4", "6 to 3", "[3 6! 2] + [4]"),
        ("2d6!+d6 = 3 6 2 4", "3 to 6 = 5", "[6! 6! 5 2] + [4]"),
        ("d6! = 6 2", "2 to 6 = 1", "[6! 6! 1]"),
        ("2d6r1 = 1 1 4 5", "1 to 2", "[2 (1 rerolled) 5]"),
        ("2x d6! = 6 2 3", "6 to 1", "[1] = 1 | [3] = 3"),
        ("3dF = + + 0", "+ to -", "[-1 +1 0]"),
        ("3dF = + + 0", "0 to +1", "[+1 +1 +1]"),
    ],
)
def test_overruling_a_die_leaves_every_other_with_its_cause(table, line, overruling, working):
    table.type(f"/dice {line}")
    assert rolled(table, f"/overrule {overruling}").partition(" | ")[2] == working


@given(st.lists(st.sampled_from([*"d2d6F%!rkhlo()+-*/x<>=01 ", "2d6", "d4", "for"]), max_size=10))
def test_any_jumble_is_refused_or_keeps_its_meaning_in_its_usual_spelling(pieces):
    try:
        formula = read_formula("".join(pieces))
    except Refusal:
        return
    assert read_formula(formula.text) == formula


def test_dice_saved_in_format_1_read_as_they_did(table):
    body = (
        b'{"number":2,"at":0,"person":"host","kind":"move","told":[{"to":{"everyone":true},"what":'
        b'{"event":"dice","by":"Al","formula":"2d66-1","purpose":"luck","total":7,"terms":'
        b'[{"sign":1,"sides":66,"faces":[3,5]},{"sign":-1,"sides":0,"faces":[1]}]}}]}'
    )
    table.ledger.take(table.ledger.follow(read_entry(COINS, body)))
    assert table.story()[-1] == "* Al rolls 2d66-1 for luck: 7\n  [3 5] - 1"
