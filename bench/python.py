"""The time of one heat in a Python loop, as the median of 1,000 calls: `bench/run python`."""

import statistics
import timeit

import pandas as pd
import polars as pl
from measure import ROOT, show, show_machine

import remelt


def main() -> None:
    show_machine()
    frame = pd.read_csv(ROOT / "examples/heats.csv", nrows=1)
    heat = {str(name): value for name, value in frame.iloc[0].items()}
    polars = pl.from_pandas(frame)
    model = remelt.train(ROOT / "examples/simulated_plant.csv")
    for name, work in {
        "dict": lambda: remelt.predict(heat),
        "dict, with a model and a spec": lambda: remelt.predict(heat, model, "6060-T6", wall_mm=3),
        "pandas": lambda: remelt.predict(frame),
        "polars": lambda: remelt.predict(polars),
    }.items():
        show(name, f"{1e3 * statistics.median(timeit.repeat(work, number=1, repeat=1000)):.2f} ms")


if __name__ == "__main__":
    main()
