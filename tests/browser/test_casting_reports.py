"""The reports of cast, sdas, scheil and study sdas."""

import csv
import random
from pathlib import Path
from typing import Any

import pytest
from pages import find, open_report, plot, texts
from selenium.webdriver import Chrome
from selenium.webdriver.support.select import Select
from test_program import column, folder, remelt  # noqa: F401

MARKUP = "<b>a</b><img src=x>"
BALL = f"""cell_mm = 2
[melt]
Si = 7
Mg = 0.35
pour_C = 720
[mould]
material = "H13"
wall_mm = 20
h_W_m2K = 900
[[part]]
sphere = {{ centre_mm = [0, 0, 0], diameter_mm = 20 }}
[[probe]]
name = "{MARKUP}"
at_mm = [0, 0, 0]
"""


@pytest.fixture(autouse=True)
def inputs(folder: None) -> None:  # noqa: F811
    Path("ball.toml").write_text(BALL)
    Path("melts.csv").write_text(f"heat,Si,Mg,Ti\n0417,7,0.35,0.1\n{MARKUP},6,0.35,0.01\n")


def traces(browser: Chrome, title: str, script: str) -> Any:
    """Evaluates the script on a plot's `data`."""
    return browser.execute_script(
        f"const {{data}} = arguments[0]; return {script}", find(browser, plot(title))
    )


def test_a_casting_and_its_field(browser: Chrome) -> None:
    open_report(browser, "cast ball.toml -o ball/")
    frozen = float(column(Path("ball/summary.csv").read_text(), "frozen_at_s")[0])
    assert f"solid after {frozen:.3g} s" in find(browser, "h1").text
    assert traces(browser, "The casting", "Math.max(...data[0].z)") == pytest.approx(10, abs=0.4)
    assert texts(browser, f"{plot('The casting')} .annotation-text") == [MARKUP, "last 1"]
    assert texts(browser, f"{plot('Cooling')} .legendtext") == [MARKUP]
    Select(find(browser, f"figure:has({plot('Slices across z')}) select")).select_by_visible_text(
        texts(browser, f"figure:has({plot('Slices across z')}) option")[0].replace(
            "SDAS", "when solid"
        )
    )
    latest = "Math.max(...data[0].z.flat().filter(Number.isFinite))"
    assert traces(browser, "Slices across z", latest) == pytest.approx(frozen, rel=1e-3)

    open_report(browser, "sdas ball/ --melts melts.csv --limit 5")
    assert "% of the metal is coarser than 5 µm" in find(browser, ".answer.bad h1").text
    assert traces(browser, "Share above", "data[0].x") == pytest.approx([100, 100])
    assert texts(browser, f"{plot('Each melt')} .ytick text") == [MARKUP, "0417"]
    assert traces(browser, "The casting", "data[0].type") == "mesh3d"


def test_a_fit_and_a_cooling_curve(browser: Chrome) -> None:
    remelt("cast ball.toml -o ball/")
    rows = list(csv.reader(Path("ball/cooling_curves.csv").read_text().splitlines()))[1:]
    readings = "".join(f"{float(time) + 30},{celsius}\n" for time, celsius in rows)
    Path("curve.csv").write_text(f"time_s,T_C\n{readings}")
    open_report(browser, "cast ball.toml --fit-h curve.csv")
    assert float(texts(browser, ".tile dd")[0].split()[0]) == pytest.approx(900, rel=0.02)
    assert traces(browser, "Cooling", "data[0].x[0]") == pytest.approx(0, abs=0.2)

    open_report(browser, "sdas curve.csv")
    spacing = float(column(remelt("sdas curve.csv").stdout, "sdas_um")[0])
    assert f"The SDAS is {spacing:.1f} µm (90 % interval" in find(browser, "h1").text
    assert "liquidus" in find(browser, plot("The cooling curve")).text
    assert "converted" not in find(browser, ".basis").text


def test_a_casting_that_has_not_frozen(browser: Chrome) -> None:
    Path("ball.toml").write_text(f"end_s = 1\n{BALL}")
    open_report(browser, "cast ball.toml")
    assert "not yet solid" in find(browser, ".answer.doubtful h1").text
    assert traces(browser, "The casting", "data.map((trace) => 'intensity' in trace)") == [False]


def test_another_simulators_points(browser: Chrome) -> None:
    dice = random.Random(1)
    places = [[dice.uniform(0, 50) for _ in "xyz"] for _ in range(300)]
    rows = "".join(f"{x},{y},{z},{10 + x}\n" for x, y, z in places)
    Path("points.csv").write_text(f"x,y,z,solidification_s\n{rows}")
    open_report(browser, "sdas points.csv --limit 100")
    assert "stays within 100 µm" in find(browser, ".answer.good h1").text
    assert traces(browser, "The casting", "data[0].x.length") == len(places)

    Path("melts.csv").write_text("heat,Si\nsound,7\nbad,700\n")
    open_report(browser, "sdas points.csv --melts melts.csv --limit 100", code=1)
    assert "every melt that has a result" in find(browser, ".answer.doubtful h1").text


def test_the_answer_counts_rows_that_the_page_leaves_out(browser: Chrome) -> None:
    Path("many.csv").write_text("heat,Si,solidification_s\n" + "a,7,10\n" * 2500 + "slow,7,80\n")
    open_report(browser, "sdas many.csv")
    assert find(browser, "h1").text.endswith("that of slow.")


def test_freezing_paths_beside_a_bad_row(browser: Chrome) -> None:
    Path("melts.csv").write_text(f"heat,Si\n{MARKUP},7\nbad,700\n0417,9\n0417,10\n")
    open_report(browser, "scheil melts.csv", code=1)
    assert texts(browser, f"{plot('Freezing paths')} .legendtext") == [MARKUP, "0417", "0417"]
    assert "1 row failed" in find(browser, ".fault").text


def test_the_paper(browser: Chrome) -> None:
    open_report(browser, "study sdas")
    assert "simulated" in find(browser, "h1").text
    numbers = [title.split(":")[0].split()[1] for title in texts(browser, "figure h3")]
    assert numbers == ["4", "5", "6", "7", "8", "9a", "9b", "10", "4.2"]
    assert traces(browser, "Figure 5", "data.map(({y}) => [y[0], y.at(-1)])") == [[0, 1]] * 5
    assert traces(browser, "Figure 8", "data[0].x.length") == 1000
