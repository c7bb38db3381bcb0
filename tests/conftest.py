import os
from pathlib import Path

import pytest


def _folder(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set, so the real data are not available")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def mirror():
    """The upstream files."""
    return _folder("CHEMOCAST_MIRROR")


@pytest.fixture(scope="session")
def reference():
    """Tidy tables and optima that were prepared without chemocast."""
    return _folder("CHEMOCAST_TEST_DATA")
