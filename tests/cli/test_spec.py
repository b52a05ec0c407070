"""remelt predict against a spec, as a user runs it."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from test_program import ROOT, remelt

HEATS = """heat,Mg,Si,Fe,Mn,Cu,Cr,Zn,Ti,quench_K_s,solution_C,natural_ageing_h,ageing_C,ageing_h
sound,0.58,0.55,0.2,0.04,0.01,0.01,<0.01,0.01,50,530,1,185,5
no zinc,0.58,0.55,0.2,0.04,0.01,0.01,,0.01,50,530,1,185,5
iron,0.58,0.55,0.33,0.04,0.01,0.01,0.01,0.01,50,530,1,185,5
unaged,0.38,0.33,0.2,0.04,0.01,0.01,0.01,0.01,50,530,100,185,0
"""


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("heats.csv").write_text(HEATS)


def predict(options: str, code: int = 0) -> Any:
    return json.loads(remelt(f"predict heats.csv {options} --json", code=code).stdout)


def cells(result: Any, name: str) -> list[Any]:
    return [row[name] for row in result["rows"]]


def add_columns(**columns: list[Any]) -> None:
    pd.read_csv("heats.csv").assign(**columns).to_csv("heats.csv", index=False)


@pytest.mark.parametrize("more", ["", "--explain"])
def test_each_heat_gets_a_verdict(more: str) -> None:
    result = predict(f"--spec 6060-T6 --wall-mm 8 {more}")
    sound, no_zinc, iron, unaged = result["rows"]
    assert cells(result, "chemistry") == ["conforms", "incomplete", "fails", "conforms"]
    assert cells(result, "verdict") == ["pass", "doubtful", "fail", "fail"]
    assert [result[f"heats_{word}"] for word in ("pass", "doubtful", "fail")] == [1, 1, 2]
    assert sound["Rp02_margin"] == pytest.approx(sound["Rp02_pred"] - 140)
    assert sound["Rm_margin"] == pytest.approx(sound["Rm_pred"] - 170)
    assert "6060-T6" in sound["grades"].split(", ")
    assert "T4" not in sound["grades"]
    assert not no_zinc["grades"]
    assert no_zinc["grades_unconfirmed"] == sound["grades"]
    assert "no figure for Zn" in no_zinc["notes"]
    assert iron["p_pass"] == 0
    assert "Fe 0.33 is above 0.30" in iron["notes"]
    assert "6063-T5" in iron["grades"]
    assert "6060" not in iron["grades"]
    assert "not that of T6" in unaged["notes"]


def test_no_spec_adds_no_column() -> None:
    assert "p_pass" not in predict("")["rows"][0]


def test_an_alloy_alone_gives_no_chance_to_an_incomplete_analysis() -> None:
    assert cells(predict("--spec 6060"), "p_pass") == [1, None, 0, 1]


def test_a_minimum_at_the_end_of_the_interval_is_met_95_times_in_100() -> None:
    low = predict("")["rows"][0]["Rp02_low"]
    assert cells(predict(f"--min-rp02 {low}"), "p_pass")[0] == pytest.approx(0.95, abs=1e-3)


def test_rows_name_their_own_spec_and_wall() -> None:
    add_columns(spec=["EN AW-6060 T66", "6060-T66", "6060-T99", ""], wall_mm=[2, 4, 4, 4])
    result = predict("--edition 2008", code=1)
    assert cells(result, "Rm_min") == [215, 195, None, None]
    assert "line 4, column spec" in cells(result, "notes")[2]
    assert cells(predict("--spec 6060-T66"), "Rm_min") == [215] * 4


def test_a_workbook_of_the_plants_own_goes_first() -> None:
    with pd.ExcelWriter("own.xlsx") as book:
        pd.DataFrame({"Alloy": [6060], "Fe max": [0.35]}).to_excel(
            book, sheet_name="limits", index=False
        )
        pd.DataFrame({"Alloy": [6060], "Temper": ["T6"], "Rp0.2 min (ksi)": [20]}).to_excel(
            book, sheet_name="minima", index=False
        )
    result = predict("--spec 6060-T6 --standards own.xlsx#limits --standards own.xlsx#minima")
    assert cells(result, "chemistry")[2] == "conforms"
    assert cells(result, "Rp02_min")[0] == pytest.approx(137.9, abs=0.01)


def test_a_logged_heat_counts_once_by_its_worst_probe() -> None:
    log = pd.DataFrame({"Time (min)": range(0, 360, 5)})
    for probe, soak in [("Load 1 (C)", 185), ("Load 2 (C)", 135)]:
        log[probe] = soak - (soak - 20) * 0.97 ** log["Time (min)"] + log.index % 3 * 0.2
    log.round(2).to_csv("log.csv", index=False)
    Path("heats.csv").write_text("\n".join(HEATS.splitlines()[:2]))
    result = predict("--spec 6060-T6 --wall-mm 8 --log log.csv")
    hot, cold = cells(result, "verdict")
    assert hot == "pass"
    assert cold != "pass"
    assert [result["heats_pass"], result[f"heats_{cold}"]] == [0, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--spec 6060-T7", "6060-T66"),
        ("--spec 6060-T66 --wall-mm 40", "up to 25 mm"),
        ("--wall-mm 4", "needs a spec"),
        ("--min-rm 25000", "MPa"),
        ("--spec 6060 --standards heats.csv", "alloy"),
    ],
)
def test_a_bad_request_names_its_remedy(options: str, message: str) -> None:
    assert message in remelt(f"predict heats.csv {options}", code=2).stderr


def test_the_chance_holds_on_held_out_heats_of_the_simulated_plant() -> None:
    tests = pd.read_csv(ROOT / "examples/simulated_plant.csv")
    held_out = tests.heat.isin(sorted(tests.heat.unique())[::3])
    tests[~held_out].to_csv("tests.csv", index=False)
    tests[held_out].to_csv("heats.csv", index=False)
    remelt("train tests.csv -o plant.remelt")
    rows = pd.concat(
        pd.DataFrame(predict(f"--model plant.remelt --min-rp02 {rp02} --min-rm {rm}")["rows"])
        for rp02, rm in [(120, 160), (160, 215), (200, 245), (250, 290)]
    )
    met = (rows.Rp02_MPa >= rows.Rp02_min) & (rows.Rm_MPa >= rows.Rm_min)
    for low, high in [(0, 0.05), (0.05, 0.5), (0.5, 0.95), (0.95, 1)]:
        chosen = rows.p_pass.between(low, high)
        tolerance = 0.12 if high - low > 0.1 else 0.01
        assert met[chosen].mean() == pytest.approx(rows.p_pass[chosen].mean(), abs=tolerance)
