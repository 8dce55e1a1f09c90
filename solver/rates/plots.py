"""Pictures of runs. Matplotlib is an extra and NumPy is slow to import, so both come late."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from solver.formats.outputs import PLOT_MARK, check_output
from solver.formats.writing import writing
from solver.game.errors import InputError
from solver.rates.digest import STEPS_PER_DECADE, Digest

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LENGTH_BIN = 5


@contextmanager
def figure(path: Path, title: str, x_label: str, y_label: str) -> Iterator["Axes"]:
    """Axes in the house style, saved to `path` with a legend of all that was labelled."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise InputError('plots need matplotlib: install the "plot" extra') from None
    page = Figure(figsize=(7, 4.4), dpi=130, layout="constrained")
    axes = page.add_subplot(title=title, xlabel=x_label, ylabel=y_label)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    yield axes
    if axes.get_legend_handles_labels()[0]:
        for text in page.legend(loc="outside lower center", frameon=False, fontsize=9).get_texts():
            text.set_parse_math(False)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        page.savefig(path, metadata={"Title": PLOT_MARK})


def draw_all(runs: Mapping[str, Digest], folder: Path, suffix: str = "png") -> list[Path]:
    kinds: dict[str, tuple[Callable[[Axes, str, Digest], None], str, str, str]] = {
        "interval": (_interval, "Win rate with its 95% interval", "deals", "won (%)"),
        "decided": (
            _decided,
            "Deals decided against time",
            "search time a deal (s)",
            "decided (%)",
        ),
        "lengths": (
            _lengths,
            "Lengths of the winning lines",
            "moves",
            f"wins in each {_LENGTH_BIN} moves (%)",
        ),
    }
    paths = [check_output(folder / f"{name}.{suffix}", "plot") for name in kinds]
    for path, (draw, *labels) in zip(paths, kinds.values(), strict=True):
        with figure(path, *labels) as axes:
            for label, digest in runs.items():
                if digest.deals:
                    draw(axes, label, digest)
    return paths


def _interval(axes: "Axes", label: str, digest: Digest) -> None:
    import numpy as np

    first = min(300, max(1, digest.deals // 10))
    deals = np.unique(np.geomspace(first, digest.deals, 60).round().astype(int))
    low, high = 100 * np.array([digest.tally(int(n)).interval for n in deals]).T
    (edge,) = axes.semilogx(deals, low, linewidth=1, label=label)
    axes.plot(deals, high, linewidth=1, color=edge.get_color())
    axes.fill_between(deals, low, high, alpha=0.25, color=edge.get_color(), linewidth=0)


def _decided(axes: "Axes", label: str, digest: Digest) -> None:
    import numpy as np

    steps = np.array(sorted(digest.times))
    shares = 100 * np.cumsum([digest.times[step] for step in steps]) / digest.deals
    axes.semilogx(10.0 ** (steps / STEPS_PER_DECADE), shares, marker=".", markersize=3, label=label)
    axes.set_ylim(0, 101)


def _lengths(axes: "Axes", label: str, digest: Digest) -> None:
    import numpy as np

    if not digest.lengths:
        return
    lengths, counts = np.array(sorted(digest.lengths.items())).T
    # A rare line of thousands of moves would flatten the rest.
    longest = min(lengths[np.searchsorted(np.cumsum(counts), 0.998 * counts.sum())], 5000)
    start = min(lengths[0], longest) // _LENGTH_BIN * _LENGTH_BIN
    edges = np.arange(start, longest + _LENGTH_BIN + 1, _LENGTH_BIN)
    shares, _ = np.histogram(lengths, edges, weights=100 * counts / counts.sum())
    axes.stairs(shares, edges, linewidth=1.5, label=label)
