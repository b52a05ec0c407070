"""Cases in which a default could promise too much. The plants here are invented or simulated."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_normal, norm
from test_program import ROOT, folder, remelt  # noqa: F401

PLANT = pd.read_csv(ROOT / "examples/simulated_plant.csv")
# The time at 185 C that ages as much [h].
EXPOSURE = PLANT["ageing_h"] * np.exp(15636 * (1 / 458 - 1 / (PLANT["ageing_C"] + 273)))
USUAL_CYCLE = (PLANT["ageing_C"] == 185) & PLANT["ageing_h"].between(4, 7)
RICH = "Mg,Si,Fe,Mn,Cu,Cr,Zn,Ti"
RICH_ROW = "0.65,1,0.2,0.5,0.02,0.01,0.01,0.01"


def train(tests: pd.DataFrame, options: str = "") -> str:
    return remelt(f"train - -o m.remelt {options}", tests.to_csv(index=False)).stderr


def predict(heats: pd.DataFrame | str, options: str = "--model m.remelt") -> pd.DataFrame:
    text = heats if isinstance(heats, str) else heats.to_csv(index=False)
    return pd.read_csv(io.StringIO(remelt(f"predict - {options}", text).stdout))


def share_outside(rows: pd.DataFrame) -> float:
    return 1 - float(rows["Rp02_MPa"].between(rows["Rp02_low"], rows["Rp02_high"]).mean())


def one_alloy(prefix: str, heats: int, specimens: int, seed: int) -> pd.DataFrame:
    """Heats differ by 9 MPa for no recorded cause, and their specimens by 3."""
    random = np.random.default_rng(seed)
    rows = pd.DataFrame(
        {
            "heat": [f"{prefix}{i}" for i in range(heats)],
            "Mg": random.normal(0.47, 0.015, heats).round(3),
            "Si": random.normal(0.44, 0.015, heats).round(3),
            "ageing_C": 185,
            "ageing_h": 5,
            "Rp02_MPa": random.normal(170, 9, heats),
        }
    )
    rows = rows.loc[rows.index.repeat(specimens)].reset_index(drop=True)
    rows["Rp02_MPa"] += random.normal(0, 3, len(rows))
    return rows


@pytest.mark.parametrize("spark", [0, 0.002])
def test_specimens_under_names_of_their_own_are_not_taken_for_heats(spark: float) -> None:
    tests = one_alloy("T", 14, 6, seed=1)
    tests["heat"] += "-" + tests.index.astype(str)
    tests["Mg"] = np.random.default_rng(2).normal(tests["Mg"], spark).round(3)
    notes = train(tests)
    assert "--group heat" in notes
    assert share_outside(predict(one_alloy("N", 300, 1, seed=3))) < 0.15
    assert train(tests[::-1]) == notes
    assert "84 tests in 84 groups" in train(tests, "--group heat")


@pytest.mark.parametrize(("heats", "specimens"), [(15, 3), (60, 1)])
def test_heats_that_share_a_nominal_analysis_stay_heats(heats: int, specimens: int) -> None:
    nominal = {"Mg": 0.47, "Si": 0.44}
    notes = train(one_alloy("T", heats, specimens, seed=1).assign(**nominal))
    assert f"tests in {heats} groups" in notes
    new = predict(one_alloy("N", 300, 1, seed=3).assign(**nominal))
    assert share_outside(new) < 0.15
    assert (new["Rp02_high"] - new["Rp02_low"]).max() < 60


def test_many_specimens_of_a_melt_stay_together_if_their_cycles_differ() -> None:
    tests = PLANT[PLANT["heat"].isin(PLANT["heat"].unique()[:3])]
    assert "in 3 groups" in train(tests.assign(heat=tests.index))


def test_inputs_that_the_tests_lacked_leave_no_more_doubt_than_no_tests() -> None:
    train(PLANT.sample(300, random_state=1))
    heat = (
        f"{RICH},quench_K_s,natural_ageing_h,ramp_h,ageing_C,ageing_h\n{RICH_ROW},100,4,1,185,5\n"
    )
    learned, alone = predict(heat).iloc[0], predict(heat, "").iloc[0]
    assert learned["Rp02_pred"] < alone["Rp02_pred"]
    assert learned["Rp02_high"] == pytest.approx(alone["Rp02_high"], abs=0.02)


def test_a_new_heat_gets_no_credit_for_the_analysis_of_a_tested_one() -> None:
    tests = one_alloy("T", 14, 6, seed=1)
    train(tests)
    best = tests.loc[[tests["Rp02_MPa"].idxmax()] * 3].assign(Rp02_MPa=None)
    best["heat"] = [best["heat"].iloc[0], "new", "new too"]
    best["Mg"] += [0, 0, 0.006]
    own, twin, beside = predict(best, "--model m.remelt --method calibrated")["Rp02_pred"]
    assert own > twin + 5
    assert twin == pytest.approx(beside, abs=2)


def test_a_model_of_one_cycle_is_unsure_of_a_shorter_one() -> None:
    train(PLANT[USUAL_CYCLE].sample(120, random_state=1))
    shorter = predict(PLANT[EXPOSURE.between(1.5, 3.5)])
    assert (shorter["Rp02_MPa"] < shorter["Rp02_low"]).mean() < 0.08


def test_tests_with_no_cycle_do_not_stand_behind_a_given_one() -> None:
    underaged = PLANT[(PLANT["ageing_C"] <= 175) & EXPOSURE.between(1, 3)]
    train(underaged.sample(120, random_state=1).drop(columns=["ageing_C", "ageing_h"]))
    assert share_outside(predict(PLANT[USUAL_CYCLE])) < 0.1
    assert "lacked ageing_C, ageing_h" in remelt("predict heats.csv --model m.remelt").stderr


def test_the_interval_holds_the_measured_delay_of_a_lean_alloy() -> None:
    measured = pd.read_csv(ROOT / "data/measurements/tensile_open.csv").query("Si == 0.28")
    measured = measured.assign(Fe=0.2, Mn=0, Cu=0, Cr=0, solution_C=550, quench_K_s=500)
    assert len(measured) == 6
    assert share_outside(predict(measured.assign(natural_ageing_h=4, ramp_h=0.333), "")) == 0


@pytest.mark.parametrize("correlation", [0.2, 0.95])
def test_the_pass_chance_takes_the_correlation_of_the_plant(correlation: float) -> None:
    tests = one_alloy("T", 150, 1, seed=4)
    other = np.random.default_rng(5).normal(0, 9.5, len(tests))
    shared = correlation * (tests["Rp02_MPa"] - 170)
    train(tests.assign(Rm_MPa=230 + shared + np.sqrt(1 - correlation**2) * other), "--group heat")
    heat = one_alloy("N", 1, 1, seed=6)
    yield_, tensile = predict(heat).loc[0, ["Rp02_pred", "Rm_pred"]]
    chance = predict(heat, f"--model m.remelt --min-rp02 {yield_} --min-rm {tensile}")["p_pass"][0]
    exact = multivariate_normal(cov=[[1, correlation], [correlation, 1]]).cdf([0, 0])
    assert chance == pytest.approx(exact, abs=0.03)


def test_an_air_quench_is_not_taken_for_water() -> None:
    rows = predict(f"{RICH},Quench\n" + "".join(f"{RICH_ROW},{q}\n" for q in ("Air", "water")), "")
    rates = predict(f"{RICH},quench_K_s\n{RICH_ROW},1\n{RICH_ROW},\n", "")
    assert list(rows["Rp02_pred"]) == list(rates["Rp02_pred"])
    assert rows["Rp02_pred"][0] < rows["Rp02_pred"][1] - 50


def test_a_heat_ordered_as_t4_is_not_aged_by_assumption() -> None:
    unaged = predict(f"{RICH},ageing_h\n{RICH_ROW},0\n", "")["Rp02_pred"][0]
    assert predict(f"{RICH}\n{RICH_ROW}\n", "--spec 6082-T4")["Rp02_pred"][0] == unaged
    assert predict(f"{RICH},spec\n{RICH_ROW},6082 T4\n", "")["Rp02_pred"][0] == unaged
    aged = predict(f"{RICH},quench_K_s,ageing_C,ageing_h\n{RICH_ROW},100,185,5\n", "--spec 6082-T4")
    assert aged["p_pass"][0] > 0.95
    assert aged["verdict"][0] == "doubtful"


def test_words_beside_a_temper_or_a_medium_do_not_mislead() -> None:
    def strengths(column: str, words: list[str]) -> set[float]:
        heats = f"{RICH},{column}\n" + "".join(f"{RICH_ROW},{word}\n" for word in words)
        return set(predict(heats, "")["Rp02_pred"])

    assert (
        len(strengths("temper", ["T4", "T4 natural", "T451 stretched", "6005AT4", "T1 hot"])) == 1
    )
    assert len(strengths("temper", ["T6", "T4 to T6", "T10", "part4"])) == 1
    assert len(strengths("quench", ["water", "forced water", "water spray + air knife"])) == 1
    assert len(strengths("quench", ["mist", "air-water mist"])) == 1


def test_trees_choose_whole_degrees() -> None:
    model = ROOT / "tests/data/formats/strength-1.remelt"
    heats = PLANT.query("Mg + Si > 1.2").drop_duplicates("heat").head(6).to_csv(index=False)
    options = f"--model {model} --method xgboost --min-rp02 215 --confidence 0.5"
    cycles = pd.read_csv(io.StringIO(remelt(f"age - {options}", heats).stdout))
    assert (cycles["ageing_C"] % 1 == 0).all()


YARD = "lot,origin,price_per_t,Zn\nP,primary,2600,0.005\nA,post-consumer,1800,0.06\n"


def charge(yard: str, order: str, code: int = 0) -> str:
    Path("order.toml").write_text(f"metal_kg = 20000\n{order}")
    done = remelt("charge - order.toml --json", yard, code)
    return done.stdout or done.stderr


def test_scrap_with_no_spread_does_not_look_the_safest() -> None:
    def scrap_kg(yard: str) -> float:
        rows = json.loads(charge(yard, "[limits]\nZn = { max = 0.025 }"))["rows"]
        return float(next(row["charge_kg"] for row in rows if row["lot"] == "A"))

    known = "B,post-consumer,9000,0.03 ± 0.01\n"
    assert scrap_kg(YARD + known) == pytest.approx(400 / (0.055 + 0.02 * norm.ppf(0.95)), rel=0.01)
    assert scrap_kg(YARD.replace("0.06", "0.06 ± 0") + known) == pytest.approx(400 / 0.055, abs=1)
    assert "keeps no margin" in charge(YARD, "[limits]\nZn = { max = 0.025 }")


def test_old_scrap_needs_a_figure_for_what_it_commonly_brings() -> None:
    yard = "lot,origin,price_per_t,Mg,Si,Fe,Cu,Mn\nA,post-consumer,1800,0.45,0.45,0.2,0.02,0.03\n"
    assert "no figure for Zn" in charge(yard, 'alloy = "6060"', code=2)
    assert "NOT CHECKED" in charge(yard.replace("post-consumer", "process"), 'alloy = "6060"')
