"""Random keys, lines and resizes. MATINEE_MONKEY=50 runs fifty times as many seeds."""

import os
import random

import pytest

from matinee.games.listing import GAMES
from tests.support.playing import playing
from tests.support.random_play import random_line
from tests.support.tabletop import AWKWARD_TEXTS

SEEDS = range(int(os.environ.get("MATINEE_MONKEY", "1")))
STEPS = 260
SIZES = [(80, 24), (80, 24), (45, 20), (40, 16), (120, 40), (160, 50), (30, 10), (79, 13), (5, 3)]
NAMED_KEYS = "enter escape tab shift+tab up down left right backspace delete home end pageup pagedown".split()  # noqa: SIM905
KEYS = [*NAMED_KEYS * 3, *["enter", "tab", " "] * 6, *"abcdemost0123+-,/=", "f1", "f3", "ctrl+p", "ctrl+r"]
# These leave the table, reach the network, or give a guest the GM's sight.
NOT_FOR_MONKEYS = ("quit", "host", "invite", "handover", "remove")
SECRET = "Qzxq"


async def monkey_step(rng, player):
    window, roll = player.window, rng.random()
    page = window.page
    if roll < 0.04:
        player.size = rng.choice(SIZES)
    elif roll < 0.08:
        await window.paste(rng.choice([*AWKWARD_TEXTS, "word " * 99, "a\n\nb"]))
    elif roll < 0.12:
        await window.click(rng.randrange(player.size[0]), rng.randrange(player.size[1]))
    elif roll < 0.34 and (actions := [each for each in page.actions if each.offered(player.chair)]):
        window.dialogs.clear()
        page.typing = False
        await window.press(rng.choice(actions[: rng.choice((3, 99))]).key)
    elif roll < 0.46:
        window.dialogs.clear()
        move = rng.choice(player.chair.session.commands.offers())
        page.prompt.set("")
        await window.paste(random_line(rng, move, player.chair.view) if roll < 0.41 else f"/{move.word}")
        assert player.screen
        await window.press("enter")
    else:
        await window.press(rng.choice(KEYS))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("game", GAMES)
async def test_a_monkey_causes_no_fault_and_sees_no_secret(game, solo, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(f"{game} {solo} {seed}")
    async with playing(game, solo=solo, seed=seed) as host:
        players = [host]
        if not solo:
            players.append(await host.admit("Ana", host.chair.view.cast[0].name))
            await host.admit("Ben", role="spectator")
            await host.line(f"/whisper Ben {SECRET}")
        if host.chair.view.me.gm:
            await host.line(f"/note {SECRET}")
        for player in players:
            player.window.page.prompt.put_away("")
            player.window.page.prompt._history.clear()
            commands = player.chair.session.commands.by_word
            banned = [commands.pop(word) for word in NOT_FOR_MONKEYS if word in commands]
            player.window.page.actions = [
                each for each in player.window.page.actions if each.move not in banned
            ]
        for _ in range(STEPS // 2 if solo else STEPS):
            player = rng.choice(players)
            await monkey_step(rng, player)
            screen = player.screen
            assert "hit a bug" not in screen + player.error
            if player is not host:
                assert SECRET not in screen or SECRET in public_story(host)


def public_story(player):
    """The host's monkey may itself say the secret aloud, by completing it."""
    return repr(list(player.table.ledger.view("").story.forward()))
