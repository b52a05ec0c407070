/** Sliders for one heat's chemistry and cycle, which redraw its ageing curve as they move. */
import { element } from "remelt/lib/dom.js";
import { Result } from "remelt/lib/result.js";
import { answerElement } from "remelt/lib/show.js";
import { runQuickly } from "remelt/workbench/api.js";
import { PROCESS, specFields } from "remelt/workbench/common_fields.js";
import { Draft } from "remelt/workbench/draft.js";
import { clearFaults, group } from "remelt/workbench/fields.js";
import { formOf, report } from "remelt/workbench/job_page.js";
import { liveChart } from "remelt/workbench/live_chart.js";
import { ModelField, STRENGTH_MODELS } from "remelt/workbench/models.js";
import { byRatio, evenly, Slider } from "remelt/workbench/slider.js";
import { whatIfAnswer, whatIfChart } from "remelt/workbench/what_if_view.js";

/** An answer that takes longer greys the last one. */
const PATIENCE_MS = 400;
const CAPTION =
  "Bands are 90 % intervals and dots mark your hold. A prediction never replaces the release test.";

/** The sliders span about the range in which the physics is validated. */
function sliders() {
  /** @param {string} name @param {number} value @param {number} low @param {number} high */
  const content = (name, value, low, high) =>
    new Slider(name, "wt%", value, evenly(low, high, 0.01));
  /** @param {keyof PROCESS} column @param {number} value @param {number[]} stops */
  const step = (column, value, stops) =>
    new Slider(PROCESS[column][0], PROCESS[column][1], value, stops);
  return {
    chemistry: {
      Mg: content("Mg", 0.5, 0.25, 1.2),
      Si: content("Si", 0.48, 0.25, 1.35),
      Fe: content("Fe", 0.2, 0, 0.7),
      Mn: content("Mn", 0.04, 0, 0.9),
      Cu: content("Cu", 0.01, 0, 0.4),
      Cr: content("Cr", 0, 0, 0.35),
      Zn: content("Zn", 0.02, 0, 0.25),
      Ti: content("Ti", 0.01, 0, 0.15),
    },
    cycle: {
      ageing_C: step("ageing_C", 185, evenly(150, 220, 1)),
      ageing_h: step("ageing_h", 5, byRatio(0.1, 100)),
      ramp_h: step("ramp_h", 0.5, evenly(0, 4, 0.1)),
      natural_ageing_h: step("natural_ageing_h", 4, byRatio(0.1, 1000)),
      quench_K_s: step("quench_K_s", 50, byRatio(0.5, 500)),
      solution_C: step("solution_C", 530, evenly(480, 580, 1)),
    },
  };
}

/** The chosen hold, then those of the curve, which passes through it. @param {number} hold */
function holdsTable(hold) {
  const curve = new Set([...byRatio(0.1, 100), ...(hold > 0 ? [hold] : [])]);
  const holds = [hold, ...[...curve].sort((a, b) => a - b)];
  return `point,ageing_h\n${holds.map((hours, at) => `p${at},${hours}\n`).join("")}`;
}

export function whatIfPage() {
  const { chemistry, cycle } = sliders();
  const { ageing_h: hold, ...constants } = { ...chemistry, ...cycle };
  const spec = specFields({ none: "None", spec: "6060-T6", wall: "3" });
  const model = new ModelField(STRENGTH_MODELS);
  const form = formOf([
    group("Chemistry", ...Object.values(chemistry)),
    group("Cycle", ...Object.values(cycle)),
    spec.node,
    model,
  ]);
  const status = element("p", { role: "status" });
  const answer = element("div");
  const plot = element("div", { class: "plot", role: "img", "aria-label": "Ageing curve" });
  const draw = liveChart(plot);
  const figure = element("figure", {}, plot, element("figcaption", {}, CAPTION));
  const notes = element("ul", { class: "aside" });
  const sheet = element("div", { class: "sheet" }, answer, element("section", {}, figure, notes));
  const bar = element("div", { class: "bar" }, status);
  const output = element("div", { class: "output live" }, bar, sheet);

  async function predict() {
    const draft = new Draft("predict");
    for (const [column, slider] of Object.entries(constants)) draft.set(column, slider);
    draft.text("heats", "hold", holdsTable(Number(hold.value())));
    draft.trace("hold", hold);
    spec.write(draft);
    model.write(draft);
    const { view, error } = await runQuickly(draft);
    if (error || !view) throw draft.blame(error ?? "");
    const result = new Result(view);
    const remark = result.rows.texts("notes")[0] ?? "";
    if (!Number.isFinite(result.rows.numbers("Rp02_pred")[0])) {
      throw draft.blame(remark.includes("ageing_h") ? `hold${remark}` : remark);
    }
    answer.replaceChildren(
      answerElement(whatIfAnswer(result.rows, String(draft.options.spec ?? ""))),
    );
    const own = remark && element("li", { class: "remark" }, `This heat: ${remark}.`);
    // The notes that count rows are about the curve's points, which the user never gave.
    const general = result.notes.filter((note) => !/\d+ (of \d+ )?rows?\b/.test(note));
    notes.replaceChildren(own, ...general.map((note) => element("li", {}, note)));
    draw(whatIfChart(result.rows));
    output.classList.toggle("invented", Boolean(draft.caution()));
    return draft.caution();
  }

  // One request is out at a time, and the next takes the sliders as they then stand.
  let [isBusy, isBehind] = [false, false];
  async function update() {
    isBehind = true;
    if (isBusy) return;
    isBusy = true;
    output.ariaBusy = "true";
    while (isBehind) {
      isBehind = false;
      const greying = setTimeout(() => output.setAttribute("data-state", "running"), PATIENCE_MS);
      const said = await predict().catch((error) => error);
      const fault = typeof said !== "string";
      clearTimeout(greying);
      clearFaults(form);
      status.textContent = fault ? report(said) : said;
      output.dataset.state = fault ? "failed" : "current";
    }
    isBusy = false;
    output.ariaBusy = "false";
    sheet.setAttribute("data-drawn", "");
  }
  for (const type of ["input", "data"]) form.addEventListener(type, update);
  update();
  return [form, output];
}
