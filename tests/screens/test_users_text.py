"""Markup planted wherever a person can put text shows as typed on every screen, and does nothing."""

import pytest

from matinee.games.core.moves import params_of
from matinee.games.listing import GAMES
from tests.support.playing import playing

pytestmark = pytest.mark.slow

MARKUP = "[/][red]x[@click=app.quit]Q[/]"
# Short enough for a narrow column, and wrong in a different way if any of it is parsed.
SHORT = "[/][b]x"
NEWCOMERS = {
    "bust": [f'/character "{SHORT}"', f'/threat "{SHORT}t" 3'],
    "bsu": [f'/character "{SHORT}" role "{SHORT}" cliches "{SHORT}c"', f'/extra "{SHORT}t"'],
    "leftovers": [f'/character "{SHORT}"', f'/threat "{SHORT}t" d8', f'/tool "{SHORT}" d6 for "{SHORT}"'],
    "scattershot": [f'/character "{SHORT}"', f'/extra "{SHORT}t"'],
    "bulletin": [f'/author "{SHORT}"'],
}


def is_whole(screen):
    """If markup were parsed, the app would have crashed, or a tag would be missing between these."""
    return "[/]x" not in screen and "xQ" not in screen and "hit a bug" not in screen


@pytest.mark.parametrize("game", GAMES)
async def test_markup_shows_as_typed_on_every_screen_and_every_form_opens(game):
    async with playing(game, name=MARKUP, ready=game != "bulletin", size=(120, 40)) as host:
        gm_lines = [f"/{word} {MARKUP}" for word in ("note", "counter", "prep", "scene", "dice d6 for")]
        for line in (
            f"/name {SHORT}n",
            *NEWCOMERS[game],
            f"/ooc {MARKUP}",
            *gm_lines * bool(host.view.me.gm),
        ):
            await host.line(line)
        assert host.screen.count(MARKUP) >= 2 and host.screen.count(SHORT) >= 2
        await host.paste(f"/{MARKUP}")
        assert f"no command /{MARKUP}" in await host.press("enter")
        await host.press("ctrl+u")
        assert SHORT in await host.write("/as ")
        await host.press("escape", "escape")
        for keys in ("Y", "f", "m", "h", *"g" * bool(host.view.me.gm)):
            screen = await host.press(*keys)
            assert host.dialog and SHORT[:4] in screen and is_whole(screen), keys
            await host.press("escape")
        table = host.page.table
        table.selected = next(each.id for each in host.view.cast if each.name == SHORT)
        moves = [move for move in table.session.commands.offers() if params_of(move)]
        own = [move for move in moves if move in host.page.forms()]
        assert own
        for move in own:
            host.page.call_later(table.open_form, move)
            screen = await host.settle()
            assert host.dialog and is_whole(screen), move
            assert is_whole(await host.paste(MARKUP))
            while host.dialog:
                await host.press("escape")
        assert host.app.return_code is None
