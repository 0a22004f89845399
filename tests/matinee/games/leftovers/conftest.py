import pytest

from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    """The ready-made table, where Ana plays Wren and Ben plays Deacon."""
    table = Tabletop("leftovers", ready=True)
    table.admit("Ana", "Wren")
    table.admit("Ben", "Deacon")
    return table
