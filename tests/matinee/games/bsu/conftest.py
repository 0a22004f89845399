import pytest

from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    """The ready-made table: three heroes of three stars, Baron Glass (3), Knuckles (2) and a Goon (0)."""
    return Tabletop("bsu", ready=True)


@pytest.fixture
def character(table):
    return lambda name: table.state.characters[table.id_of(name)]
