import pyte

from tests.support.playing import playing
from tui.ssh.painter import Painter


async def test_painting_only_what_changed_leaves_the_terminal_showing_the_window():
    size = (120, 40)
    terminal = pyte.Screen(*size)
    stream = pyte.Stream(terminal)
    stream.feed("\x1b[?7l")
    async with playing("bust", size=size) as gm:
        painter = Painter(gm.window, "256")
        for line in (
            "/play Mara 3",
            "/threat 李雷 3",
            "李雷 nods.",
            "/play Dex vs 李雷",
            "/undo",
            "/scene",
            "/play Mara 9",
        ):
            await gm.line(line)
            stream.feed(painter.frame(*size))
            assert "\n".join(terminal.display) == gm.screen
            assert painter.frame(*size) == ""
