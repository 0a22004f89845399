"""Running slow work in a process of its own. A thread would slow every seat, and cannot be ended."""

import asyncio
import sys
from subprocess import PIPE, CompletedProcess


async def run_module(module: str, *arguments: str, given: bytes = b"") -> CompletedProcess[bytes]:
    """`python -m`, with `given` as its input. Cancelling this ends the process."""
    # -P keeps the folder that the host happens to be in off the import path.
    command = (sys.executable, "-P", "-m", module, *arguments)
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    try:
        output, errors = await process.communicate(given)
    except asyncio.CancelledError:
        if process.returncode is None:
            process.kill()
        await process.communicate()
        raise
    return CompletedProcess(command, await process.wait(), output, errors)
