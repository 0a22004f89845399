"""The log file for bugs and for failures to save, which keeps tracebacks off players' screens."""

import time
import traceback
from contextlib import suppress

from matinee.games.core.refusals import Refusal
from matinee.storage.paths import log_file


def write_to_log(text: str) -> None:
    # The disk that failed may be the log's own.
    with suppress(OSError):
        log_file().parent.mkdir(parents=True, exist_ok=True)
        with log_file().open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{text}\n")


def report_fault(error: BaseException, *, local: bool = False) -> str:
    """Log a bug, and return what to tell the user. Only someone at this machine is told its paths."""
    write_to_log("".join(traceback.format_exception(error)))
    where = f"Its details are in {log_file()}" if local else "`matinee paths` on the host names the log file."
    return f"Matinee hit a bug, and the table is safe. {where}"


def explain(error: BaseException, *, local: bool = False) -> str:
    """What to tell the user: a refusal's own reason, or else that a bug has been logged."""
    return str(error) if isinstance(error, Refusal) else report_fault(error, local=local)
