"""Random keys, lines and resizes. MATINEE_MONKEY sets how many seeds, and MATINEE_MONKEY_STEPS how long."""

import os
import random

import pytest

from matinee.commands.moves.people import HOST, Admit
from matinee.games.core.moves import Request
from matinee.games.listing import GAMES
from tests.support.playing import playing
from tests.support.random_play import random_line
from tests.support.tabletop import AWKWARD_TEXTS
from tui.local_app import LocalApp

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("MATINEE_MONKEY", "1")))
STEPS = int(os.environ.get("MATINEE_MONKEY_STEPS", "50"))
SIZES = [(80, 24), (80, 24), (45, 20), (40, 16), (120, 40), (160, 50), (30, 10), (79, 13), (5, 3)]
NAMED_KEYS = "enter escape tab shift+tab up down left right backspace delete home end pageup pagedown".split()  # noqa: SIM905
KEYS = [
    *NAMED_KEYS * 3,
    *["enter", "tab", " "] * 6,
    *"abcdemost0123+-,/=",
    "f1",
    "f3",
    "ctrl+g",
    "ctrl+p",
    "ctrl+r",
    "ctrl+t",
]
# These leave the table, reach the network, or give a guest the GM's sight.
NOT_FOR_MONKEYS = ("quit", "host", "invite", "handover", "remove")
SECRET = "Qzxq"
SECRET_PAGE = "Vqzuz"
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
    ledger, typed = host.table.ledger, host.page.line.text
    hers = [character for character, person in ledger.state.roster.control.items() if person == "Ana"]
    known = [each.name for each in host.state.cast() if each.audience.everyone or each.id in hers]
    if game == "bulletin":
        known += [chapter.location for chapter in host.state.sheet]
        known += [place for each in host.state.authors if each.id in hers for place in each.unused_locations]
    shown = (*ledger.state.desk.shown.values(), *ledger.state.papers.shown.values())
    known += [copy.title for shelf in shown for copy in shelf.by_id.values() if copy.title == SECRET_PAGE]
    # The host's monkey may complete a secret in a command, rub out the slash, and so say it aloud.
    if not typed.startswith("/"):
        known.append(typed)
    return {secret for secret in secrets if any(secret in text for text in known)}


def assert_kept_from(guest, secrets):
    view = guest.view
    within_reach = guest.screen + repr(
        (view.game, view.cast, view.desk, view.pages, list(view.story.forward()))
    )
    assert not [secret for secret in secrets if secret in within_reach], guest.screen


async def back_to_the_panes(player):
    for _ in range(12):
        if player.dialog or player.page.typing:
            await player.press("escape")
    assert not player.dialog, player.screen


async def monkey_step(rng, player):
    page, roll = player.page, rng.random()
    actions = [each for each in page.all_actions if each.offered(page.table) and each.key not in "qI"]
    if roll < 0.04:
        await player.resize(*rng.choice(SIZES))
    elif roll < 0.08:
        await player.paste(rng.choice([*AWKWARD_TEXTS, "word " * 99, "a\n\nb"]))
    elif roll < 0.12:
        # The last row is the footer, whose keys may leave the table.
        await player.click_at(rng.randrange(player.app.size.width), rng.randrange(player.app.size.height - 1))
    elif roll < 0.34:
        await back_to_the_panes(player)
        await player.press(rng.choice(actions[: rng.choice((3, 99))]).key)
    elif roll < 0.46:
        await back_to_the_panes(player)
        move = rng.choice(page.table.session.commands.offers())
        await player.press("enter", "ctrl+e", "ctrl+u")
        await player.paste(random_line(rng, move, player.view) if roll < 0.41 else f"/{move.word}")
        await player.press("enter")
    elif roll < 0.52:
        await back_to_the_panes(player)
        await player.press("ctrl+g", *["down"] * rng.randrange(3), "enter", rng.choice("jestcdDlbrx/"))
    else:
        await player.press(rng.choice(KEYS))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("game", GAMES)
async def test_a_monkey_causes_no_fault_and_sees_no_secret(game, solo, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(f"{game} {solo} {seed}")
    async with playing(game, ready=game != "bulletin", solo=solo, seed=seed) as host:
        players, secrets = [host], {SECRET, SECRET_PAGE, *HIDDEN_NAMES}
        if not solo:
            await plant_hidden_names(host, game)
            players.append(await host.admit("Ana", host.view.cast[0].name))
            await host.table.submit(HOST, Request(Admit("Ben", "Ben", "spectator")))
            await host.settle()
            await host.line(f"/whisper Ben {SECRET}")
            await host.line(f"/page {SECRET_PAGE}: secret: {SECRET}")
            await host.line(f"/page Handout: See [[{SECRET_PAGE}]].")
            await host.line(f"/page Handout: - Secret: {SECRET}")
            await host.line("/show Handout")
            assert players[1].view.pages.linked("Handout").text == "See […]."
            secrets -= given_away(host, game, secrets)
            assert any(name in repr(host.state) for name in secrets - {SECRET, SECRET_PAGE})
            assert_kept_from(players[1], secrets)
        if host.view.me.gm:
            await host.line(f"/note {SECRET}")
        host.page.line._memories[False].history.clear()
        monkeypatch.setattr(LocalApp, "on_go_home", lambda app: None)
        for player in players:
            for word in NOT_FOR_MONKEYS:
                player.page.table.session.commands.by_word.pop(word, None)
        for _ in range(STEPS // 2 if solo else STEPS):
            player = rng.choice(players)
            await monkey_step(rng, player)
            assert "hit a bug" not in player.screen + player.error
            if not solo:
                secrets -= given_away(host, game, secrets)
            if player is not host:
                assert_kept_from(player, secrets)
