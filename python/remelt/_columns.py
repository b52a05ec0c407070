"""Frames and dicts to the columns that the core reads, and results back to frames."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._core import InputError
from ._table import Table, keep_details

if TYPE_CHECKING:
    from ._core import _Columns


_DOUBLE = np.dtype(np.float64)


def is_frame_of(library: str, table: object) -> bool:
    """Without importing the library, which is optional."""
    return library in sys.modules and isinstance(table, sys.modules[library].DataFrame)


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if "pandas" in sys.modules and sys.modules["pandas"].isna(cell) is True:
        return ""
    return "" if cell is None or (np.isscalar(cell) and cell != cell) else str(cell)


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
        return ["" if np.isnat(cell) else str(cell) for cell in values]
    cells = values.tolist()
    if set(map(type, cells)) <= {float, np.float64, type(None)}:
        return np.array(cells, dtype=np.float64)
    return [cell if type(cell) is str else _text(cell) for cell in cells]


def _array(values: Any) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.array(None), values.data)
    array = np.asarray(values)
    # NumPy would turn the NaN in a list of names into the text "nan".
    return np.asarray(values, dtype=object) if array.dtype.kind == "U" else array


def _pandas_arrays(frame: Any) -> list[tuple[str, NDArray[Any]]]:
    labels = list(map(str, frame.columns.tolist()))
    if len(frame) == 1 and all(kind.kind in "iO" or kind == _DOUBLE for kind in frame.dtypes):
        arrays = list(frame.to_numpy(dtype=object).T)  # A Series for each cell costs a solve.
    else:
        arrays = [column.to_numpy() for _, column in frame.items()]
    # The names of heats are often the index, and they group the tests in training.
    return list(zip(labels, arrays, strict=True)) + [
        (str(level), frame.index.get_level_values(level).to_numpy())
        for level in frame.index.names
        if level is not None and str(level) not in labels
    ]


def columns_of(table: Any, name: str) -> _Columns:
    """Arrays of float64 or lists of str, all of one length. A scalar serves every row."""
    if is_frame_of("pandas", table):
        named = _pandas_arrays(table)
    elif is_frame_of("polars", table):
        named = [(column.name, column.to_numpy()) for column in table]
    elif isinstance(table, Mapping) or is_series(table):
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

    theirs = frame.rename(columns=renamed) if renamed else frame
    return pd.concat([theirs, pd.DataFrame(ours.columns, index=frame.index)], axis=1)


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
