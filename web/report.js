/** Starts a saved report. Plotly is slow to start, so it waits until the answer is on the screen. */
import { byId, element } from "remelt/lib/dom.js";
import { Result } from "remelt/lib/result.js";
import { showResult } from "remelt/lib/show.js";
import { viewOf } from "remelt/views/all.js";

function startPlotly() {
  if ("Plotly" in globalThis) return;
  document.head.append(element("script", {}, byId("plotly").textContent));
}

const result = new Result(JSON.parse(byId("result").textContent));
const view = viewOf(result);
document.title = `${view.title} · remelt`;
byId("job").textContent = view.title;
await showResult(byId("report"), result, view, startPlotly);
