"""Write files whole or not at all, and store arrays without pickle."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np


@contextmanager
def atomic(path: str | Path) -> Iterator[Path]:
    """Yield a temporary path, which replaces `path` only if the block ends without an error."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.partial{path.suffix}")
    try:
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(path)
    except OSError as error:
        if error.filename in (None, str(partial)) and error.errno:
            raise OSError(error.errno, os.strerror(error.errno), str(path)) from None
        raise
    finally:
        if partial.exists():
            partial.unlink()


def checksum(path: str | Path) -> str:
    """A file's SHA-256."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_text(path: str | Path, text: str) -> None:
    """Write UTF-8 text atomically."""
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8")


def write_archive(path: str | Path, facts: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    """Write a NumPy zip archive: `facts` as JSON, and each array that is not None."""
    import numpy as np

    members = {name: array for name, array in arrays.items() if array is not None}
    with atomic(path) as partial, partial.open("wb") as file:
        np.savez(file, allow_pickle=False, facts=np.frombuffer(json.dumps(facts).encode(), np.uint8), **members)


def read_archive(path: str | Path, prefix: str = "") -> tuple[dict[str, Any], dict[str, "np.ndarray"]]:
    """The facts, and the arrays whose names start with `prefix`, less that prefix."""
    import numpy as np

    with Path(path).open("rb") as file, np.load(file, allow_pickle=False) as archive:
        names = [name for name in archive.files if name.startswith(prefix) and name != "facts"]
        return json.loads(archive["facts"].tobytes()), {name.removeprefix(prefix): archive[name] for name in names}
