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
HIDDEN_THREATS = {
    "bsu": "/extra {} hidden",
    "bust": "/threat {} 4 hidden",
    "leftovers": "/threat {} d10 d8 hidden",
    "scattershot": "/extra {} 9 hidden",
}
HIDDEN_NAMES = ("Wqvaz", "Xqvez", "Yqviz", "Zqvoz")


async def plant_hidden_names(host, game):
    """As threats, or as one author's Locations, of which the game sheet uses at most three."""
    if game == "bulletin":
        authors = ["/author Ada", "/author Bo", "/author Cy", "/themes none", "/title The Test", "/auto"]
        locations = [f"/location {name}" for name in HIDDEN_NAMES]
        lines = [*authors, *locations, "/quickstart", "/roll", *["/auto"] * 5]
    else:
        lines = map(HIDDEN_THREATS[game].format, HIDDEN_NAMES)
    for line in lines:
        await host.line(line)


def given_away(host, game, secrets):
    """The secrets that Ana may now know. No view is asked, since a view that leaks would excuse itself."""
    ledger, typed = host.table.ledger, host.window.page.prompt.text
    hers = [character for character, person in ledger.state.roster.control.items() if person == "Ana"]
    known = [each.name for each in host.state.cast() if each.audience.everyone or each.id in hers]
    if game == "bulletin":
        known += [chapter.location for chapter in host.state.sheet]
        known += [place for each in host.state.authors if each.id in hers for place in each.unused_locations]
    # The host's monkey may complete a secret in a command, rub out the slash, and so say it aloud.
    if not typed.startswith("/"):
        known.append(typed)
    return {secret for secret in secrets if any(secret in text for text in known)}


def assert_kept_from(guest, secrets):
    view = guest.chair.view
    within_reach = guest.screen + repr((view.game, view.cast, view.desk, list(view.story.forward())))
    assert not [secret for secret in secrets if secret in within_reach], guest.screen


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
    async with playing(game, ready=game != "bulletin", solo=solo, seed=seed) as host:
        players, secrets = [host], {SECRET, *HIDDEN_NAMES}
        if not solo:
            await plant_hidden_names(host, game)
            players.append(await host.admit("Ana", host.chair.view.cast[0].name))
            await host.admit("Ben", role="spectator")
            await host.line(f"/whisper Ben {SECRET}")
            secrets -= given_away(host, game, secrets)
            assert any(name in repr(host.state) for name in secrets - {SECRET})
            assert_kept_from(players[1], secrets)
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
            assert "hit a bug" not in player.screen + player.error
            if not solo:
                secrets -= given_away(host, game, secrets)
            if player is not host:
                assert_kept_from(player, secrets)
