"""What the experiments return: each has a ``table`` and a ``figure()``."""

from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from gsptutor.experiments.records import CLASSES, Confusion, Curve
from gsptutor.pickles import versioned

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


@versioned
@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """Error against budget."""

    curves: tuple[Curve, ...]
    classifier: str
    notes: tuple[str, ...] = ()

    @property
    def table(self) -> pd.DataFrame:
        """One row for each rule and budget: the mean error, and its 10th and 90th percentiles."""
        import pandas as pd

        rows = [
            (c.graph, c.order, c.method, c.title, budget, error, low, high, len(c.errors))
            for c in self.curves
            for budget, error, low, high in zip(
                c.budgets, c.errors.mean(axis=0), *c.band, strict=True
            )
        ]
        columns = ["graph", "order", "method", "title", "budget", "error", "low", "high", "runs"]
        table = pd.DataFrame(rows, columns=columns)
        sizes = {curve.graph: curve.nodes for curve in self.curves}
        table.insert(5, "share", table["budget"] / table["graph"].map(sizes))
        return table if self.curves[0].order else table.drop(columns="order")

    def figure(self) -> Figure:
        """Draw the curves, with one panel for each graph and filter order."""
        from gsptutor.experiments.plots import sweep_figure

        return sweep_figure(self.curves)

    def __repr__(self) -> str:
        lines = [f"Error in % by number of labels, classified by {self.classifier}"]
        rows: list[tuple[str, str]] = []
        for panel, group in groupby(self.curves, lambda curve: (curve.graph, curve.order)):
            curves = list(group)
            budgets = "".join(f"{budget:6}" for budget in curves[0].budgets)
            rows.append((", ".join(filter(None, panel)), budgets))
            for curve in curves:
                errors = "".join(f"{100 * error:6.1f}" for error in curve.errors.mean(axis=0))
                rows.append((f"  {curve.title}", errors))
        width = max(len(head) for head, _ in rows)
        return "\n".join([*lines, *(head.ljust(width) + rest for head, rest in rows), *self.notes])


@versioned
@dataclass(frozen=True, eq=False, repr=False)
class Confusions:
    """Our confusion matrices beside the published ones."""

    matrices: tuple[Confusion, ...]

    @property
    def table(self) -> pd.DataFrame:
        """One row for each rule and true class."""
        import pandas as pd

        rows = [
            (matrix.method, name, *ours, *theirs)
            for matrix in self.matrices
            for name, ours, theirs in zip(CLASSES, matrix.counts, matrix.published, strict=True)
        ]
        counts = ["right", "wrong", "no_class", "paper_right", "paper_wrong"]
        return pd.DataFrame(rows, columns=["method", "true_class", *counts])

    def figure(self) -> Figure:
        """Draw our matrices above the paper's."""
        from gsptutor.experiments.plots import confusion_figure

        return confusion_figure(self.matrices)

    def __repr__(self) -> str:
        return self.table.round(1).to_string(index=False)
