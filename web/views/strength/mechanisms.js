/** Pictures of where strength comes from. */
import { BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, SKY } from "remelt/lib/colours.js";
import { axis, points } from "remelt/lib/plot.js";
import { heatAxis, heightFor } from "remelt/views/strength/heats.js";
import { STRENGTHS, shown } from "remelt/views/strength/words.js";

/** @import { Result } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

/** In the order in which they are stacked. */
export const MECHANISMS = [
  { key: "intrinsic", name: "pure Al", colour: GREY, shape: "" },
  { key: "dispersoids", name: "dispersoids", colour: PURPLE, shape: "x" },
  { key: "solid_solution", name: "solid solution", colour: ORANGE, shape: "/" },
  { key: "dislocations", name: "dislocations", colour: RED, shape: "-" },
  { key: "clusters", name: "clusters", colour: GREEN, shape: "." },
  { key: "precipitates", name: "precipitates", colour: SKY, shape: "" },
];

const CORRECTION = { key: "correction", name: "learned correction", colour: BLUE, shape: "\\" };

/** Less cannot be seen [MPa]. */
export const LEAST_SHARE = 0.05;

/** @param {string} shape @returns {Record<string, unknown>} */
export function hatching(shape) {
  return { shape, fillmode: "overlay", fgcolor: "white", size: 6, solidity: 0.2 };
}

/** @param {Result} result @returns {Figure} */
function sharesFigure(result) {
  const heats = result.table("weakest");
  const y = [...Array(heats.length).keys()];
  const bars = [...MECHANISMS, CORRECTION]
    .map(({ key, name, colour, shape }) => ({
      type: "bar",
      orientation: "h",
      x: heats.numbers(`Rp02_${key}`),
      y,
      name,
      marker: { color: colour, pattern: hatching(shape) },
      hovertemplate: "%{x:.1f} MPa",
    }))
    .filter(({ x }) => x.some((share) => Math.abs(share) > LEAST_SHARE));
  const total = points(heats.numbers("Rp02_pred"), y, "Rp0.2", INK, { symbol: "diamond" });
  const layout = {
    barmode: "relative",
    xaxis: axis("Share of Rp0.2 (MPa)"),
    yaxis: heatAxis(heats),
  };
  return {
    title: "Where Rp0.2 comes from",
    caption: "The bars add up to the prediction; one left of zero is taken off.",
    wide: true,
    height: heightFor(heats) + 30,
    plot: () => ({ traces: [...bars, total], layout }),
  };
}

/** @param {Result} result @returns {Figure} */
function differencesFigure(result) {
  const differences = result.table("differences");
  const [from, to] = [differences.texts("from"), differences.texts("to")];
  const y = differences
    .texts("difference")
    .map((name, row) => (from[row] || to[row] ? `${name}: ${from[row]} → ${to[row]}` : name));
  const traces = STRENGTHS.map((strength, index) => ({
    type: "bar",
    orientation: "h",
    x: differences.numbers(`${strength}_MPa`),
    y,
    name: shown(strength),
    marker: { color: index ? ORANGE : BLUE, pattern: hatching(index ? "/" : "") },
  }));
  const xaxis = axis("Change in strength (MPa)", { zeroline: true });
  return {
    title: "Why the two heats differ",
    caption: "What each difference adds, from the file's first heat to its second.",
    wide: true,
    height: heightFor(differences) + 30,
    plot: () => ({ traces, layout: { xaxis, yaxis: { type: "category", autorange: "reversed" } } }),
  };
}

/** Those of --explain. @param {Result} result @returns {Figure[]} */
export function explanationFigures(result) {
  return [
    ...(result.table("weakest").has("Rp02_intrinsic") ? [sharesFigure(result)] : []),
    ...(result.table("differences").length > 0 ? [differencesFigure(result)] : []),
  ];
}
