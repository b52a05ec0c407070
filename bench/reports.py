"""Times the opening of the largest reports in Chromium: the answer, then the pictures."""

import re
import statistics
import time
from pathlib import Path

import inputs
from measure import REPEATS, ROOT, remelt, show
from selenium.webdriver import Chrome

HEATS = 100_000
CELL_MM = 1.5  # about 10 million cells in the wheel and its die
STAGES = {"answer": "h1", "first picture": ".js-plotly-plot", "all pictures": "[data-drawn]"}
# A stage is reached when the first frame that holds its element has been rendered.
WATCH = """
window.reached = {};
(function look() {
  for (const [stage, selector] of Object.entries(%s)) {
    if (document.querySelector(selector)) setTimeout(() => (reached[stage] ??= performance.now()));
  }
  if (!reached["all pictures"]) requestAnimationFrame(look);
})();
"""


def write_reports(folder: Path) -> list[Path]:
    heats, case = inputs.heats(folder / "heats.csv", HEATS), folder / "wheel.toml"
    wheel = (ROOT / "examples/wheel.toml").read_text()
    case.write_text(re.sub(r"(?m)^cell_mm = .*", f"cell_mm = {CELL_MM}", wheel))
    reports = [folder / "heats.html", folder / "casting.html"]
    remelt("predict", heats, "--spec", "6060-T6", "--report", reports[0])
    remelt("cast", case, "--report", reports[1])
    return reports


def opening(browser: Chrome, report: Path) -> dict[str, float]:
    """The milliseconds from the request to each stage."""
    browser.get("about:blank")
    browser.get(report.resolve().as_uri())
    while len(reached := browser.execute_script("return reached")) < len(STAGES):
        time.sleep(0.2)
    return dict(reached)


def time_reports(browser: Chrome, reports: list[Path]) -> None:
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WATCH % STAGES})
    for report in reports:
        show(f"{report.stem}, size", f"{report.stat().st_size / 1e6:.1f} MB")
        runs = [opening(browser, report) for _ in range(REPEATS)]
        for stage in STAGES:
            seconds = [run[stage] / 1000 for run in runs]
            figure = f"first {seconds[0]:.2f} s, median {statistics.median(seconds):.2f} s"
            show(f"{report.stem}, {stage}", figure)
