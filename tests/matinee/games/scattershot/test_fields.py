import pytest

from matinee.commands.grammar import line_of
from tests.matinee.games.scattershot.tables import duel


@pytest.mark.parametrize(
    "line",
    [
        "/check Mara Fencing",
        "/check Mara Fencing 9 -2 range vs Guard",
        '/check Mara "Power Lifting" 8 vs Guard Sabre +1 size',
        '/check Guard 11 vs "Man for Hire"',
    ],
)
def test_a_roller_is_written_so_that_it_reads_back_the_same(line):
    table = duel('/extra "Man for Hire" 11')
    move = table.commands().read(line).move
    assert table.commands().read(line_of(move, table.view())).move == move
