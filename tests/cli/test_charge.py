"""remelt charge against hand solutions, a random search and a Monte Carlo of its own."""

import csv
import json
import re
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import norm
from test_program import ROOT, remelt

Z95 = NormalDist().inv_cdf(0.95)
HEADER = "lot,origin,stock_kg,price_per_t,metal_yield,co2_kg_per_kg"
ZINC = f"{HEADER},Zn\nP,primary,1e5,2600,1,9,0.005\nS,post-consumer,1e5,1800,0.9,0.5,0.06\n"
SPREAD = ZINC.replace("0.06", "0.06 ± 0.02")
ZINC_ORDER = "metal_kg = 20000\n[limits]\nZn = { max = 0.025 }\n"
PLANT_YARD = (ROOT / "tests/data/inputs/scrap_yard.csv").read_text()
YARD = (ROOT / "examples/yard.csv").read_text()
ORDER = (ROOT / "examples/order.toml").read_text()


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def run(yard: str, order: str, options: str = "", code: int = 0) -> Any:
    Path("yard.csv").write_text(yard)
    Path("order.toml").write_text(order)
    done = remelt(f"charge yard.csv order.toml --json {options}", code=code)
    return done.stderr if code == 2 else json.loads(done.stdout)


def kg(plan: Any) -> dict[str, float]:
    return {row["lot"]: row["charge_kg"] for row in plan["rows"]}


def named(plan: Any, section: str) -> dict[str, Any]:
    return {row["name"]: row for row in plan[section]}


def test_dilution_by_hand() -> None:
    plan = run(ZINC, ZINC_ORDER)
    scrap = 20000 * 0.020 / 0.055
    assert kg(plan) == pytest.approx({"P": 20000 - scrap, "S": scrap / 0.9}, abs=0.3)
    assert plan["cost"] == pytest.approx(2.6 * (20000 - scrap) + 2.0 * scrap, abs=0.5)
    assert plan["co2_kg"] == pytest.approx(9 * (20000 - scrap) + 0.5 * scrap / 0.9, abs=3)
    primary, metal = kg(plan)["P"], 0.9 * kg(plan)["S"]
    assert (0.005 * primary + 0.06 * metal) / (primary + metal) <= 0.025
    assert named(plan, "binding")["Zn"]["worth"] == pytest.approx(0.6 * 20 / 0.055, abs=0.01)
    for point in plan["trade_off"]:
        assert point["cost"] == pytest.approx(20000 * (2.6 - 0.6 * point["scrap_share"]), abs=0.01)
    assert [plan["trade_off"][end]["scrap_share"] for end in (0, -1)] == [0, 0.36]


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999])
def test_spread_by_hand(confidence: float) -> None:
    plan = run(SPREAD, ZINC_ORDER, f"--confidence {confidence}")
    share = 0.020 / (0.055 + 0.02 * NormalDist().inv_cdf(confidence))
    assert kg(plan)["S"] == pytest.approx(20000 * share / 0.9, rel=5e-4)
    assert confidence <= plan["joint_chance"] < confidence + 1e-3


def test_like_lots_are_mixed_to_average_their_spread() -> None:
    lots = "".join(f"S{i},process,1e5,1800,0.9,0.5,0.06 ± 0.02\n" for i in range(3))
    plan = run(SPREAD + lots, ZINC_ORDER)
    assert plan["scrap_share"] == pytest.approx(0.020 / (0.055 + 0.01 * Z95), abs=2e-4)


@pytest.mark.parametrize(("chance", "each"), [("joint", 0.95**0.5), ("per-limit", 0.95)])
def test_two_independent_limits_by_hand(chance: str, each: float) -> None:
    yard = f"{HEADER},Zn,Cu\nP,primary,1e5,2600,1,9,0.005,0.005\n"
    yard += "S,process,1e5,1800,1,1,0.06 ± 0.02,0.06 ± 0.02\n"
    plan = run(yard, f'chance = "{chance}"\n{ZINC_ORDER}Cu = {{ max = 0.025 }}\n')
    share = 0.020 / (0.055 + 0.02 * NormalDist().inv_cdf(each))
    assert plan["scrap_share"] == pytest.approx(share, abs=5e-4)
    assert plan["joint_chance"] == pytest.approx(each**2, abs=1e-3)
    assert plan["chance"] == chance


