"""Frames and dicts to the columns that the core reads, and results back to frames."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._core import InputError
from ._table import Table, keep_details

if TYPE_CHECKING:
    from ._core import _Columns


_DOUBLE = np.dtype(np.float64)
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def is_frame_of(library: str, table: object) -> bool:
    """Without importing the library, which is optional."""
    return library in sys.modules and isinstance(table, sys.modules[library].DataFrame)


def _decimal(number: object) -> str:
    """With a fourth decimal where the reader could take 1.125 for thousands."""
    text = str(number)
    return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if "pandas" in sys.modules and sys.modules["pandas"].isna(cell) is True:
        return ""
    if cell is None or (np.isscalar(cell) and cell != cell):
        return ""
    if isinstance(cell, timedelta):
        return f"{_decimal(cell.total_seconds())} s"
    # NumPy's months and years have no length, and the reader names them as a fault.
    if isinstance(cell, np.timedelta64) and np.datetime_data(cell.dtype)[0] not in ("Y", "M"):
        return f"{_decimal(cell / np.timedelta64(1, 's'))} s"
    return _decimal(cell) if isinstance(cell, float | np.floating | Decimal) else str(cell)


def _cells(values: NDArray[Any]) -> NDArray[np.float64] | list[str]:
    kind = values.dtype.kind
    if kind == "f" and values.itemsize < 8:
        # As it prints, so that a float32 of 0.45 still meets a limit of 0.45.
        return values.astype(str).astype(np.float64)
    if kind == "f":
        return np.ascontiguousarray(values, dtype=np.float64)
    if kind in "iu":  # As text, since a long heat number does not fit a float.
        return list(map(str, values.tolist()))
    if kind in "mM":  # As Python's objects, these could be bare counts of nanoseconds.
        return [_text(cell) for cell in values]
    cells = values.tolist()
    if set(map(type, cells)) <= {float, np.float64, type(None)}:
        return np.array(cells, dtype=np.float64)
    return [cell if type(cell) is str else _text(cell) for cell in cells]


def _array(values: Any) -> NDArray[Any]:
    """A column of any library, with no cell changed to suit another or a gap."""
    if isinstance(values, np.ma.MaskedArray):
        cells = [None if cell is np.ma.masked else cell for cell in values.ravel()]
        return np.array(cells, dtype=object).reshape(values.shape)
    if isinstance(values, list | tuple):
        return np.array(values, dtype=object)
    if "polars" in sys.modules and isinstance(values, sys.modules["polars"].Series):
        if values.dtype.is_nested() or (values.dtype.is_integer() and values.has_nulls()):
            return np.fromiter(values.to_list(), dtype=object)
        return np.asarray(values.to_numpy())
    array = np.asarray(values)
    if array.dtype.kind == "f" and hasattr(values, "dtype"):
        kind = getattr(values.dtype, "categories", values).dtype.kind
        if kind in "iu":  # Integers of pandas, with a gap.
            return np.asarray(values.astype(object))
    return array


def _pandas_arrays(frame: Any) -> list[tuple[str, NDArray[Any]]]:
    labels = list(map(str, frame.columns.tolist()))
    if len(frame) == 1 and all(kind.kind != "f" or kind == _DOUBLE for kind in frame.dtypes):
        arrays = list(frame.to_numpy(dtype=object).T)  # A Series for each cell costs a solve.
    else:
        arrays = [_array(column) for _, column in frame.items()]
    # The names of heats are often the index, and they group the tests in training.
    names = frame.index.names
    return list(zip(labels, arrays, strict=True)) + [
        (str(name), _array(frame.index.set_names([None] * len(names)).get_level_values(place)))
        for place, name in enumerate(names)
        if name is not None and str(name) not in labels
    ]


def require_one_index(named: Mapping[Any, Any]) -> None:
    """We pair rows by position, where pandas would pair them by label."""
    indexes = [
        (label, values.index)
        for label, values in named.items()
        if is_series(values) or is_frame_of("pandas", values)
    ]
    for label, index in indexes[1:]:
        if not index.equals(indexes[0][1]):
            raise InputError(
                f"{indexes[0][0]} and {label} have different indexes; align them, "
                "or give their .to_numpy() to pair the rows by position"
            )


def columns_of(table: Any, name: str) -> _Columns:
    """Arrays of float64 or lists of str, all of one length. A scalar serves every row."""
    if is_frame_of("pandas", table):
        named = _pandas_arrays(table)
    elif is_frame_of("polars", table):
        named = [(column.name, _array(column)) for column in table]
    elif isinstance(table, Mapping) or is_series(table):
        require_one_index(table)
        named = [(str(label), _array(values)) for label, values in table.items()]
    else:
        raise TypeError(
            f"{name}: give a path, a pandas or polars DataFrame, or a dict of columns, "
            f"not a {type(table).__name__}"
        )
    height = next((len(values) for _, values in named if values.ndim == 1), 1)
    columns: _Columns = {}
    for label, values in named:
        if values.ndim != 0 and values.shape != (height,):
            raise InputError(
                f"{name}, column {label}: its shape is {values.shape}; "
                "give one value, or a flat array as long as the other columns"
            )
        cells = _cells(values.reshape(-1))
        if len(cells) != height:
            cells = cells * height if isinstance(cells, list) else cells.repeat(height)
        columns[label] = cells
    if len(columns) < len(named):
        twice = Counter(label for label, _ in named).most_common(1)[0][0]
        raise InputError(f"{name}: two columns are called {twice}; rename or drop one")
    return columns


def is_series(table: object) -> bool:
    """One row of a pandas frame."""
    return "pandas" in sys.modules and isinstance(table, sys.modules["pandas"].Series)


@lru_cache
def _labels(names: tuple[str, ...]) -> Any:
    return sys.modules["pandas"].Index(names)


def _beside(frame: Any, ours: Table) -> Any:
    """The caller's columns and then ours. One of theirs with a name of ours gains _input."""
    renamed = {}
    for name in set(ours).intersection(frame.columns):
        renamed[name] = name + "_input"
        while renamed[name] in frame.columns:
            renamed[name] += "_input"
    if is_frame_of("polars", frame):
        return frame.rename(renamed).hstack(ours.to_polars())
    import pandas as pd

    parts = [frame.rename(columns=renamed) if renamed else frame]
    # For one heat, pandas takes longer over a dict of columns than the solver over the heat.
    for _, alike in groupby(ours, lambda name: ours[name].dtype):
        names = tuple(alike)
        block = np.array([ours[name] for name in names]).T
        parts.append(pd.DataFrame(block, frame.index, _labels(names), copy=False))
    return pd.concat(parts, axis=1)


def like(given: Any, table: Table, results: list[str] | None) -> Any:
    """The result in the kind of table that was given.

    `results` names the job's own columns, if its rows are the given ones.
    """
    from_pandas = is_frame_of("pandas", given)
    if not from_pandas and not is_frame_of("polars", given):
        return table
    if results is not None:
        frame = _beside(given, Table({name: table[name] for name in results}))
    else:
        frame = table.to_pandas() if from_pandas else table.to_polars()
    keep_details(frame, table)
    return frame
