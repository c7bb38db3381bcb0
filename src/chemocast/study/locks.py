"""Keep two runs out of one output folder. The system frees these locks when a process dies, however it dies."""

import errno
import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from chemocast.errors import InputError

_RUN, _JOBS = ".run.lock", ".jobs.lock"


def claim(outdir: Path) -> IO[str]:
    """Lock the folder for as long as the returned file is open, unless a run or any of its jobs is alive."""
    run = (outdir / _RUN).open("a")
    with (outdir / _JOBS).open("a") as jobs:
        if _locked(run, fcntl.LOCK_EX | fcntl.LOCK_NB) and _locked(jobs, fcntl.LOCK_EX | fcntl.LOCK_NB):
            return run
    run.close()
    raise InputError(f"another run is still working in {outdir}; wait for it or stop it, or choose another outdir")


@contextmanager
def working(log: Path) -> Iterator[None]:
    """Show that a job is alive, even if its run was killed. Its log is somewhere below the output folder."""
    path = next((folder / _JOBS for folder in log.parents if (folder / _JOBS).exists()), None)
    if path is None:
        yield
        return
    with path.open() as jobs:
        _locked(jobs, fcntl.LOCK_SH)
        yield


def _locked(file: IO[str], mode: int) -> bool:
    try:
        fcntl.flock(file, mode)
    except BlockingIOError:
        return False
    except OSError as error:
        if error.errno not in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP):  # some cluster file systems have no locks
            raise
    return True