@pytest.mark.parametrize(
    ("objective", "lot"), [("cost", "cheap"), ("co2", "green"), ("post-consumer", "old")]
)
def test_each_objective_takes_its_lot(objective: str, lot: str) -> None:
    yard = f"{HEADER},Zn\ncheap,primary,1e5,2000,1,9,0\ngreen,process,1e5,2500,1,0.2,0\n"
    yard += "old,post-consumer,1e5,2400,1,0.6,0\nolder,post-consumer,1e5,2900,1,0.6,0\n"
    assert kg(run(yard, f'objective = "{objective}"\n{ZINC_ORDER}'))[lot] == 20000


def test_stock_binds() -> None:
    plan = run(ZINC.replace("1e5,1800", "3000,1800"), ZINC_ORDER)
    assert kg(plan) == {"P": 17300, "S": 3000}
    assert named(plan, "binding")["S"]["worth"] == pytest.approx(100 * (0.9 * 2.6 - 1.8))


HEEL = "[heel]\nkg = 10000\nMg = 0.30\nZn = 0.02\n[limits]\nMg = { min = 0.45, max = 0.55 }\n"


def test_correction_by_hand() -> None:
    plan = run(PLANT_YARD, f"additions_only = true\n{HEEL}")
    assert 0 <= kg(plan)["M-MG"] - 10000 * 0.15 / (99.8 - 0.45) < 0.2
    assert sum(kg(plan).values()) == kg(plan)["M-MG"]


def test_a_heel_counts_towards_the_metal() -> None:
    plan = run(ZINC, f"{ZINC_ORDER}[heel]\nkg = 5000\nZn = 0.05\n")
    assert 0.9 * kg(plan)["S"] == pytest.approx((500 - 250 - 75) / 0.055, abs=0.3)
    assert plan["metal_kg"] == pytest.approx(20000, abs=0.1)


def test_a_full_furnace_is_named() -> None:
    order = "furnace_kg = 12000\n[heel]\nkg = 10000\nZn = 0.045\n[limits]\nZn = { max = 0.025 }\n"
    assert re.search(r"raise furnace_kg to 200[0-2]\d", run(ZINC, order, code=2))


def test_sludge_and_critical_iron() -> None:
    yard = f"{HEADER},Si,Fe,Mn,Cr\nP,primary,1e5,2600,1,9,7,0.1,0,0\n"
    yard += "S,process,1e5,1800,1,1,7,1.1,0.5,0.1\n"
    order = "metal_kg = 1000\n[limits]\nsludge = { max = 1.8 }\n"
    assert kg(run(yard, order))["S"] == pytest.approx(1000 * 1.7 / 2.3, abs=0.05)
    assert kg(run(yard, f"critical_iron = true\n{order}"))["S"] == pytest.approx(375, abs=0.05)


def test_a_casting_alloy_has_a_sludge_limit() -> None:
    yard = "lot,price_per_t,Si,Cu,Mg,Fe,Mn,Cr\nP,2600,9,3,0.3,0.6,0.1,0\n"
    yard += "S,1800,9,3,0.3,1,0.5,0.1\n"
    plan = run(yard, 'metal_kg = 1000\nalloy = "EN AC-46000"')
    assert list(named(plan, "binding")) == ["sludge"]
    assert kg(plan)["S"] == pytest.approx(1000 / 1.5, abs=0.05)


def test_part_of_a_sum_is_named_so_and_can_be_eased() -> None:
    yard = "lot,price_per_t,Si,Cu,Mg,Fe,Mn\nS,1800,9,3,0.3,1,0.5\n"
    order = 'metal_kg = 1000\nalloy = "EN AC-46000"\n'
    assert "ease sludge max to 2.01 wt%" in run(yard, order, code=2)
    plan = run(yard, order + "[limits]\nsludge = { max = 2.01 }")
    assert named(plan, "chemistry")["sludge without Cr"]["mean"] == 2
    assert "sludge" not in named(plan, "chemistry")


