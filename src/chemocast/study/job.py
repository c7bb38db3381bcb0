"""What every script of the workflow does around its work."""

import resource
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import perf_counter

from chemocast.errors import InputError, explain
from chemocast.study.locks import working

MARK = "Error: "


@contextmanager
def job(log: str) -> Iterator[None]:
    """Log the time and memory taken. A user's mistake or a failing disk gives one message and no traceback."""
    start = perf_counter()
    try:
        with working(Path(log)):
            yield
    except Exception as error:
        message = MARK + explain(error) if isinstance(error, InputError | OSError) else traceback.format_exc()
        print(message, file=sys.stderr)
        with suppress(OSError):  # the disk may be full
            Path(log).write_text(message + "\n", encoding="utf-8")
        sys.exit(1)
    Path(log).write_text(f"seconds: {perf_counter() - start:.2f}\npeak_mb: {_peak_mb():.0f}\n")


def failures(logs: Path, since: float) -> list[str]:
    """The distinct messages that jobs have left since a time."""
    recent = (path for path in sorted(logs.rglob("*.log")) if path.stat().st_mtime >= since)
    return list(dict.fromkeys(text.strip() for path in recent if (text := path.read_text("utf-8")).startswith(MARK)))


def _peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
