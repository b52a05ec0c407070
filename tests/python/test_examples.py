"""The example scripts run from any folder, and show what they claim."""

import re
import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def printed(capsys, monkeypatch, tmp_path):
    def run(name):
        monkeypatch.chdir(tmp_path)
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_remelt_beats_the_forest(printed):
    errors = dict(re.findall(r"  (.+): ([\d.]+) MPa", printed("compare_learners.py")))
    assert float(errors["remelt"]) < min(15, float(errors["random forest"]))


def test_an_underaged_heat_feels_the_oven_most(printed):
    rows = re.findall(r"(?m)^(\d+) +1000 +([\d.]+) +([\d.]+)$", printed("oven_scatter.py"))
    points, means, deviations = ([float(cell) for cell in c] for c in zip(*rows, strict=True))
    assert points == [165, 175, 185, 195]
    assert means[0] < means[1] > means[3]
    assert deviations[0] == max(deviations)
