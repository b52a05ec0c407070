"""Uses an installed module, with the learner and the optimiser that it links."""

import csv
import subprocess
import sys
from pathlib import Path

import numpy as np

import remelt

examples = Path(sys.argv[1])
heats = examples / "heats.csv"
assert Path(remelt.__file__).is_relative_to(sys.prefix), remelt.__file__

remelt.train(examples / "simulated_plant.csv").save("plant.remelt")
command = ["remelt", "predict", str(heats), "--model", "plant.remelt"]
printed = csv.DictReader(subprocess.check_output(command, text=True).splitlines())
np.testing.assert_allclose(
    remelt.predict(heats, model="plant.remelt")["Rp02_pred"],
    [float(row["Rp02_pred"]) for row in printed],
    atol=0.05,  # MPa; the command rounds
)
assert remelt.charge(examples / "yard.csv", examples / "order.toml")["charge_kg"].sum() > 0
