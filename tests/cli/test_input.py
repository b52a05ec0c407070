"""However a table is saved, its predictions are the same."""

import csv
import random
from pathlib import Path

import pytest
from test_program import column, remelt

HEATS = {
    "Mg": [0.47, 0.65, 0.95],
    "Si": [0.43, 1.02, 0.62],
    "Fe": [0.2, 0.25, 0.31],
    "ageing_C": [185, 175, 160],
    "ageing_h": [5, 8, 1.5],
    "quench_K_s": [50, 2, 100],
}
# For each column: a name, its unit, and the scale and shift from ours to that.
FORMS = {
    "Mg": [("Mg", "%", 1, 0), ("Magnesium", "wt.%", 1, 0), ("Mg", "ppm", 1e4, 0)],
    "Si": [("Si", "%", 1, 0), ("Silizium", "Gew.-%", 1, 0), ("Si", "mg/kg", 1e4, 0)],
    "Fe": [("Fe", "%", 1, 0), ("Iron", "ppm", 1e4, 0)],
    "ageing_C": [
        ("Aging temp", "°F", 1.8, 32),
        ("Auslagerung", "°C", 1, 0),
        ("Ageing", "K", 1, 273.15),
    ],
    "ageing_h": [("Ageing time", "min", 60, 0), ("Durée de revenu", "h", 1, 0)],
    "quench_K_s": [("Quench rate", "K/min", 60, 0), ("Quench", "°C/s", 1, 0)],
}


def predictions(path: Path) -> list[list[str]]:
    table = remelt(f"predict {path} --method physics").stdout
    return [column(table, name) for name in ("heat", "Rp02_pred", "Rp02_low", "Rm_pred")]


def save(path: Path, rows: list[list[str]], separator: str = ",", encoding: str = "utf-8") -> Path:
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return path


@pytest.fixture(scope="module")
def expected(tmp_path_factory: pytest.TempPathFactory) -> list[list[str]]:
    rows = [[f"0{i}", *(str(values[i]) for values in HEATS.values())] for i in range(3)]
    found = predictions(save(tmp_path_factory.mktemp("clean") / "a.csv", [["heat", *HEATS], *rows]))
    assert len(set(found[1])) == 3
    return found


@pytest.mark.parametrize("seed", range(24))
def test_order_case_separator_unit_and_layout_change_no_prediction(
    seed: int, tmp_path: Path, expected: list[list[str]]
) -> None:
    chance = random.Random(seed)
    mark = chance.choice(".,")
    case = chance.choice([str.upper, str.lower, str])
    has_units_row = seed % 2 == 0
    columns = [[case("Heat No."), *([""] if has_units_row else []), "00", "01", "02"]]
    for name, values in HEATS.items():
        header, unit, scale, shift = chance.choice(FORMS[name])
        top = [header, unit] if has_units_row else [f"{header} ({unit})"]
        cells = [f"{value * scale + shift:.2f}".replace(".", mark) for value in values]
        columns.append([*map(case, top), *cells])
    chance.shuffle(columns)
    rows = columns if seed % 3 == 0 else [list(row) for row in zip(*columns, strict=True)]
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16"])
    path = save(tmp_path / "b.csv", [["Week 12"], [], *rows], chance.choice(",;\t|"), encoding)
    assert predictions(path) == expected


def test_burns_predict_as_their_mean(tmp_path: Path) -> None:
    burns = [["Sample", "Burn", "Mg", "Si"], ["A", "1", "0.46", "0.42"], ["", "2", "0.48", "0.44"]]
    mean = [["heat", "Mg", "Si"], ["A", "0.47", "0.43"]]
    assert predictions(save(tmp_path / "a.csv", burns)) == predictions(
        save(tmp_path / "b.csv", mean)
    )
