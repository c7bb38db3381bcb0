"""A generated panel whose structure is known."""

import numpy as np

from chemocast.data.panel import Panel

N_CLUSTERS, N_DRIVERS = 4, 4


def example(samples: int, genes: int, drugs: int, seed: int = 0) -> Panel:
    """Four clusters with their own marker genes and drug profiles, and four driver genes.

    `linear_a` and `linear_b` follow DRIVER1 and DRIVER2 together. `curved_a` follows DRIVER3 and DRIVER4,
    and `curved_b` its square. `noise` follows nothing. The others depend on the cluster and on one driver,
    and lack 5% of their measurements. Higher is more sensitive.
    """
    random = np.random.default_rng(seed)
    cluster = random.permutation(samples) % N_CLUSTERS
    markers = 1.5 * random.standard_normal((N_CLUSTERS, genes)) * (random.random(genes) < 0.3)
    features = random.standard_normal((samples, genes), np.float32)
    features[:, N_DRIVERS:] *= 0.7
    features[:, N_DRIVERS:] += markers[:, N_DRIVERS:].astype(np.float32)[cluster]
    drivers = features[:, :N_DRIVERS].astype(np.float64)

    linear, curved = drivers[:, 0] + 0.5 * drivers[:, 1], drivers[:, 2] + 0.5 * drivers[:, 3]
    planted = {"linear_a": linear, "linear_b": 0.8 * linear, "curved_a": curved, "curved_b": 0.6 * curved**2}
    planted["noise"] = random.standard_normal(samples)
    for number in range(drugs - len(planted)):
        by_cluster = 1.2 * random.standard_normal(N_CLUSTERS)[cluster] + 0.3 * drivers[:, number % N_DRIVERS]
        planted[f"cluster_{number + 1}"] = np.where(random.random(samples) < 0.05, np.nan, by_cluster)
    response = np.column_stack(list(planted.values()))
    response += 0.3 * random.standard_normal(response.shape) + random.normal(5, 1, response.shape[1])

    names = [f"DRIVER{g + 1}" if g < N_DRIVERS else f"GENE{g + 1}" for g in range(genes)]
    return Panel(
        np.array([f"line{i + 1}" for i in range(samples)]),
        np.array(names),
        np.array(list(planted)),
        features,
        response,
        sensitive="high",
        measure="synthetic potency",
        tissues=np.array([f"tissue{c + 1}" for c in cluster]),
        log_ratios=True,
        synthetic=True,
    )
