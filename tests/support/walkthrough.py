"""Follows the numbered steps of a walk-through in docs/, in the real App and with a real ssh for Ana.

| a step says | and so |
|---|---|
| run `LINE` | a `matinee` command is run |
| type `TEXT`, press `KEY` | you do. A key may be followed by "until" and bold words |
| types `TEXT`, presses `KEY` | Ana does |
| Ana pastes the line, Ana gives her code | she joins with the invite that your screen showed |
| You, Ana | what follows is on that person's screen |
| **WORDS** | the screen must show them |
| a picture | it is of that screen |

Further code after ", then", ", and" or "and" goes with the same verb. Any other code is only mentioned.
"""

import asyncio
import re
import shlex
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random
from unittest.mock import patch

from click.testing import CliRunner

from matinee.hosting.routes import LOOPBACK, Route, remember_route
from tests.support.paths import ROOT
from tests.support.playing import running
from tests.support.ssh import Guest, ssh_command, until
from tui.cli.main import matinee
from tui.local_app import LocalApp

_MOST_PRESSES = 200
_STEP = re.compile(r"^\d+\. .*\n(?:(?: +.*)?\n)*", re.MULTILINE)
_CUE = re.compile(
    r"\b(?P<verb>(?i:run|types?|press|presses)) (?P<code>`[^`]+`(?:(?:, then|,? and) `[^`]+`)*)"
    r"(?: until [^*`]*\*\*(?P<until>.+?)\*\*)?"
    r"|Ana (?P<joins>pastes the line|gives her code)"
    r"|\b(?P<who>You|Ana)\b"
    r"|\*\*(?P<seen>.+?)\*\*"
    r"|!\[[^]]*]\(pictures/(?P<picture>[\w-]+)\.svg\)"
    r"|`[^`]+`"
)


class Reader:
    """`take_picture` is given a picture's name, and the `Player` or `Guest` whose screen it shows."""

    def __init__(self, take_picture):
        self._take_picture = take_picture
        self.you = self.ana = self._watched = None
        self._app = AsyncExitStack()
        self._invite = None

    async def follow(self, page):
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        for step in _STEP.findall(text):
            for cue in _CUE.finditer(re.sub(r"\n *", " ", step)):
                try:
                    await self._obey(cue)
                except AssertionError as error:
                    raise AssertionError(f"{page}, step {step.split('.')[0]} {cue[0]}: {error}") from None

    async def close(self):
        if self.ana:
            self.ana.drop()
        await self._app.aclose()

    async def _obey(self, cue):
        if cue["verb"]:
            for code in re.findall("`([^`]+)`", cue["code"]):
                for _ in range(_MOST_PRESSES):
                    await self._do(cue["verb"].lower(), code)
                    if not cue["until"] or cue["until"] in self._watched.screen:
                        break
        if words := cue["seen"] or cue["until"]:
            await until(lambda: words in self._watched.screen, lambda: self._watched.screen)
        elif cue["who"]:
            self._watched = self.ana if cue["who"] == "Ana" and self.ana else self.you
        elif cue["joins"] == "pastes the line":
            command = ssh_command(self._invite["port"], self._invite["user"])
            self._watched = self.ana = Guest(command, term="xterm-direct")
        elif cue["joins"]:
            await self.ana.send(f"{self._invite['code']}\r")
        elif cue["picture"]:
            await self._take_picture(cue["picture"], self._watched)

    async def _do(self, verb, code):
        key = {"Esc": "escape"}.get(code, code.lower() if len(code) > 1 else code)
        if verb == "run":
            await self._run(code)
        elif verb in ("types", "presses"):
            self._watched = self.ana
            await (self.ana.send(f"{code}\r") if verb == "types" else self.ana.press(key))
        else:
            self._watched = self.you
            screen = await (self._type(code) if verb == "type" else self.you.press(key))
            assert not (screen and self.you.error), screen
            invite = r"ssh -p (?P<port>\d+) (?P<user>\w+)@.*yourself: (?P<code>[\w-]+)"
            self._invite = re.search(invite, screen, re.DOTALL) or self._invite

    async def _type(self, text):
        """The first key decides where a line goes. Pasting the rest takes a tenth of the time."""
        await self.you.write(text[0])
        if text[1:]:
            await self.you.paste(text[1:])
        return await self.you.press("enter")

    async def _run(self, line):
        """The command line is read as it is in a shell. Only the terminal is stood in for."""
        assert self.you is None or self.you.app._exit, "Matinee is still open."
        await self._app.aclose()
        program, *arguments = shlex.split(line)
        assert program == "matinee"
        with patch("tui.local.has_terminal", return_value=True), patch("tui.local._run") as opened:
            result = await asyncio.to_thread(CliRunner().invoke, matinee, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        if opened.called:
            app = running(lambda: LocalApp({"animation": False}, *opened.call_args.args))
            self._watched = self.you = await self._app.enter_async_context(app)


@asynccontextmanager
async def followed(page, seed=1, take_picture=lambda name, screen: asyncio.sleep(0)):
    """Gives the reader after the last step. Files that the steps write go in the current folder."""
    reader, chance = Reader(take_picture), Random(seed)
    # Any free port, and never beyond this machine.
    remember_route("earlier", Route("network", 0))
    with (
        patch("matinee.hosting.routes.network_address", return_value=LOOPBACK),
        patch("matinee.games.core.chance.SystemRandom", return_value=chance),
    ):
        try:
            await reader.follow(page)
            yield reader
        finally:
            await reader.close()
