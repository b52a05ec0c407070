"""Boosting beside XGBoost's Python package, and the grid search beside scikit-learn's.

Run as `bench/run learning` on an idle machine. Each side gets the same rows and one core.
"""

import csv
import tempfile
from pathlib import Path

import numpy as np
from measure import BUILD, REPEATS, ROOT, remelt, run, seconds_of, show, show_machine
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.model_selection import GridSearchCV
from xgboost import XGBRegressor

COLUMNS = ("solidification_s", "Q_K", "Si", "Fe", "Mg", "Ti", "additive_um")
GRID = {
    "n_estimators": [100, 300, 500],
    "max_depth": [3, 4, 5],
    "learning_rate": [0.01, 0.05, 0.1],
    "min_samples_split": [2, 5, 10],
}
# The strength paper's Table 1.
TREES = {
    "n_estimators": 500,
    "max_depth": 4,
    "learning_rate": 0.08,
    "subsample": 0.8,
    "colsample_bytree": 0.5,
    "reg_alpha": 0.1,
    "reg_lambda": 0.9,
    "gamma": 0.01,
}


def boosting(folder: Path) -> None:
    plant = ROOT / "examples/simulated_plant.csv"
    rows = np.loadtxt(plant, delimiter=",", skiprows=1, usecols=range(1, 12))
    np.savetxt(folder / "rows.txt", rows)
    features, targets = rows[:, :-1], rows[:, -1]
    print(
        f"500 trees on {len(rows):,} simulated tests: to fit; to predict a row of many; one alone"
    )
    command = (BUILD / "bench/learning", "boosting", folder / "rows.txt", str(rows.shape[1]))
    ours = np.min([list(map(float, run(*command).output.split())) for _ in range(REPEATS)], axis=0)
    peer = XGBRegressor(**TREES, n_jobs=1)
    theirs = [
        min(seconds_of(lambda: peer.fit(features, targets)) for _ in range(REPEATS)),
        min(seconds_of(lambda: peer.predict(features)) for _ in range(REPEATS)) / len(rows),
        min(seconds_of(lambda: peer.predict(features[:1])) for _ in range(100)),
    ]
    # remelt predicts each row alone.
    for name, (fit, many, one) in (("remelt", (*ours, ours[1])), ("XGBoost", theirs)):
        show(name, f"{fit:.3f} s; {1e6 * many:.2f} us; {1e6 * one:.2f} us")


def grid_search(folder: Path) -> None:
    remelt("study", "sdas", "--paper-rates", "-o", folder)
    with (folder / "tuning_design.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = np.array([[float(row[key]) for key in COLUMNS] for row in csv.DictReader(file)])
    np.savetxt(folder / "rows.txt", rows)
    print(f"The 81-point, 5-fold search on {len(rows)} rows: time; best cross-validated MAE")
    done = run(BUILD / "bench/learning", "search", folder / "rows.txt", str(len(COLUMNS)))
    ours, error = map(float, done.output.split())
    show("remelt", f"{ours:.1f} s; {error:.4f} um")
    trees = GradientBoostingRegressor(random_state=0)
    search = GridSearchCV(trees, GRID, scoring="neg_mean_absolute_error", cv=5, refit=False)
    theirs = seconds_of(lambda: search.fit(rows[:, :-1], rows[:, -1]))
    figures = f"{theirs:.1f} s; {-search.best_score_:.4f} um"
    show("scikit-learn", f"{figures}; {theirs / ours:.1f} times as long")


def main() -> None:
    show_machine()
    with tempfile.TemporaryDirectory() as folder:
        boosting(Path(folder))
        grid_search(Path(folder))


if __name__ == "__main__":
    main()
