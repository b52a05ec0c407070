"""Parts of the strength model, to build on."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import Joining, Source, answer, job
from ._columns import is_series, require_one_index
from ._model import FileName, Model


@job
def thermal_history(
    heats: Source, *, history: Source | None = None, **options: Unpack[Joining]
) -> Any:
    """The history that the solver follows for each heat, from the start of the quench.

    Its columns are heat, row (the heat's place, from 0), time_h, T_C and prestrain. Temperature is
    linear between the points. Edit it and give it to `predict` as `history`.
    """
    return answer("thermal history", heats, heats=heats, history=history, **options)


@job
def size_distribution(
    heats: Source,
    model: Model | FileName | None = None,
    *,
    history: Source | None = None,
    parameters: FileName | None = None,
    converged: bool = False,
    **options: Unpack[Joining],
) -> Any:
    """The particles of each heat at the end of its history, in cohorts of one size.

    Its columns are heat, row (the heat's place, from 0), phase ("precipitates" or "clusters"),
    radius_nm of the equivalent sphere, and number_m3. The cohorts are not evenly spaced, so weigh
    a histogram by number_m3. The arguments are those of `predict`.
    """
    return answer(
        "size distribution",
        heats,
        heats=heats,
        model=model,
        history=history,
        parameters=parameters,
        converged=converged,
        **options,
    )


def _numbers(values: Any) -> NDArray[np.float64]:
    """With NaN for what is masked."""
    if isinstance(values, np.ma.MaskedArray):
        values = np.ma.filled(values.astype(np.float64), np.nan)
    return np.asarray(values, dtype=np.float64, order="C")


def _places(names: list[Any], given: list[Any]) -> list[int]:
    """Where each name stands among those given."""
    if len(given) != len(set(given)) or set(given) != set(names):
        raise _core.InputError(f"the points' columns are {names}, so give those and not {given}")
    return [given.index(name) for name in names]


def _matrix(points: Any) -> NDArray[np.float64]:
    matrix = _numbers(points)
    if matrix.ndim != 2:
        raise _core.InputError(f"give a row for each point, not an array of shape {matrix.shape}")
    return matrix


def _scales(floors: Any, names: list[Any]) -> list[float]:
    if isinstance(floors, Mapping) or (names and is_series(floors)):
        given = list(floors.keys())
        return [float(floors[given[place]]) for place in _places(names, given)]
    return [float(floor) for floor in _numbers(floors).ravel()]


def _for_each_point(values: ArrayLike, name: str, count: int) -> NDArray[np.float64]:
    numbers = _numbers(values)
    if numbers.shape not in ((), (count,)):
        raise _core.InputError(
            f"{name} has the shape {numbers.shape}; give one value, or a flat array of {count}"
        )
    return numbers


class DensityWeight:
    """The weight c of the hybrid strength paper: how well training points cover a point, 0 to 1.

    Args:
        points: The training inputs, one row each, in at most 32 columns. If they are a frame,
            later frames and floors that have names are matched to its columns by name.
        floors: The smallest difference that matters in each column, in its own unit. Without them
            the weight is the paper's Algorithm 1 to the letter, and every column must vary.
        neighbours, sharpness, few_rows, many_rows: The paper's k, a, N1 and N2.
    """

    def __init__(
        self,
        points: ArrayLike,
        floors: ArrayLike | Mapping[Any, float] | None = None,
        *,
        neighbours: int = 8,
        sharpness: float = 1,
        few_rows: float = 200,
        many_rows: float = 2000,
    ) -> None:
        names = list(getattr(points, "columns", ()))
        scales = [] if floors is None else _scales(floors, names)
        settings = (neighbours, sharpness, few_rows, many_rows, floors is None)
        self.__setstate__((names, _matrix(points).copy(), scales, *settings))

    # A pickle holds the arguments, as fitting is quick and always gives the same.
    def __getstate__(self) -> tuple[Any, ...]:
        return self._arguments

    def __setstate__(self, arguments: tuple[Any, ...]) -> None:
        self._arguments = arguments
        self._names = arguments[0]
        self._fitted = _core.DensityWeight.fit(*arguments[1:])

    def __call__(self, points: ArrayLike) -> NDArray[np.float64]:
        """c at each point; NaN where a point lacks a value."""
        matrix, given = _matrix(points), list(getattr(points, "columns", ()))
        if self._names and given and given != self._names:
            matrix = _matrix(matrix[:, _places(self._names, given)])
        return self._fitted.weights(matrix)

    def blend(
        self, points: ArrayLike, physics: ArrayLike, learned: ArrayLike
    ) -> NDArray[np.float64]:
        """c · learned + (1 - c) · physics at each point, for your own two models.

        A model with no weight at a point may be NaN there.
        """
        require_one_index({"points": points, "physics": physics, "learned": learned})
        weight = self(points)
        low = np.where(weight == 1, 0, _for_each_point(physics, "physics", len(weight)))
        high = np.where(weight == 0, 0, _for_each_point(learned, "learned", len(weight)))
        return (1 - weight) * low + weight * high
