from tests.support.paths import EXAMPLES
from tests.support.playing import playing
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


async def test_each_play_that_the_scenarios_notes_suggest_can_be_typed():
    async with playing("bust") as gm:
        await gm.line("/load lucky-lady")
        await gm.line("/next Finders")
        notes = [note.text for note in gm.chair.view.desk.notes]
        plays = [note[note.index("/play") :] for note in notes if "/play" in note]
        faced = []
        for line in plays:
            await gm.line(f"{line} outcome impasse")
            faced += [each.against for each in gm.state.play.results]
        assert faced == ["The race", "Deckhand A", "Deckhand B", "the climb"]
