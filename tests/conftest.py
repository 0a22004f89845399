import gc

import pytest
from hypothesis import HealthCheck, settings

# As the app does: Textual makes many short-lived objects, and collecting them often doubles its work.
gc.set_threshold(50_000)

# too_slow is a timed check, which a busy machine would fail.
settings.register_profile(
    "quick", max_examples=60, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a Matinee of its own, and fails if that Matinee logged a bug."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MATINEE_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    yield folder
    log = folder / "matinee.log"
    assert not log.exists(), log.read_text(encoding="utf-8")
