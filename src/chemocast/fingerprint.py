"""Where the package's own files are, and a hash of them for caches that must not outlive it."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries the workflow inside the package; a checkout has it beside src/.
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]


@cache
def fingerprint(*parts: str) -> str:
    """Hash the package's top-level modules and every file in the named subpackages."""
    files = sorted(PACKAGE.glob("*.py"))
    for part in parts:
        files += sorted(path for path in (PACKAGE / part).rglob("*.*") if "__pycache__" not in path.parts)
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()[:16]
