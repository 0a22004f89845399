from queue import SimpleQueue

from tui.ssh import clipboard


def test_windows_is_given_no_byte_order_mark_to_copy(monkeypatch):
    given = SimpleQueue()
    monkeypatch.setattr(clipboard.shutil, "which", lambda name: name == "clip.exe")
    monkeypatch.setattr(clipboard.subprocess, "run", lambda command, input, **_: given.put(input))
    clipboard.copy_with_a_tool("ssh Zoë")
    assert given.get(timeout=30).decode("utf-16-le") == "ssh Zoë"
