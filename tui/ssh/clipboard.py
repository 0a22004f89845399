"""Copying on this machine, for terminals that ignore an app's request to, as the Mac's own does."""

import shutil
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress

_CLIPBOARD_TOOLS: Sequence[tuple[Sequence[str], str]] = (
    (("pbcopy",), "utf-8"),
    # It would copy a byte-order mark along with the text.
    (("clip.exe",), "utf-16-le"),
    (("wl-copy",), "utf-8"),
    (("xclip", "-selection", "clipboard"), "utf-8"),
)


def copy_with_a_tool(text: str) -> None:
    def copy() -> None:
        for command, encoding in _CLIPBOARD_TOOLS:
            if shutil.which(command[0]):
                with suppress(OSError, subprocess.SubprocessError):
                    quiet = subprocess.DEVNULL
                    subprocess.run(
                        command, input=text.encode(encoding), stdout=quiet, stderr=quiet, timeout=5
                    )

    threading.Thread(target=copy, daemon=True).start()
