from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

type _Numbers = NDArray[np.float64]
type _Columns = dict[str, _Numbers | list[str]]
type _Result = tuple[
    str, _Columns, list[str], dict[str, str | float], int, list[tuple[str, str, _Columns]]
]

version: str

class InputError(ValueError): ...
class SolveError(RuntimeError): ...

class ParsedModel:
    def __init__(self, file: bytes, name: str, /) -> None: ...

class DensityWeight:
    @staticmethod
    def fit(
        points: _Numbers,
        floors: Sequence[float],
        neighbours: int,
        sharpness: float,
        few_rows: float,
        many_rows: float,
        as_printed: bool,
        /,
    ) -> DensityWeight: ...
    def weights(self, points: _Numbers, /) -> _Numbers: ...

def run(
    command: str,
    options: Sequence[tuple[str, str]],
    held: dict[str, _Columns | ParsedModel | str],
    output: str,
    report: str,
    threads: int,
    every_row: bool,
    /,
) -> tuple[_Result, bytes]: ...
def read_field(
    path: str, /
) -> tuple[_Numbers, _Numbers, dict[str, NDArray[Any]], dict[str, NDArray[Any]]]: ...
def write_file(path: str, content: bytes, /) -> None: ...
