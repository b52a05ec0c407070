"""What a heat of recycled aluminium will do: its strength after ageing, and its SDAS in a casting.

Each function is the command of the same name, with its options as keywords. A table is a path, a
pandas or polars frame, or a dict of arrays and scalars. A frame is answered with a frame, and all
else with a `Table`.

>>> import remelt
>>> table = remelt.predict({"Mg": 0.5, "Si": 0.45, "ageing_C": 185, "ageing_h": [1, 2, 5]})
>>> table["Rp02_pred"].shape
(3,)
"""

from . import _core
from ._arguments import Source
from ._casting import Field, cast, cast_field, read_field, scheil, sdas, study_sdas
from ._core import InputError, SolveError
from ._decisions import age, charge, read
from ._model import Model
from ._pieces import DensityWeight, size_distribution, thermal_history
from ._strength import calibrate, curve, evaluate, predict, study_shift, train
from ._table import RowWarning, Table, details

__version__ = _core.version

__all__ = [
    "DensityWeight",
    "Field",
    "InputError",
    "Model",
    "RowWarning",
    "SolveError",
    "Source",
    "Table",
    "age",
    "calibrate",
    "cast",
    "cast_field",
    "charge",
    "curve",
    "details",
    "evaluate",
    "predict",
    "read",
    "read_field",
    "scheil",
    "sdas",
    "size_distribution",
    "study_sdas",
    "study_shift",
    "thermal_history",
    "train",
]
