"""The reports of the strength commands, in a browser."""

import json
from pathlib import Path

import pytest
from pages import find, open_report, plot, texts
from selenium.webdriver import Chrome
from selenium.webdriver.support.select import Select
from test_program import ROOT, folder, remelt  # noqa: F401

EXAMPLES = ROOT / "examples"
MARKUP = "<b>A&amp;</b><img src=x>"


def traces(browser: Chrome, title: str) -> dict[str, dict]:
    script = "return arguments[0].data.map(({name, x, y}) => ({name, x, y}))"
    drawn = browser.execute_script(script, find(browser, plot(title)))
    return {trace["name"]: trace for trace in drawn}


def rows(line: str, code: int = 0) -> list[dict]:
    return json.loads(remelt(f"{line} --json", code=code).stdout)["rows"]


def test_one_heat_is_judged_and_explained(browser: Chrome) -> None:
    Path("one.csv").write_text("heat,Mg,Si,ageing_h\n0417,0.5,0.45,4\n")
    line = "predict one.csv --min-rp02 190 --explain"
    [heat] = rows(line)
    open_report(browser, line)
    assert "Heat 0417 may or may not meet the limits" in find(browser, "h1").text
    assert f"{100 * heat['p_pass']:.1f} %" in find(browser, "h1").text
    assert texts(browser, plot("Rp0.2") + " .ytick") == ["0417"]
    assert traces(browser, "Rp0.2")["minimum"]["x"][0] == 190
    shares = traces(browser, "Where Rp0.2")
    assert shares.pop("Rp0.2")["x"] == [heat["Rp02_pred"]]
    total = sum(share["x"][0] for share in shares.values())
    assert total == pytest.approx(heat["Rp02_pred"], abs=0.2)
    assert traces(browser, "Ageing curve")["Rp0.2"]["x"][-1] == 40
    assert texts(browser, plot("Ageing curve") + " .shape-label-text") == ["4 h"]


def test_the_weakest_heat_is_found_past_the_rows_shown_and_its_name_stays_text(
    browser: Chrome,
) -> None:
    many = "".join(f"{i},0.6,0.6\n" for i in range(2100))
    Path("many.csv").write_text(f"heat,Mg,Si\nbad,9,1\n{MARKUP},0.7,0.7\n{many}{MARKUP}!,0.3,0.3\n")
    open_report(browser, "predict many.csv", code=1)
    assert f"over 2102 heats; the weakest is {MARKUP}!," in find(browser, "h1").text
    assert "1 row failed" in find(browser, ".fault").text
    assert sum(traces(browser, "Rp0.2 of all")[None]["y"]) == 2102
    assert texts(browser, plot("Rp0.2 of the") + " .ytick")[0] == MARKUP + "!"
    assert MARKUP in texts(browser, "td") and MARKUP in texts(browser, "option")
    assert texts(browser, "b, img") == []


def test_heats_with_their_own_specs_or_none_are_all_counted(browser: Chrome) -> None:
    Path("own.csv").write_text("heat,spec,Mg,Si\nA,6060-T6,.55,.9\nB,6063-T6,.6,.5\nC,,.3,.3\n")
    open_report(browser, "predict own.csv")
    assert find(browser, ".bad h1").text.endswith(
        "Against their own specs, 1 of 3 heats is in doubt, 1 should fail and 1 has no verdict."
    )
    detail = find(browser, ".answer p").text
    assert "chance is for strength alone" in detail and "ageing_C, ageing_h" in detail
    assert "fails" in texts(browser, ".answer td")


def test_the_answer_comes_before_plotly_and_printing_draws_the_rest(browser: Chrome) -> None:
    remelt("predict heats.csv --report report.html")
    stall = {"source": "window.requestAnimationFrame = () => 0"}
    script = browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", stall)
    browser.get(Path("report.html").resolve().as_uri())
    browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)
    assert "Predicted Rp0.2" in find(browser, "h1").text
    assert browser.execute_script("return typeof Plotly") == "undefined"
    printed = """dispatchEvent(new Event("beforeprint"));
        return [...document.querySelectorAll(".plot")].map((p) => !!p.querySelector(".trace"))"""
    assert browser.execute_script(printed) == [True] * 6


def test_the_menu_picks_a_heats_curve(browser: Chrome) -> None:
    line = f"curve {EXAMPLES}/heats.csv --stress-strain"
    open_report(browser, line)
    Select(find(browser, "select")).select_by_visible_text("0419")
    expected = [row["stress_MPa"] for row in rows(line) if row["heat"] == "0419"]
    assert traces(browser, "Stress-strain")["engineering"]["y"] == expected


def test_a_log_shows_every_probe(browser: Chrome) -> None:
    open_report(browser, f"predict {EXAMPLES}/heats.csv --log {EXAMPLES}/oven_log.csv")
    assert "the weakest is 0417 at Load core" in find(browser, "h1").text
    names = {"Set point (set point)", "Air (air)", "Load top (metal)", "Load core (metal)"}
    assert set(traces(browser, "The oven log")) == names


def test_training_leads_with_the_held_out_error(browser: Chrome) -> None:
    tests = (EXAMPLES / "simulated_plant.csv").read_text().splitlines()[:200]
    Path("tests.csv").write_text("\n".join(tests))
    scores = rows("evaluate tests.csv")
    rmse = {row["method"]: row["rmse_MPa"] for row in scores if row["strength"] == "Rp02"}
    open_report(browser, "train tests.csv -o plant.remelt")
    answer = find(browser, "h1").text
    assert f"199 simulated tests, the model misses Rp0.2 by {rmse['default']:.1f}" in answer
    assert traces(browser, "Learning curves")["blend"]["y"][-1] == rmse["blend"]
    assert len(traces(browser, "Where the tests")["training tests"]["x"]) > 20


def test_sections_are_scored_in_micrometres(browser: Chrome) -> None:
    open_report(browser, f"evaluate {EXAMPLES}/simulated_sections.csv")
    assert "10 simulated sections" in find(browser, "h1").text
    assert texts(browser, plot("SDAS on held-out") + " .xtitle") == ["Measured SDAS (µm)"]


def test_parameters_are_drawn_against_their_priors(browser: Chrome) -> None:
    open_report(browser, "parameters -o mine.toml")
    fitted = Path("mine.toml").read_text().count("prior = ")
    assert f"of which {fitted} are fitted" in find(browser, "h1").text
    assert len(traces(browser, "The fitted parameters")["built in"]["x"]) == fitted


def test_the_shift_study_has_the_papers_figures(browser: Chrome) -> None:
    tests = (EXAMPLES / "simulated_plant.csv").read_text().splitlines()[:130]
    Path("tests.csv").write_text("\n".join(tests))
    open_report(browser, "study shift tests.csv")
    figures = {title.split(":")[0] for title in texts(browser, "h3")}
    assert figures >= {f"Figure {number}" for number in ["3", "4a", "4b", "4c", "5a", "5b"]}
    assert len(texts(browser, plot("Figure 3") + " .hm image")) == 8
    errors = traces(browser, "Figure 4b")
    assert errors["blend"]["y"] == traces(browser, "Figure 5b")["blend"]["y"]
    assert errors["xgboost"]["y"][-1] < errors["xgboost"]["y"][0]
