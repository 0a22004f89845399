import asyncssh
import pytest

from tests.support.ssh import hosted
from tui.ssh import limits


@pytest.fixture(autouse=True)
def a_machine_of_its_own(monkeypatch):
    """Whatever route a test chooses, the only addresses found are loopback's."""
    monkeypatch.setattr("ifaddr.get_adapters", list)
    monkeypatch.setattr(limits, "WRONG_CODE_SECONDS", 0)


@pytest.fixture
async def party():
    async with hosted("bust", name="Salvage") as party:
        yield party


@pytest.fixture
def new_key(tmp_path):
    def new_key(name="key"):
        path = tmp_path / name
        path.touch(0o600)
        path.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return path

    return new_key
