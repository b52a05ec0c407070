/** Each element and strength of a charge against its limits. */
import { BLUE, faded, GREEN, GREY, INK, RED } from "remelt/lib/colours.js";
import { chance, significant } from "remelt/lib/format.js";
import { axis, points } from "remelt/lib/plot.js";
import { OWN } from "remelt/views/decisions/charge_lots.js";
import { eachRow, heightOf, rowAxis } from "remelt/views/decisions/parts.js";

/** @import { Plot, Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

/**
 * @typedef {object} Row
 * @property {Table} standing one row
 * @property {string} unit
 * @property {(value: number) => number} place from 0 to 1 across the plot
 */

const DEVIATIONS = 2;

/** @param {Table} standing @param {string} unit @returns {Row} */
function rowOf(standing, unit) {
  const spreads = ["", "yard_"].flatMap((whose) => {
    const [mean, sd] = [standing.number(`${whose}mean`), standing.number(`${whose}sd`)];
    return [mean - DEVIATIONS * sd, mean + DEVIATIONS * sd];
  });
  const floor = standing.number("min") || (unit === "MPa" ? Number.NaN : 0);
  const all = [floor, standing.number("max"), ...spreads].filter(Number.isFinite);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  return { standing, unit, place: (value) => (value - low) / (high - low || 1) };
}

/** @param {Row[]} rows @param {"" | "yard_"} whose @param {number} shift @returns {Spec} */
function spreadTrace(rows, whose, shift) {
  const spreads = rows.map(({ standing, unit, place }) => {
    const [mean, sd] = [standing.number(`${whose}mean`), standing.number(`${whose}sd`)];
    const within = chance(standing.number(`${whose}chance`));
    const text = `${significant(mean)} ${unit}, deviation ${significant(sd, 2)}; chance ${within}`;
    return { x: place(mean), reach: place(mean + DEVIATIONS * sd) - place(mean), text };
  });
  const x = spreads.map((spread) => spread.x);
  const y = rows.map((_, row) => row + shift);
  const array = spreads.map(({ reach }) => reach);
  return {
    ...(whose
      ? points(x, y, "yard's own", "#ffffff", { ...OWN, size: 7 })
      : points(x, y, "plan", BLUE, { size: 9 })),
    error_x: { array, color: whose ? GREY : BLUE, thickness: whose ? 1.5 : 3, width: 0 },
    text: spreads.map(({ text }) => text),
    hoverinfo: "text+name",
  };
}

/** @param {Row} row @param {number} y @returns {{shapes: Spec[], annotations: Spec[]}} */
function limitsOf({ standing, place }, y) {
  const label = { y, showarrow: false, font: { size: 12 } };
  if (Number.isNaN(standing.number("chance"))) {
    const font = { color: RED, weight: 700 };
    return { shapes: [], annotations: [{ ...label, x: 0.5, text: "! NOT CHECKED", font }] };
  }
  const [min, max] = [standing.number("min"), standing.number("max")];
  const across = { y0: y - 0.38, y1: y + 0.38, layer: "below" };
  const [x0, x1] = [Number.isNaN(min) ? 0 : place(min), Number.isNaN(max) ? 1.1 : place(max)];
  const bounds = [
    { value: min, x: x0, xanchor: "right" },
    { value: max, x: x1, xanchor: "left" },
  ].filter(({ value }) => Number.isFinite(value));
  const within = chance(standing.number("chance"));
  return {
    shapes: [
      { ...across, type: "rect", x0, x1, fillcolor: faded(GREEN), line: { width: 0 } },
      ...bounds.map(({ x }) => ({ ...across, type: "line", x0: x, x1: x, line: { color: INK } })),
    ],
    annotations: [
      ...bounds.map(({ value, x, xanchor }) => ({ ...label, x, xanchor, text: `${value}` })),
      { ...label, xref: "paper", x: 1, xanchor: "left", text: within },
    ],
  };
}

/** @param {Row[]} rows @param {boolean} hasOwn @returns {Plot} */
function limitsPlot(rows, hasOwn) {
  const limits = rows.map(limitsOf);
  const names = rows.map(
    ({ standing, unit }) => `${standing.texts("name")[0]?.replace("Rp02", "Rp0.2")} (${unit})`,
  );
  const bare = { range: [-0.14, 1.16], showticklabels: false, ticks: "", showgrid: false };
  return {
    traces: hasOwn
      ? [spreadTrace(rows, "", -0.15), spreadTrace(rows, "yard_", 0.18)]
      : [spreadTrace(rows, "", 0)],
    layout: {
      xaxis: axis("Each row has its own scale", { ...bare, showline: false }),
      yaxis: rowAxis(names),
      margin: { r: 96, b: 32 },
      showlegend: true,
      shapes: limits.flatMap(({ shapes }) => shapes),
      annotations: limits.flatMap(({ annotations }) => annotations),
    },
  };
}

/** @param {Result} result @returns {Figure[]} */
export function limitsFigures(result) {
  const unchecked = result.text("unchecked").split(", ");
  const rows = [
    ...eachRow(result.table("chemistry")).map((standing) => rowOf(standing, "wt%")),
    ...eachRow(result.table("strength")).map((standing) => rowOf(standing, "MPa")),
  ].filter(
    ({ standing }) =>
      Number.isFinite(standing.number("chance")) ||
      unchecked.includes(standing.texts("name")[0] ?? ""),
  );
  if (rows.length === 0) return [];
  return [
    {
      title: "The melt against its limits",
      caption:
        "Mean ± 2 standard deviations; the shaded band is allowed. On the right is the plan's chance to lie in it.",
      plot: () => limitsPlot(rows, result.table("summary").length > 1),
      height: Math.max(heightOf(rows.length, 32), 460),
    },
  ];
}