def test_critical_iron_is_eased_by_its_own_key() -> None:
    message = run(
        "lot,price_per_t,Si,Fe\nS,1800,7,1\n", "metal_kg = 9\ncritical_iron = true", code=2
    )
    assert "ease critical_iron to false" in message


def test_no_remedy_is_a_strength_that_an_order_refuses() -> None:
    order = "metal_kg = 9\nmin_rp02 = 150\nageing_h = 0"
    assert "ease Rp02 min to none" in run("lot,price_per_t,Si,Mg\nS,1,0.26,0.26\n", order, code=2)


def test_a_remedy_keeps_no_risk_for_limits_that_need_none() -> None:
    yard = "lot,price_per_t,Zn,Cu,Fe,Mn\nA,2000,0.03 ± 0.01,0,0,0\n"
    order = ZINC_ORDER + "".join(f"{name} = {{ max = 0.1 }}\n" for name in ("Cu", "Fe", "Mn"))
    zinc = re.findall(r"ease Zn max to (\S+)", run(yard, order, code=2))[0]
    assert float(zinc) == pytest.approx(0.03 + 0.01 * Z95, rel=0.01)
    run(yard, order.replace("0.025", zinc))


def test_a_cheap_lot_draws_no_plan_out_of_the_validated_range() -> None:
    yard = "lot,price_per_t,Si,Mg,Fe,Cu,Zn\nP,2600,0.7,0.7,0.1,0,0\n"
    yard += "copper,1000,1,1,0.1,5,0\niron,1000,1,1,3,0,0\nzinc,1000,1,1,0.1,0,6\n"
    order = "metal_kg = 1000\nmin_rp02 = 150\nageing_C = 185\nageing_h = 5\nquench_K_s = 50\n"
    melt = named(run(yard, order), "chemistry")
    means = [melt[name]["mean"] for name in ("Fe", "Cu", "Zn")]
    assert means == pytest.approx([0.5, 0.4, 0.25], abs=1e-3)
    assert "so much Cu" in run(yard, order + "[limits]\nCu = { max = 5 }", code=2)


@pytest.mark.parametrize("copper", [0.05, 0.08, 0.16])
def test_joint_risk_goes_where_it_saves_most(copper: float) -> None:
    """Each scrap lot meets its own limit, so the split of the risk is the one free figure."""
    yard = "lot,price_per_t,Zn,Cu\nP,2600,0,0\nZ,1000,0.06 ± 0.03,0\n"
    yard += f"C,2550,0,{copper} ± 0.03\n"
    plan = run(yard, ZINC_ORDER + "Cu = { max = 0.025 }")
    z = NormalDist().inv_cdf
    saving = max(
        1600 * 0.025 / (0.06 + 0.03 * z(p)) + 50 * 0.025 / (copper + 0.03 * z(0.95 / p))
        for p in np.linspace(0.95001, 0.9999, 2000)
    )
    assert 20 * 2600 - plan["cost"] == pytest.approx(20 * saving, rel=2e-3)
    assert plan["joint_chance"] >= 0.95


def test_an_order_that_only_an_uneven_split_meets() -> None:
    yard = "lot,price_per_t,Zn,Cu\nA,2000,0.0325 ± 0.01,0\nB,2000,0,0.049 ± 0.0001\n"
    # Half of each leaves Zn 1.75 deviations, where an even split needs 1.95, and Cu 3.
    plan = run(yard, ZINC_ORDER + "Cu = { max = 0.02465 }")
    assert kg(plan)["A"] == pytest.approx(10000, rel=0.02)
    assert plan["joint_chance"] >= 0.95


