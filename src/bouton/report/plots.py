"""Tables as pictures. Matplotlib is imported only when one is drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bouton.model.evidence import Period
from bouton.questions.boxes import Box
from bouton.questions.tables import Table
from bouton.report.text import period_summary
from bouton.support.errors import InputError
from bouton.support.extras import require_extra
from bouton.support.numbers import grouped
from bouton.support.words import quoted, shorten
from bouton.support.writing import check_writable, writing

VALUE_COLOUR, LOSING_COLOUR, PERIOD_COLOUR = "#1f5fa8", "#d1495b", "#edae49"
# Longer tables are drawn as a raster, since every value must show but dots would take minutes.
_MOST_DOTS = 5000
_RASTER = (1200, 256)
_CHUNK = 1 << 22
# Floating point tells neighbouring heaps apart up to here.
_EXACT = 10**12


def check_plot(name: str) -> None:
    if Path(name).suffix.lower() not in (".png", ".svg"):
        raise InputError(f"a plot is saved as .png or .svg, and {quoted(name)} is neither")
    require_extra("plot", "matplotlib", "a plot")
    check_writable(name)


@contextmanager
def drawing(name: str, title: str, size: tuple[float, float] = (10, 4.5)) -> Iterator[Any]:
    """Axes to draw on, which are saved to the file `name` afterwards."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=size, dpi=150, layout="constrained")
    axes = figure.subplots()
    axes.set_title(title, loc="left", parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    yield axes
    if axes.get_legend_handles_labels()[0]:
        figure.legend(loc="outside lower center", ncols=4, frameon=False)
    with writing(name) as file:
        figure.savefig(file, format=Path(name).suffix.lower()[1:])


def plot_table(table: Table, period: Period | None, name: str) -> None:
    import numpy as np
    from matplotlib.ticker import MaxNLocator, StrMethodFormatter

    origin = table.first if table.last > _EXACT else 0
    subject = "losing heaps" if table.losing else "Grundy values"
    summary = f": {period_summary(period)}" if period else ""
    with drawing(name, f"{shorten(table.game)}, {subject}{summary}") as axes:
        if table.losing:
            heaps = np.array([heap - origin for heap in table.numbers], dtype=float)
            axes.step(heaps, np.arange(1, len(heaps) + 1), where="post", color=LOSING_COLOUR)
            if len(heaps) <= _MOST_DOTS // 10:
                axes.plot(heaps, np.arange(1, len(heaps) + 1), ".", color=LOSING_COLOUR)
            axes.set_ylabel("losing heaps so far")
        else:
            _draw_values(axes, table, table.first - origin)
        if period:
            _mark_period(axes, period, table, origin)
        axes.set_xlabel(f"heap − {grouped(origin)}" if origin else "heap")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def plot_box(box: Box, name: str) -> None:
    import numpy as np
    from matplotlib.colors import ListedColormap
    from matplotlib.ticker import MaxNLocator

    cells = np.asarray(box.grid(), dtype=float).reshape(box.corner[0] + 1, -1)
    title = f"{shorten(box.game)}, {'losing pairs' if box.losing else 'Grundy values, 0 in red'}"
    with drawing(name, title, size=(7, 6)) as axes:
        style = {"origin": "lower", "interpolation": "nearest", "aspect": "auto"}
        if not box.losing:
            image = axes.imshow(cells, cmap="Blues", **style)
            axes.figure.colorbar(image, label="value", ticks=MaxNLocator(integer=True))
        losing = np.ma.masked_equal(cells == box.losing, False)
        axes.imshow(losing, cmap=ListedColormap([LOSING_COLOUR]), **style)
        axes.set(xlabel="second number", ylabel="first number")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True))


def _draw_values(axes: Any, table: Table, start: int) -> None:
    import numpy as np
    from matplotlib.colors import ListedColormap

    numbers, floor = table.numbers, 0
    if getattr(numbers, "itemsize", 8) == 8 and max(numbers) > _EXACT:
        floor = min(numbers)
        if max(numbers) - floor >= 1 << 63:
            raise InputError("these values are too far apart to plot")
        numbers = [value - floor for value in numbers]
    values = np.asarray(numbers)
    axes.set_ylabel(f"value − {grouped(floor)}" if floor else "value")
    if len(values) <= _MOST_DOTS:
        heaps, losing = np.arange(start, start + len(values)), (values == 0) & (floor == 0)
        style = {"marker": ".", "linestyle": "", "markersize": 7 if len(values) < 400 else 2.5}
        axes.plot(heaps[~losing], values[~losing], color=VALUE_COLOUR, **style)
        axes.plot(heaps[losing], values[losing], color=LOSING_COLOUR, label="losing heap", **style)
        return
    top = int(values.max()) + 1
    width, height = _RASTER[0], min(_RASTER[1], top)
    image = np.zeros((height, width), dtype=np.uint8)
    zeros = np.zeros(width, dtype=bool)
    for offset in range(0, len(values), _CHUNK):
        chunk = values[offset : offset + _CHUNK]
        columns = np.arange(offset, offset + len(chunk)) * width // len(values)
        image[np.minimum((chunk * (height / top)).astype(int), height - 1), columns] = 1
        zeros[columns[chunk == 0]] = floor == 0
    axes.imshow(
        np.ma.masked_equal(image, 0),
        cmap=ListedColormap([VALUE_COLOUR]),
        extent=(start, start + len(values), -0.5, top - 0.5),
        origin="lower",
        aspect="auto",
        interpolation="nearest",
    )
    marks = start + np.flatnonzero(zeros) * (len(values) / width)
    axes.plot(marks, 0 * marks, "|", color=LOSING_COLOUR, label="losing heap", clip_on=False)


def _mark_period(axes: Any, period: Period, table: Table, origin: int) -> None:
    """Shade the first period that the picture holds, and rule off the later ones."""
    if period.period is None or period.preperiod is None:
        return
    start = max(period.preperiod, table.first + (period.preperiod - table.first) % period.period)
    if start > table.last:
        return
    end = min(start + period.period, table.last + 1)
    axes.axvspan(
        start - origin - 0.5,
        end - origin - 0.5,
        facecolor=(PERIOD_COLOUR, 0.35),
        edgecolor=PERIOD_COLOUR,
        label=f"one period ({grouped(period.period)})",
    )
    if (table.last - start) // period.period <= 40:
        for heap in range(start + 2 * period.period, table.last + 1, period.period):
            axes.axvline(heap - origin - 0.5, color=PERIOD_COLOUR, linewidth=0.8)
