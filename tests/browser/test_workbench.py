"""Each page of the workbench: its main path, which must agree with the program, and a mistake."""

import shutil
import tomllib
from pathlib import Path

import pytest
from operating import Workbench
from selenium.webdriver import Chrome, Keys
from selenium.webdriver.common.by import By
from serving import server  # noqa: F401
from test_program import ROOT, column, folder, remelt  # noqa: F401

EXAMPLES = ROOT / "examples"
MARKUP = "<b>x</b><img src=x>"


@pytest.fixture
def visit(browser: Chrome, server: str):  # noqa: F811
    return lambda page: Workbench(browser, server, page)


def same(page: Workbench, line: str, name: str) -> bool:
    """Whether this column of the download is the command line's."""
    page.answer()
    return column(page.download("results.csv"), name) == column(remelt(line).stdout, name)


def test_heats_are_judged_and_an_old_result_is_marked(visit) -> None:
    page = visit("heats")
    assert "6 heats" in page.answer()
    assert "invented" in page.find("[role=status]").text
    page.give("Heats", "heats.csv")
    page.answer()
    page.pick("Alloy and temper", "6060-T66")
    assert page.state() == "stale"
    assert not page.find(".downloads a").is_displayed()
    page.type("Wall", "4,5", Keys.ENTER)
    assert same(page, "predict heats.csv --spec 6060-T66 --wall-mm 4.5", "p_pass")

    page.type("Wall", "400", Keys.ENTER)
    assert "no minima for this wall" in page.fault("Wall")
    assert page.browser.switch_to.active_element == page.field("Wall")
    page.type("Wall", "4.5")
    assert page.state() == "current"

    log = EXAMPLES / "oven_log.csv"
    page.give("Logger file", log)
    assert same(page, f"predict heats.csv --log '{log}'", "Rp02_pred")


def test_further_tables_are_joined_and_give_histories(visit) -> None:
    Path("analyses.csv").write_text("heat,Mg,Si\n0417,0.47,0.43\n")
    Path("cycles.csv").write_text("heat,ageing_C,ageing_h\n417,175,2\n")
    Path("oven.csv").write_text("heat,time_h,T_C\n0417,0,195\n0417,3,195\n")
    page = visit("heats")
    page.answer()
    page.give("Heats", "analyses.csv")
    page.pick("Match heat names", "Loosely")
    page.give("Tables to join", "cycles.csv")
    line = "predict analyses.csv --join cycles.csv --match loose"
    assert same(page, line, "Rp02_pred")
    assert "Typical values are assumed for: " in page.find(".answer p").text
    page.give("Thermal histories", "oven.csv")
    assert same(page, f"{line} --history oven.csv", "Rp02_pred")


def test_pasted_cells_get_a_column_fixed_and_markup_stays_text(visit) -> None:
    page = visit("heats")
    page.answer()
    page.paste(f"heat\tfirst\tSi\tageing_C\tageing_h\n{MARKUP}\t0,47\t0,43\t185\t5\n")
    assert "missing column Mg" in page.fault("Heats")
    page.type("first", "Mg", Keys.TAB)
    assert MARKUP in page.answer()
    assert MARKUP in page.texts("td")
    assert page.texts(":is(b, img)") == []
    expected = column(remelt("predict heats.csv").stdout, "Rp02_pred")[:1]
    assert column(page.download("results.csv"), "Rp02_pred") == expected


def test_what_if_ends_on_the_last_move(visit) -> None:
    page = visit("what-if")
    assert "After 5 h at 185 °C" in page.answer()
    page.find("[type=range][aria-label^=Ageing]").send_keys(Keys.LEFT * 15)
    page.type("Mg", "0,55")
    Path("one.csv").write_text(
        "Mg,Si,Fe,Mn,Cu,Cr,Zn,Ti,ageing_C,ageing_h,ramp_h,natural_ageing_h,quench_K_s,solution_C\n"
        "0.55,0.48,0.2,0.04,0.01,0,0.02,0.01,170,5,0.5,4,50,530\n"
    )
    table = remelt("predict one.csv --spec 6060-T6 --wall-mm 3").stdout
    chance, strength = (float(column(table, name)[0]) for name in ("p_pass", "Rp02_pred"))
    assert f"at 170 °C: {100 * chance:.1f} %" in page.answer()
    ticks = page.browser.find_elements(By.CSS_SELECTOR, ".plot text[text-anchor=end]")[:2]
    assert [tick.text for tick in ticks] == ["0", "100"]
    zero, hundred = (float(tick.get_attribute("y")) for tick in ticks)
    dot = float(page.find(".plot circle").get_attribute("cy"))
    assert 100 * (zero - dot) / (zero - hundred) == pytest.approx(strength, abs=0.01)
    assert "least Rm 190" in page.texts(".plot text")

    page.type("Si", "9")
    assert "outside 0.05 to 2.5 wt%" in page.fault("Si")
    page.type("Si", "0.9")
    assert "chemistry is outside 6060-T6" in page.answer()
    page.type("Hold", "-1")
    assert "-1 is outside" in page.fault("Hold")


def test_ageing_cycle(visit) -> None:
    page = visit("ageing")
    page.answer()
    page.type("Confidence", "92,5", Keys.ENTER)
    assert same(page, f"age '{EXAMPLES}/ordered_heats.csv' --confidence 0.925", "ageing_h")
    page.type("Coolest", "230", Keys.ENTER)
    assert "the lower first" in page.fault("Coolest")