def test_the_yards_own_charge_and_a_lot_without_zinc() -> None:
    plan = run(PLANT_YARD, f'alloy = "6060"\n{ZINC_ORDER}Mg = {{ min = 0.45, max = 0.55 }}\n')
    assert kg(plan)["X-02"] == 0
    assert "X-02 is left out: it has no figure for Zn." in plan["notes"]
    assert plan["unchecked"] == "Cr, Ti"
    assert not [note for note in plan["notes"] if "all limits" in note]
    assert len([note for note in plan["notes"] if "±" in note or "range" in note]) == 1
    assert min(point["joint_chance"] for point in plan["trade_off"]) >= 0.95
    own = plan["summary"][1]
    assert (own["metal_kg"], own["cost"], own["post_consumer_share"]) == (19960, 48581, 0.4509)
    assert own["co2_kg"] is None
    expected = {"Si": (0.4719, 0.0275), "Mg": (0.4936, 0.0187), "Zn": (0.0322, 0.0135)}
    for name, figures in expected.items():
        row = named(plan, "chemistry")[name]
        assert (row["yard_mean"], row["yard_sd"]) == pytest.approx(figures, abs=6e-5)


@pytest.mark.parametrize(("cell", "code"), [("", 0), ("n.d.", 0), (">0.01", 1), ("low", 1)])
def test_no_figure_is_never_zero(cell: str, code: int) -> None:
    assert not kg(run(ZINC.replace("0.06", cell), ZINC_ORDER, code=code))["S"]


def test_each_remedy_of_a_conflict_does_and_less_does_not() -> None:
    yard = f"{HEADER},Zn,Mg,Fe\nP,primary,1e5,2600,1,9,0,0,0.1\nS,process,1e5,1800,1,1,0.1,1,0.1\n"
    order = ZINC_ORDER + "Mg = { min = 0.5 }\nFe = { max = 0.3 }\n"
    message = run(yard, order, code=2)
    assert "Zn max 0.025 wt%; Mg min 0.5 wt%." in message
    assert "Fe" not in message
    zinc, magnesium = (float(bound) for bound in re.findall(r"ease .* to (\S+)", message))
    assert (zinc, magnesium) == pytest.approx((0.05, 0.25), rel=0.005)
    run(yard, order.replace("0.025", str(zinc)))
    run(yard, order.replace("0.5", str(magnesium)))
    run(yard, order.replace("0.025", "0.0499"), code=2)


def test_separate_conflicts_are_all_named() -> None:
    yard = "lot,price_per_t,Zn,Cu\nA,2000,0.03,0.2\n"
    message = run(yard, ZINC_ORDER + "Cu = { max = 0.1 }", code=2)
    assert "Cu max 0.1 wt%. Apart from that: Zn max 0.025 wt%." in message
    assert "ease Zn max to 0.0301 wt% and Cu max to 0.201 wt%" in message


def test_stock_and_confidence_as_remedies() -> None:
    yard = SPREAD.replace("1e5,2600", "14000,2600")
    message = run(yard, ZINC_ORDER, code=2)
    stock = float(re.findall(r"stock of P from 14000 to (\d+)", message)[0])
    assert stock == pytest.approx(20000 * (1 - 0.020 / (0.055 + 0.02 * Z95)), rel=2e-3)
    assert "lower the confidence to 0.71" in message  # 0.0035 / 0.006 deviations
    run(yard, ZINC_ORDER, "--confidence 0.71")


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("[limits]\nZn = { max = 0.025 }", "metal_kg is missing"),
        (f"confidence = 95\n{ZINC_ORDER}", "line 1"),
        (f'objective = "green"\n{ZINC_ORDER}', "post-consumer"),
        (ZINC_ORDER + "Cu = { max = 0.1 }", "no figure for Cu"),
        (ZINC_ORDER + "[heel]\nkg = 100", "heel has no figure for Zn"),
        (ZINC_ORDER.replace("max", "maximum"), "unknown key"),
        (ZINC_ORDER.replace("20000", "1e6"), "190000 kg"),
        ("metal_kg = 1000", "nothing is limited"),
    ],
)
def test_a_bad_order_is_refused(order: str, message: str) -> None:
    assert message in run(ZINC, order, code=2)


