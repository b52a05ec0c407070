"""Seeded random heats and histories, over all that `predict` accepts, get sane results.

REMELT_RANDOM_HEATS sets how many, in all.
"""

import csv
import math
import os
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import pytest
from test_program import ROOT, remelt

COUNT = int(os.environ.get("REMELT_RANDOM_HEATS", "2000"))
MOST_HOURS = 1e6
LOG_SHARE = 0.02  # of the histories; a logger's has hundreds of points

Row = dict[str, float | str]


class Draw(random.Random):
    """Values within the limits of docs/strength.md, the limits themselves included."""

    def chance(self, share: float) -> bool:
        return self.random() < share

    def within(self, low: float, high: float) -> float:
        return self.choice((low, high)) if self.chance(0.1) else self.uniform(low, high)

    def spread(self, low: float, high: float) -> float:
        """Even in the logarithm."""
        return min(high, max(low, math.exp(self.within(math.log(low), math.log(high)))))

    def celsius(self) -> float:
        return self.within(*self.choice(((-50, 600), (-50, 600), (100, 260), (520, 600))))

    def hours(self) -> float:
        if self.chance(0.05):
            return self.choice((0, 0, 0, 1e-310, 1e-100))
        return self.spread(*self.choice(((1e-12, MOST_HOURS), (1e-4, MOST_HOURS), (0.01, 200))))

    def strain(self) -> float:
        return self.spread(1e-6, 0.5) if self.chance(0.3) else 0

    def before_ageing(self, name: str) -> Row:
        main = self.choice((self.within, self.spread))
        optional: Row = {
            element: self.choice((0, self.within(0, 2), self.spread(1e-4, 2), self.within(0, 0.3)))
            for element in ("Fe", "Mn", "Cu", "Cr", "Zn", "Ti")
        }
        optional["solution_C"] = self.within(*self.choice(((-50, 600), (450, 600), (450, 600))))
        optional["quench_K_s"] = self.spread(1e-4, 1e6)
        optional["natural_ageing_h"] = self.hours()
        given = {column: "" if self.chance(0.1) else value for column, value in optional.items()}
        return {"heat": name, "Mg": main(0.05, 2.5), "Si": main(0.05, 2.5), **given}

    def recipe(self) -> Row:
        second = self.chance(0.4)
        return {
            "prestrain": self.strain(),
            "ramp_h": self.hours(),
            "ageing_C": self.celsius(),
            "ageing_h": self.hours(),
            "ageing2_C": self.celsius() if second else "",
            "ageing2_h": self.hours() if second else "",
        }

    def corners(self) -> Iterator[tuple[float, float, float]]:
        """Ramps, jumps, holds and stretches, as hours, degrees and strain."""
        time, celsius, strain = 0.0, self.celsius(), 0.0
        yield time, celsius, strain
        for _ in range(self.randint(1, 12)):
            time = min(MOST_HOURS, time + (self.hours() if time else self.spread(1e-9, 1e3)))
            celsius = self.celsius() if self.chance(0.6) else celsius
            strain = 0 if strain else self.strain()  # The same strain twice running is refused.
            yield time, celsius, strain

    def log(self) -> Iterator[tuple[float, float, float]]:
        """A noisy approach to a set point that sometimes changes."""
        period, noise = self.spread(1e-4, 10), self.spread(0.01, 30)
        celsius, target = self.celsius(), self.celsius()
        for sample in range(self.randint(50, 1500)):
            target = self.celsius() if self.chance(0.003) else target
            celsius += 0.03 * (target - celsius)
            yield sample * period, min(600, max(-50, self.gauss(celsius, noise))), 0


def write(path: Path, rows: Iterable[Row]) -> None:
    first, *others = rows
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, first)
        writer.writeheader()
        writer.writerows([first, *others])


@pytest.fixture(scope="module")
def inputs(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder, draw = tmp_path_factory.mktemp("random"), Draw(1)
    names = [f"H{heat}" for heat in range(COUNT // 2)]
    write(folder / "recipes.csv", (draw.before_ageing(name) | draw.recipe() for name in names))
    write(folder / "alloys.csv", map(draw.before_ageing, names))
    points: Iterator[Row] = (
        {"heat": name, "time_h": time, "T_C": celsius, "prestrain": strain}
        for name in names
        for time, celsius, strain in (draw.log() if draw.chance(LOG_SHARE) else draw.corners())
    )
    write(folder / "histories.csv", points)
    remelt(f"train '{ROOT}/examples/simulated_plant.csv' -o '{folder}/plant.remelt'")
    return folder


def is_sane(row: dict[str, str]) -> bool:
    def ordered(*columns: str) -> bool:
        values = [float(row[column] or "nan") for column in columns]
        return all(0 <= value < 2000 for value in values) and values == sorted(values)

    return (
        all(ordered(f"{name}_low", f"{name}_pred", f"{name}_high") for name in ("Rp02", "Rm"))
        and all(
            ordered(f"Rp02_{kind}", f"Rm_{kind}") for kind in ("physics", "pred", "low", "high")
        )
        and float(row["Rp02_pred"]) > 0
    )


@pytest.mark.parametrize("heats", ["recipes.csv", "alloys.csv --history histories.csv"])
@pytest.mark.parametrize(
    "method", ["--method physics", "--model plant.remelt", "--model plant.remelt --method blend"]
)
def test_every_row_gets_a_sane_result(
    inputs: Path, monkeypatch: pytest.MonkeyPatch, heats: str, method: str
) -> None:
    monkeypatch.chdir(inputs)
    rows = list(csv.DictReader(remelt(f"predict {heats} {method}").stdout.splitlines()))
    assert len(rows) == COUNT // 2
    wrong = [row for row in rows if not is_sane(row)]
    assert not wrong, f"{len(wrong)} rows, such as {wrong[0]}"
