"""What a report holds for any data set. Planning imports this, so it names functions and imports none."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from chemocast.evaluation.registry import METHODS


class Item(NamedTuple):
    """A figure or a table. `function` takes the `Results` of each of `inputs`, then `options` by keyword."""

    name: str
    is_figure: bool
    section: str
    title: str
    caption: str
    function: str
    inputs: tuple[str, ...]
    options: Mapping[str, Any] = {}
    supplement: bool = False

    @property
    def path(self) -> str:
        """Its file, from the output folder."""
        return f"figures/{self.name}.png" if self.is_figure else f"tables/{self.name}.csv"


def scored(key: str) -> str:
    """The input that holds a data set's scores."""
    return f"datasets/{key}/scored"


def described(key: str) -> str:
    """The input that holds a data set's markers and clusters."""
    return f"datasets/{key}/described"


def dataset_items(key: str, name: str, methods: list[str]) -> list[Item]:
    """The items of one data set, whose safe name is `key`."""

    def item(function: str, source: str, title: str, caption: str) -> Item:
        module, suffix = function.split(":")
        is_figure = module != "summaries"
        section = f"Data set: {name}"
        return Item(f"{key}-{suffix}", is_figure, section, title, caption, f"chemocast.report.{function}", (source,))

    items = [
        item(
            "comparison:ranking",
            scored(key),
            "Methods ranked",
            "Left: each method's mean score over drugs, on held-out samples. Right: its paired difference from the "
            "best, which is the sharper test. A bar that crosses the dashed line cannot be told from the best. "
            "Bars are 95% intervals.",
        ),
        item(
            "summaries:methods",
            scored(key),
            "Scores of each method",
            "Means over drugs with 95% intervals, and the gain over the floor (the majority class or the training "
            "mean) in the first metric. Each drug's own scores are in scores.csv.",
        ),
        item(
            "comparison:skill",
            scored(key),
            "Which drugs can be predicted",
            "Each drug under the best method, with its 95% interval. Red, filled points lie above chance, both by that "
            "interval and at a false discovery rate of 5%.",
        ),
        item(
            "summaries:drugs",
            scored(key),
            "Skill for each drug",
            "The numbers behind the figure above. A drug that cannot be scored is listed first with the reason, and "
            "is in no mean.",
        ),
        item(
            "summaries:markers",
            described(key),
            "Genes that go with each drug",
            "The ten genes most correlated with each drug over all samples; a positive r means that higher expression "
            "goes with sensitivity. The false discovery rate is over all genes. A marker may only stand for a tissue.",
        ),
    ]
    if any(METHODS[method].kind == "clustering" for method in methods):
        items += [
            item(
                "summaries:indices",
                scored(key),
                "Correlation within clusters",
                "Means over folds. Folds share most samples, so the intervals show stability and not sampling error. "
                "No other row beats a Pareto point in both spaces. A gap of 0 means proven optimal in every fold.",
            ),
            item(
                "clusters:heatmap",
                described(key),
                "Clusters",
                "All samples, by cluster. Above: the genes of the network. Below: the drugs that set each cluster "
                "apart. Blocks of one colour are what the network can use. Nothing is held out here.",
            ),
            item("summaries:clusters", described(key), "Members of the clusters", "The samples of the heat map."),
        ]
    return items
