/** Starts a saved report. */
import { byId } from "remelt/lib/dom.js";
import { Result } from "remelt/lib/result.js";
import { showResult } from "remelt/lib/show.js";
import { viewOf } from "remelt/views/all.js";

const result = new Result(JSON.parse(byId("result").textContent));
const view = viewOf(result);
document.title = `${view.title} · remelt`;
byId("job").textContent = view.title;
await showResult(byId("report"), result, view);
