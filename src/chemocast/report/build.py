"""Make one item's files."""

from pkgutil import resolve_name

from chemocast.files import atomic
from chemocast.report.items import Item
from chemocast.report.results import Results
from chemocast.tables import write_csv


def build(item: Item, inputs: list[str], outputs: list[str]) -> None:
    """A figure is saved in the format of each output's ending."""
    made = resolve_name(item.function)(*map(Results, inputs), **item.options)
    if not item.is_figure:
        write_csv(outputs[0], made)
        return
    for output in outputs:
        with atomic(output) as partial:
            made.savefig(partial, metadata={"CreationDate": None} if output.endswith(".pdf") else None)
        made.set_layout_engine("none")  # the next format keeps this layout, which was most of the work
