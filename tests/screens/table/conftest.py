import pytest

from tests.support.playing import playing


@pytest.fixture
async def gm():
    async with playing("bust") as gm:
        yield gm
