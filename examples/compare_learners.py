"""Scores remelt beside a random forest on heats that neither has seen. The plant is simulated."""

from pathlib import Path

import pandas as pd
from remelt.sklearn import StrengthRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import GroupKFold, cross_val_score

tests = pd.read_csv(Path(__file__).with_name("simulated_plant.csv"), nrows=150)
X = tests.drop(columns=["heat", "Rp02_MPa", "Rm_MPa"])
y = tests["Rp02_MPa"]

print(f"RMSE of Rp0.2 on held-out heats, from {len(tests)} simulated tests")
learners = {"random forest": RandomForestRegressor(random_state=0), "remelt": StrengthRegressor()}
for name, learner in learners.items():
    scores = cross_val_score(
        learner, X, y, groups=tests["heat"], cv=GroupKFold(3), scoring="neg_root_mean_squared_error"
    )
    print(f"  {name}: {-scores.mean():.1f} MPa")
