"""Monte Carlo on Dask: which set point best bears the scatter of the melt and of the oven?

The scatter is invented, and the strengths are from the physics alone.
"""

import dask.dataframe as dd
import numpy as np
import pandas as pd
import remelt.dask

DRAWS = 1000


def draw(set_point: int) -> pd.DataFrame:
    random = np.random.default_rng(0)  # Every set point meets the same melts.
    return pd.DataFrame(
        {
            "oven_setting": set_point,
            "Mg": random.normal(0.50, 0.02, DRAWS),
            "Si": random.normal(0.45, 0.02, DRAWS),
            "Fe": random.uniform(0.15, 0.30, DRAWS),
            "ageing_C": random.normal(set_point, 3, DRAWS),
            "ageing_h": 4.0,
        }
    )


heats = dd.from_map(draw, [165, 175, 185, 195])
results = remelt.dask.predict(heats)
print("Rp0.2 in MPa after 4 h, for simulated heats")
summary = results.groupby("oven_setting")["Rp02_pred"].agg(["count", "mean", "std"])
print(summary.compute().sort_index().round(1).to_string())
