"""The SDAS paper's 81-point, 5-fold grid search, beside scikit-learn's, on the same rows and folds.

Run as `bench/run sdas_grid` on an idle machine.
"""

import argparse
import csv
import tempfile
import time
from pathlib import Path

import numpy as np
from measure import BUILD, remelt, run, show, show_machine
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.model_selection import GridSearchCV

COLUMNS = ("solidification_s", "Q_K", "Si", "Fe", "Mg", "Ti", "additive_um")
GRID = {
    "n_estimators": [100, 300, 500],
    "max_depth": [3, 4, 5],
    "learning_rate": [0.01, 0.05, 0.1],
    "min_samples_split": [2, 5, 10],
}
TARGET_RATIO = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cores", type=int, default=1, help="for each side (1)")
    cores = parser.parse_args().cores
    show_machine()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        study = remelt("study", "sdas", "--paper-rates", "-o", folder)
        show("study sdas --paper-rates, all cores", f"{study.seconds:.1f} s")
        with (folder / "tuning_design.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = np.array([[float(row[key]) for key in COLUMNS] for row in csv.DictReader(file)])
        np.savetxt(folder / "rows.txt", rows)
        done = run(BUILD / "bench/grid_search", folder / "rows.txt", str(cores))
    ours, error = map(float, done.output.split())
    print(f"One search of {len(rows)} rows on {cores} core(s): time; best cross-validated MAE")
    show("remelt", f"{ours:.1f} s; {error:.4f} um")

    search = GridSearchCV(
        GradientBoostingRegressor(random_state=0),
        GRID,
        scoring="neg_mean_absolute_error",
        cv=5,
        refit=False,
        n_jobs=cores,
    )
    start = time.perf_counter()
    search.fit(rows[:, :-1], rows[:, -1])
    theirs = time.perf_counter() - start
    show("scikit-learn", f"{theirs:.1f} s; {-search.best_score_:.4f} um")
    ratio = theirs / ours
    show("scikit-learn's time over remelt's", f"{ratio:.1f} (target: at least {TARGET_RATIO})")


if __name__ == "__main__":
    main()
