"""Running Python in this checkout or in an older one, so that both are measured in one run."""

import compileall
import os
import resource
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parents[1]


def compile_checkout(checkout):
    """As pip does on installing, and as it did for Textual."""
    for package in ("matinee", "screens", "themes", "tui"):
        compileall.compile_dir(checkout / package, quiet=1)


def run_in(checkout, *arguments):
    """Returns what Python printed, and the seconds of processor time that it took."""

    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    output = subprocess.check_output(
        [sys.executable, *map(str, arguments)],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdin=subprocess.DEVNULL,
    )
    return output, spent() - before
