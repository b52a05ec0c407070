"""remelt age as a user runs it."""

import json
from pathlib import Path

import pytest
from test_program import column, remelt

HEADER = "heat,Mg,Si,Fe,Mn,Cu,Cr,Zn,Ti,quench_K_s\n"
LEAN = "0417,0.5,0.5,0.2,0.04,0.01,0,0.01,0.01,50\n"
RICH = "0418,0.6,0.6,0.2,0.04,0.01,0,0.01,0.01,50\n"
HEATS = HEADER + LEAN + RICH
SPEC = "--spec 6060-T6 --wall-mm 2"


@pytest.mark.parametrize(
    "table",
    [
        HEATS,
        "heat,Mg,Si,ramp_h,prestrain,quench_K_s\nA,0.6,0.6,1.37,0.01,30\n",
        "heat,Mg,Si,temper,ageing_C,ageing_h,ageing2_C,ageing2_h\nA,0.6,0.6,T4,900,0,230,9\n",
    ],
)
def test_predict_agrees_with_the_cycle(table: str) -> None:
    cycles = remelt(f"age - {SPEC}", table).stdout
    predicted = remelt(f"predict - {SPEC}", cycles).stdout
    for name in ("p_pass", "Rp02_pred", "Rm_low"):
        assert column(predicted, name) == column(cycles, name)
    assert all(float(chance) >= 0.95 for chance in column(cycles, "p_pass"))


def test_threads_and_other_rows_change_nothing() -> None:
    both = remelt(f"age - {SPEC} --threads 2", HEATS).stdout
    assert remelt(f"age - {SPEC} --threads 1", HEATS).stdout == both
    assert remelt(f"age - {SPEC}", HEADER + RICH).stdout.splitlines()[1] == both.splitlines()[2]


def test_one_load_shares_a_cycle_within_the_limits() -> None:
    done = remelt(f"age - {SPEC} --one-load --temperature-C 175:185 --hours 0:12", HEATS)
    (celsius,) = set(column(done.stdout, "ageing_C"))
    assert 175 <= float(celsius) <= 185
    assert len(set(column(done.stdout, "ageing_h"))) == 1
    assert "holds for each heat" in done.stderr


def test_assumptions_are_told() -> None:
    done = remelt("age - --min-rp02 100", HEATS.replace(",50\n", ",\n"))
    assert "water quench is assumed" in done.stderr
    assert "heat-up of 20 minutes" in done.stderr


def test_a_heat_whose_chemistry_fails_gets_no_cycle_and_does_not_hold_back_its_load() -> None:
    done = remelt(f"age - {SPEC} --one-load", HEATS.replace("0417,0.5", "0417,0.3"), code=1)
    alone = remelt(f"age - {SPEC}", HEADER + RICH)
    assert column(done.stdout, "chemistry") == ["fails", "conforms"]
    assert column(done.stdout, "ageing_h") == ["", *column(alone.stdout, "ageing_h")]
    assert float(column(done.stdout, "best_p_pass")[0]) == 0
    assert "Mg 0.3 is below" in column(done.stdout, "notes")[0]


def test_the_window_agrees_with_the_map() -> None:
    result = json.loads(remelt("age - --min-rp02 160 --json", HEADER + LEAN).stdout)
    spans = {row["ageing_C"]: (row["earliest_h"], row["latest_h"]) for row in result["window"]}
    row = result["rows"][0]
    assert spans[row["ageing_C"]] == (row["ageing_h"], row["latest_h"])
    points = [point for point in result["chance_map"] if point["ageing_C"] in spans]
    assert len(points) > 50
    for point in points:
        low, high = spans[point["ageing_C"]]
        assert (low <= point["ageing_h"] <= high) == (point["p_pass"] >= 0.95)


def test_no_safe_cycle_exits_1() -> None:
    done = remelt("age - --min-rp02 200", HEATS, code=1)
    assert [bool(hours) for hours in column(done.stdout, "ageing_h")] == [False, True]
    assert 0 < float(column(done.stdout, "best_p_pass")[0]) < 0.95
    assert "No cycle is safe for 1 of 2 rows" in done.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--min-rp02"),
        ("--spec 6060", "sets no strength"),
        ("--spec 6060-T4", "not aged in an oven"),
        ("--min-rp02 150 --confidence 95", "such as 0.95"),
        ("--min-rp02 150 --temperature-C 160-200", "LOW:HIGH"),
        ("--min-rp02 150 --temperature-C 200:160", "the lower first"),
        ("--min-rp02 150 --hours 1:1e9", "to 1000 hours"),
    ],
)
def test_bad_requests_exit_2(options: str, message: str, tmp_path: Path) -> None:
    output = tmp_path / "cycles.csv"
    assert message in remelt(f"age - {options} -o {output}", HEATS, code=2).stderr
    assert not output.exists()
