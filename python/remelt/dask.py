"""The row-wise jobs on a Dask frame, for sweeps and Monte Carlo runs.

Each takes the arguments of its namesake in `remelt`, and lazily adds the same columns. A row that
fails stays in place, with the reason in `notes`. A fault of the columns or options raises at once.
"""

from __future__ import annotations

from typing import Any

import dask.dataframe as dd
import pandas as pd
from dask.delayed import delayed

from ._core import InputError
from ._model import FileName, Model, model_at
from ._partition import PartitionJob

__all__ = ["age", "predict", "sdas"]

_REFUSED = {
    "join": "merge the frames with Dask first",
    "output": "call to_parquet or to_csv on the result",
    "threads": "each task takes one thread, so set the workers' threads instead",
} | dict.fromkeys(
    ("history", "log", "melts", "one_load", "report"), "it needs the whole table in one process"
)


def predict(
    heats: dd.DataFrame,
    model: Model | FileName | None = None,
    spec: str | None = None,
    **options: Any,
) -> dd.DataFrame:
    """Rp0.2 and Rm of each heat, as from `remelt.predict`."""
    return _map_rows("predict", heats, model, spec=spec, **options)


def age(
    heats: dd.DataFrame,
    model: Model | FileName | None = None,
    spec: str | None = None,
    **options: Any,
) -> dd.DataFrame:
    """The shortest safe ageing cycle of each heat, as from `remelt.age`."""
    return _map_rows("age", heats, model, spec=spec, **options)


def sdas(
    melts: dd.DataFrame, model: Model | FileName | None = None, **options: Any
) -> dd.DataFrame:
    """The SDAS of each melt at its freezing time or cooling rate, as from `remelt.sdas`."""
    return _map_rows("sdas", melts, model, **options)


def _apply(partition: pd.DataFrame, job: PartitionJob) -> pd.DataFrame:
    return job(partition)


def _map_rows(
    command: str, frame: dd.DataFrame, model: Model | FileName | None, **options: Any
) -> dd.DataFrame:
    if not isinstance(frame, dd.DataFrame):
        raise TypeError(f"give a Dask DataFrame, or use remelt.{command}")
    for name, remedy in _REFUSED.items():
        if (value := options.pop(name, None)) is not None and value is not False:
            raise InputError(f"{name} does not work on a Dask frame: {remedy}")
    if model is not None and not isinstance(model, Model):
        model = model_at(model)  # Workers need not see the file.
    empty = frame._meta
    job = PartitionJob(command, empty, {"model": model, **options})
    # As one node of the graph, the model goes to each worker once.
    shared = delayed(job, traverse=False)
    result: dd.DataFrame = frame.map_partitions(_apply, shared, meta=job(empty))
    return result
