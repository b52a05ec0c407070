"""Times a slider of the What if page in Chromium, from its move to the next painted frame.

Then times the opening of the largest reports.
"""

import importlib
import os
import statistics
import sys
import tempfile
from pathlib import Path

from measure import ROOT, remelt, show, show_machine
from reports import time_reports, write_reports
from selenium.webdriver import Chrome

MOVES = 70
# A task that is queued from an animation frame runs once that frame has been rendered.
MOVE_SLIDER = """
const [output, slider, moves, done] = arguments;
const times = [];
for (let move = 0; move < moves; ++move) {
  await new Promise((resolve) => setTimeout(resolve, 40 + 17 * Math.random()));
  const start = performance.now();
  slider.valueAsNumber = move % 35;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((resolve) => {
    const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
    watcher.observe(output, { attributeFilter: ["aria-busy"] });
  });
  const drawn = performance.now() - start;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (output.dataset.state !== "current") throw new Error("the page has no result");
  times.push([drawn, performance.now() - start]);
}
done(times);
"""


def spread(times: list[float]) -> str:
    slow = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times):.0f} ms, 95 % within {slow:.0f} ms"


def processor_seconds(browser: Chrome, server: int) -> tuple[float, float]:
    """So far, of the page's thread and of the server. Other programs disturb these far less."""
    metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    page = next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")
    ticks = Path(f"/proc/{server}/stat").read_text().rpartition(")")[2].split()[11:13]
    return page, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    sys.path.insert(0, str(ROOT / "tests/browser"))
    tests, serving, operating = map(importlib.import_module, ("conftest", "serving", "operating"))
    show_machine()
    with tempfile.TemporaryDirectory() as folder, serving.serving() as (address, server):
        model = Path(folder, "plant.remelt")
        remelt("train", ROOT / "examples/simulated_plant.csv", "-o", model)
        with tests.start_browser() as browser:
            browser.set_script_timeout(300)
            page = operating.Workbench(browser, address, "what-if")
            browser.execute_cdp_cmd("Performance.enable", {})
            for name in ("physics", "trained"):
                if name == "trained":
                    page.give("Model file", model)
                page.answer()
                parts = page.find(".output"), page.find("[type=range]")
                before = processor_seconds(browser, server.pid)
                drawn, painted = zip(
                    *browser.execute_async_script(MOVE_SLIDER, *parts, MOVES), strict=True
                )
                show(f"{name}, until drawn", spread(list(drawn)))
                show(f"{name}, until painted", spread(list(painted)))
                after = processor_seconds(browser, server.pid)
                own, served = (1000 * (b - a) / MOVES for a, b in zip(before, after, strict=True))
                show(f"{name}, processor time", f"page {own:.0f} ms, server {served:.0f} ms")
        reports = write_reports(Path(folder))
        with tests.start_browser() as browser:
            time_reports(browser, reports)


if __name__ == "__main__":
    main()