def draw_melts(plan: Any, count: int) -> dict[str, Any]:
    """The melts of a plan for the example yard, from its file and the printed kilograms alone."""
    random = np.random.default_rng(7)
    lots = [lot for lot in csv.DictReader(YARD.splitlines()[1:]) if kg(plan)[lot["lot"]] > 0]
    metal = np.array([kg(plan)[lot["lot"]] * float(lot["metal_yield"]) for lot in lots])
    melts = {}
    for symbol in ["Si", "Fe", "Cu", "Mn", "Mg", "Cr", "Zn", "Ti"]:
        mean, sd = np.array([[*lot[symbol].split("±"), 0][:2] for lot in lots], dtype=float).T
        melts[symbol] = random.normal(mean, sd, (count, len(lots))) @ metal / metal.sum()
    return melts


@pytest.mark.parametrize(
    ("chance", "confidence", "trained"),
    [("joint", 0.95, False), ("per-limit", 0.8, False), ("joint", 0.9, True)],
)
def test_the_stated_chance_holds(chance: str, confidence: float, trained: bool) -> None:
    model = "--model plant.remelt" if trained else ""
    order = ORDER.replace('chance = "joint"', f'chance = "{chance}"')
    if trained:
        tests = (ROOT / "examples/simulated_plant.csv").read_text().splitlines(keepends=True)
        remelt("train - -o plant.remelt", "".join(tests[:200]))
    plan = run(YARD, order, f"--confidence {confidence} {model}")
    melts = draw_melts(plan, 6000)
    table = "\n".join(",".join(map(str, row)) for row in np.abs(list(melts.values())).T)
    process = re.findall(r"^(\w+_(?:C|h|K_s)) = (\S+)", ORDER, re.MULTILINE)
    settings = " ".join(f"--set {key}={value}" for key, value in process)
    line = f"predict - --spec 6060-T6 --wall-mm 3 --json {settings} {model}"
    rows = json.loads(remelt(line, f"{','.join(melts)}\n{table}\n").stdout)["rows"]

    conforms = np.ones(len(rows), dtype=bool)
    for limit in plan["chemistry"]:
        met = (melts[limit["name"]] <= limit["max"]) & (
            melts[limit["name"]] >= (limit["min"] or -1)
        )
        assert limit["chance"] == pytest.approx(met.mean(), abs=0.02)
        conforms &= met
    for limit in plan["strength"]:
        value, low, high = (
            np.array([row[f"{limit['name']}_{end}"] for row in rows])
            for end in ("pred", "low", "high")
        )
        sd = np.where(value > limit["min"], value - low, high - value) / Z95
        passes = np.mean([NormalDist().cdf(z) for z in (value - limit["min"]) / sd])
        assert limit["chance"] == pytest.approx(passes, abs=0.02)
        assert limit["chance"] >= confidence
    joint = np.mean(conforms * np.array([row["p_pass"] for row in rows]))
    print(f"stated {plan['joint_chance']}, simulated {plan['simulated_chance']}, here {joint:.4f}")
    assert plan["joint_chance"] == pytest.approx(joint, abs=0.02)
    assert plan["simulated_chance"] == pytest.approx(joint, abs=0.02)
    assert chance != "joint" or plan["joint_chance"] >= confidence


@pytest.mark.parametrize("seed", range(5))
def test_no_random_charge_is_cheaper(seed: int) -> None:
    random = np.random.default_rng(seed)
    mean, sd = random.uniform(0.1, 0.4, (2, 4, 2)) * np.array([1, 0.2])[:, None, None]
    mean[0], sd[0] = 0.05, 0
    price = 3000 - 2000 * mean.sum(axis=1)
    yard = "lot,price_per_t,Fe,Fe_sd,Cu,Cu_sd\n" + "".join(
        f"L{i},{price[i]},{mean[i, 0]},{sd[i, 0]},{mean[i, 1]},{sd[i, 1]}\n" for i in range(4)
    )
    limits = "[limits]\nFe = { max = 0.25 }\nCu = { max = 0.25 }"
    plan = run(yard, f'metal_kg = 1000\nchance = "per-limit"\n{limits}')

    def meets(shares: Any) -> Any:
        return (shares @ mean + Z95 * np.sqrt(shares**2 @ sd**2) <= 0.25 + 1e-8).all(axis=-1)

    shares = np.array(list(kg(plan).values()))
    assert meets(shares / shares.sum())
    others = random.dirichlet(np.ones(4), 200_000)
    assert plan["cost"] <= (others[meets(others)] @ price).min() + 0.2


