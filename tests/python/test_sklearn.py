"""The scikit-learn regressor, on the simulated plant."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from remelt.sklearn import StrengthRegressor
from sklearn.base import clone, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import remelt

pytestmark = pytest.mark.filterwarnings("ignore::remelt.RowWarning")

PLANT = pd.read_csv(Path(__file__).parents[2] / "examples/simulated_plant.csv")
TESTS = PLANT[:80]
X = TESTS.drop(columns=["heat", "Rp02_MPa", "Rm_MPa"])
Y = TESTS["Rp02_MPa"]
RMSE = "neg_root_mean_squared_error"


@pytest.fixture(scope="module")
def fitted():
    return StrengthRegressor(columns=list(X)).fit(X, Y, groups=TESTS["heat"])


def test_it_is_train_and_predict(fitted):
    expected = remelt.predict(X, remelt.train(TESTS.drop(columns="Rm_MPa")))
    assert np.array_equal(fitted.predict(X), expected["Rp02_pred"])
    assert np.array_equal(fitted.predict_interval(X), expected[["Rp02_low", "Rp02_high"]])
    assert fitted.method_ == expected["method"][0]


def test_tensile_strength_of_unseen_heats_is_learned_from_y_alone():
    unseen = PLANT["heat"].isin(PLANT["heat"].unique()[::4])
    tests, held = PLANT[~unseen][:120], PLANT[unseen]
    regressor = StrengthRegressor("Rm").fit(tests.assign(Rm_MPa=1.0), tests["Rm_MPa"])
    errors = regressor.predict(held) - held["Rm_MPa"]
    physics = remelt.predict(held)["Rm_pred"] - held["Rm_MPa"]
    assert np.mean(errors**2) < np.mean(physics**2) / 4
    assert held["Rm_MPa"].between(*regressor.predict_interval(held).T).mean() > 0.8


def test_every_kind_of_x_gives_the_same(fitted):
    expected = fitted.predict(X)
    plain = X.to_numpy()
    named = [X[X.columns[::-1]], pl.from_pandas(X), X.to_records(index=False)]
    for same in [*named, plain, plain.tolist(), pd.DataFrame(plain)]:
        assert np.array_equal(fitted.predict(same), expected)


def test_clone_and_pickle(fitted):
    assert is_regressor(fitted)
    assert list(fitted.feature_names_in_) == list(X)
    assert fitted.n_features_in_ == X.shape[1]
    assert np.array_equal(pickle.loads(pickle.dumps(fitted)).predict(X), fitted.predict(X))
    assert clone(fitted).get_params() == fitted.get_params()
    with pytest.raises(NotFittedError):
        clone(fitted).predict(X)


def test_a_pipeline_in_group_folds():
    pipeline = make_pipeline(SimpleImputer(), StrengthRegressor()).set_output(transform="pandas")
    gaps = X.assign(Fe=X["Fe"].mask(X.index % 9 == 0))
    scores = cross_val_score(
        pipeline, gaps, Y, groups=TESTS["heat"], cv=GroupKFold(2), scoring=RMSE
    )
    physics = np.sqrt(np.mean((remelt.predict(X)["Rp02_pred"] - Y) ** 2))
    assert -scores.mean() < 0.7 * physics


def test_a_grid_search_routes_groups_to_fit():
    families = TESTS["heat"].factorize()[0] % 12
    with sklearn.config_context(enable_metadata_routing=True):
        search = GridSearchCV(
            StrengthRegressor().set_fit_request(groups=True),
            {"method": ["physics", "calibrated"]},
            cv=GroupKFold(2),
            scoring=RMSE,
        ).fit(X, Y, groups=families)
    assert search.best_params_ == {"method": "calibrated"}
    assert any("80 tests in 12 groups" in n for n in search.best_estimator_.model_.summary.notes)


def test_a_failed_row_is_an_error(fitted):
    bad = X.assign(Mg=X["Mg"].mask(X.index == 3, 47))
    for call in (
        fitted.predict,
        fitted.predict_interval,
        lambda x: clone(fitted).fit(x[:9], Y[:9]),
    ):
        with pytest.raises(remelt.InputError, match="line 5, column Mg: 47 is outside"):
            call(bad)


@pytest.mark.parametrize(
    ("regressor", "x", "y", "message"),
    [
        (StrengthRegressor(), X, Y.mask(Y.index == 7), "no value at position 7"),
        (StrengthRegressor(), X, Y[:5], "as long as"),
        (StrengthRegressor(), X.to_numpy(), Y, "no column names"),
        (StrengthRegressor(columns=["Mg", "Si"]), X.to_numpy(), Y, "name each of its columns"),
        (StrengthRegressor("HV"), X, Y, "strength is 'HV'"),
        (StrengthRegressor(method="forest"), X, Y, "method is 'forest'"),
        (make_pipeline(StandardScaler(), StrengthRegressor(columns=list(X))), X, Y, "is outside"),
    ],
)
def test_bad_fits_are_refused(regressor, x, y, message):
    with pytest.raises(remelt.InputError, match=message):
        regressor.fit(x, y)


def test_a_lost_column_is_not_replaced_by_a_typical_value(fitted):
    with pytest.raises(remelt.InputError, match="differs in ageing_h"):
        fitted.predict(X.drop(columns="ageing_h"))


def test_an_unknown_feature_is_named():
    with pytest.warns(UserWarning, match="knows no column ram_speed"):
        StrengthRegressor().fit(X[:6].assign(ram_speed=8.5), Y[:6])
