"""The reports of age, charge, read and demo, in a browser."""

import json
import os
import re
from pathlib import Path
from typing import Any

import pytest
from pages import find, open_report, plot, texts
from selenium.webdriver import Chrome
from selenium.webdriver.support.select import Select
from test_program import folder, remelt  # noqa: F401

MARKUP = "<b>A</b>"
YARD = f"lot,origin,price_per_t,Mg,Si\n{MARKUP},primary,2500,0.4,0.4\n0417,process,2000,0.8,0.4\n"
ORDER = "metal_kg = 1000\n[limits]\nMg = { min = 0.3, max = 0.5 }\n"


def traces(browser: Chrome, title: str) -> list[dict[str, Any]]:
    drawn = find(browser, plot(title))
    return json.loads(browser.execute_script("return JSON.stringify(arguments[0].data)", drawn))


def test_the_window_marks_the_cycle_of_the_chosen_heat(browser: Chrome) -> None:
    Path("heats.csv").write_text(f"heat,Mg,Si,ramp_h\n{MARKUP},0.6,0.6,0.1\n{MARKUP},0.6,0.6,2\n")
    line = "age heats.csv --min-rp02 180"
    rows = json.loads(remelt(f"{line} --json").stdout)["rows"]
    open_report(browser, line)
    assert f"holds for {max(row['ageing_h'] for row in rows):g} h" in find(browser, "h1").text
    assert texts(browser, "select option") == [MARKUP, MARKUP]
    assert texts(browser, ".ytick").count(MARKUP) == 2
    for index, row in enumerate(rows):
        Select(find(browser, "select")).select_by_index(index)
        _, edge, cycle = traces(browser, "The ageing window")
        assert edge["contours"]["start"] == pytest.approx(95)
        assert (cycle["x"], cycle["y"]) == ([row["ageing_h"]], [row["ageing_C"]])


@pytest.mark.parametrize("oven", ["", "--temperature-C 185", "--hours 5 --one-load"])
def test_no_safe_cycle_is_unmistakable(browser: Chrome, oven: str) -> None:
    open_report(browser, f"age heats.csv --min-rp02 200 {oven}", code=1)
    assert "No safe cycle for" in find(browser, ".answer.bad h1").text
    assert "✕ NO SAFE CYCLE" in texts(browser, ".annotation-text")


def test_the_caveats_of_a_cycle_stand_beside_it(browser: Chrome) -> None:
    Path("heats.csv").write_text("heat,Mg,Si\nA,0.58,0.58\nB,0.6,0.58\n")
    line = "age heats.csv --spec 6060-T6 --confidence 0.6 --one-load --temperature-C 185"
    open_report(browser, line)
    detail = find(browser, ".answer.doubtful p").text
    assert "limit open" in detail and "chance that all pass is lower" in detail
    Path("heats.csv").write_text("heat,Mg,Si\nA,0.58,0.9\n")
    open_report(browser, line, code=1)
    assert "no cycle mends a chemistry" in find(browser, ".answer.bad h1").text
    assert "fails the spec in 1 row" in find(browser, ".answer p").text


def test_the_charge_is_drawn_as_solved_by_hand(browser: Chrome) -> None:
    Path("yard.csv").write_text(YARD)
    Path("order.toml").write_text(ORDER)
    open_report(browser, "charge yard.csv order.toml")
    assert "Charge 1000 kg from 2 lots" in find(browser, ".answer.good h1").text
    weights = {bars["name"]: bars["x"] for bars in traces(browser, "What to charge")}
    assert weights["primary"] == pytest.approx([750], abs=0.2)
    assert weights["process"] == pytest.approx([250], abs=0.2)
    assert {MARKUP, "0417", "Mg (wt%)"} <= set(texts(browser, ".ytick"))
    assert traces(browser, "Cost against scrap")[1]["y"] == pytest.approx([2375], abs=0.2)