def test_an_independent_optimiser_saves_no_more_than_a_trace() -> None:
    plan = run(YARD, ORDER)
    lots = [lot for lot in csv.DictReader(YARD.splitlines()[1:]) if lot["Zn"] != "n.a."]
    limits = named(plan, "chemistry")
    cells = [[[*lot[name].split("±"), 0][:2] for lot in lots] for name in limits]
    mean, sd = np.array(cells, dtype=float).T
    low, high = np.array([[row["min"] or -1, row["max"]] for row in limits.values()]).T
    stock, price, metal = np.array(
        [[lot[key] for lot in lots] for key in ("stock_kg", "price_per_t", "metal_yield")], float
    )

    # The probit of the strength's pass chance, as a quadratic in Si, Fe, Cu, Mn, Mg and Cr.
    random = np.random.default_rng(0)
    melts = random.uniform(
        [0.42, 0.15, 0, 0, 0.42, 0], [0.59, 0.28, 0.05, 0.06, 0.59, 0.02], (200, 6)
    )
    table = "\n".join(",".join(map(str, row)) for row in [list(limits)[:6], *melts])
    process = re.findall(r"^(\w+_(?:C|h|K_s)) = (\S+)", ORDER, re.MULTILINE)
    settings = " ".join(f"--set {key}={value}" for key, value in process)
    done = remelt(f"predict - --min-rp02 150 --min-rm 190 --json {settings}", table)
    probits = norm.ppf([row["p_pass"] for row in json.loads(done.stdout)["rows"]])

    def terms(contents: Any) -> Any:
        x = np.c_[np.ones(len(contents)), contents[:, :6]]
        i, j = np.triu_indices(7)
        return x[:, i] * x[:, j]

    weights = np.linalg.lstsq(terms(melts), probits)[0]
    draws = np.kron([[1], [-1]], random.normal(size=(500, 8)))

    def chance(shares: Any) -> float:
        middle, spread = shares @ mean, np.sqrt(shares**2 @ sd**2) + 1e-9
        chemistry = np.prod(norm.cdf(high, middle, spread) - norm.cdf(low, middle, spread))
        return chemistry * norm.cdf(terms(middle + draws * spread) @ weights).mean()

    found = minimize(
        lambda shares: shares @ (price / metal) / 500,
        np.array([float(lot["charge_kg"]) for lot in lots]) * metal / 20000,
        method="SLSQP",
        bounds=[(0, most) for most in stock * metal / 20000],
        constraints=[
            {"type": "eq", "fun": lambda shares: shares.sum() - 1},
            {"type": "ineq", "fun": lambda shares: 10 * (chance(shares) - 0.95)},
        ],
    )
    assert found.success
    assert plan["cost"] == pytest.approx(20 * 500 * found.fun, rel=2e-3)


def test_a_tested_analysis_earns_nothing() -> None:
    random = np.random.default_rng(1)
    tests = "heat,Mg,Si,ageing_C,ageing_h,Rp02_MPa\n"
    for heat in range(30):
        mg, si = (0.5, 0.5) if heat == 0 else random.uniform(0.4, 0.7, 2)
        level = 200 + 150 * (mg + si - 1) + (25 if heat == 0 else random.normal(0, 10))
        tests += "".join(f"H{heat},{mg},{si},185,5,{level + random.normal()}\n" for _ in range(4))
    remelt("train - -o plant.remelt", tests)
    heats = "heat,Mg,Si,ageing_C,ageing_h\nH0,0.5,0.5,185,5\nnew,0.5,0.51,185,5\n"
    rows = json.loads(remelt("predict - --model plant.remelt --json", heats).stdout)["rows"]
    tested, beside = (row["Rp02_pred"] for row in rows)
    assert tested > beside + 10
    order = "metal_kg = 1000\nmin_rp02 = 120\nageing_C = 185\nageing_h = 5"
    plan = run("lot,price_per_t,Mg,Si\nA,2000,0.5,0.5\n", order, "--model plant.remelt")
    assert named(plan, "strength")["Rp02"]["mean"] == pytest.approx(beside, abs=3)
