from tests.support.paths import EXAMPLES
from tests.support.tabletop import Tabletop


def test_the_example_game_plays_through_with_no_warning():
    table = Tabletop("bust")
    lines = (EXAMPLES / "bust.txt").read_text(encoding="utf-8").splitlines()
    for line in (line for line in lines if line and not line.startswith("#")):
        answer = table.type(line)
        assert not answer or line.startswith(("/odds", "/look")), line
    outcomes = [line.split(": ")[1].split(".")[0] for line in table.story() if " v " in line]
    assert outcomes == [
        "decisive success",
        "spectacular success",
        "spectacular success",
        "minor bust",
        "spectacular success",
        "spectacular success",
    ]
    assert table.replayed() == table.ledger.state
