"""The most samples that an algorithm takes, since its matrices grow with their square. Planning reads these too."""

from chemocast.errors import InputError

P_MEDIAN, KBMTL, MULTITASK_KERNEL = 3000, 2000, 10_000


def check_samples(name: str, n_samples: int, most: int, instead: str) -> None:
    """Refuse a problem that would not fit a laptop's memory."""
    if n_samples > most:
        raise InputError(f"{name} takes at most {most} samples, not {n_samples}; {instead} takes more")
