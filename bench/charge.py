"""Times remelt charge on invented yards of several sizes, with strength in the loop."""

import json
import random
import tempfile
from pathlib import Path

from measure import ROOT, remelt, show, show_machine, wall_seconds

ORDER = ROOT / "examples/order.toml"
# The span of a scrap lot's mean content, in wt%.
CONTENTS = {
    "Si": (0.2, 0.9),
    "Fe": (0.15, 0.6),
    "Cu": (0.01, 0.2),
    "Mn": (0.01, 0.25),
    "Mg": (0.2, 0.9),
    "Cr": (0.002, 0.05),
    "Zn": (0.01, 0.2),
    "Ti": (0.005, 0.04),
}


def yard(lots: int) -> str:
    """Dirtier scrap is cheaper, and each lot is small, so that a plan needs many."""
    draw = random.Random(lots)
    rows = [
        f"lot,origin,stock_kg,price_per_t,metal_yield,{','.join(CONTENTS)}",
        "sow,primary,80000,2650,1,0.04,0.1,0,0,0,0,0.005,0.005",
        "Si,addition,1000,2900,1,99,0.5,0,0,0,0,0,0",
        "Mg,addition,1000,3100,1,0,0,0,0,99.8,0,0,0",
    ]
    for lot in range(lots - 3):
        means = [draw.uniform(*span) for span in CONTENTS.values()]
        price = 2500 - 900 * (means[1] + means[2] + means[3] + means[6]) + draw.gauss(0, 40)
        cells = ",".join(f"{mean:.4f} ± {mean * draw.uniform(0.05, 0.3):.4f}" for mean in means)
        stock, metal = draw.uniform(300, 4000), draw.uniform(0.88, 0.98)
        rows.append(f"S{lot},post-consumer,{stock:.0f},{price:.0f},{metal:.3f},{cells}")
    return "\n".join(rows) + "\n"


def main() -> None:
    show_machine()
    with tempfile.TemporaryDirectory() as folder:
        model, path = Path(folder, "plant.remelt"), Path(folder, "yard.csv")
        remelt("train", ROOT / "examples/simulated_plant.csv", "-o", model)
        for lots in (20, 200, 2000):
            path.write_text(yard(lots))
            for name, options in (("physics", []), ("trained", ["--model", str(model)])):
                plan = json.loads(remelt("charge", path, ORDER, "--json", *options).output)
                show(
                    f"{lots} lots, {name}",
                    f"{wall_seconds('charge', path, ORDER, *options):.2f} s; chance "
                    f"{plan['joint_chance']:.3f}, simulated {plan['simulated_chance']:.3f}",
                )


if __name__ == "__main__":
    main()
