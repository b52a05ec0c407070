"""A row-wise job on a part of a frame, such that no row's result depends on the others."""

from __future__ import annotations

import re
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import _Options, added_columns
from ._columns import columns_of, like
from ._core import InputError
from ._decisions import read
from ._headers import known_columns
from ._table import RowWarning, Table, table_of

if TYPE_CHECKING:
    import pandas as pd

# By command: its table's option, its first result, and a row that it can solve.
_HEAT = {"Mg": 1.0, "Si": 1.0}
_JOBS = {
    "predict": ("heats", "Rp02_pred", _HEAT),
    "age": ("heats", "ageing_C", _HEAT),
    "sdas": ("file", "sdas_um", {"Si": 7.0, "solidification_s": 30.0, "cooling_rate_K_s": 1.0}),
}
_SPEC = "6082-T6"
_BOTH_MARKS = ["-9.5", "-9,5"]
_LEADING = 1 + len(_BOTH_MARKS)
_SIGNS = {"<", ">", "<=", ">=", "≤", "≥"}
_LINE = re.compile(r"(^|; )line \d+[,:] ")


class PartitionJob:
    """A command with its options, planned from an empty frame and then called on each partition.

    The reader takes a table as a whole, so each partition is changed in three ways:

    - A sound row leads, as a table without one is refused.
    - Two faulty rows follow, with both decimal marks. Text such as 1,234 then always fails, and
      is not read by the marks that happen to be in its partition.
    - Names and remarks are withheld, so that no row is a summary, specimen or rival of another.
    """

    def __init__(self, command: str, empty: pd.DataFrame, options: dict[str, Any]) -> None:
        self.command = command
        self.options = {name: value for name, value in options.items() if value is not None}
        reading: dict[str, Any] = {name: options.get(name) for name in ("map", "mapping")}
        known = known_columns(columns_of(empty, "<frame>"), **reading)
        headers = {column: header for header, (column, _) in known.items()}
        if command == "age" and "load" in headers:
            raise InputError(
                f"column {headers['load']}: a load's heats share one cycle, so they cannot be "
                "split among partitions; drop the column, or use remelt.age"
            )
        for name, (column, _) in known_columns(options.get("set") or {}).items():
            if column in ("heat", "load"):
                raise InputError(f"set {name}: on a Dask frame each row stands alone; leave it out")
        self.heat = headers.get("heat", "heat")
        self.spec = headers.get("spec")
        self.numbers = {header for header, (_, is_number) in known.items() if is_number}

        _, first, sound = _JOBS[command]
        needed = {headers[column]: column for column in sound if column in headers}
        blank: dict[str, Any] = dict.fromkeys(known, "")
        units = read(blank | dict.fromkeys(needed, 1.0) | {self.heat: "0"}, **reading)
        self.sound = {header: sound[column] / units[column][0] for header, column in needed.items()}

        try:
            table = self._run(empty)
        except InputError as error:
            if self.spec is None or f"column spec: {_SPEC}" not in str(error):
                raise
            raise InputError(
                f"column {self.spec}: on a Dask frame it does not go with this wall, edition or "
                "form; select the rows of each spec, and give that as `spec`"
            ) from None
        self.results = added_columns(empty, table, first, options)
        if self.spec and "Rm_min" in self.results and "Rm_max" not in self.results:
            after = self.results.index("Rm_min") + 1  # Some row's temper may have maxima.
            self.results[after:after] = ["Rp02_max", "Rm_max"]
        self.texts = [
            name for name in self.results if name in table and table[name].dtype == object
        ]

    def __call__(self, partition: pd.DataFrame) -> pd.DataFrame:
        table = self._run(partition)
        absent = np.full(table.height, np.nan)
        ours = {name: table.get(name, absent)[_LEADING:] for name in self.results}
        # A line counts from the partition's start, so it would mislead.
        ours["notes"] = np.array([_LINE.sub(r"\1", n) if n else n for n in ours["notes"]], object)
        if np.isnan(ours[_JOBS[self.command][1]]).any():
            warnings.warn("some rows have no result; see their notes", RowWarning, stacklevel=1)
        frame: pd.DataFrame = like(partition, Table(ours), self.results)
        return frame.astype(dict.fromkeys(self.texts, "str"))

    def _run(self, partition: pd.DataFrame) -> Table:
        given = columns_of(partition, "<frame>")
        columns = {header: self._cells(header, cells) for header, cells in given.items()}
        columns[self.heat] = np.arange(_LEADING + len(partition), dtype=np.float64)
        options = _Options()
        for name, value in {_JOBS[self.command][0]: columns, **self.options}.items():
            options.add(name, value)
        # Dask runs a task on each core, so a task takes one thread.
        result, _ = _core.run(self.command, options.texts, options.held, "", "", 1, True)
        return table_of(result)

    def _cells(self, header: str, cells: NDArray[np.float64] | list[str]) -> NDArray[Any]:
        sound = self.sound.get(header, np.nan)
        if header == self.spec:
            specs = [cell if isinstance(cell, str) else _spec_text(cell) for cell in cells]
            return np.array([_SPEC, *[""] * len(_BOTH_MARKS), *specs], object)
        if header not in self.numbers:
            # A column of < and > belongs to the element beside it.
            if isinstance(cells, list) and not _SIGNS.isdisjoint(cells):
                return np.array([""] * _LEADING + [c if c in _SIGNS else "" for c in cells], object)
            return np.full(_LEADING + len(cells), np.nan)
        if isinstance(cells, list):
            return np.array(["" if np.isnan(sound) else f"{sound:g}", *_BOTH_MARKS, *cells], object)
        return np.concatenate([[sound], np.full(len(_BOTH_MARKS), np.nan), cells])


def _spec_text(alloy: float) -> str:
    """A column of bare alloy numbers with a gap comes as floats."""
    return "" if np.isnan(alloy) else f"{alloy:g}"
