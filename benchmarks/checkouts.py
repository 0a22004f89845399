"""Running Python in this checkout or in an older one, so that both are measured in one run."""

import compileall
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parents[1]


def compile_checkout(checkout):
    """As pip does on installing, and as it did for Textual."""
    for package in ("matinee", "screens", "themes", "tui"):
        compileall.compile_dir(checkout / package, quiet=1)


def run_in(checkout, home, *arguments):
    """Returns the seconds of processor time that Python took."""
    command = [sys.executable, *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(checkout), "MATINEE_HOME": str(home)}
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=checkout, env=environment, **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{command} failed in {checkout}"
    return usage.ru_utime + usage.ru_stime
