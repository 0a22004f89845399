import pytest

from matinee.storage.checkpoint import build_stamp


@pytest.mark.parametrize(
    ("changed", "matters"),
    [
        ("games/bust/rules/deep/er.py", True),
        ("games/bust/data/lists.toml", True),
        ("games/core/events.py", True),
        ("commands/moves/talk.py", True),
        ("games/bsu/rules/matching.py", False),
        ("games/bust/__pycache__/game.pyc", False),
    ],
)
def test_a_checkpoint_goes_stale_with_any_file_that_its_game_uses(tmp_path, changed, matters):
    file = tmp_path / changed
    file.parent.mkdir(parents=True)
    file.write_text("BUST = 21")
    before = build_stamp(tmp_path, "bust")
    file.write_text("BUST = 210")
    assert (build_stamp(tmp_path, "bust") != before) == matters
