"""Speed of the Python module beside the command line. Run as `bench/run python` on an idle machine.

Timings of many heats are the best of three, and those of one heat the median of 1,000.
"""

import os
import statistics
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import measure
import numpy as np
import pandas as pd
import polars as pl
from measure import REPEATS, ROOT, show, show_machine

import remelt

HEATS = 100_000
RANGES = {
    "Mg": (0.35, 1.2),
    "Si": (0.3, 1.3),
    "Fe": (0.1, 0.5),
    "Mn": (0, 0.7),
    "Cu": (0, 0.3),
    "Cr": (0, 0.2),
    "natural_ageing_h": (0.25, 48),
    "ramp_h": (0.1, 2),
    "ageing_C": (165, 210),
    "ageing_h": (2, 24),
}


def best_seconds(work: Callable[[], object]) -> tuple[float, float]:
    """On the wall clock, and of the processor in this process and its children."""

    def processor() -> float:
        return sum(os.times()[:4])

    wall, busy = [], []
    for _ in range(REPEATS):
        start, used = time.perf_counter(), processor()
        work()
        wall.append(time.perf_counter() - start)
        busy.append(processor() - used)
    return min(wall), min(busy)


def many_heats(frame: pd.DataFrame, folder: Path) -> None:
    path = folder / "heats.csv"
    frame.to_csv(path, index=False)
    print(f"predict on {HEATS:,} random heats")
    wall, busy = best_seconds(partial(measure.remelt, "predict", path, "-o", folder / "out.csv"))
    show("command line, CSV to CSV", f"{wall:.2f} s; {busy:.2f} s of processor time")
    polars = pl.from_pandas(frame)
    for name, work in {
        "path": lambda: remelt.predict(path),
        "pandas": lambda: remelt.predict(frame),
        "polars": lambda: remelt.predict(polars),
    }.items():
        ours = best_seconds(work)
        show(name, f"{wall / ours[0]:.2f} of its speed; {busy / ours[1]:.2f} by processor time")


def one_heat(frame: pd.DataFrame) -> None:
    print("predict on one heat")
    heat = {str(name): value for name, value in frame.iloc[0].items()}
    polars = pl.from_pandas(frame)
    model = remelt.train(ROOT / "examples/simulated_plant.csv")
    for name, work in {
        "dict": lambda: remelt.predict(heat),
        "dict, with a model": lambda: remelt.predict(heat, model),
        "dict, with a model and a spec": lambda: remelt.predict(heat, model, "6082-T6", wall_mm=3),
        "pandas": lambda: remelt.predict(frame),
        "polars": lambda: remelt.predict(polars),
    }.items():
        show(name, f"{1e3 * statistics.median(timeit.repeat(work, number=1, repeat=1000)):.2f} ms")


def main() -> None:
    show_machine()
    random = np.random.default_rng(1)
    columns = {name: random.uniform(*limits, HEATS).round(3) for name, limits in RANGES.items()}
    frame = pd.DataFrame({"heat": [f"H{row}" for row in range(HEATS)], **columns})
    one_heat(frame[:1])
    with tempfile.TemporaryDirectory() as folder:
        many_heats(frame, Path(folder))


if __name__ == "__main__":
    main()
