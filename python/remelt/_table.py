"""What a job returns."""

from __future__ import annotations

import weakref
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

    from ._core import _Columns, _Result


class RowWarning(UserWarning):
    """Some rows failed. Each is in the result, with empty values and the reason in `notes`."""


@dataclass(eq=False, repr=False)
class Table(Mapping[str, NDArray[Any]]):
    """NumPy columns by name: float64 with NaN for no value, or objects that are str.

    As with a dict, `len` counts the columns; `height` counts the rows.
    """

    columns: dict[str, NDArray[Any]]
    title: str = ""
    #: What the command line would print on standard error.
    notes: list[str] = field(default_factory=list)
    #: Single figures and names, such as `cost` or `model`.
    facts: dict[str, str | float] = field(default_factory=dict)
    failed_rows: int = 0
    #: Further tables, under their names in the command line's JSON.
    sections: dict[str, Table] = field(default_factory=dict)

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self.columns:
            raise KeyError(f"no column {name!r}; the table has {', '.join(self.columns)}")
        return self.columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(self.columns)

    def __eq__(self, other: object) -> bool:
        """Whether both have the same columns with the same cells."""
        return (
            isinstance(other, Table)
            and self.keys() == other.keys()
            and all(
                cells.dtype == other[name].dtype
                and np.array_equal(cells, other[name], equal_nan=cells.dtype != object)
                for name, cells in self.items()
            )
        )

    def __repr__(self) -> str:
        width = max(map(len, self), default=0)
        lines = [f"{self.title or 'Table'}: {self.height} rows"]
        for name, cells in self.items():
            shown = [f"{cell:.30}" if isinstance(cell, str) else f"{cell:g}" for cell in cells[:5]]
            lines.append(f"  {name:{width}}  {', '.join(shown)}{', ...' * (self.height > 5)}")
        lines += [f"{name}: {value}" for name, value in self.facts.items()]
        if self.sections:
            lines.append(f"sections: {', '.join(self.sections)}")
        return "\n".join(lines + self.notes)

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(next(iter(self.columns.values()), ()))

    def to_pandas(self) -> pd.DataFrame:
        """The columns as a pandas frame."""
        import pandas as pd

        return pd.DataFrame(self.columns)

    def to_polars(self) -> pl.DataFrame:
        """The columns as a polars frame, with null for no value."""
        import polars as pl

        return pl.DataFrame(
            pl.Series(name, cells.tolist(), pl.String)
            if cells.dtype == object
            else pl.Series(name, cells, nan_to_null=True)
            for name, cells in self.items()
        )


def table_of(result: _Result) -> Table:
    def arrays(columns: _Columns) -> dict[str, NDArray[Any]]:
        return {
            name: np.array(cells, dtype=object) if isinstance(cells, list) else cells
            for name, cells in columns.items()
        }

    title, columns, notes, facts, failed_rows, sections = result
    further = {key: Table(arrays(cells), heading) for key, heading, cells in sections}
    return Table(arrays(columns), title, notes, facts, failed_rows, further)


# By id, as a polars frame has no place for them and pandas copies its attrs at every step.
_details: dict[int, Table] = {}


def keep_details(frame: object, table: Table) -> None:
    _details[id(frame)] = table
    weakref.finalize(frame, _details.pop, id(frame))


def details(result: Table | pd.DataFrame | pl.DataFrame) -> Table:
    """The Table behind a frame that a job returned, with its notes, facts and sections."""
    if isinstance(result, Table):
        return result
    if id(result) not in _details:
        raise ValueError("give the very frame that remelt returned, not a copy or a part of it")
    return _details[id(result)]