def test_charge(visit) -> None:
    page = visit("charge")
    page.answer()
    page.type("Most Zn", "0,03", Keys.ENTER)
    page.answer()
    assert tomllib.loads(page.download("order.toml"))["limits"] == {"Zn": {"max": 0.03}}
    assert same(page, f"charge '{EXAMPLES}/yard.csv' order.toml", "charge_kg")

    page.type("Most Zn", "0,0001", Keys.ENTER)
    assert page.state() == "failed"
    assert "No charge from yard.csv" in page.find(".refusal h1").text
    assert any("Zn max to" in choice for choice in page.texts(".refusal li"))
    assert not page.find(".sheet h1").is_displayed()
    page.type("Most Zn")

    page.type("Metal", "20,000", Keys.ENTER)
    assert "Is that 20000 or 20?" in page.fault("Metal")
    page.type("Metal", "20 000")
    page.type("Alloy", '9"9\\', Keys.ENTER)
    assert '9"9\\' in page.fault("Alloy")
    page.type("Alloy", "6060")
    page.type("Ageing", "900", Keys.ENTER)
    assert "from 20 to 260" in page.fault("Ageing")


def test_a_trained_model_is_offered_saved_and_opened_again(visit) -> None:
    page = visit("train")
    page.find(".source.filled")
    page.drop("untested.csv", Path("heats.csv").read_text())
    page.start()
    assert "Rp02_MPa" in page.fault("Tests")
    tests = (EXAMPLES / "simulated_plant.csv").read_text().splitlines()[:121]
    page.drop("plant.csv", "\n".join(tests))
    page.start()
    page.answer()
    page.download("model.remelt")
    page.go("Judge heats")
    physics = f"predict '{EXAMPLES}/ordered_heats.csv'"
    assert same(page, physics, "Rp02_pred")
    page.go("Train")
    page.find(".downloads button").click()
    page.go("Judge heats")
    assert page.state() == "stale"
    page.start()
    assert same(page, f"{physics} --model model.remelt", "Rp02_pred")

    page = visit("heats")
    page.answer()
    page.give("Model file", "heats.csv")
    page.start()
    assert "heats.csv" in page.fault("Model")
    page.give("Model file", "model.remelt")
    page.start()
    assert same(page, f"{physics} --model model.remelt", "Rp02_pred")


def test_the_examples_model_is_marked_beside_real_heats(visit) -> None:
    page = visit("train")
    page.find(".source.filled")
    page.start()
    page.answer()
    page.find(".downloads button").click()
    page.go("Judge heats")
    page.give("Heats", "heats.csv")
    page.answer()
    assert "invented tests" in page.find(".invented [role=status]").text


def test_a_part_is_cast_and_its_field_serves_other_melts(visit) -> None:
    page = visit("casting")
    name = "bar 'one' \\ #2.stl"
    shutil.copy(ROOT / "tests/data/step_bar.stl", "bar.stl")
    page.give("Part", shutil.copy("bar.stl", name))
    page.pick("Drawn in", "cm")
    page.until(lambda: "It measures 60 × 10 × 20 mm." in page.texts(".aside"))  # noqa: RUF001
    page.type("Cell size", "2")
    page.type("Poured at", "400", Keys.ENTER)
    assert "below the liquidus" in page.fault("Poured at")
    page.type("Poured at", "720", Keys.ENTER)
    page.answer()
    assert tomllib.loads(page.download("case.toml"))["part"] == [{"stl": name, "unit": "cm"}]
    assert same(page, "cast case.toml", "sdas_um")
    page.download("casting.vtu")

    page.go("SDAS of melts")
    page.answer()
    page.pick("Freezing from", "The last casting")
    page.pick("Each melt’s field", "Offer")  # noqa: RUF001
    page.start()
    page.answer()
    assert 'Name="sdas_low"' in page.download("sdas_002.vtu")
    assert same(page, f"sdas casting.vtu --melts '{EXAMPLES}/timed_melts.csv'", "sdas_um")


def test_a_long_casting_shows_progress_and_is_cancelled(visit) -> None:
    page = visit("casting")
    page.give("Case file", EXAMPLES / "wheel.toml")
    page.start()
    page.find("[data-state=running] progress[value]")
    page.find(".bar").find_element(By.XPATH, "button[.='Cancel']").click()
    assert page.state() == "cancelled"
    page.find(".fold .held .link").send_keys(Keys.ENTER)
    page.type("Cell size", "3", Keys.ENTER)
    page.answer()
    assert "24 mm step" in page.texts("td")


def test_sdas_of_melts(visit) -> None:
    page = visit("sdas")
    melts = f"sdas '{EXAMPLES}/timed_melts.csv'"
    assert same(page, melts, "sdas_um")
    page.pick("Freezing from", "One freezing time")
    page.type("Liquidus to solidus", "12,5", Keys.ENTER)
    assert same(page, f"{melts} --set solidification_s=12.5", "sdas_um")
    page.type("Liquidus to solidus", "-3", Keys.ENTER)
    assert "-3" in page.fault("Liquidus to solidus")
    page.pick("Freezing from", "A cooling curve")
    page.start()
    assert page.fault("Cooling curve") == "Give a file."
