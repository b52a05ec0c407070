/** The map of the weight over Mg and Si. */
import { INK, RED, SCALE } from "remelt/lib/colours.js";
import { significant } from "remelt/lib/format.js";
import { axis, points } from "remelt/lib/plot.js";

/** @import { Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

export const WEIGHT_COLOURS = {
  colorscale: SCALE,
  cmin: 0,
  cmax: 1,
  colorbar: { title: { text: "Weight c", side: "right" }, thickness: 12 },
};

/** @param {Table} grid with Mg and Si @param {string} column @returns {Spec} */
export function weightTrace(grid, column = "weight") {
  return {
    type: "heatmap",
    x: grid.numbers("Mg"),
    y: grid.numbers("Si"),
    z: grid.numbers(column),
    coloraxis: "coloraxis",
    zsmooth: "fast",
    hovertemplate: "Mg %{x:.2f}, Si %{y:.2f} wt%: c = %{z:.2f}<extra></extra>",
  };
}

/** Marks that show on any colour. @param {Table} alloys @param {string} name @returns {Spec} */
export function alloyTrace(alloys, name, symbol = "circle", colour = "white", size = 6) {
  const style = { symbol, size, line: { color: INK, width: 1 } };
  return {
    ...points(alloys.numbers("Mg"), alloys.numbers("Si"), name, colour, style),
    text: alloys.texts("name"),
  };
}

/** @param {Result} result @returns {Figure[]} */
export function weightFigures(result) {
  const grid = result.table("weight_map");
  if (grid.length === 0) return [];
  const heats = result.table("weakest");
  const traces = [weightTrace(grid), alloyTrace(result.table("tested_alloys"), "training tests")];
  if (heats.length > 0) {
    const own = { color: heats.numbers("weight"), coloraxis: "coloraxis" };
    const marker = { ...own, symbol: "diamond", size: 13, line: { color: RED, width: 2 } };
    traces.push({ ...alloyTrace(heats, "heats, filled by their own c"), marker });
  }
  /** @param {string} element */
  const over = (element) => {
    const { min, max } = grid.summary(element) ?? {};
    return axis(`${element} (wt%)`, { range: [min, max] });
  };
  const layout = { xaxis: over("Mg"), yaxis: over("Si"), coloraxis: WEIGHT_COLOURS };
  const whose = heats.length > 0 ? "the first heat's" : "a typical test's";
  const cycle = `${whose} other elements and ageing, at ${significant(grid.number("T_C"))} °C`;
  return [
    {
      title: "Where the tests cover Mg and Si",
      caption: `At c = 1 many tests lie close by; at 0 they are far or few, and the blend is physics alone. For ${cycle}.`,
      wide: true,
      height: 400,
      plot: () => ({ traces, layout: { ...layout, showlegend: true } }),
    },
  ];
}