def test_limits_unchecked_and_lots_left_out_are_in_the_answer(browser: Chrome) -> None:
    gaps = "".join(f"gap {lot},1000,0.45,0.45,\n" for lot in range(30))
    Path("yard.csv").write_text(f"lot,price_per_t,Mg,Si,Fe\nA,2500,0.45,0.45,0.2\n{gaps}")
    Path("order.toml").write_text('metal_kg = 1000\nalloy = "6060"\n')
    open_report(browser, "charge yard.csv order.toml")
    assert re.search("but .*Zn.* could not be checked", find(browser, ".doubtful h1").text)
    assert re.search(r"lack of a figure: \d\d+ lots", find(browser, ".answer p").text)
    assert "! NOT CHECKED" in texts(browser, ".annotation-text")


def test_an_order_that_no_charge_meets_shows_no_plan() -> None:
    Path("yard.csv").write_text(YARD)
    Path("order.toml").write_text(ORDER.replace("0.5", "0.35"))
    assert "Mg" in remelt("charge yard.csv order.toml --report plan.html", code=2).stderr
    assert not Path("plan.html").exists()


def test_a_table_is_counted_to_its_end(browser: Chrome) -> None:
    rows = "".join(f"H{row},0.5,{'0.4' if row < 2400 else ''}\n" for row in range(3000))
    Path("heats.csv").write_text(f"heat,Mg,Si\n{rows}")
    open_report(browser, "read heats.csv")
    assert "Read 3000 rows and understood 3 of 3 columns" in find(browser, "h1").text
    assert traces(browser, "The columns of numbers")[0]["x"] == [100, 80]


def test_a_long_log_keeps_its_end_and_its_peak(browser: Chrome) -> None:
    rows = "".join(f"{at},{187.5 if at == 17003 else 185 + at % 7 / 10}\n" for at in range(18001))
    Path("log.csv").write_text(f"Time (s),Load (°C)\n{rows}")
    open_report(browser, "read log.csv")
    (load,) = traces(browser, "The channels")
    assert len(load["x"]) <= 2000
    assert max(load["y"]) == 187.5
    assert load["x"][-1] == pytest.approx(5, abs=0.01)


def test_a_part_shows_its_size(browser: Chrome) -> None:
    corners = ["0 0 0", "40 0 0", "0 30 0", "0 0 20"]
    facets = "".join(
        "facet normal 0 0 0\nouter loop\n"
        + "".join(f"vertex {corners[corner]}\n" for corner in face)
        + "endloop\nendfacet\n"
        for face in [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
    )
    Path("part.stl").write_text(f"solid part\n{facets}endsolid part\n")
    open_report(browser, "read part.stl")
    assert "40 × 30 × 20 mm" in find(browser, "h1").text  # noqa: RUF001
    Select(find(browser, "select")).select_by_visible_text("in")
    assert traces(browser, "The part")[0]["x"][:3] == [1016, 762, 508]


def test_the_demo_writes_its_report_unasked(browser: Chrome) -> None:
    report = Path("remelt-demo.html").resolve()
    done = remelt("demo")
    assert str(report) in done.stdout + done.stderr
    browser.get(report.as_uri())
    find(browser, "[data-drawn]")
    assert find(browser, "h1").text.startswith("On a simulated plant")
    assert len(texts(browser, ".js-plotly-plot")) == 6
    physics, model, _ = traces(browser, "Simulated plant")
    misses = [
        sum(abs(x - y) for x, y in zip(t["x"], t["y"], strict=True)) for t in (physics, model)
    ]
    assert misses[1] < misses[0] / 2


def test_the_demo_succeeds_where_it_cannot_write() -> None:
    if os.geteuid() == 0:  # No permission stops root.
        Path("remelt-demo.html").mkdir()
    Path().chmod(0o555)
    done = remelt("demo")
    assert "Published measurements" in done.stdout
    assert "There is no report (cannot write" in done.stdout + done.stderr
