/** Pieces that several of these views use. */
import { BLUE } from "remelt/lib/colours.js";
import { fixed, shortened, significant } from "remelt/lib/format.js";
import { axis } from "remelt/lib/plot.js";

/** @import { Plot, Spec } from "remelt/lib/plot.js" */
/** @import { Summary, Table } from "remelt/lib/result.js" */

const LONGEST_NAME = 24;

/** @param {number | undefined} share @returns {string} */
export function percent(share) {
  return `${fixed(100 * (share ?? Number.NaN), 1)} %`;
}

/** As it was asked for: 95 %, 99.99 %. @param {number} confidence @returns {string} */
export function asked(confidence) {
  return `${significant(100 * confidence, 6)} %`;
}

/** Each row as a table of its own. @param {Table} table @returns {Table[]} */
export function eachRow(table) {
  return Array.from({ length: table.length }, (_, row) => table.take([row]));
}

/**
 * An axis with row 0 at the top. Names may repeat, or look like numbers.
 * @param {string[]} names
 * @returns {Spec}
 */
export function rowAxis(names) {
  return {
    tickvals: [...names.keys()],
    ticktext: names.map((name) => shortened(name, LONGEST_NAME)),
    range: [names.length - 0.4, -0.6],
    showgrid: false,
    showline: false,
    ticks: "",
    ticklabelstandoff: 9,
  };
}

/** @param {number} rows @param {number} each in pixels @returns {number} */
export function heightOf(rows, each = 26) {
  return Math.max(340, 110 + each * rows);
}

/** @param {Summary} summary @param {string} title with its unit @returns {Plot} */
export function spreadPlot({ min, max, histogram }, title) {
  const width = (max - min) / histogram.length;
  const x = histogram.map((_, bin) => min + (bin + 0.5) * width);
  const total = histogram.reduce((sum, count) => sum + count);
  const bars =
    width > 0 ? { x, y: histogram, width } : { x: [String(min)], y: [total], width: 0.1 };
  return {
    traces: [{ type: "bar", ...bars, marker: { color: BLUE }, hoverinfo: "x+y" }],
    layout: {
      xaxis: axis(title, { type: width > 0 ? "linear" : "category" }),
      yaxis: axis("Rows", Math.max(...histogram) < 6 ? { dtick: 1 } : {}),
    },
  };
}
