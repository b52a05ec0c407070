/** Figure 3 of the hybrid paper: the weight over Mg and Si as the training set grows. */
import { GREY, RED } from "remelt/lib/colours.js";
import { fixed } from "remelt/lib/format.js";
import { axis } from "remelt/lib/plot.js";
import { alloyTrace, WEIGHT_COLOURS, weightTrace } from "remelt/views/strength/weight.js";
import { withText } from "remelt/views/strength/words.js";

/** @import { Plot, Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

/** Of Mg and of Si in the 6060 family [wt%]. */
const BOUNDARY = 0.6;

/** @param {Table} grid @param {Table} alloys @param {string} column @returns {Plot} */
function panels(grid, alloys, column) {
  const cycles = grid.groups("ageing_C").map(([, cycle]) => cycle.groups("N"));
  const columns = cycles[0]?.length ?? 0;
  const [mg, si] = ["Mg", "Si"].map((name) => [grid.summary(name)?.min, grid.summary(name)?.max]);
  /** @type {Spec} */
  const layout = { coloraxis: WEIGHT_COLOURS, margin: { t: 56 }, legend: { y: 1.07 } };
  /** @type {Spec[][]} */
  const [traces = [], shapes = [], annotations = []] = [];
  for (const [row, sizes] of cycles.entries()) {
    for (const [place, [size, panel]] of sizes.entries()) {
      const [x, y] = [place ? `x${place + 1}` : "x", row ? `y${row + 1}` : "y"];
      const marks = [
        alloyTrace(withText(alloys, "alloys", "other"), "other test alloys", "circle", "white", 5),
        alloyTrace(withText(alloys, "alloys", "6060"), "6060 test alloys", "x", RED, 7),
      ].map((trace) => ({ ...trace, showlegend: row + place === 0 }));
      const map = panel.has(column) ? [weightTrace(panel, column)] : [];
      traces.push(...[...map, ...marks].map((trace) => ({ ...trace, xaxis: x, yaxis: y })));
      const corner = { x0: -1, y0: -1, x1: BOUNDARY, y1: BOUNDARY, xref: x, yref: y };
      shapes.push({ type: "rect", ...corner, line: { color: GREY, width: 2, dash: "dot" } });
      const cycle = `${panel.number("ageing_C")} °C, I = ${fixed(panel.number("scheil_integral"), 2)}`;
      layout[x.replace("x", "xaxis")] = axis("Mg (wt%)", { range: mg });
      layout[y.replace("y", "yaxis")] = axis(`${cycle}\nSi (wt%)`, { range: si });
      const above = { xref: `${x} domain`, yref: "paper", x: 0.5, y: 1, yanchor: "bottom" };
      if (row === 0) annotations.push({ text: `N = ${size}`, showarrow: false, ...above });
    }
  }
  const cells = { rows: cycles.length, columns, xgap: 0.08, ygap: 0.08 };
  return { traces, layout: { ...layout, grid: cells, shapes, annotations } };
}

/** @param {Result} result @param {string} label of the data @returns {Figure} */
export function weightPanels(result, label) {
  const [grid, alloys] = [result.table("figure_3"), result.table("figure_3_alloys")];
  return {
    title: `Figure 3: the weight as the training set grows${label}`,
    caption: "At c = 1 the blend is all trees. The dotted corner is 6060, which enters late.",
    choices: { label: "Algorithm", names: ["as remelt uses it", "as printed"] },
    wide: true,
    height: 560,
    plot: (choice) => panels(grid, alloys, choice ? "weight_printed" : "weight"),
  };
}
