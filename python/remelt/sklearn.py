"""A scikit-learn regressor on `remelt.train` and `remelt.predict`."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d

from ._columns import columns_of
from ._core import InputError
from ._headers import known_columns
from ._strength import predict, train
from ._table import Table

__all__ = ["StrengthRegressor"]

_STRENGTHS = ("Rp02", "Rm")
_METHODS = (None, "physics", "xgboost", "blend", "calibrated")
_GROUP = "remelt_group"


def _require_every_row(table: Table) -> None:
    if table.failed_rows:
        heading = f"{table.failed_rows} of the rows failed; mend or drop them (line 2 is the first)"
        raise InputError("\n".join([heading, *table.notes]))


class StrengthRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Rp0.2 or Rm in MPa, from the physics and what the tests add to it.

    X holds the columns of a heat in their own units, so do not scale it. A row that cannot be used
    raises `InputError`, in `fit` as in `predict`.

    Args:
        strength: What y is: "Rp02" or "Rm".
        method: "physics", "xgboost", "blend" or "calibrated"; by default, `fit` chooses.
        columns: The names of the columns of a plain array.
        threads: The most threads to use; by default every core. Give 1 beside `n_jobs`.

    Attributes:
        model_: The `Model`, to save or to give to any other job.
        method_: The method that predicts.
    """

    def __init__(
        self,
        strength: str = "Rp02",
        *,
        method: str | None = None,
        columns: Sequence[str] | None = None,
        threads: int | None = None,
    ) -> None:
        self.strength = strength
        self.method = method
        self.columns = columns
        self.threads = threads

    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Trains on tests, one in each row.

        Tests of one group are held out together to choose the method and set the intervals.
        Without `groups`, a group is a `heat` of X, and heats of one analysis are one group.
        """
        if self.strength not in _STRENGTHS:
            raise InputError(f"strength is {self.strength!r}; choose from {_STRENGTHS}")
        if self.method not in _METHODS:
            raise InputError(f"method is {self.method!r}; choose from {_METHODS}")
        measured = column_or_1d(y, dtype=np.float64, warn=True)
        if (absent := np.flatnonzero(~np.isfinite(measured))).size:
            raise InputError(f"y has no value at position {absent[0]}; drop such rows of X and y")
        names, table = self._named(X)
        tests: dict[str, Any] = columns_of(table, "X")
        known = known_columns(tests)
        unused = [n for n in names if n not in known and isinstance(tests[n], np.ndarray)]
        if unused:
            warnings.warn(
                f"remelt knows no column {', '.join(unused)}, and learns nothing from it",
                stacklevel=2,
            )
        for header, (column, _) in known.items():
            if column in ("Rp02_MPa", "Rm_MPa"):  # Only y is learned from.
                del tests[header]
        tests[f"{self.strength}_MPa"] = measured
        if groups is not None:
            tests[_GROUP] = groups
        model = train(tests, group=None if groups is None else _GROUP, threads=self.threads)
        assert model.summary is not None
        _require_every_row(model.summary)
        self.model_ = model
        self.method_ = self.method or str(model.summary.facts["default_method"])
        self.feature_names_in_ = np.array(names, dtype=object)
        self.n_features_in_ = len(names)
        self._learned = self.strength
        return self

    def predict(self, X: Any) -> NDArray[np.float64]:
        """The strength of each row, in MPa."""
        return self._predicted(X)[f"{self._learned}_pred"]

    def predict_interval(self, X: Any) -> NDArray[np.float64]:
        """The 90 % interval of one tensile test: a row of low and high for each row of X."""
        table = self._predicted(X)
        return np.column_stack([table[f"{self._learned}_{end}"] for end in ("low", "high")])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _predicted(self, X: Any) -> Table:
        check_is_fitted(self)
        names, table = self._named(X)
        if differing := sorted(set(names) ^ set(self.feature_names_in_)):
            raise InputError(
                f"X must have the columns of fit; it differs in {', '.join(differing)}"
            )
        result = predict(
            columns_of(table, "X"), self.model_, method=self.method_, threads=self.threads
        )
        _require_every_row(result)
        return result

    def _named(self, X: Any) -> tuple[list[str], Any]:
        """The names of X's columns, and X as a table."""
        if names := getattr(getattr(X, "dtype", None), "names", None):
            return list(names), {name: X[name] for name in names}
        if hasattr(X, "columns") and all(isinstance(name, str) for name in X.columns):
            return list(X.columns), X
        if self.columns is None:
            raise InputError(
                "X has no column names: give a frame, or name an array's columns with `columns`. "
                'In a Pipeline, set_output(transform="pandas") keeps the names'
            )
        array = X if isinstance(X, np.ndarray) else np.asarray(X, dtype=object)
        if array.ndim != 2 or not array.shape[1] == len(self.columns) == len(set(self.columns)):
            raise InputError(
                f"X has the shape {array.shape}; `columns` must name each of its columns once"
            )
        return list(self.columns), dict(zip(self.columns, array.T, strict=True))
